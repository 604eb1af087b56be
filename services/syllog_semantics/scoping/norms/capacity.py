""" "At most two carts may be in a bay" forbids a cart to enter a bay that has two."""

from syllog.logic.terms import (
    Const,
    Exists,
    Implies,
    Lambda,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    predicate_of,
)
from syllog.logic.vocabulary import OBJECT, SUBJECT
from syllog.meaning.deontic import Force
from syllog.meaning.markers import Marker
from syllog_semantics.scoping.norms import parts
from syllog_semantics.scoping.norms.parts import Phrase

_ENTER = "enter"
_AT_ONCE = ("time", "same", "once", "one", "single")


def ban_on_entry(subject: Phrase, act: Term) -> Term | None:
    """As a term whose norm is yet to be spelt out. None unless the act is just being in a place."""
    is_entry = any(predicate_of(part) == _ENTER for part in parts.said_in(act))
    is_stay = any(map(parts.is_bare_state, parts.said_in(act)))
    places = [phrase for phrase in parts.phrases(act) if not _is_at_once(phrase)]
    if subject.marker(Marker.COUNT) != "at_most" or len(places) != 1 or not (is_entry or is_stay):
        return None
    place, who = places[0], subject.thing
    if predicate_of(place.relation) not in (("in", "inside") if is_stay else (OBJECT,)):
        return None
    kind = [part for part in subject.description() if predicate_of(part) != Marker.COUNT]
    limit = next(arguments_of(part)[2] for part in subject.description() if part not in kind)
    full = conjoin([Marker.COUNT.of(who, Const("plain"), limit), *kind])
    inside = subject._replace(restrictor=Lambda((who.name,), full)).over(atom("in", who, place.thing))
    event = Var("entry")
    roles = [atom(_ENTER, event), atom(SUBJECT, event, who), atom(OBJECT, event, place.thing)]
    ban = Marker.NORM.of(Const(Force.FORBIDDEN), who, Exists((event.name,), conjoin(roles)))
    anyone = subject._replace(restrictor=Lambda((who.name,), conjoin(kind))).over(ban, "any")
    rule = Implies((parts.apart(inside, "_full"), anyone))
    return place.over(rule, "" if place.is_referring else "any")


def _is_at_once(phrase: Phrase) -> bool:
    """ "At a time", "at the same time"."""
    return predicate_of(phrase.relation) == "at" and any(
        predicate_of(part) in _AT_ONCE for part in phrase.description()
    )
