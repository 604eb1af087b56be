"""Whether an action is going on, is a habit, or is done or allowed only on some occasions."""

from syllog.logic.terms import Term, Var, arguments_of, atom, predicate_of
from syllog.logic.vocabulary import FUTURE, HABITUAL, NOW, OCCASIONAL, OPAQUE_JOINT, SUBJECT
from syllog.meaning.markers import Marker
from syllog_semantics.composition.licences import Host
from syllog_semantics.scoping.builder import Builder
from syllog_semantics.scoping.drs import Context, Drs
from syllog_semantics.scoping.licensing import MODALS

_UNCONDITIONAL = "unconditional"


def settle(source: Var, start: int, context: Context, drs: Drs, builder: Builder) -> None:
    """For a finished event, whose conditions are those from `start` on."""
    ruling, event = builder.licensing.of_clause(source), context.bindings[source]
    if ruling.host in MODALS:
        # "May enter with a nurse" must not prove "may enter", but "must not enter" rules out both.
        if not context.is_denied:
            terms = builder.licensing.terms_of(source)
            builder.say(f"provided{OPAQUE_JOINT}{terms}" if terms else _UNCONDITIONAL, [event], context, drs)
    elif ruling.host is Host.EVENT:
        if (now := atom(NOW, event)) in drs.conditions[start:]:
            if builder.licensing.is_planned(source):
                drs.conditions[drs.conditions.index(now, start)] = atom(FUTURE, event)
            elif builder.licensing.is_intermittent(source):
                drs.conditions[drs.conditions.index(now, start)] = atom(OCCASIONAL, event)
    elif ruling.host in (Host.HABIT, Host.RESULT) and (now := atom(NOW, event)) in drs.conditions[start:]:
        index = drs.conditions.index(now, start)
        has_agent = any(
            predicate_of(part) == SUBJECT and arguments_of(part)[0] == event
            for part in drs.conditions[start:]
        )
        is_habit = has_agent and builder.licensing.is_dynamic(source)
        is_generic = builder.survey.subject_of(source) in builder.generic
        tenses: list[Term] = [atom(HABITUAL, event) if is_habit else now]
        if ruling.confining or (ruling.localising and is_habit):
            whole, tenses = tenses[0], [atom(OCCASIONAL, event)]
            if context.is_denied:
                tenses.append(Marker.REQUIRED.of(whole))
            elif context.upward and not ruling.confining and not is_generic:
                tenses.append(Marker.IMPLIED.of(whole))
        if is_habit and context.is_consequent and context.upward and not ruling.confining:
            tenses.append(Marker.IMPLIED.of(now))  # "if the tank is low, the pump runs"
        drs.conditions[index : index + 1] = tenses
