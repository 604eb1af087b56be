"""The parser's speed, in process: `python -m benchmarks.parser $DATA`."""

import argparse
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from syllog.files import read_lines
from syllog.limits import MAX_TOKENS
from syllog.models.parsing import ParseRequest
from syllog_parser.service import Parser
from syllog_parser.tokeniser import tokenise


def sick_sentences(data: Path) -> list[str]:
    rows = [line.split("\t") for line in read_lines(data / "inference/SICK_trial.txt")][1:]
    return [sentence for row in rows for sentence in row[1:3]]


def ewt_sentences(data: Path) -> list[str]:
    lines = read_lines(data / "treebanks/en/ewt-dev.conllu.gz")
    return [line.removeprefix("# text = ").strip() for line in lines if line.startswith("# text = ")]


def milliseconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return (time.perf_counter() - started) * 1000


def requests_of(sentences: Sequence[str], size: int, nbest: int = 1) -> list[ParseRequest]:
    return [
        ParseRequest(sentences=list(sentences[start : start + size]), nbest=nbest)
        for start in range(0, len(sentences), size)
    ]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    data = options.parse_args().data
    started = time.perf_counter()
    parser = Parser()
    parser.warm()
    print(f"load and warm: {time.perf_counter() - started:.2f} s")
    sick, ewt = sick_sentences(data), ewt_sentences(data)
    for nbest in (1, 5):
        times = [milliseconds(partial(parser.parse, request)) for request in requests_of(sick, 2, nbest)]
        worst = quantiles(times, n=100)[-1]
        print(f"a SICK pair, {nbest}-best, one thread: median {median(times):.2f} ms, p99 {worst:.2f} ms")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, sentences in (("SICK trial", sick), ("EWT dev", ewt)):
            started = time.perf_counter()
            list(pool.map(parser.parse, requests_of(sentences, 16)))
            rate = len(sentences) / (time.perf_counter() - started)
            print(f"{name}, {os.cpu_count()} threads: {rate:.0f} sentences a second")
    words = [span.word for span in tokenise(" ".join(ewt))]
    for name, stream in (("running text", words), ("reversed text", words[::-1])):
        longest = [" ".join(stream[start : start + MAX_TOKENS]) for start in range(0, 20_000, 1000)]
        times = [milliseconds(partial(parser.parse, request)) for request in requests_of(longest, 1)]
        print(f"{MAX_TOKENS} tokens of {name}: median {median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
