"""The ways to permit and forbid: modals, imperatives, "is off limits to", speed limits and capacities."""

from collections.abc import Sequence
from dataclasses import replace

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, PLACE
from syllog.meaning.deontic import Force
from syllog.meaning.norms import ANY_ACT, BE_IN, ENTER, SPEED, TRAVEL, Norm
from syllog_semantics.sites.acts import KNOWN_VERBS, Adjunct, Deed
from syllog_semantics.sites.cases import Draft, Statement, add_norms, can_act, case_of, closed
from syllog_semantics.sites.chart import phrase, rule
from syllog_semantics.sites.measures import Comparison
from syllog_semantics.sites.noun_phrases import NounPhrase
from syllog_semantics.sites.scope import Scope, Unreadable

Adjuncts = tuple[Adjunct, ...]
Deeds = tuple[Deed, ...]


class Ruling:
    """A statement that adjuncts may stand before: "On Sundays, ..."."""

    def __init__(self, force: Force, subject: NounPhrase | None, deeds: Deeds, only: str = "") -> None:
        self.force, self.subject, self.deeds, self.only = force, subject, deeds, only

    def after(self, fronted: Sequence[Adjunct]) -> "Ruling":
        moved = [replace(one, is_fronted=not one.is_only) for one in fronted]
        return type(self)(self.force, self.subject, tuple(deed.plus(moved) for deed in self.deeds), self.only)

    def __call__(self, draft: Draft) -> None:
        add_norms(draft, self.force, self.subject, self.deeds, self.only)


def _ruling(subject: NounPhrase | None, force: Force, deeds: Deeds, only: str = "") -> Ruling | None:
    return None if force == Force.OPTIONAL or deeds[0].form == "s" else Ruling(force, subject, deeds, only)


def _entering(place: NounPhrase | None, adjuncts: Sequence[Adjunct] = (), only: str = "") -> Deeds:
    return (Deed(BE_IN, object=place, adjuncts=tuple(adjuncts), only=only),)


rule("force", "modal")
rule("force", "modal [neither]", lambda force: Force.FORBIDDEN if force != Force.FORBIDDEN else None)
rule("force", "[do not|does not|never|will not|will never|do not ever]", lambda: Force.FORBIDDEN, 0.3)
rule(
    "force",
    "[has permission to|have permission to|has the right to|have the right to]",
    lambda: Force.PERMITTED,
)
rule(
    "force",
    "[has no permission to|have no permission to|do not have permission to|does not have permission to]",
    lambda: Force.FORBIDDEN,
)
rule("attempt", "[attempt to|try to|be allowed to|be permitted to|be used to|be made to|be sent to]? deeds")

rule("ruling", "np force attempt", _ruling)
rule("ruling", "[only] np force deeds", lambda subject, force, deeds: _ruling(subject, force, deeds, ACTOR))
rule(
    "ruling",
    "np [alone|only] force deeds",
    lambda subject, force, deeds: _ruling(subject, force, deeds, ACTOR),
    0.2,
)
rule(
    "ruling",
    "[do not|never|do not ever|avoid|refrain from|under no circumstances|on no account] attempt",
    lambda deeds: _ruling(None, Force.FORBIDDEN, deeds),
)
rule(
    "ruling",
    "[do not|never] [let|allow|permit] np [to]? deeds",
    lambda subject, deeds: _ruling(subject, Force.FORBIDDEN, deeds),
)
rule(
    "ruling",
    "[feel free to|ok to|it is ok to|it is fine to] deeds",
    lambda deeds: _ruling(None, Force.PERMITTED, deeds),
)
rule("ruling", "[no] doing", lambda deeds: Ruling(Force.FORBIDDEN, None, deeds))
rule(
    "ruling",
    "[no] doing [for|by|to] np adjuncts",
    lambda deeds, who, more: Ruling(Force.FORBIDDEN, who, deeds).after(more),
    0.1,
)
rule(
    "ruling",
    "deed",
    lambda deed: _ruling(None, Force.REQUIRED, (deed,)) if deed.form == "base" else None,
    0.5,
)
rule(
    "ruling",
    "np deed",
    lambda who, deed: (
        Ruling(Force.REQUIRED, who, (deed,)) if _has_only(deed) and deed.form in ("base", "s") else None
    ),
    1.0,
)
rule(
    "ruling",
    "np [is|are] [not|never] verb adjuncts",
    lambda what, deed, more: _never_done(what, deed.plus(more)),
    1.0,
)


