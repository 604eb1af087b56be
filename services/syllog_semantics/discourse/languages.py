"""Refuses a sentence in another language than the one asked for, whose negations would pass as nouns."""

import re
from collections.abc import Sequence

from syllog.errors import InvalidInput
from syllog.models.base import Language
from syllog_semantics.discourse.words import ENGLISH, FOREIGN

_JAPANESE = re.compile("[ぁ-ヿ一-鿿]")
_HIRAGANA = re.compile("[ぁ-ん]")
_OTHER_SCRIPT = re.compile("[^\\W\\d_a-zà-ɏµα-ω]{2}")
_FEW_WORDS = 2


def check_language(words: Sequence[str], language: Language) -> None:
    """A name or a label may be in any language."""
    text = " ".join(words := [word.lower() for word in words])
    english = sum(word in ENGLISH and len(word) > 1 for word in words)
    if language == "ja":
        is_latin = not _JAPANESE.search(text) and sum(map(str.isalpha, words)) >= _FEW_WORDS
        if is_latin or "not" in words:
            raise _wrong("is not in Japanese; for English, set language to 'en'")
    elif english < _FEW_WORDS and _HIRAGANA.search(text):
        raise _wrong("is not in English; for Japanese, set language to 'ja'")
    elif not english and (len(FOREIGN.intersection(words)) >= _FEW_WORDS or _is_other_script(words)):
        raise _wrong("is not in English; Syllog reads English ('en') and Japanese ('ja')")


def _is_other_script(words: list[str]) -> bool:
    return 2 * sum(not word.isascii() and bool(_OTHER_SCRIPT.search(word)) for word in words) >= len(words)


def _wrong(cause: str) -> InvalidInput:
    return InvalidInput("wrong_language", f"the sentence {cause}")
