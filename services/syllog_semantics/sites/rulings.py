"""The ways to permit and forbid: modals, imperatives, "is prohibited" and "is off limits to"."""

from collections.abc import Sequence
from dataclasses import replace

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, PLACE
from syllog.meaning.deontic import Force
from syllog.meaning.norms import ANY_ACT, BE_IN, ENTER, TRAVEL, Norm
from syllog_semantics.sites.acts import KNOWN_VERBS, Adjunct, Deed, is_place, may_be_place, normalised
from syllog_semantics.sites.cases import Draft, Statement, can_act, case_of, closed
from syllog_semantics.sites.chart import phrase, rule
from syllog_semantics.sites.clauses import denied, exists, property_is, says
from syllog_semantics.sites.kinds import ITEM
from syllog_semantics.sites.norms import add_norms
from syllog_semantics.sites.noun_phrases import NounPhrase, in_state
from syllog_semantics.sites.scope import Clause, Scope, Unreadable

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
rule(
    "force",
    "[is welcome to|are welcome to|is at liberty to|are at liberty to|has leave to|have leave to|is "
    "approved to|are approved to|is licensed to|are licensed to|is ok to|are ok to|is fine to|are "
    "fine to|is good to|are good to|"
    "gets to|get to|is able to|are able to|can feel free to]",
    lambda: Force.PERMITTED,
)
rule(
    "force",
    "[is not supposed to|are not supposed to|is not meant to|are not meant to|is not able to|are not "
    "able to|is unable to|are unable to|will refuse to|must refuse to|shall refuse to]",
    lambda: Force.FORBIDDEN,
)
rule(
    "force",
    "[is supposed to|are supposed to|is expected to|are expected to|is meant to|are meant to]",
    lambda: Force.REQUIRED,
)
rule("force", "future_verdict [to|from]")
rule("force", "[must|shall|may|should|can|will] $never", lambda: Force.FORBIDDEN)
rule("force", "[is|are] $never [to|allowed to|permitted to]", lambda: Force.FORBIDDEN)
rule(
    "ruling", "[it is] $offence for_whom? [to] deeds", lambda who, deeds: _ruling(who, Force.FORBIDDEN, deeds)
)
rule("judged", "[is|are] $offence", lambda: Force.FORBIDDEN)
rule("judged", "[is|are] [granted|given|open|available]", lambda: Force.PERMITTED)
rule(
    "ruling",
    "[none but|none except|nobody but|no one but|nothing but] np force deeds",
    lambda who, force, deeds: _ruling(who, force, deeds, ACTOR),
    -0.2,
)
rule(
    "ruling",
    "np force deed $and_only_then",
    lambda who, force, deed: _ruling(who, force, (replace(deed, only="verb"),)),
)
rule("future_verdict", "[shall|will] verdict")
rule("future_verdict", "[shall not|will not|shall never] verdict", lambda force: force.denied)
rule("judged", "future_verdict")
rule(
    "ruling",
    "np [is only to|are only to] deed",
    lambda who, deed: Ruling(Force.PERMITTED, who, (replace(deed, only="verb"),)),
)
rule(
    "ruling",
    "np [is the only|are the only] nominal [that|which|who]? only_force deeds",
    lambda who, _, force, deeds: _ruling(who, force, deeds, ACTOR),
)
rule(
    "ruling",
    "[the only] nominal [that|which|who]? only_force deeds [is|are] np",
    lambda _, force, deeds, who: _ruling(who, force, deeds, ACTOR),
)
rule("only_force", "force")
rule(
    "only_force", "[allowed to|permitted to|authorised to|authorized to|cleared to]", lambda: Force.PERMITTED
)
rule(
    "ruling",
    "[do not|never|we do not|we never] [let|allow|permit|send|take|want] np [into|in|inside|onto|on] "
    "np adjuncts",
    lambda who, place, more: Ruling(Force.FORBIDDEN, who, _entering(place, more)),
    -0.1,
)
rule(
    "ruling",
    "[we do not|we never] [let|allow|permit|want] np [to]? deeds",
    lambda who, deeds: _ruling(who, Force.FORBIDDEN, deeds),
)
rule(
    "ruling",
    "[we let|we allow|we permit] np [to]? deeds",
    lambda who, deeds: _ruling(who, Force.PERMITTED, deeds),
)
rule(
    "ruling",
    "doing modal taking_place adjuncts",
    lambda deeds, force, only, more: _takes_place(deeds, force, only, more),
)
rule(
    "ruling",
    "[no] doing modal taking_place adjuncts",
    lambda deeds, force, only, more: (
        None if force == Force.FORBIDDEN else _takes_place(deeds, Force.FORBIDDEN, only, more)
    ),
)
rule(
    "ruling",
    "[there shall be no|there must be no|there is to be no|there will be no|there is no] doing",
    lambda deeds: Ruling(Force.FORBIDDEN, None, deeds),
)
rule(
    "ruling",
    "[no] doing [is]? [allowed|permitted] adjuncts",
    lambda deeds, more: Ruling(Force.FORBIDDEN, None, deeds).after(more),
)
rule("taking_place", "$take_place", lambda: "")
rule("taking_place", "[only] $take_place", lambda: "verb")
rule(
    "ruling",
    "np [is|are|gets|get] verb adjuncts",
    lambda what, deed, more: _none_done(what, deed.plus(more)),
    0.3,
)
rule(
    "ruling",
    "np verb np? adjuncts",
    lambda who, deed, what, more: (
        Ruling(Force.PERMITTED, who, (replace(deed, object=what).plus(more),))
        if who.determiner == "no" and deed.form in ("s", "base") and deed.verb in KNOWN_VERBS
        else None
    ),
    0.8,
)


