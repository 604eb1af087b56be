"""Accuracy on analogy, similarity and affordance sets. An unknown word counts as a wrong answer."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from gensim.test.utils import datapath
from scipy.stats import spearmanr

from syllog.errors import InvalidInput
from syllog.files import json_rows, read_text
from syllog.holdout import is_held_out
from syllog.models.embeddings import AffordanceRequest, AnalogyRequest, ChooseRequest, SimilarityRequest
from syllog.triples import Link
from syllog_embeddings.retrofit import Links, Method, retrofit
from syllog_embeddings.service import Embeddings
from syllog_embeddings.space import BUNDLED, Space, save_exact_space
from syllog_embeddings.vectors import VectorTable
from syllog_embeddings.vocabulary import Vocabulary, fold

Row = dict[str, Any]

# Google's set has 19,544 questions; every tenth gives its accuracy to within a point.
_GOOGLE_STRIDE = 10
_BASELINES: dict[str, tuple[Method, int] | None] = {
    "Raw": None,
    "Faruqui": ("faruqui", 10),
    "Algorithm 1, 100 steps": ("paper", 100),
    "Algorithm 1, 5 steps": ("paper", 5),
    "Default retrofit": ("default", 5),
}


@dataclass(frozen=True)
class Figure:
    """One value for each item, or two (ours and people's) for a rank correlation."""

    values: np.ndarray
    ids: list[str]

    def over(self, keep: Callable[[str], bool]) -> str:
        values = self.values[[keep(row_id) for row_id in self.ids]]
        if not len(values):
            return "-"
        return f"{100 * values.mean():.1f}" if values.ndim == 1 else f"{spearmanr(values).statistic:.3f}"


def read_rows(path: Path) -> list[Row]:
    return list(json_rows(read_text(path), path))


def analogy_report(
    folder: Path, raw: VectorTable | None, triples: Sequence[Link], taught: Iterable[Link]
) -> Iterator[str]:
    """A Markdown table. `taught` is every link that the bundled space or its network has seen."""
    questions = {name: read_rows(folder / f"{name}.jsonl") for name in ("school", "bats")}
    seen = {frozenset((fold(head), fold(tail))) for head, _, tail in taught}
    fresh = {
        row["id"]
        for rows in questions.values()
        for row in rows
        if not any(
            frozenset(map(fold, pair)) in seen for pair in (row["stem"], row["choices"][row["answer"]])
        )
    }
    counts = ", ".join(
        f"{sum(row['id'] in fresh for row in rows)} {name}" for name, rows in questions.items()
    )
    yield "Each cell: all items (the held-out fifth)."
    yield f"No KB: neither the stem nor the answer is in a knowledge base ({counts}).\n"
    yield "| Vectors | School | BATS | Google | SimLex | MEN | School, no KB | BATS, no KB |"
    yield "|---" * 8 + "|"
    for name, service, relational in _systems(raw, triples):
        choices = [
            _choices(service, rows, "relational" if relational else "directional")
            for rows in questions.values()
        ]
        figures = [*choices, _google(service, "relational" if relational else "additive")]
        figures += [
            _similarity(service, path) for path in (Path(datapath("simlex999.txt")), folder / "men.tsv")
        ]
        cells = [f"{figure.over(lambda _: True)} ({figure.over(is_held_out)})" for figure in figures]
        cells += [figure.over(fresh.__contains__) for figure in choices]
        yield f"| {name} | {' | '.join(cells)} |"


def affordance_report(service: Embeddings, rows: Sequence[Row]) -> Iterator[str]:
    """A row whose answer is null has no fitting analogue."""
    outcomes = []
    for row in rows:
        try:
            action = service.affordance(AffordanceRequest(known=row["known"], target=row["target"])).action
        except InvalidInput:
            action = None
        outcomes.append((action, row["answer"]))
    wrong = sum(action not in (None, answer) for action, answer in outcomes)
    yield f"Wrong actions: {wrong / max(len(rows), 1):.1%}, {wrong} of {len(rows)}"
    if fitting := [(action == answer, action is None) for action, answer in outcomes if answer is not None]:
        right, abstained = np.mean(fitting, axis=0)
        yield f"With an analogue: {right:.1%} right, {abstained:.1%} abstained, of {len(fitting)}"
    if unfitting := [action is None for action, answer in outcomes if answer is None]:
        yield f"With none: {np.mean(unfitting):.1%} abstained, of {len(unfitting)}"


def _systems(raw: VectorTable | None, triples: Sequence[Link]) -> Iterator[tuple[str, Embeddings, bool]]:
    """The baselines keep to the bundled space's words, so that all search the same vocabulary."""
    with tempfile.TemporaryDirectory() as scratch:
        if raw:
            find = Vocabulary(raw.words).find
            rows = {word: row for word in Space(BUNDLED).vocabulary.words if (row := find(word)) is not None}
            links = Links.match(triples, Vocabulary(list(rows)).find)
            for number, (name, settings) in enumerate(_BASELINES.items()):
                vectors = raw.vectors[list(rows.values())]
                if settings:
                    retrofit(vectors, links, *settings)
                save_exact_space(Path(scratch, str(number)), VectorTable(list(rows), vectors))
                yield name, Embeddings(Path(scratch), Path(scratch, str(number))), False
        yield "Bundled space, directional", Embeddings(Path(scratch)), False
        yield "Bundled space (the default)", Embeddings(Path(scratch)), True


def _choices(
    service: Embeddings, rows: Sequence[Row], method: Literal["relational", "directional"]
) -> Figure:
    replies = (
        service.choose(ChooseRequest(stem=row["stem"], choices=row["choices"], method=method)) for row in rows
    )
    right = [reply.answer == row["answer"] for reply, row in zip(replies, rows, strict=True)]
    return Figure(np.array(right), [row["id"] for row in rows])


def _google(service: Embeddings, method: Literal["relational", "additive"]) -> Figure:
    lines = Path(datapath("questions-words.txt")).read_text(encoding="utf-8").lower().splitlines()
    lines = [line for line in lines if not line.startswith(":")][::_GOOGLE_STRIDE]
    right = []
    for a, b, c, d in map(str.split, lines):
        try:
            right.append(
                service.analogy(AnalogyRequest(a=a, b=b, c=c, top=1, method=method)).results[0].word == d
            )
        except InvalidInput:
            right.append(False)
    return Figure(np.array(right), lines)


def _similarity(service: Embeddings, path: Path) -> Figure:
    rows = [
        line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")
    ]
    scores = (service.similarity(SimilarityRequest(pairs=[(a, b)])).scores[0] or 0 for a, b, _ in rows)
    values = [(score, float(rating)) for score, (_, _, rating) in zip(scores, rows, strict=True)]
    return Figure(np.array(values), [f"{a} {b}" for a, b, _ in rows])
