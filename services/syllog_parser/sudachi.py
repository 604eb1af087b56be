"""Japanese words, tags and lemmas, from SudachiPy. Its middle units keep 自転車 and 取り出す whole."""

import re
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from syllog.errors import Unavailable
from syllog_parser.tokeniser import INVISIBLE, Span

_ALPHANUMERIC = "[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]"
# Names such as PC-6082 and A3 are one word; Sudachi would split them.
_IDENTIFIER = re.compile(rf"(?<!{_ALPHANUMERIC})[A-Za-zＡ-Ｚａ-ｚ](?:[-_－＿‐]?{_ALPHANUMERIC})+")
_BOUND = re.compile("少なくとも|多くとも|多くても")
# Sudachi refuses a long input, and finds the place name 十人 in 三十人.
_STRETCH = re.compile(rf"(?:(?!。|十人)[^\s{INVISIBLE}]){{1,1000}}(?:。|十(?=人))?|[。十]")
_FUNCTION_WORDS = ("助詞", "助動詞", "連体詞", "接続詞", "代名詞", "副詞", "補助記号")
_KANA = {"為る": "する", "居る": "いる", "有る": "ある", "無い": "ない", "成る": "なる", "出来る": "できる"}
_threads = threading.local()


class Morpheme(NamedTuple):
    lemma: str
    tag: str  # UniDic's, such as 助詞-格助詞
    form: str  # of a word that inflects, such as 連用形


@cache
def _dictionary() -> Any:
    try:
        from sudachipy import Dictionary

        return Dictionary()
    except ModuleNotFoundError as error:
        raise Unavailable(
            "missing_extra", 'Japanese needs SudachiPy; in a clone, run pip install ".[ja]"'
        ) from error


def _morphemes(text: str) -> Iterator[tuple[int, int, Any]]:
    if not hasattr(_threads, "tokeniser"):  # a tokeniser serves one thread at a time
        _threads.tokeniser = _dictionary().tokenizer("B")
    for stretch in _STRETCH.finditer(text):
        offset = stretch.start()
        for found in _threads.tokeniser.tokenize(stretch[0]):
            if found.begin() < found.end():  # ㍿ is one character and two morphemes
                yield offset + found.begin(), offset + found.end(), found


def tokenise(text: str) -> Iterator[Span]:
    covered = 0
    for start, end, _ in _morphemes(text):
        if whole := _IDENTIFIER.match(text, start) or _BOUND.match(text, start):
            end = max(end, whole.end())
        if end > covered:
            start, covered = max(start, covered), end
            yield Span(text[start:end], start, end)


@lru_cache(maxsize=16)  # the encoder and the tagger ask in turn
def _analyse(words: tuple[str, ...]) -> list[Morpheme]:
    found = {}
    for start, end, morpheme in _morphemes("".join(words)):
        for part in morpheme.split("A"):  # a treebank's words are the shortest units
            found[start + part.begin() - morpheme.begin(), start + part.end() - morpheme.begin()] = part
        found[start, end] = morpheme
    return [
        _described(found[span]) if (span := (end - len(word), end)) in found else _alone(word)
        for word, end in zip(words, accumulate(map(len, words)), strict=True)
    ]


def analyse(words: Sequence[str]) -> list[Morpheme]:
    """Each word is read in its context, unless Sudachi would divide the sentence elsewhere."""
    return _analyse(tuple(words))


def conjugation(verb: str) -> str:
    """Such as 五段-ラ行."""
    *_, (_, _, last) = _morphemes(verb)
    return str(last.part_of_speech()[4])


def _alone(word: str) -> Morpheme:
    parts = [_described(morpheme) for _, _, morpheme in _morphemes(word)]
    if len(parts) == 1:
        return parts[0]
    if _BOUND.fullmatch(word):
        return Morpheme(word, "副詞", "*")
    if not parts or _IDENTIFIER.fullmatch(word):
        return Morpheme(_folded(word), "名詞-固有名詞-一般", "*")
    return parts[-1]._replace(lemma=_folded(word))


def _described(morpheme: Any) -> Morpheme:
    *levels, _, form = morpheme.part_of_speech()
    written, normalised = morpheme.dictionary_form(), morpheme.normalized_form()
    # Normalising makes 子ども 子供, but would also make 行ける 行く, and PC-1's PC ピーシー.
    is_potential = "下一段" in morpheme.part_of_speech()[4] and normalised[-2:-1] != written[-2:-1]
    kept = (
        levels[0] in _FUNCTION_WORDS or written.isascii() or (is_potential and len(normalised) < len(written))
    )
    lemma = written if kept and levels[1] != "数詞" else _KANA.get(normalised, normalised)
    return Morpheme(
        _folded(lemma), "-".join(level for level in levels if level != "*"), form.partition("-")[0]
    )


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower()
