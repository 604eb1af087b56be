"""A proof as steps that a person can read."""

from syllog import deadline
from syllog.models.proving import HAPPENS_ONCE, Axiom
from syllog_prover.blocks import Atom
from syllog_prover.notation import readable, show_atom
from syllog_prover.tableau.proofs import Assertion, Instance, Refutation, origin, prerequisites
from syllog_prover.task import DISTINCT_NAMES, Given

_ARROWS = {"hypernym": "→", "synonym": "=", "paraphrase": "→", "hyponym": "←", "antonym": "excludes"}
_SOURCES = {
    "goal": "the hypothesis",
    "claim": "the hypothesis",
    "presupposition": "what the hypothesis takes for granted",
    "postulate": "the meaning of its words",
    "assumption": "an assumption",
    "count": "counting different names",
}


def describe(axiom: Axiom) -> str:
    link = f"{_ARROWS.get(axiom.relation, 'or else')} {axiom.tail}"
    said = "happens once" if axiom.relation == HAPPENS_ONCE else link
    return f"{axiom.head} {said} ({axiom.source}, {axiom.score:.2f})"


def explain(refutation: Refutation) -> list[str]:
    used = {(fact.source, fact.position) for step in refutation.steps() for fact, _ in step.supports}
    return _steps(refutation, set(), used)


def explain_core(core: list[Given], axioms: list[Axiom]) -> list[str]:
    """Z3 gives no steps, but a set of statements that cannot all hold and of which none can be spared."""
    lines = [f"Use {describe(axiom)}." for axiom in axioms]
    for given in core:
        if given.role == "goal":
            lines.append(f"Suppose that this fails: {readable().block(given.statement.block.denials[0])}.")
        elif given is DISTINCT_NAMES:
            lines.append("Take different names to be different things.")
        elif given.role != "axiom":
            opening = "Suppose the hypothesis" if given.role == "claim" else f"From {_name(given)}"
            lines.append(f"{opening}: {readable().block(given.statement.block)}.")
    return [*lines, "These cannot all be true, by logic and arithmetic (Z3), and each of them is needed."]


def _name(given: Given) -> str:
    if given.axioms:
        return describe(given.axioms[0])
    return f"P{given.premise}" if given.role == "premise" else _SOURCES[given.role]


def _steps(refutation: Refutation, seen: set[Assertion], used: set[tuple[Assertion, int]]) -> list[str]:
    lines = []
    for assertion in prerequisites(refutation.instance, seen):
        deadline.check()
        reason, content = assertion.reason, _content(assertion, used)
        if isinstance(reason, Instance):
            lines += _linked(reason)
            source = origin(assertion)
            rule = "If the hypothesis fails" if source.role == "goal" else f"By {_name(source)}"
            lines.append(f"{rule}{_since(reason)}: {content}.")
        elif reason.role == "claim":
            lines.append(f"Suppose the hypothesis: {content}.")
        elif reason.role not in ("goal", "axiom"):
            lines.append(f"From {_name(reason)}: {content}.")
    instance = refutation.instance
    lines += _linked(instance)
    source, facts = origin(instance.clause.source), _matched(instance)
    if refutation.cases:
        cause = "the hypothesis failing" if source.role == "goal" else _name(source)
        lines.append(f"By {cause}{_since(instance)}, one of {len(refutation.cases)} cases holds.")
    elif source.role == "goal":
        lines.append(f"That is what the hypothesis asks for: {facts}.")
    else:
        lines.append(f"But {_name(source)} rules that out: {facts}.")
    for number, (case, inner) in enumerate(refutation.cases, 1):
        lines.append(f"Case {number}: {_content(case, used)}.")
        lines += [f"  {line}" for line in _steps(inner, seen | {case}, used)]
    return lines


def _content(assertion: Assertion, used: set[tuple[Assertion, int]]) -> str:
    block, bindings = assertion.block, assertion.bindings
    atoms = [
        show_atom(atom, bindings) for place, atom in enumerate(block.atoms) if (assertion, place) in used
    ]
    return (
        ", ".join([*atoms, *(readable(bindings).clause(denial) for denial in block.denials)])
        or "something exists"
    )


def _matched(instance: Instance) -> str:
    return ", ".join(show_atom(atom, instance.bindings) for atom in instance.clause.block.atoms)


def _since(instance: Instance) -> str:
    return f", since {_matched(instance)}" if instance.supports else ""


def _linked(instance: Instance) -> list[str]:
    return [
        f"{show_atom(Atom(fact.predicate, fact.arguments))} gives {show_atom(atom, instance.bindings)}"
        + (f", by {' and '.join(map(describe, link))}." if link else ".")
        for atom, (fact, link) in zip(instance.clause.block.atoms, instance.supports, strict=True)
        if fact.predicate != atom.predicate
    ]
