"""Decisions, questions and writes on a site of 100 rules, while 1,000 rows change each second; and clingo."""

import asyncio
import random
import statistics
import tempfile
import time
from argparse import ArgumentParser
from itertools import count
from pathlib import Path

import clingo

from benchmarks.traffic import Connections, post
from syllog import api
from syllog.client import Client
from syllog_gateway.sites.files import SiteFile, load
from tests import servers

NAME, ZONES, AISLES, ROBOTS, URGENT = "bench", 24, 480, 100, 100
NOW, MINUTE = "2027-05-03T23:10:00", 23 * 60 + 10
GENERAL = {
    "Any pallet above 400 kg counts as heavy.": "heavy(P) :- weight(P,W), W > 400.",
    "Robots may enter any aisle.": "allowed :- enter(R,A).",
    "Robots may lift any pallet.": "allowed :- lift(R,P).",
    "Only reinforced robots may lift heavy pallets.": "barred :- lift(R,P), heavy(P), not reinforced(R).",
}
IN_EACH_ZONE = {
    "Robots taller than {height} cm must not enter any aisle in Zone Z{zone}.": (
        'barred :- enter(R,A), in(A,"Zone Z{zone}"), height(R,H), H > {height}.'
    ),
    "A robot must not enter an aisle in Zone Z{zone} if its battery level is below {battery}%.": (
        'barred :- enter(R,A), in(A,"Zone Z{zone}"), battery_level(R,B), B < {battery}.'
    ),
    "Robots must not enter a wet aisle in Zone Z{zone} between 22:00 and 06:00.": (
        f'barred :- enter(R,A), in(A,"Zone Z{{zone}}"), wet(A), {MINUTE} >= 22 * 60.'
    ),
    "Robots wider than {width} cm must not enter a narrow aisle in Zone Z{zone}.": (
        'barred :- enter(R,A), in(A,"Zone Z{zone}"), narrow(A), width(R,W), W > {width}.'
    ),
}


def rule_book():
    """The document, and the same rules written by hand for clingo."""
    rules = dict(GENERAL)
    for zone in range(1, ZONES + 1):
        limits = {"zone": zone, "height": 170 + zone, "battery": 10 + zone, "width": 70 + zone}
        rules |= {text.format(**limits): logic.format(**limits) for text, logic in IN_EACH_ZONE.items()}
    document = "\n".join(f"{number}. {text}" for number, text in enumerate(rules, 1))
    return document, "\n".join([*rules.values(), "permit :- allowed, not barred.", "#show permit/0."])


def pallet(number, chance):
    weight, place = f"{chance.randrange(50, 900)} kg", f"A-{chance.randrange(AISLES)}"
    return {
        "id": f"P-{number}",
        "type": "pallet",
        "attributes": {"weight": weight, "in": place, "urgent": number < URGENT},
    }


def things(size, chance):
    def rows(prefix, kind, numbers, attributes):
        return [{"id": f"{prefix}{n}", "type": kind, "attributes": attributes(n)} for n in numbers]

    def aisle(number):
        return {
            "in": f"Zone Z{number % ZONES + 1}",
            "wet": chance.random() < 0.1,
            "narrow": chance.random() < 0.2,
        }

    def robot(_):
        sizes = {"height": f"{chance.randrange(100, 200)} cm", "width": f"{chance.randrange(50, 100)} cm"}
        return sizes | {"battery level": f"{chance.randrange(100)} %", "reinforced": chance.random() < 0.5}

    fixed = rows("Zone Z", "zone", range(1, ZONES + 1), lambda _: {"in": []})
    fixed += rows("A-", "aisle", range(AISLES), aisle) + rows("R-", "robot", range(ROBOTS), robot)
    return fixed + [pallet(number, chance) for number in range(size - len(fixed))]


def act(chance, pallets):
    robot = f"R-{chance.randrange(ROBOTS)}"
    if chance.random() < 0.5:
        return robot, "enter", f"A-{chance.randrange(AISLES)}"
    return robot, "lift", f"P-{chance.randrange(pallets)}"


