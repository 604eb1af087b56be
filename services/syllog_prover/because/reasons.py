"""The `because` of a verdict."""

from collections.abc import Iterator, Sequence

from syllog.meaning.wording import listed
from syllog.models.proving import Ignored, Sequent
from syllog_prover.because.clauses import Clauses
from syllog_prover.because.gaps import Gap, Gaps
from syllog_prover.because.names import Names
from syllog_prover.because.steps import Steps, lexical, shortened, stop
from syllog_prover.blocks import Block, is_lexical
from syllog_prover.search.measuring import MeasuringMatcher
from syllog_prover.search.outcome import Outcome
from syllog_prover.search.relevance import relevant
from syllog_prover.task import Given, Task

GAVE_UP = "The search grew too large, and was given up."
_MOST_QUOTED = 5


def because(sequent: Sequent, task: Task, outcome: Outcome, assumptions: Sequence[str]) -> list[str]:
    names = Names(sequent.glossary)
    hypothesis = names.quote(-1)
    if outcome.restated is not None:
        return [stop(f"we are told so, in the same words: {names.quote(outcome.restated)}")]
    if outcome.label == "unknown":
        lines = [*unread(names, sequent.ignored), *_missing(sequent, task, outcome, names)]
        return [*lines, stop(f"so nothing settles {hypothesis}")]
    if outcome.label == "inconsistent":
        ending = f"these cannot {'both' if len(outcome.premises()) == 2 else 'all'} be true"
    elif names.is_question():
        ending = f"so the answer to {hypothesis} is {'yes' if outcome.label == 'entailment' else 'no'}"
    else:
        ending = f"so this is {'true' if outcome.label == 'entailment' else 'false'}: {hypothesis}"
    lines = proved(task, outcome, names) or ["That needs no premise, but only the meaning of the words."]
    return [*lines, *assumed(assumptions), stop(ending)]


def assumed(assumptions: Sequence[str]) -> list[str]:
    return [f"This is assumed: {text}" for text in assumptions]


def unread(names: Names, ignored: Sequence[Ignored]) -> list[str]:
    lines = [stop(f"this was not understood: {names.quote(one.sentence)}") for one in ignored]
    more = len(lines) - _MOST_QUOTED
    return lines if more < 2 else [*lines[:_MOST_QUOTED], f"Nor were {more} more sentences."]


def proved(task: Task, outcome: Outcome, names: Names) -> list[str]:
    """Z3 names the statements that it needed, but gives no steps. The matcher finds those among the few."""
    if outcome.refutation:
        return Steps(Clauses(names)).of_refutation(outcome.refutation)
    matcher = MeasuringMatcher(task, outcome.core)
    if refutation := matcher.refute():
        return Steps(Clauses(names, matcher)).of_refutation(refutation)
    lines = [stop(f"we are told: {names.quote(premise)}") for premise in outcome.premises()]
    return shortened([*lines, *(lexical(axiom, Clauses(names)) for axiom in outcome.axioms)])


def of_formulas(outcome: Outcome) -> list[str]:
    """Where there are no sentences to quote."""
    numbers = [str(premise) for premise in outcome.premises()]
    premises = f"premise{'s' * (len(numbers) > 1)} {listed(numbers)}" if numbers else "logic alone"
    if outcome.label == "unknown":
        return [GAVE_UP if outcome.reason == "gave_up" else "The premises neither prove it nor rule it out."]
    said = {"entailment": "It follows from {}.", "contradiction": "It is ruled out by {}."}
    return [said.get(outcome.label, "There is a clash in {}.").format(premises)]


def _missing(sequent: Sequent, task: Task, outcome: Outcome, names: Names) -> Iterator[str]:
    if outcome.reason == "gave_up":
        yield GAVE_UP
    elif not sequent.is_claim:
        if all(one.sentence < len(sequent.premises) for one in sequent.ignored):
            yield "The hypothesis states no fact."
    elif outcome.is_in_doubt:
        yield "It may qualify the premises that would otherwise decide."
    else:
        yield from _unsupported(task, names)


def _unsupported(task: Task, names: Names) -> Iterator[str]:
    goal = task.goal.statement
    stated = set().union(*(given.statement.predicates for given in task.premises))
    words = [word for word in goal.predicates if is_lexical(word) and names.is_word(word)]
    lacking = [w for w in words if w not in task.derivable and stated.isdisjoint(task.providers.get(w, (w,)))]
    lacking = [word for word in lacking if not names.is_in_a_premise(word)]
    has_rules = any(_is_rule(given) for given in task.premises)
    lines: list[str] = []
    if has_rules or not lacking:
        givens = relevant([*task.premises, *task.background], [task.goal], task.providers)
        matcher = MeasuringMatcher(task, [*givens, *task.presuppositions])
        matcher.saturate()
        gaps = Gaps(matcher, Clauses(names, matcher))
        block = matcher.as_condition(goal.block.denials[0])
        unmet = gaps.unmet(block, {}) or [Gap(Block(denials=[denial]), {}) for denial in block.denials]
        if rule := next(filter(None, map(gaps.nearest_rule, unmet)), None):
            yield from gaps.of_rule(rule)
            return
        lines = [] if lacking else [stop(gaps.said(gap)) for gap in unmet[:_MOST_QUOTED]]
    if nearest := _nearest_premise(task):
        yield stop(f"the nearest premise is {names.quote(nearest.premise)}")
    if lacking:
        quoted = dict.fromkeys(f"“{names.written(word)}”" for word in lacking)
        yield f"Nothing in the premises supports {listed(list(quoted), 'or')}."
    yield from lines


def _is_rule(given: Given) -> bool:
    return any(denial.denials or denial.variables for denial in given.statement.block.denials)


def _nearest_premise(task: Task) -> Given | None:
    goal = task.goal.statement
    wanted = {one for word in filter(is_lexical, goal.predicates) for one in task.providers.get(word, ())}

    def shared(given: Given) -> int:
        own = given.statement
        return len(wanted.intersection(own.predicates)) + 2 * len(goal.constants & own.constants)

    nearest = max(task.premises, key=shared, default=None)
    return nearest if nearest and shared(nearest) else None
