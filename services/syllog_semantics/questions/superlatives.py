"""Finds "the heaviest", "the heavier" or "nearest to the door" in a phrase, and takes it out."""

from typing import NamedTuple

from syllog.ccg.category import N
from syllog.ccg.tree import Leaf, Tree, leaves
from syllog.lexical.morphology import is_known, lemmatise
from syllog.logic.vocabulary import symbol_for
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.questions import trees
from syllog_semantics.questions.descriptions import ANYTHING
from syllog_semantics.scoping.scales import scale_of

_ANALYTIC = {"most": True, "more": True, "least": False, "less": False}
_LEAD_INS = frozenset(("the", "that", "which", "who", "is", "are", "'s", "has", "have", "with"))
_HAVING = frozenset(("has", "have", "with"))
_OPEN_A_PHRASE = ("IN", "TO", "WDT", "WP", "VBZ", "VBP", "VBD")


class Superlative(NamedTuple):
    word: str
    scale: str  # empty if the attribute tells it
    is_upward: bool
    rest: Tree | None  # what is left of the phrase
    attribute: str = ""
    landmark: Tree | None = None


def superlative_in(phrase: Tree, grammar: Grammar) -> Superlative | None:
    """In a noun phrase or a verb phrase, but not one that describes some other thing in it."""
    words, forms = leaves(phrase), trees.forms(phrase)
    index = next((i for i, word in enumerate(words) if _is_degree(word, grammar)), None)
    if index is None or "than" in forms[index:] or forms[index - 1 : index] == ["at"]:
        return None
    start = index
    while start and forms[start - 1] in _LEAD_INS:
        start -= 1
    is_predicate = phrase.category == trees.VERB_PHRASE
    if any(word.token.pos in _OPEN_A_PHRASE for word in words[is_predicate:start]):
        return None
    end, adjective, is_upward = index + 1, _positive(words[index], grammar), True
    if forms[index] in _ANALYTIC:
        is_upward, adjective = _ANALYTIC[forms[index]], ""
        if end < len(words) and words[end].token.pos.startswith(("JJ", "RB", "VBN")):
            end, adjective = end + 1, forms[end]
        elif start and is_predicate:  # "weighs the most"
            adjective = grammar.tables["measure_verbs"].get(lemmatise(forms[0], "VBZ"), "")
    scale, points_up = scale_of(adjective, grammar)
    found = Superlative(" ".join(forms[index:end]), scale, is_upward == points_up, None)
    after = words[end:]
    before = trees.without(phrase, words[start:]) if not is_predicate else None
    if not _HAVING.isdisjoint(forms[start:index]) and after:
        if not all(word.token.pos.startswith("NN") for word in after):
            return None
        noun = symbol_for(lemmatise(forms[-1], after[-1].token.pos))
        return found._replace(scale="", attribute=noun, rest=before)
    if after and forms[end] in ("to", "from") and (landmark := trees.noun_phrase_in(phrase, after[1:])):
        return found._replace(scale="distance", landmark=landmark, rest=before)
    if after and forms[end] in ("of", "among") and (group := trees.noun_phrase_in(phrase, after[1:])):
        return found._replace(rest=group)
    if not after:
        return found._replace(rest=before)
    if is_predicate:  # "is the shortest beam"
        named = trees.noun_phrase_in(phrase, words[1:])
        return superlative_in(named, grammar) if named and start == 0 else None
    if trees.head(phrase) is words[end - 1]:  # "the heaviest on the shelf"
        phrase = trees.with_leaf(phrase, words[end - 1], trees.word(ANYTHING, N, "NN"))
    return found._replace(rest=trees.without(phrase, words[index:end]))


def _is_degree(word: Leaf, grammar: Grammar) -> bool:
    form = word.token.word.lower()
    if form in _ANALYTIC or word.token.pos in ("JJR", "JJS", "RBR", "RBS"):
        return True
    is_graded = form.endswith(("est", "er")) and not is_known(form, "n") and not is_known(form, "v")
    return (
        is_graded and _positive(word, grammar) != form and form not in ("other", "former", "inner", "outer")
    )


def _positive(word: Leaf, grammar: Grammar) -> str:
    form = word.token.word.lower()
    positive: str = grammar.tables["irregular"].get(form, "")
    return positive or lemmatise(form, "JJS" if form.endswith("st") else "JJR")