def _has_only(deed: Deed) -> bool:
    return bool(deed.only) or any(one.is_only or one.proviso == "only_if" for one in deed.adjuncts)


def _never_done(thing: NounPhrase, deed: Deed) -> Ruling | None:
    is_act = deed.form == "ed" and deed.verb in KNOWN_VERBS
    return Ruling(Force.FORBIDDEN, thing, (replace(deed, is_passive=True),)) if is_act else None


@phrase("ruling", "np modal comma? adjunct deeds", cost=0.6)
def _interrupted(
    subject: NounPhrase, force: Force, _: str | None, adjunct: Adjunct, deeds: Deeds
) -> Ruling | None:
    """ "A robot must not, while it is loaded, use a lift"."""
    ruling = _ruling(subject, force, deeds)
    return ruling and ruling.after([adjunct])


@phrase("ruling", "np [is|are] [only] [allowed|permitted|authorised|authorized|cleared] [to] deeds")
def _only_allowed(subject: NounPhrase, deeds: Deeds) -> Ruling | None:
    return Ruling(Force.PERMITTED, subject, (replace(deeds[0], only="verb"),)) if len(deeds) == 1 else None


@phrase(
    "ruling",
    "[under no circumstances|on no account|at no time|never] [may|must|shall|should|can|is|are] np "
    "[to]? deeds",
)
def _never_may(subject: NounPhrase, deeds: Deeds) -> Ruling | None:
    return _ruling(subject, Force.FORBIDDEN, deeds)


@phrase("ruling", "[only] adjunct [may|can|shall] np deeds")
def _only_then(adjunct: Adjunct, subject: NounPhrase, deeds: Deeds) -> Ruling:
    return Ruling(Force.PERMITTED, subject, deeds).after([replace(adjunct, is_only=True)])


rule("for_whom", "[for|by|to] np")


@phrase("ruling", "[it] verdict for_whom? [to] deeds")
def _it_is(force: Force, subject: NounPhrase | None, deeds: Deeds) -> Ruling | None:
    return _ruling(subject, force, deeds)


rule("judged", "verdict")
rule("judged", "[not allowed|not permitted|prohibited|forbidden|banned]", lambda: Force.FORBIDDEN, 0.3)
rule("judged", "[allowed|permitted|ok|is ok|is fine]", lambda: Force.PERMITTED, 0.3)


@phrase("ruling", "doing judged for_whom? adjuncts")
def _doing_is(deeds: Deeds, force: Force, subject: NounPhrase | None, more: Adjuncts) -> Ruling | None:
    """ "Reversing is prohibited in the yard"."""
    return (
        _ruling(subject, force, tuple(deed.plus(more) for deed in deeds)) if force != Force.REQUIRED else None
    )


@phrase(
    "ruling",
    "doing $reserved np adjuncts",
    "doing [is|are] [allowed|permitted] [only] [for|by|to] np adjuncts",
)
def _doing_reserved(deeds: Deeds, subject: NounPhrase, more: Adjuncts) -> Ruling:
    return Ruling(Force.PERMITTED, subject, tuple(deed.plus(more) for deed in deeds), ACTOR)


rule(
    "ruling",
    "doing [is|are] [only allowed|only permitted|restricted to|limited to] adjuncts",
    lambda deeds, more: (
        Ruling(Force.PERMITTED, None, (replace(deeds[0].plus(more), only="verb"),))
        if more and len(deeds) == 1
        else None
    ),
)

