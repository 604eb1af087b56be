import random

import pytest

from syllog.logic.syntax import read, show
from syllog.logic.terms import free_variables
from syllog.models.gateway import ComposeRequest

WORDS = """
太郎 箱 学生 が を に で の と は も か より ほど だけ しか 以外 、 。 「 」 ？ 三つ すべて ほとんど 誰 5kg
一番 重い 静かな 運んだ 運ばれた 走って いる ない だ ではなく そうした こと なら 昨日 毎月 にしては うち
どちらか 多く
"""


@pytest.mark.parametrize(
    ("sentence", "formula"),
    [
        ("太郎は学生です。", "学生(太郎)"),
        ("静かな部屋がある。", "exists x1.(部屋(x1) & 静か(x1))"),
        ("赤い箱がある。", "exists x1.(箱(x1) & 赤(x1))"),
        ("太郎は走らなかった。", "-exists e1.(走る(e1) & Past(e1) & Subj(e1,太郎))"),
    ],
)
def test_formula(reading, sentence, formula):
    found = reading(sentence)
    assert (show(found.formula), found.mood, found.complete) == (formula, "declarative", True)


@pytest.mark.parametrize(
    "sentences",
    [
        ["太郎が花子に本を渡した。", "本を花子に太郎が渡した。", "花子に太郎が本を渡しました"],
        ["三人の学生が来た。", "学生が三人来た。", "学生3人が来た。", "学生が３人来た．"],
        ["ロボットが箱を運んだ。", "箱がロボットによって運ばれた。"],
        [
            "ROBOT-A3がガラスを運んだ。",
            "ＲＯＢＯＴ－Ａ３がｶﾞﾗｽを運んだ｡",
            "\ufeffROBOT-A3が　ガラスを　運んだ！",
        ],
        ["B1は35kgだ。", "Ｂ１は３５ｋｇです。", "B1は35キログラムである。", "B1は35㎏だ"],
        ["子供がパンを食べた。", "子どもが、パンを食べた。", "子供がハ\u309aンを食へ\u3099た。"],
    ],
)
def test_variants_have_one_formula(reading, sentences):
    assert len({show(reading(sentence).formula) for sentence in sentences}) == 1


@pytest.mark.parametrize(
    ("sentence", "mood"),
    [
        ("ドアを開けてください。", "imperative"),
        ("箱を運べ。", "imperative"),
        ("箱を落とすな。", "imperative"),
        ("ドアを開けましょう。", "imperative"),
        ("ドアは開いていますか。", "question"),
        ("ドアは開いている？", "question"),
        ("赤い箱", "fragment"),
    ],
)
def test_mood(reading, sentence, mood):
    assert reading(sentence).mood == mood


def test_a_word_without_a_meaning_is_reported_and_proves_nothing(reading, entail):
    sentence = "太郎は本ばかり読んだ。"
    assert reading(sentence).approximations == ["ばかり"]
    assert entail([sentence], "太郎は本を読んだ。").reason == "unparsed"


def test_a_tree_without_tags_is_refused(reasoner):
    tree = r"(<T S 1 2> (<L NP[ga] XX XX 犬 NP[ga]>) (<L S\NP[ga] XX XX 走る S\NP[ga]>) )"
    (result,) = reasoner.compose(ComposeRequest(trees=[tree], language="ja")).results
    assert result.error.code == "untagged_tree"


def test_any_run_of_words_gives_a_closed_formula(reasoner):
    words = WORDS.split()
    choose = random.Random(0)
    sentences = ["".join(choose.choices(words, k=choose.randint(1, 10))) for _ in range(300)]
    for sentence, result in zip(sentences, reasoner.readings(sentences, "ja"), strict=True):
        formula = result.readings[0].formula
        assert not free_variables(formula) and read(show(formula)) == formula, sentence
