"""A word that no list has costs a proof, and never makes one."""

import random
from pathlib import Path

import pytest

from syllog.models.gateway import ComposeRequest, EntailBatchRequest, EntailRequest
from syllog_gateway.evaluation.problems import read_problems

PROBLEMS = read_problems(Path(__file__).parent / "data" / "controller.jsonl").problems
SENTENCES = [
    "The hatch is open.",
    "The hatch was locked.",
    "A porter is pushing a trolley.",
    "The ferry left the quay.",
    "There is a crack in the tile.",
    "The kiln is in the shed.",
    "Guests may use the pool.",
    "The drum weighs 20 kg.",
    "Mia is a welder.",
]


def invented(choose):
    stem = "".join(
        choose.choice(letters) for letters in (["sn", "gl", "vr", "thw"], "aeiou", ["rv", "zg", "mpf"])
    )
    return stem + choose.choice(["", "ly", "ish", "ed", "ing", "ous"])


def with_word(sentence, position, word):
    words = sentence.rstrip(".").split()
    return " ".join([*words[:position], word, *words[position:]]) + "."


def labels(reasoner, problems):
    requests = [EntailRequest(premises=premises, hypothesis=hypothesis) for premises, hypothesis in problems]
    return [
        v.label
        for v in reasoner.entail_batch(EntailBatchRequest(problems=requests, timeout_ms=60_000)).results
    ]


@pytest.mark.parametrize("seed", range(2))
def test_an_invented_word_in_a_premise_creates_no_verdict(reasoner, seed):
    choose = random.Random(seed)
    chosen = choose.sample([problem for problem in PROBLEMS if problem.label == "unknown"], 50)
    changed = []
    for problem in chosen:
        premises = list(problem.premises)
        index = choose.randrange(len(premises))
        premises[index] = with_word(
            premises[index], choose.randint(1, len(premises[index].split())), invented(choose)
        )
        changed.append((premises, problem.hypothesis))
    assert [
        one for one, label in zip(changed, labels(reasoner, changed), strict=True) if label != "unknown"
    ] == []


@pytest.mark.parametrize("sentence", SENTENCES)
def test_an_invented_word_is_not_dropped(reasoner, sentence):
    choose = random.Random(sentence)
    positions = range(1, len(sentence.split()) + 1)
    changed = [([with_word(sentence, position, invented(choose))], sentence) for position in positions]
    assert [
        one for one, label in zip(changed, labels(reasoner, changed), strict=True) if label != "unknown"
    ] == []


def test_an_opaque_word_matches_itself_while_a_known_one_is_dropped(reasoner):
    problem = ["The rusty hatch is glorvishly blocked."], "The hatch is glorvishly blocked."
    assert labels(reasoner, [problem]) == ["entailment"]


@pytest.mark.parametrize(
    "line", ["Hatch 6 is open/shut.", "Hatch 6 is open (unconfirmed).", "Hatch 6 is open: perhaps"]
)
def test_a_sign_or_an_aside_that_may_take_a_claim_back_is_not_passed_over(reasoner, line):
    verdict = reasoner.entail(EntailRequest(premises=[line], hypothesis="Hatch 6 is open."))
    assert (verdict.label, verdict.reason) == ("unknown", "unparsed")


def test_predicates_and_referents_know_their_words(reasoner):
    text = "Two porters moved the oily fire doors to bay 4."
    reading = reasoner.compose(ComposeRequest(sentences=[text])).results[0].readings[0]
    predicates = {p.lemma: (text[slice(*p.span)], p.part_of_speech, p.kind) for p in reading.predicates}
    assert predicates["move"] == ("moved", "v", "event")
    assert predicates["fire"] == ("fire", "n", "compound")
    assert predicates["oily"] == ("oily", "a", "property")
    assert predicates["to"] == ("to", "p", "relation")
    assert {(text[slice(*r.span)], r.number) for r in reading.referents} == {
        ("Two porters", "plural"),
        ("the oily fire doors", "plural"),
        ("bay 4", "singular"),
    }


@pytest.mark.parametrize(
    ("sentence", "act"),
    [
        ("The hatch is shut.", "assertion"),
        ("Hatch 6: shut", "assertion"),
        ("Check that the hatch is shut.", "instruction"),
        ("Is the hatch shut?", "question"),
        ("Goal: the hatch is shut.", "mention"),
        ("[ ] Hatch shut", "mention"),
        ("Safety briefing", "mention"),
    ],
)
def test_speech_acts(reasoner, sentence, act):
    assert reasoner.compose(ComposeRequest(sentences=[sentence])).results[0].readings[0].act == act
