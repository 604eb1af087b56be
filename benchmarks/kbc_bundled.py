"""Measures the bundled ComplEx model on the pairs that its training held out.

Usage: python -m benchmarks.kbc_bundled $DATA/knowledge VECTORS
"""

import sys
from pathlib import Path

import numpy as np

from syllog_prover.kbc.calibration import asked_pairs
from syllog_prover.kbc.graph import Graph
from syllog_prover.kbc.model import KbcModel
from syllog_prover.kbc.pipeline import gather_links, held_out_report
from syllog_prover.kbc.recipe import Recipe
from syllog_prover.kbc.word_vectors import WordVectors, read_vectors

BANDS = [(0, 0.1), (0.1, 0.5), (0.5, 0.9), (0.9, 1.01)]


def main(knowledge, vectors):
    keyed, model, share = read_vectors(vectors), KbcModel.load(), Recipe().held_out
    links = gather_links([knowledge / "wordnet-3.0", knowledge / "conceptnet-train.tsv.gz"], keyed)
    strangers = {word for link in links for word in link[::2]} - model.rows.keys()
    links = [link for link in links if strangers.isdisjoint(link[::2])]
    print(f"{len(links):,} triples, {len(model.words):,} words; {len(strangers)} more are not in the model")
    # Pairs are held out by their rows, so the graph must number words as the model does.
    rows = [(model.rows[head], model.relations[name], model.rows[tail]) for head, name, tail in links]
    graph = Graph(model.words, list(model.relations), np.array(rows))
    print(*held_out_report(model, graph, links, share), sep="\n")
    pairs = asked_pairs(graph, WordVectors.of(graph.words, keyed), share)
    labels = graph.labels(*pairs.T)
    print(f"Of {len(pairs):,} pairs of near words, by score: how many, and the share that are links")
    for relation in ("synonym", "hypernym", "antonym"):
        scores = np.array(model.score([(graph.words[h], relation, graph.words[t]) for h, t in pairs]))
        true = labels[:, graph.relations.index(relation)]
        bands = [true[(low <= scores) & (scores < high)] for low, high in BANDS]
        cells = (
            f"from {low}: {len(b):,}, {b.sum() / max(len(b), 1):.2f}"
            for (low, _), b in zip(BANDS, bands, strict=True)
        )
        print(f"  {relation}", *cells, sep="   ")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
