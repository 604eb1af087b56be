import sys
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllog.ccg.formats import WRITERS, read_trees
from syllog.ccg.grammar import JAPANESE
from syllog.ccg.tree import Node, attachments, leaves, subtrees
from syllog.errors import Unavailable
from syllog.models.parsing import ParseRequest
from syllog_parser import sudachi
from syllog_parser.synthetic.generate import Generator
from syllog_parser.synthetic.japanese import JapaneseVocabulary, inflected
from syllog_parser.treebank.conllu import read_conllu
from syllog_parser.treebank.convert import convert
from tests.parser.test_conversion import conllu
from tests.parser.test_service import result


def categories(tree):
    return " ".join(leaf.category.text.replace("NP[nc]", "n") for leaf in leaves(tree))


def parsed(parser, text, **options):
    return result(parser, text, language="ja", **options)


ANALYSES = {
    "猫が魚を食べている": r"n NP[ga]\n n NP[o]\n (S\NP[ga])\NP[o] S\S S\S",
    "魚を猫が食べなかった": r"n NP[o]\n n NP[ga]\n (S\NP[o])\NP[ga] S\S S\S",
    "箱を開けた": r"n NP[o]\n S\NP[o] S\S",
    "箱がロボットに運ばれた": r"n NP[ga]\n n NP[ni]\n (S\NP[ga])\NP[ni] S\S S\S",
    "父が弟に皿を洗わせた": r"n NP[ga]\n n NP[ni]\n n NP[o]\n ((S\NP[ga])\NP[ni])\NP[o] S\S S\S",
    "静かな町が見える": r"S\NP[ga] S\S n NP[ga]\n S\NP[ga]",
    "姉は医者です。": r"n NP[ga]\n n (S\NP[ga])\n .",
    "客が三人来た": r"n NP[ga]\n n/n n S\NP[ga] S\S",
    "泳いでいる犬は一匹もいない": r"S\NP[ga] S\S S\S n NP[ga]\n n/n n (S/S)\n S\NP[ga] S\S",
}


@pytest.mark.parametrize("text", ANALYSES)
def test_analyses(parser, text):
    (parse,) = parsed(parser, text).parses
    assert parse.complete
    assert categories(parse.tree) == ANALYSES[text]


def test_nbest_has_both_attachments_of_an_adverb(parser):
    parses = parsed(parser, "昨日買ったカレーを食べた", nbest=5).parses
    assert {attachments(parse.tree)[0][0] for parse in parses} >= {2, 6}


@pytest.mark.parametrize(
    "text", ["ＰＣ－７がｶﾞﾗｽを３枚割った｡", unicodedata.normalize("NFD", "PC-7がガラスを3枚割った。")]
)
def test_width_and_composition_change_nothing(parser, text):
    usual, other = parsed(parser, "PC-7がガラスを3枚割った。"), parsed(parser, text)
    assert [token.lemma for token in other.tokens] == [token.lemma for token in usual.tokens]
    assert categories(other.parses[0].tree) == categories(usual.parses[0].tree)


def test_lemmas_join_spellings_but_keep_a_potential(parser):
    lemmas = [token.lemma for token in parsed(parser, "子どもは三十人行けません").tokens]
    assert lemmas == ["子供", "は", "30", "人", "行ける", "ます", "ぬ"]


def test_a_paragraph_is_split_outside_quotations(parser):
    text = "「来た。見た。」と言った。本当？はい！"
    results = parser.parse(ParseRequest(sentences=[text], language="ja", split=True)).results
    sentences = [text[item.tokens[0].start : item.tokens[-1].end] for item in results]
    assert sentences == ["「来た。見た。」と言った。", "本当？", "はい！"]


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("十人。が㍿ｶﾞA-1 …\n"))
def test_offsets_are_in_order_and_no_letter_is_lost(text):
    spans = list(sudachi.tokenise(text))
    assert all(span.word and text[span.start : span.end] == span.word for span in spans)
    assert [c for span in spans for c in span.word if c.isalnum()] == [c for c in text if c.isalnum()]
    assert len(sudachi.analyse([span.word for span in spans])) == len(spans)


def test_an_over_long_sentence_is_refused(parser):
    assert parsed(parser, "猫が寝て" * 50_000).error.code == "sentence_too_long"


def test_both_languages_are_served_at_once(parser):
    jobs = [("ja", "猫が寝た"), ("en", "The cat slept")] * 8
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda job: result(parser, job[1], language=job[0]), jobs))
    assert found == found[:2] * 8
    assert [str(item.parses[0].tree.category) for item in found[:2]] == ["S", "S[dcl]"]


@pytest.mark.parametrize("name", ["auto", "jigg_xml", "json"])
def test_trees_read_back(parser, name):
    tree, writer = parsed(parser, "父が弟にゆっくり皿を洗わせた").parses[0].tree, WRITERS[name]
    (read,) = read_trees(writer.header + writer.sentence(1, [(tree, 0.0)]) + writer.footer)
    assert [(part.category, getattr(part, "rule", None)) for part in subtrees(read)] == [
        (part.category, getattr(part, "rule", None)) for part in subtrees(tree)
    ]


def test_the_japanese_ccgbanks_format(parser):
    assert parsed(parser, "猫が寝た", format="ja").parses[0].rendered == (
        r"{< S {< NP[ga] {NP[nc] 猫/猫/名詞-普通名詞-一般/_} {NP[ga]\NP[nc] が/が/助詞-格助詞/_}} "
        r"{<B1 S\NP[ga] {S\NP[ga] 寝/寝る/動詞-一般/_} {S\S た/た/助動詞/_}}}"
    )


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sudachipy", None)
    monkeypatch.setattr(sudachi, "_threads", threading.local())
    sudachi._dictionary.cache_clear()
    with pytest.raises(Unavailable, match=r"\[ja\]"):
        list(sudachi.tokenise("猫"))


def test_a_relative_clause_lacks_its_subject_and_auxiliaries_follow_the_verb():
    sentence = (
        "寝|VERB|動詞|4|acl て|SCONJ|助詞|1|mark いる|VERB|動詞|2|fixed 猫|NOUN|名詞|6|obj "
        "を|ADP|助詞|4|case 見|VERB|動詞|0|root た|AUX|助動詞|6|aux"
    )
    tree = convert(next(read_conllu(conllu(sentence))), "ja")
    assert categories(tree) == r"S\NP[ga] S\S S\S n NP[o]\n S\NP[o] S\S"
    assert [head for head, _ in attachments(tree)] == [4, 1, 1, 6, 4, 0, 6]


@pytest.mark.parametrize(
    ("verb", "ending", "form"),
    [("泳ぐ", "ている", "泳いでいる"), ("買う", "ない", "買わない"), ("切る", "た", "切った"),
     ("着る", "た", "着た"), ("見る", "れた", "見られた"), ("運動する", "せた", "運動させた")],
)  # fmt: skip
def test_inflection(verb, ending, form):
    assert inflected(verb, ending) == form


def test_generated_sentences_follow_the_grammar():
    for root in islice(Generator(JapaneseVocabulary(), Random(0)).sentences(), 100):
        for node in subtrees(convert(root, "ja")):
            if isinstance(node, Node) and len(node.children) == 2:
                assert (node.rule, node.category) in JAPANESE.combine(*(c.category for c in node.children))