# Places, and who may be in them.
rule(
    "ruling",
    "np modal? staying_out np adjuncts",
    lambda who, must, _, place, more: (
        Ruling(Force.FORBIDDEN, who, _entering(place, more)) if must in (None, Force.REQUIRED) else None
    ),
)
rule(
    "ruling",
    "np modal $avoid np adjuncts",
    lambda who, must, place, more: (
        Ruling(Force.FORBIDDEN, who, _entering(place, more)) if must == Force.REQUIRED else None
    ),
)
rule(
    "ruling",
    "np [must|shall|should] [avoid] np adjuncts",
    lambda who, place, more: Ruling(Force.FORBIDDEN, who, _entering(place, more)),
)
rule(
    "ruling",
    "staying_out np? adjuncts",
    lambda _, place, more: Ruling(Force.FORBIDDEN, None, _entering(place, more)),
)
rule(
    "ruling",
    "$avoid np adjuncts",
    lambda place, more: Ruling(Force.FORBIDDEN, None, _entering(place, more)),
    0.2,
)
rule(
    "ruling",
    "[keep] np [out of|off|away from|clear of] np adjuncts",
    lambda who, place, more: Ruling(Force.FORBIDDEN, who, _entering(place, more)),
)
rule(
    "ruling",
    "np $kept_from np adjuncts",
    lambda who, place, more: Ruling(Force.FORBIDDEN, who, _entering(place, more)),
    0.1,
)
rule(
    "ruling",
    "np $has_access np adjuncts",
    lambda who, place, more: Ruling(Force.PERMITTED, who, _entering(place, more)),
)
rule(
    "ruling",
    "[only] np $has_access np adjuncts",
    lambda who, place, more: Ruling(Force.PERMITTED, who, _entering(place, more), ACTOR),
)
rule(
    "ruling",
    "np access np adjuncts",
    lambda place, force, who, more: Ruling(force, who, _entering(place, more)),
)
rule(
    "ruling",
    "np $shut adjuncts",
    lambda place, more: Ruling(Force.FORBIDDEN, None, _entering(place, more)),
    0.3,
)
rule(
    "ruling",
    "np $reserved np adjuncts",
    lambda place, who, more: _Reserved(Force.PERMITTED, who, _entering(place, more), ACTOR),
)
rule(
    "ruling",
    "np [is|are|:] [for]? np [only] adjuncts",
    lambda place, who, more: _Reserved(Force.PERMITTED, who, _entering(place, more), ACTOR),
)


@phrase("ruling", "np judged adjuncts")
def _allowed_in(subject: NounPhrase, force: Force, more: Adjuncts) -> Ruling | None:
    """ "Forklifts are not allowed in the canteen"."""
    is_placed = any(one.role in (PLACE, "at", "to") for one in more)
    roles = tuple(replace(one, role=PLACE) if one.role == "to" else one for one in more)
    return (
        _Present(force, subject, (Deed("be", adjuncts=roles),))
        if is_placed and force != Force.REQUIRED
        else None
    )


@phrase("ruling", "[only] np judged adjuncts")
def _only_allowed_in(subject: NounPhrase, force: Force, more: Adjuncts) -> Ruling | None:
    ruling = _allowed_in(subject, force, more)
    return ruling and _Present(force, subject, ruling.deeds, ACTOR)


@phrase("ruling", "simple_np adjuncts", cost=0.8)
def _none_in(subject: NounPhrase, more: Adjuncts) -> Ruling | None:
    """ "No forklifts in the canteen", "At most two robots in a lift"."""
    is_bounded = subject.determiner == "no" or bool(subject.count and subject.count[0] in ("cap", "<="))
    return _Present(Force.PERMITTED, subject, (Deed("be", adjuncts=more),)) if is_bounded else None


class _Present(Ruling):
    """Goods do not enter a place by themselves: "no drums in the yard" forbids putting one there."""

    def __call__(self, draft: Draft) -> None:
        subject = self.subject
        if subject and not subject.count and can_act(Scope(draft.lexicon), subject) is False:
            add_norms(
                draft, self.force, subject, [replace(self.deeds[0], verb="put", is_passive=True)], self.only
            )
        else:
            super().__call__(draft)


class _Reserved(Ruling):
    """A place is reserved for entering, and anything else for using."""

    def __call__(self, draft: Draft) -> None:
        deed, subject = self.deeds[0], self.subject
        if subject is None or subject.count:
            raise Unreadable("It is a capacity.")
        add_norms(draft, self.force, subject, [deed, replace(deed, verb="use")], self.only)


@phrase("statement", "np modal $stay_in np adjuncts")
def _confined(
    subject: NounPhrase | None, force: Force, place: NounPhrase, more: Adjuncts
) -> Statement | None:
    def meaning(draft: Draft) -> None:
        case, _ = case_of(
            draft,
            force,
            subject,
            Deed(ENTER, object=NounPhrase("a"), adjuncts=(Adjunct(PLACE, place, is_only=True), *more)),
        )
        draft.norms.append(Norm("prohibition", ENTER, closed(case.scope, case.breach)))
        draft.call("prohibition")
        draft.keep(case.scope)

    return meaning if force == Force.REQUIRED else None


rule("statement", "$stay_in np adjuncts", lambda place, more: _confined(None, Force.REQUIRED, place, more))
rule(
    "statement",
    "np [is confined to|are confined to] np adjuncts",
    lambda who, place, more: _confined(who, Force.REQUIRED, place, more),
)
rule(
    "statement",
    "np $limited_to np adjuncts",
    lambda who, place, more: None if place.count else _confined(who, Force.REQUIRED, place, more),
    0.3,
)


