"""A derivation as a row of phrases. Where the parser hung each one is kept, as a preference."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from syllog.ccg.category import CONJ, Atom, Category, Functor, is_modifier, is_punctuation, target
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Tree, leaves
from syllog.lexical import function_words
from syllog.meaning.phrases import Kind, Phrase, Word, Words, has_verb, words_of
from syllog_semantics.commands.nouns import is_id, is_number

_OUTSIDE_A_NOUN = function_words.LINKS | {"not", "except", "also", "finally"}


@dataclass(frozen=True)
class Flattener:
    """`said` has the words of each leaf, by its offset. A number of several words is one leaf."""

    said: Mapping[int, Words]

    def flatten(self, tree: Tree) -> list[Phrase]:
        if isinstance(tree, Leaf):
            return [self._leaf(tree)]
        if len(tree.children) == 1:
            return self._changed(tree, tree.children[0])
        left, right = tree.children
        if tree.rule is not Rule.FRAGMENT and _is_nominal(tree.category) and (noun := self._noun(tree)):
            return noun
        before, after = self.flatten(left), self.flatten(right)
        if _opens_clause(left, before, after):
            return [subordinate(before[0], after)]
        if has_verb(after) and (_is_adjoined(right) or tree.rule is Rule.FRAGMENT):
            return [*before, _break(after[0].head), *after]
        if has_verb(before) and has_verb(after) and _is_adjoined(left):
            return [*before, _break(after[0].head), *after]
        if has_verb(before) or (isinstance(right.category, Functor) and _is_nominal(left.category)):
            after = [replace(one, is_governed=True) if one.kind is Kind.BREAK else one for one in after]
        return before + after

    def words(self, tree: Tree) -> Words:
        return tuple(word for leaf in leaves(tree) for word in self.said[leaf.token.start])

    def _leaf(self, leaf: Leaf) -> Phrase:
        words, result = self.said[leaf.token.start], target(leaf.category)
        word = words[-1]
        if len(words) > 1 or word.kind:
            return Phrase(Kind.NOUN, words, word)
        if leaf.category is CONJ:
            return Phrase.of(Kind.CONJUNCTION, word)
        if is_punctuation(leaf.category) or word.text in (",", ";"):
            return Phrase.of(Kind.COMMA, word)
        if _is_nominal(leaf.category):
            return Phrase.of(Kind.NOUN, word)
        is_clausal = result.base == "S" and result.feature not in (None, "adj", "to", "em", "qem", "for")
        is_base = result.feature == "b" and word.pos not in ("RB", "TO", "IN")
        if is_clausal and (is_base or word.pos.startswith(("VB", "MD"))):
            return Phrase(Kind.VERB, words, word, feature=result.feature or "")
        return Phrase.of(Kind.WORD, word)

    def _changed(self, tree: Node, child: Tree) -> list[Phrase]:
        phrases = self.flatten(child)
        result = target(child.category)
        is_conjunct = tree.category == Functor(child.category, "\\", child.category)
        if result.base != "S" or not has_verb(phrases) or is_conjunct:
            return phrases
        describes_noun = _is_nominal(target(tree.category)) and is_modifier(tree.category)
        if result.feature == "to" and not describes_noun:
            to, *rest = self.words(child)
            return [Phrase(Kind.CLAUSE, tuple(rest), to, (to,), "to", inner=tuple(phrases[1:]))]
        has_gap = isinstance(child.category, Functor) and child.category.slash == "/"
        if is_modifier(tree.category) and (result.feature in ("ng", "pss", "to") or has_gap):
            if phrases[0].form in function_words.ROLES:  # "using the sponge"
                return [Phrase.of(Kind.WORD, phrases[0].head), *phrases[1:]]
            return [replace(self._relative(child), feature=phrases[0].feature, inner=tuple(phrases))]
        return phrases

    def _relative(self, tree: Tree) -> Phrase:
        words = self.words(tree)
        return Phrase(Kind.RELATIVE, words, words[0], on_noun=True)

    def _noun(self, tree: Node) -> list[Phrase] | None:
        """A noun with what precedes it and its id, then each phrase that follows it."""
        left, right = tree.children
        if tree.rule in (Rule.LEFT_PUNCTUATION, Rule.RIGHT_PUNCTUATION):
            return None
        if _is_nominal(right.category):
            first, *rest = self.flatten(right)
            prefix = self.words(left)
            if prefix[0].form in _OUTSIDE_A_NOUN:
                return None
            if first.kind is not Kind.NOUN:
                return [Phrase(Kind.NOUN, prefix + self.words(right), self.words(right)[-1])]
            return [replace(first, words=prefix + first.words), *rest]
        if not _is_nominal(left.category):
            return None
        before, after = self.flatten(left), self.flatten(right)
        if has_verb(after):
            if _is_adjoined(right):
                return None
            if after[0].form not in (function_words.CONDITIONS | function_words.ROLES.keys()):
                after = [self._relative(right)]
        elif after[0].kind is Kind.CLAUSE and after[0].relation in ("that", "which", "who", "where"):
            after = [self._relative(right)]
        elif before[-1].kind is Kind.NOUN and _is_label(after[0], right):
            before[-1] = replace(before[-1], words=before[-1].words + after[0].words)
            after = after[1:]
        return [*before, *(replace(phrase, on_noun=True) for phrase in after)]


def subordinate(opener: Phrase, inner: Sequence[Phrase]) -> Phrase:
    words = tuple(words_of(inner))
    return Phrase(Kind.CLAUSE, words, opener.head, opener.words, opener.form, inner=tuple(inner))


def _break(word: Word) -> Phrase:
    return Phrase(Kind.BREAK, (), word)


def _is_nominal(category: Category) -> bool:
    return isinstance(category, Atom) and category.base in ("N", "NP")


def _is_label(phrase: Phrase, tree: Tree) -> bool:
    """The "A3" of "bin A3"."""
    if phrase.kind not in (Kind.NOUN, Kind.WORD) or phrase.form in function_words.ROLES:
        return False
    if len(phrase.words) > 1:
        is_one_leaf = isinstance(tree, Leaf) and is_id(phrase.form)
        return is_one_leaf or phrase.forms[0] == "number" or all(map(is_number, phrase.forms))
    if phrase.form in function_words.TIMES or phrase.form in function_words.DIRECTIONS:
        return False
    is_letter = len(phrase.form) == 1 and phrase.form.isalnum() and isinstance(tree, Leaf)
    return is_letter or phrase.head.pos in ("CD", "NNP", "NN", "SYM", "LS")


def _opens_clause(left: Tree, before: Sequence[Phrase], after: Sequence[Phrase]) -> bool:
    return (
        isinstance(left, Leaf)
        and isinstance(left.category, Functor)
        and before[0].form in function_words.SUBORDINATORS
        and not is_modifier(left.category)
        and target(left.category).feature not in ("wq", "adj")
        and (has_verb(after) or (target(left.category.argument).base == "S" and before[0].form != "as"))
    )


def _is_adjoined(tree: Tree) -> bool:
    """Whether it is a conjunct, or a clause set beside another, and so no complement."""
    while isinstance(tree, Node) and tree.rule in (Rule.LEFT_PUNCTUATION, Rule.RIGHT_PUNCTUATION):
        tree = tree.children[tree.rule is Rule.LEFT_PUNCTUATION]
    if not isinstance(tree, Node):
        return False
    if tree.rule is Rule.TYPE_CHANGING:
        return is_modifier(tree.category)
    first = tree.children[0]
    return tree.rule is Rule.CONJUNCTION or (
        isinstance(first, Leaf) and first.token.word.lower() in ("so", ",", ";", ":", "-", "—", "–", "--")
    )
