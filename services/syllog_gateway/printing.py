"""Replies as text for a terminal."""

from collections.abc import Iterator, Sequence

from syllog.logic.syntax import show
from syllog.models.base import ErrorReply
from syllog.models.embeddings import AffordanceReply, AnalogyReply
from syllog.models.proving import Verdict
from syllog.models.semantics import ComposeReply, Reading

REASONS = {
    "proved": "",
    "not_provable": " (neither it nor its negation follows)",
    "gave_up": " (the prover gave up)",
    "timeout": " (out of time)",
    "unparsed": " (a sentence was not understood)",
}


def verdict(verdict: Verdict, premises: Sequence[str], hypothesis: str) -> str:
    axioms = [f"{a.head} {a.relation} {a.tail}  ({a.source}, {a.score:.2f})" for a in verdict.axioms]
    sections = {
        "Sentences": list(_sentences(verdict, premises, hypothesis)),
        "Axioms": axioms,
        "Proof": verdict.proof,
        "Missing": verdict.missing,
    }
    blocks = ["\n  ".join([title, *lines]) for title, lines in sections.items() if lines]
    return "\n\n".join([verdict.label + REASONS[verdict.reason], *blocks])


def _sentences(verdict: Verdict, premises: Sequence[str], hypothesis: str) -> Iterator[str]:
    formulas = dict(enumerate(verdict.formulas.premises))
    rows = [(f"P{index}", text, formulas.get(index)) for index, text in enumerate(premises)]
    for name, text, formula in [*rows, ("H", hypothesis, verdict.formulas.hypothesis)]:
        yield f"{name:<4}{text}"
        if formula and formula != text:
            yield f"    {formula}"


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
    return f"  {show(reading.formula)}" + (f"  ({', '.join(notes)})" if notes else "")


def analogy(reply: AnalogyReply) -> str:
    lines = [f"{result.score:6.3f}  {result.word}" for result in reply.results]
    if reply.relation:
        lines.append(f"relation: {reply.relation.relation} ({reply.relation.probability:.2f})")
    return "\n".join(lines)


def affordance(reply: AffordanceReply) -> str:
    if reply.action is None:
        return f"no action ({reply.reason.replace('_', ' ')})"
    return f"{reply.action}, as with {reply.analogue} (score {reply.score:.2f}, margin {reply.margin:.2f})"
