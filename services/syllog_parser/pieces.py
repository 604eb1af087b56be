"""Words as the encoder reads them: word pieces, with each word's letter case beside them."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

MAX_PIECES = 512
SHAPES = 6
_LOWER, _TITLE, _UPPER, _DIGITS, _SYMBOL, _CONTINUATION = range(SHAPES)
_PLAIN_QUOTES = str.maketrans("‘’ʼ`´“”", "'''''\"\"")


class Encoding(NamedTuple):
    pieces: list[int]
    shapes: list[int]
    first: list[int]  # for the root and then each word, where its pieces begin
    last: list[int]


class PieceEncoder:
    def __init__(self, vocabulary: Path) -> None:
        self._tokenizer = Tokenizer(models.WordPiece.from_file(str(vocabulary), unk_token="[UNK]"))
        self._tokenizer.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.BertNormalizer()])
        self._tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        special = ["[CLS]", "[SEP]", "[UNK]"]
        self._start, self._end, self._unknown = (self._tokenizer.token_to_id(name) or 0 for name in special)
        self._word = lru_cache(maxsize=65536)(self._encode_word)

    def encode(self, words: Sequence[str]) -> Encoding:
        """A very long word is represented by its first pieces and its last, so that every word fits."""
        most = min(5, (MAX_PIECES - 2) // len(words))
        encoding = Encoding([self._start], [_SYMBOL], [0], [0])
        shouted = len(words) > 2 and "".join(words).isupper()
        for word in words:
            pieces, shape = self._word(word.lower() if shouted else word)
            if len(pieces) > most:
                pieces = [*pieces[: most - 1], pieces[-1]]
            encoding.first.append(len(encoding.pieces))
            encoding.pieces.extend(pieces)
            encoding.shapes.extend([shape] + [_CONTINUATION] * (len(pieces) - 1))
            encoding.last.append(len(encoding.pieces) - 1)
        encoding.pieces.append(self._end)
        encoding.shapes.append(_SYMBOL)
        return encoding

    def _encode_word(self, word: str) -> tuple[list[int], int]:
        plain = "n't" if word.lower() == "nt" else word.translate(_PLAIN_QUOTES)
        pieces = self._tokenizer.encode(plain).ids
        return pieces or [self._unknown], _shape(word)


def _shape(word: str) -> int:
    if any(map(str.isdigit, word)):
        return _DIGITS
    if word[0].isupper():
        return _UPPER if word.isupper() and len(word) > 1 else _TITLE
    return _LOWER if any(map(str.isalpha, word)) else _SYMBOL
