"""Says a set of atoms in plain English, for the judge to read: "the young cook is slicing the leek".

Tense and number are left out, since they stay the prover's to check.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from syllog.logic.vocabulary import OBJECT, SUBJECT
from syllog_prover.abduction.gaps import GROUP, Gap, content_words, events_of, is_word, things_of
from syllog_prover.blocks import Argument, Atom
from syllog_prover.kbc.judge.inflection import participle
from syllog_prover.predicates import is_compound, is_verb, lemma_of


def spoken(predicate: str) -> str:
    return lemma_of(predicate).replace("_", " ").replace("  ", " ")


def in_focus(gap: Gap) -> tuple[list[Atom], list[Atom]]:
    """The known and the wanted atoms, without the clauses that have no part in the gap."""
    touched, events = set(things_of(gap.missing)), events_of(gap.wanted)
    shown = set(touched)
    if touched.isdisjoint(events):
        shown |= events & set(things_of([a for a in gap.wanted if touched.intersection(a.arguments)]))
    for _ in range(2):
        shown |= {a.arguments[1] for a in gap.wanted if len(a.arguments) == 2 and a.arguments[0] in shown}
    wanted = [atom for atom in gap.wanted if shown.issuperset(atom.arguments)]
    hidden = events - shown
    rest = [atom for atom in gap.known if hidden.isdisjoint(atom.arguments)]
    for _ in range(3):
        shown.update(*(atom.arguments for atom in rest if not shown.isdisjoint(atom.arguments)))
    return [atom for atom in rest if shown.issuperset(atom.arguments)], wanted


def sentences(known: list[Atom], wanted: list[Atom], pos: Callable[[str], str]) -> tuple[str, str]:
    """A thing that the wanted atoms only name gets its words from the known ones."""
    nameless = set(things_of(wanted)).difference(things_of(content_words(wanted)))
    borrowed = [atom for atom in content_words(known) if atom.arguments[0] in nameless]
    new = set(things_of(wanted)).difference(things_of(known))
    return sentence(known, pos), sentence(wanted + borrowed, pos, new)


def sentence(atoms: Sequence[Atom], pos: Callable[[str], str], new: Collection[Argument] = ()) -> str:
    """`new` things are spoken of as indefinite."""
    return _Speaker(list(dict.fromkeys(atoms)), pos, new).sentence()


class _Speaker:
    def __init__(self, atoms: Sequence[Atom], pos: Callable[[str], str], new: Collection[Argument]) -> None:
        self._atoms, self._pos, self._new = atoms, pos, new
        self._events = events_of(atoms)
        self._said: set[Argument] = set()

    def sentence(self) -> str:
        things = things_of(self._atoms)
        clauses, last_subject = [], None
        for event in (thing for thing in things if thing in self._events):
            if event not in self._said:
                subject = self._role(SUBJECT, event)
                opening = "" if subject and subject == last_subject else f"{self._phrase(subject)} is "
                clauses.append(opening + self._act(event))
                last_subject = subject
        tails = {atom.arguments[1] for atom in self._atoms if len(atom.arguments) > 1}
        for thing in sorted(things, key=tails.__contains__):
            if thing not in self._said:
                clauses.append(self._state(thing))
        return " and ".join(clauses)

    def _act(self, event: Argument) -> str:
        self._said.add(event)
        words = self._words(event)
        verb = next(word for word in words if is_verb(word))
        patient = self._role(OBJECT, event)
        manner = [spoken(word) for word in words if word != verb]
        parts = [participle(spoken(verb)), *([self._phrase(patient)] if patient else []), *manner]
        return " ".join([*parts, *self._relations(event)])

    def _state(self, thing: Argument) -> str:
        self._said.add(thing)
        modifiers, noun = self._description(thing)
        if relations := self._relations(thing):
            return " ".join(["the", *modifiers, noun, "is", *relations])
        return " ".join(["the", *modifiers[:-1], noun, "is", *(modifiers[-1:] or ["there"])])

    def _phrase(self, thing: Argument | None) -> str:
        if thing is None:
            return "someone"
        if thing in self._events:
            return "it" if thing in self._said else self._act(thing)
        modifiers, noun = self._description(thing)
        if thing in self._said:
            return f"the {noun}"
        self._said.add(thing)
        described = " ".join([*modifiers, noun, *self._relations(thing)])
        article = "the" if thing not in self._new else "an" if described[0] in "aeiou" else "a"
        return f"{article} {described}"

    def _description(self, thing: Argument) -> tuple[list[str], str]:
        """Adjectives, then the first halves of compounds; and the noun."""
        words = self._words(thing)
        nouns = [word for word in words if "n" in self._pos(word) and not is_compound(word)]
        noun = max(nouns, key=lambda word: self._pos(word) == "n", default="")
        others = sorted((word for word in words if word != noun), key=is_compound)
        is_group = Atom(GROUP, (thing,)) in self._atoms
        return list(map(spoken, others)), spoken(noun) or (GROUP if is_group else "one")

    def _words(self, thing: Argument) -> list[str]:
        return [atom.predicate for atom in self._atoms if atom.arguments == (thing,) and is_word(atom)]

    def _role(self, role: str, event: Argument) -> Argument | None:
        fillers = (things[1] for name, things in self._atoms if name == role and things[0] == event)
        return next(fillers, None)

    def _relations(self, thing: Argument) -> list[str]:
        return [
            f"{spoken(atom.predicate)} {self._phrase(atom.arguments[1])}"
            for atom in self._atoms
            if len(atom.arguments) == 2 and atom.arguments[0] == thing and is_word(atom)
        ]