@phrase("ruling", "np modal $stop adjuncts")
def _stopping(subject: NounPhrase | None, force: Force, more: Adjuncts) -> Ruling | None:
    is_conditional = any(one.clause for one in more) and not any(one.role or one.amount for one in more)
    return (
        Ruling(Force.FORBIDDEN, subject, (Deed(TRAVEL, adjuncts=more),))
        if force == Force.REQUIRED and is_conditional
        else None
    )


rule("ruling", "$stop adjuncts", lambda more: _stopping(None, Force.REQUIRED, more))


def _speed_limit(subject: NounPhrase | None, limit: Comparison, *adjuncts: Adjuncts) -> Ruling | None:
    (bound, amount), *others = limit.bounds
    if others or bound in (">", ">=") or not isinstance(amount, c.Quantity) or amount.base_unit != SPEED:
        return None
    beyond = Adjunct(amount=Comparison(((">=" if bound == "<" else ">", amount),)))
    return Ruling(
        Force.FORBIDDEN,
        subject,
        (Deed(TRAVEL, adjuncts=(beyond, *(one for some in adjuncts for one in some))),),
    )


rule("limited", "for_whom? adjuncts", lambda who, more: (who, more))
rule("limited", "adjunct for_whom adjuncts", lambda first, who, more: (who, (first, *more)), 0.1)
rule("limited", "[of] np adjuncts", lambda who, more: (who, more), 0.1)
rule(
    "limit_is",
    "[is|are|of|shall be|must be|will be|=|-|is set at|is set to|drops to|is reduced to|falls to]? "
    "comparison",
)


@phrase("ruling", "[the|a|there is a]? $speed_limit limited limit_is [applies]? limited")
def _stated_limit(
    before: tuple[NounPhrase | None, Adjuncts], limit: Comparison, after: tuple[NounPhrase | None, Adjuncts]
) -> Ruling | None:
    return None if before[0] and after[0] else _speed_limit(before[0] or after[0], limit, before[1], after[1])


@phrase("ruling", "[the]? simple_np ['s]? [has a|have a]? $speed_limit adjuncts limit_is adjuncts", cost=0.2)
def _own_limit(owner: NounPhrase, before: Adjuncts, limit: Comparison, after: Adjuncts) -> Ruling | None:
    """ "Forklift speed limit: 5 km/h", "The yard has a speed limit of 5 km/h"."""
    ruling = _speed_limit(owner, limit, before, after)
    return ruling and _OwnLimit(ruling.force, owner, ruling.deeds)


class _OwnLimit(Ruling):
    def __call__(self, draft: Draft) -> None:
        if self.subject and can_act(Scope(draft.lexicon), self.subject) is False:
            add_norms(draft, self.force, None, [self.deeds[0].plus([Adjunct(PLACE, self.subject)])])
        else:
            super().__call__(draft)


rule(
    "ruling",
    "np $limited_to [a speed of|speeds of|a maximum speed of]? comparison adjuncts",
    lambda who, limit, more: _own_limit(who, (), limit, more),
)
rule(
    "ruling",
    "np modal $slow_to comparison adjuncts",
    lambda who, must, limit, more: _speed_limit(who, limit, more) if must == Force.REQUIRED else None,
)
rule(
    "ruling",
    "np modal $keep_speed one_bound adjuncts",
    lambda who, must, limit, more: _speed_limit(who, limit, more) if must == Force.REQUIRED else None,
)
rule("ruling", "$slow_to comparison adjuncts", lambda limit, more: _speed_limit(None, limit, more))
rule("ruling", "$keep_speed one_bound adjuncts", lambda limit, more: _speed_limit(None, limit, more))
rule(
    "ruling",
    "one_bound limited",
    lambda limit, rest: _speed_limit(rest[0], limit, rest[1]) if limit.is_cap else None,
    0.3,
)
rule("speed_of", "[the]? [speed|speeds|travel speed|driving speed|ground speed] limited")
rule("speed_of", "simple_np ['s]? [speed|speeds] adjuncts", lambda who, more: (who, more))
rule("speed_of", "$own [speed] adjuncts", lambda more: (NounPhrase("it"), more))
rule(
    "speed_cap",
    "[must not|shall not|may not|must never|shall never|should not|is not to|can not] [exceed|be "
    "above|be over|be more than|go above|be greater than|be higher than] quantity",
    lambda limit: Comparison((("cap", limit),)),
)
rule(
    "speed_cap",
    "[is limited to|are limited to|is restricted to|is capped at|must be|shall be|must be kept|must "
    "stay|must remain|shall be limited to|must be limited to|must be reduced to|must be kept to] comparison",
)
rule("ruling", "speed_of speed_cap adjuncts", lambda of, limit, more: _speed_limit(of[0], limit, of[1], more))


