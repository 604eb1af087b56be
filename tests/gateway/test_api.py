import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.latency import pigeonhole
from syllog import api, limits
from syllog.client import Client
from syllog.errors import InvalidInput, NotFound
from tests.gateway.drills import LABELS, NO_CACHE, PROBLEMS

OPEN = "The door is open."


def entail(http, premises, hypothesis, headers=None, **options):
    return http.post(
        "/v1/entail", json={"premises": premises, "hypothesis": hypothesis, **options}, headers=headers
    )


def stages(reply):
    return {part.split(";")[0] for part in reply.headers["server-timing"].split(", ")}


def test_the_first_example_is_proved_with_its_axiom(http):
    verdict = http.post("/v1/entail", content=json.dumps(api.ENTAIL.example)).json()
    assert (verdict["label"], verdict["reason"], verdict["premises_used"]) == ("entailment", "proved", [0])
    assert ("cello", "instrument") in [(axiom["head"], axiom["tail"]) for axiom in verdict["axioms"]]
    assert verdict["proof"]


def test_an_answer_is_the_same_alone_in_a_batch_in_a_crowd_and_from_the_cache(http):
    def ask(problem, headers=NO_CACHE):
        return http.post("/v1/entail", json=problem, headers=headers).json()

    alone = [ask(problem) for problem in PROBLEMS]
    assert [verdict["label"] for verdict in alone] == LABELS
    for headers in (NO_CACHE, {}, {}):
        batch = http.post("/v1/entail/batch", json={"problems": PROBLEMS * 2}, headers=headers)
        assert batch.json()["results"] == alone * 2
    with ThreadPoolExecutor(10) as pool:
        assert list(pool.map(ask, PROBLEMS * 4)) == alone * 4


def test_a_long_batch_keeps_its_order(http):
    problems = [
        {"premises": [f"Bin {n} is full."], "hypothesis": f"Bin {n + n % 2} is full."} for n in range(120)
    ]
    results = http.post("/v1/entail/batch", json={"problems": problems}).json()["results"]
    assert [verdict["label"] == "entailment" for verdict in results] == [True, False] * 60


def test_caches_spare_the_stages_and_no_cache_spares_none(http):
    problem = ["A tray holds a clean spoon."], "A tray holds a spoon."
    assert stages(entail(http, *problem)) == {"cache", "parse", "compose", "prove", "total"}
    assert stages(entail(http, *problem, timeout_ms=999)) == {"cache", "total"}
    assert stages(entail(http, *problem, knowledge="none")) == {"cache", "prove", "total"}
    assert stages(entail(http, *problem, NO_CACHE)) == {"parse", "compose", "prove", "total"}
    for operation in (api.PARSE, api.COMPOSE, api.PROVE, api.KBC_SCORE):
        first, second = (http.post(operation.path, json=operation.example) for _ in range(2))
        assert (second.json(), stages(second)) == (first.json(), {"cache", "total"})


def test_every_option_that_changes_a_verdict_is_in_its_key(http):
    problem = ["A blicket is rolling."], "A toy is rolling."
    axiom = {"head": "blicket", "relation": "hypernym", "tail": "toy"}
    assert entail(http, *problem, lexicon=[axiom]).json()["label"] == "entailment"
    assert entail(http, *problem).json()["label"] == "unknown"
    problem = ["A ball is rolling."], "A ball is not rolling."
    assert entail(http, *problem, same_scene=True).json()["label"] == "contradiction"
    assert entail(http, *problem).json()["label"] == "unknown"


def test_a_timeout_says_so_and_is_not_remembered(http):
    premises = [f"Robot {n} carries a heavy crate to the dock." for n in range(40)]
    late = entail(http, premises, premises[0], timeout_ms=1).json()
    assert (late["label"], late["reason"]) == ("unknown", "timeout")
    assert entail(http, premises, premises[0], timeout_ms=30_000).json()["label"] == "entailment"


def test_others_are_answered_while_a_slow_proof_runs(http):
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(http.post, "/v1/prove", json=pigeonhole(14) | {"timeout_ms": 1500})
        answered = 0
        while not slow.done():
            answered += http.post("/v1/entail", json=PROBLEMS[0], headers=NO_CACHE).status_code == 200
    assert slow.result().json()["reason"] in ("timeout", "gave_up")
    assert answered > 3


@pytest.mark.parametrize(
    "typed",
    [
        "The  door   isn't open. ",
        "The door isn’t open",
        "the door is not open",
        "The door\u00a0isn't open.\r\n",
    ],
)
def test_text_as_people_type_it(http, typed):
    assert entail(http, [typed], OPEN).json()["label"] == "contradiction"


@pytest.mark.parametrize(
    "odd", ["🤖", "The door is open 🚪", "?!", "\x00", "ドアが開いている", "'" * 150, "<b>{x}</b> %s"]
)
def test_odd_text_gets_an_answer_or_a_named_refusal(http, odd):
    reply = entail(http, [odd], "A cup is falling.")
    if reply.status_code == 200:
        assert reply.json()["label"] == "unknown"
    else:
        assert (reply.status_code, reply.json()["error"]["message"][:12]) == (422, "premises[0]:")


