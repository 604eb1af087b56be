"""Offers twice the measured capacity: problems, and a site's decisions, dialogues and changing facts.

Passes on only 200s and 429s, unchanged answers and flat memory.
"""

import asyncio
import json
import statistics
import sys
import time
from collections import Counter
from itertools import count, cycle

import httpx

from benchmarks.traffic import Connections, arguments, closed_loop, deployments, post, read_requests
from syllog import api
from tests import depot

CAPACITY_SECONDS = 10
SAMPLES = 20
MAX_GROWTH = 0.05
# Of each ten requests, one is a question or command to the site, and one changes a row.
ROUND = 10


def unseen(problem, number):
    """Trailing spaces make new text for every cache to store, and change no verdict."""
    padding = " " * (number % 40), " " * (number // 40 % 40)
    premises = [premise + padding[0] for premise in problem["premises"]]
    hypothesis = padding[1] + problem["hypothesis"] + padding[0]
    return post(
        "/v1/entail",
        problem | {"premises": [padding[1] + p for p in premises], "hypothesis": hypothesis},
        True,
    )


def site_traffic(url):
    """Requests with a field and the value that it must have."""
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
        depot.store(http)
        return [(post(depot.url(op), body, True), *expected) for op, body, *expected in depot.requests(http)]


def row_change(number):
    """No decision turns on it."""
    row = {"id": f"S-{number // ROUND % 500}", "type": "sensor", "attributes": {"reading": f"{number} kg"}}
    return post(depot.url(api.PATCH_FACTS), {"upsert": [row]}, True, method="PATCH")


async def soak(url, problems, seconds, megabytes):
    uncached = [post("/v1/entail", problem, use_cache=False) for problem in problems]
    expected = [json.loads(exchange.body)["label"] for exchange in (await closed_loop(url, uncached, 1))[0]]
    exchanges, took = await closed_loop(url, cycle(uncached), 32, CAPACITY_SECONDS)
    rate = 2 * len(exchanges) / took
    print(f"  capacity {rate / 2:.0f} requests/s; offering {rate:.0f}/s for {seconds:.0f} s")
    connections, tally, memory, slowest = Connections(url), Counter(), [], Counter()

    at_site = site_traffic(url)

    def request_for(number):
        if number % ROUND == 0:
            return at_site[number // ROUND % len(at_site)]
        if number % ROUND == 1:
            return row_change(number), "problems", []
        lap, index = divmod(number, len(problems))
        return unseen(problems[index], lap), "label", expected[index]

    async def send(number):
        request, field, value = request_for(number)
        exchange = await connections.send(request)
        reply, kind = json.loads(exchange.body), exchange.status
        if kind == 200 and reply[field] != value:
            kind = "timeout" if reply.get("reason") == "timeout" else f"changed {field}"
        tally[kind] += 1
        slowest[kind] = max(slowest[kind], exchange.seconds)

    start = time.monotonic()
    async with asyncio.TaskGroup() as tasks:
        for number in count():
            if (elapsed := time.monotonic() - start) >= seconds:
                break
            if elapsed >= len(memory) * seconds / SAMPLES:
                memory.append(megabytes())
            await asyncio.sleep(number / rate - elapsed)
            tasks.create_task(send(number))
    connections.close()
    # The caches fill during the first half.
    third, last = memory[SAMPLES // 2 : 3 * SAMPLES // 4], memory[3 * SAMPLES // 4 :]
    growth = statistics.fmean(last) / statistics.fmean(third) - 1
    print(
        "  " + ", ".join(f"{kind}: {times} (slowest {slowest[kind]:.2f} s)" for kind, times in tally.items())
    )
    print(
        f"  MB: {' '.join(f'{sample:.0f}' for sample in memory)}; last quarter over the third {growth:+.1%}"
    )
    return set(tally) <= {200, 429} and not growth > MAX_GROWTH


def main():
    args = arguments(__doc__, seconds=600).parse_args()
    problems = read_requests(args.problems)
    passed = [asyncio.run(soak(url, problems, args.seconds, memory)) for _, url, memory in deployments(args)]
    print("passed" if all(passed) else "FAILED")
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
