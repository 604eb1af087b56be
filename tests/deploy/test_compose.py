"""The real containers. `PROBLEMS` may name a problem file to compare on."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from syllog import api
from syllog_gateway.evaluation.problems import read_problems
from tests import containers, depot, servers
from tests.containers import NAMES, compose, docker, inspect
from tests.gateway.drills import *  # noqa: F403
from tests.gateway.drills import NO_CACHE, PROBLEMS, assert_whole

pytestmark = pytest.mark.compose


@pytest.fixture(scope="module")
def stack():
    with containers.running() as stack:
        yield stack


@pytest.mark.parametrize("name", NAMES)
def test_each_container_is_locked_down(stack, name):
    container = inspect(name)
    host = container["HostConfig"]
    assert compose("exec", "-T", name, "id", "-u").strip() != "0"
    assert host["ReadonlyRootfs"]
    assert host["Memory"]
    assert host["RestartPolicy"]["Name"] == "unless-stopped"
    assert container["Config"]["Healthcheck"]
    published = [
        binding["HostIp"] for bindings in (host["PortBindings"] or {}).values() for binding in bindings
    ]
    assert published == (["127.0.0.1"] if name == "gateway" else [])


def test_the_image_has_no_pytorch(stack):
    script = "import importlib.util; print(importlib.util.find_spec('torch'))"
    assert compose("exec", "-T", "parser", "python", "-c", script).strip() == "None"


def test_a_problem_file_gets_the_verdicts_of_one_process(stack, http):
    problems = PROBLEMS
    if path := os.environ.get("PROBLEMS"):
        labelled = read_problems(Path(path)).problems[:1000]
        problems = [{"premises": one.premises, "hypothesis": one.hypothesis} for one in labelled]
    batch = {"problems": [problem | {"same_scene": True} for problem in problems]}
    expected = http.post("/v1/entail/batch", json=batch).json()["results"]
    for _ in ("fresh", "from Redis"):
        assert (
            httpx.post(f"{stack.url}/v1/entail/batch", json=batch, timeout=120).json()["results"] == expected
        )
    print(f"\n{len(expected)} identical verdicts")
    print(docker("stats", "--no-stream", "--format", "{{.Name}} {{.MemUsage}}", *compose("ps", "-q").split()))
    assert not any(inspect(name)["State"]["OOMKilled"] for name in NAMES)


def test_a_crashed_service_is_restarted(stack):
    time.sleep(10)  # Docker's restart policy starts to apply once a container has been up this long.
    restarts = inspect("semantics")["RestartCount"]
    compose("exec", "-T", "semantics", "sh", "-c", "kill 1")
    servers.wait_until(lambda: inspect("semantics")["RestartCount"] > restarts, 60)
    servers.wait_until(lambda: inspect("semantics")["State"]["Health"]["Status"] == "healthy", 60)
    assert_whole(stack.url)


def test_a_stored_space_outlives_its_container(stack):
    space = f"{stack.url}/v1/spaces/workshop"
    httpx.put(space, json={"triples": [{"head": "tote", "relation": "hypernym", "tail": "container"}]})
    servers.wait_until(lambda: httpx.get(space).json()["state"] not in ("queued", "running"), 120)
    compose("up", "--detach", "--wait", "--force-recreate", "--no-deps", "embeddings")
    servers.wait_until(lambda: httpx.get(space).status_code == 200)
    query = {"word": "tote", "space": "workshop"}
    assert httpx.post(f"{stack.url}/v1/neighbours", json=query).json()["results"]


def test_a_site_outlives_its_container(stack):
    with httpx.Client(base_url=stack.url, timeout=60) as http:
        depot.store(http)
        stored = http.get(depot.url(api.GET_SITE)).json()
    compose("up", "--detach", "--wait", "--force-recreate", "--no-deps", "gateway")
    assert httpx.get(stack.url + depot.url(api.GET_SITE), timeout=60).json() == stored


def test_a_web_page_cannot_call_and_publishing_without_a_key_is_refused(stack):
    for header in ({"host": "page.example"}, {"origin": "http://page.example"}):
        assert httpx.get(f"{stack.url}/v1/sites", headers=header).status_code == 403
    # `run` publishes no port, but gives the gateway the same settings.
    said = compose("run", "--rm", "--no-deps", "-T", "gateway", publish="0.0.0.0:8000", check=False)
    assert "SYLLOG_ALLOW_KEYLESS" in said


def test_a_second_parser_takes_its_share(stack):
    compose("up", "--detach", "--wait", "--no-recreate", "--scale", "parser=2")
    replicas = compose("ps", "--quiet", "parser").split()

    def calls_heard(request_id, times):
        headers = NO_CACHE | {"x-request-id": request_id}
        with httpx.Client(base_url=stack.url, headers=headers) as client, ThreadPoolExecutor(4) as pool:
            replies = pool.map(lambda problem: client.post("/v1/entail", json=problem), PROBLEMS * times)
            assert {reply.status_code for reply in replies} == {200}
        logs = (
            subprocess.check_output(["docker", "logs", one], stderr=subprocess.STDOUT) for one in replicas
        )
        return [log.count(f"[{request_id}]".encode()) for log in logs]

    servers.wait_until(lambda: min(calls_heard("finding", 2)))
    shares = calls_heard("sharing", 40)
    print(f"\ncalls to each parser: {shares}")
    assert min(shares) > sum(shares) / 4
    compose("up", "--detach", "--wait", "--no-recreate", "--scale", "parser=1")
    assert_whole(stack.url)
