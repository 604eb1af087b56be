"""Words as the encoder reads them: word pieces, with each word's shape beside them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from syllog_parser import sudachi

MAX_PIECES = 512
PADDING, UNKNOWN, START, END = "[PAD]", "[UNK]", "[CLS]", "[SEP]"
_LOWER, _TITLE, _UPPER, _DIGITS, _SYMBOL, _CONTINUATION = range(6)
_PLAIN_QUOTES = str.maketrans("‘’ʼ`´“”", "'''''\"\"")

_INFLECTING = ("動詞-一般", "動詞-非自立可能", "形容詞-一般", "形容詞-非自立可能", "助動詞")
_FORMS = ("未然形", "連用形", "終止形", "連体形", "仮定形", "命令形", "意志推量形", "語幹")
_UNINFLECTED = (
    "代名詞", "副詞", "連体詞", "接続詞", "接頭辞", "感動詞", "記号", "形状詞", "形状詞-助動詞語幹",
    "助詞-係助詞", "助詞-副助詞", "助詞-接続助詞", "助詞-格助詞", "助詞-準体助詞", "助詞-終助詞", "名詞",
    "名詞-数詞", "名詞-固有名詞", "名詞-固有名詞-人名", "名詞-固有名詞-地名", "名詞-普通名詞-サ変可能",
    "名詞-普通名詞-サ変形状詞可能", "名詞-普通名詞-副詞可能", "名詞-普通名詞-助数詞可能",
    "名詞-普通名詞-形状詞可能", "接尾辞", "接尾辞-名詞的", "接尾辞-名詞的-副詞可能",
    "接尾辞-名詞的-助数詞", "接尾辞-形状詞的", "補助記号-句点", "補助記号-読点", "補助記号-括弧開",
    "補助記号-括弧閉",
)  # fmt: skip
_CLASSES = [*_UNINFLECTED, *(f"{tag}-{form}" for tag in _INFLECTING for form in _FORMS)]


class Encoding(NamedTuple):
    pieces: list[int]
    shapes: list[int]
    first: list[int]  # for the root and then each word, where its pieces begin
    last: list[int]


class PieceEncoder(ABC):
    SHAPES: ClassVar[int]

    def __init__(self, vocabulary: Sequence[str]) -> None:
        numbers = {piece: number for number, piece in enumerate(vocabulary)}
        self._start, self._end, self.unknown = numbers[START], numbers[END], numbers[UNKNOWN]
        self._tokenizer = self._make_tokenizer(numbers)
        self._pieces = lru_cache(maxsize=65536)(self._split)

    def encode(self, words: Sequence[str]) -> Encoding:
        """A very long word is represented by its first pieces and its last, so that every word fits."""
        most = min(5, (MAX_PIECES - 2) // len(words))
        encoding = Encoding([self._start], [_SYMBOL], [0], [0])
        for word, shape in zip(words, self._shapes(words), strict=True):
            pieces = self._pieces(word)
            if len(pieces) > most:
                pieces = [*pieces[: most - 1], pieces[-1]]
            encoding.first.append(len(encoding.pieces))
            encoding.pieces.extend(pieces)
            encoding.shapes.extend([shape] + [_CONTINUATION] * (len(pieces) - 1))
            encoding.last.append(len(encoding.pieces) - 1)
        encoding.pieces.append(self._end)
        encoding.shapes.append(_SYMBOL)
        return encoding

    def _split(self, word: str) -> list[int]:
        plain = "n't" if word.lower() == "nt" else word.translate(_PLAIN_QUOTES)
        pieces: list[int] = self._tokenizer.encode(plain).ids
        return pieces or [self.unknown]

    @abstractmethod
    def _make_tokenizer(self, numbers: dict[str, int]) -> Tokenizer: ...

    @abstractmethod
    def _shapes(self, words: Sequence[str]) -> list[int]: ...


class EnglishEncoder(PieceEncoder):
    """A word's shape is its letter case."""

    SHAPES = _CONTINUATION + 1

    def _make_tokenizer(self, numbers: dict[str, int]) -> Tokenizer:
        tokenizer = Tokenizer(models.WordPiece(numbers, unk_token=UNKNOWN))
        tokenizer.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.BertNormalizer()])
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        return tokenizer

    def _shapes(self, words: Sequence[str]) -> list[int]:
        shouted = len(words) > 2 and "".join(words).isupper()
        return [_letter_case(word.lower() if shouted else word) for word in words]


class JapaneseEncoder(PieceEncoder):
    """A word's shape is its part of speech and inflection, as Sudachi finds them."""

    SHAPES = _CONTINUATION + 1 + len(_CLASSES)

    def _make_tokenizer(self, numbers: dict[str, int]) -> Tokenizer:
        scored = [(piece, -1.0) for piece in numbers]  # so that a word gets the fewest pieces
        tokenizer = Tokenizer(models.Unigram(scored, numbers[UNKNOWN]))
        tokenizer.normalizer = normalizers.NFKC()
        return tokenizer

    def _shapes(self, words: Sequence[str]) -> list[int]:
        return [_word_class(morpheme.tag, morpheme.form) for morpheme in sudachi.analyse(words)]


@lru_cache(maxsize=65536)
def _letter_case(word: str) -> int:
    if any(map(str.isdigit, word)):
        return _DIGITS
    if word[0].isupper():
        return _UPPER if word.isupper() and len(word) > 1 else _TITLE
    return _LOWER if any(map(str.isalpha, word)) else _SYMBOL


@lru_cache(maxsize=1024)
def _word_class(tag: str, form: str) -> int:
    fitting = [name for name in _CLASSES if f"{tag}-{form}".startswith(name)]
    return _CONTINUATION + 1 + _CLASSES.index(max(fitting, key=len)) if fitting else _SYMBOL
