"""Throughput, with the load generator on the same cores."""

import asyncio
from itertools import cycle

import psutil

from benchmarks.traffic import arguments, closed_loop, deployments, post, read_requests

BATCH_SIZE = 100


def main():
    args = arguments(__doc__, seconds=10).parse_args()
    problems = read_requests(args.problems)
    size = min(BATCH_SIZE, len(problems))
    batches = [
        post("/v1/entail/batch", {"problems": problems[start : start + size]}, use_cache=False)
        for start in range(0, len(problems) - size + 1, size)
    ]
    uncached, cached = (
        [post("/v1/entail", one, use_cache) for one in problems] for use_cache in (False, True)
    )
    runs = [
        (f"uncached, batches of {size}", batches, size, 1),
        (f"uncached, batches of {size}", batches, size, 4),
        ("uncached, one a request", uncached, 1, 16),
        ("repeated, one a request", cached, 1, 16),
    ]
    for _, url, megabytes in deployments(args):
        asyncio.run(closed_loop(url, cached, 4))
        for title, requests, each, clients in runs:
            psutil.cpu_percent()
            exchanges, seconds = asyncio.run(closed_loop(url, cycle(requests), clients, args.seconds))
            rate, busy = len(exchanges) * each / seconds, psutil.cpu_percent()
            print(
                f"  {title}, {clients:>2} at once: {rate:5.0f} problems/s, "
                f"cores {busy:.0f}% busy, {megabytes():.0f} MB"
            )


if __name__ == "__main__":
    main()
