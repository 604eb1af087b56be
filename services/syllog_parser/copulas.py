"""Repeats the copula before predicates of unlike kinds: "is idle or a spare" is "is idle or is a spare".

CCG joins only like with like, so no derivation of the words as they stand has the right meaning.
"""

from enum import Enum, auto
from typing import NamedTuple

from syllog.lexical.morphology import is_known, lemmatise
from syllog_parser.telegraphic.vocabulary import WORDS, Line, lower, written

_COPULAS = ("is", "are", "was", "were")
_CONJUNCTIONS = ("and", "or", "nor")
_BRACKETS = ("either", "neither", "both")
_DENIED = {"and": "or", "or": "and", "nor": "and"}
_PADDING = ("not", "also", "very")
_ARTICLES = ("a", "an", "someone", "somebody", "something")
_PREPOSITIONS = WORDS["prepositions"] | {"from", "with", "without", "by", "for", "to", "of", "about", "as"}
_CLAUSE_WORDS = ("that", "who", "which", "than")
_LONGEST_BARE_NOUN_PHRASE = 3


class Kind(Enum):
    NOUN = auto()
    PLACE = auto()
    ADJECTIVE = auto()
    PASSIVE = auto()
    PROGRESSIVE = auto()


class Conjunct(NamedTuple):
    start: int  # after its conjunction and its brackets
    brackets: list[str]
    kind: Kind | None
    words: list[str]  # without padding, up to the next conjunction


def with_copulas_repeated(line: Line) -> Line:
    words = lower(line)
    if "not" in words:
        line = _with_contrast_joined(line)
        words = lower(line)
    if not any(conjunction in words for conjunction in _CONJUNCTIONS):
        return line
    for index in reversed(range(1, len(words))):
        if words[index] in _COPULAS and words[index - 1] not in ("there", *_CONJUNCTIONS):
            line = _repeated(line, index)
    return line


def _with_contrast_joined(line: Line) -> Line:
    """ "Is shut, not locked" is "is shut and is not locked"."""
    words = lower(line)
    for index in range(1, len(words) - 4):
        if words[index] in _COPULAS and words[index + 2 : index + 4] == [",", "not"]:
            sides = _conjunct(words, index + 1), _conjunct(words, index + 4)
            if all(side.kind in (Kind.ADJECTIVE, Kind.PASSIVE) for side in sides):
                return written(line[: index + 2], "and", words[index], line[index + 3 :])
    return line


def _repeated(line: Line, copula: int) -> Line:
    words = lower(line)
    is_denied = words[copula + 1 : copula + 2] in (["not"], ["n't"])
    conjuncts = _conjuncts(words, copula + 1 + is_denied)
    is_bracketed = any(conjunct.brackets for conjunct in conjuncts)
    # A participle that stands alone is an adjective to the parser.
    kinds = {(c.kind, is_bracketed and c.kind is Kind.PASSIVE and len(c.words) == 1) for c in conjuncts}
    ends = [conjunct.start - len(conjunct.brackets) - 1 for conjunct in conjuncts[1:]]
    joints, first = [words[end] for end in ends], conjuncts[0]
    if len(kinds) < 2 or (is_denied and set(joints) != ({"and"} if first.brackets == ["both"] else {"or"})):
        return line
    said = written(line[:copula], _opening(first, words[copula], is_denied))
    position = first.start
    for end, conjunct in zip(ends, conjuncts[1:], strict=True):
        joint = _DENIED[words[end]] if is_denied or words[end] == "nor" else words[end]
        comma = "," * (joint == "or" and bool(conjunct.brackets) and words[end - 1] != ",")
        opening = _opening(conjunct, words[copula], is_denied or words[end] == "nor")
        said, position = written(said, line[position:end], comma, joint, opening), conjunct.start
    return written(said, line[position:])


def _opening(conjunct: Conjunct, copula: str, is_denied: bool) -> str:
    """ "Neither A nor B" is written "not A and not B", since "neither is A" would be read as an echo."""
    if is_denied or "neither" in conjunct.brackets:
        return f"{copula} not"
    return f"either {copula}" if "either" in conjunct.brackets else copula


def _conjuncts(words: list[str], start: int) -> list[Conjunct]:
    """The predicates from `start` on, for as long as each conjunction surely joins two whole ones."""
    found = [_conjunct(words, start)]
    for index in range(found[0].start, len(words)):
        following = words[index + 1 : index + 2]
        if words[index] in ("then", *WORDS["auxiliaries"]) and found[-1].kind is not Kind.NOUN:
            break
        if words[index] == "," and not any(word in _CONJUNCTIONS for word in following):
            break
        if found[-1].kind and words[index] in _CONJUNCTIONS:
            conjunct = _conjunct(words, index + 1)
            is_bracketed = any(one.brackets for one in (*found, conjunct)) or words[index] == "nor"
            if not _is_whole(found[-1], conjunct, is_bracketed):
                break
            found.append(conjunct)
    return found


def _conjunct(words: list[str], start: int) -> Conjunct:
    brackets = []
    while words[start : start + 1] and words[start] in _BRACKETS:
        brackets.append(words[start])
        start += 1
    own: list[str] = []
    for word in words[start:]:
        if word in (*_CONJUNCTIONS, ",", ".", "then"):
            break
        own += [word] * bool(own or word not in _PADDING)
    return Conjunct(start, brackets, _kind(own) if own else None, own)


def _kind(words: list[str]) -> Kind | None:
    head, *rest = words
    if head in _ARTICLES:
        has_verb = not WORDS["auxiliaries"].isdisjoint(rest) and not any(w in _CLAUSE_WORDS for w in rest)
        return None if has_verb else Kind.NOUN
    if head in _PREPOSITIONS:
        return Kind.PLACE
    if rest and rest[0] not in (*_PREPOSITIONS, *_CLAUSE_WORDS, "the", *_ARTICLES):
        return None
    if head.endswith("ing") and lemmatise(head, "VBG") != head:
        return Kind.PROGRESSIVE
    if not head.endswith("s") and lemmatise(head, "VBN") != head:
        return Kind.PASSIVE if is_known(head, "a") or rest[:1] == ["by"] or len(rest) > 1 else None
    return Kind.ADJECTIVE if is_known(head, "a") and head not in WORDS["grammatical"] else None


def _is_whole(left: Conjunct, right: Conjunct, is_bracketed: bool) -> bool:
    """Whether `right` is a predicate of its own, and no part of `left` or start of another clause."""
    if right.kind is None:
        return False
    is_closed = len(left.words) == 1 or (
        left.kind is Kind.NOUN and not any(word in (*_PREPOSITIONS, *_CLAUSE_WORDS) for word in left.words)
    )
    if right.brackets or (is_bracketed and is_closed):
        return True
    if is_bracketed:  # "either in a crate or a drum"
        return right.kind is not Kind.NOUN or left.kind not in (Kind.PLACE, Kind.PROGRESSIVE)
    if right.kind is Kind.NOUN:
        last = right.words[-1]
        is_noun = is_known(last, "n") and lemmatise(last, "VBD") == last == lemmatise(last, "VBZ")
        return is_closed and is_noun and len(right.words) <= _LONGEST_BARE_NOUN_PHRASE
    # "Was late and missed the bus" has a second verb.
    return is_closed and (right.kind is not Kind.PASSIVE or right.words[1:2] in ([], ["by"]))
