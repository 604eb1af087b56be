"""What the parser does differently for each language, before the scorer and after the search."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from syllog_parser import sudachi, tokeniser
from syllog_parser.labels import Labels
from syllog_parser.pieces import EnglishEncoder, JapaneseEncoder, PieceEncoder
from syllog_parser.tagging import EnglishTagger, JapaneseTagger, Tagger


class Language(NamedTuple):
    tokenise: Callable[[str], Iterator[tokeniser.Span]]
    check: Callable[[Sequence[tokeniser.Span]], None]  # raises if the words are of another language
    encoder: type[PieceEncoder]
    tagger: Callable[[Labels], Tagger]


LANGUAGES = {
    "en": Language(tokeniser.tokenise, tokeniser.check_script, EnglishEncoder, EnglishTagger),
    "ja": Language(sudachi.tokenise, lambda _spans: None, JapaneseEncoder, JapaneseTagger),
}
