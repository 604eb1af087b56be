import json
from xml.etree import ElementTree

import nltk
import pytest
from pydantic import ValidationError

from syllog.ccg.auto import read_auto, write_auto
from syllog.ccg.category import N
from syllog.ccg.formats import WRITERS, read_trees, render
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Token, attachments, depth, is_complete, leaves
from syllog.errors import InvalidInput, LimitExceeded
from syllog.limits import MAX_DEPTH
from syllog.models.parsing import Format, Parse

BIRDS = (
    r"(<T S[dcl] 1 2> (<T NP 0 1> (<L N NNS NNS Birds N>) ) (<T S[dcl]\NP 0 2> "
    r"(<L (S[dcl]\NP)/NP VBP VBP eat (S[dcl]\NP)/NP>) (<L NP PRP PRP them NP>) ) )"
)
AWKWARD = ["(", ")", "<b>", '"', "it's", "a&b", "\\", "{x}", "50%", "New York", "猫"]


def chain(words):
    """Noun, noun, ... joined as fragments."""
    starts = [sum(len(word) + 1 for word in words[:index]) for index in range(len(words))]
    tree, *rest = [Leaf(N, Token(w, "", "NN", s, s + len(w))) for w, s in zip(words, starts, strict=True)]
    for leaf in rest:
        tree = Node(N, Rule.FRAGMENT, (tree, leaf))
    return tree


def document(name, *trees):
    writer = WRITERS[name]
    return writer.header + writer.sentence(1, [(tree, -1.0) for tree in trees]) + writer.footer


def test_auto_gives_rules_heads_and_offsets():
    tree = read_auto("ID=1\n" + BIRDS)
    assert (tree.rule, tree.children[0].rule) == (Rule.BACKWARD_APPLICATION, Rule.TYPE_CHANGING)
    assert [head for head, _ in attachments(tree)] == [2, 0, 2]
    assert leaves(tree)[1].token == Token("eat", "", "VBP", 6, 9)
    assert write_auto(tree) == BIRDS
    assert is_complete(tree)


def test_ccgbank_coordination_reads_as_a_modifier():
    tree = read_auto("(<T NP[conj] 1 2> (<L conj CC CC and conj>) (<L NP POS POS it NP>) )")
    assert (str(tree.category), tree.rule, leaves(tree)[1].token.pos) == (r"NP\NP", Rule.CONJUNCTION, "XX")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ID=1\nhello", "line 2.*column 1"),
        (BIRDS[:-1], r"expected '\)', found the end"),
        (BIRDS + " )", "expected the end of the tree"),
        (BIRDS.replace("NP 0 1", "NP/ 0 1"), "column 21"),
        ("<root>", "Jigg XML"),
        ('<root><sentence><ccg root="x"/></sentence></root>', "'x' is missing"),
        ('{"category": "N"}', "line 1.*token"),
        ("{", "line 1"),
    ],
)
def test_a_malformed_file_names_the_place(text, message):
    with pytest.raises(InvalidInput, match=message):
        list(read_trees(text))


@pytest.mark.parametrize("name", ["auto", "auto_extended", "jigg_xml", "json"])
@pytest.mark.parametrize("tree", [read_auto(BIRDS), chain(AWKWARD)])
def test_nbest_lists_read_back(name, tree):
    assert list(read_trees("\ufeff" + document(name, tree, tree).replace("\n", "\r\n"))) == [tree, tree]


def test_every_format_of_the_api_has_a_writer():
    assert set(Format.__args__) == set(WRITERS)


@pytest.mark.parametrize("name", ["xml", "svg"])
def test_words_stay_text_in_xml(name):
    elements = ElementTree.fromstring(render(chain(AWKWARD), 0, name)).iter()
    assert set(AWKWARD) <= {element.get("word", element.text) for element in elements}


@pytest.mark.parametrize("name", ["xml", "jigg_xml", "svg"])
@pytest.mark.parametrize("character", "\x00\x08\x0c\x1f\ud800\ufffe\uffff", ids=ord)
def test_a_character_that_xml_forbids_is_replaced(name, character):
    root = ElementTree.fromstring(render(chain([f"a{character}b", "c"]), 0, name).encode())
    assert "a\ufffdb" in {one.get("word", one.get("surf", one.text)) for one in root.iter()}


def test_several_roots_in_jigg_xml_are_fragments():
    tokens = "".join(f'<token id="t{n}" surf="{word}"/>' for n, word in enumerate(["up", "left", "down"]))
    spans = "".join(f'<span id="s{n}" category="N" terminal="t{n}"/>' for n in range(3))
    [tree] = read_trees(f'<sentence>{tokens}<ccg root="s0 s1 s2">{spans}</ccg></sentence>')
    assert [leaf.token.word for leaf in leaves(tree)] == ["up", "left", "down"]
    assert not is_complete(tree)


def test_nltk_reads_penn_brackets():
    assert len(nltk.Tree.fromstring(render(chain(AWKWARD), 0, "ptb")).leaves()) == len(AWKWARD)
    assert nltk.Tree.fromstring(render(read_auto(BIRDS), 0, "ptb")).pos()[1] == ("eat", r"{S[dcl]\NP}/NP")


def test_prolog_quotes_words():
    text = render(chain(["it's", "\\"]), 0, "prolog")
    assert r"t(n, 'it\'s'," in text
    assert r"t(n, '\\'," in text
    assert "lx(np, n,\n" in render(read_auto(BIRDS), 0, "prolog")


def test_latex_escapes_words():
    assert r"{50\%}" in render(chain(AWKWARD), 0, "latex")


def test_conll_has_heads_and_categories():
    assert render(read_auto(BIRDS), 0, "conll").splitlines()[2] == "3\tthem\t_\tPRP\tPRP\t_\t2\tNP\t_\t_"


def test_the_text_derivation():
    assert render(read_auto(BIRDS), 0, "deriv").splitlines() == [
        "Birds       eat        them",
        "-----  --------------  ----",
        r"  N    (S[dcl]\NP)/NP   NP",
        "--lex  ------------------->",
        r"  NP        S[dcl]\NP",
        "--------------------------<",
        "           S[dcl]",
    ]


def test_a_model_passes_a_tree_through_and_round_trips_the_deepest():
    tree = chain(["a"] * MAX_DEPTH)
    parse = Parse(tree=tree, score=0, complete=False)
    assert parse.tree is tree
    sent = json.dumps(parse.model_dump(mode="json"))
    assert write_auto(Parse.model_validate(json.loads(sent)).tree) == write_auto(tree)
    assert depth(tree) == MAX_DEPTH


def test_a_deeper_tree_is_refused():
    tree = chain(["a"] * (MAX_DEPTH + 1))
    with pytest.raises(LimitExceeded):
        read_auto(write_auto(tree))
    with pytest.raises(ValidationError, match="200 levels"):
        Parse.model_validate(Parse(tree=tree, score=0, complete=False).model_dump(mode="json"))


def test_a_rule_needs_its_children():
    leaf = {"category": "N", "token": {"word": "cat"}}
    with pytest.raises(ValidationError, match="takes 2 children"):
        Parse(tree={"category": "N", "rule": "fa", "children": [leaf]}, score=0, complete=True)