def _takes_place(deeds: Deeds, force: Force, only: str, more: Adjuncts) -> Ruling | None:
    return _ruling(None, force, tuple(replace(deed.plus(more), only=only) for deed in deeds))


def _none_done(thing: NounPhrase, deed: Deed) -> Ruling | None:
    """ "No room gets cleaned before noon", "Drums are moved only by forklifts"."""
    is_ruling = deed.form == "ed" and (thing.determiner == "no" or _has_only(deed))
    return Ruling(Force.PERMITTED, thing, (replace(deed, is_passive=True),)) if is_ruling else None


@phrase("ruling", "[q]? proposed [?] [a]? [no|never|not] adjuncts")
def _answered_no(asked: tuple[NounPhrase, Deed], more: Adjuncts) -> Ruling:
    """ "May a tug enter the hall? Not while it is towing."."""
    return Ruling(Force.FORBIDDEN, asked[0], (asked[1].plus(more),))


@phrase("ruling", "[q]? proposed [?] [a]? [yes] adjuncts", "[q]? proposed [?] [a]? fronted")
def _answered_yes(asked: tuple[NounPhrase, Deed], more: Adjuncts) -> Ruling:
    return Ruling(Force.PERMITTED, asked[0], (asked[1].plus(more),))


# A condition as notices write it: "Worker in the row? Do not spray."
rule("terse", "np", lambda thing: exists(thing) if thing.modifiers and not thing.names else None)
rule("statement", "np [:|-] ruling", lambda thing, ruling: _done_to(thing, ruling), 0.3)
rule(
    "ruling",
    "np [is|are] [grounded] adjuncts",
    lambda who, more: Ruling(
        Force.FORBIDDEN, who, (Deed("fly", adjuncts=more), Deed("take off", adjuncts=more))
    ),
)
rule(
    "ruling",
    "np [is|are|must be|shall be] $stood_down adjuncts",
    lambda who, more: Ruling(Force.FORBIDDEN, who, (Deed(ANY_ACT, adjuncts=more),)) if more else None,
    0.2,
)
rule(
    "ruling",
    "[permission] [to] deeds [is granted to|is given to] np adjuncts",
    lambda deeds, who, more: Ruling(Force.PERMITTED, who, tuple(deed.plus(more) for deed in deeds)),
)
rule(
    "ruling",
    "doing judged for_whom? adjuncts [only]",
    lambda deeds, force, who, more: (
        _ruling(who, force, (replace(deeds[0].plus(more), only="verb"),), ACTOR * (not more))
        if len(deeds) == 1
        else None
    ),
)
rule(
    "ruling",
    "np judged adjuncts",
    lambda place, force, more: (
        _Visiting(force, None, _entering(place, more)) if force != Force.REQUIRED else None
    ),
    0.8,
)
rule("terse", "np known_state", lambda thing, words: says(thing, in_state(words)))
rule("terse", "np [not] known_state", lambda thing, words: says(thing, denied(in_state(words))))
rule("terse", "property value_test", property_is)
rule("terse", "np predicates", says)
rule("statement", "terse [?|:|-|=|→] ruling", lambda clause, ruling: _if_so(clause, ruling), 0.5)


def _done_to(thing: NounPhrase, ruling: Ruling) -> Statement | None:
    """ "Unsealed kegs: do not lift"."""

    def meaning(draft: Draft) -> None:
        if can_act(Scope(draft.lexicon), thing) or any(
            one.verb in (TRAVEL, BE_IN, ENTER) for one in acts(draft)
        ):
            raise Unreadable("It is not clear what its first words are for.")
        Ruling(
            ruling.force,
            ruling.subject,
            tuple(replace(one, object=thing) for one in ruling.deeds),
            ruling.only,
        )(draft)
        draft.cost += 0.5 * is_place(thing, draft.lexicon)

    def acts(draft: Draft) -> list[Deed]:
        return [normalised(deed, draft.lexicon) for deed in ruling.deeds]

    return None if any(deed.object or deed.is_passive for deed in ruling.deeds) else meaning


