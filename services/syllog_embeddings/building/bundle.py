"""From spaCy's vectors, WordNet and ConceptNet to the bundled space."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from syllog.triples import Link, wordnet_links
from syllog.wordnet import WordNet
from syllog_embeddings.building import pairs
from syllog_embeddings.building.definitions import encode_definitions
from syllog_embeddings.building.misspellings import well_spelt
from syllog_embeddings.building.network import Examples, train_relations
from syllog_embeddings.building.word_vectors import choose_words, word_vectors
from syllog_embeddings.codes import Codes, Shifts
from syllog_embeddings.retrofit import Links, retrofit
from syllog_embeddings.space import save_space
from syllog_embeddings.vectors import VectorTable
from syllog_embeddings.vocabulary import Vocabulary


def build_space(
    usage: VectorTable, wordnet: WordNet, conceptnet: Sequence[Link], out: Path, work: Path, steps: int
) -> None:
    """`work` keeps the encoded definitions between runs."""
    work.mkdir(parents=True, exist_ok=True)
    definitions = work / "definitions.npy"
    if not definitions.exists():
        with definitions.open("wb") as file:
            np.save(file, encode_definitions(list(wordnet.synsets.values())))
    vocabulary = Vocabulary(choose_words(Vocabulary(usage.words), wordnet))
    triples = list(dict.fromkeys(chain(wordnet_links(wordnet), conceptnet)))
    vectors = word_vectors(vocabulary, usage, wordnet, np.load(definitions).astype(np.float32), triples)
    unfitted = vectors.copy()
    retrofit(vectors, Links.match(triples, vocabulary.find))
    kept = well_spelt(vocabulary, vectors, wordnet)
    vocabulary, vectors = Vocabulary([vocabulary.words[row] for row in kept]), vectors[kept]
    links = Links.match(triples, vocabulary.find)
    shifts = Shifts.encode(vectors - unfitted[kept])
    codes = Codes.encode(vectors)
    sources = pairs.by_source(vocabulary.words, wordnet, conceptnet)
    stored = codes.decode(np.arange(len(vocabulary)))
    model = train_relations(Examples.collect(sources, vocabulary), vocabulary, stored, steps)
    extra: dict[str, np.ndarray] = {"shift_signs": shifts.signs, "shift_sizes": shifts.sizes}
    save_space(out, vocabulary.words, codes, model, opposites=links.opposites(), **extra)