def _capacity(
    place: NounPhrase, things: NounPhrase, more: Adjuncts = (), force: Force = Force.PERMITTED
) -> Ruling | None:
    if things.count is None:
        return None
    if place.determiner == "no":
        force, place = Force.FORBIDDEN, replace(place, determiner="a")
    if force != Force.FORBIDDEN and things.count[0] in (">=", "="):
        things = replace(things, count=("cap", things.count[1]))
    return Ruling(force, things, (Deed("be", adjuncts=(Adjunct(PLACE, place), *more)),))


@phrase("ruling", "np modal [only]? $hold [only]? np $present? [in it]? adjuncts", cost=0.05)
def _may_hold(place: NounPhrase, force: Force, things: NounPhrase, more: Adjuncts) -> Ruling | None:
    ruling = _capacity(place, things, more, force)
    return ruling and _Holding(ruling.force, ruling.subject, ruling.deeds)


class _Holding(Ruling):
    def __call__(self, draft: Draft) -> None:
        place = self.deeds[0].adjuncts[0].thing
        if place and can_act(Scope(draft.lexicon), place):
            raise Unreadable("It is about what is carried.")
        super().__call__(draft)


rule(
    "ruling",
    "np $holds np adjuncts",
    lambda place, things, more: (
        _may_hold(place, Force.PERMITTED, things, more) if things.count and things.count[0] != ">=" else None
    ),
    0.2,
)
rule("ruling", "np $limited_to np adjuncts", _capacity)
rule("ruling", "np [has a|have a|:] $capacity [of]? np adjuncts", _capacity)
rule("ruling", "[the]? $capacity [of|for|in] np [is|:] np adjuncts", _capacity)
rule("ruling", "simple_np $capacity [is|:] np adjuncts", _capacity)
rule(
    "ruling",
    "[only|limit|limit of]? np $at_once? [is allowed|are allowed|is permitted|are permitted]? $per "
    "np adjuncts",
    lambda things, place, more: _capacity(place, things, more),
    0.3,
)
rule(
    "ruling",
    "[there] modal [be] simple_np adjuncts",
    lambda force, things, more: (
        _Present(force, things, (Deed("be", adjuncts=more),))
        if things.count or things.determiner == "no" or force == Force.FORBIDDEN
        else None
    ),
)
rule(
    "ruling",
    "[only]? np $at_once modal deeds",
    lambda things, force, deeds: Ruling(force, things, deeds, ACTOR) if things.count else None,
)


@phrase("ruling", "[the]? [number of] simple_np adjuncts modal [exceed|be more than] number adjuncts")
def _number_capped(
    things: NounPhrase, where: Adjuncts, force: Force, most: int, more: Adjuncts
) -> Ruling | None:
    deed = Deed("be", adjuncts=(*where, *more))
    return Ruling(force, replace(things, count=(">", most)), (deed,)) if force == Force.FORBIDDEN else None


@phrase(
    "statement",
    "$all_else [expressly|explicitly|specifically]? [permitted|allowed] [above|here|below]? "
    "by_the_rules? verdict",
)
def _all_else(_: object, force: Force) -> Statement | None:
    def meaning(draft: Draft) -> None:
        draft.norms.append(Norm("prohibition", ANY_ACT, c.ALWAYS))  # every permission is narrower
        draft.call("prohibition")

    return meaning if force == Force.FORBIDDEN else None


rule("by_the_rules", "[by|in|under] the_rules")
rule("fronted", "adjunct", lambda one: (one,))
rule("fronted", "adjunct fronted", lambda one, rest: (one, *rest), 0.1)
rule("statement", "ruling")
rule("statement", "fronted comma ruling", lambda fronted, _, ruling: ruling.after(fronted))
rule("statement", "fronted ruling", lambda fronted, ruling: ruling.after(fronted), 0.4)
rule(
    "statement",
    "[for] np comma ruling",
    lambda who, _, ruling: None if ruling.subject else Ruling(ruling.force, who, ruling.deeds),
)
