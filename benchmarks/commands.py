"""`/v1/interpret` over HTTP with caches bypassed: small and large catalogues, and a site of 10,000 things."""

import asyncio
import random
from argparse import ArgumentParser

from benchmarks import sites
from benchmarks.traffic import LAYOUTS, closed_loop, deployments, post
from syllog.client import Client
from syllog_gateway.evaluation.figures import latencies
from syllog_gateway.sites.files import SiteFile, load
from tests.robot.examples import CATALOGUES, read_examples, widened

LARGE, THINGS, PALLETS = 200, 10_000, 9_000
SITE_SKILLS = [
    {"name": "go", "examples": ["go to {aisle}", "enter {aisle}"]},
    {"name": "lift", "examples": ["lift {pallet}", "pick up {pallet}"]},
    {"name": "move", "examples": ["move {pallet} to {aisle}", "take {pallet} to {aisle}"]},
]
SITE_COMMANDS = [
    "go to aisle {aisle}",
    "could you pick up pallet {pallet} please",
    "take pallet {pallet} to aisle {aisle}",
    "lift the heaviest pallet in aisle {aisle}",
    "pallet {pallet} to aisle {aisle}",
    "lift pallet {pallet} and then take it to aisle {aisle}",
]


def renamed(skills, number):
    return [{**skill, "name": f"{skill['name']}_{number}"} for skill in skills]


def site_requests(count=300):
    chance, skills = random.Random(0), widened(SITE_SKILLS, LARGE)
    for number in range(count):
        text = SITE_COMMANDS[number % len(SITE_COMMANDS)]
        text = text.format(aisle=chance.randrange(sites.AISLES), pallet=chance.randrange(PALLETS))
        actor = f"R-{chance.randrange(sites.ROBOTS)}"
        yield {"text": text, "skills": skills, "site": sites.NAME, "actor": actor, "now": sites.NOW}


def site_file():
    things = sites.things(THINGS, random.Random(0))
    return SiteFile(document=sites.rule_book()[0], default="deny", things=things, complete=["zone", "aisle"])


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--layout", choices=LAYOUTS, action="append", help="default: each")
    parser.add_argument("--url", help="measure this server, and start none")
    commands = [{"text": text, "skills": CATALOGUES[name]} for name, text, _ in read_examples()]
    workloads = {
        "a catalogue seen before": commands,
        "a new catalogue each time": [
            one | {"skills": renamed(one["skills"], number)} for number, one in enumerate(commands)
        ],
        f"{LARGE} skills, seen before": [one | {"skills": widened(one["skills"], LARGE)} for one in commands],
        f"{LARGE} skills, a site of {THINGS:,} things, each step decided": list(site_requests()),
    }
    for _, url, _ in deployments(parser.parse_args()):
        with Client(url, timeout=120) as client:
            load(client, sites.NAME, site_file())
            statuses = {client.interpret(**one).status for one in site_requests(len(SITE_COMMANDS) * 3)}
            assert statuses == {"ok", "forbidden"}, statuses
        for title, workload in workloads.items():
            requests = [post("/v1/interpret", body, use_cache=False) for body in workload]
            asyncio.run(closed_loop(url, requests[::20], 1))
            exchanges, _ = asyncio.run(closed_loop(url, requests, 1))
            wall = latencies([exchange.stages() for exchange in exchanges])["wall"]
            print(f"  {title}: median {wall['median']:.1f} ms, p99 {wall['p99']:.1f} ms")


if __name__ == "__main__":
    main()
