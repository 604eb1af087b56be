"""Every route through HTTP, the Python client and the command line, at two sizes."""

import asyncio
import json
import os
import statistics
import subprocess
import time
from itertools import cycle, islice, product

from benchmarks.traffic import arguments, closed_loop, deployments, post, read_requests
from benchmarks.workloads import Workloads
from syllog import api
from syllog.client import Client
from syllog_gateway.evaluation.figures import latencies
from syllog_gateway.wiring import operations
from tests import depot, servers

SCALES = (1, 10)
BODIES = 40
MIN_CALLS = 5
CLIENTS = 4
HEADER = """\
                                 HTTP ms       client ms  at once  server       command
  route             size  median     p99  median     p99    per s      MB       s    MB"""


def spread(seconds):
    times = latencies([{"wall": one} for one in seconds])["wall"]
    return f"{times['median']:8.2f}{times['p99']:8.2f}"


def repeated(call, inputs, seconds):
    times, inputs = [], cycle(inputs)
    while len(times) < MIN_CALLS or sum(times) < seconds:
        start = time.perf_counter()
        call(next(inputs))
        times.append(time.perf_counter() - start)
    return times


def over_http(url, operation, bodies, seconds):
    requests = [post(depot.url(operation), body, use_cache=False) for body in bodies]
    few = asyncio.run(closed_loop(url, islice(cycle(requests), MIN_CALLS), 1))[0]
    alone = asyncio.run(closed_loop(url, cycle(requests), 1, seconds))[0]
    together, took = asyncio.run(closed_loop(url, cycle(requests), CLIENTS, seconds / 2))
    return [exchange.seconds for exchange in few[1:] + alone], len(together) / took


def command(*argv, text=""):
    """The seconds and peak megabytes of one run."""
    start = time.perf_counter()
    process = subprocess.Popen([*servers.SYLLOG, *argv], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    with process.stdin:
        process.stdin.write(text.encode())
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, argv
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def retrofit(client, body):
    status = client.ask(api.PUT_SPACE, name="bench", **body)
    while status.state in ("queued", "running"):
        time.sleep(0.01)
        status = client.ask(api.GET_SPACE, name="bench")
    assert status.state == "ready", status
    client.ask(api.DELETE_SPACE, name="bench")


def measure(url, megabytes, problems, seconds, command_options):
    def row(label, scale, operation, bodies, argv):
        http, rate = over_http(url, operation, bodies, seconds)
        path = dict.fromkeys(operation.path_names, depot.NAME)
        python = repeated(lambda body: client.ask(operation, **path, **body), bodies, seconds)
        took, peak = command(*argv, text=json.dumps(bodies[0]))
        print(
            f"  {label:<17}{scale:>4}×{spread(http)}{spread(python)}"
            f"{rate:9.0f}{megabytes():8.0f}{took:8.2f}{peak:6.0f}",
            flush=True,
        )

    print(HEADER)
    with Client(url, use_cache=False) as client:
        workloads = Workloads(problems, client)
        for operation, scale in product([one for one in operations() if one.method == "POST"], SCALES):
            bodies = [workloads.body(operation, scale) for _ in range(BODIES)]
            if operation.path_names:
                label = f"site {operation.path.rpartition('/')[2]}"
                argv = [*label.split(), depot.NAME, bodies[0]["question"], "--url", url]
            else:
                label, argv = operation.path.removeprefix("/v1/"), ["call", operation.path, *command_options]
            row(label, scale, operation, bodies, argv)
        turns = [workloads.dialogue_turn() for _ in range(BODIES)]
        row("a dialogue's turn", 1, api.INTERPRET, turns, ["call", api.INTERPRET.path, "--url", url])
        for scale in SCALES:
            body, start = workloads.body(api.PUT_SPACE, scale), time.perf_counter()
            retrofit(client, body)
            took = time.perf_counter() - start
            print(
                f"  spaces, {len(body['triples'])} triples, until ready: {took:.2f} s, {megabytes():.0f} MB"
            )


def main():
    args = arguments(__doc__, seconds=0.25).parse_args()
    problems = read_requests(args.problems)
    example = api.ENTAIL.example
    for argv in (["--help"], ["entail", "-p", *example["premises"], example["hypothesis"]]):
        print(f"syllog {argv[0]}: {statistics.median(command(*argv)[0] for _ in range(3)):.2f} s")
    print("The command loads its own models beside one process, and uses --url on any other server.")
    for name, url, megabytes in deployments(args):
        measure(url, megabytes, problems, args.seconds, [] if name == "one-process" else ["--url", url])


if __name__ == "__main__":
    main()
