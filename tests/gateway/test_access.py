from base64 import b64encode

import pytest

from syllog.client import Client
from syllog.errors import InvalidInput
from syllog.serving.access import check_exposure
from syllog.settings import load_settings
from tests.gateway.toy import ECHO, serving
from tests.servers import free_port

TEXT = {"text": "a"}


def bearer(key):
    return {"authorization": f"Bearer {key}"}


def basic(credentials):
    return {"authorization": "Basic " + b64encode(credentials).decode()}


def outcome(reply):
    return "ok" if reply.status_code == 200 else (reply.status_code, reply.json()["error"]["code"])


@pytest.fixture(scope="module")
def keyless():
    with serving() as toy:
        yield toy


@pytest.fixture(scope="module")
def keyed():
    with serving(api_key="sesame", write_key="quill") as toy:
        yield toy


def test_the_key_guards_every_route_but_health(keyed):
    for path in ("/v1/info", "/metrics", "/openapi.json", "/echo", "/nothing"):
        assert keyed.http.get(path).status_code == 401
    assert [keyed.http.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 200]
    for headers, status in [
        (bearer("sesame"), 200),
        (bearer("quill"), 200),
        ({"x-api-key": "sesame"}, 200),
        (basic(b"anyone:sesame"), 200),
        (basic(b"sesame:"), 401),
        ({"authorization": "Basic sesame"}, 401),
        (bearer("sesam"), 401),
        ({"authorization": "Bearer sésame".encode()}, 401),
    ]:
        assert keyed.http.post("/echo", json=TEXT, headers=headers).status_code == status


@pytest.mark.parametrize(
    ("settings", "statuses"),
    [
        ({}, [200, 200, 200]),
        ({"api_key": "sesame"}, [401, 403, 401]),
        ({"write_key": "quill"}, [403, 403, 200]),
        ({"api_key": "sesame", "write_key": "quill"}, [401, 403, 200]),
        ({"api_key": "sesame", "write_key": "sesame"}, [401, 200, 401]),
    ],
)
def test_only_the_write_key_writes(settings, statuses):
    with serving(**settings) as toy:
        offers = [{}, bearer("sesame"), bearer("quill")]
        assert [toy.http.patch("/notes/a", json=TEXT, headers=one).status_code for one in offers] == statuses
        assert len(toy.heard) == statuses.count(200)


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST.:80", "127.0.0.1:1", "[::1]:8000", "a.localhost"])
def test_a_keyless_server_answers_to_loopback_names(keyless, host):
    assert outcome(keyless.http.post("/echo", json=TEXT, headers={"host": host})) == "ok"


@pytest.mark.parametrize("host", ["page.example", "localhost.page.example", "127.0.0.1.page.example", "page"])
def test_a_keyless_server_refuses_other_names(keyless, host):
    headers = {"host": host, "origin": f"http://{host}"}
    for reply in (
        keyless.http.post("/echo", json=TEXT, headers=headers),
        keyless.http.get("/no", headers=headers),
    ):
        assert outcome(reply) == (403, "host_not_allowed")


def test_a_key_or_a_setting_allows_another_name(keyed):
    named = {"host": "robot.example:8000"}
    assert outcome(keyed.http.get("/v1/info", headers=named | bearer("sesame"))) == "ok"
    with serving(allowed_hosts="other, Robot.example") as toy:
        assert outcome(toy.http.get("/v1/info", headers=named)) == "ok"
        assert toy.http.get("/v1/info", headers={"host": "third.example"}).status_code == 403


@pytest.mark.parametrize("origin", ["http://page.example", "null", "http://127.0.0.1:1", ""])
def test_another_origin_is_refused_unless_it_knows_a_key(keyless, keyed, origin):
    refused, headers = (403, "origin_not_allowed"), {"origin": origin}
    assert outcome(keyless.http.patch("/notes/a", json=TEXT, headers=headers)) == refused
    # A browser adds a remembered password to any page's request.
    assert outcome(keyed.http.post("/echo", json=TEXT, headers=headers | basic(b":sesame"))) == refused
    assert outcome(keyed.http.post("/echo", json=TEXT, headers=headers | bearer("sesame"))) == "ok"


def test_our_own_page_and_a_named_origin_may_call(keyless):
    own = keyless.http.post("/echo", json=TEXT, headers={"origin": keyless.url})
    assert outcome(own) == "ok"
    assert "access-control-allow-origin" not in own.headers
    with serving(cors_origins="http://console.example") as toy:
        reply = toy.http.post("/echo", json=TEXT, headers={"origin": "http://console.example"})
    assert (outcome(reply), reply.headers["access-control-allow-origin"]) == ("ok", "http://console.example")


@pytest.mark.parametrize(
    "exposed",
    [
        {"host": "0.0.0.0"},
        {"host": "::"},
        {"host": "robot.example"},
        {"host": "0.0.0.0", "write_key": "quill"},
        {"host": "0.0.0.0", "published_at": "0.0.0.0:8000"},
        {"host": "0.0.0.0", "published_at": "8000"},
    ],
)
def test_listening_beyond_loopback_without_a_key_is_a_choice(exposed):
    with pytest.raises(InvalidInput, match="SYLLOG_ALLOW_KEYLESS"):
        check_exposure(load_settings(**exposed))
    check_exposure(load_settings(**exposed, api_key="sesame"))
    check_exposure(load_settings(**exposed, allow_keyless=True))
    check_exposure(load_settings(**exposed | {"published_at": "[::1]:8000"}))


def test_a_blank_key_is_refused():
    with pytest.raises(InvalidInput, match="SYLLOG_API_KEY"):
        load_settings(api_key=" ")


def test_the_client_reaches_this_machine_without_the_proxy(keyless, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "")
    for host in ("localhost", "127.0.0.1"):
        with Client(f"{host}:{keyless.port}") as client:
            assert client.ask(ECHO, text="a").text == "a"
