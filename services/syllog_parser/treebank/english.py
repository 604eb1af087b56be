"""English derivations, with categories assigned from the top down."""

from syllog.ccg.category import (
    BACKWARD,
    CONJ,
    FORWARD,
    NP,
    Atom,
    Category,
    Functor,
    N,
    Slash,
    target,
    without_features,
)
from syllog.ccg.grammar import ENGLISH
from syllog.ccg.tree import Tree
from syllog_parser.treebank.gaps import extract
from syllog_parser.treebank.order import as_noun_phrase, ordered_dependents
from syllog_parser.treebank.phrases import (
    ADJECTIVAL,
    is_nominal,
    outermost_structure,
    own_category,
)
from syllog_parser.treebank.rewrite import rewrite
from syllog_parser.treebank.steps import Steps, leaf
from syllog_parser.treebank.words import Role, Unconvertible, Word

_NOUN_MODIFIER = Functor(N, FORWARD, N)
_PUNCTUATION = {",": ",", ".": ".", "-LRB-": "LRB", "-RRB-": "RRB", "``": "LQU", "''": "RQU"}


def derive(root: Word) -> Tree:
    return _Deriver(ENGLISH).argument(rewrite(root))


def _slash_towards(word: Word) -> Slash:
    """The slash with which the head looks for this dependent."""
    return BACKWARD if word.precedes_head else FORWARD


def _slash_from(word: Word) -> Slash:
    return FORWARD if word.precedes_head else BACKWARD


def _takes_any_category(word: Word, dependents: list[Word]) -> bool:
    """Adverbs, attributes and function words get their category from their use, with no unary rule."""
    outer = outermost_structure(dependents)
    if outer and word.role is not Role.AUXILIARY:
        return outer.role is Role.MARKER or (outer.role is Role.DETERMINER and word.kind == "wh")
    if word.role in (Role.SUBJECT, Role.ARGUMENT) or word.head is None:
        return False
    if word.role is Role.CONJUNCT:
        return _takes_any_category(word.head, [])
    if word.role is not Role.MODIFIER or word.kind in ("compound", "nummod", "flat", "det", "goeswith", "cc"):
        return True
    if word.kind in ("amod", "nmod") and (word.kind == "amod" or is_nominal(word.head)):
        return word.precedes_head
    if word.kind in ("advmod", "discourse", "reparandum") or word.upos in ("NUM", "SYM", "X"):
        return True
    return not is_nominal(word) and word.upos not in ("VERB", "AUX", "ADJ")


def _modified(category: Category, head: Word, modifier: Word) -> Category:
    """The X of a modifier X|X. A verb's modifiers ignore its features and the complements it still lacks."""
    if category is ADJECTIVAL and modifier.precedes_head:
        return category
    is_function_word = head.role in (Role.MARKER, Role.DETERMINER)
    if target(category).feature and target(category).base == "S" and not is_function_word:
        while isinstance(category, Functor) and category.slash == FORWARD:
            category = category.result
    return without_features(category)


