"""The word vectors that training starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from gensim.models import KeyedVectors

from syllog.errors import InvalidInput
from syllog_prover.kbc.graph import Ids
from syllog_prover.kbc.model import Floats

#: The prover mostly asks about words as common as this, so neighbours are sought among them.
COMMON_WORDS = 20_000
_NEIGHBOURS = 50
_MOST_WORDS = 200_000


@dataclass(frozen=True)
class WordVectors:
    """A row for each word of a graph: its vector (zero if it has none), frequency rank and nearest words."""

    vectors: Floats
    ranks: Ids
    neighbours: Ids

    @classmethod
    def of(cls, words: Sequence[str], keyed: KeyedVectors) -> "WordVectors":
        ranks = np.array([keyed.key_to_index.get(word, len(keyed)) for word in words])
        known = ranks < len(keyed)
        if known.sum() < 2:
            raise InvalidInput("bad_vectors", "the vectors cover none of the triples' words")
        vectors = np.zeros((len(words), keyed.vector_size), np.float32)
        vectors[known] = keyed.vectors[ranks[known]]
        common = np.argsort(ranks, kind="stable")[: min(COMMON_WORDS, known.sum())]
        table = torch.from_numpy(vectors).bfloat16()
        candidates, count = table[common].T, min(_NEIGHBOURS + 1, len(common))
        nearest = torch.cat(
            [(block @ candidates).float().topk(count).indices for block in torch.split(table, 1024)]
        )
        return cls(vectors, ranks, common[nearest.numpy()])


def read_vectors(path: Path) -> KeyedVectors:
    """A word2vec file with the most frequent word first, as `syllog retrofit` writes.

    Its lower-case words are kept, at unit length.
    """
    try:
        binary = ".bin" in path.suffixes
        keyed = KeyedVectors.load_word2vec_format(str(path.resolve()), binary=binary, limit=_MOST_WORDS)
    except (OSError, EOFError, ValueError) as error:
        raise InvalidInput("bad_vectors", f"cannot read {path} as word2vec vectors: {error}") from error
    keyed = keyed.vectors_for_all([word for word in keyed.index_to_key if word.islower()])
    keyed.vectors /= np.maximum(np.linalg.norm(keyed.vectors, axis=1, keepdims=True), 1e-12)
    return keyed
