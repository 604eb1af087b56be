"""The encoders that training starts from, which it downloads from Hugging Face."""

import json
import re
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor

from syllog_parser.pieces import END, PADDING, START, UNKNOWN

ENCODERS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "ja": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",  # its lower six layers
}
_BERT_NAMES = {
    r"embeddings\.word_embeddings": "pieces",
    r"embeddings\.position_embeddings": "positions",
    r"embeddings\.LayerNorm": "norm",
    r"encoder\.layer\.(\d)\.attention\.self\.query": r"layers.\1.query_key_value",
    r"encoder\.layer\.(\d)\.attention\.output\.dense": r"layers.\1.attended",
    r"encoder\.layer\.(\d)\.attention\.output\.LayerNorm": r"layers.\1.attended_norm",
    r"encoder\.layer\.(\d)\.intermediate\.dense": r"layers.\1.expand",
    r"encoder\.layer\.(\d)\.output\.dense": r"layers.\1.contract",
    r"encoder\.layer\.(\d)\.output\.LayerNorm": r"layers.\1.norm",
}


def weights(language: str, vocabulary: list[str], shapes: int) -> dict[str, Tensor]:
    """Under the network's names, with a row of `pieces` for each piece of the vocabulary."""
    bert = load_file(hf_hub_download(ENCODERS[language], "model.safetensors"))
    found = {"shapes.weight": bert["embeddings.token_type_embeddings.weight"][0].expand(shapes, -1)}
    for name, tensor in bert.items():
        if ".self.query." in name:
            tensor = torch.cat([bert[name.replace("query", part)] for part in ("query", "key", "value")])
        for theirs, ours in _BERT_NAMES.items():
            if re.match(theirs, name):
                found[re.sub(theirs, ours, name)] = tensor
    if language == "ja":
        rows = japanese_pieces()
        found["pieces.weight"] = found["pieces.weight"][[rows[piece] for piece in vocabulary]]
    return found


def japanese_pieces() -> dict[str, int]:
    """The multilingual encoder's pieces that Japanese text needs, with their rows."""
    tokenizer = json.loads(Path(hf_hub_download(ENCODERS["ja"], "tokenizer.json")).read_bytes())
    rows = {piece: row for row, (piece, _) in enumerate(tokenizer["model"]["vocab"])}
    special = {PADDING: "<pad>", UNKNOWN: "<unk>", START: "<s>", END: "</s>"}
    kept = {ours: rows[theirs] for ours, theirs in special.items()}
    for piece, row in rows.items():
        in_japanese_script = (
            min(piece) >= "\u3000" and piece.encode("shift_jis", "ignore").decode("shift_jis") == piece
        )
        if in_japanese_script or re.fullmatch(r"[!-~×-÷‐-↓■-♪]|[0-9]{2,4}|[A-Za-z]{2}", piece):
            kept[piece] = row
    return kept


if __name__ == "__main__":
    print(*japanese_pieces(), sep="\n")
