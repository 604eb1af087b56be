"""`syllog retrofit` with default settings on random files, at a tenth of the size and at the whole."""

import os
import subprocess
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from syllog_embeddings.vector_files import write_vectors
from syllog_embeddings.vectors import VectorTable
from tests.servers import SYLLOG

WIDTH, RELATIONS = 300, 1_000


def random_table(size):
    vectors = np.random.default_rng(0).standard_normal((size, WIDTH), np.float32)
    return VectorTable([f"w{row}" for row in range(size)], vectors)


def measure(folder, size, suffix):
    vectors, triples = folder / f"vectors{suffix}", folder / "triples.tsv"
    write_vectors(random_table(size), vectors)
    # Evenly spread ends are the worst case: most words move, and no row stays in the cache.
    rows = np.random.default_rng(1).integers([size, RELATIONS, size], size=(size, 3)).tolist()
    triples.write_text("".join(f"w{head}\tr{relation}\tw{tail}\n" for head, relation, tail in rows))
    del rows
    start = time.perf_counter()
    command = [*SYLLOG, "retrofit", vectors, triples, "-o", folder / f"out{suffix}"]
    job = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(job.pid, 0)
    assert status == 0
    print(
        f"{size:,} x {WIDTH} vectors, {size:,} triples, {RELATIONS:,} relations, file to file:",
        f"{time.perf_counter() - start:.1f} s ({usage.ru_utime + usage.ru_stime:.1f} s of CPU),",
        f"{usage.ru_maxrss / 2**20:.2f} GiB",
        flush=True,
    )


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=1_000_000)
    parser.add_argument("--suffix", choices=[".bin", ".txt"], default=".bin")
    args = parser.parse_args()
    for size in (args.words // 10, args.words):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), size, args.suffix)


if __name__ == "__main__":
    main()