class _Visiting(Ruling):
    """ "The garden is permitted when it is dry"."""

    def __call__(self, draft: Draft) -> None:
        if (place := self.deeds[0].object) is None or not may_be_place(place, draft.lexicon):
            raise Unreadable("It does not say which act it rules on.")
        super().__call__(draft)


def _if_so(clause: Clause, ruling: Ruling) -> Ruling:
    return ruling.after([Adjunct(clause=clause)])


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
rule(
    "attempt",
    "[both|all|each|attempt to|try to|be allowed to|be permitted to|be used to|be made to|be sent to]? deeds",
)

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
    "[under no circumstances|on no account|at no time|never|in no case|in no event|in no "
    "circumstances|under no condition] [may|must|shall|should|can|is|are] np "
    "[to]? deeds",
)
def _never_may(subject: NounPhrase, deeds: Deeds) -> Ruling | None:
    return _ruling(subject, Force.FORBIDDEN, deeds)


@phrase("ruling", "[only] adjunct [may|can|shall] np deeds")
def _only_then(adjunct: Adjunct, subject: NounPhrase, deeds: Deeds) -> Ruling:
    return Ruling(Force.PERMITTED, subject, deeds).after([replace(adjunct, is_only=True, is_inverted=True)])


rule("for_whom", "[for|by|to] np")


@phrase("ruling", "[it] verdict for_whom? [to] deeds")
def _it_is(force: Force, subject: NounPhrase | None, deeds: Deeds) -> Ruling | None:
    return _ruling(subject, force, deeds)


rule("judged", "verdict")
rule(
    "judged",
    "[is|are] [suspended|denied|withdrawn|closed|ruled out|off limits|out of bounds|not possible|not "
    "ok|not acceptable|unacceptable|a no no]",
    lambda: Force.FORBIDDEN,
)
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
    return _Restricted(Force.PERMITTED, subject, tuple(deed.plus(more) for deed in deeds), ACTOR)


class _Restricted(Ruling):
    """ "Lifting is limited to tugs" names who lifts, but "to light kegs" what is lifted."""

    def __call__(self, draft: Draft) -> None:
        thing = self.subject
        if (
            thing is None
            or can_act(Scope(draft.lexicon), thing) is not False
            or any(one.object for one in self.deeds)
        ):
            super().__call__(draft)
        elif is_place(thing, draft.lexicon):
            add_norms(
                draft,
                self.force,
                None,
                [one.plus([Adjunct(PLACE, thing, is_only=True)]) for one in self.deeds],
            )
        else:
            add_norms(
                draft, self.force, None, [replace(one, object=thing, only="object") for one in self.deeds]
            )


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
    lambda place, more: _Visiting(Force.FORBIDDEN, None, _entering(place, more)),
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
        Presence(force, subject, (Deed("be", adjuncts=roles),))
        if is_placed and force != Force.REQUIRED
        else None
    )


@phrase("ruling", "[only] np judged adjuncts")
def _only_allowed_in(subject: NounPhrase, force: Force, more: Adjuncts) -> Ruling | None:
    ruling = _allowed_in(subject, force, more)
    return ruling and Presence(force, subject, ruling.deeds, ACTOR)


@phrase("ruling", "simple_np adjuncts", cost=0.8)
def _none_in(subject: NounPhrase, more: Adjuncts) -> Ruling | None:
    """ "No forklifts in the canteen", "At most two robots in a lift"."""
    is_bounded = subject.determiner == "no" or bool(subject.count and subject.count[0] in ("cap", "<="))
    return Presence(Force.PERMITTED, subject, (Deed("be", adjuncts=more),)) if is_bounded else None


class Presence(Ruling):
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
        if any(one.role for one in deed.adjuncts) or (
            deed.object and deed.object.noun and draft.lexicon.kinds.sort(deed.object.noun) == ITEM
        ):
            raise Unreadable("It does not say which act it is reserved for.")
        is_user = can_act(Scope(draft.lexicon), subject) is not False
        add_norms(draft, self.force, subject, [deed, *[replace(deed, verb="use")] * is_user], self.only)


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
        if draft.has_strange_actor:
            raise Unreadable("It does not say which things must stay there.")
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
    is_plain = force == Force.REQUIRED and not any(one.role or one.amount for one in more)
    return _Stopping(Force.FORBIDDEN, subject, (Deed(TRAVEL, adjuncts=more),)) if is_plain else None


class _Stopping(Ruling):
    """Who must stop while something lasts must not travel then."""

    def __call__(self, draft: Draft) -> None:
        if not any(one.clause for one in self.deeds[0].adjuncts):
            raise Unreadable("It does not say when to stop.")
        super().__call__(draft)


rule("ruling", "$stop adjuncts", lambda more: _stopping(None, Force.REQUIRED, more))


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
