"""Text to verdict over HTTP, one request at a time, with caches bypassed."""

import asyncio
from itertools import repeat

from benchmarks.traffic import arguments, closed_loop, deployments, post, read_requests
from syllog_gateway.evaluation.figures import latencies

WARM_UP = 30
SLOW_PROOF_MS = 3_000


def pigeonhole(holes):
    """A problem that no prover settles quickly."""
    pigeons, places = range(holes + 1), range(holes)
    housed = [" | ".join(f"at(pigeon{p},hole{h})" for h in places) for p in pigeons]
    shared = (
        f"(at(pigeon{p},hole{h}) & at(pigeon{q},hole{h}))" for h in places for p in pigeons for q in range(p)
    )
    alone = [f"-{pair}" for pair in shared]
    groups = [" & ".join(alone[start : start + 50]) for start in range(0, len(alone), 50)]
    return {"premises": housed + groups, "hypothesis": "rains(today)", "timeout_ms": SLOW_PROOF_MS}


async def beside_slow_proofs(url, requests):
    slow = repeat(post("/v1/prove", pigeonhole(14), use_cache=False))
    seconds = SLOW_PROOF_MS / 1000
    (proofs, _), (exchanges, _) = await asyncio.gather(
        closed_loop(url, slow, 1, seconds), closed_loop(url, requests, 1, seconds)
    )
    return exchanges, max(proof.seconds for proof in proofs)


def report(title, exchanges):
    stages = latencies([exchange.stages() for exchange in exchanges])
    cells = (f"{stage} {times['median']:.2f} / {times['p99']:.2f}" for stage, times in stages.items())
    print(f"  {title} (median / p99 ms): {', '.join(cells)}")
    return stages["wall"]["median"]


def main():
    args = arguments(__doc__, seconds=None).parse_args()
    problems = read_requests(args.problems)
    uncached, cached = (
        [post("/v1/entail", one, use_cache) for one in problems] for use_cache in (False, True)
    )
    medians = {}
    for name, url, _ in deployments(args):
        asyncio.run(closed_loop(url, uncached[:WARM_UP], 1))
        medians[name] = report("uncached", asyncio.run(closed_loop(url, uncached, 1))[0])
        exchanges, longest = asyncio.run(beside_slow_proofs(url, uncached))
        report(f"uncached, beside proofs of up to {longest:.1f} s", exchanges)
        asyncio.run(closed_loop(url, cached, 4))
        report("repeated", asyncio.run(closed_loop(url, cached, 1))[0])
    if len(medians) == 2:
        print(f"\nsplit services add {medians['split'] - medians['one-process']:.2f} ms to the median")


if __name__ == "__main__":
    main()
