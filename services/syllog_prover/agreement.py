"""Which other parses to try when two sentences have the same words, but were analysed differently."""

from collections.abc import Iterator, Sequence
from itertools import product

from syllog.errors import InvalidInput
from syllog.models.semantics import Reading

# Together, the parses may be this much less likely than the best (in log-probability). Captions of one
# picture are known to agree, so more is allowed them.
MARGIN, SCENE_MARGIN = 2.0, 3.0
MAX_ALTERNATIVES = 4
_FEW_SENTENCES, _MOST_SENTENCES = 3, 9


def plausible(readings: list[Reading], same_scene: bool) -> list[Reading]:
    """The complete readings that are nearly as likely as the best, or else the best alone."""
    if not readings:
        raise InvalidInput("no_reading", "a sentence has no reading")
    floor = readings[0].score - _margin(same_scene)
    return [reading for reading in readings if reading.complete and reading.score >= floor] or readings[:1]


def alternatives(sentences: list[list[Reading]], same_scene: bool) -> Iterator[tuple[Reading, ...]]:
    """A reading for each sentence, likeliest first, after the best choice."""
    if len(sentences) > _MOST_SENTENCES:
        return
    if len(sentences) > _FEW_SENTENCES:  # then only the hypothesis is read again
        sentences = [*(readings[:1] for readings in sentences[:-1]), sentences[-1]]
    best, *others = sorted(product(*sentences), key=_score, reverse=True)
    floor = _score(best) - _margin(same_scene)
    yield from (choice for choice in others[:MAX_ALTERNATIVES] if _score(choice) >= floor)


def _margin(same_scene: bool) -> float:
    return SCENE_MARGIN if same_scene else MARGIN


def _score(choice: Sequence[Reading]) -> float:
    return sum(reading.score for reading in choice)
