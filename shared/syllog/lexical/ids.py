"""Ids, as written ("A-12", "RM_12a") and as spoken ("a twelve", "three oh five"), and ranges of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from syllog.lexical import numbers
from syllog.lexical.numbers import is_numeral, is_whole
from syllog.lexical.pieces import DASH, Found, Pieces, numbered, parse, read, table

_WORDS = table("english")["ids"]
_LETTER_NAMES = {name: ascii_lowercase[place] for name, place in numbered(_WORDS["letters"]).items()}
_SEPARATORS = frozenset((DASH, "_", "/", ".", *_WORDS["separators"].split()))
_REPEATS: dict[str, int] = _WORDS["repeats"]
_AFTER_AN_ID = frozenset(_WORDS["after_an_id"].split())
_WRITTEN = re.compile(r"(?=.*\d)[^\W\d_][\w-]*|\d+[A-Za-z]")
_MOST_PARTS = 8
_MOST_MEMBERS = 1000

_Parts = Iterator[tuple[tuple[str, ...], int]]


@dataclass(frozen=True, slots=True)
class Id:
    """Runs of letters, in lower case, and of digits: "RM-12A" is ("rm", "12", "a")."""

    parts: tuple[str, ...]

    @classmethod
    def written(cls, text: str) -> "Id":
        """Any text that a site uses as an id, "Cold Store" too."""
        return cls(tuple(re.findall(r"[0-9]+|[^\W\d_]+", " ".join(Pieces(text.split()).written).lower())))

    @property
    def key(self) -> str:
        """The same for "A-12", "a12" and "a twelve", but not for "A-1-2"."""
        return re.sub(r"(?<=[0-9]) (?=[0-9])", "_", " ".join(self.parts)).replace(" ", "")

    @property
    def _sound(self) -> str:
        """What is left of it in speech, which drops separators and leading zeros."""
        return "".join(part.lstrip("0") or "0" for part in self.parts)


@dataclass(frozen=True, slots=True)
class IdRange:
    """ "R-7 to R-9". The ends differ only in the part at `place`."""

    first: Id
    last: Id
    place: int

    def members(self) -> list[Id]:
        parts, low, high = self.first.parts, self.first.parts[self.place], self.last.parts[self.place]
        if low.isdigit():
            between = [str(number).zfill(len(low)) for number in range(int(low), int(high) + 1)]
        else:
            between = [chr(code) for code in range(ord(low), ord(high) + 1)]
        return [Id((*parts[: self.place], part, *parts[self.place + 1 :])) for part in between]


def is_written_id(word: str) -> bool:
    """Whether the word is an id wherever it stands: "A-12", "robot_2" or "12b", but not "12"."""
    return _WRITTEN.fullmatch(word) is not None


def read_id(words: Sequence[str], start: int = 0) -> Found[Id] | None:
    """The longest id at `start`. Any number or letter can be one, so ask only where one is likely."""
    return read(_ids, words, start)


def parse_id(text: str) -> Id | None:
    return parse(_ids, text)


def read_id_range(words: Sequence[str], start: int = 0) -> Found[IdRange] | None:
    """ "R-7 to R-9", "A1–A5", "B3 through 6", "A to D"."""
    return read(_ranges, words, start)


def named_by(said: Id, known: Iterable[str]) -> list[str]:
    """The known ids that fit best: the same, else the same in speech, else but for their opening letters.

    So "three oh five" names "P-305", and "RM-305" too if both are known.
    """
    ids = {text: Id.written(text) for text in known}
    return (
        [text for text, one in ids.items() if one.key == said.key]
        or [text for text, one in ids.items() if one._sound == said._sound]
        or [
            text
            for text, one in ids.items()
            if any(
                "".join(one.parts[:start]).isalpha() and Id(one.parts[start:])._sound == said._sound
                for start in range(1, len(one.parts))
            )
        ]
    )


def _ids(pieces: Pieces, index: int) -> Iterator[tuple[Id, int]]:
    start = pieces.skip(index, "number", "no .", "#")
    for parts, end in _written(pieces, start):
        yield Id(parts), end
    for parts, end in _spoken(pieces, start, ()):
        yield Id(parts), end


def _written(pieces: Pieces, index: int) -> _Parts:
    """One word with a digit in it, or the start of such a word: "A1" in "A1-A5"."""
    for end in range(index + 1, min(index + 2 * _MOST_PARTS, len(pieces.written)) + 1):
        text = pieces.written[index:end]
        if not (text[-1].isalnum() or text[-1] in _SEPARATORS or text[-1].replace(".", "").isdigit()):
            return
        if any(map(is_numeral, text)) and text[0] not in _SEPARATORS and text[-1] not in _SEPARATORS:
            yield Id.written(" ".join(text)).parts, end
        if pieces.starts_word(end):
            return


def _spoken(pieces: Pieces, index: int, parts: tuple[str, ...]) -> _Parts:
    """Letters and digits take turns, unless a separator is spoken."""
    if len(parts) == _MOST_PARTS:
        return
    start = index + (bool(parts) and pieces[index] in _WORDS["separators"].split())
    last = parts[-1] if parts and start == index else ""
    runs = [] if last.isdigit() else [_digits(pieces, start)]
    for run, end in runs if last.isalpha() else [*runs, _letters(pieces, start, bool(parts))]:
        if run:
            yield (*parts, run), end
            yield from _spoken(pieces, end, (*parts, run))


def _letters(pieces: Pieces, index: int, is_suffix: bool) -> tuple[str, int]:
    word = pieces.as_written(index)
    if (
        not is_suffix
        and word.isalpha()
        and word.isupper()
        and 1 < len(word) <= 4
        and _digits(pieces, index + 1)[0]
    ):
        return word.lower(), index + 1  # "AMR seven"
    letters, end = "", index
    while len(letter := _LETTER_NAMES.get(pieces[end], pieces[end])) == 1 and letter.isalpha():
        # In "give room twelve a towel" the "a" is an article.
        is_word = (
            pieces.as_written(end) in ("a", "I", "i")
            and pieces.starts_word(end)
            and _opens_phrase(pieces[end + 1])
        )
        if is_word and (is_suffix or letters):
            break
        letters, end = letters + letter, end + 1
    return letters, end


def _opens_phrase(word: str) -> bool:
    return (
        len(word) > 1 and word.isalpha() and word not in numbers.CARDINAL_WORDS and word not in _AFTER_AN_ID
    )


def _digits(pieces: Pieces, index: int) -> tuple[str, int]:
    """ "Two ten" is 210, and "double oh seven" 007."""
    if is_whole(pieces[index]):
        return pieces[index], index + 1
    digits, end = "", index
    while True:
        word, following = pieces[end], pieces[end + 1]
        groups = list(numbers.cardinals(pieces, end)) if word != "a" or not digits else []
        if word in _REPEATS and following in numbers.DIGITS:
            digits, end = digits + str(numbers.DIGITS[following]) * _REPEATS[word], end + 2
        elif groups:
            value, end = max(groups, key=lambda group: group[1])
            digits += str(value)
        elif word in numbers.DIGITS and (following in numbers.DIGITS or (digits and word == "oh")):
            digits, end = digits + "0", end + 1
        else:
            return digits, end


def _ranges(pieces: Pieces, index: int) -> Iterator[tuple[IdRange, int]]:
    start = pieces.skip(index, "from", "between")
    for first, end in _ids(pieces, start):
        link = pieces.after(end, "to", "through", "thru", DASH, *["and"] * (pieces[index] == "between"))
        # `Pieces` has dropped the hyphen of "A1-A5".
        for last, after in _ids(pieces, link or end) if link or not pieces.starts_word(end) else ():
            is_whole_id = len(last.parts) == len(first.parts)
            if not is_whole_id and pieces[end] == DASH and not pieces.starts_word(end):
                continue  # "A-1-5" is one id
            last = Id((*first.parts[: max(len(first.parts) - len(last.parts), 0)], *last.parts))
            if len(last.parts) == len(first.parts) and (found := _range(first, last)):
                yield found, pieces.skip(after, "inclusive")


def _range(first: Id, last: Id) -> IdRange | None:
    places = [place for place, part in enumerate(first.parts) if part != last.parts[place]]
    if len(places) != 1:
        return None
    low, high = first.parts[places[0]], last.parts[places[0]]
    are_numbers = is_whole(low) and is_whole(high) and 0 < int(high) - int(low) < _MOST_MEMBERS
    are_letters = len(low) == len(high) == 1 and "a" <= low < high <= "z"
    return IdRange(first, last, places[0]) if are_numbers or are_letters else None
