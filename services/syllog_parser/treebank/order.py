"""Binarisation: the order in which a head takes its dependents."""

from enum import IntEnum, auto

from syllog.ccg.category import NP, Category, N, target
from syllog_parser.treebank.phrases import is_nominal, own_category
from syllog_parser.treebank.words import Role, Word


class Level(IntEnum):
    """Lower levels combine first. Word order overrides it: a dependent never precedes a nearer one."""

    WORD = auto()  # parts of names and fixed expressions
    ATTRIBUTE = auto()  # adjectives, compounds, degree words
    COMPLEMENT = auto()  # whatever follows the head
    QUANTITY = auto()  # numerals, and adverbs before a verb
    DETERMINER = auto()
    NOUN_PHRASE = auto()  # predeterminers, appositions
    PREPOSITION = auto()
    COPULA = auto()
    PREDICATE = auto()  # obliques of a predicate noun
    AUXILIARY = auto()
    VERB_PHRASE = auto()  # subordinate clauses, which are outside a negation
    SUBJECT = auto()
    SUBORDINATOR = auto()
    SENTENCE = auto()


_BY_ROLE = {
    Role.DETERMINER: Level.DETERMINER,
    Role.NAME: Level.WORD,
    Role.CONJUNCTION: Level.SENTENCE,
}
_QUANTITIES = frozenset({"many", "few", "fewer", "several", "most", "more", "less", "only", "first", "last"})


def ordered_dependents(word: Word) -> list[Word]:
    """From the innermost outwards."""
    levels: dict[Word, float] = {dependent: _level(word, dependent) for dependent in word.dependents}
    for conjunct in word.playing(Role.CONJUNCT):
        levels[conjunct] = _coordination_level(word, conjunct, levels)
    return sorted(word.dependents, key=_ranks(word, levels).__getitem__)


def _ranks(word: Word, levels: dict[Word, float]) -> dict[Word, tuple[float, bool, int]]:
    ranks = {}
    left = [dependent for dependent in reversed(word.dependents) if dependent.precedes_head]
    for side in (left, word.dependents[len(left) :]):
        level = 0.0
        for distance, dependent in enumerate(side):
            level = max(level, levels[dependent])
            ranks[dependent] = (level, side is left, distance)
    return ranks


def _level(head: Word, word: Word) -> Level:
    if word.role is Role.PUNCTUATION:
        outer = (
            head.dependents[: head.dependents.index(word)]
            if word.precedes_head
            else head.dependents[head.dependents.index(word) :]
        )
        at_edge = all(other.role is Role.PUNCTUATION for other in outer)
        return Level.SENTENCE if at_edge else Level.WORD
    if word.role in _BY_ROLE:
        return _BY_ROLE[word.role]
    if word.kind in ("fixed", "flat", "goeswith"):
        return Level.WORD
    if word.role is Role.MARKER:
        return Level.PREPOSITION if word.kind == "case" else Level.SUBORDINATOR
    if word.role is Role.AUXILIARY:
        return Level.COPULA if word.kind == "cop" else Level.AUXILIARY
    return _level_before(head, word) if word.precedes_head else _level_after(head, word)


def _level_before(head: Word, word: Word) -> Level:
    if word.role is Role.SUBJECT:
        return Level.SUBJECT
    structure = head.playing(Role.DETERMINER, Role.MARKER, Role.AUXILIARY, Role.SUBJECT)
    initial = all(word.position < other.position for other in structure)
    if word.kind in ("cc", "discourse", "vocative", "parataxis") and word.relation != "cc:preconj":
        return Level.SENTENCE if initial else Level.QUANTITY
    if word.kind == "advcl" and initial:
        return Level.SUBORDINATOR
    if is_nominal(head):
        if word.kind in ("advmod", "det", "cc") and head.upos != "NUM":
            return Level.NOUN_PHRASE
        return (
            Level.QUANTITY
            if word.kind == "nummod" or word.lower in _QUANTITIES or word.tag == "JJS"
            else Level.ATTRIBUTE
        )
    if head.upos in ("VERB", "AUX") or head.playing(Role.ARGUMENT):
        return Level.ATTRIBUTE if word.kind == "compound" else Level.QUANTITY
    return Level.ATTRIBUTE


