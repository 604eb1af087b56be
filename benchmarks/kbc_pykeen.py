"""Trains and scores ComplEx beside PyKEEN's, on WN18RR, with the same rank and threads.

Usage: python -m benchmarks.kbc_pykeen $DATA/knowledge [--seconds N]

PyKEEN is no dependency of Syllog: `pip install pykeen` in an environment that has Syllog's extra `train`.
Each side trains whole epochs until its CPU seconds are spent, and is ranked on the same test triples.
"""

import argparse
import logging
import tempfile
import time
import timeit
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from pykeen.evaluation import RankBasedEvaluator
from pykeen.models import ComplEx
from pykeen.training import SLCWATrainingLoop
from pykeen.triples import TriplesFactory

from syllog.triples import read_triples
from syllog_prover.kbc.evaluation import filtered_ranks
from syllog_prover.kbc.graph import Graph, canonical
from syllog_prover.kbc.model import KbcModel, save_model
from syllog_prover.kbc.recipe import Recipe
from syllog_prover.kbc.training import Trainer

RECIPE = Recipe(
    rank=100, batch=512, rate=0.2, penalty=0.1, negatives=1024, near_negatives=1, logistic=0, held_out=0
)
TESTS = 300
SUBGOAL = 16  # triples that the prover scores at a time


def epochs_within(seconds, train_until):
    start, epochs = time.process_time(), 0
    while time.process_time() - start < seconds:
        train_until(epochs := epochs + 1)
    return epochs, (time.process_time() - start) / epochs


def ours(train, tests, known, seconds, folder):
    trainer = Trainer(graph := Graph.of(train), RECIPE)

    def train_until(epochs):
        trainer.recipe = replace(RECIPE, epochs=epochs)
        trainer.fit(folder / "checkpoint.npz")

    pace = epochs_within(seconds, train_until)
    entities, relations, _ = trainer.result()
    settings = {name: {"bias": 0, "threshold": None} for name in graph.relations}
    save_model(folder, graph.words, entities, relations, settings)
    model = KbcModel(folder)
    mrr = np.mean(1 / filtered_ranks(model, tests, known))
    return *pace, mrr, lambda: model.score(tests[:SUBGOAL]), lambda: model.complete(*tests[0][:2], 10)


def theirs(train, tests, known, seconds):
    """With sampled negatives too, since scoring every entity would not finish an epoch in the time."""
    factory = TriplesFactory.from_labeled_triples(np.array(train))
    model = ComplEx(
        triples_factory=factory,
        embedding_dim=RECIPE.rank,
        loss="crossentropy",
        entity_initializer=partial(torch.nn.init.normal_, std=0.01),
        random_seed=0,
    )
    optimizer = torch.optim.Adagrad(model.parameters(), lr=RECIPE.rate)
    sampler = {"num_negs_per_pos": 8}
    loop = SLCWATrainingLoop(
        model=model, triples_factory=factory, optimizer=optimizer, negative_sampler_kwargs=sampler
    )

    def train_until(epochs):
        loop.train(factory, epochs, batch_size=4096, continue_training=True, use_tqdm=False)

    pace = epochs_within(seconds, train_until)
    asked, true = (factory.map_triples(np.array(links)) for links in (tests, known))
    result = RankBasedEvaluator().evaluate(
        model, asked, batch_size=4, additional_filter_triples=[true], use_tqdm=False
    )

    @torch.inference_mode()
    def score():
        rows = [
            (factory.entity_to_id[head], factory.relation_to_id[relation], factory.entity_to_id[tail])
            for head, relation, tail in tests[:SUBGOAL]
        ]
        return model.predict_hrt(torch.tensor(rows)).tolist()

    complete = torch.inference_mode()(lambda: model.predict_t(asked[:1, :2]).topk(10))
    return *pace, result.get_metric("mrr"), score, complete


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("knowledge", type=Path)
    parser.add_argument("--seconds", type=float, default=45, help="CPU time for each side's training")
    args = parser.parse_args()
    logging.disable(logging.WARNING)
    torch.set_num_threads(1)
    train, valid, test = (
        canonical(read_triples(args.knowledge / f"wn18rr-{part}.tsv.gz"))
        for part in ("train", "valid", "test")
    )
    words = {word for link in train for word in link[::2]}
    known = [link for link in train + valid + test if words.issuperset(link[::2])]
    tests = [link for link in test if words.issuperset(link[::2])][:TESTS]
    with tempfile.TemporaryDirectory() as folder:
        rows = {
            "Syllog": ours(train, tests, known, args.seconds, Path(folder)),
            "PyKEEN": theirs(train, tests, known, args.seconds),
        }
        print(f"        epochs  CPU s/epoch    MRR  score {SUBGOAL}, ms  complete, ms")
        for name, (epochs, pace, mrr, *calls) in rows.items():
            score, complete = (1000 * np.median(timeit.repeat(call, number=1, repeat=30)) for call in calls)
            print(f"{name}  {epochs:6}  {pace:11.1f}  {mrr:.3f}  {score:12.3f}  {complete:12.2f}")


if __name__ == "__main__":
    main()
