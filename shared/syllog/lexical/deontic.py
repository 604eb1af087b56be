"""Reads the words of rules: "shall not", "is strictly prohibited", "off limits to", "provided that"."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from syllog.lexical.pieces import Found, Pieces, read, table
from syllog.meaning.deontic import Force, Proviso

_Kind = TypeVar("_Kind", Force, Proviso)
_TABLE = table("deontic")


def _listed(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split(",")]


def _phrases(name: str, kind: type[_Kind]) -> dict[str, _Kind]:
    return {phrase: kind(value) for value, text in _TABLE[name].items() for phrase in _listed(text)}


MODALS, LOOSE_MODALS = _phrases("modals", Force), _phrases("loose_modals", Force)
ADJECTIVES, ACCESS = _phrases("adjectives", Force), _phrases("access", Force)
STAYING_OUT = _phrases("staying_out", Force)
PROVISOS = _phrases("provisos", Proviso)
ONLY, EMPHATIC = (frozenset(_listed(_TABLE["words"][name])) for name in ("only", "emphatic"))

_BE = ("is", "are", "be", "am", "'s", "'re")
_DENIALS = ("not", "n't", "never", "no longer")
_LONGEST = 8  # words


def read_modal(words: Sequence[str], start: int = 0, *, in_rule_book: bool = False) -> Found[Force] | None:
    """What stands before the verb of a rule: "must never", "are not allowed to", "is barred from"."""

    def modals(pieces: Pieces, index: int) -> Iterator[tuple[Force, int]]:
        yield from _among(MODALS | LOOSE_MODALS if in_rule_book else MODALS, pieces, index)
        for force, end in _after_be(ADJECTIVES, pieces, index):
            if pieces[end] in ("to", "from"):
                yield force, end + 1

    return read(modals, words[: start + _LONGEST], start)


def read_verdict(words: Sequence[str], start: int = 0) -> Found[Force] | None:
    """What is said of an act: "is prohibited", "are not allowed"."""
    return read(lambda pieces, index: _after_be(ADJECTIVES, pieces, index), words[: start + _LONGEST], start)


def read_access(words: Sequence[str], start: int = 0) -> Found[Force] | None:
    """What is said of a place, before those who may or may not enter it: "is off-limits to"."""
    return read(lambda pieces, index: _after_be(ACCESS, pieces, index), words[: start + _LONGEST], start)


def read_phrase(phrases: Mapping[str, _Kind], words: Sequence[str], start: int = 0) -> Found[_Kind] | None:
    """The longest of `PROVISOS`, or of another table, that stands at `start`."""
    return read(lambda pieces, index: _among(phrases, pieces, index), words[: start + _LONGEST], start)


def _among(phrases: Mapping[str, _Kind], pieces: Pieces, index: int) -> Iterator[tuple[_Kind, int]]:
    text = ""
    for end in range(index, len(pieces.written)):
        text = f"{text} {pieces[end]}".lstrip()
        if text in phrases:
            yield phrases[text], end + 1


def _after_be(phrases: Mapping[str, Force], pieces: Pieces, index: int) -> Iterator[tuple[Force, int]]:
    is_contracted = pieces[index] in ("isn't", "aren't")
    if pieces[index] in _BE or is_contracted:
        start = pieces.skip(index + 1, *EMPHATIC)
        denied = pieces.after(start, *_DENIALS)
        for force, end in _among(phrases, pieces, denied or start):
            yield force.denied if denied or is_contracted else force, end
