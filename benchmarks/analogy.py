"""Open analogies beside gensim's `most_similar`, then each route over HTTP with caches bypassed."""

import asyncio
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

from benchmarks.retrofit import random_table
from benchmarks.traffic import closed_loop, post
from syllog import api
from syllog.client import Client
from syllog.models.embeddings import AnalogyRequest
from syllog_embeddings.service import Embeddings
from syllog_embeddings.space import BUNDLED, Space, save_exact_space
from syllog_embeddings.vectors import VectorTable
from tests import servers

COMMON_WORDS = 20_000
REQUESTS = 300


def draw(words, *shape):
    """Lists of distinct words."""
    random = np.random.default_rng(0)
    rows = [random.choice(COMMON_WORDS, shape[1:], replace=False) for _ in range(shape[0])]
    return np.array(words[:COMMON_WORDS])[np.array(rows)].tolist()


def timed(function, *args, **options):
    start = time.perf_counter()
    return function(*args, **options), 1000 * (time.perf_counter() - start)


def beside_gensim(service, table, methods, queries):
    keyed = KeyedVectors(table.vectors.shape[1])
    keyed.index_to_key, keyed.vectors = table.words, table.vectors
    keyed.key_to_index = {word: row for row, word in enumerate(table.words)}
    keyed.fill_norms()
    service.warm()
    times, shared = {name: [] for name in ("gensim", *methods)}, []
    for a, b, c in draw(table.words, queries, 3):
        theirs, ms = timed(keyed.most_similar, [b, c], [a])
        times["gensim"].append(ms)
        for method in methods:
            ours, ms = timed(service.analogy, AnalogyRequest(a=a, b=b, c=c, method=method))
            times[method].append(ms)
            if method == "additive":
                shared.append(len(dict(theirs).keys() & {result.word for result in ours.results}) / 10)
    medians = {name: np.median(values) for name, values in times.items()}
    cells = (f"{name} {ms:.2f} ms ({medians['gensim'] / ms:.1f}x)" for name, ms in medians.items())
    print(f"{len(table.words):,} words: {', '.join(cells)}; additive top 10 agree {np.mean(shared):.1%}")


def bodies(words):
    yield api.ANALOGY, "3 words", [{"a": a, "b": b, "c": c} for a, b, c in draw(words, REQUESTS, 3)]
    for size in (5, 50):
        lists = draw(words, REQUESTS, size + 1, 2)
        yield api.CHOOSE, f"{size} choices", [{"stem": first, "choices": rest} for first, *rest in lists]
        yield api.AFFORDANCE, f"{size} known", [{"target": first[0], "known": rest} for first, *rest in lists]
        yield api.SIMILARITY, f"{size} pairs", [{"pairs": pairs[1:]} for pairs in lists]


def over_http(url, words):
    print("median / p99 ms over HTTP, then the median through the Python client")
    with Client(url, use_cache=False) as client:
        for operation, size, requests in bodies(words):
            posts = [post(operation.path, body, use_cache=False) for body in requests]
            exchanges, _ = asyncio.run(closed_loop(url, posts, 1))
            median, tail = np.percentile([1000 * exchange.seconds for exchange in exchanges], [50, 99])
            python = np.median([timed(client.ask, operation, **body)[1] for body in requests[:100]])
            print(f"  {operation.path}, {size}: {median:.2f} / {tail:.2f}; {python:.2f}", flush=True)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=1_000_000, help="of the large, random space; 0 skips it")
    args = parser.parse_args()
    space = Space(BUNDLED)
    words = space.vocabulary.words
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        table = VectorTable(list(words), space.vectors(np.arange(len(words))))
        beside_gensim(Embeddings(folder), table, ["additive", "relational"], 200)
        if args.words:
            table = random_table(args.words)
            save_exact_space(folder / "large", table)
            beside_gensim(Embeddings(folder, folder / "large"), table, ["additive"], 50)
        with servers.one_process(folder) as stack:
            over_http(stack.url, words)


if __name__ == "__main__":
    main()
