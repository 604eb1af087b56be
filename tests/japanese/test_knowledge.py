import pytest

from syllog.lexical.taxonomy.japanese import JapaneseWordNet
from syllog.models.base import Triple
from syllog.models.proving import ProveRequest


@pytest.fixture(scope="module")
def wordnet():
    return JapaneseWordNet()


@pytest.mark.parametrize(
    ("word", "implied"),
    [
        ("犬.n", "動物.n"),
        ("トラック.n", "車両.n"),
        ("箱.n", "container.n"),
        ("購入.v", "買う.v"),
        ("走り回る.v", "走る.v"),
        ("部品箱.n", "箱.n"),
    ],
)
def test_implies(wordnet, word, implied):
    assert implied in wordnet.implications(word)


@pytest.mark.parametrize(
    ("word", "other"),
    [
        ("動物.n", "犬.n"),
        ("人.n", "動物.n"),
        ("馬.n", "牡馬.n"),
        ("開く.v", "開ける.v"),
        ("眠る.v", "死ぬ.v"),
        ("開けかける.v", "開ける.v"),
        ("ミニフライパン.n", "パン.n"),
    ],
)
def test_does_not_imply(wordnet, word, other):
    assert other not in wordnet.implications(word)


def test_axioms_are_reported_and_can_be_turned_off(entail):
    premises, hypothesis = ["猫が寝ている。"], "動物が寝ている。"
    verdict = entail(premises, hypothesis)
    assert [(a.head, a.relation, a.tail, a.source) for a in verdict.axioms] == [
        ("猫", "hypernym", "動物", "wordnet")
    ]
    assert entail(premises, hypothesis, knowledge="none").label == "unknown"


def test_the_callers_lexicon_is_used(entail):
    lexicon = [Triple(head="パレット", relation="hypernym", tail="資材")]
    assert (
        entail(["パレットが落ちた。"], "資材が落ちた。", lexicon=lexicon, knowledge="none").label
        == "entailment"
    )


def test_formulas_with_japanese_words_get_the_japanese_lexicon(reasoner):
    assert reasoner.prove(ProveRequest(premises=["犬(ポチ)"], hypothesis="動物(ポチ)")).label == "entailment"


def test_a_scene_is_assumed_only_on_request(entail):
    premises, hypothesis = ["犬が走っている。"], "犬が走っていない。"
    assert entail(premises, hypothesis).label == "unknown"
    assert entail(premises, hypothesis, same_scene=True).label == "contradiction"
