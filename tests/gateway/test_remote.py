import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from syllog.errors import DeadlineExceeded, InvalidInput, Unavailable
from syllog.serving import remote
from syllog.serving.call import Call, within
from syllog.serving.remote import Remote
from tests.gateway.toy import ECHO, WRITE, Question, serving
from tests.servers import free_port, wait_until


def ask(service, text="a"):
    return service.call(ECHO, Question(text=text))


def test_the_request_id_and_the_deadline_are_passed_down():
    with (
        serving() as toy,
        closing(Remote("parser", toy.url)) as parser,
        within(Call(request_id="job-1")) as call,
    ):
        call.allow(30_000)
        echo = ask(parser)
    assert echo.request_id == "job-1"
    assert 20 < echo.seconds_left < 30


def test_an_error_crosses_as_itself():
    with (
        serving() as toy,
        closing(Remote("parser", toy.url)) as parser,
        pytest.raises(InvalidInput) as raised,
    ):
        ask(parser, "refuse")
    assert (raised.value.code, raised.value.message) == ("refused", "as asked")


def test_a_slow_service_is_left_at_the_deadline():
    with serving() as toy, closing(Remote("parser", toy.url)) as parser:
        with within(Call(deadline=time.monotonic() + 0.2)), pytest.raises(DeadlineExceeded, match="parser"):
            ask(parser, "wait")
        assert ask(parser, "next").text == "next"


def test_cancelling_a_call_stops_the_work_in_the_service():
    with serving(timeout_ms=60_000) as toy, closing(Remote("parser", toy.url)) as parser:
        with within(Call()) as call, ThreadPoolExecutor() as pool, pytest.raises(DeadlineExceeded):
            pool.submit(lambda: wait_until(lambda: toy.heard) and call.cancel())
            ask(parser, "spin 60")
        assert toy.stopped.wait(10)


def test_a_write_carries_the_write_key_and_no_proxy_is_used(monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "")
    with serving(api_key="a", write_key="w") as toy, closing(Remote("parser", toy.url, "a", "w")) as parser:
        assert parser.call(WRITE, Question(text="b"), name="note").text == "b"


def test_a_restart_needs_no_help_and_the_old_version_is_never_given_for_the_new(monkeypatch):
    monkeypatch.setattr(remote, "WATCH_SECONDS", 600)
    with serving(version="1") as toy:
        parser = Remote("parser", toy.url)
        ask(parser)
    with pytest.raises(Unavailable, match="the parser service"):
        ask(parser)
    assert parser.version == "1"  # So cached answers go on while it is down.
    with serving(version="2", port=toy.port):
        assert parser.version == "2"
        assert ask(parser).text == "a"
    with serving(version="3", port=toy.port), closing(parser), within(Call()) as call:
        ask(parser)
    assert not call.use_cache


def test_another_service_at_the_address_is_not_believed():
    with serving("prover") as toy, closing(Remote("parser", toy.url)) as parser, pytest.raises(Unavailable):
        ask(parser)


def test_a_wrong_key_between_services_is_not_blamed_on_the_caller():
    with serving(api_key="one") as toy, closing(Remote("parser", toy.url, "other")) as parser:  # noqa: SIM117
        with pytest.raises(Unavailable, match="SYLLOG_API_KEY"):
            ask(parser)


def test_a_service_that_listens_but_never_answers_is_refused_without_a_deadline(monkeypatch):
    monkeypatch.setattr(remote, "PROBE_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"http://127.0.0.1:{mute.getsockname()[1]}"
        with closing(Remote("parser", url)) as parser, pytest.raises(Unavailable, match="not answering"):
            ask(parser)


def test_calls_go_to_the_idle_replica_and_outlive_the_other(monkeypatch):
    resolve = socket.getaddrinfo

    def two_replicas(host, port, *args, **kwargs):
        hosts = ["127.0.0.1", "127.0.0.2"] if host == "replicas" else [host]
        return [entry for name in hosts for entry in resolve(name, port, *args, **kwargs)]

    monkeypatch.setattr(socket, "getaddrinfo", two_replicas)
    with serving(allowed_hosts="replicas") as first:
        with (
            serving(host="127.0.0.2", port=first.port, allowed_hosts="replicas") as second,
            ThreadPoolExecutor() as pool,
        ):
            parser = Remote("parser", f"http://replicas:{first.port}")
            pool.submit(ask, parser, "wait")
            wait_until(lambda: first.heard or second.heard)
            for _ in range(5):
                ask(parser)
            assert sorted([first.heard, second.heard]) == [["a"] * 5, ["wait"]]
            first.released.set()
            second.released.set()
        with closing(parser):
            assert [ask(parser).text for _ in range(10)] == ["a"] * 10
