"""The word lists of words.toml, and small steps on runs of tokens."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

from syllog.lexical.ids import is_written_id
from syllog.lexical.morphology import is_known, lemmatise
from syllog_parser.tokeniser import Span

FILE = Path(__file__).parent / "words.toml"
_LISTS = tomllib.loads(FILE.read_text(encoding="utf-8"))
REWORDINGS: dict[str, str] = _LISTS.pop("rewordings")
PHRASES = {name: frozenset(phrases) for name, phrases in _LISTS.pop("phrases").items()}
WORDS = {name: frozenset(words.split()) for name, words in _LISTS.items()}

Line = list[Span]


def lower(line: Sequence[Span]) -> list[str]:
    return [span.word.lower() for span in line]


def written(*parts: str | Sequence[Span]) -> Line:
    """The parts in a row. A word that is put in takes up no room in the text."""
    line: Line = []
    for part in parts:
        if isinstance(part, str):
            at = line[-1].end if line else 0
            line += [Span(word, at, at) for word in part.split()]
        else:
            line += part
    return line


def is_label(word: str) -> bool:
    return word.isdigit() or is_written_id(word) or (len(word) == 1 and word.isupper())


def is_plural(word: str) -> bool:
    word = word.lower()
    return word in WORDS["collective"] or (is_known(word, "n") and lemmatise(word, "NNS") != word)


def uncapitalised(line: Sequence[Span]) -> Line:
    """Ordinary words in lower case, so that they are not taken for names in the middle of a sentence."""
    return [span._replace(word=span.word.lower()) if _is_ordinary(span.word) else span for span in line]


def _is_ordinary(word: str) -> bool:
    word = word.lower()
    if any(word in words for words in WORDS.values()):
        return len(word) > 1
    return len(word) > 2 and word.isalpha() and is_known(word, "n", "a")
