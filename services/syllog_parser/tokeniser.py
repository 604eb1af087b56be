"""English words, and sentences of either language, with their offsets in the original text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from syllog.errors import InvalidInput


class Span(NamedTuple):
    word: str
    start: int
    end: int


_LETTER = r"[\w\u0300-\u036f]"
INVISIBLE = r"\x00-\x1f\x7f\u00ad\u200b-\u200f\u2060\ufeff\ufffe\uffff\ud800-\udfff"
_UNITS = (
    "(?i:[kmc]m|[km]g|ml|lbs?|oz|ft|mph|kph|km/h|mins?|hrs?|secs?|ms|[ap]m|k?hz|kwh?|[kmgt]b|psi|rpm"
    "|(?:kilo|centi|milli)?(?:met(?:er|re)|gram|lit(?:er|re))s?|kilos?|degrees?|minutes?|seconds?|hours?)"
    "|m/s|[mglsh]"
)
_NUMBER = r"(?:(?<![^\s(])[-+−–])?(?:\d+(?:[.:/]\d+|,\d{3}(?!\d))*|(?<!\S)\.\d+)"
_TOKEN = re.compile(
    rf"""
      (?:https?://|www\.)[!-~]{{0,400}}[\w/]
    | [\w.+-]{{1,64}}@\w[\w-]*(?:\.\w+)+
    | (?:[A-Za-z]\.){{2,}}(?!\w)
    | (?:Mrs?|Ms|Dr|Prof|St|Jr|Sr|Inc|Ltd|Corp|vs|approx)\.
    | (?:^|(?<=[MD][rs]\ )|(?<=Mrs\ )|(?<=[rs]\.\ ))[A-Z]\.(?=\ (?!The)[A-Z][a-z]{{2}})
    | No\.(?=\ ?\d)
    | (?:km/h|m/s|and/or)\b
    | (?<![\d,])[-−–]?\d+,\d\d?(?=\ ?(?:(?:{_UNITS})\b|[%°]))
    | {_NUMBER}(?=(?:{_UNITS})\b|[ap]\.m\.)
    | (?>{_NUMBER})(?![-‐‑]?\w|['’ʼ`´][sS]\b)
    | (?<!\S)['’](?i:s|re|ve|ll|d|m)\b(?!['’])
    | {_LETTER}+(?:(?:[-‐‑'’ʼ`´&]|(?<=\d)[.:](?=\d)){_LETTER}+)*
    | \.{{2,}} | [!?]{{2,}} | -{{2,}} | [<>!=]=
    | [^\s{INVISIBLE}](?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[^\w\s{INVISIBLE}])*
    """,
    re.VERBOSE,
)
_CONTRACTION = re.compile(
    r"""
      (.+?)(n['’ʼ`´]t|['’ʼ`´](?:s|re|ve|ll|d|m))
    | (do|does|did|is|are|was|were|has|have|had|ca|wo|ai|could|would|should|must|need)(nt)
    | (can)(not) | (gon|wan)(na) | (got)(ta)
    | (that|there|what|where|he|she)(s) | (you|they)(re|ve) | (i)(m|ve)
    """,
    re.VERBOSE | re.IGNORECASE,
)
# With no apostrophe, before a word that cannot follow the possessive.
_IT_IS = re.compile(
    r"(?i)its\s+(?:not|never|an?|the|my|your|too|been|in|at|under|next to|on(?=\s+(?:the|an?)\b))(?![\w'’-])"
)
_INITIALS = re.compile(r"(?:[A-Za-z]\.){2,}")
_SENTENCE_OPENERS = frozenset({
    "The", "A", "An", "This", "That", "These", "Those", "He", "She", "It", "We", "They", "You", "There",
    "Then", "But", "And", "If", "When", "After", "Before", "Every", "All", "Some", "No", "Do", "Please",
})  # fmt: skip
_FIRST_NON_LATIN = "\u0370"
_MEANINGFUL_MARKS = frozenset("%&#@/‰§")


def tokenise(text: str) -> Iterator[Span]:
    for match in _TOKEN.finditer(text):
        word, (start, end) = match[0], match.span()
        if len(word) == len("its") and _IT_IS.match(text, start):
            yield from (Span(word[:2], start, end - 1), Span(word[2], end - 1, end))
        else:
            yield from _split_clitics(Span(word, start, end))


def _split_clitics(span: Span) -> list[Span]:
    parts = _CONTRACTION.fullmatch(span.word) if len(span.word) < 60 else None
    if not parts:
        return [span]
    stem, clitic = (part for part in parts.groups() if part)
    middle = span.start + len(stem)
    return [*_split_clitics(Span(stem, span.start, middle)), Span(clitic, middle, span.end)]


def spans_of(words: Iterable[str]) -> Iterator[Span]:
    """Offsets for words that came already split, as if one space stood between them."""
    start = 0
    for word in words:
        yield Span(word, start, start + len(word))
        start += len(word) + 1


def split_sentences(text: str, spans: Iterable[Span]) -> Iterator[list[Span]]:
    """A sentence ends at a blank line, or after its final punctuation and closing quotes."""
    sentence: list[Span] = []
    ending, quotations = "", 0
    for span in spans:
        gap = text[sentence[-1].end : span.start] if sentence else ""
        trails = not span.word.strip("!?！？") or span.word in "\"'”’)]）」』"
        if sentence and span.word in _SENTENCE_OPENERS and _INITIALS.fullmatch(sentence[-1].word):
            ending = "."  # "at 5 p.m. Then"
        needs_no_space = not trails and (ending != "." and not (ending + span.word).isascii())
        if (ending and (gap or needs_no_space)) or gap.count("\n") > 1:
            yield sentence
            sentence, ending, quotations = [], "", 0
        quotations = max(0, quotations + (span.word in "「『") - (span.word in "」』"))
        is_final = span.word in ".。．｡" or not span.word.strip("!?！？")
        ending = span.word if is_final and not quotations else ending * trails
        sentence.append(span)
    if sentence:
        yield sentence


def check_script(spans: Sequence[Span]) -> None:
    """The English model would take a sentence in another script for a name or an interjection."""
    text = "".join(span.word for span in spans)
    if text.isascii():
        return
    letters = [letter for letter in unicodedata.normalize("NFKD", text) if letter.isalpha()]
    if 2 * sum(letter >= _FIRST_NON_LATIN for letter in letters) > len(letters):
        raise InvalidInput(
            "wrong_language", "the sentence is not in English script; for Japanese, set the language to 'ja'"
        )


def is_pictograph(word: str) -> bool:
    return unicodedata.category(word[0]) == "So" and word[0] >= "\u2600"


def may_be_punctuation(word: str) -> bool:
    """Whether a derivation may pass over this token. A letter, a digit or a sign such as < never is."""
    if word.isalnum() or word == "!=":
        return False
    return is_pictograph(word) or all(
        (unicodedata.category(mark)[0] == "P" or mark in "`|") and mark not in _MEANINGFUL_MARKS
        for mark in word
    )
