"""What a split deployment must withstand. The same tests run on processes and on containers.

A test module imports them, and gives the fixtures `stack` (`url`, and `processes` to kill, start, pause and
resume) and `http` (everything in one process).
"""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest

from syllog import api
from syllog_gateway import SERVICES
from tests import depot
from tests.servers import is_ready, wait_until

NO_CACHE = {"cache-control": "no-cache"}
TIMEOUT_MS = 1_000
# For the client's own threads on a busy machine. A hang is far longer.
SLACK_SECONDS = 1.0
PROBLEMS = [
    {"premises": ["A robot lifts a red box."], "hypothesis": "A robot lifts a box."},
    {"premises": ["A robot lifts a box."], "hypothesis": "A robot lifts a red box."},
    {"premises": ["No door is open."], "hypothesis": "A door is open."},
    {"premises": ["Every cup is fragile.", "A cup is falling."], "hypothesis": "A fragile cup is falling."},
    {"premises": ["A dog is sleeping."], "hypothesis": "An animal is sleeping."},
]
LABELS = ["entailment", "unknown", "contradiction", "entailment", "entailment"]
NEEDS = {
    api.ENTAIL: {"parser", "semantics", "prover"},
    api.ENTAIL_BATCH: {"parser", "semantics", "prover"},
    api.COMPOSE: {"parser", "semantics"},
    api.PARSE: {"parser"},
    api.PROVE: {"prover"},
    api.KBC_SCORE: {"prover"},
    api.SIMILARITY: {"embeddings"},
}
REQUESTS = [(api.ENTAIL, problem) for problem in PROBLEMS] + [
    (operation, operation.example) for operation in NEEDS
]
SITES_NEED = {api.DECIDE_SITE: set(), api.ASK_SITE: set(), api.INTERPRET: {"parser", "semantics", "prover"}}


def traffic(url, reference):
    """Those requests, and a site's decisions and dialogue. Stores the site on both servers."""
    with httpx.Client(base_url=url, verify=False, timeout=60) as http:
        for server in (http, reference):
            depot.store(server)
    return REQUESTS + [(operation, body) for operation, body, _, _ in depot.requests(reference)]


@contextmanager
def under_load(url, reference, broken):
    """Yields a function that waits for every request to be sent once more. Checks every reply."""
    requests = traffic(url, reference)
    expected = [reference.post(depot.url(operation), json=body).json() for operation, body in requests]
    stop, numbers, done = threading.Event(), itertools.count(), []

    def client():
        with httpx.Client(base_url=url, verify=False, timeout=TIMEOUT_MS / 1000 + SLACK_SECONDS) as http:
            while not stop.wait(0.01):
                lap, index = divmod(next(numbers), len(requests))
                operation, body = requests[index]
                headers = {"x-timeout-ms": str(TIMEOUT_MS)} | (NO_CACHE if lap % 2 else {})
                reply = http.post(depot.url(operation), json=body, headers=headers)
                if reply.json() != expected[index]:
                    assert broken in (NEEDS | SITES_NEED)[operation], reply.text
                    assert_names_the_fault(reply, broken)
                done.append(index)

    with ThreadPoolExecutor() as pool:
        clients = [pool.submit(client) for _ in range(4)]

        def one_round():
            target = len(done) + 2 * len(requests)
            wait_until(lambda: len(done) >= target or any(future.done() for future in clients), 60)

        try:
            one_round()
            yield one_round
            one_round()
        finally:
            stop.set()
    for future in clients:
        future.result()


def assert_names_the_fault(reply, service):
    if reply.status_code == 200:
        late = [
            verdict
            for verdict in reply.json().get("results", [reply.json()])
            if verdict["reason"] != "proved"
        ]
        assert {(verdict["label"], verdict["reason"]) for verdict in late} == {("unknown", "timeout")}
    else:
        assert reply.status_code == 503
        assert service in reply.json()["error"]["message"]


def assert_whole(url):
    wait_until(lambda: is_ready(url), 60)
    reply = httpx.post(f"{url}/v1/entail/batch", json={"problems": PROBLEMS}, headers=NO_CACHE, verify=False)
    assert [verdict["label"] for verdict in reply.json()["results"]] == LABELS


def is_cache_working(url):
    body = {"sentences": [f"Bin {time.monotonic_ns()} is full."]}
    with httpx.Client(base_url=url, verify=False) as http:
        http.post("/v1/parse", json=body)
        time.sleep(0.05)
        return "parse;" not in http.post("/v1/parse", json=body).headers["server-timing"]


def test_answers_are_those_of_one_process_cached_or_not(stack, http):
    faulty = {"problems": [PROBLEMS[0], {"premises": [""], "hypothesis": "A door is open."}]}
    requests = [
        *traffic(stack.url, http),
        (api.ENTAIL_BATCH, faulty),
        (api.PROVE, {"premises": ["("], "hypothesis": "a"}),
    ]
    with httpx.Client(base_url=stack.url, verify=False) as split:
        for (operation, body), headers in itertools.product(requests, [NO_CACHE, {}, {}]):
            here, there = (
                client.post(depot.url(operation), json=body, headers=headers) for client in (http, split)
            )
            assert (there.status_code, there.json()) == (here.status_code, here.json())


def test_a_site_is_decided_and_every_worker_sees_a_write_at_once(stack):
    with httpx.Client(base_url=stack.url, verify=False, timeout=60) as http, ThreadPoolExecutor(8) as pool:
        depot.store(http)
        for operation, body, field, value in depot.requests(http):
            assert http.post(depot.url(operation), json=body).json()[field] == value

        def enter(_):
            return http.post(api.INTERPRET.path, json=depot.OPENING | {"text": "Enter Bay 3."}).json()[
                "status"
            ]

        for is_wet, status in [(True, "forbidden"), (False, "ok")] * 2:
            change = {"upsert": [{"id": "Bay 3", "attributes": {"wet": is_wet}}]}
            http.patch(depot.url(api.PATCH_FACTS), json=change).raise_for_status()
            assert set(pool.map(enter, range(16))) == {status}


@pytest.mark.parametrize("name", SERVICES)
def test_a_killed_service_is_named_and_its_restart_needs_no_help(stack, http, name):
    needs_it = next(operation for operation, needs in NEEDS.items() if name in needs)
    with under_load(stack.url, http, name) as one_round:
        stack.processes[name].kill()
        try:
            one_round()
            refusal = httpx.post(
                stack.url + needs_it.path, json=needs_it.example, headers=NO_CACHE, verify=False
            )
            readiness = httpx.get(f"{stack.url}/readyz", verify=False)
        finally:
            stack.processes[name].start()
        assert_whole(stack.url)
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (503, f"{name}_unavailable")
    assert (readiness.status_code, name in readiness.text) == (503, True)


def test_a_paused_service_holds_no_request_past_its_deadline(stack, http):
    with under_load(stack.url, http, "prover") as one_round:
        stack.processes["prover"].pause()
        try:
            one_round()
        finally:
            stack.processes["prover"].resume()
        assert_whole(stack.url)


@pytest.mark.parametrize(("fault", "mend"), [("kill", "start"), ("pause", "resume")])
def test_losing_redis_changes_no_answer(stack, http, fault, mend):
    redis = stack.processes["redis"]
    with under_load(stack.url, http, "redis") as one_round:
        getattr(redis, fault)()
        try:
            one_round()
        finally:
            getattr(redis, mend)()
    wait_until(lambda: is_cache_working(stack.url))
