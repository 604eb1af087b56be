"""Shares and latencies, and how they are printed."""

import statistics
from collections.abc import Iterable, Sequence
from typing import Any


def share(outcomes: Iterable[bool]) -> float | None:
    found = list(outcomes)
    return sum(found) / len(found) if found else None


def latencies(timings: Sequence[dict[str, float]]) -> dict[str, dict[str, float]]:
    """Milliseconds by stage."""
    result = {}
    for stage in dict.fromkeys(stage for seconds in timings for stage in seconds):
        times = sorted(seconds.get(stage, 0.0) * 1000 for seconds in timings)
        p99 = times[min(len(times) - 1, int(0.99 * len(times)))]
        result[stage] = {"median": statistics.median(times), "p99": p99, "mean": statistics.fmean(times)}
    return result


def table(corner: str, rows: dict[str, dict[str, float | None]], fraction: str) -> str:
    if not rows:
        return ""

    def cell(value: float | None) -> str:
        return "-" if value is None else fraction.format(value) if isinstance(value, float) else str(value)

    grid = [
        [corner, *next(iter(rows.values()))],
        *([name, *map(cell, row.values())] for name, row in rows.items()),
    ]
    first, *widths = (max(map(len, column)) for column in zip(*grid, strict=True))
    return "\n".join("  ".join([line[0].ljust(first), *map(str.rjust, line[1:], widths)]) for line in grid)


def listing(name: str, figures: dict[str, Any]) -> str:
    """A figure on each line. A float is a share, unless its name ends in `_ms`; a dict holds counts."""

    def show(key: str, value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(f"{kind} {count}" for kind, count in value.items())
        if isinstance(value, float) and not key.endswith("_ms"):
            return f"{value:.1%}"
        return "-" if value is None else str(value)

    lines = [f"  {key.replace('_', ' '):<16} {show(key, value)}" for key, value in figures.items()]
    return "\n".join([name, *lines])
