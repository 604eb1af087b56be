"""Decides which mentions in a problem's sentences are the same thing."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from syllog.logic.terms import (
    Const,
    Exists,
    Not,
    Term,
    Var,
    arguments_of,
    conjoin,
    conjuncts,
    constants,
    exists,
    predicate_of,
    rebuild,
    replace,
)
from syllog.models.semantics import Reading, Referent

Implies = Callable[[str, str], bool]
_PERSONAL_PRONOUNS = ("me", "you", "we", "he", "she")


@dataclass(eq=False)
class _Entity:
    referent: Referent
    sentence: int
    constant: Const | None  # an indefinite has none until something refers back to it


@dataclass
class Discourse:
    premises: list[Term]
    goal: Term  # what must follow for an entailment
    claim: Term  # what must be impossible for a contradiction
    presuppositions: list[Term] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    people: list[str] = field(default_factory=list)
    unresolved: set[int] = field(default_factory=set)  # sentences with a gap that nothing fills


def resolve(
    premises: Sequence[Reading], hypothesis: Reading, same_scene: bool, implies: Implies
) -> Discourse:
    return _Resolver(same_scene, implies).resolve(premises, hypothesis)


class _Resolver:
    def __init__(self, same_scene: bool, implies: Implies) -> None:
        self._same_scene = same_scene
        self._implies = implies
        self._formulas: list[Term] = []
        self._by_head: dict[str, list[_Entity]] = defaultdict(list)
        self._known: dict[str, Const] = {}  # a name, definite or pronoun -> what it stands for
        self._recent: list[_Entity] = []  # those of the last sentence
        self._last_assertion: tuple[Term, Const] | None = None
        self._names: dict[str, Referent] = {}
        self._unresolved: set[int] = set()

    def resolve(self, premises: Sequence[Reading], hypothesis: Reading) -> Discourse:
        for reading in premises:
            self._premise(reading)
        goal, claim, presuppositions = self._hypothesis(hypothesis)
        people = [name for name, referent in self._names.items() if "he" in referent.pronouns]
        people += [word for word in _PERSONAL_PRONOUNS if word in self._known]
        return Discourse(
            self._formulas, goal, claim, presuppositions, list(self._names), people, self._unresolved
        )

    def _premise(self, reading: Reading) -> None:
        index, changes, mentioned = len(self._formulas), {}, []
        for referent in reading.referents:
            constant = None
            if referent.kind != "indefinite":
                constant = self._referent(referent, earlier_kinds=("indefinite",)) or Const(referent.name)
                if constant.name != referent.name:
                    changes[Const(referent.name)] = constant
            mentioned.append(_Entity(referent, index, constant))
        for entity in mentioned:
            referent = entity.referent
            is_new = referent.name not in self._known and entity.constant in (None, Const(referent.name))
            if referent.words and (is_new or entity.constant is None):
                self._by_head[referent.words[0]].append(entity)
            if entity.constant:
                self._known[referent.name] = entity.constant
        formula = self._filled(replace(reading.formula, changes), index)  # type: ignore[arg-type]
        self._formulas.append(formula)
        self._recent = mentioned
        if mentioned and (subject := mentioned[0].constant):
            taken = {part for r in reading.referents if r.description for part in conjuncts(r.description)}
            self._last_assertion = _asserted(formula, taken), subject
        else:
            self._last_assertion = None

    def _hypothesis(self, reading: Reading) -> tuple[Term, Term, list[Term]]:
        """A definite that the premises never mention may be anything that fits it."""
        shared: dict[Term, Term] = {}
        linked: dict[Term, Term] = {}
        loose: dict[Term, Term] = {}
        used: set[_Entity] = set()
        for referent in reading.referents:
            mention = Var(referent.name) if referent.kind == "indefinite" else Const(referent.name)
            is_known = referent.kind != "indefinite" and referent.name in self._known
            if referent.kind in ("name", "pronoun") or (is_known and not self._same_scene):
                shared[mention] = self._referent(referent, ()) or mention
                continue
            if referent.kind == "indefinite" and not self._same_scene:
                continue
            candidates = [entity for entity in self._candidates(referent) if entity not in used]
            if is_known:
                linked[mention] = self._known[referent.name]
            elif len(candidates) == 1 or (candidates and self._same_scene):
                used.add(candidates[0])
                linked[mention] = self._constant(candidates[0])
            if referent.kind == "definite" and (len(candidates) < 2 or self._same_scene):
                loose[mention] = Var(f"d{len(loose) + 1}")
        changed = {old: new for old, new in shared.items() if old != new}
        formula = self._filled(replace(reading.formula, changed), len(self._formulas))
        variables, body = _opened(formula)
        goal = exists(
            [*variables, *(v.name for v in loose.values() if isinstance(v, Var))], replace(body, loose)
        )
        descriptions = [
            r.description for r in reading.referents if r.description and r.name not in self._known
        ]
        return goal, _instantiated(formula, linked), [replace(part, changed) for part in descriptions]

    def _referent(self, referent: Referent, earlier_kinds: tuple[str, ...]) -> Const | None:
        """What a name, pronoun or definite refers back to, if exactly one thing fits."""
        if referent.kind == "pronoun":
            fitting = {e.constant or e: e for e in self._recent if referent.name in e.referent.pronouns}
            if len(fitting) > 1:
                return Const(f"{referent.name}_{len(self._formulas)}")
            return self._constant(*fitting.values()) if fitting else self._known.get(referent.name)
        if referent.name in self._known:
            return self._known[referent.name]
        if referent.kind == "name":
            # "A3" is the one thing called "bin A3" so far.
            label = "_" + referent.name.lstrip("_")
            fuller = [name for name in self._names if name.endswith(label)] if not referent.words else []
            if len(fuller) == 1:
                return Const(fuller[0])
            if (
                referent.words
                and "_" + (last := referent.name.rpartition("_")[2]) in self._names
                and not last.isdigit()
            ):
                return self._known.get("_" + last)
            self._names[referent.name] = referent
            return None
        candidates = self._candidates(referent)
        if len(candidates) == 1 and candidates[0].referent.kind in earlier_kinds:
            return self._constant(candidates[0])
        return None

    def _candidates(self, referent: Referent) -> list[_Entity]:
        """Earlier things that its words describe. In one scene it may also say more than was said of them."""
        if not referent.words:
            return []
        head = referent.words[0]
        found = [
            entity
            for other, entities in self._by_head.items()
            if self._implies(other, head) or (self._same_scene and self._implies(head, other))
            for entity in entities
            if self._covers(entity.referent.words, referent.words[1:])
            or (self._same_scene and self._covers(referent.words, entity.referent.words[1:]))
        ]
        return sorted(found, key=lambda entity: entity.referent.words[0] != head)

    def _covers(self, known: list[str], wanted: list[str]) -> bool:
        return all(word in known or any(self._implies(other, word) for other in known) for word in wanted)

    def _constant(self, entity: _Entity) -> Const:
        if entity.constant is None:
            referent = entity.referent
            entity.constant = Const(f"a_{(referent.words or ['thing'])[0]}_{entity.sentence}{referent.name}")
            change: dict[Term, Term] = {Var(referent.name): entity.constant}
            self._formulas[entity.sentence] = _instantiated(self._formulas[entity.sentence], change)
        return entity.constant

    def _filled(self, formula: Term, index: int) -> Term:
        """ "Bob did too" says of Bob what the last sentence said of its subject."""
        if "Elided" not in constants(formula):
            return formula
        if self._last_assertion is None:
            self._unresolved.add(index)
            return formula
        assertion, subject = self._last_assertion

        def fill(term: Term) -> Term:
            if predicate_of(term) == "Elided" and isinstance(who := arguments_of(term)[0], Const):
                return replace(assertion, {subject: who})
            if predicate_of(term) == "Elided":
                self._unresolved.add(index)
            return rebuild(term, fill)

        return fill(formula)


def _opened(formula: Term) -> tuple[tuple[str, ...], Term]:
    return (formula.variables, formula.body) if isinstance(formula, Exists) else ((), formula)


def _instantiated(formula: Term, things: dict[Term, Term]) -> Term:
    variables, body = _opened(formula)
    return exists([name for name in variables if Var(name) not in things], replace(body, things))


def _asserted(formula: Term, presupposed: set[Term]) -> Term:
    """What a sentence says of its subject, without what it takes for granted and without its negation."""
    variables, body = _opened(formula)
    said = conjoin(part for part in conjuncts(body) if part not in presupposed)
    return exists(variables, said.operands[0] if isinstance(said, Not) else said)
