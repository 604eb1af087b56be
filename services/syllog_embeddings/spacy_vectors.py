"""Reads the vector table in a spaCy model's folder, without spaCy."""

import json
from pathlib import Path

import msgpack
import numpy as np

from syllog.errors import InvalidInput
from syllog_embeddings.vectors import VectorTable

_MULTIPLIER = 0xC6A4A7935BD1E995
_MASK = 2**64 - 1


def read_spacy(folder: Path) -> VectorTable:
    """A row for each key, most frequent first, though spaCy lets "Dog" and "dog" share one."""
    index = next(folder.glob("**/key2row"), None)
    if index is None:
        raise InvalidInput(
            "bad_vectors", f"{folder} is not a spaCy model with vectors: it has no key2row file"
        )
    try:
        key_rows = msgpack.unpackb(index.read_bytes(), strict_map_key=False)
        strings = {
            string_hash(text): text for text in json.loads(index.with_name("strings.json").read_bytes())
        }
        vectors = np.load(index.with_name("vectors"), mmap_mode="r")
    except ValueError as error:
        raise InvalidInput("bad_vectors", f"{index.parent} is damaged: {error}") from error
    # spaCy numbers its own symbols ("agent", "root") instead of hashing them, so only their capitals show.
    symbols = {row: strings[key].lower() for key, row in reversed(key_rows.items()) if key in strings}
    rows: dict[str, int] = {}
    for key, row in key_rows.items():
        word = strings.get(key) or symbols.get(row, "")
        # No word2vec line can hold a key that is blank or has a line break.
        if word.strip() and word.isprintable() and (key in strings or word not in rows):
            rows[word] = row
    notes = (
        [f"{len(key_rows) - len(rows):,} keys are blank or not in strings.json"]
        if len(rows) < len(key_rows)
        else []
    )
    return VectorTable(list(rows), np.asarray(vectors[list(rows.values())], np.float32), notes)


def string_hash(text: str) -> int:
    """Appleby's MurmurHash64A with seed 1, by which spaCy keys a string."""
    data = text.encode(errors="surrogatepass")
    state = 1 ^ (len(data) * _MULTIPLIER & _MASK)
    for start in range(0, len(data), 8):
        block = int.from_bytes(data[start : start + 8], "little")
        if start + 8 <= len(data):
            block = block * _MULTIPLIER & _MASK
            block = (block ^ block >> 47) * _MULTIPLIER & _MASK
        state = (state ^ block) * _MULTIPLIER & _MASK
    state = (state ^ state >> 47) * _MULTIPLIER & _MASK
    return state ^ state >> 47
