import logging
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from syllog.limits import MAX_BODY_BYTES
from syllog.serving import logs, worker
from tests.gateway.toy import serving
from tests.servers import wait_until

JSON = {"content-type": "application/json"}
FORM = {"content-type": "application/x-www-form-urlencoded"}


@pytest.fixture(scope="module")
def toy():
    with serving() as toy:
        yield toy


@pytest.mark.parametrize("headers", [JSON, FORM, {}, {"content-type": "text/plain"}])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_json_is_read_whatever_its_content_type(toy, headers, mark):
    reply = toy.http.post("/echo", content=mark + '{"text": "é\\ud83e\\udd16"}'.encode(), headers=headers)
    assert reply.json()["text"] == "é🤖"


@pytest.mark.parametrize(
    ("body", "headers", "status", "code", "cause"),
    [
        (b"", JSON, 400, "bad_json", "line 1"),
        (b'{"text": "a",}', JSON, 400, "bad_json", "column 1"),
        (b'{"text": NaN}', JSON, 400, "bad_json", "NaN"),
        (b'{"text": 1' + b"0" * 5000 + b"}", JSON, 400, "bad_json", "digits"),
        (b'{"text": "\xff"}', JSON, 400, "bad_encoding", "UTF-8"),
        (b'{"text": "\\ud83e"}', JSON, 400, "bad_encoding", "surrogate"),
        (b"text=hello", FORM, 415, "not_json", "Content-Type: application/json"),
        (b"\x1f\x8b", {"content-encoding": "gzip"}, 415, "compressed_body", "Content-Encoding"),
        (b"[" * 100_000, JSON, 413, "nested_too_deep", "200"),
        (b"[]", JSON, 422, "invalid_request", "JSON object"),
        (b'{"txet": "a"}', JSON, 422, "unknown_field", "txet: no such field"),
        (b'{"text": 5}', JSON, 422, "invalid_request", "text: Input should be a valid string"),
        (b'{"text": "refuse"}', JSON, 422, "refused", "as asked"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(toy, body, headers, status, code, cause):
    reply = toy.http.post("/echo", content=body, headers=headers)
    assert (reply.status_code, reply.json()["error"]["code"]) == (status, code)
    assert cause in reply.json()["error"]["message"]
    assert "total;dur=" in reply.headers["server-timing"]


def test_unknown_routes_and_methods_get_the_same_error_shape(toy):
    assert toy.http.get("/nothing").json()["error"]["code"] == "no_such_route"
    wrong = toy.http.get("/echo")
    assert (wrong.status_code, wrong.headers["allow"]) == (405, "POST")
    assert wrong.json()["error"]["code"] == "wrong_method"
    assert toy.http.post("/notes/a").headers["allow"] == "PATCH, GET"
    assert toy.http.get("/notes/a%20b").json()["text"] == "a b"


@pytest.mark.parametrize("chunked", [False, True])
def test_the_body_limit_is_exact(toy, chunked):
    def send(size):
        body = b'{"text": "a"}'.ljust(size)
        return toy.http.post("/echo", content=iter([body[:99], body[99:]]) if chunked else body)

    assert send(MAX_BODY_BYTES).status_code == 200
    refused = send(MAX_BODY_BYTES + 1)
    assert refused.status_code == 413
    assert "8 MB" in refused.json()["error"]["message"]


def test_a_full_queue_refuses_at_once_and_health_still_answers():
    with serving(max_queue=2) as toy, ThreadPoolExecutor() as pool:
        waiting = [pool.submit(toy.http.post, "/echo", json={"text": "wait"}) for _ in range(2)]
        wait_until(lambda: len(toy.heard) == 2)
        refused = toy.http.post("/echo", json={"text": "a"})
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
        assert toy.http.get("/healthz").status_code == 200
        toy.released.set()
        assert [future.result().status_code for future in waiting] == [200, 200]
        assert toy.http.post("/echo", json={"text": "a"}).status_code == 200


def test_work_that_overruns_is_answered_for_and_keeps_its_place_until_it_ends():
    with serving(max_queue=1) as toy:
        late = toy.http.post("/echo", json={"text": "wait"}, headers={"x-timeout-ms": "50"})
        assert (late.status_code, late.json()["error"]["code"]) == (503, "deadline_exceeded")
        assert toy.http.post("/echo", json={"text": "a"}).status_code == 429
        toy.released.set()
        wait_until(lambda: toy.http.post("/echo", json={"text": "a"}).status_code == 200)


def test_a_backlog_of_large_requests_refuses_large_ones_only():
    large = {"text": "wait" + "." * 600_000}
    with serving("gateway") as toy, ThreadPoolExecutor() as pool:
        pool.submit(toy.http.post, "/echo", json=large)
        wait_until(lambda: toy.heard)
        assert toy.http.post("/echo", json=large).status_code == 429
        assert toy.http.post("/echo", json={"text": "a"}).status_code == 200
        toy.released.set()


def test_a_stalled_upload_holds_no_place_in_the_queue():
    with serving(max_queue=1) as toy, socket.create_connection(("127.0.0.1", toy.port)) as stalled:
        stalled.sendall(b"POST /echo HTTP/1.1\r\nhost: localhost\r\ncontent-length: 100\r\n\r\n{")
        assert toy.http.post("/echo", json={"text": "a"}).status_code == 200


def test_a_quick_operation_needs_no_thread_unless_it_is_slow_large_or_blocks(toy, monkeypatch):
    def took_a_thread(text):
        return toy.http.post("/quick", json={"text": text}).json()["thread"].startswith("request")

    assert took_a_thread("spin 0.05")
    monkeypatch.setattr(worker, "INLINE_SECONDS", 10)
    assert [took_a_thread(text) for text in ("a", "block", "a" * 10_000)] == [False, True, True]


def test_work_stops_at_its_deadline():
    with serving() as toy:
        late = toy.http.post("/echo", json={"text": "spin 60"}, headers={"x-timeout-ms": "200"})
        assert (late.status_code, late.json()["error"]["code"]) == (503, "deadline_exceeded")
        assert toy.stopped.wait(10)


def test_work_stops_when_its_caller_has_gone():
    with serving(timeout_ms=60_000) as toy:
        with pytest.raises(httpx.ReadTimeout):
            toy.http.post("/echo", json={"text": "spin 60"}, timeout=0.2)
        assert toy.stopped.wait(10)


def test_only_a_plain_request_id_is_taken_over(toy):
    def request_id(offered):
        return toy.http.post("/echo", json={"text": "a"}, headers={"x-request-id": offered}).json()[
            "request_id"
        ]

    assert request_id("job-7") == "job-7"
    assert "ERROR" not in request_id("x] ERROR [y")


@pytest.mark.parametrize("log_text", [False, True])
def test_text_is_logged_only_on_request_even_in_a_crash(toy, caplog, monkeypatch, log_text):
    monkeypatch.setattr(logs.text_log, "disabled", not log_text)
    with caplog.at_level(logging.DEBUG, "syllog"):
        reply = toy.http.post("/echo", json={"text": "crash secret"})
    assert (reply.status_code, reply.json()["error"]["code"]) == (500, "internal_error")
    assert "KeyError at" in caplog.text
    assert ("secret" in caplog.text) == log_text