@pytest.mark.parametrize(
    ("operation", "body", "status", "cause"),
    [
        (
            api.ENTAIL,
            {"premises": [OPEN, " "], "hypothesis": OPEN},
            422,
            "premises[1]: the sentence is empty",
        ),
        (api.ENTAIL, {"premises": [OPEN], "hypothesis": ""}, 422, "hypothesis: the sentence is empty"),
        (api.ENTAIL, {"premise": [OPEN], "hypothesis": OPEN}, 422, "premise: no such field"),
        (api.ENTAIL, {"premises": OPEN, "hypothesis": OPEN}, 422, "premises: Input should be a valid list"),
        (api.ENTAIL, {"premises": [], "hypothesis": "very " * 201}, 413, "200 tokens"),
        (api.ENTAIL, {"premises": [OPEN] * 1001, "hypothesis": OPEN}, 413, "premises: the limit is 1000"),
        (api.ENTAIL_BATCH, {"problems": PROBLEMS * 201}, 413, "problems: the limit is 1000"),
        (api.PARSE, {"sentences": [OPEN] * 1001}, 413, "sentences: the limit is 1000"),
        (api.SIMILARITY, {"pairs": [["a", "b"]] * 1001}, 413, "pairs: the limit is 1000"),
        (api.PROVE, {"premises": ["exists x.(cup(x)"], "hypothesis": "cup(c1)"}, 422, "column"),
        (api.PROVE, {"premises": [], "hypothesis": "-(" * 201 + "cup(c1)" + ")" * 201}, 413, "200"),
        (api.COMPOSE, {}, 422, "exactly one of"),
        (api.COMPOSE, {"trees": [{"category": "S/", "token": {"word": "a"}}]}, 422, "category"),
    ],
    ids=lambda value: getattr(value, "id", str(value)[:25]),
)
def test_bad_input_is_refused_by_cause(http, operation, body, status, cause):
    reply = http.post(operation.path, json=body)
    assert reply.status_code == status
    assert cause in reply.json()["error"]["message"]


def test_a_tree_may_be_as_deep_as_the_limit_and_no_deeper(http):
    def compose(levels):
        tree = {"category": "N", "token": {"word": "box", "pos": "NN"}}
        for _ in range(levels - 1):
            adjective = {"category": "N/N", "token": {"word": "big", "pos": "JJ"}}
            tree = {"category": "N", "rule": "fa", "children": [adjective, tree]}
        return http.post("/v1/compose", json={"trees": [tree]})

    deepest = compose(limits.MAX_DEPTH)
    assert deepest.status_code == 200
    assert "internal_error" not in deepest.text
    assert "200 levels" in compose(limits.MAX_DEPTH + 1).json()["error"]["message"]


def test_a_failed_item_stands_in_its_place(http):
    problems = [PROBLEMS[0], {"premises": [], "hypothesis": ""}, PROBLEMS[2]]
    for path, body in [
        ("/v1/entail/batch", {"problems": problems}),
        ("/v1/parse", {"sentences": [OPEN, "", OPEN]}),
        ("/v1/compose", {"sentences": [OPEN, "very " * 201, OPEN]}),
        ("/v1/compose", {"trees": ["(<L NP NNP NNP Ann NP>)", "(<T S 0 2>", "(<L NP NNP NNP Bo NP>)"]}),
    ]:
        assert ["error" in result for result in http.post(path, json=body).json()["results"]] == [
            False,
            True,
            False,
        ]


def test_a_parse_composes_as_its_sentence_does(http):
    parse = http.post("/v1/parse", json={"sentences": [OPEN], "format": "auto"}).json()["results"][0][
        "parses"
    ][0]
    results = [
        *http.post("/v1/compose", json={"sentences": [OPEN]}).json()["results"],
        *http.post("/v1/compose", json={"trees": [parse["tree"], parse["rendered"]]}).json()["results"],
    ]
    assert len({result["readings"][0]["formula"] for result in results}) == 1


@pytest.mark.parametrize("name", ["..", "../outside", "a/b", "a\\b", ".hidden", "x" * 300])
def test_a_spaces_name_stays_in_its_folder(server, name):
    before = set(server.log.parent.iterdir())
    with Client(server.url) as client, pytest.raises((InvalidInput, NotFound)):
        client.ask(api.PUT_SPACE, name=name, **api.PUT_SPACE.example)
    assert set(server.log.parent.iterdir()) == before


def test_info_has_every_version_and_limit(http):
    info = http.get("/v1/info").json()
    assert all(info["versions"][name] for name in ("parser", "semantics", "prover", "embeddings"))
    assert {name.lower(): value for name, value in vars(limits).items() if name.isupper()}.items() <= info[
        "limits"
    ].items()


def test_metrics_count_stages_cache_hits_and_verdicts(http):
    for _ in range(2):
        entail(http, ["A lamp is broken."], "No lamp is broken.")
    metrics = http.get("/metrics").text
    assert 'syllog_stage_seconds_count{stage="parse"}' in metrics
    assert 'syllog_cache_lookups_total{kind="verdict",result="hit"}' in metrics
    assert 'syllog_verdicts_total{label="contradiction",reason="proved"}' in metrics


def test_the_client_returns_models_and_raises_the_servers_errors(server):
    with Client(server.url, timeout=30) as client:
        assert client.entail(**PROBLEMS[0]).label == "entailment"
        assert [verdict.label for verdict in client.entail_batch(PROBLEMS).results] == LABELS
        assert client.prove(["open(d1)"], "-open(d1)").label == "contradiction"
        tree = client.parse([OPEN]).results[0].parses[0].tree
        assert client.compose(trees=[tree]).results[0].readings[0].mood == "declarative"
        assert len(client.analogy("man", "king", "woman", top=2).results) == 2
        assert client.affordance([("ball", "carry"), ("cart", "drag")], "wagon").action == "drag"
        with pytest.raises(InvalidInput, match="empty"):
            client.entail([""], OPEN)
