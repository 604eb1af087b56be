"""Readings to verdicts. A verdict stands only if the live readings of its sentences agree on it.

Each problem is decided on its best readings first. The few that need another look (a rival parse, or an
identification that the premises go against) are sent to semantics and the prover again, all in one call each.
"""

from collections.abc import Generator, Sequence
from itertools import product

from syllog import api
from syllog.models.base import ErrorReply
from syllog.models.proving import DecideRequest, Finding, Label, Problem, ResolveRequest, Sequent, Verdict
from syllog.models.semantics import Reading
from syllog.serving.seam import Service

Outcome = Finding | ErrorReply
# Yields problems with one reading to a sentence, is sent the outcome of each, and returns the final one.
Inquiry = Generator[Problem, Outcome, Outcome]
Choice = dict[int, Reading]  # the sentences that are not taken in their best reading

# In log-probability. A reading this close to the best is live, and must not change the verdict.
LIVE_MARGIN = 0.5
# Sentences with the same words may be parsed differently. This much is allowed to bring them into line.
PARALLEL_MARGIN = 3.0
_MOST_CHOICES = 4
_FEW_SENTENCES = 3
_DEFINITE = ("entailment", "contradiction")


def decide(semantics: Service, prover: Service, problems: Sequence[Problem]) -> list[Verdict | ErrorReply]:
    inquiries = list(map(_inquiry, problems))
    asked = {index: next(inquiry) for index, inquiry in enumerate(inquiries)}
    outcomes: dict[int, Verdict | ErrorReply] = {}
    while asked:
        answers = zip(list(asked), _decide_once(semantics, prover, list(asked.values())), strict=True)
        for index, answer in answers:
            try:
                asked[index] = inquiries[index].send(answer)
            except StopIteration as finished:
                found = finished.value
                outcomes[index] = found.verdict if isinstance(found, Finding) else found
                del asked[index]
    return [outcomes[index] for index in range(len(problems))]


def _decide_once(semantics: Service, prover: Service, problems: list[Problem]) -> list[Outcome]:
    resolved = semantics.call(api.RESOLVE, ResolveRequest(problems=problems)).results
    sequents = [sequent for sequent in resolved if isinstance(sequent, Sequent)]
    verdicts = iter(prover.call(api.DECIDE, DecideRequest(problems=sequents)).results if sequents else [])
    return [next(verdicts) if isinstance(sequent, Sequent) else sequent for sequent in resolved]


def _inquiry(problem: Problem) -> Inquiry:
    sentences = [*problem.premises, problem.hypothesis]
    tried = _Trials(problem)
    best = yield from tried.outcome({})
    if isinstance(best, ErrorReply) or all(len(readings) == 1 for readings in sentences):
        return best
    found = best
    choice: Choice = {}
    if best.is_near_miss:
        few = range(len(sentences)) if len(sentences) <= _FEW_SENTENCES else [len(sentences) - 1]
        for choice in _choices(sentences, few, {}):
            other = yield from tried.outcome(choice)
            if isinstance(other, Finding) and other.verdict.label in _DEFINITE:
                found = other
                break
    if found.verdict.label == "unknown" or found.is_restated or problem.same_scene:
        return found  # captions of one picture are known to agree, so the readings that do are the right ones
    label = found.verdict.label
    used = [*found.verdict.premises_used, *([] if label == "inconsistent" else [len(sentences) - 1])]
    for index in used:
        for reading in live(sentences[index]):
            if reading is not choice.get(index, sentences[index][0]) and not (
                yield from tried.can_give(label, choice | {index: reading}, [i for i in used if i != index])
            ):
                return best if found is not best else _in_doubt(best, index, problem)
    return found


class _Trials:
    """The outcomes of one problem, for each choice of readings that has been tried."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._sentences = problem, [*problem.premises, problem.hypothesis]
        self._outcomes: dict[frozenset[int], Outcome] = {}

    def outcome(self, choice: Choice) -> Inquiry:
        key = frozenset(id(r) for index, r in choice.items() if r is not self._sentences[index][0])
        if key not in self._outcomes:
            self._outcomes[key] = yield from _on_readings(self._problem, choice)
        return self._outcomes[key]

    def can_give(self, label: Label, choice: Choice, others: list[int]) -> Generator[Problem, Outcome, bool]:
        """As it is, or with the `others` read in a parallel way."""
        for parallel in [choice, *_choices(self._sentences, others[-_FEW_SENTENCES:], choice)]:
            outcome = yield from self.outcome(parallel)
            if isinstance(outcome, Finding) and outcome.verdict.label == label:
                return True
        return False


def live(readings: list[Reading]) -> list[Reading]:
    return [r for r in readings if r.complete and r.score >= readings[0].score - LIVE_MARGIN]


def _in_doubt(found: Finding, sentence: int, problem: Problem) -> Finding:
    text = (
        problem.texts[sentence]
        if problem.texts
        else [*problem.premises, problem.hypothesis][sentence][0].text
    )
    name = "the hypothesis" if sentence == len(problem.premises) else f"P{sentence}"
    verdict = Verdict(
        label="unknown",
        reason="not_provable",
        missing=[f"{name} can be read in two ways, and only one gives {found.verdict.label}"],
        because=[f"“{text}” can be read in two ways, and only one of them settles this."],
        ignored_premises=found.verdict.ignored_premises,
        formulas=found.verdict.formulas,
    )
    return Finding(verdict=verdict)


def _on_readings(problem: Problem, choice: Choice) -> Inquiry:
    """Withdraws identities for as long as they make the premises inconsistent."""
    sentences = [*problem.premises, problem.hypothesis]
    *premises, hypothesis = ([choice[i]] if i in choice else one[:1] for i, one in enumerate(sentences))
    withdrawn: list[str] = []
    while True:
        update = {"premises": premises, "hypothesis": hypothesis, "withdrawn": withdrawn}
        outcome = yield problem.model_copy(update=update)
        if isinstance(outcome, ErrorReply) or outcome.verdict.label != "inconsistent":
            return outcome
        if not (doubted := [text for text in outcome.verdict.assumptions if text not in withdrawn]):
            return outcome
        withdrawn = [*withdrawn, *doubted]


def _choices(sentences: list[list[Reading]], varied: Sequence[int], fixed: Choice) -> list[Choice]:
    """Others that differ from `fixed` in the `varied` sentences, likeliest first.

    A best reading that was not understood is never swapped for a worse one that was.
    """

    def loss(picked: Sequence[Reading]) -> float:
        return sum(sentences[i][0].score - reading.score for i, reading in zip(varied, picked, strict=True))

    options = [[r for r in sentences[i] if r.complete and sentences[i][0].complete] for i in varied]
    present = [id(fixed.get(index, sentences[index][0])) for index in varied]
    others = [p for p in product(*options) if [*map(id, p)] != present and loss(p) <= PARALLEL_MARGIN]
    return [fixed | dict(zip(varied, p, strict=True)) for p in sorted(others, key=loss)[:_MOST_CHOICES]]
