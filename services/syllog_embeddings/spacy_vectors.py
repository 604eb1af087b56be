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
    """Every key gets a row of its own, though spaCy lets "Dog" and "dog" share one."""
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
    # No word2vec line can hold a key that is blank or has a line break.
    rows = {
        strings[key]: row for key, row in key_rows.items() if key in strings and strings[key].isprintable()
    }
    rows.pop(" ", None)
    # spaCy numbers its own symbols ("agent", "root") instead of hashing them, so only their capitals show.
    symbol_rows = {row for key, row in key_rows.items() if key not in strings}
    rows = {word.lower(): row for word, row in rows.items() if row in symbol_rows} | rows
    words = sorted(rows, key=lambda word: (rows[word], not word.islower()))
    notes = (
        [f"{len(key_rows) - len(rows):,} keys are blank or not in strings.json"]
        if len(rows) < len(key_rows)
        else []
    )
    return VectorTable(words, np.asarray(vectors[[rows[word] for word in words]], np.float32), notes)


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
