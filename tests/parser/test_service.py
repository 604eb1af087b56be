from concurrent.futures import ThreadPoolExecutor

import pytest

from syllog.ccg.category import is_punctuation
from syllog.ccg.tree import Token, attachments, leaves, subtrees
from syllog.models.parsing import Constraint, ParseRequest, Sentence


def result(parser, sentence, **options):
    return parser.parse(ParseRequest(sentences=[sentence], **options)).results[0]


def best(parser, sentence):
    parse = result(parser, sentence).parses[0]
    assert parse.complete
    return parse.tree


def phrases(tree):
    return {
        (" ".join(leaf.token.word for leaf in leaves(part)), str(part.category)) for part in subtrees(tree)
    }


ANALYSES = [
    ("A harp is being tuned by a boy", "being tuned by a boy", r"S[ng]\NP"),
    ("There is no goat chewing a rope", "chewing a rope", r"N\N"),
    ("A girl in a green coat and black boots is skating", "a green coat and black boots", "NP"),
    ("The crate that the arm dropped is dented.", "the arm dropped", "S[dcl]/NP"),
    ("Anything wider than 80 cm blocks the gate.", "wider than 80 cm", r"NP\NP"),
    ("At most four drones are airborne.", "At most four", "N/N"),
    ("the lamp isnt lit if the fuse is blown", "is nt lit", r"S[dcl]\NP"),
    ("go to bay 7 lift the tote and carry it to bin c2", "lift the tote", r"S[b]\NP"),
    ("Which valve did robot_9 close?", "did robot_9 close", "S[q]/NP"),
    ("Storm Closes Harbour After Flood", "Closes Harbour After Flood", r"S[dcl]\NP"),
    ("I do n't know whether or not it works.", "whether or not it works", "S[qem]"),
    ("Sorting parcels is slow and dull.", "Sorting parcels", "NP"),
]


@pytest.mark.parametrize(("sentence", "words", "category"), ANALYSES)
def test_analyses(parser, sentence, words, category):
    assert (words, category) in phrases(best(parser, sentence))


def test_tokens_have_lemmas_tags_and_offsets(parser):
    text = "The  women aren’t lying 🙂"
    tokens = result(parser, text).tokens
    assert [(token.lemma, token.pos) for token in tokens[:5]] == [
        ("the", "DT"), ("woman", "NNS"), ("be", "VBP"), ("not", "RB"), ("lie", "VBG"),
    ]  # fmt: skip
    assert [text[token.start : token.end] for token in tokens] == [token.word for token in tokens]


@pytest.mark.parametrize("sentence", ["the door is open not", "( no ) , not ; never ... all", "x < 5 ≠ y"])
def test_no_word_is_absorbed_as_punctuation(parser, sentence):
    for parse in result(parser, sentence, nbest=10).parses:
        absorbed = {leaf.token.word for leaf in leaves(parse.tree) if is_punctuation(leaf.category)}
        assert absorbed <= {"(", ")", ",", ";", "..."}


def test_a_parse_does_not_depend_on_its_neighbours_or_thread(parser):
    sentences = [sentence for sentence, _, _ in ANALYSES]
    together = parser.parse(ParseRequest(sentences=sentences, nbest=3)).results
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda sentence: result(parser, sentence, nbest=3), sentences)) == together


def test_nbest_has_both_attachments(parser):
    parses = result(parser, "Ann removed the pallet in the aisle", nbest=8).parses
    assert {attachments(parse.tree)[-1][0] for parse in parses} >= {2, 4}


def test_a_failed_item_keeps_its_place(parser):
    sentences = [" ", "It works.", "very " * 201, "x" * 501, Sentence(words=["a"], tags=["DT", "NN"])]
    results = parser.parse(ParseRequest(sentences=sentences)).results
    codes = [hasattr(item, "error") and item.error.code for item in results]
    assert codes == ["empty_sentence", False, "sentence_too_long", "word_too_long", "bad_tags"]


@pytest.mark.parametrize(
    "words",
    [["the", "of", "and", ",", "is", "not", "who"] * 28, ["🙂"] * 200, ["antidisestablishment"] * 200],
)
def test_the_longest_nonsense_keeps_every_word(parser, words):
    found = result(parser, " ".join(words))
    assert [token.word for token in found.tokens] == words


def test_an_abbreviation_may_end_a_sentence(parser):
    text = "At 5 p.m. I left the U.S. Navy. Stop at 6 p.m. Then go."
    results = parser.parse(ParseRequest(sentences=[text], split=True)).results
    assert [item.tokens[0].word for item in results] == ["At", "Stop", "Then"]


def test_another_script_is_refused_but_a_name_in_one_is_not(parser):
    assert {result(parser, text).error.code for text in ("R2が箱を運んだ。", "Робот спит")} == {
        "wrong_language"
    }
    assert best(parser, "田中 met Zoë.").category.text == "S[dcl]"


def test_a_paragraph_is_split(parser):
    results = parser.parse(ParseRequest(sentences=["It fell. Pick it up."], split=True)).results
    assert [(item.tokens[0].word, item.tokens[0].start) for item in results] == [("It", 0), ("Pick", 9)]


@pytest.mark.parametrize(
    ("known", "phrase"),
    [
        ({"constraints": [Constraint(start=2, end=7, category="NP")]}, ("a man with a telescope", "NP")),
        ({"constraints": [Constraint(start=1, end=4)]}, ("saw a man", r"S[dcl]\NP")),
        ({"constraints": [Constraint(start=4, end=5, category=r"(N\N)/NP")]}, ("with", r"(N\N)/NP")),
        ({"root": "NP"}, ("Ann saw a man with a telescope", "NP")),
    ],
)
def test_constraints_are_obeyed(parser, known, phrase):
    assert phrase in phrases(best(parser, Sentence(text="Ann saw a man with a telescope", **known)))


@pytest.mark.parametrize(
    ("constraints", "code"),
    [
        ([{"start": 1, "end": 9}], "bad_constraint"),
        ([{"start": 0, "end": 2}, {"start": 1, "end": 3}], "bad_constraint"),
        ([{"start": 0, "end": 1, "category": "VP"}], "unknown_category"),
        ([{"start": 0, "end": 1, "category": "S/"}], "malformed_category"),
        ([{"start": 1, "end": 2, "category": ","}], "bad_constraint"),
    ],
)
def test_an_impossible_constraint_is_named(parser, constraints, code):
    assert (
        result(parser, Sentence(words=["it", "never", "works"], constraints=constraints)).error.code == code
    )


def test_the_callers_tags_steer_the_parse(parser):
    roots = [
        str(best(parser, Sentence(words=["store", "parts"], tags=[tag, "NNS"])).category)
        for tag in ("VB", "NN")
    ]
    assert roots == [r"S[b]\NP", "NP"]


def test_a_decomposed_accent_is_composed(parser):
    assert result(parser, "Zoe\u0308 left").tokens[0] == Token("Zoë", "zoë", "NNP", 0, 4)
