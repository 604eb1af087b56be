"""Which sentences of a problem have to do with one another, so that unrelated ones change nothing."""

from collections import defaultdict
from collections.abc import Sequence

from syllog.meaning.predicates import PredicateKind
from syllog.models.semantics import Reading


def topics(reading: Reading) -> set[str]:
    """Its names and its content words."""
    names = {referent.name for referent in reading.referents if referent.kind == "name"}
    return names | {p.lemma for p in reading.predicates if p.kind is not PredicateKind.RELATION}


def related_to_last(readings: Sequence[Reading]) -> set[int]:
    """The sentences that a chain of shared topics or of pronouns ties to the last one."""
    own = list(map(topics, readings))
    for index, reading in enumerate(readings):
        if not reading.referents:  # "Anything over 2 m is stopped" may be about whatever is asked
            own[index].add(f"#{len(own) - 1}")
        own[index].add(f"#{index}")
        if any(referent.kind == "pronoun" for referent in reading.referents):
            own[index].add(f"#{index - 1}")
    sentences: dict[str, list[int]] = defaultdict(list)
    for index, words in enumerate(own):
        for word in words:
            sentences[word].append(index)
    queue = [len(readings) - 1]
    found = set(queue)
    for index in queue:
        for word in own[index]:
            queue += [other for other in sentences.get(word, ()) if other not in found]
            found.update(sentences.pop(word, ()))
    return found
