"""Which sentences a premise that was not understood might qualify, correct or make an exception to."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from syllog import deadline
from syllog.logic.terms import constants
from syllog.logic.vocabulary import ELIDED
from syllog.models.proving import Ignored
from syllog.models.semantics import Reading
from syllog_semantics.discourse.topics import topics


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
        touched = set().union(*(sentences[word] for word in own[index]))
        if index and _leans_back(reading):
            touched.add(index - 1)
        cause = ", ".join(reading.approximations) or "what it leaves out"
        found.append(Ignored(sentence=index, cause=cause, bears_on=sorted(touched - {index})))
    return found


def _leans_back(reading: Reading) -> bool:
    """Whether it has no subject of its own: "Except on Sundays", "It was not so later"."""
    subjects = [referent for referent in reading.referents if referent.is_subject]
    has_pronoun = any(referent.kind == "pronoun" for referent in reading.referents)
    return has_pronoun or not subjects or ELIDED in constants(reading.formula)
