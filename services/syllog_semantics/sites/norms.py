"""From a force and its case to norms: permissions, prohibitions and capacities."""

from collections.abc import Sequence
from dataclasses import replace

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, GOAL, OBJECT, PLACE, Condition, all_of
from syllog.meaning.deontic import Force, Proviso
from syllog.meaning.norms import BE_IN, ENTER, PUT, Norm
from syllog_semantics.sites.acts import SAME_ACT, STATION, Adjunct, Deed, is_place, is_presence, normalised
from syllog_semantics.sites.cases import Case, Draft, active, can_act, case_of, closed
from syllog_semantics.sites.noun_phrases import NounPhrase, describe, in_state
from syllog_semantics.sites.relations import inside, linked
from syllog_semantics.sites.scope import Scope, Unreadable


def add_norms(
    draft: Draft, force: Force, subject: NounPhrase | None, deeds: Sequence[Deed], only: str = ""
) -> None:
    """For a permission or a prohibition. REQUIRED only limits how the act is done."""
    deeds = [one for deed in deeds for one in _spelt_out(draft, force, deed)]
    for deed in deeds:
        if subject and subject.count:
            add_capacity(draft, force, subject, deed, bool(only))
            continue
        case, _ = case_of(draft, force, subject, _for_goods(draft, subject, deed), only)
        is_ban = (force == Force.FORBIDDEN) != case.is_denied
        if (force == Force.FORBIDDEN and case.is_denied) or (is_ban and case.focus and not _is_only_if(deed)):
            raise Unreadable("“Not” with “no” or “only” is not understood.")
        if is_ban:
            _forbid(draft, case, case.whole)
        elif force == Force.REQUIRED and not case.focus:
            raise Unreadable("It requires an act.")
        else:
            if (
                force == Force.PERMITTED
                or subject is None
                or deed.only
                or any(one.is_only for one in deed.adjuncts)
                or _is_only_if(deed)
            ):
                draft.norms.append(Norm("permission", case.verb, closed(case.scope, case.whole)))
                draft.call("permission")
            if case.focus:
                _forbid(draft, case, case.breach)
        draft.keep(case.scope)
    actor, deed = active(subject, deeds[-1])
    remember(draft, actor, deed.object)
    draft.discourse = replace(
        draft.discourse, force=force, deeds=tuple(active(subject, one)[1] for one in deeds)
    )


def remember(draft: Draft, actor: NounPhrase | None, thing: NounPhrase | None) -> None:
    known = draft.discourse
    actor = known.subject if actor and actor.is_pronoun else actor
    draft.discourse = replace(
        known, subject=actor, object=thing if thing and not thing.is_pronoun else known.object
    )


def _spelt_out(draft: Draft, force: Force, deed: Deed) -> list[Deed]:
    """ "Do so" is the act of the rule before, without its conditions. "Even if" adds a narrower case."""
    if deed.verb != SAME_ACT:
        plain = replace(deed, adjuncts=tuple(one for one in deed.adjuncts if not one.is_concession))
        return [plain] if plain == deed or force != Force.PERMITTED else [plain, deed]
    if not draft.discourse.deeds:
        raise Unreadable("It is not clear what “do so” points to.")
    bare = [
        replace(one, adjuncts=tuple(a for a in one.adjuncts if not a.is_proviso))
        for one in draft.discourse.deeds
    ]
    return [replace(one.plus(deed.adjuncts), only=deed.only) for one in bare]


def _for_goods(draft: Draft, subject: NounPhrase | None, deed: Deed) -> Deed:
    """Goods do not move themselves: "drums must not go into the yard" is about putting them there."""
    if subject is None or deed.is_passive or can_act(Scope(draft.lexicon), subject) is not False:
        return deed
    act = normalised(deed, draft.lexicon)
    if act.verb not in (ENTER, BE_IN) or act.object is None or is_place(subject, draft.lexicon):
        return deed
    goal = Adjunct(GOAL, act.object, is_only=act.only == "object")
    return Deed(PUT, adjuncts=(goal, *act.adjuncts), is_passive=True, only=act.only * (not goal.is_only))


