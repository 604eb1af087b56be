"""What a catalogue's author probably did not mean."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from rapidfuzz.distance import DamerauLevenshtein

from syllog.lexical.morphology import is_known, lemmatise
from syllog_robot.catalogue.examples import slots_of
from syllog_robot.catalogue.slot_kinds import slot_kind, split_name

_MOST = 50


def likely_mistakes(skills: Sequence[Sequence[str]]) -> Iterator[str]:
    """Each skill is its name and then its examples."""
    return (mistake for _, mistake in zip(range(_MOST), _mistakes(skills), strict=False))


def _mistakes(skills: Sequence[Sequence[str]]) -> Iterator[str]:
    owners: dict[str, str] = {}
    seen = set()
    for name, *examples in skills:
        if name in seen:
            yield f"skill {name!r} is given twice; its examples were put together"
        seen.add(name)
        slots: dict[str, set[str]] = defaultdict(set)
        for example in examples:
            for slot in slots_of(example):
                slots[slot].add(example)
            if (owner := owners.setdefault(_shape(example), name)) != name:
                yield f"skill {name!r}: the example {example!r} cannot be told from one of skill {owner!r}"
        for one, other in combinations(slots, 2):
            if slots[one].isdisjoint(slots[other]) and _are_spellings(one, other):
                yield f"skill {name!r}: {{{one}}} and {{{other}}} look like one slot, spelt in two ways"


def _shape(example: str) -> str:
    def kind(slot: re.Match[str]) -> str:
        found = slot_kind(slot[1].strip())
        return f"{{{found.noun if found.name == 'noun' else found.name}}}"

    return " ".join(re.sub(r"\{([^{}]*)\}", kind, example).lower().split())


def _are_spellings(one: str, other: str) -> bool:
    """{room} and {rooom}, {Room} or {rooms}, but not {bin} and {bay}, nor {tray1} and {tray2}."""
    first, second = ("".join(lemmatise(part, "NNS") for part in split_name(name)) for name in (one, other))
    if first == second:
        return re.sub(r"\D", "", one) == re.sub(r"\D", "", other)
    are_words = all(is_known(part, "n", "a") for name in (one, other) for part in split_name(name))
    edits = 1 + (min(len(first), len(second)) > 7)
    return not are_words and len(first) > 2 and DamerauLevenshtein.distance(first, second) <= edits
