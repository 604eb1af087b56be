"""`/v1/interpret` over HTTP with caches bypassed: a catalogue seen before, a new one, and 200 skills."""

import asyncio
from argparse import ArgumentParser

from benchmarks.traffic import LAYOUTS, closed_loop, deployments, post
from syllog_gateway.evaluation.figures import latencies
from tests.robot.examples import CATALOGUES, read_examples, widened

LARGE = 200


def renamed(skills, number):
    return [{**skill, "name": f"{skill['name']}_{number}"} for skill in skills]


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--layout", choices=LAYOUTS, action="append", help="default: each")
    parser.add_argument("--url", help="measure this server, and start none")
    commands = [(CATALOGUES[name], text) for name, text, _ in read_examples()]
    workloads = {
        "a catalogue seen before": commands,
        "a new catalogue each time": [
            (renamed(skills, n), text) for n, (skills, text) in enumerate(commands)
        ],
        f"{LARGE} skills, seen before": [(widened(skills, LARGE), text) for skills, text in commands],
    }
    for _, url, _ in deployments(parser.parse_args()):
        for title, workload in workloads.items():
            requests = [
                post("/v1/interpret", {"text": text, "skills": skills}, use_cache=False)
                for skills, text in workload
            ]
            asyncio.run(closed_loop(url, requests[::20], 1))
            exchanges, _ = asyncio.run(closed_loop(url, requests, 1))
            wall = latencies([exchange.stages() for exchange in exchanges])["wall"]
            print(f"  {title}: median {wall['median']:.1f} ms, p99 {wall['p99']:.1f} ms")


if __name__ == "__main__":
    main()
