"""Acts under the one name that rules and questions share: to drive into a yard is to enter it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from syllog.meaning import conditions as c
from syllog.meaning.conditions import GOAL, PLACE, Referent
from syllog.meaning.deontic import Proviso
from syllog.meaning.norms import BE_IN, ENTER, TRAVEL
from syllog_semantics.sites import kinds
from syllog_semantics.sites.lexicon import Lexicon
from syllog_semantics.sites.measures import Comparison
from syllog_semantics.sites.noun_phrases import NounPhrase
from syllog_semantics.sites.scope import Clause, Unreadable
from syllog_semantics.sites.words import LEXICON, first_of_group, groups, headed, listed

_TABLE = LEXICON["acts"]
_SAME = first_of_group(_TABLE["same"])
_WAYS, _ALIKE = headed(_TABLE["ways"]), groups(_TABLE["alike"])
_MOVING, _BRINGING, _PUTTING, _BEING, GIVING, PARTICLES = (
    frozenset(listed(_TABLE[name]))
    for name in ("moving", "bringing", "putting", "being", "giving", "particles")
)
NOUNS = {noun: verb for verb, nouns in headed(_TABLE["nouns"]).items() for noun in nouns}
KNOWN_VERBS = frozenset(
    {
        *_SAME,
        BE_IN,
        *_WAYS,
        *_MOVING,
        *_BRINGING,
        *_PUTTING,
        *(verb for group in (*_WAYS.values(), *_ALIKE) for verb in group),
    }
)
_BOARDING = frozenset(listed(_TABLE["boarding"]))
_STEERING = frozenset(listed(_TABLE["steering"]))
_PASSING = frozenset(listed(_TABLE["passing"]))
_INTRANSITIVE = frozenset(listed(_TABLE["intransitive"]))
SAME_ACT = "do so"
VAGUE_VERBS = frozenset(listed(_TABLE["vague"]))
STATION = "at"


@dataclass(frozen=True)
class Adjunct:
    """One of: a role and its thing, an amount, or a clause that the proviso brings in."""

    role: str = ""
    thing: NounPhrase | None = None
    amount: Comparison | None = None
    clause: Clause | None = None
    proviso: Proviso = Proviso.IF
    is_time: bool = False
    is_only: bool = False
    is_fronted: bool = False
    is_inverted: bool = False  # "Only once it is sealed may ..."
    is_concession: bool = False
    is_purpose: bool = False
    is_description: bool = False  # of the actor: "with its forks raised"

    @property
    def is_proviso(self) -> bool:
        return self.clause is not None and not self.is_time


@dataclass(frozen=True)
class Deed:
    verb: str
    form: str = "base"
    object: NounPhrase | None = None
    adjuncts: tuple[Adjunct, ...] = ()
    is_passive: bool = False
    only: str = ""  # "verb" or "object": where "only" stood

    def plus(self, adjuncts: Sequence[Adjunct]) -> "Deed":
        return replace(self, adjuncts=(*self.adjuncts, *adjuncts))

    def thing(self, *roles: str) -> Adjunct | None:
        return next((one for one in self.adjuncts if one.role in roles and one.proviso == Proviso.IF), None)

    def without(self, adjunct: Adjunct) -> "Deed":
        return replace(self, adjuncts=tuple(one for one in self.adjuncts if one is not adjunct))


def canonical(verb: str, has_object: bool) -> str:
    """To move is to travel, but to move something is to carry it."""
    if has_object and _SAME.get(verb) in (TRAVEL, "wait"):
        return _SAME.get(f"{verb} something", verb)
    return _SAME.get(verb, verb)


def normalised(deed: Deed, lexicon: Lexicon) -> Deed:
    """With the verb and roles under the one name that rules and questions share."""
    verb = canonical(deed.verb, deed.object is not None)
    if verb in _MOVING and not deed.object and (above := deed.thing("over", "via")) and not deed.thing(PLACE):
        deed = deed.without(above).plus([replace(above, role=PLACE)])
    if deed.object and deed.verb in _INTRANSITIVE:
        raise Unreadable(f"“{deed.verb}” takes no object.")
    place, goal = deed.thing(PLACE, STATION), deed.thing(GOAL)
    if (verb == ENTER and deed.object and goal) or (
        verb in ("wait", "keep") and (goal or deed.thing("from"))
    ):
        raise Unreadable(f"“{deed.verb}” is not understood with these words.")
    if verb in _PASSING and place and place.thing and not deed.object:
        return replace(
            deed.without(place), verb=BE_IN, object=place.thing, only="object" if place.is_only else deed.only
        )
    if verb in ("ride", "board") and place and place.thing and not deed.object:
        return replace(
            deed.without(place), verb=verb, object=place.thing, only="object" if place.is_only else deed.only
        )
    if deed.object:
        is_lift = deed.verb == "take" and not goal and is_place(deed.object, lexicon)
        if place or goal or deed.verb == "take":
            verb = "use" if is_lift else _SAME.get(f"{deed.verb} something", verb)
        if deed.verb == "leave" and is_place(deed.object, lexicon) and deed.form != "ed":
            verb = "leave"
        is_fixed = _sorts(deed.object, lexicon) <= {kinds.PLACE, kinds.MACHINE} and _sorts(
            deed.object, lexicon
        )
        if (
            place
            and not goal
            and not is_fixed
            and (verb in _PUTTING or (verb in GIVING and place.role == STATION))
        ):
            deed = replace(
                deed,
                adjuncts=tuple(replace(one, role=GOAL) if one is place else one for one in deed.adjuncts),
            )
        elif (source := deed.thing("from")) and not place:
            deed = replace(
                deed,
                adjuncts=tuple(replace(one, role=PLACE) if one is source else one for one in deed.adjuncts),
            )
    elif (
        where := goal
        if goal and (verb in _MOVING or verb in (ENTER, "be"))
        else place
        if verb in _BEING
        else None
    ) and (verb not in _BEING - {"be"} and verb not in _WAYS[TRAVEL]):
        only = "object" if where.is_only else deed.only
        return replace(
            deed.without(where), verb=BE_IN if verb == "be" else ENTER, object=where.thing, only=only
        )
    return replace(deed, verb=verb)


def is_place(phrase: NounPhrase, lexicon: Lexicon) -> bool:
    return _sorts(phrase, lexicon) == {kinds.PLACE}


def may_be_place(phrase: NounPhrase, lexicon: Lexicon) -> bool:
    return all(_sorts(one, lexicon) <= {kinds.PLACE, None} for one in (phrase, *phrase.options))


def _sorts(phrase: NounPhrase, lexicon: Lexicon) -> set[kinds.Key | None]:
    nouns = (
        [phrase.noun]
        if phrase.noun
        else [kind for name in phrase.names for kind in lexicon.name_types(name) or ()]
    )
    return {lexicon.kinds.sort(noun) for noun in nouns}


def as_own_act(deed: Deed) -> Deed | None:
    """What a robot does when it "is driven" or "is parked"."""
    if deed.verb not in _STEERING or deed.thing("by"):
        return None
    verb = {"use": "operate", "leave": "park", "allow": "be", "let": "be"}.get(deed.verb, deed.verb)
    is_sent = verb in ("take", "send", "bring", "dispatch", "route", "deploy")
    return replace(deed, verb=TRAVEL if is_sent else verb, is_passive=False)


def is_presence(verb: str) -> bool:
    return verb in _BEING


def broader(verb: str) -> tuple[str, ...]:
    found = [verb]
    for current in found:
        found += [wider for wider, ways in _WAYS.items() if current in ways and wider not in found]
    return tuple(found[1:])


def similar(verb: str) -> tuple[str, ...]:
    alike = [other for group in _ALIKE if verb in group for other in group] + _WAYS.get(verb, []) * (
        verb != TRAVEL
    )
    return tuple(other for other in dict.fromkeys(alike) if other != verb and other not in broader(verb))


def proposed(
    verb: str, roles: Sequence[tuple[str, Referent]], amounts: Sequence[c.Quantity], is_of_place: bool
) -> c.Act:
    # Who uses a lift enters it, and who enters one uses it.
    implied = (
        () if not is_of_place else ("use",) if verb == ENTER else (ENTER, BE_IN) if verb in _BOARDING else ()
    )
    moves = verb in _BRINGING or verb in _MOVING
    return c.Act(verb, tuple(roles), tuple(amounts), broader(verb), similar(verb), implied, moves)
