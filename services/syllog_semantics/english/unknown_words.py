"""A word that no dictionary has may be a misspelt "not" or "allegedly", whatever the parser made of it.

As a noun, a predicate or a modifier it matches only itself. As an apposition, a participle after a noun or a
second predicate it could be dropped, so there the sentence is not understood.
"""

from functools import lru_cache

from syllog.ccg.category import NP, Functor, is_modifier, target
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Tree, leaves, subtrees
from syllog.lexical.morphology import is_known, lemmatise
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import LOST, Lexeme

_SHORTEST = 3


def read_unknown_words(tree: Tree, lexemes: list[Lexeme], grammar: Grammar) -> None:
    unknown = [
        index
        for index, word in enumerate(lexemes)
        if not (word.mark or word.unit) and word.number is None and _is_unknown(word.word, grammar)
    ]
    if not unknown:
        return
    all_leaves = leaves(tree)
    parents = {
        id(child): node for node in subtrees(tree) if isinstance(node, Node) for child in node.children
    }
    for index in unknown:
        before, after = lexemes[:index][-1:], lexemes[index + 1 : index + 2]
        if _is_stray(all_leaves[index], parents, before, after):
            lexemes[index].mark, lexemes[index].property = LOST, None


@lru_cache(maxsize=20_000)
def _is_unknown(word: str, grammar: Grammar) -> bool:
    if len(word) < _SHORTEST or not (word.isalpha() and word.islower()):
        return False
    if any(
        word in listed for listed in (grammar.kinds, grammar.classes, grammar.relations, grammar.templates)
    ):
        return False
    stems = {word, *(lemmatise(word, tag) for tag in ("VBD", "VBG", "VBZ", "JJR", "JJS"))}
    return not any(is_known(stem, "n", "v", "a") or stem in grammar.templates for stem in stems)


def _is_stray(leaf: Leaf, parents: dict[int, Node], before: list[Lexeme], after: list[Lexeme]) -> bool:
    phrase: Tree = leaf
    while (parent := parents.get(id(phrase))) and len(parent.children) == 1:
        phrase = parent
    category, follows_noun = phrase.category, any(word.tag.startswith("NN") for word in before)
    if is_modifier(category) and isinstance(category, Functor):
        is_changed = isinstance(phrase, Node) and phrase.rule is Rule.TYPE_CHANGING
        return is_changed or category.argument is NP
    if category is NP:
        return any(word.tag in ("DT", "PRP$", "NNP") for word in after) or follows_noun
    if target(category).base == "N":  # "the patient snerfly has eaten"
        if [word.tag for word in before] == ["JJ"] and _is_bare_predicate(leaf, parents):
            return True  # "is open snerf"
        return (follows_noun and leaf.token.word.endswith("ly")) or any(w.form == "there" for w in before)
    if target(category).feature in ("adj", "pss", "ng", "pt") and isinstance(category, Functor):
        return not any(word.tag in ("RB", "CC", ",") or "@auxiliary" in word.classes for word in before)
    return False


def _is_bare_predicate(noun: Leaf, parents: dict[int, Node]) -> bool:
    """Whether the noun and its adjective follow "is" with no article."""
    phrase = parents.get(id(parents[id(noun)]))
    clause = parents.get(id(phrase))
    is_bare = phrase is not None and phrase.rule is Rule.TYPE_CHANGING and noun.token.pos == "NN"
    return is_bare and clause is not None and leaves(clause)[0].token.lemma == "be"
