"""Uncached throughput and median beside another commit, in turns in one run, both with default settings."""

import asyncio
import io
import os
import statistics
import subprocess
import tarfile
import tempfile
from argparse import ArgumentParser
from collections import defaultdict
from itertools import cycle
from pathlib import Path

from benchmarks.traffic import closed_loop, post, read_requests
from tests import servers

RELEASED = "32a9631"
CLIENTS = 4
ROOT = Path(__file__).parents[1]


def checkout(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit, "shared", "services"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def server_of(source, folder):
    server = servers.syllog(folder)
    server.env["PYTHONPATH"] = os.pathsep.join(str(source / name) for name in ("shared", "services"))
    return server


def measure(server, requests, seconds, figures):
    alone, _ = asyncio.run(closed_loop(server.url, requests, 1))
    figures["median ms, one client"].append(1000 * statistics.median(one.seconds for one in alone))
    before = server.cpu_by_process()
    exchanges, took = asyncio.run(closed_loop(server.url, cycle(requests), CLIENTS, seconds))
    figures[f"problems/s, {CLIENTS} clients"].append(len(exchanges) / took)
    figures["CPU ms a problem"].append(1000 * (server.cpu_by_process() - before).total() / len(exchanges))
    figures["MB, shared pages once"].append(server.megabytes())


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path, help="such as SICK_trial.txt")
    parser.add_argument("--commit", default=RELEASED)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--same-scene", action="store_true")
    args = parser.parse_args()
    problems = [one | {"same_scene": args.same_scene} for one in read_requests(args.problems)[:500]]
    requests = [post("/v1/entail", one, use_cache=False) for one in problems]
    old, new = defaultdict(list), defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with server_of(checkout(args.commit, folder), folder) as before, server_of(ROOT, folder) as now:
            for server in (before, now):
                asyncio.run(closed_loop(server.wait().url, requests * 2, CLIENTS))
            for _ in range(args.rounds):
                measure(before, requests, args.seconds, old)
                measure(now, requests, args.seconds, new)
    print(f"{'median of ' + str(args.rounds) + ' rounds':<24}{args.commit:>10}{'now':>10}{'ratio':>8}")
    for figure in old:
        then, now = statistics.median(old[figure]), statistics.median(new[figure])
        print(f"{figure:<24}{then:10.2f}{now:10.2f}{now / then:8.2f}")


if __name__ == "__main__":
    main()
