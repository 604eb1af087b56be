"""From files of triples to a calibrated, stored model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

from syllog.errors import InvalidInput
from syllog.triples import Link, read_triples
from syllog.wordnet import WordNet
from syllog_prover.kbc.calibration import Calibration, calibrate
from syllog_prover.kbc.evaluation import report
from syllog_prover.kbc.graph import Graph, canonical, is_held_out_pair
from syllog_prover.kbc.lexical_links import LexicalLinks
from syllog_prover.kbc.model import KbcModel, save_model
from syllog_prover.kbc.recipe import Recipe
from syllog_prover.kbc.training import Trainer
from syllog_prover.kbc.word_vectors import WordVectors, read_vectors

_FEWEST_TRIPLES_TO_HOLD_OUT = 2000
_RANKED_LINKS = 2000


def train_model(
    sources: Sequence[Path],
    vectors: Path | None,
    valid: Path | None,
    recipe: Recipe,
    out: Path,
    checkpoint: Path,
) -> Iterator[str]:
    """Yields a line of report as each stage ends."""
    keyed = read_vectors(vectors) if vectors else None
    tests = read_triples(valid) if valid else []
    links = gather_links(sources, keyed)
    graph = Graph.of(links)
    yield f"{len(links):,} triples, {len(graph.words):,} words, {len(graph.relations):,} relations"
    if len(links) < _FEWEST_TRIPLES_TO_HOLD_OUT:
        recipe = replace(recipe, held_out=0.0)
    start = WordVectors.of(graph.words, keyed) if keyed else None
    trainer = Trainer(graph, recipe, start)
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    trainer.fit(checkpoint)

    fits = calibrate(graph, start, recipe.held_out, *trainer.result())
    yield from (f"{name}: {fit.report}" for name, fit in zip(graph.relations, fits, strict=True))
    _save(out, trainer, fits)
    if recipe.held_out:
        places = np.flatnonzero(is_held_out_pair(graph.triples[:, 0], graph.triples[:, 2], recipe.held_out))
        if held_out := [
            links[place] for place in np.random.default_rng(0).permutation(places)[:_RANKED_LINKS]
        ]:
            yield "Held-out links, before a last pass learns them too:"
            yield from report(KbcModel(out), held_out, links)
        trainer.absorb(graph)
        _save(out, trainer, fits)
    yield f"wrote {out}"
    if tests:
        yield from report(KbcModel(out), tests, links)


def _save(out: Path, trainer: Trainer, fits: Sequence[Calibration]) -> None:
    entities, relations, biases = trainer.result()
    settings = {}
    for name, vector, bias, fit in zip(
        trainer.graph.relations, relations, biases.tolist(), fits, strict=True
    ):
        vector *= fit.slope
        settings[name] = {"bias": round(fit.slope * bias + fit.intercept, 4), "threshold": fit.threshold}
    save_model(out, trainer.graph.words, entities, relations, settings)


def gather_links(sources: Sequence[Path], vectors: KeyedVectors | None) -> list[Link]:
    """With WordNet among the sources, its lemmas are the words, and other files add links among them."""
    links = canonical(link for path in sources if not path.is_dir() for link in read_triples(path))
    folder = next((path for path in sources if path.is_dir()), None)
    if folder is None:
        return links
    if vectors is None:
        raise InvalidInput("vectors_needed", "WordNet needs --vectors, which tell a word's usual senses")
    lexical = LexicalLinks(WordNet.read(folder), vectors)
    return canonical([*lexical.links(), *lexical.extend(links)])
