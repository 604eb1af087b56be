"""Takes plain identities out of a question's logic, so that the matcher needs no equality."""

from syllog.logic.terms import (
    Const,
    Equal,
    Term,
    Var,
    conjoin,
    conjuncts,
    exists,
    name_of,
    opened,
    replace,
)
from syllog.logic.vocabulary import number_of
from syllog.models.proving import Sequent
from syllog.models.questions import ASKED

_ASKED = Const(ASKED)


def with_one_name_each(sequent: Sequent) -> Sequent:
    """After "Tom is the manager", the manager is called Tom throughout."""
    names: dict[Term, Term] = {}
    for premise in sequent.premises:
        for part in conjuncts(opened(premise.fact)[1]) if premise.fact else ():
            if type(part) is Equal and all(type(s) is Const and number_of(s) is None for s in part.operands):
                described, named = sorted(part.operands, key=lambda side: name_of(side) in sequent.names)
                if name_of(described) not in sequent.names and name_of(named) in sequent.names:
                    names.setdefault(described, named)
    if names:
        sequent = renamed(sequent, names)
    return sequent.model_copy(update={"goal": _direct(sequent.goal), "claim": _direct(sequent.claim)})


def renamed(sequent: Sequent, names: dict[Term, Term]) -> Sequent:
    def changed(formula: Term) -> Term:
        variables, body = opened(replace(formula, names))
        kept = (part for part in conjuncts(body) if type(part) is not Equal or len(set(part.operands)) > 1)
        return exists(variables, conjoin(kept))

    update: dict[str, object] = {
        field: list(map(changed, getattr(sequent, field)))
        for field in ("presuppositions", "told", "postulates", "granted", "laws")
    }
    update |= {"goal": changed(sequent.goal), "claim": changed(sequent.claim)}
    update["assumptions"] = [
        a.model_copy(update={"formula": changed(a.formula)}) for a in sequent.assumptions
    ]
    if _ASKED not in names:
        update["premises"] = [
            premise.model_copy(update={"fact": premise.fact and changed(premise.fact)})
            for premise in sequent.premises
        ]
    return sequent.model_copy(update=update)


def _direct(formula: Term) -> Term:
    """ "It is something that is red" says that it is red."""
    variables, body = opened(formula)
    for part in conjuncts(body):
        if type(part) is Equal and _ASKED in part.operands:
            other = part.operands[part.operands[0] == _ASKED]
            if type(other) is Var:
                rest = replace(conjoin(one for one in conjuncts(body) if one is not part), {other: _ASKED})
                return _direct(exists([name for name in variables if name != other.name], rest))
    return formula