class _Deriver(Steps):
    def argument(self, word: Word) -> Tree:
        dependents = ordered_dependents(word)
        category = as_noun_phrase(own_category(word, dependents))
        if word.role is Role.SUBJECT and word.tag != "EX":
            category = NP
        tree = self.whole(word, category)
        return extract(tree, self.join) if word.binds_gap else tree

    def whole(self, word: Word, goal: Category) -> Tree:
        dependents = ordered_dependents(word)
        derive = self.spine if _takes_any_category(word, dependents) else self.phrase
        return derive(word, dependents, goal)

    def phrase(self, word: Word, dependents: list[Word], goal: Category) -> Tree:
        """Derives `goal`, changing the phrase's own category if it must."""
        own = own_category(word, dependents)
        if own is goal:
            return self.spine(word, dependents, goal)
        if dependents and dependents[-1].role is Role.PUNCTUATION:
            return self.step(word, dependents, goal, settled=False)
        if own is N and goal is NP and dependents and _outside_noun(word, dependents):
            return self.step(word, dependents, goal, settled=False)
        child = self.phrase(word, dependents, NP if own is N and goal is not NP else own)
        if word.binds_gap and word.role is Role.MODIFIER:
            child = extract(child, self.join)
        return self.change(child, goal)

    def spine(self, word: Word, dependents: list[Word], goal: Category) -> Tree:
        if dependents:
            return self.step(word, dependents, goal, settled=True)
        return leaf(word, goal)

    def step(self, word: Word, dependents: list[Word], goal: Category, settled: bool) -> Tree:
        """Splits off the outermost dependent."""
        *inner, outer = dependents
        derive_rest = self.spine if settled else self.phrase
        match outer.role:
            case Role.SUBJECT | Role.ARGUMENT:
                side = self.argument(outer)
                rest = self.spine(word, inner, Functor(goal, _slash_towards(outer), side.category))
            case Role.DETERMINER | Role.AUXILIARY | Role.MARKER:
                rest = self.complement_of_function_word(word, inner, outer)
                side = self.whole(outer, Functor(goal, _slash_from(outer), rest.category))
            case Role.NAME:
                if goal not in (N, NP, _NOUN_MODIFIER):
                    raise Unconvertible("a name as a modifier")
                side = self.whole(outer, _NOUN_MODIFIER if goal is _NOUN_MODIFIER else N)
                rest = self.spine(word, inner, goal if goal is _NOUN_MODIFIER else Functor(goal, FORWARD, N))
            case Role.CONJUNCT:
                rest = derive_rest(word, inner, goal)
                side = self.conjunct(outer, own_category(word, inner), goal)
            case Role.PUNCTUATION:
                rest = derive_rest(word, inner, goal)
                side = self.punctuation(outer)
            case _:
                rest = derive_rest(word, inner, goal)
                side = self.modifier(word, outer, goal)
        return self.join(goal, side, rest, 1) if outer.precedes_head else self.join(goal, rest, side, 0)

    def complement_of_function_word(self, word: Word, inner: list[Word], function_word: Word) -> Tree:
        if function_word.role is Role.DETERMINER:
            return self.spine(word, inner, N)
        own = own_category(word, inner)
        rest = self.phrase(word, inner, NP) if own is N else self.spine(word, inner, own)
        return extract(rest, self.join) if function_word.binds_gap else rest

    def modifier(self, head: Word, word: Word, goal: Category) -> Tree:
        nested_compound = head.kind == "compound" and word.kind in ("compound", "amod") and word.precedes_head
        if goal is _NOUN_MODIFIER and nested_compound:
            return self.whole(word, goal)  # composed, so that every word of a compound is N/N
        modified = _modified(goal, head, word)
        return self.whole(word, Functor(modified, _slash_from(word), modified))

    def punctuation(self, word: Word) -> Tree:
        return self.whole(word, Atom(";" if word.text == ";" else _PUNCTUATION.get(word.tag, ":")))

    def conjunct(self, word: Word, first: Category, goal: Category) -> Tree:
        """Derives `goal\\goal` from a later conjunct, given the first one's own category."""
        dependents = ordered_dependents(word)
        joined = Functor(goal, BACKWARD, goal)
        conjunction = next(iter(word.playing(Role.CONJUNCTION)), None)
        before = [d for d in dependents if conjunction and d.position < conjunction.position]
        inner = [d for d in dependents if d is not conjunction and d not in before]
        own = own_category(word, inner)
        if goal is NP and as_noun_phrase(own) is NP:
            tree = self.phrase(word, inner, goal)
        elif own is first or (_takes_any_category(word, inner) and not outermost_structure(inner)):
            tree = self.spine(word, inner, goal)
        else:
            tree = self.phrase(word, inner, as_noun_phrase(own))
        if conjunction is None:
            alike = tree.category is goal
            modified = without_features(goal)
            tree = self.change(tree, joined if alike else Functor(modified, BACKWARD, modified))
        else:
            # Between unlike phrases ("tall and in red") the conjunction has a category of its own.
            category = CONJ if tree.category is goal else Functor(joined, FORWARD, tree.category)
            tree = self.join(joined, self.whole(conjunction, category), tree, 1)
        for mark in before:
            if mark.role is not Role.PUNCTUATION:
                raise Unconvertible("a word before a conjunction")
            tree = self.join(joined, self.punctuation(mark), tree, 1)
        return tree


def _outside_noun(word: Word, dependents: list[Word]) -> bool:
    """Whether the outermost dependent of a noun with no determiner belongs to the NP rather than the N."""
    return any(
        d.role is Role.CONJUNCT
        or d.kind in ("appos", "parataxis", "list", "discourse", "vocative", "cc")
        or (d.precedes_head and d.kind in ("advmod", "det") and word.upos != "NUM")
        for d in dependents
    )
