"""Tags and lemmas, chosen to agree with the categories that the search chose."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence

from syllog.ccg.category import Category, parse_category
from syllog.ccg.tree import Token
from syllog.errors import InvalidInput
from syllog.lexical.morphology import lemmatise
from syllog_parser import sudachi
from syllog_parser.labels import Labels
from syllog_parser.search.astar import TokenFor
from syllog_parser.search.kernel import Floats
from syllog_parser.tokeniser import Span

_WRONG_TAG_PENALTY = 25.0


class Tagger(ABC):
    def __init__(self, labels: Labels) -> None:
        self._labels = labels

    @abstractmethod
    def predicted(self, spans: Sequence[Span], tag_scores: Floats) -> TokenFor: ...

    @abstractmethod
    def _tagged(self, spans: Sequence[Span], tags: Sequence[str]) -> TokenFor: ...

    def given(self, spans: Sequence[Span], tags: Sequence[str], category_scores: Floats) -> TokenFor:
        """Also penalises, in `category_scores`, what the treebank never has with the caller's tags."""
        if len(tags) != len(spans):
            raise InvalidInput("bad_tags", f"there are {len(tags)} tags for {len(spans)} tokens")
        labels = self._labels
        for row, tag in zip(category_scores, tags, strict=True):
            if tag in labels.tags:
                row[[tag not in labels.tags_of[text] for text in labels.lexical]] -= _WRONG_TAG_PENALTY
        return self._tagged(spans, tags)


class EnglishTagger(Tagger):
    def __init__(self, labels: Labels) -> None:
        super().__init__(labels)
        self._columns = {
            parse_category(text): [labels.tags.index(tag) for tag in tags]
            for text, tags in labels.tags_of.items()
        }

    def predicted(self, spans: Sequence[Span], tag_scores: Floats) -> TokenFor:
        rows = tag_scores.tolist()

        def token_for(index: int, category: Category) -> Token:
            column = max(self._columns[category], key=rows[index].__getitem__)
            return _token(spans[index], self._labels.tags[column], category)

        return token_for

    def _tagged(self, spans: Sequence[Span], tags: Sequence[str]) -> TokenFor:
        return lambda index, category: _token(spans[index], tags[index], category)


class JapaneseTagger(Tagger):
    """Tags and lemmas are Sudachi's."""

    def predicted(self, spans: Sequence[Span], tag_scores: Floats) -> TokenFor:
        return self._tagged(spans, [morpheme.tag for morpheme in sudachi.analyse([s.word for s in spans])])

    def _tagged(self, spans: Sequence[Span], tags: Sequence[str]) -> TokenFor:
        morphemes = sudachi.analyse([span.word for span in spans])
        tokens = [
            Token(unicodedata.normalize("NFC", word), morpheme.lemma, tag, start, end)
            for (word, start, end), morpheme, tag in zip(spans, morphemes, tags, strict=True)
        ]
        return lambda index, _: tokens[index]


def _token(span: Span, tag: str, category: Category) -> Token:
    is_perfect = r"/(S[pt]\NP)" in category.text and span.word.lower().lstrip("'’") in ("s", "d")
    word = unicodedata.normalize("NFC", span.word)
    return Token(word, "have" if is_perfect else lemmatise(word, tag), tag, span.start, span.end)
