import pytest

from syllog.ccg.tree import attachments, leaves
from syllog.errors import InvalidInput
from syllog_parser.training.examples import as_spoken, example_of
from syllog_parser.treebank.conllu import read_conllu
from syllog_parser.treebank.convert import convert
from syllog_parser.treebank.words import Unconvertible


def conllu(sentence):
    """From word|UPOS|tag|head|relation; a word ending in ~ has no space after it."""
    for number, item in enumerate(sentence.split(), 1):
        word, upos, tag, head, relation = item.split("|")
        notes = "SpaceAfter=No" if word.endswith("~") else "_"
        yield (
            "\t".join([str(number), word.rstrip("~"), "_", upos, tag, "_", head, relation, "_", notes]) + "\n"
        )


def converted(sentence):
    return convert(next(read_conllu(conllu(sentence))), "en")


CASES = {
    "negated passive": (
        "it|PRON|PRP|4|nsubj:pass was|AUX|VBD|4|aux:pass not|PART|RB|4|advmod moved|VERB|VBN|0|root "
        "by|ADP|IN|6|case Ann|PROPN|NNP|4|obl:agent",
        r"NP (S[dcl]\NP)/(S[pss]\NP) (S\NP)\(S\NP) S[pss]\NP ((S\NP)\(S\NP))/NP N",
    ),
    "object relative": (
        "the|DET|DT|2|det box|NOUN|NN|0|root that|PRON|WDT|6|obj we|PRON|PRP|6|nsubj must|AUX|MD|6|aux "
        "lift|VERB|VB|2|acl:relcl",
        r"NP/N N (N\N)/(S[dcl]/NP) NP (S[dcl]\NP)/(S[b]\NP) (S[b]\NP)/NP",
    ),
    "stranded preposition": (
        "what|PRON|WP|4|obl did|AUX|VBD|4|aux it|PRON|PRP|4|nsubj fall|VERB|VB|0|root on|ADP|IN|1|case",
        r"S[wq]/(S[q]/NP) (S[q]/(S[b]\NP))/NP NP (S[b]\NP)/PP PP/NP",
    ),
    "fronted predicate": (
        "where|ADV|WRB|0|root is|AUX|VBZ|1|cop it|PRON|PRP|1|nsubj",
        r"S[wq]/(S[q]/PP) (S[q]/PP)/NP NP",
    ),
    "existential": (
        "there|PRON|EX|2|expl is|VERB|VBZ|0|root no|DET|DT|4|det dog|NOUN|NN|2|nsubj barking|VERB|VBG|4|acl",
        r"NP[thr] (S[dcl]\NP[thr])/NP NP/N N S[ng]\NP",
    ),
    "possessive and id": (
        "Ann|PROPN|NNP|3|nmod:poss 's|PART|POS|1|case bin|NOUN|NN|0|root A3|PROPN|NNP|3|flat",
        r"N (NP/N)\NP N N\N",
    ),
    "shared object": (
        "wash|VERB|VB|0|root and|CCONJ|CC|3|cc dry|VERB|VB|1|conj it|PRON|PRP|1|obj",
        r"(S[b]\NP)/NP conj (S[b]\NP)/NP NP",
    ),
    "hyphenated word": (
        "a|DET|DT|4|det t~|NOUN|NN|4|compound -~|PUNCT|HYPH|2|punct shirt|NOUN|NN|0|root",
        "NP/N N",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_categories(name):
    sentence, categories = CASES[name]
    assert [str(leaf.category) for leaf in leaves(converted(sentence))] == categories.split()


def test_content_words_are_heads():
    assert [head for head, _ in attachments(converted(CASES["negated passive"][0]))] == [4, 4, 2, 0, 6, 4]


def test_a_spoken_copy_has_no_capitals_or_punctuation():
    tree = converted("Stop|VERB|VB|0|root ,|PUNCT|,|3|punct go|VERB|VB|1|conj home|ADV|RB|3|advmod")
    assert [(word.word, word.head) for word in as_spoken(example_of(tree))] == [
        ("stop", 0),
        ("go", 1),
        ("home", 2),
    ]


def test_gapping_is_not_converted():
    with pytest.raises(Unconvertible):
        converted("Ann|PROPN|NNP|0|root tea|NOUN|NN|1|orphan")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["# a comment\n", "1 cat\n"], "line 2: expected 10 columns"),
        (conllu("cat|NOUN|NN|7|root"), "head '7'"),
        (conllu("a|DET|DT|2|det cat|NOUN|NN|1|nsubj"), "do not form one tree"),
    ],
)
def test_a_malformed_treebank_names_the_line(lines, message):
    with pytest.raises(InvalidInput, match=message):
        list(read_conllu(lines))
