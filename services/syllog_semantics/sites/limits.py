"""Limits of speed, of capacity and of other amounts: "Speed limit in the yard: 8 km/h"."""

from dataclasses import replace

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, PLACE
from syllog.meaning.deontic import Force, Proviso
from syllog.meaning.norms import BE_IN, SPEED, TRAVEL, Norm
from syllog_semantics.sites.access import Presence
from syllog_semantics.sites.acts import Adjunct, Deed, is_place
from syllog_semantics.sites.cases import Draft, Statement, can_act
from syllog_semantics.sites.chart import phrase, rule
from syllog_semantics.sites.clauses import property_is
from syllog_semantics.sites.measures import Comparison, Property, compares, tested
from syllog_semantics.sites.norms import add_norms
from syllog_semantics.sites.noun_phrases import NounPhrase
from syllog_semantics.sites.rulings import Adjuncts, Deeds, Ruling
from syllog_semantics.sites.scope import Scope, Unreadable
from syllog_semantics.sites.verb_phrases import of_actor

Limited = tuple[NounPhrase | None, Adjuncts]  # whom a limit is for, and where and when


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
def _stated_limit(before: Limited, limit: Comparison, after: Limited) -> Ruling | None:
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
        _may_hold(place, Force.PERMITTED, things, more)
        if things.count and (things.count[0] != ">=" or bool(more))
        else None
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
    "np $is_most? adjuncts",
    lambda things, place, more: _capacity(place, things, more),
    0.3,
)
rule(
    "ruling",
    "[only|just]? simple_np $at_once [is allowed|are allowed|allowed]? [in|inside|on] np adjuncts",
    lambda things, place, more: _capacity(place, things, more),
    0.4,
)
rule(
    "ruling",
    "[there] modal [be] simple_np adjuncts",
    lambda force, things, more: (
        Presence(force, things, (Deed("be", adjuncts=more),))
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


rule("bounded", "[the]? [maximum|max|top] attribute", lambda words: (words, ">"))
rule("bounded", "[the]? [minimum|min] attribute", lambda words: (words, "<"))
rule("bounded", "[the|a]? attribute [limit|restriction]", lambda words: (words, ">"))
rule("limit_value", "[is|of|=|shall be]? quantity")


@phrase("ruling", "bounded [in|on|for|at|inside] np limit_value adjuncts", cost=0.3)
def _limit_of_place(
    bounded: tuple[str, str], place: NounPhrase, limit: c.Quantity, more: Adjuncts
) -> Ruling | None:
    """ "Height limit in the tunnel: 2 m" keeps out what is taller."""
    beyond = of_actor(tested(bounded[0], compares(Comparison(((bounded[1], limit),)))))
    deed = Deed(BE_IN, object=place, adjuncts=(Adjunct(clause=beyond), *more))
    return None if limit.base_unit in (SPEED, None) else _OfPlace(Force.FORBIDDEN, None, (deed,))


rule(
    "ruling",
    "simple_np [has a|have a]? bounded limit_value adjuncts",
    lambda place, bounded, limit, more: _limit_of_place(bounded, place, limit, more),
    0.3,
)


class _OfPlace(Ruling):
    def __call__(self, draft: Draft) -> None:
        if (place := self.deeds[0].object) is None or not is_place(place, draft.lexicon):
            raise Unreadable("It does not say which act the limit is for.")
        super().__call__(draft)


@phrase("ruling", "bounded [for|to|when] deeds limit_value", cost=0.3)
def _limit_of_act(bounded: tuple[str, str], deeds: Deeds, limit: c.Quantity) -> Ruling | None:
    beyond = property_is(Property(None, bounded[0]), compares(Comparison(((bounded[1], limit),))))
    limited = tuple(deed.plus([Adjunct(clause=beyond)]) for deed in deeds)
    return None if limit.base_unit == SPEED else Ruling(Force.FORBIDDEN, None, limited)


@phrase(
    "statement",
    "[anything|everything] beyond judged",
    "[nothing|no|not|never] beyond [than that|than this]?",
    "[it|they]? force [exceed|go over|go above|go faster than] [that|this|it] [speed|limit|weight|"
    "amount]? [there]?",
)
def _no_further(*words: object) -> Statement | None:
    """ "Anything heavier is forbidden" makes the limit of the permission before it a ban too."""

    def meaning(draft: Draft) -> None:
        permissions = [norm for norm in draft.norms or draft.discourse.norms if norm.force == "permission"]
        parts = c.conjuncts(permissions[-1].condition) if permissions else ()
        limits = [one for one in parts if isinstance(one, c.Compared) and one.operator in ("<", "<=")]
        if len(limits) != 1:
            raise Unreadable("No one limit comes before it.")
        condition = c.all_of(c.negated(one) if one is limits[0] else one for one in parts)
        draft.norms.append(Norm("prohibition", permissions[-1].verb, condition))
        draft.call("prohibition")

    return meaning if all(word == Force.FORBIDDEN for word in words if isinstance(word, Force)) else None


rule("beyond", "comparative [than that|than this]?", lambda scales: scales if scales[0].is_more else None)
rule("beyond", "[more|above that|over that|beyond that|bigger|larger]", lambda: "more")
rule(
    "ruling",
    "np [:|-|=] comparison adjuncts",
    lambda owner, limit, more: _own_limit(owner, (), limit, more),
    0.3,
)


@phrase("statement", "[the]? $speed_limit limited limit_is limited joint limit_is limited", cost=0.1)
def _two_limits(
    before: Limited, first: Comparison, here: Limited, _: str, second: Comparison, there: Limited
) -> Statement | None:
    """ "Speed limit 3 km/h indoors, 8 km/h in the yard"."""
    rulings = [_stated_limit(before, first, here), _stated_limit((before[0], ()), second, there)]

    def meaning(draft: Draft) -> None:
        for ruling in filter(None, rulings):
            ruling(draft)

    return meaning if all(rulings) and (there[0] or there[1]) else None


rule(
    "ruling",
    "[it|that|this] [is|drops to|falls to|becomes|is reduced to] comparison limited",
    lambda limit, rest: _speed_limit(rest[0], limit, rest[1]),
    0.3,
)


@phrase(
    "statement",
    "[elsewhere|everywhere else|anywhere else|in all other areas] ruling",
    "ruling [elsewhere|everywhere else|anywhere else]",
)
def _elsewhere(ruling: Ruling) -> Statement:
    def meaning(draft: Draft) -> None:
        if (place := draft.discourse.place) is None:
            raise Unreadable("It is not clear where “elsewhere” is not.")
        ruling.after([Adjunct(PLACE, place, proviso=Proviso.EXCEPT)])(draft)

    return meaning


@phrase(
    "ruling",
    "[the]? [altitude|flight altitude|flying height|flight height] speed_cap adjuncts",
    "[the]? [maximum altitude|max altitude|altitude limit|ceiling] limit_is adjuncts",
)
def _ceiling(limit: Comparison, more: Adjuncts) -> Ruling | None:
    beyond = Adjunct(amount=Comparison(((">", limit.bounds[0][1]),)))
    is_upper = limit.base_unit == "m" and limit.bounds[0][0] in ("cap", "<=", "=")
    return Ruling(Force.FORBIDDEN, None, (Deed("fly", adjuncts=(beyond, *more)),)) if is_upper else None


@phrase(
    "ruling",
    "[the]? [maximum load|max load|load limit|maximum payload] [for|of] np limit_value",
    "[the]? np [maximum load|max load] limit_value",
)
def _load_limit(carrier: NounPhrase, limit: c.Quantity) -> Ruling | None:
    beyond = (Adjunct(amount=Comparison(((">", limit),))),)
    return (
        Ruling(Force.FORBIDDEN, carrier, (Deed("lift", adjuncts=beyond), Deed("carry", adjuncts=beyond)))
        if limit.base_unit == "kg"
        else None
    )


rule(
    "ruling",
    "[a speed of|the speed limit of|a limit of]? comparison modal [be exceeded] limited",
    lambda limit, force, rest: _speed_limit(rest[0], limit, rest[1]) if force == Force.FORBIDDEN else None,
)
rule(
    "ruling",
    "[never] simple_np adjuncts",
    lambda things, more: (
        Presence(Force.FORBIDDEN, things, (Deed("be", adjuncts=more),)) if things.count else None
    ),
)
rule(
    "ruling",
    "[the]? [occupancy of] np modal [exceed|be more than] simple_np adjuncts",
    lambda place, force, things, more: _capacity(place, things, more) if force == Force.FORBIDDEN else None,
    -0.2,
)
