"""A derivation shown with `terms` has the user's own words along the top."""

import random

import pytest

from syllog.models.gateway import ComposeRequest
from tests.japanese.test_composition import WORDS


def words(node):
    return [word for child in node.children for word in words(child)] if node.children else [node.word]


def shown(reasoner, sentence):
    result = reasoner.compose(ComposeRequest(sentences=[sentence], language="ja", terms=True)).results[0]
    return words(result.readings[0].derivation)


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("15kgより軽い荷物は棚にある。", "荷物は"),
        ("B7は12kgだ。", "B7は"),
        ("本を係員が三冊運びました。", "係員が"),
        ("係員は花子が借りたより厚い本を借りた。", "係員は"),
        ("扉が開いた。係員もそうした。", "扉が"),
        ("R1は22時から6時まで走ってはいけない。", "R1は"),
    ],
)
def test_each_word_stands_once_in_its_place(reasoner, sentence, word):
    found = shown(reasoner, sentence)
    assert "".join(found) == sentence
    assert word in found


def test_so_does_each_word_of_a_jumble(reasoner):
    rng = random.Random(0)
    for _ in range(60):
        sentence = "太郎" + "".join(rng.choices(WORDS.split(), k=rng.randint(1, 8)))
        assert "".join(shown(reasoner, sentence)) == sentence