def _level_after(head: Word, word: Word) -> Level:
    later = [other for other in head.dependents if other.position >= word.position]
    if any(other.role in (Role.ARGUMENT, Role.SUBJECT) for other in later) and not is_nominal(head):
        return Level.COMPLEMENT
    if word.kind in ("parataxis", "vocative", "discourse", "list") and word.role is Role.MODIFIER:
        return Level.VERB_PHRASE if head.having("mark", "wh") else Level.SENTENCE
    if (
        word.kind == "advcl"
        and word.having("mark", "wh")
        and not any(mark.lower in ("than", "as", "to") for mark in word.having("mark"))
    ):
        return Level.VERB_PHRASE if head.upos == "VERB" or head.having("cop") else Level.COMPLEMENT
    if is_nominal(head) and word.role is Role.MODIFIER:
        if head.having("cop") and word.kind in ("obl", "advcl", "advmod", "ccomp", "xcomp"):
            return Level.PREDICATE
        if word.kind == "appos":
            return Level.NOUN_PHRASE
    return Level.COMPLEMENT


def _coordination_level(head: Word, conjunct: Word, levels: dict[Word, float]) -> float:
    """The outermost place where the two sides are alike; what lies further out is shared."""
    wanted = own_category(conjunct, ordered_dependents(conjunct))
    earlier = {word: rank for word, rank in _ranks(head, levels).items() if word.position < conjunct.position}
    order = sorted(earlier, key=earlier.__getitem__)
    floor = max([Level.COMPLEMENT, *(earlier[word][0] for word in order if not word.precedes_head)])
    places = sorted(
        {floor, *(rank[0] for rank in earlier.values() if floor < rank[0] < Level.SENTENCE)}, reverse=True
    )
    if is_nominal(head) and is_nominal(conjunct) and not _shares_determiner(head, conjunct):
        places = [max(place, Level.DETERMINER) for place in places]
        wanted = as_noun_phrase(wanted)
    inside = {place: [word for word in order if earlier[word][0] <= place] for place in places}
    own = {place: own_category(head, inside[place]) for place in places}
    alike = [place for place in places if wanted in (own[place], as_noun_phrase(own[place]))]
    unshared = [place for place in alike if not any(_is_shared(word, conjunct) for word in inside[place])]
    if alike:
        return (unshared or alike[::-1])[0] + 0.5
    if conjunct.playing(Role.SUBJECT) or target(wanted).feature in ("q", "wq"):
        return max(floor, Level.SUBJECT) + 0.5
    return max(floor, Level.AUXILIARY if target(wanted).feature == "dcl" else Level.PREPOSITION) + 0.5


def as_noun_phrase(category: Category) -> Category:
    return NP if category is N else category


def _shares_determiner(head: Word, conjunct: Word) -> bool:
    """As in "a cup and saucer", but not "a shirt and jeans" or "the robot and Ann"."""
    if not head.playing(Role.DETERMINER) or conjunct.playing(Role.DETERMINER) or conjunct.having("nummod"):
        return False
    modified = any(
        word.role is Role.MODIFIER
        for word in head.dependents
        if head.position < word.position < conjunct.position
    )
    return head.tag == conjunct.tag and not modified


def _is_shared(word: Word, conjunct: Word) -> bool:
    if not word.precedes_head or conjunct.having(word.relation):
        return False
    if word.role is Role.AUXILIARY or word.lower in ("never", "not"):
        return any(c.lower in ("and", "or", "nor") for c in conjunct.having("cc")) and not conjunct.having(
            "nsubj", "aux", "cop"
        )
    return word.relation in ("cc:preconj", "advcl")
