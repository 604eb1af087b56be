"""What started at a known time and lasted a known while ended at a known time."""

from collections.abc import Iterator

from syllog.logic import times
from syllog.logic.syntax import read, show
from syllog.logic.terms import Const, Equal, Term, arguments_of, conjuncts, name_of, opened, predicate_of
from syllog.logic.vocabulary import DEGREE, LASTING, SUBJECT, number_of


def endings(premises: list[Term]) -> Iterator[tuple[str, Term]]:
    """Each end, with a rule that derives it from the start and the duration."""
    facts = [conjuncts(opened(premise)[1]) for premise in premises]
    starts = [start for parts in facts for start in _starts(parts)]
    for lasted in (part for parts in facts for part in parts if isinstance(part, Equal)):
        amount, seconds = lasted.operands[0], number_of(lasted.operands[1])
        if predicate_of(amount) != DEGREE or seconds is None:
            continue
        for verb, thing, start in starts:
            if arguments_of(amount) == (Const(LASTING), thing) and (
                end := times.later(start, float(seconds))
            ):
                yield end, _rule(verb, name_of(thing), start, end, lasted)


def _starts(parts: list[Term]) -> Iterator[tuple[str, Term, str]]:
    for part in parts:
        if predicate_of(part) in ("start", "begin"):
            said = {
                predicate_of(p): arguments_of(p)[-1]
                for p in parts
                if arguments_of(p)[:1] == arguments_of(part)
            }
            if isinstance(said.get(SUBJECT), Const) and times.AT_TIME in said:
                yield predicate_of(part), said[SUBJECT], name_of(said[times.AT_TIME])


def _rule(verb: str, thing: str, start: str, end: str, lasted: Term) -> Term:
    past = f"Past(f) & Subj(f,{thing})"
    ended = f"exists f.(end(f) & finish(f) & {past} & Obj(f,{thing}) & at_time(f,{end}))"
    started = f"{verb}(e) & Past(e) & Subj(e,{thing}) & at_time(e,{start})"
    return read(f"all e.(({started} & {show(lasted)}) -> {ended})")
