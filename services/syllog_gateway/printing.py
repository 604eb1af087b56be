"""Replies as text for a terminal."""

import json
import os
import sys
from collections.abc import Iterator, Sequence

from syllog.logic.syntax import show
from syllog.models.base import ErrorReply
from syllog.models.embeddings import AffordanceReply, AnalogyReply
from syllog.models.proving import Verdict
from syllog.models.semantics import ComposeReply, Reading, TermNode

REASONS = {
    "proved": "",
    "not_provable": " (neither it nor its negation follows)",
    "gave_up": " (the prover gave up)",
    "timeout": " (out of time)",
    "unparsed": " (a sentence was not understood)",
}
BOLD, DIM = "1", "2"
COLOURS = {"entailment": "1;32", "contradiction": "1;31", "unknown": "1;33", "inconsistent": "1;35"}


def styled(text: str, code: str) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return f"\x1b[{code}m{text}\x1b[0m"


def verdict(verdict: Verdict, premises: Sequence[str], hypothesis: str) -> str:
    axioms = [f"{a.head} {a.relation} {a.tail}  ({a.source}, {a.score:.2f})" for a in verdict.axioms]
    sections = {
        "Because": verdict.because,
        "Sentences": list(_sentences(verdict, premises, hypothesis)),
        "Axioms": axioms,
        "Assumptions": verdict.assumptions,
        "Not understood": [f"P{index}" for index in verdict.ignored_premises],
        "Proof": [f"{f'{number}.':<4}{step}" for number, step in enumerate(verdict.proof, 1)],
        "Missing": verdict.missing,
    }
    blocks = ["\n  ".join([styled(title, BOLD), *lines]) for title, lines in sections.items() if lines]
    return "\n\n".join([styled(verdict.label, COLOURS[verdict.label]) + REASONS[verdict.reason], *blocks])


def _sentences(verdict: Verdict, premises: Sequence[str], hypothesis: str) -> Iterator[str]:
    formulas = dict(enumerate(verdict.formulas.premises))
    rows = [(f"P{index}", text, formulas.get(index)) for index, text in enumerate(premises)]
    for name, text, formula in [*rows, ("H", hypothesis, verdict.formulas.hypothesis)]:
        yield f"{name:<4}{text}"
        if formula and formula != text:
            yield f"    {styled(formula, DIM)}"


def readings(reply: ComposeReply, texts: Sequence[str]) -> str:
    lines = []
    for index, result in enumerate(reply.results):
        lines.append(texts[index] if texts else f"tree {index + 1}")
        if isinstance(result, ErrorReply):
            lines.append(f"  error: {result.error.message}")
        else:
            lines += map(_reading, result.readings)
    return "\n".join(lines)


def _reading(reading: Reading) -> str:
    notes = [reading.mood] * (reading.mood != "declarative") + ["incomplete"] * (not reading.complete)
    lines = [_formula(reading) + (f"  ({', '.join(notes)})" if notes else "")]
    if reading.derivation:
        lines += _branches(reading.derivation)
    return "\n".join(f"  {line}" for line in lines)


def _formula(reading: Reading) -> str:
    if not (other := reading.rendered):
        return show(reading.formula)
    return other.tptp or other.latex or json.dumps(other.tree, ensure_ascii=False)


def _branches(node: TermNode) -> Iterator[str]:
    """Downwards, since terms are too long to stand side by side in a terminal."""
    yield f"{styled(node.category, BOLD)}  {node.word or f'({node.rule})'}"
    yield ("│ " if node.children else "  ") + styled(show(node.term), DIM)
    for child in node.children:
        first, rest = ("└─", "  ") if child is node.children[-1] else ("├─", "│ ")
        for number, line in enumerate(_branches(child)):
            yield (rest if number else first) + line


def analogy(reply: AnalogyReply) -> str:
    lines = [f"{result.score:6.3f}  {result.word}" for result in reply.results]
    if reply.relation:
        lines.append(f"relation: {reply.relation.relation} ({reply.relation.probability:.2f})")
    return "\n".join(lines)


def affordance(reply: AffordanceReply) -> str:
    if reply.action is None:
        tie = f": {' or '.join(reply.tied)}" if reply.tied else ""
        return f"no action ({reply.reason.replace('_', ' ')}{tie})"
    return f"{reply.action}, as with {reply.analogue} (score {reply.score:.2f}, margin {reply.margin:.2f})"
