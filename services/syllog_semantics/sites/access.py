"""Places, and who may be in them: "is off limits to", "keep out of", "is reserved for", "must stay in"."""

from dataclasses import replace

from syllog.meaning.conditions import ACTOR, PLACE
from syllog.meaning.deontic import Force
from syllog.meaning.norms import ENTER, TRAVEL, Norm
from syllog_semantics.sites.acts import Adjunct, Deed, may_be_place
from syllog_semantics.sites.cases import Draft, Statement, can_act, case_of, closed
from syllog_semantics.sites.chart import phrase, rule
from syllog_semantics.sites.kinds import ITEM
from syllog_semantics.sites.norms import add_norms
from syllog_semantics.sites.noun_phrases import NounPhrase
from syllog_semantics.sites.rulings import Adjuncts, Ruling, entering
from syllog_semantics.sites.scope import Scope, Unreadable

rule(
    "ruling",
    "np judged adjuncts",
    lambda place, force, more: (
        _Visiting(force, None, entering(place, more)) if force != Force.REQUIRED else None
    ),
    0.8,
)


class _Visiting(Ruling):
    """ "The garden is permitted when it is dry"."""

    def __call__(self, draft: Draft) -> None:
        if (place := self.deeds[0].object) is None or not may_be_place(place, draft.lexicon):
            raise Unreadable("It does not say which act it rules on.")
        super().__call__(draft)


rule(
    "ruling",
    "np modal? staying_out np adjuncts",
    lambda who, must, _, place, more: (
        Ruling(Force.FORBIDDEN, who, entering(place, more)) if must in (None, Force.REQUIRED) else None
    ),
)
rule(
    "ruling",
    "np modal $avoid np adjuncts",
    lambda who, must, place, more: (
        _Visiting(Force.FORBIDDEN, who, entering(place, more)) if must == Force.REQUIRED else None
    ),
)
rule(
    "ruling",
    "np [must|shall|should] [give] np [a wide berth|a miss] adjuncts",
    lambda who, place, more: _Visiting(Force.FORBIDDEN, who, entering(place, more)),
)
rule(
    "ruling",
    "staying_out np? adjuncts",
    lambda _, place, more: Ruling(Force.FORBIDDEN, None, entering(place, more)),
)
rule(
    "ruling",
    "$avoid np adjuncts",
    lambda place, more: _Visiting(Force.FORBIDDEN, None, entering(place, more)),
    0.2,
)
rule(
    "ruling",
    "[keep] np [out of|off|away from|clear of] np adjuncts",
    lambda who, place, more: Ruling(Force.FORBIDDEN, who, entering(place, more)),
)
rule(
    "ruling",
    "np $kept_from np adjuncts",
    lambda who, place, more: Ruling(Force.FORBIDDEN, who, entering(place, more)),
    0.1,
)
rule(
    "ruling",
    "np $has_access np adjuncts",
    lambda who, place, more: Ruling(Force.PERMITTED, who, entering(place, more)),
)
rule(
    "ruling",
    "[only] np $has_access np adjuncts",
    lambda who, place, more: Ruling(Force.PERMITTED, who, entering(place, more), ACTOR),
)
rule(
    "ruling",
    "np access np adjuncts",
    lambda place, force, who, more: Ruling(force, who, entering(place, more)),
)
rule(
    "ruling",
    "np $shut adjuncts",
    lambda place, more: _Visiting(Force.FORBIDDEN, None, entering(place, more)),
    0.3,
)
rule(
    "ruling",
    "np $reserved np adjuncts",
    lambda place, who, more: _Reserved(Force.PERMITTED, who, entering(place, more), ACTOR),
)
rule(
    "ruling",
    "np [is|are|:] [for]? np [only] adjuncts",
    lambda place, who, more: _Reserved(Force.PERMITTED, who, entering(place, more), ACTOR),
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
