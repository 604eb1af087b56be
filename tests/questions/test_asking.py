import random

import pytest

from benchmarks import questions
from benchmarks.because import codes
from syllog import api, wire
from syllog.errors import InvalidInput, LimitExceeded
from syllog.settings import load_settings
from syllog_gateway import wiring


@pytest.fixture(scope="module")
def call():
    gateway = wiring.local("gateway", load_settings())
    return lambda operation, **fields: gateway.call(operation, wire.validate(operation.request, fields))


@pytest.fixture
def ask(call):
    return lambda premises, question, **options: call(
        api.ASK, premises=premises, question=question, **options
    )


@pytest.mark.parametrize("path", questions.SETS, ids=lambda path: path.stem)
def test_questions_in_several_trades(ask, path):
    missed = []
    for request, expected in questions.problems(path):
        answer = ask(request.premises, request.question)
        assert answer.because
        assert not codes(answer.because, [*request.premises, request.question])
        if questions.grade(answer, request.question, expected) != "right":
            missed.append(request.question)
    assert missed == []


def test_an_unsettled_thing_names_the_fact_that_would_settle_it(ask):
    premises = ["Every sack over 25 kg needs a trolley.", "S1 is a sack."]
    (possible,) = ask(premises, "Which sacks need a trolley?").possible
    assert (possible.id, possible.missing) == ("S1", ["S1 weighs more than 25 kg."])
    assert [one.id for one in ask(premises + possible.missing, "Which sacks need a trolley?").answers] == [
        "S1"
    ]


@pytest.mark.parametrize(
    ("premise", "question", "is_complete"),
    [
        ("Ann is in the lab.", "Who is in the lab?", False),
        ("Only Ann is in the lab.", "Who is in the lab?", True),
        ("Nobody is in the lab.", "Which workers are in the lab?", True),
        ("There are four flasks in the lab.", "How many flasks are in the lab?", False),
        ("There are exactly four flasks in the lab.", "How many flasks are in the lab?", True),
    ],
)
def test_complete_needs_a_premise_that_rules_out_more(ask, premise, question, is_complete):
    assert ask([premise], question).complete is is_complete


@pytest.mark.parametrize(
    ("premise", "question"),
    [
        ("Ann may have the key.", "Who has the key?"),
        ("Ann tried to open the hatch.", "Who opened the hatch?"),
        ("Ann did not open the hatch.", "What did Ann open?"),
        ("Ann put the cup on the table.", "Where was Ann?"),
        ("The cart was in the shed.", "Where is the cart?"),
        ("The cart is in the shed or in the yard.", "Where is the cart?"),
        ("If the gate is open, the cart is in the yard.", "Where is the cart?"),
        ("The cart weighs more than 5 kg.", "How much does the cart weigh?"),
        ("The cart is 2 m wide.", "How long is the cart?"),
        ("The trolley is on ward 3.", "Who is on ward 3?"),
        ("Close valve 3.", "Which valves are closed?"),
    ],
)
def test_what_is_not_stated_is_no_answer(ask, premise, question):
    assert ask([premise], question).answers == []


def test_a_rival_with_no_amount_leaves_a_superlative_open(ask):
    answer = ask(["Box B1 weighs 9 kg.", "Box B2 weighs 4 kg.", "B3 is a box."], "Which box is the heaviest?")
    assert (answer.answers, [one.id for one in answer.possible], answer.complete) == ([], ["B1", "B3"], False)


def test_conflicting_premises_are_quoted_and_answer_nothing(ask):
    premises = ["Box B1 weighs 9 kg.", "B2 is a red box.", "Box B1 weighs 4 kg."]
    answer = ask(premises, "Which box is red?")
    assert answer.answers == []
    assert [text in " ".join(answer.because) for text in premises] == [True, False, True]


def test_the_callers_lexicon_applies(ask):
    lexicon = [{"head": "tugger", "relation": "hypernym", "tail": "robot"}]
    assert [
        one.id for one in ask(["T1 is a tugger."], "Which robots are there?", lexicon=lexicon).answers
    ] == ["T1"]


def test_japanese_takes_yes_no_questions_only(ask):
    assert ask(["台車は赤い。"], "台車は赤いですか？", language="ja", timeout_ms=60_000).verdict == "yes"
    with pytest.raises(InvalidInput, match="どの"):
        ask(["台車は赤い。"], "どの台車が赤いですか？", language="ja")


def test_bad_input_is_named(ask):
    with pytest.raises(InvalidInput, match="not understood as a question"):
        ask(["The gate is open."], "Why is the gate open?")
    with pytest.raises(LimitExceeded, match=r"premises\[1\]"):
        ask(["The gate is open.", "very " * 300], "What is open?")


@pytest.mark.parametrize("seed", range(6))
def test_one_search_agrees_with_a_proof_for_each_thing(call, seed):
    chance, names = random.Random(seed), ["B1", "B2", "B3", "B4"]
    weights = dict(zip(names, chance.sample(range(5, 40), 4), strict=True))
    facts = ["Every box that weighs at least 20 kg is sealed.", "No sealed box is wet."]
    for name in names:
        lighter = [f"is heavier than {other}" for other in names if weights[other] < weights[name]]
        weight = weights[name]
        said = [f"weighs {weight} kg", f"weighs more than {weight - 3} kg", f"weighs at most {weight + 2} kg"]
        facts += [f"{name} is a box.", f"{name} {chance.choice(said + lighter)}."]
    for words in ("is sealed", "is not wet", "weighs less than 22 kg", "is heavier than B1"):
        found = call(api.GROUND, phrase=f"a box that {words}", facts=facts, candidates=names)
        labels = {
            name: call(api.ENTAIL, premises=facts, hypothesis=f"{name} {words}.").label for name in names
        }
        assert found.proven == [name for name in names if labels[name] == "entailment"]
        assert found.excluded == [name for name in names if labels[name] == "contradiction"]


@pytest.mark.parametrize(
    ("premise", "question", "texts"),
    [
        ("Crate 4 needs three straps.", "How many straps does crate 4 need?", ["three straps"]),
        ("Maria is the shift lead.", "Who is the shift lead?", ["Maria"]),
        ("AGV-2's battery is at 18%.", "What is AGV-2's battery level?", ["18%"]),
        ("The audit is on Friday at 9 am.", "When is the audit?", ["Friday", "9 am"]),
        ("Skid 4 must go to dock 2.", "Where must skid 4 go?", ["dock 2"]),
        ("Ann is responsible for zone 3.", "What is Ann responsible for?", ["zone 3"]),
    ],
)
def test_an_answer_is_in_the_premises_words(ask, premise, question, texts):
    assert [one.text for one in ask([premise], question).answers] == texts