def as_facts(rows):
    for row in rows:
        for name, value in row["attributes"].items():
            start = f'{name.replace(" ", "_")}("{row["id"]}"'
            if value is True:
                yield f"{start})."
            elif isinstance(value, str):
                yield f'{start},"{value}").' if name == "in" else f"{start},{value.split()[0]})."


def clingo_permits(program, robot, verb, target):
    """The facts change all the time, so each decision grounds them anew."""
    control = clingo.Control(["--warn=none"])
    control.add("base", [], f'{program}\n{verb}("{robot}","{target}").')
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return bool(next(iter(models)).symbols(shown=True))


def question(route, text):
    return post(f"/v1/sites/{NAME}/{route}", {"question": text, "now": NOW}, use_cache=False)


async def under_writes(url, kinds, pallets, seconds):
    """Milliseconds for each kind of request, sent one at a time, and for the writes beside them."""
    connections, times, chance = Connections(url), {}, random.Random(1)

    async def send(kind, request):
        exchange = await connections.send(request)
        assert exchange.status == 200, exchange
        times.setdefault(kind, []).append(exchange.seconds * 1000)

    def changes():
        rows = [pallet(chance.randrange(pallets), chance) for _ in range(100)]
        return b"PATCH" + post(f"/v1/sites/{NAME}/facts", {"upsert": rows}, False).removeprefix(b"POST")

    async def write():
        for tick in count(1):
            await send("write of 100 rows, among questions", changes())
            await asyncio.sleep(start + tick / 10 - time.perf_counter())

    for _ in range(30):
        await send("write of 100 rows, alone", changes())
    start = time.perf_counter()
    writer = asyncio.create_task(write())
    for kind, requests in kinds.items():
        end = time.perf_counter() + seconds
        for request in requests:
            await send(kind, request)
            if time.perf_counter() > end:
                break
    assert not writer.done(), writer.exception()
    writer.cancel()
    connections.close()
    return times


def measure(size, seconds):
    chance = random.Random(size)
    rows, (document, logic) = things(size, chance), rule_book()
    pallets = size - ZONES - AISLES - ROBOTS
    with tempfile.TemporaryDirectory() as folder, servers.one_process(Path(folder)) as stack:
        client, start = Client(stack.url), time.perf_counter()
        site = SiteFile(document=document, default="deny", things=rows, complete=["zone", "aisle", "robot"])
        rules, _ = load(client, NAME, site)
        assert all(rule.understood for rule in rules.rules) and len(rules.rules) == 100
        print(f"\n{size:,} things, loaded in {time.perf_counter() - start:.1f} s (median / p99 ms)")

        program, times = "\n".join([logic, *as_facts(rows)]), {"clingo": [], "decision, Python client": []}
        for asked in [act(chance, pallets) for _ in range(300_000 // size + 5)]:
            marks = [time.perf_counter()]
            permits = clingo_permits(program, *asked)
            marks.append(time.perf_counter())
            reply = client.ask(api.DECIDE_SITE, name=NAME, question=f"May {' '.join(asked)}?", now=NOW)
            times["clingo"].append((marks[1] - marks[0]) * 1000)
            times["decision, Python client"].append((time.perf_counter() - marks[1]) * 1000)
            assert reply.decision == ("permit" if permits else "deny"), (asked, reply)
        assert (
            len(client.ask(api.ASK_SITE, name=NAME, question="Which pallets are urgent?").answers) == URGENT
        )

        kinds = {
            "decision": (question("decide", f"May {' '.join(act(chance, pallets))}?") for _ in count()),
            "decision in new words": (
                question("decide", f"May R-1 enter A-{n % AISLES} at {1 + n / 1000:.3f} m/s?")
                for n in count()
            ),
            "which, 100 answers": (question("ask", "Which pallets are urgent?") for _ in count()),
        }
        times |= asyncio.run(under_writes(stack.url, kinds, pallets, seconds))
        for kind, taken in times.items():
            print(f"  {kind}: {statistics.median(taken):.2f} / {sorted(taken)[int(len(taken) * 0.99)]:.2f}")
        print(f"  memory: {stack.megabytes():.0f} MB")


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--things", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--seconds", type=float, default=3, help="for each kind of request")
    args = parser.parse_args()
    for size in args.things:
        measure(size, args.seconds)


if __name__ == "__main__":
    main()
