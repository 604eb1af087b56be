"""A noun phrase as what it says of each thing that it names: "the two red cups" as "is a red cup"."""

from dataclasses import replace

from syllog.ccg.category import NP, Functor, N
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Tree, leaves
from syllog.lexical.morphology import lemmatise
from syllog_semantics.questions import trees

ANYTHING = "thing"
_VAGUE_NOUNS = frozenset(("one", "thing", "object", "item"))
_VAGUE_PRONOUNS = frozenset(("something", "anything", "everything", "whatever"))
_DETERMINERS = frozenset(("a", "an", "the", "all", "any", "both", "each", "every", "some", "these", "those"))
_EXCEPTING = (
    ["but", "not"],
    ["and", "not"],
    ["except", "for"],
    ["other", "than"],
    ["apart", "from"],
    ["except"],
)
_PURPOSES = {"drink": "drink", "eat": "food", "wear": "clothing", "read": "publication"}


def description(phrase: Tree) -> Tree:
    """A verb phrase."""
    words, forms = leaves(phrase), trees.forms(phrase)
    for index in range(1, len(words)):
        for marker in _EXCEPTING:
            if forms[index : index + len(marker)] == marker and not _has_verb(words[:index]):
                kept = trees.without(phrase, words[index - (forms[index - 1] == ",") :])
                if kept and (left_out := trees.noun_phrase_in(phrase, words[index + len(marker) :])):
                    denial = trees.being(_indefinite(left_out), is_denied=True)
                    return trees.coordinated(description(kept), "and", denial)
    if forms[0] == "not" and (denied := trees.noun_phrase_in(phrase, words[1:])):
        return trees.being(_indefinite(denied), is_denied=True)
    return trees.being(_indefinite(phrase))


def sort_of(phrase: Tree) -> str:
    """The lemma of its head noun, if that is a common noun that says anything."""
    token = trees.head(phrase).token
    lemma = lemmatise(token.word, token.pos).lower() if token.pos in ("NN", "NNS") else ""
    return "" if lemma in _VAGUE_NOUNS or lemma in _VAGUE_PRONOUNS else lemma


def is_name(phrase: Tree) -> bool:
    """ "Ann", "B2", "crate C4"."""
    words = leaves(phrase)
    is_bare = all(word.token.pos in ("NN", "NNP", "CD", "JJ", "SYM", "LS", "DT") for word in words)
    last = words[-1].token
    is_label = last.pos in ("NNP", "CD") or any(map(str.isdigit, last.word)) or last.word.isupper()
    return is_bare and is_label and words[0].token.word.lower() not in ("a", "an", "any", "every", "each")


def _has_verb(words: list[Leaf]) -> bool:
    return any(word.token.pos in ("VBZ", "VBP", "VBD", "MD") for word in words)


def _indefinite(phrase: Tree) -> Tree:
    words, forms = leaves(phrase), trees.forms(phrase)
    if phrase.category == N:
        return trees.indefinite(_singular(phrase))
    if forms[0] in _VAGUE_PRONOUNS:
        if len(forms) == 3 and forms[1] == "to" and forms[2] in _PURPOSES:
            noun = replace(words[2].token, word=_PURPOSES[forms[2]], lemma=_PURPOSES[forms[2]], pos="NN")
            return trees.indefinite(Leaf(N, noun))
        return trees.with_leaf(phrase, words[0], trees.word("something", words[0].category, "NN"))
    if isinstance(phrase, Leaf) or is_name(phrase):
        return phrase
    first, last = phrase.children[0], phrase.children[-1]
    if isinstance(last, Node) and last.rule is Rule.CONJUNCTION:
        return trees.coordinated(_indefinite(first), "or", _indefinite(last.children[1]))
    if len(phrase.children) == 1:
        return _indefinite(first)
    if forms[0] in _DETERMINERS and forms[1] == "of" and (whole := trees.noun_phrase_in(phrase, words[2:])):
        return _indefinite(whole)
    if isinstance(first, Leaf) and forms[0] in _DETERMINERS and last.category in (N, NP):
        return _indefinite(last)
    if first.category == NP and isinstance(last.category, Functor):
        return replace(phrase, children=(_indefinite(first), last))
    return phrase


def _singular(noun: Tree) -> Tree:
    head, words = trees.head(noun), leaves(noun)
    if head.token.pos == "NNS" and words[0].token.pos == "CD" and words[1].token.pos != "NN":
        noun = trees.without(noun, words[:1]) or noun
    lemma = lemmatise(head.token.word, head.token.pos).lower()
    if lemma in _VAGUE_NOUNS:
        return trees.with_leaf(noun, head, trees.word(ANYTHING, head.category, "NN"))
    if head.token.pos not in ("NNS", "NNPS"):
        return noun
    singular = head.token.word[:-1] if head.token.word[:-1].isupper() else lemma
    return trees.with_leaf(noun, head, Leaf(head.category, replace(head.token, word=singular, pos="NN")))
