"""Sends the costliest requests for each route, with easy ones beside them, and watches CPU and memory.

A case passes if it gets a proper reply, the cores are idle 250 ms after its deadline, no process dies, and
the easy requests' 99th percentile stays under 50 ms. A write is whole or not at all, so it may run longer.
"""

import asyncio
import json
import sys
import time
from collections import Counter

from benchmarks.costly_requests import CASES
from benchmarks.traffic import Connections, arguments, post, started
from syllog import api, wire

STOP_SECONDS, WATCH_SECONDS = 0.25, 0.25
# Of one core. Idle services probe each other, and the clock of CPU time ticks every 10 ms.
IDLE_SHARE = 0.2
MAX_P99_MS = 50
MIN_EASY = 20
EASY = post(api.ENTAIL.path, api.ENTAIL.example, use_cache=False)
WRITE_TIMEOUT_MS = 120_000
HEADER = f"  {'route':<17}{'request':<22}{'reply':<19}{'s':>6}{'CPU after':>10}{'easy p99':>9}{'peak MB':>8}"


def outcome_of(exchange):
    reply = json.loads(exchange.body)
    return reply["error"]["code"] if exchange.status != 200 else reply.get("reason") or "answered"


async def run(stack, case, timeout_ms, peaks):
    connections, easy, total = Connections(stack.url), [], 0

    async def send_costly():
        allowed = WRITE_TIMEOUT_MS if case.operation.writes else timeout_ms
        exchange = await connections.send(
            post(url, body, use_cache=False, method=case.operation.method, timeout_ms=allowed)
        )
        while case.operation is api.PUT_SPACE and json.loads(exchange.body).get("state") in (
            "queued",
            "running",
        ):
            await asyncio.sleep(0.2)
            exchange = await connections.send(post(url, None, use_cache=False, method="GET"))
        return exchange

    def sample_memory():
        nonlocal total
        now = stack.megabytes_each()
        peaks.update({name: mb - peaks[name] for name, mb in now.items() if mb > peaks[name]})
        total = max(total, sum(now.values()))

    async def watch_memory():
        while True:
            await asyncio.to_thread(sample_memory)
            await asyncio.sleep(0.25)

    async def send_easy():
        exchange = await connections.send(EASY)
        easy.append(exchange.seconds if outcome_of(exchange) == "proved" else float("inf"))

    url, body = case.operation.url(**case.path), case.body()
    body = body and wire.encode(body)
    start = time.monotonic()
    costly, watcher = asyncio.create_task(send_costly()), asyncio.create_task(watch_memory())
    while not (await asyncio.wait([costly], timeout=0.005))[0]:
        await send_easy()
    took = time.monotonic() - start
    watcher.cancel()
    is_late = not case.operation.writes and took > timeout_ms / 1000 + STOP_SECONDS
    await asyncio.sleep(min(STOP_SECONDS, max(0, timeout_ms / 1000 + STOP_SECONDS - took)))
    before = stack.cpu_by_process()
    await asyncio.sleep(WATCH_SECONDS)
    busy = sum((stack.cpu_by_process() - before).values()) / WATCH_SECONDS
    while len(easy) < MIN_EASY:
        await send_easy()
    connections.close()
    sample_memory()
    exchange, p99 = costly.result(), 1000 * sorted(easy)[int(0.99 * (len(easy) - 1))]
    is_proper = (
        exchange.status == 200 or outcome_of(exchange) == "deadline_exceeded" or exchange.status == 413
    )
    passed = is_proper and not is_late and busy < IDLE_SHARE and p99 < MAX_P99_MS
    print(
        f"  {case.operation.id:<17}{case.name:<22}{outcome_of(exchange)[:18]:<19}{took:6.2f}{busy:10.0%}"
        f"{p99:9.1f}{total:8.0f}{'' if passed else '  FAILED'}",
        flush=True,
    )
    return passed


def measure(stack, cases, timeout_ms):
    print(HEADER)
    peaks = Counter()
    passed = [asyncio.run(run(stack, case, timeout_ms, peaks)) for case in cases]
    print("  peak MB: " + ", ".join(f"{name} {megabytes:.0f}" for name, megabytes in peaks.items()))
    logs = "".join(process.output() for process in stack.processes.values())
    died = logs.count("a worker died")
    print(f"  workers replaced: {logs.count('replacing a worker')}; died: {died}")
    return all(passed) and not died


def main():
    parser = arguments(__doc__, seconds=None, needs_problems=False)
    parser.add_argument("--timeout-ms", type=int, default=1000, help="try 30000 to see memory at its highest")
    parser.add_argument("--route", action="append", help="an operation's id; default: all")
    args = parser.parse_args()
    cases = [case for case in CASES if case.operation.id in (args.route or [case.operation.id])]
    passed = []
    for layout in args.layout or ["one-process"]:
        with started(layout) as stack:
            passed.append(measure(stack, cases, args.timeout_ms))
    print("passed" if all(passed) else "FAILED")
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
