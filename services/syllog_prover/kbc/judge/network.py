"""DeBERTa-v3 (He and others, 2021) for short inputs of one length, started from a pretrained NLI model.

The library's own module projects 512 relative positions in every layer of every call, which costs more than
a short sentence does. Here the 127 that can occur are projected once, and stay fixed during training.
"""

import json
from collections.abc import Iterable

import torch
from tokenizers import Tokenizer, models, normalizers
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from syllog_prover.kbc.judge.model import MAX_PIECES

PRETRAINED = "cross-encoder/nli-deberta-v3-xsmall"
#: The order of the outputs.
IMPLIES, EXCLUDES, NEITHER = range(3)
_HEADS = 6
_SPECIAL_PIECES = 4


class Layer(nn.Module):
    position_keys: Tensor
    position_queries: Tensor

    def __init__(self, pretrained: nn.Module, positions: Tensor) -> None:
        super().__init__()
        part = pretrained.get_submodule
        query, key, value = (part(f"attention.self.{name}_proj") for name in ("query", "key", "value"))
        self.width = width = positions.shape[1]
        self.projection = nn.Linear(width, 3 * width)
        scale = (3 * width / _HEADS) ** -0.5
        for name in ("weight", "bias"):
            parts = [scale * query.get_parameter(name), key.get_parameter(name), value.get_parameter(name)]
            self.projection.get_parameter(name).data = torch.cat(parts).detach()
        for name, table in (("keys", key(positions)), ("queries", scale * query(positions))):
            by_head = table.detach().view(len(positions), _HEADS, -1).permute(1, 2, 0)
            self.register_buffer(f"position_{name}", by_head.contiguous().half().float())  # packs smaller
        self.merge, self.attention_norm = part("attention.output.dense"), part("attention.output.LayerNorm")
        self.widen, self.narrow = part("intermediate.dense"), part("output.dense")
        self.output_norm = part("output.LayerNorm")

    def forward(self, states: Tensor, distances: Tensor, first_only: bool) -> Tensor:
        """`distances[:, :, i, j]` is the column of the position tables for query i and key j."""
        by_head = self.projection(states).reshape(len(states), -1, 3 * _HEADS, self.width // _HEADS)
        queries, keys, values = by_head.transpose(1, 2).split(_HEADS, 1)
        to_position = (queries @ self.position_keys).gather(3, distances)
        from_position = (keys @ self.position_queries).gather(3, distances.transpose(2, 3))
        scores = queries @ keys.transpose(2, 3) + to_position + from_position.transpose(2, 3)
        mixed = (scores.softmax(-1) @ values).transpose(1, 2).reshape(len(states), -1, self.width)
        if first_only:
            states, mixed = states[:, :1], mixed[:, :1]
        states = self.attention_norm(states + self.merge(mixed))
        output: Tensor = self.output_norm(states + self.narrow(functional.gelu(self.widen(states))))
        return output


class Network(nn.Module):
    piece_codes: Tensor
    piece_scales: Tensor

    def __init__(self, kept_pieces: list[int]) -> None:
        super().__init__()
        pretrained = AutoModelForSequenceClassification.from_pretrained(PRETRAINED, dtype=torch.float32)
        embeddings, encoder = pretrained.deberta.embeddings, pretrained.deberta.encoder
        table = embeddings.word_embeddings.weight.detach()[kept_pieces]
        scales = table.abs().amax(1, keepdim=True) / 63
        self.register_buffer("piece_codes", (table / scales).round().to(torch.int8))
        self.register_buffer("piece_scales", scales)
        self.input_norm = embeddings.LayerNorm
        positions = encoder.get_rel_embedding()
        middle = len(positions) // 2
        near = positions[middle - MAX_PIECES + 1 : middle + MAX_PIECES]
        self.layers = nn.ModuleList(Layer(layer, near) for layer in encoder.layer)
        self.pooler, self.classifier = pretrained.pooler.dense, pretrained.classifier
        order = [pretrained.config.label2id[name] for name in ("entailment", "contradiction", "neutral")]
        for parameter in self.classifier.parameters():
            parameter.data = parameter.data[order]

    def forward(self, pieces: Tensor) -> Tensor:
        """Logits, for a batch of one length."""
        states = self.input_norm(self.piece_codes[pieces].float() * self.piece_scales[pieces])
        places = torch.arange(pieces.shape[1])
        distances = (places[:, None] - places + MAX_PIECES - 1).expand(len(pieces), _HEADS, -1, -1)
        for layer in self.layers:
            states = layer(states, distances, layer is self.layers[-1])
        logits: Tensor = self.classifier(functional.gelu(self.pooler(states[:, 0])))
        return logits


def pruned_tokenizer(words: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """It keeps the pieces of these words, and enough short ones to spell any other. Also their old ids."""
    tokenizer = AutoTokenizer.from_pretrained(PRETRAINED).backend_tokenizer
    described = json.loads(tokenizer.to_str())
    scored = described["model"]["vocab"]
    kept = set(range(_SPECIAL_PIECES))
    kept.update(piece for word in words for piece in tokenizer.encode(word).ids)
    for index, (piece, _) in enumerate(scored):
        letters = piece.removeprefix("▁")
        if letters.isascii() and letters == letters.lower() and len(letters) <= 1 + letters.isalpha():
            kept.add(index)
    order = sorted(kept)
    described["added_tokens"] = []  # or a user's "[SEP]" would be read as one
    pruned = Tokenizer.from_str(json.dumps(described))
    pruned.model = models.Unigram([tuple(scored[index]) for index in order], described["model"]["unk_id"])
    pruned.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.Lowercase()])
    return pruned, order
