import signal
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from syllog import api
from syllog_gateway import SERVICES
from tests import depot, servers
from tests.gateway.drills import *  # noqa: F403
from tests.gateway.drills import LABELS, NO_CACHE, PROBLEMS


@pytest.fixture(scope="module")
def stack(program, tmp_path_factory):
    program("redis-server")
    with servers.split_services(tmp_path_factory.mktemp("split")) as stack:
        yield stack


def urls_of(stack):
    return {f"{name}_url": stack.processes[name].url for name in SERVICES}


def lines_of(process, request_id):
    return [line for line in process.log.read_text().splitlines() if f"[{request_id}]" in line]


def test_a_batch_is_one_call_a_stage_logged_by_id_and_without_its_text(stack):
    problems = [
        {"premises": [f"Robot {n} lifts a xylophone."], "hypothesis": "A box falls."} for n in range(60)
    ]
    httpx.post(f"{stack.url}/v1/entail/batch", json={"problems": problems}, headers={"x-request-id": "job-7"})
    # Semantics is called to compose each sentence, and again to resolve each problem's mentions.
    for name, calls in {"gateway": 1, "parser": 1, "semantics": 2, "prover": 1}.items():
        assert len(lines_of(stack.processes[name], "job-7")) == calls
        assert "xylophone" not in stack.processes[name].log.read_text()


def test_a_service_alone_has_the_gateways_interface(stack, http):
    body = {"sentences": ["The door is open."], "nbest": 2}
    alone = httpx.post(f"{stack.processes['parser'].url}/v1/parse", json=body)
    assert alone.json() == http.post("/v1/parse", json=body).json()


def test_workers_share_their_metrics(tmp_path):
    with servers.syllog(tmp_path, "semantics", workers=2) as semantics:
        servers.wait_until(lambda: servers.is_ready(semantics.url))
        for _ in range(20):
            httpx.post(f"{semantics.url}/v1/derivations", json={"sentences": []}, verify=False)
        metrics = httpx.get(f"{semantics.url}/metrics").text
    assert 'syllog_requests_total{operation="compose_derivations",status="200"} 20.0' in metrics
    assert semantics.process.returncode == 0


def test_sigterm_lets_a_request_in_progress_finish(stack):
    gateway, parser, prover = (stack.processes[name] for name in ("gateway", "parser", "prover"))
    headers = NO_CACHE | {"x-request-id": "last"}
    with ThreadPoolExecutor() as pool:
        prover.pause()
        reply = pool.submit(httpx.post, f"{gateway.url}/v1/entail", json=PROBLEMS[0], headers=headers)
        servers.wait_until(lambda: lines_of(parser, "last"))
        gateway.process.send_signal(signal.SIGTERM)
        servers.wait_until(lambda: not servers.is_ready(gateway.url))
        prover.resume()
    assert reply.result().json()["label"] == LABELS[0]
    assert gateway.process.wait(20) == 0
    gateway.start().wait()


def test_a_restarted_provers_new_lexicon_is_used_by_the_very_next_request(stack, tmp_path):
    prover, problem = stack.processes["prover"], {"premises": ["zorb(a)"], "hypothesis": "cart(a)"}
    (tmp_path / "site.tsv").write_text("zorb\thypernym\tcart\n")
    with httpx.Client(base_url=stack.url, verify=False) as http:
        servers.wait_until(
            lambda: "prove;" not in http.post("/v1/prove", json=problem).headers["server-timing"]
        )
        assert http.post("/v1/prove", json=problem).json()["label"] == "unknown"
        prover.kill()
        prover.env["SYLLOG_LEXICONS"] = str(tmp_path / "site.tsv")
        prover.start().wait()
        assert http.post("/v1/prove", json=problem).json()["label"] == "entailment"


def test_a_command_that_waits_for_a_service_holds_up_no_decision_and_then_sees_the_newest_facts(
    stack, tmp_path
):
    parser = stack.processes["parser"]
    with (
        servers.one_process(tmp_path, workers=1, **urls_of(stack)) as gateway,
        httpx.Client(base_url=gateway.url, verify=False, timeout=60) as http,
        ThreadPoolExecutor() as pool,
    ):
        depot.store(http)
        parser.pause()
        try:
            command = depot.OPENING | {"text": "Please enter Bay 1 now.", "timeout_ms": 60_000}
            waiting = pool.submit(http.post, api.INTERPRET.path, json=command)
            time.sleep(0.3)
            change = {"upsert": [{"id": "Bay 1", "attributes": {"wet": True}}]}
            assert http.patch(depot.url(api.PATCH_FACTS), json=change).status_code == 200
            decided = http.post(depot.url(api.DECIDE_SITE), json={"question": "May T-1 enter Bay 1?"})
            assert (decided.json()["decision"], waiting.done()) == ("deny", False)
        finally:
            parser.resume()
        assert waiting.result().json()["status"] == "forbidden"
