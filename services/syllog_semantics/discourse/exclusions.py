"""What is assumed to exclude what: a thing has one colour, and is in one place at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from syllog.logic.memo import by_identity
from syllog.logic.syntax import read_law
from syllog.logic.terms import (
    And,
    Const,
    Equal,
    Not,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    conjuncts,
    forall,
    name_of,
    opened,
    predicate_of,
    subterms,
)
from syllog.meaning.referents import Referent
from syllog.models.proving import Assumption
from syllog.models.questions import ASKED
from syllog_semantics.discourse.coreference import Discourse
from syllog_semantics.discourse.entities import Implies
from syllog_semantics.discourse.symbols import symbols_of
from syllog_semantics.discourse.words import COLOURS, NUMBERED_PLACES, ROOMS, SAME_ROOMS, SPREAD

_ANYTHING = Var("x")
_INSIDE = ("in", "inside", "within")
_ASKED = Const(ASKED)
_WHERE = (*_INSIDE, "on", "at")


def one_colour(discourse: Discourse) -> Iterator[Assumption]:
    """Whoever calls something "red and white" in one breath means no clash."""
    said: dict[Term, set[str]] = defaultdict(set)
    together: set[tuple[Term, str, str]] = set()
    for formula in (*discourse.premises, discourse.claim):
        for part in subterms(formula) if not COLOURS.isdisjoint(symbols_of(formula)) else ():
            if predicate_of(part) in COLOURS and len(arguments_of(part)) == 1:
                said[_bearer(part)].add(predicate_of(part))
            elif type(part) is And:
                colours = [one for one in part.operands if predicate_of(one) in COLOURS]
                for one, other in combinations(sorted(colours, key=predicate_of), 2):
                    if arguments_of(one) == arguments_of(other):
                        together.add((_bearer(one), predicate_of(one), predicate_of(other)))
    general = said.get(_ANYTHING, set())
    mixed = {(one, other) for _, one, other in together}
    for thing, own in said.items():
        pairs = [
            pair
            for pair in combinations(sorted(own | general), 2)
            if not (pair in mixed if thing == _ANYTHING else {(thing, *pair), (_ANYTHING, *pair)} & together)
        ]
        who = "A thing" if thing == _ANYTHING else _quoted(discourse, thing)
        for first, second in pairs:
            clash = Not((And((atom(first, thing), atom(second, thing))),))
            yield Assumption(formula=forall("x" * (thing == _ANYTHING), clash), text=f"{who} has one colour.")


def _bearer(colour: Term) -> Term:
    thing = arguments_of(colour)[0]
    return thing if type(thing) is Const and thing != _ASKED else _ANYTHING


def one_place(discourse: Discourse) -> Iterator[Assumption]:
    """The places that the hypothesis asks about, against those that the premises put the same thing in."""
    if len(discourse.things) < 3 or symbols_of(discourse.claim).isdisjoint(_WHERE):
        return
    if not (asked := list(_placings(list(subterms(discourse.claim))))):
        return
    around: dict[Term, list[tuple[str, Term]]] = defaultdict(list)
    for premise in discourse.premises:
        for thing, preposition, place in _placings(conjuncts(opened(premise)[1])):
            around[thing].append((preposition, place))
    asked = [
        (one, word, place)
        for thing, word, place in asked
        for one in (list(around) if thing == _ASKED else [thing])
    ]
    for thing, preposition, place in asked:
        if not _is_in_one_piece(discourse.things.get(name_of(thing))):
            continue
        outer = {other for _, other in _enclosing(place, around)}
        for known, other in _enclosing(thing, around):
            is_nested = other in outer or place in {one for _, one in _enclosing(other, around)}
            if not is_nested and _are_apart(*(discourse.things.get(name_of(one)) for one in (place, other))):
                both = [atom(preposition, thing, place), atom(known, thing, other)]
                text = f"{_quoted(discourse, thing)} is in one place at a time."
                yield Assumption(formula=Not((conjoin(both),)), text=text)


def not_the_exception(discourse: Discourse, implies: Implies) -> Iterator[Assumption]:
    """In "everything but the ladder is packed", the toolbox is not the ladder."""
    if len(discourse.things) < 2:
        return
    asked = [thing for name in sorted(symbols_of(discourse.claim)) if (thing := discourse.things.get(name))]
    for name in dict.fromkeys(name for premise in discourse.premises for name in _exceptions(premise)):
        if (exception := discourse.things.get(name)) is None or not exception.words:
            continue
        for other in [
            thing for thing in asked if thing.words and (thing.is_definite or exception.is_definite)
        ]:
            nouns = exception.words[0], other.words[0]
            if not (implies(*nouns) or implies(*nouns[::-1])) and not any(
                implies(n, "person") for n in nouns
            ):
                different = Not((Equal((Const(other.name), Const(name))),))
                yield Assumption(formula=different, text=f'"{other.text}" is not "{exception.text}".')


@by_identity
def _exceptions(formula: Term) -> list[str]:
    denied = (part.operands[0] for part in subterms(formula) if type(part) is Not)
    return [name_of(one.operands[1]) for one in denied if type(one) is Equal and type(one.operands[0]) is Var]


def containment(discourse: Discourse) -> Iterator[Term]:
    """What has a name and holds something that holds more is a place: what is in Leeds is in England."""
    if len(discourse.names) < 2:
        return
    placings = [p for premise in discourse.premises for p in _placings(conjuncts(opened(premise)[1]))]
    holders = {name_of(place) for _, _, place in placings} | discourse.names.keys() - _numbered(discourse)
    outer = (
        name_of(place) for thing, word, place in placings if word in _INSIDE and name_of(thing) in holders
    )
    for place in filter(discourse.names.__contains__, dict.fromkeys(outer)):
        yield read_law(f"all x y.((in(x,y) & in(y,{place})) -> in(x,{place}))")


def _numbered(discourse: Discourse) -> set[str]:
    return {name for name, referent in discourse.names.items() if referent.words or not name.isalpha()}


def _placings(parts: Sequence[Term]) -> Iterator[tuple[Term, str, Term]]:
    for part in parts:
        if predicate_of(part) in _WHERE and [*map(type, arguments_of(part))] == [Const, Const]:
            yield arguments_of(part)[0], predicate_of(part), arguments_of(part)[1]


def _enclosing(thing: Term, around: dict[Term, list[tuple[str, Term]]]) -> list[tuple[str, Term]]:
    found = list(around.get(thing, ()))
    seen = set(found)
    for _, place in found:
        found += [outer for outer in around.get(place, ()) if outer not in seen]
        seen.update(around.get(place, ()))
    return found


def _is_in_one_piece(thing: Referent | None) -> bool:
    return thing is not None and thing.number == "singular" and SPREAD.isdisjoint(thing.words[:1])


def _are_apart(one: Referent | None, other: Referent | None) -> bool:
    if not (one and other and one.words and other.words) or one.name == other.name:
        return False
    if one.words[0] != other.words[0]:
        return {one.words[0], other.words[0]} <= ROOMS and not _are_synonyms(one.words[0], other.words[0])
    return one.kind == other.kind == "name" and (one.words[0] in NUMBERED_PLACES or one.words[0] in ROOMS)


def _are_synonyms(one: str, other: str) -> bool:
    return any(one in group and other in group for group in SAME_ROOMS)


def _quoted(discourse: Discourse, thing: Term) -> str:
    referent = discourse.things.get(name_of(thing))
    return f'"{(referent and referent.text) or name_of(thing)}"'
