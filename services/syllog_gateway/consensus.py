"""Readings to verdicts. A verdict stands only if the live readings of its sentences agree on it.

Each problem is decided on its best readings first. The few that need another look (a rival parse, or an
identification that the premises go against) are sent to semantics and the prover again, all in one call each.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import product

from syllog import api
from syllog.models.base import ErrorReply
from syllog.models.proving import DecideRequest, Finding, Problem, ResolveRequest, Sequent, Verdict
from syllog.models.semantics import Reading
from syllog.serving.seam import Service

Outcome = Finding | ErrorReply
# Yields problems with one reading to a sentence, is sent the outcome of each, and returns the final one.
Inquiry = Generator[Problem, Outcome, Outcome]
Choice = dict[int, Reading]  # the sentences that are not taken in their best reading

# In log-probability. A reading this close to the best is live, and must not change the verdict.
LIVE_MARGIN = 1.0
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
    best = yield from _on_readings(problem, {})
    if isinstance(best, ErrorReply):
        return best
    if best.is_near_miss and len(sentences) <= _FEW_SENTENCES:
        for choice in _choices(sentences, range(len(sentences))):
            other = yield from _on_readings(problem, choice)
            if isinstance(other, Finding) and other.verdict.label in _DEFINITE:
                return other
    return best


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


def _choices(sentences: list[list[Reading]], open_: Sequence[int]) -> Iterator[Choice]:
    """Other readings for some of the `open_` sentences, likeliest first."""

    def loss(choice: Choice) -> float:
        return sum(sentences[index][0].score - reading.score for index, reading in choice.items())

    options = [[r for r in sentences[i] if r.complete and sentences[i][0].complete] for i in open_]
    choices = [
        {
            index: reading
            for index, reading in zip(open_, picked, strict=True)
            if reading is not sentences[index][0]
        }
        for picked in product(*options)
    ]
    return iter(sorted((c for c in choices if c and loss(c) <= PARALLEL_MARGIN), key=loss)[:_MOST_CHOICES])
