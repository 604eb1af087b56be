"""The parser: sentences in, derivations out."""

import hashlib
import math
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from syllog import artefacts, deadline
from syllog.ccg.formats import render
from syllog.ccg.tree import depth, leaves, too_deep
from syllog.errors import InvalidInput, LimitExceeded, SyllogError
from syllog.limits import MAX_DEPTH, MAX_ITEMS, MAX_TOKENS
from syllog.models.base import ErrorReply
from syllog.models.parsing import Parse, ParsedSentence, ParseReply, ParseRequest, Sentence
from syllog_parser.copulas import with_copulas_repeated
from syllog_parser.model import BUNDLED, Model
from syllog_parser.search.astar import Scores
from syllog_parser.search.constraints import constrain
from syllog_parser.search.kernel import Floats
from syllog_parser.telegraphic.lines import written_out
from syllog_parser.tokeniser import Span, spans_of, split_sentences

MAX_WORD_LENGTH = 500
# So many sentences take each step together, since the scorer's weights push all else out of the CPU's cache.
RUN = 8

Item = TypeVar("Item")
Result = TypeVar("Result")
_Unit = tuple[Iterable[Span], Sentence | None]


class _Line(NamedTuple):
    spans: list[Span]
    known: Sentence | None


class _Scored(NamedTuple):
    line: _Line
    scores: Scores
    tag_scores: Floats


class Parser:
    """Safe to call from several threads at once. A model is loaded when its language is first asked for."""

    def __init__(self, *folders: Path) -> None:
        """The model in each of `folders` replaces the bundled one of its language."""
        self._folders = dict(BUNDLED)
        self._models: dict[str, Model] = {}
        self._loading = threading.Lock()
        for folder in folders:
            model = Model(folder)
            self._folders[model.labels.language], self._models[model.labels.language] = folder, model

    def model(self, language: str = "en") -> Model:
        if language not in self._models:
            with self._loading:
                if language not in self._models:
                    self._models[language] = Model(self._folders[language])
        return self._models[language]

    @cached_property
    def version(self) -> str:
        manifests = b"".join((folder / artefacts.MANIFEST).read_bytes() for folder in self._folders.values())
        return hashlib.sha256(manifests).hexdigest()[:12]

    def warm(self) -> None:
        """Loads the English model and compiles the search, or loads it from Numba's cache."""
        self.parse(ParseRequest(sentences=["Robots work."]))

    def parse(self, request: ParseRequest) -> ParseReply:
        model = self.model(request.language)
        units = list(islice(_units(request, model.language.tokenise), MAX_ITEMS + 1))
        if len(units) > MAX_ITEMS:
            raise LimitExceeded("too_many_items", f"the text has more than {MAX_ITEMS} sentences, the limit")
        results: list[ParsedSentence | ErrorReply] = []
        for start in range(0, len(units), RUN):
            lines = _each(partial(_line, model, request), units[start : start + RUN])
            results += _each(partial(_parsed, model, request), _each(partial(_scored, model), lines))
        return ParseReply(results=results)


def _each(step: Callable[[Item], Result], items: Iterable[Item | ErrorReply]) -> list[Result | ErrorReply]:
    """A sentence that fails one step keeps its place, as that error."""
    results: list[Result | ErrorReply] = []
    for item in items:
        try:
            results.append(item if isinstance(item, ErrorReply) else step(item))
        except SyllogError as error:
            results.append(ErrorReply.of(error))
    return results


def _line(model: Model, request: ParseRequest, unit: _Unit) -> _Line:
    spans, known = _checked(unit[0]), unit[1]
    if request.write_out and request.language == "en" and known is None:
        spans = with_copulas_repeated(written_out(spans))
    model.language.check(spans)
    return _Line(spans, known)


def _scored(model: Model, line: _Line) -> _Scored:
    deadline.check()
    return _Scored(line, *model.score([span.word for span in line.spans]))


def _parsed(model: Model, request: ParseRequest, scored: _Scored) -> ParsedSentence:
    (spans, known), scores, tag_scores = scored
    if known and known.tags is not None:
        token_for = model.tagger.given(spans, known.tags, scores.categories)
    else:
        token_for = model.tagger.predicted(spans, tag_scores)
    brackets = None
    if known and (known.constraints or known.root):
        brackets = constrain(
            known.constraints, known.root, scores.categories, model.lexical, model.categories
        )
    margin = math.inf if request.margin is None else request.margin
    found = model.searcher.best(scores, token_for, request.nbest, margin, brackets)
    # A word adds at most three levels: one binary rule and two unary ones.
    if 3 * len(spans) > MAX_DEPTH and any(depth(tree) > MAX_DEPTH for tree, _, _ in found):
        raise too_deep()
    parses = [
        Parse(
            tree=tree,
            score=score,
            complete=complete,
            rendered=request.format and render(tree, score, request.format),
        )
        for tree, score, complete in found
    ]
    return ParsedSentence(tokens=[leaf.token for leaf in leaves(found[0].tree)], parses=parses)


def _units(request: ParseRequest, tokenise: Callable[[str], Iterator[Span]]) -> Iterator[_Unit]:
    for sentence in request.sentences:
        if isinstance(sentence, Sentence):
            text, words = sentence.text, sentence.words or ()
            yield spans_of(words) if text is None else tokenise(text), sentence
        elif request.split and any(tokenise(sentence)):
            yield from ((spans, None) for spans in split_sentences(sentence, tokenise(sentence)))
        else:
            yield tokenise(sentence), None


def _checked(stream: Iterable[Span]) -> list[Span]:
    spans = list(islice(stream, MAX_TOKENS + 1))
    if not spans:
        raise InvalidInput("empty_sentence", "the sentence is empty")
    if len(spans) > MAX_TOKENS:
        raise LimitExceeded(
            "sentence_too_long", f"the sentence has more than {MAX_TOKENS} tokens, the limit; split it up"
        )
    for word, start, _ in spans:
        if len(word) > MAX_WORD_LENGTH:
            raise LimitExceeded(
                "word_too_long",
                f"the word at offset {start} has more than {MAX_WORD_LENGTH} characters, the limit",
            )
    return spans
