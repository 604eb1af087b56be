"""Retrofits a copy of a space to the caller's triples, and places the words that it lacks."""

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from syllog.errors import InvalidInput
from syllog.triples import Link
from syllog_embeddings.retrofit import Links, retrofit
from syllog_embeddings.space import Space
from syllog_embeddings.store import Coverage
from syllog_embeddings.vectors import Floats, normalise
from syllog_embeddings.vocabulary import fold

_PLACING_ROUNDS = 8
# Rows worked on at a time, so that the table of vectors is the only large array.
_BLOCK = 4096
# What a thing is says far more of its meaning than where it is kept or what it is for.
_DEFINING = {
    "synonym",
    "sameas",
    "alias",
    "isa",
    "hypernym",
    "hyponym",
    "instanceof",
    "genls",
    "kindof",
    "typeof",
    "subclassof",
    "similarto",
}
_DEFINING_WEIGHT = 4.0
# Two new words with the same triples are still two words.
_OWN_SHARE = 0.3


def customise(
    base: Space, triples: Sequence[Link], steps: int | None, folder: Path, progress: Callable[[float], None]
) -> Coverage:
    # Each term is a row of the base, or else a new word.
    entries: dict[int | str, int] = {}
    places: dict[str, int] = {}
    spellings: list[str] = []
    for term in dict.fromkeys(term for head, _, tail in triples for term in (head, tail)):
        row = base.row(term)
        places[term] = entries.setdefault(fold(term) if row is None else row, len(entries))
        if places[term] == len(spellings):
            spellings.append(" ".join(term.split()))
    rows = np.array([entry if isinstance(entry, int) else -1 for entry in entries])
    is_new = rows < 0
    vectors = np.empty((len(rows), base.vectors(rows[:1]).shape[1]), np.float32)
    for start in range(0, len(rows), _BLOCK):
        vectors[start : start + _BLOCK] = base.vectors(rows[start : start + _BLOCK])
    for place in np.flatnonzero(is_new):
        phrase = base.find(spellings[place])
        vectors[place] = phrase.vector if phrase else 0
    links = Links.match(triples, places.get)
    del entries, places
    progress(0.2)

    _place_new_words(vectors, links, is_new, spellings)
    placed = vectors.any(axis=1)
    used = len(links.among(vectors))
    if not used:
        raise InvalidInput(
            "no_usable_triples", "no triple links a word that the default space knows to another word"
        )
    retrofit(vectors, links, steps=steps, progress=lambda share: progress(0.2 + 0.7 * share))

    new = np.flatnonzero(is_new & placed)
    rows[new] = len(base.vocabulary) + np.arange(len(new))
    kept = np.flatnonzero(placed)
    for start in range(0, len(kept), _BLOCK):  # Closes the gaps in place.
        block = kept[start : start + _BLOCK]
        vectors[start : start + len(block)] = vectors[block]
    base.save_changed(folder, [spellings[place] for place in new], rows[kept], vectors[: len(kept)])
    return Coverage(used, len(new), [spellings[place] for place in np.flatnonzero(~placed)])


def _place_new_words(vectors: Floats, links: Links, is_new: np.ndarray, spellings: list[str]) -> None:
    """Each goes to the mean of the words that it is linked to, outward from those that have vectors."""
    weights = np.select([links.opposed, links.named(_DEFINING)], [0.25, _DEFINING_WEIGHT], 1.0)[
        links.relations
    ]
    one_way = sparse.csr_array((weights.astype(np.float32), (links.heads, links.tails)), (len(vectors),) * 2)
    adjacency = one_way + one_way.T
    waiting = np.flatnonzero(is_new)
    has_vector = np.asarray(vectors.any(axis=1))
    for _ in range(_PLACING_ROUNDS):
        # Only the words that had a vector when the round began count in it.
        pulls = adjacency[waiting] @ sparse.diags_array(has_vector.astype(np.float32))
        reached = np.flatnonzero(pulls.sum(axis=1))
        for start in range(0, len(reached), _BLOCK):
            block = reached[start : start + _BLOCK]
            for place, mean in zip(waiting[block], normalise(pulls[block] @ vectors), strict=True):
                random = np.random.default_rng(zlib.crc32(spellings[place].encode(errors="replace")))
                own = normalise(random.standard_normal(len(mean), np.float32))
                # A site's "blue goose" is what its triples say, more than what its words do.
                vectors[place] = normalise(mean + _OWN_SHARE * (own + vectors[place]))
        has_vector[waiting[reached]] = True
        waiting = np.delete(waiting, reached)
