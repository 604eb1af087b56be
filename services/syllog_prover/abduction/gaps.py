"""Finds where a proof stops short: the atoms of a denial that its best match leaves open.

Only affirmed atoms are compared. Negation and quantifiers have already decided which are known and which are
wanted: "nobody is cutting" against "she is slicing" asks whether slicing is cutting, and not the reverse.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

from syllog.logic.vocabulary import TENSES
from syllog_prover.blocks import Argument, Atom, is_variable
from syllog_prover.predicates import is_verb
from syllog_prover.task import Given, Providers, Task

#: Of either side. A sentence has about 20, and the judge could not read a longer pair.
MOST_ATOMS = 48
#: Marks a plural.
GROUP = "group"
_BEAM = 8

Images = dict[Argument, Argument]


@dataclass(frozen=True)
class Subgoal:
    known: list[Atom]
    wanted: list[Atom]
    #: Whether `wanted` is the hypothesis itself, which the known atoms might also exclude.
    is_hypothesis: bool = False
    #: The two sentences as they were written, if each affirms just these atoms.
    texts: tuple[str, str] | None = None


@dataclass(frozen=True)
class Gap:
    """A subgoal under its best match. A wanted thing that is matched goes by the known thing's name."""

    known: list[Atom]
    wanted: list[Atom]
    supports: dict[Atom, Atom]

    @cached_property
    def missing(self) -> list[Atom]:
        return [atom for atom in self.wanted if atom not in self.supports]

    @cached_property
    def unused(self) -> list[Atom]:
        used = set(self.supports.values())
        return [atom for atom in self.known if atom not in used]

    @cached_property
    def replaced(self) -> list[Atom]:
        """The unused words that are said of a thing that lacks one."""
        touched = {atom.arguments[0] for atom in self.missing}
        return [atom for atom in self.unused if atom.arguments[0] in touched and is_word(atom)]


def subgoals(task: Task) -> Iterator[Subgoal]:
    """To prove the hypothesis, then to refute it."""
    (goal,) = task.goal.statement.block.denials
    claim = task.claim.statement.block
    premises = _bearing_on(task)
    blocks = [given.statement.block for given in premises]
    facts = [atom for index, block in enumerate(blocks) for atom in _apart(block.atoms, f"p{index}")]
    denied = [denial.atoms for block in blocks for denial in block.denials if not denial.denials]
    if goal.atoms and facts:
        is_affirmed = not any(block.denials for block in (goal, *blocks))
        has_text = is_affirmed and len(premises) == 1 and task.wordings
        texts = (task.wordings[premises[0].premise], task.wordings[-1]) if has_text else None
        yield Subgoal(facts, goal.atoms, is_affirmed, texts)
    for supposed in (claim, *goal.denials):
        for atoms in denied if supposed.atoms else ():
            yield Subgoal(_apart(supposed.atoms, "h") + facts, atoms)
    for denial in claim.denials:
        if not denial.denials and facts:
            yield Subgoal(facts + _apart(claim.atoms, "h"), denial.atoms)


def best_match(subgoal: Subgoal, providers: Providers) -> Gap:
    """A beam search over the wanted things, for the one-to-one match that supports most."""
    known, wanted = list(dict.fromkeys(subgoal.known)), subgoal.wanted
    by_arguments: dict[tuple[Argument, ...], list[Atom]] = {}
    for atom in known:
        by_arguments.setdefault(atom.arguments, []).append(atom)

    def support(atom: Atom, images: Images) -> Atom | None:
        facts = by_arguments.get(tuple([images.get(thing, thing) for thing in atom.arguments]), ())
        links = providers[atom.predicate]
        fitting = [fact for fact in facts if fact.predicate in links]
        return min(fitting, key=lambda fact: len(links[fact.predicate])) if fitting else None

    events, known_things = events_of([*known, *wanted]), things_of(known)
    taken = {thing for thing in things_of(wanted) if not is_variable(thing)}
    waiting = sorted(filter(is_variable, things_of(wanted)), key=events.__contains__)
    beam: list[tuple[float, Images]] = [(0, {})]
    for place, variable in enumerate(waiting):
        later = set(waiting[place + 1 :])
        settled = [atom for atom in wanted if variable in atom.arguments and later.isdisjoint(atom.arguments)]
        options = [t for t in known_things if (t in events) == (variable in events) and t not in taken]
        extended = list(beam)
        for score, images in beam:
            for thing in options:
                if thing not in images.values():
                    tried = {**images, variable: thing}
                    gain = sum(_weight(atom) for atom in settled if support(atom, tried))
                    extended.append((score + gain - 0.2, tried))  # a match needs more than a tense
        beam = sorted(extended, key=itemgetter(0), reverse=True)[:_BEAM]
    images = beam[0][1]
    renamed = [Atom(name, tuple([images.get(thing, thing) for thing in things])) for name, things in wanted]
    return Gap(known, renamed, {atom: fact for atom in renamed if (fact := support(atom, {}))})


def is_word(atom: Atom) -> bool:
    """As against a role, a tense or a number."""
    return atom.predicate.islower() and atom.predicate != GROUP


def content_words(atoms: Sequence[Atom]) -> list[Atom]:
    return [atom for atom in atoms if len(atom.arguments) == 1 and is_word(atom)]


def things_of(atoms: Sequence[Atom]) -> list[Argument]:
    return list(dict.fromkeys([thing for atom in atoms for thing in atom.arguments]))


def events_of(atoms: Sequence[Atom]) -> set[Argument]:
    return {atom.arguments[0] for atom in atoms if is_verb(atom.predicate) and is_word(atom)}


def _weight(atom: Atom) -> float:
    return 0.1 if atom.predicate in TENSES else 1 if len(atom.arguments) > 1 else 1.5


def _apart(atoms: Sequence[Atom], mark: str) -> list[Atom]:
    """With variables that no other statement has."""
    return [
        Atom(name, tuple([f"{thing}_{mark}" if is_variable(thing) else thing for thing in things]))
        for name, things in atoms
    ]


def _bearing_on(task: Task) -> list[Given]:
    """Of many premises, those about a thing of the hypothesis, or else with one of its words."""
    plain = [given for given in task.premises if given.statement.is_plain]
    if len(plain) <= 1:
        return plain
    claim = task.claim.statement
    if about := [given for given in plain if not claim.constants.isdisjoint(given.statement.constants)]:
        return about
    words = {word for wanted in claim.predicates if wanted.islower() for word in task.providers[wanted]}
    return [given for given in plain if not words.isdisjoint(given.statement.predicates)]
