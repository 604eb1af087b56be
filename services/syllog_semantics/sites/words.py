"""A sentence's tokens, and the word lists in `data/`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from syllog.lexical.morphology import lemmatise
from syllog.meaning.site_vocabulary import singular_key

DATA = Path(__file__).parent / "data"
# A bulleted list under a lead-in is read as one sentence, with these round and between its items.
LIST_START, LIST_AND, LIST_OR, LIST_NEXT, LIST_END = LIST_MARKS = "⟦", "∧", "∨", "¦", "⟧"

_TOKEN = re.compile(
    r"""(?:(?<![\w)])[-−](?=\d))? (?:(?<![\w.])\.(?=\d))?
        [^\W_]+ (?: (?:[-_/.]|(?<=\d)[:,](?=\d\d)|'(?=t\b)) [^\W_]+ )* (?:(?<=[ap]\.m)\.)?
      | '(?:s|re|ve|ll)\b | \S""",
    re.VERBOSE,
)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "‐": "-", "‑": "-", "“": '"', "”": '"', "º": "°"})
_SPELT_OUT = {
    "can't": "can not",
    "won't": "will not",
    "shan't": "shall not",
    "and/or": "or",
    "cannot": "can not",
}
_SILENT = frozenset("\"'*_`«»„.!")
_CONTRACTING = frozenset(("there", "it", "that", "what", "who", "here", "where"))
_CONTRACTED = {"'s": "is", "'re": "are", "'ve": "have", "'ll": "will"}
_DAY_OR_MONTH = re.compile(
    "(?i)(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
)
_PAUSES = frozenset(",;()[]")


def table(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


GRAMMAR, LEXICON = table("grammar"), table("lexicon")


def listed(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split(",") if phrase.strip()]


def groups(text: str) -> list[list[str]]:
    return [listed(group) for group in text.split(";")]


def headed(text: str) -> dict[str, list[str]]:
    pairs = (group.split(":") for group in text.split(";"))
    return {head.strip(): listed(rest) for head, rest in pairs}


def first_of_group(text: str) -> dict[str, str]:
    return {phrase: group[0] for group in groups(text) for phrase in group}


def word_class(name: str) -> frozenset[str]:
    return frozenset(listed(GRAMMAR[name]))


FUNCTION_WORDS = word_class("function")


class Token(NamedTuple):
    text: str
    word: str  # in lower case
    start: int
    end: int
    after_pause: bool = False  # a comma, semicolon or bracket stood before it
    is_joined: bool = False  # to the one before, by a hyphen
    is_quoted: bool = False


def tokenise(text: str) -> list[Token]:
    """Commas and quotes are not tokens, since writers put them anywhere. They mark their neighbours."""
    tokens: list[Token] = []
    pause = is_quoted = False
    for match in _TOKEN.finditer(text.translate(_PLAIN)):
        written = match[0]
        if written in _PAUSES or written in _SILENT or unicodedata.category(written[0]) == "Cf":
            is_possessive = (
                written == "'" and bool(tokens) and tokens[-1].end == match.start() and not is_quoted
            )
            if is_possessive and tokens[-1].word.endswith("s"):
                tokens.append(Token("'s", "'s", *match.span()))
            elif written in "\"'":
                is_quoted = not is_quoted
            pause |= written in _PAUSES
            continue
        if written.lower() in _CONTRACTED and (
            written.lower() != "'s" or (tokens and tokens[-1].word in _CONTRACTING)
        ):
            written = _CONTRACTED[written.lower()]
        for index, part in enumerate(_parts(written)):
            is_joined = index > 0 and "'" not in written and written.lower() != "cannot"
            tokens.append(Token(part, part.lower(), *match.span(), pause, is_joined, is_quoted))
            pause = False
    while tokens and tokens[-1].word in ".?!:":
        tokens.pop()
    return tokens


def _parts(written: str) -> list[str]:
    lower = written.lower()
    if lower in _SPELT_OUT or lower.endswith("n't"):
        return _SPELT_OUT.get(lower, f"{lower[:-3]} not").split()
    parts = re.split("[-_]", written)
    is_compound = all(part.isalpha() for part in parts) and len(parts[-1]) > 1 and not written.isupper()
    is_compound &= not all(map(_DAY_OR_MONTH.fullmatch, parts))
    return parts if is_compound else ["-" if written in "–—−" else written]


def written(tokens: Sequence[Token]) -> str:
    gaps = (
        "-" if token.is_joined else "" if token.word in ("'s", "%") or before == "°" else " "
        for before, token in zip(["", *(one.word for one in tokens)], tokens, strict=False)
    )
    return "".join(gap + token.text for gap, token in zip(gaps, tokens, strict=True)).strip(" -")


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """The same for singular and plural, and for British and American spelling."""
    word = re.sub(r"(?<=\w{3})iz(?=e|ing|ation)", "is", lemmatise(word, "NNS"))
    return singular_key(re.sub(r"(?<=\w{3})our$", "or", re.sub(r"(?<=[a-z]{2}t)er$", "re", word)))


def stems(words: Iterable[str] | str) -> tuple[str, ...]:
    return _stems_of_text(words) if isinstance(words, str) else tuple(map(stem, words))


@lru_cache(maxsize=16384)
def _stems_of_text(text: str) -> tuple[str, ...]:
    return tuple(map(stem, re.findall(r"[^\W_]+", text.lower())))


@lru_cache(maxsize=65536)
def verb_forms(word: str) -> tuple[str, str]:
    """Its lemma as a verb, and its form: "base", "s", "ing" or "ed"."""
    for form, tag, ending in (("ing", "VBG", "ing"), ("s", "VBZ", "s"), ("ed", "VBN", "")):
        if word.endswith(ending) and (lemma := lemmatise(word, tag)) != word:
            return lemma, form
    return word, "base"
