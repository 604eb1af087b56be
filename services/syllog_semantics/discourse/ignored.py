"""Which sentences a premise that was not understood might qualify, correct or make an exception to."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

from syllog import deadline
from syllog.limits import MAX_PREMISES
from syllog.logic.terms import Implies, constants, subterms
from syllog.logic.vocabulary import ELIDED
from syllog.meaning.acts import SpeechAct
from syllog.models.proving import Ignored
from syllog.models.semantics import Reading
from syllog_semantics.discourse.topics import topics
from syllog_semantics.discourse.words import (
    CONDITIONS,
    CORRECTIONS,
    FILLERS,
    HEDGE_OPENINGS,
    HEDGES,
    RETRACTIONS,
    SECOND_THOUGHTS,
    STATEMENTS,
    UPHOLDING,
)

_NEGATIONS = frozenset(("not", "n't", "no", "never", "only", "ない"))


def takes_back(reading: Reading) -> bool:
    """Whether it speaks of what was said before, and not of the world: "That was a mistake"."""
    return _is_retraction(reading.wording) or _is_afterthought(reading)


def corrects_itself(reading: Reading) -> bool:
    """Whether its speaker breaks in: "Vat 2 is empty, I mean vat 3"."""
    return any(f" {phrase}" in reading.wording for phrase in SECOND_THOUGHTS)


def _is_afterthought(reading: Reading) -> bool:
    """A condition or a hedge that was written as a sentence of its own: "But only at night", "I think"."""
    wording = reading.wording.removeprefix("but ").removeprefix("and ")
    if wording in HEDGES or wording.startswith(HEDGE_OPENINGS):
        return True
    if reading.act == SpeechAct.INSTRUCTION or not wording.startswith(CONDITIONS):
        return False
    is_rule = any(type(part) is Implies for part in subterms(reading.formula))
    return reading.mood != "declarative" or (wording.startswith("provid") and not is_rule)


@lru_cache(maxsize=2 * MAX_PREMISES)
def _is_retraction(wording: str) -> bool:
    words = wording.replace("out of date", "outdated").split()
    if not CORRECTIONS.isdisjoint(words) and "exception of" not in wording:
        return True
    if any(f" {phrase}" in f" {wording}" for phrase in SECOND_THOUGHTS):
        return True
    is_denied = not _NEGATIONS.isdisjoint(words)
    for index, word in enumerate(words):
        if word in RETRACTIONS or (is_denied and word in UPHOLDING):
            before = [one for one in words[:index] if one not in FILLERS]
            after = [one for one in words[index + 1 :] if one not in FILLERS]
            if (before[-1:] or after[:1] or [""])[0] in STATEMENTS:
                return True
    return False


def ignored(readings: Sequence[Reading], unusable: Collection[int]) -> list[Ignored]:
    """The hypothesis comes last in `readings`, and in the result if it is unusable."""
    if not unusable:
        return []
    own = list(map(topics, readings))
    sentences: dict[str, set[int]] = defaultdict(set)
    for index, words in enumerate(own):
        for word in words:
            sentences[word].add(index)
    found = []
    for index in sorted(unusable):
        deadline.check()
        reading = readings[index]
        is_retraction = takes_back(reading)
        touched = set().union(*(sentences[word] for word in own[index]))
        if index and (is_retraction or _leans_back(reading)):
            touched.add(index - 1)
        cause = ", ".join(reading.approximations) or "what it leaves out"
        if is_retraction:
            cause = "it may take back what was said"
            touched.update(range(index) if "above" in reading.wording else ())
            touched.update(range(index, len(readings) - 1) if "following" in reading.wording else ())
        found.append(Ignored(sentence=index, cause=cause, bears_on=sorted(touched - {index})))
    return found


def _leans_back(reading: Reading) -> bool:
    """Whether it has no subject of its own: "Except on Sundays", "It was not so later"."""
    subjects = [referent for referent in reading.referents if referent.is_subject]
    has_pronoun = any(referent.kind == "pronoun" for referent in reading.referents)
    return has_pronoun or not subjects or ELIDED in constants(reading.formula)
