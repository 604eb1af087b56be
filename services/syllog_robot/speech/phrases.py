"""A derivation as a row of phrases. Where the parser hung each one is kept, as a preference."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from syllog.ccg.category import CONJ, Atom, Category, Functor, is_modifier, is_punctuation, target
from syllog.ccg.rules import Rule
from syllog.ccg.tree import Leaf, Node, Token, Tree, leaves
from syllog_robot.speech import words

SLOT = "SLOT"  # the tag of a slot's name in an example


class Kind(Enum):
    NOUN = auto()  # up to its head and id: "the red cup", "bin A3"
    VERB = auto()
    WORD = auto()  # an adverb, particle or adjective
    CONJUNCTION = auto()
    COMMA = auto()
    CLAUSE = auto()  # a subordinate one, with its marker as `relation`
    RELATIVE = auto()  # a clause or participle that describes a noun
    BREAK = auto()  # between two main clauses


@dataclass(frozen=True, slots=True)
class Phrase:
    kind: Kind
    tokens: tuple[Token, ...]
    head: Token
    marker: tuple[Token, ...] = ()  # the preposition or subordinator, as spoken
    relation: str = ""
    role: str = ""
    on_noun: bool = False
    form: str = ""  # a verb's feature: b, dcl, ng, pss, ...
    governed: bool = False  # a break within the reach of an earlier subject or auxiliary
    inner: tuple["Phrase", ...] = ()  # a clause's phrases, or what describes an antecedent
    pronoun: Token | None = None
    is_implied: bool = False  # taken out of the verb's own noun: the "two" of "take two photos"

    @property
    def word(self) -> str:
        return spelling(self.head)

    @property
    def words(self) -> list[str]:
        return [spelling(token) for token in self.tokens]

    @property
    def spoken(self) -> tuple[Token, ...]:
        return (*self.marker, *self.tokens)


def spelling(token: Token) -> str:
    return token.word.lower().replace("’", "'")


def single(kind: Kind, token: Token) -> Phrase:
    return Phrase(kind, (token,), token)


def tokens_of(phrases: Iterable[Phrase]) -> list[Token]:
    return [token for phrase in phrases for token in phrase.spoken]


def subordinate(opener: Phrase, inner: Sequence[Phrase]) -> Phrase:
    tokens = tuple(tokens_of(inner))
    return Phrase(Kind.CLAUSE, tokens, opener.head, opener.tokens, opener.word, inner=tuple(inner))


def has_verb(phrases: Iterable[Phrase]) -> bool:
    return any(phrase.kind is Kind.VERB for phrase in phrases)


def flatten(tree: Tree) -> list[Phrase]:
    if isinstance(tree, Leaf):
        return [_word(tree)]
    if len(tree.children) == 1:
        return _changed(tree, tree.children[0])
    left, right = tree.children
    if tree.rule is not Rule.FRAGMENT and _is_nominal(tree.category) and (noun := _noun(tree)):
        return noun
    before, after = flatten(left), flatten(right)
    if _opens_clause(left, before, after):
        return [subordinate(before[0], after)]
    if has_verb(after) and (_is_adjoined(right) or tree.rule is Rule.FRAGMENT):
        return [*before, _break(after[0].head), *after]
    if has_verb(before) and has_verb(after) and _is_adjoined(left):
        return [*before, _break(after[0].head), *after]
    if has_verb(before) or (isinstance(right.category, Functor) and _is_nominal(left.category)):
        after = [replace(phrase, governed=True) if phrase.kind is Kind.BREAK else phrase for phrase in after]
    return before + after


def _tokens(tree: Tree) -> tuple[Token, ...]:
    return tuple(leaf.token for leaf in leaves(tree))


def _break(token: Token) -> Phrase:
    return Phrase(Kind.BREAK, (), token)


def _is_nominal(category: Category) -> bool:
    return isinstance(category, Atom) and category.base in ("N", "NP")


def _word(leaf: Leaf) -> Phrase:
    token, result = leaf.token, target(leaf.category)
    if is_punctuation(leaf.category) or token.word in ",;":
        return single(Kind.CONJUNCTION if leaf.category is CONJ else Kind.COMMA, token)
    if leaf.category is CONJ:
        return single(Kind.CONJUNCTION, token)
    if _is_nominal(leaf.category):
        return single(Kind.NOUN, token)
    is_clausal = result.base == "S" and result.feature not in (None, "adj", "to", "em", "qem", "for")
    is_base = result.feature == "b" and token.pos not in ("RB", "TO", "IN")
    if is_clausal and (is_base or token.pos.startswith(("VB", "MD"))):
        return Phrase(Kind.VERB, (token,), token, form=result.feature or "")
    return single(Kind.WORD, token)


def _changed(tree: Node, child: Tree) -> list[Phrase]:
    phrases = flatten(child)
    result = target(child.category)
    if (
        result.base != "S"
        or not has_verb(phrases)
        or tree.category == Functor(child.category, "\\", child.category)
    ):
        return phrases
    describes_noun = _is_nominal(target(tree.category)) and is_modifier(tree.category)
    if result.feature == "to" and not describes_noun:
        to, *rest = _tokens(child)
        return [Phrase(Kind.CLAUSE, tuple(rest), to, (to,), "to", inner=tuple(phrases[1:]))]
    has_gap = isinstance(child.category, Functor) and child.category.slash == "/"
    if is_modifier(tree.category) and (result.feature in ("ng", "pss", "to") or has_gap):
        if phrases[0].word in words.ROLES:  # "using the sponge"
            return [single(Kind.WORD, phrases[0].head), *phrases[1:]]
        return [replace(_relative(child), form=phrases[0].form, inner=tuple(phrases))]
    return phrases


def _relative(tree: Tree) -> Phrase:
    tokens = _tokens(tree)
    return Phrase(Kind.RELATIVE, tokens, tokens[0], on_noun=True)


def _noun(tree: Node) -> list[Phrase] | None:
    """A noun with what precedes it and its id, then each phrase that follows it."""
    left, right = tree.children
    if tree.rule in (Rule.LEFT_PUNCTUATION, Rule.RIGHT_PUNCTUATION):
        return None
    if _is_nominal(right.category):
        first, *rest = flatten(right)
        prefix = _tokens(left)
        if spelling(prefix[0]) in ("not", "except", "also", "finally", *words.LINKS):
            return None
        if first.kind is not Kind.NOUN:
            return [Phrase(Kind.NOUN, prefix + _tokens(right), _tokens(right)[-1])]
        return [replace(first, tokens=prefix + first.tokens), *rest]
    if not _is_nominal(left.category):
        return None
    before, after = flatten(left), flatten(right)
    if has_verb(after):
        if _is_adjoined(right):
            return None
        if after[0].word not in (words.CONDITIONS | words.ROLES.keys()):
            after = [_relative(right)]
    elif after[0].kind is Kind.CLAUSE and after[0].relation in ("that", "which", "who", "where"):
        after = [_relative(right)]
    elif before[-1].kind is Kind.NOUN and _is_label(after[0], right):
        before[-1] = replace(before[-1], tokens=before[-1].tokens + after[0].tokens)
        after = after[1:]
    return [*before, *(replace(phrase, on_noun=True) for phrase in after)]


def _is_label(phrase: Phrase, tree: Tree) -> bool:
    """The "A3" of "bin A3"."""
    if phrase.kind not in (Kind.NOUN, Kind.WORD) or phrase.word in words.ROLES:
        return False
    if len(phrase.tokens) > 1:
        return phrase.words[0] == "number" or all(map(words.is_numeral, phrase.words))
    return (
        phrase.head.pos in ("CD", "NNP", "NN", "SYM", "LS")
        and phrase.word not in words.TIMES | words.DIRECTIONS.keys()
    ) or (len(phrase.word) == 1 and isinstance(tree, Leaf))


def _opens_clause(left: Tree, before: Sequence[Phrase], after: Sequence[Phrase]) -> bool:
    return (
        isinstance(left, Leaf)
        and isinstance(left.category, Functor)
        and before[0].word in words.SUBORDINATORS
        and not is_modifier(left.category)
        and target(left.category).feature not in ("wq", "adj")
        and (has_verb(after) or (target(left.category.argument).base == "S" and before[0].word != "as"))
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
        isinstance(first, Leaf) and spelling(first.token) in ("so", ",", ";", ":", "-", "—", "–", "--")
    )