def _is_only_if(deed: Deed) -> bool:
    return any(one.proviso == Proviso.ONLY_IF for one in deed.adjuncts)


def _forbid(draft: Draft, case: Case, condition: Condition) -> None:
    condition = closed(case.scope, condition)
    draft.norms.append(Norm("prohibition", case.verb, condition))
    is_placed = any(isinstance(part, c.HappensIn) for part in c.within(condition))
    if is_presence(case.verb) and is_placed and OBJECT not in c.referents(condition):
        draft.norms.append(Norm("prohibition", ENTER, condition))  # "must not operate in the yard"
    draft.call("prohibition")


def add_capacity(draft: Draft, force: Force, things: NounPhrase, deed: Deed, is_only: bool) -> None:
    """ "At most two robots may be in an aisle" forbids the entry of a third. It permits nothing."""
    assert things.count
    bound, number = things.count
    is_upper = bound in ("cap", "<=", "<") or (is_only and bound in (">=", "="))
    if is_upper == (force == Force.FORBIDDEN):
        raise Unreadable("Only a greatest number of things is understood, not a least.")
    most = number - (bound == "<" or (bound in (">=", "=") and not is_upper))
    each = replace(things, count=None, determiner="a")
    if deed.is_passive and (where := deed.thing(PLACE, STATION)):
        deed = Deed("be", adjuncts=deed.adjuncts) if where else deed
    act = normalised(deed, draft.lexicon)
    is_entry = act.verb in (ENTER, BE_IN, "occupy")
    acts = can_act(Scope(draft.lexicon), each)
    if is_entry and acts is not True:
        goal = Adjunct(GOAL, act.object)
        _limit(draft, each, most, None, Deed(PUT, object=each, adjuncts=(goal, *act.adjuncts)), OBJECT, GOAL)
    if is_entry and acts is not False:
        _limit(draft, each, most, each, replace(act, verb=BE_IN), ACTOR, OBJECT)
    elif (
        not is_entry
        and (where := act.thing(PLACE, STATION))
        and not act.object
        and not draft.lexicon.deeds([act.verb])
    ):
        _limit(
            draft,
            each,
            most,
            each,
            replace(act.without(where), verb=BE_IN, object=where.thing),
            ACTOR,
            OBJECT,
        )
    elif not is_entry:
        _limit(draft, each, most, each, act, ACTOR, OBJECT if act.object else "")


def _limit(
    draft: Draft, each: NounPhrase, most: int, subject: NounPhrase | None, deed: Deed, role: str, where: str
) -> None:
    case, _ = case_of(draft, Force.FORBIDDEN, subject, deed)
    scope, lexicon, variable = case.scope, draft.lexicon, case.scope.variable()
    other = all_of([describe(scope, each, variable), c.Not(c.Among(variable, (role,)))])
    if where and (case.verb in (BE_IN, PUT) or not lexicon.link([case.verb])):
        doing = inside(scope, variable, where)
        if case.verb not in (BE_IN, PUT, "use", "ride", "board"):
            raise Unreadable(f"No attribute of the site tells which things {case.verb} it.")
    elif where:
        doing = linked([case.verb])(scope, variable, where)
    else:
        doing = in_state(case.verb, lexicon.deeds([f"{case.verb}s"]))(scope, variable)
        places = [part.place for part in c.within(case.whole) if isinstance(part, c.HappensIn)]
        doing = all_of([doing, *(c.Inside(variable, place) for place in places[:1])])
    full = c.Some(variable, all_of([other, doing]), most) if most > 0 else c.ALWAYS
    draft.norms.append(Norm("prohibition", case.verb, closed(scope, all_of([case.whole, full]))))
    draft.call("prohibition")
    draft.keep(scope)
