"""`/v1/ground`: which of the perceived things a phrase names. It is a question, asked of those things."""

from syllog.errors import DeadlineExceeded, InvalidInput
from syllog.meaning.wording import listed
from syllog.models.robot import Grounding, GroundRequest, Possible
from syllog.serving.call import current, within
from syllog_gateway.asking import Asker

_DOUBTS = {
    "timeout": "a proof ran out of time",
    "gave_up": "the prover gave up on a proof",
    "unparsed": "a sentence was not understood",
}


def ground(asker: Asker, request: GroundRequest) -> Grounding:
    if request.language != "en":
        raise InvalidInput("unsupported_language", "phrases are grounded in English only; use 'en'")
    candidates = list(dict.fromkeys(request.candidates))
    if named := [one for one in candidates if _words(one) == _words(request.phrase)]:
        others = [one for one in candidates if one not in named]
        because = {one: [f"“{request.phrase}” is the name of {named[0]}."] for one in candidates}
        return Grounding(proven=named, possible=[], excluded=others, because=because)
    with within(current()) as call:
        call.allow_as_asked(request)
        try:
            readings = asker.read(request.phrase, "en", is_phrase=True)
            facts = asker.premises(request.facts, "en", "facts")
            found = asker.search(facts, readings, [*request.facts, request.phrase], request, candidates)
        except DeadlineExceeded:
            return unsettled(request, _DOUBTS["timeout"])
    if found.conflict:
        quoted = listed([f"“{request.facts[index]}”" for index in found.conflict])
        return unsettled(request, f"the facts conflict: {quoted}")
    if found.doubt and not (found.proven or found.possible or found.excluded):
        return unsettled(request, _DOUBTS[found.doubt])
    return Grounding(
        proven=[one.id for one in found.proven if one.id],
        possible=[Possible(id=one.id, missing=one.missing) for one in found.possible if one.id],
        excluded=[one.id for one in found.excluded if one.id],
        because={one.id: one.because for one in found.proven + found.excluded if one.id}
        | {one.id: one.because for one in found.possible if one.id},
        reason=_DOUBTS[found.doubt] if found.doubt and found.possible else None,
    )


def unsettled(request: GroundRequest, reason: str) -> Grounding:
    missing = {one: [f"Whether {one} is “{request.phrase}”."] for one in request.candidates}
    possible = [Possible(id=one, missing=facts) for one, facts in missing.items()]
    return Grounding(proven=[], possible=possible, excluded=[], reason=reason)


def _words(name: str) -> list[str]:
    return name.lower().replace("_", " ").rstrip(".!?").split()
