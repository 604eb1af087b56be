"""One spelling for formulas that differ only in the order of conjuncts and the names of variables."""

import hashlib
from collections import defaultdict
from collections.abc import Collection

from syllog.logic.syntax import show
from syllog.logic.terms import And, App, Binder, Const, Term, Var, children, predicate_of, rebuild
from syllog.logic.vocabulary import EVENT_PREDICATES


def canonical(formula: Term) -> tuple[Term, dict[str, str]]:
    """The formula, and the new name of each variable. No two of its binders may share a name."""
    colours: dict[str, list[str]] = defaultdict(list)
    events: set[str] = set()
    _colour(formula, colours, events)
    keys = {name: " ".join(sorted(uses)) for name, uses in colours.items()}
    ordered = _sorted(formula, keys, events)[0]
    names: dict[str, str] = {}
    _name(ordered, events, names, [0, 0])
    return _renamed(ordered, names), names


def fingerprint(formula: Term) -> str:
    return hashlib.sha256(show(canonical(formula)[0]).encode()).hexdigest()[:8]


def _colour(term: Term, colours: dict[str, list[str]], events: set[str]) -> None:
    predicate = predicate_of(term)
    for position, child in enumerate(term.arguments if type(term) is App else children(term)):
        if type(child) is Var:
            colours[child.name].append(f"{position}{predicate}")
            if position == 0 and predicate in EVENT_PREDICATES:
                events.add(child.name)
        elif type(child) is not Const:
            _colour(child, colours, events)


def _sorted(term: Term, keys: dict[str, str], events: Collection[str]) -> tuple[Term, str]:
    """Things come before events, each with its own atoms together, and nested formulas come last."""
    if type(term) is Var:
        return term, ("2" if term.name in events else "1") + keys.get(term.name, "")
    if type(term) is Const:
        return term, "0" + term.name
    if type(term) is App:
        first, *others = [_sorted(argument, keys, events)[1] for argument in term.arguments]
        predicate = predicate_of(term)
        return term, f"{first}\t{len(others)}{predicate[:1].isupper():d}{predicate}\t{' '.join(others)}"
    parts = [_sorted(child, keys, events) for child in children(term)]
    if type(term) is And:
        parts.sort(key=lambda part: part[1])
    replacements = iter(parts)
    return rebuild(
        term, lambda _: next(replacements)[0]
    ), f"3{type(term).__name__}({' '.join(p[1] for p in parts)})"


def _name(term: Term, events: Collection[str], names: dict[str, str], counts: list[int]) -> None:
    for child in term.arguments if type(term) is App else children(term):
        if type(child) is Var:
            if child.name not in names:
                is_event = child.name in events
                counts[is_event] += 1
                names[child.name] = f"{'xe'[is_event]}{counts[is_event]}"
        elif type(child) is not Const:
            _name(child, events, names, counts)


def _renamed(term: Term, names: dict[str, str]) -> Term:
    if type(term) is Var:
        return Var(names.get(term.name, term.name))
    if type(term) is Const:
        return term
    if type(term) is App:
        return App(_renamed(term.function, names), tuple([_renamed(part, names) for part in term.arguments]))
    if isinstance(term, Binder):
        used = [names[name] for name in term.variables if name in names]
        body = _renamed(term.body, names)
        return type(term)(tuple(sorted(used, key=_things_first)), body) if used else body
    return rebuild(term, lambda child: _renamed(child, names))


def _things_first(name: str) -> tuple[bool, int]:
    return name[0] == "e", int(name[1:])
