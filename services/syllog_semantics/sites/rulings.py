"""The ways to permit and forbid: modals, imperatives and "is prohibited"."""

from collections.abc import Sequence
from dataclasses import replace

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, PLACE
from syllog.meaning.deontic import Force
from syllog.meaning.norms import ANY_ACT, BE_IN, Norm
from syllog_semantics.sites.acts import KNOWN_VERBS, Adjunct, Deed, is_place
from syllog_semantics.sites.cases import Draft, Statement, can_act
from syllog_semantics.sites.chart import phrase, rule
from syllog_semantics.sites.norms import add_norms
from syllog_semantics.sites.noun_phrases import NounPhrase
from syllog_semantics.sites.scope import Scope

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


def ruling_of(subject: NounPhrase | None, force: Force, deeds: Deeds, only: str = "") -> Ruling | None:
    return None if force == Force.OPTIONAL or deeds[0].form == "s" else Ruling(force, subject, deeds, only)


def entering(place: NounPhrase | None, adjuncts: Sequence[Adjunct] = (), only: str = "") -> Deeds:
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
rule(
    "force",
    "[must|shall|should] [hold off|hold off on|hold off from|decline to|forbear from|desist from]",
    lambda: Force.FORBIDDEN,
)
rule("force", "future_verdict [to|from]")
rule("force", "[must|shall|may|should|can|will] $never", lambda: Force.FORBIDDEN)
rule("force", "[is|are] $never [to|allowed to|permitted to]", lambda: Force.FORBIDDEN)
rule(
    "ruling",
    "[it is] $offence for_whom? [to] deeds",
    lambda who, deeds: ruling_of(who, Force.FORBIDDEN, deeds),
)
rule("judged", "[is|are] $offence", lambda: Force.FORBIDDEN)
rule("judged", "[is|are] [granted|given|open|available]", lambda: Force.PERMITTED)
rule(
    "ruling",
    "[none but|none except|nobody but|no one but|nothing but] np force deeds",
    lambda who, force, deeds: ruling_of(who, force, deeds, ACTOR),
    -0.2,
)
rule(
    "ruling",
    "np force deed $and_only_then",
    lambda who, force, deed: ruling_of(who, force, (replace(deed, only="verb"),)),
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
    lambda who, _, force, deeds: ruling_of(who, force, deeds, ACTOR),
)
rule(
    "ruling",
    "[the only] nominal [that|which|who]? only_force deeds [is|are] np",
    lambda _, force, deeds, who: ruling_of(who, force, deeds, ACTOR),
)
rule("only_force", "force")
rule(
    "only_force", "[allowed to|permitted to|authorised to|authorized to|cleared to]", lambda: Force.PERMITTED
)
rule(
    "ruling",
    "[do not|never|we do not|we never] [let|allow|permit|send|take|want] np [into|in|inside|onto|on] "
    "np adjuncts",
    lambda who, place, more: Ruling(Force.FORBIDDEN, who, entering(place, more)),
    -0.1,
)
rule(
    "ruling",
    "[we do not|we never] [let|allow|permit|want] np [to]? deeds",
    lambda who, deeds: ruling_of(who, Force.FORBIDDEN, deeds),
)
rule(
    "ruling",
    "[we let|we allow|we permit] np [to]? deeds",
    lambda who, deeds: ruling_of(who, Force.PERMITTED, deeds),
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
    return ruling_of(None, force, tuple(replace(deed.plus(more), only=only) for deed in deeds))


def _none_done(thing: NounPhrase, deed: Deed) -> Ruling | None:
    """ "No room gets cleaned before noon", "Drums are moved only by forklifts"."""
    is_ruling = deed.form == "ed" and (thing.determiner == "no" or _has_only(deed))
    return Ruling(Force.PERMITTED, thing, (replace(deed, is_passive=True),)) if is_ruling else None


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
        ruling_of(who, force, (replace(deeds[0].plus(more), only="verb"),), ACTOR * (not more))
        if len(deeds) == 1
        else None
    ),
)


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

rule("ruling", "np force attempt", ruling_of)
rule("ruling", "[only] np force deeds", lambda subject, force, deeds: ruling_of(subject, force, deeds, ACTOR))
rule(
    "ruling",
    "np [alone|only] force deeds",
    lambda subject, force, deeds: ruling_of(subject, force, deeds, ACTOR),
    0.2,
)
rule(
    "ruling",
    "[do not|never|do not ever|avoid|refrain from|under no circumstances|on no account] attempt",
    lambda deeds: ruling_of(None, Force.FORBIDDEN, deeds),
)
rule(
    "ruling",
    "[do not|never] [let|allow|permit] np [to]? deeds",
    lambda subject, deeds: ruling_of(subject, Force.FORBIDDEN, deeds),
)
rule(
    "ruling",
    "[feel free to|ok to|it is ok to|it is fine to] deeds",
    lambda deeds: ruling_of(None, Force.PERMITTED, deeds),
)
rule(
    "ruling",
    "[it is] $all_right for_whom [to] deeds",
    lambda who, deeds: ruling_of(who, Force.PERMITTED, deeds),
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
    lambda deed: ruling_of(None, Force.REQUIRED, (deed,)) if deed.form == "base" else None,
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
    ruling = ruling_of(subject, force, deeds)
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
    return ruling_of(subject, Force.FORBIDDEN, deeds)


@phrase("ruling", "[only] adjunct [may|can|shall] np deeds")
def _only_then(adjunct: Adjunct, subject: NounPhrase, deeds: Deeds) -> Ruling:
    return Ruling(Force.PERMITTED, subject, deeds).after([replace(adjunct, is_only=True, is_inverted=True)])


rule("for_whom", "[for|by|to] np")


@phrase("ruling", "[it] verdict for_whom? [to] deeds")
def _it_is(force: Force, subject: NounPhrase | None, deeds: Deeds) -> Ruling | None:
    return ruling_of(subject, force, deeds)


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
        ruling_of(subject, force, tuple(deed.plus(more) for deed in deeds))
        if force != Force.REQUIRED
        else None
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
