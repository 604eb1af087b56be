"""`/v1/ground`: which of the perceived things a phrase names, each decided by a proof."""

from collections.abc import Iterable, Sequence
from functools import reduce

from syllog import api
from syllog.errors import InvalidInput, restore
from syllog.models.base import ErrorReply
from syllog.models.clauses import ClausesRequest
from syllog.models.gateway import EntailRequest
from syllog.models.parsing import ParseRequest, Sentence
from syllog.models.proving import ProofOptions, Verdict
from syllog.models.robot import Grounding, GroundRequest, Possible
from syllog.models.semantics import Derivation
from syllog.serving.call import current, within
from syllog.serving.seam import Service
from syllog_gateway.descriptions import Description, describe, plainly
from syllog_gateway.pipeline import Pipeline

_DOUBTS = {
    "timeout": "a proof ran out of time",
    "gave_up": "the prover gave up on a proof",
    "unparsed": "a sentence was not understood",
}


def ground(pipeline: Pipeline, semantics: Service, request: GroundRequest) -> Grounding:
    if request.language != "en":
        raise InvalidInput("unsupported_language", "phrases are grounded in English only; use 'en'")
    with within(current()) as call:
        call.allow_as_asked(request)
        phrase = plainly(request.phrase)
        parsed = pipeline.parse(ParseRequest(sentences=[Sentence(text=phrase, root="NP")])).results[0]
        if isinstance(parsed, ErrorReply):
            raise restore(parsed.error.code, f"phrase: {parsed.error.message}")
        derivations = [Derivation(tree=parsed.parses[0].tree)]
        (analysis,) = semantics.call(api.CLAUSES, ClausesRequest(derivations=derivations)).analyses
        scene = _Scene(pipeline, request)
        return reduce(_either, map(scene.ground, describe(phrase, analysis.phrases)))


def _either(one: Grounding, other: Grounding) -> Grounding:
    proven = list(dict.fromkeys(one.proven + other.proven))
    possible = {found.id: found for found in (*other.possible, *one.possible) if found.id not in proven}
    return Grounding(
        proven=proven,
        possible=list(possible.values()),
        excluded=[name for name in one.excluded if name in other.excluded],
        reason=one.reason or other.reason,
    )


class _Scene:
    def __init__(self, pipeline: Pipeline, request: GroundRequest) -> None:
        self._pipeline = pipeline
        self._request = request
        self._candidates = list(dict.fromkeys(request.candidates))
        self._verdicts: dict[str, Verdict] = {}

    def ground(self, description: Description) -> Grounding:
        named = [one for one in self._candidates if _same_name(one, description.name or self._request.phrase)]
        if named:
            return Grounding(
                proven=named, possible=[], excluded=[one for one in self._candidates if one not in named]
            )
        whole = [f"is {description.name}"] if description.name else description.whole
        missing = self._missing(whole, description.parts or whole)
        if description.comparison:
            self._compare(description.comparison, missing)
        verdicts = self._verdicts.values()
        if conflict := next((one for one in verdicts if one.label == "inconsistent"), None):
            facts = ", ".join(f"facts[{index}]" for index in conflict.premises_used)
            possible = [Possible(id=one, missing=_claims(one, whole)) for one in self._candidates]
            return Grounding(proven=[], possible=possible, excluded=[], reason=f"the facts conflict: {facts}")
        return Grounding(
            proven=[one for one, facts in missing.items() if not facts],
            possible=[Possible(id=one, missing=facts) for one, facts in missing.items() if facts],
            excluded=[one for one in self._candidates if one not in missing],
            reason=next((_DOUBTS[one.reason] for one in verdicts if one.reason in _DOUBTS), None),
        )

    def _missing(self, whole: Sequence[str], parts: Sequence[str]) -> dict[str, list[str]]:
        """What is still to be shown of each candidate that is not ruled out."""
        self._decide(claim for one in self._candidates for claim in _claims(one, whole))
        left = [one for one in self._candidates if not self._with("contradiction", _claims(one, whole))]
        unsure = [one for one in left if self._with("unknown", _claims(one, whole))]
        self._decide(claim for one in unsure for claim in _claims(one, parts))
        missing: dict[str, list[str]] = {one: [] for one in left}
        for one in unsure:
            if self._with("contradiction", _claims(one, parts)):
                del missing[one]
            else:
                missing[one] = self._with("unknown", _claims(one, parts)) or self._with(
                    "unknown", _claims(one, whole)
                )
        return missing

    def _compare(self, comparison: str, missing: dict[str, list[str]]) -> None:
        """ "The heavier box" outweighs every other candidate that is known to be a box."""
        rivals = [one for one, facts in missing.items() if not facts]

        def claim(one: str, rival: str) -> str:
            return f"{one} {comparison} {rival}."

        # Each round pairs off those still unbeaten, so a ranked scene takes about one proof for each thing.
        unmet = {one: [rival for rival in rivals if rival != one] for one in missing}
        while pairs := [
            (one, _next_rival(waiting, missing))
            for one, waiting in unmet.items()
            if waiting and one in missing
        ]:
            self._decide(claim(*pair) for pair in pairs)
            undecided = [pair for pair in pairs if self._verdicts[claim(*pair)].label == "unknown"]
            self._decide(claim(rival, one) for one, rival in undecided)
            for one, rival in pairs:
                label = self._verdicts[claim(one, rival)].label
                if label == "contradiction" or (
                    label == "unknown" and self._with("entailment", [claim(rival, one)])
                ):
                    del missing[one]
                elif label != "entailment":
                    missing[one].append(claim(one, rival))

    def _with(self, label: str, claims: Iterable[str]) -> list[str]:
        return [claim for claim in claims if self._verdicts[claim].label == label]

    def _decide(self, claims: Iterable[str]) -> None:
        new = [claim for claim in dict.fromkeys(claims) if claim not in self._verdicts]
        options = {name: getattr(self._request, name) for name in ProofOptions.model_fields}
        requests = [EntailRequest(premises=self._request.facts, hypothesis=claim, **options) for claim in new]
        for claim, outcome in zip(new, self._pipeline.decide(self._pipeline.problems(requests)), strict=True):
            if isinstance(outcome, ErrorReply):
                raise restore(outcome.error.code, outcome.error.message.replace("premises[", "facts[", 1))
            self._verdicts[claim] = outcome


def _next_rival(waiting: list[str], unbeaten: dict[str, list[str]]) -> str:
    rival = next((one for one in waiting if one in unbeaten), waiting[0])
    waiting.remove(rival)
    return rival


def _claims(candidate: str, predicates: Iterable[str]) -> list[str]:
    return [f"{candidate} {predicate}." for predicate in predicates]


def _same_name(one: str, other: str) -> bool:
    return one.lower().replace("_", " ").split() == other.lower().replace("_", " ").split()
