"""Sites through the gateway: over HTTP, between processes' copies, and from the command line."""

import json

import pytest

from syllog import api
from syllog.client import Client
from syllog.errors import Conflict, InvalidInput, NotFound
from syllog.models.sites import FactsRequest, RulesRequest, SiteQuestion
from syllog.settings import load_settings
from syllog_gateway import wiring
from syllog_gateway.cli import main
from syllog_gateway.sites import service
from syllog_gateway.sites.files import read_things
from syllog_gateway.sites.store import RuleBook, SiteStore

RULES = "1. Tugs may enter any bay.\n2. A tug must not enter a bay that is wet.\n"
THINGS = [{"id": "T-1", "type": "tug"}, {"id": "B-2", "type": "bay", "attributes": {"wet": False}}]
ENTER = "May T-1 enter B-2?"


def wet(value):
    return [{"id": "B-2", "attributes": {"wet": value}}]


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client


@pytest.fixture
def gateways(tmp_path):
    """Two that share a folder, as workers do."""
    pair = [wiring.local("gateway", load_settings(sites_dir=tmp_path)) for _ in range(2)]
    pair[0].call(api.PATCH_FACTS, FactsRequest(upsert=THINGS), name="pier")
    pair[0].call(api.PUT_RULES, RulesRequest(document=RULES), name="pier")
    return pair


def decided(gateway, name="pier"):
    return gateway.call(api.DECIDE_SITE, SiteQuestion(question=ENTER), name=name)


def test_a_site_from_its_first_write_to_its_deletion(client):
    assert client.put_rules("jetty", RULES, dry_run=True).version == 0
    with pytest.raises(NotFound, match="jetty"):
        client.decide("jetty", ENTER)
    assert client.put_rules("jetty", RULES, default="deny").version == 1
    assert client.patch_facts("jetty", THINGS, complete=["bay"]).version == 2
    assert client.decide("jetty", ENTER, suppose=wet(True)).decision == "deny"
    assert client.decide("jetty", ENTER).model_dump(include={"decision", "version"}) == {
        "decision": "permit",
        "version": 2,
    }
    with pytest.raises(Conflict):
        client.patch_facts("jetty", wet(True), if_version=1)
    client.patch_facts("jetty", wet(None), if_version=2)
    assert client.decide("jetty", ENTER).decision == "undetermined"
    assert [one.id for one in client.ask_site("jetty", "Which bays are wet?").possible] == ["B-2"]
    stored = client.ask(api.GET_SITE, name="jetty")
    assert (stored.document, stored.default, stored.complete) == (RULES, "deny", ["bay"])
    assert "jetty" in client.ask(api.LIST_SITES).sites
    client.ask(api.DELETE_SITE, name="jetty")
    assert "jetty" not in client.ask(api.LIST_SITES).sites


def test_a_time_with_a_zone_and_a_bad_name_are_refused(client):
    with pytest.raises(InvalidInput, match="now"):
        client.decide("jetty", ENTER, now="2027-05-03T09:30:00Z")
    with pytest.raises(InvalidInput, match="cannot name a site"):
        client.put_rules("a\nb", RULES)


def test_each_process_sees_the_other_ones_writes_at_once(gateways):
    for step, value in enumerate([True, None, False, True]):
        gateways[step % 2].call(api.PATCH_FACTS, FactsRequest(upsert=wet(value)), name="pier")
        expected = {True: "deny", None: "undetermined", False: "permit"}[value]
        assert [decided(gateway).decision for gateway in gateways] == [expected] * 2
    gateways[0].call(api.DELETE_SITE, None, name="pier")
    gateways[0].call(api.PATCH_FACTS, FactsRequest(upsert=THINGS), name="pier")
    assert decided(gateways[1]).decision == "undetermined"


def test_a_site_that_was_dropped_from_memory_is_loaded_again(gateways, monkeypatch):
    monkeypatch.setattr(service, "MAX_BYTES", 1)
    gateways[0].call(api.PATCH_FACTS, FactsRequest(upsert=THINGS), name="other")
    assert decided(gateways[0]).decision == "permit"


def test_a_rule_that_an_earlier_release_read_otherwise_is_flagged(gateways, tmp_path):
    readings = {rule.id: rule.reading for rule in gateways[0].call(api.GET_SITE, None, name="pier").rules}
    assert not any("stored" in step for step in decided(gateways[0]).because)
    SiteStore(tmp_path).put_rules("pier", RuleBook(RULES, "deny", readings | {"1": "Tugs float."}, "earlier"))
    assert gateways[0].call(api.GET_SITE, None, name="pier").changed_readings == {"1": "Tugs float."}
    assert "Rule 1 is not read as it was" in decided(gateways[0]).because[-1]


ROWS = [
    {"id": "7", "type": "bay", "aliases": ["east", "the wet one"], "attributes": {"wet": True, "depth": 2.5}},
    {"id": "T-1", "type": "tug", "attributes": {"in": "7", "towing": ["L-1", "L-2"], "code": "007"}},
]
FILES = {
    "rows.json": json.dumps(ROWS, indent=1),
    "site.json": json.dumps({"things": ROWS}),
    "rows.jsonl": "".join(json.dumps(row) + "\r\n" for row in ROWS),
    "rows.csv": "Harbour\n\nID;Type;Aliases;wet;depth;in;towing;code\r\n"
    "7;bay;east, the wet one;Yes;2.5;;;\r\nT-1;tug;;;;7;[L-1, L-2];007\r\n",
}


@pytest.mark.parametrize("name", FILES)
def test_rows_read_the_same_from_each_kind_of_file(tmp_path, name):
    (tmp_path / name).write_text(FILES[name], encoding="utf-8-sig", newline="")
    rows = [thing.over(None) for thing in read_things(tmp_path / name)]
    assert [(row.id, row.type, row.aliases or None, row.attributes) for row in rows] == [
        (row["id"], row["type"], row.get("aliases"), row["attributes"]) for row in ROWS
    ]


def test_check_fails_on_a_difference_and_stores_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SYLLOG_SITES_DIR", str(tmp_path / "sites"))
    questions = [{"question": "Which bays are not wet?", "expect": {"ids": ["B-2"]}}]
    for expect, code in [("permit", 0), ("deny", 1)]:
        decisions = [{"question": ENTER, "expect": expect}]
        site = {"document": RULES, "things": THINGS, "decisions": decisions, "questions": questions}
        (tmp_path / "pier.json").write_text(json.dumps(site))
        assert main(["site", "check", str(tmp_path / "pier.json")]) == code
    assert "expected deny, got permit" in capsys.readouterr().out
    assert main(["eval", "sites", str(tmp_path / "pier.json"), "--json"]) == 0
    (figures,) = json.loads(capsys.readouterr().out).values()
    assert (figures["wrong_permits"], figures["questions_right"]) == (1, 1.0)
    assert not (tmp_path / "sites").exists()


def test_what_get_gives_loads_as_the_same_site(server, http, tmp_path):
    http.patch("/v1/sites/original/facts", json={"upsert": ROWS, "complete": ["tug"]})
    http.put("/v1/sites/original/rules", json={"document": RULES, "default": "permit"})
    (tmp_path / "backup.json").write_bytes(http.get("/v1/sites/original").content)
    assert main(["site", "load", "restored", str(tmp_path / "backup.json"), "--url", server.url]) == 0
    assert http.get("/v1/sites/restored").json() == http.get("/v1/sites/original").json() | {
        "name": "restored"
    }
