"""Gives a reading's constants the names that the rest of its problem knows them by."""

from collections.abc import Mapping

from syllog.logic.terms import (
    Const,
    Term,
    arguments_of,
    conjuncts,
    name_of,
    predicate_of,
    replace,
)
from syllog.meaning.referents import Referent
from syllog.models.semantics import Reading

_ITSELF = Const("Itself")
_ANAPHORS = frozenset(("it", "its", "he", "him", "his", "she", "her", "they", "them", "their", "one", "ones"))


class Descriptions:
    """ "Its battery" is another thing in each sentence where "it" is, and the same as "robot_1's battery"."""

    def __init__(self) -> None:
        self._names: dict[frozenset[Term], str] = {}
        self._taken: set[str] = set()
        self._by_text: dict[str, str] = {}  # the same words are one thing, however they were analysed

    def settled(self, reading: Reading, meant: Mapping[Const, Const]) -> Reading:
        """`meant` tells what the reading's names and pronouns stand for."""
        if not any(referent.is_definite for referent in reading.referents):
            return reading
        changes: dict[Term, Term] = {}
        referents = []
        for referent in reading.referents:
            if referent.kind == "definite" and referent.description:
                own = Const(referent.name)
                said = conjuncts(
                    replace(referent.description, dict([*meant.items(), *changes.items(), (own, _ITSELF)]))
                )
                name, words = (
                    self._name(frozenset([*said, *map(Const, referent.pronouns[:1])]), referent.name),
                    referent.text.lower().split(),
                )
                if words[:1] == ["the"] and _ANAPHORS.isdisjoint(words):
                    name = self._by_text.setdefault(" ".join(words), name)
                if name != referent.name:
                    changes[own] = Const(name)
                if (owners := _owners(referent, said)) or name != referent.name:
                    referent = referent.model_copy(update={"name": name, "words": [*referent.words, *owners]})
            referents.append(referent)
        return renamed(reading, referents, changes)

    def _name(self, description: frozenset[Term], usual: str) -> str:
        if description not in self._names:
            self._names[description] = f"{usual}_{len(self._taken)}" if usual in self._taken else usual
            self._taken.add(self._names[description])
        return self._names[description]


def _owners(referent: Referent, said: list[Term]) -> list[str]:
    """As words of the description, where it does not have them already: Ann's cup is not Bob's."""
    owners = [
        name_of(arguments_of(p)[1])
        for p in said
        if predicate_of(p) == "of" and arguments_of(p)[:-1] == (_ITSELF,)
    ]
    return [owner for owner in owners if not any(word in owner for word in referent.words[1:])]


def renamed(reading: Reading, referents: list[Referent], changes: dict[Term, Term]) -> Reading:
    if not changes:
        return (
            reading if referents == reading.referents else reading.model_copy(update={"referents": referents})
        )
    return reading.model_copy(
        update={
            "formula": replace(reading.formula, changes),
            "asserted": reading.asserted and replace(reading.asserted, changes),
            "expected": [replace(part, changes) for part in reading.expected],
            "postulates": [replace(part, changes) for part in reading.postulates],
            "referents": [
                r.model_copy(update={"description": r.description and replace(r.description, changes)})
                for r in referents
            ],
        }
    )


def with_ids_merged(readings: list[Reading]) -> list[Reading]:
    """ "Bed 1 on ward 3" is "bed 1", unless the problem has a bed 1 somewhere else too."""
    full_names: dict[str, set[str]] = {}
    for referent in (referent for reading in readings for referent in reading.referents if referent.label):
        full_names.setdefault(referent.label, set()).add(referent.name)

    def merged(reading: Reading) -> Reading:
        short = {r.name: r.label for r in reading.referents if r.label and len(full_names[r.label]) == 1}
        referents = [r.model_copy(update={"name": short.get(r.name, r.name)}) for r in reading.referents]
        return renamed(reading, referents, {Const(old): Const(new) for old, new in short.items()})

    return [merged(one) if any(r.label for r in one.referents) else one for one in readings]
