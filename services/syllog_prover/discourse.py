"""Decides which mentions in a problem's sentences are the same thing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from syllog.logic.antecedents import likeliest
from syllog.logic.terms import (
    TRUE,
    Const,
    Term,
    Var,
    conjoin,
    conjuncts,
    constants,
    exists,
    instantiated,
    name_of,
    opened,
    predicate_of,
    replace,
)
from syllog.logic.vocabulary import ELIDED
from syllog.models.semantics import Reading, Referent
from syllog_prover import ellipsis, groups, naming
from syllog_prover.entities import Entities, Entity, Implies

_PERSONAL_PRONOUNS = ("me", "you", "we", "he", "she")
_FEW_SENTENCES = 6  # after more, it is not clear what "the others" leaves out
_SENTENCES_REMEMBERED = 3  # by a pronoun


@dataclass
class Discourse:
    premises: list[Term]
    goal: Term  # what must follow for an entailment
    claim: Term  # what must be impossible for a contradiction
    presuppositions: list[Term] = field(default_factory=list)
    facts: list[Term] = field(default_factory=list)  # what the hypothesis's own names and definites tell
    postulates: list[Term] = field(default_factory=list)  # of the premises' words
    granted: list[Term] = field(default_factory=list)  # the postulates of the hypothesis's words
    names: list[str] = field(default_factory=list)
    kinds: dict[str, str] = field(default_factory=dict)  # constant -> its noun, or "" for a bare name
    people: dict[str, bool] = field(default_factory=dict)  # name -> whether it can be nothing else
    unresolved: set[int] = field(default_factory=set)  # sentences with a gap that nothing fills

    is_assumed: bool = False  # whether only `same_scene` made two mentions one thing

    def rewrite(self, change: Callable[[Term], Term]) -> None:
        self.premises[:] = map(change, self.premises)
        self.goal, self.claim = change(self.goal), change(self.claim)


def resolve(
    premises: Sequence[Reading], hypothesis: Reading, same_scene: bool, implies: Implies
) -> Discourse:
    return _Resolver(same_scene, implies).resolve(premises, hypothesis)


class _Resolver:
    def __init__(self, same_scene: bool, implies: Implies) -> None:
        self._same_scene = same_scene
        self._formulas: list[Term] = []
        self._entities = Entities(same_scene, implies)
        self._known: dict[str, Const] = {}  # a name, definite or pronoun -> what it stands for
        self._sentences: list[list[Entity]] = []
        self._last_said: Term | None = None
        self._had_one_verb = False
        self._names: dict[str, Referent] = {}
        self._kinds: dict[str, str] = {}
        self._facts: list[Term] = []
        self._postulates: list[Term] = []
        self._granted: list[Term] = []
        self._descriptions = naming.Descriptions()
        self._unresolved: set[int] = set()
        self._is_assumed = False

    def resolve(self, premises: Sequence[Reading], hypothesis: Reading) -> Discourse:
        *premises, hypothesis = naming.with_nouns_as_names([*premises, hypothesis])
        for reading in premises:
            self._premise(self._with_noun_for_one(reading))
        goal, claim, presuppositions = self._hypothesis(self._with_noun_for_one(hypothesis))
        people = {
            name: "it" not in r.pronouns for name, r in self._names.items() if {"he", "she"} & {*r.pronouns}
        }
        people |= {word: True for word in _PERSONAL_PRONOUNS if word in self._known}
        return Discourse(
            self._formulas,
            goal,
            claim,
            presuppositions,
            self._facts,
            self._postulates,
            self._granted,
            list(self._names),
            self._kinds,
            people,
            self._unresolved,
            self._is_assumed,
        )

    def _asserted(self, reading: Reading) -> Term:
        return reading.formula if self._same_scene else reading.asserted or reading.formula

    def _premise(self, reading: Reading) -> None:
        index, changes = len(self._formulas), self._shared(reading)
        reading = self._settled(reading, changes)
        mentioned = []
        for referent in reading.referents:
            constant = None
            if referent.kind != "indefinite":
                constant = (
                    changes.get(Const(referent.name)) or self._earlier(referent) or Const(referent.name)
                )
                changes[Const(referent.name)] = constant
            mentioned.append(Entity(referent, index, constant))
        for entity in mentioned:
            referent = entity.referent
            is_new = referent.name not in self._known and entity.constant == Const(referent.name)
            if referent.words and (is_new or entity.constant is None):
                self._entities.add(entity)
            if entity.constant:
                self._known[referent.name] = entity.constant
                self._kinds.setdefault(entity.constant.name, "".join(referent.words[:1]))
        changed: dict[Term, Term] = {old: new for old, new in changes.items() if old != new}
        self._postulates += [replace(postulate, changed) for postulate in reading.postulates]
        formula = self._filled(replace(self._asserted(reading), changed), index)
        if "they" in self._known and self._known["they"] == Const("they") and (members := self._group()):
            formula = conjoin(replace(formula, {Const("they"): member}) for member in members)
        elif self._formulas and any(referent.kind == "pronoun" for referent in reading.referents):
            loose = [
                Const(r.name)
                for r in reading.referents
                if r.kind == "pronoun" and Const(r.name) not in changed
            ]
            formula = groups.continuing_rule(formula, self._last_said or TRUE, loose) or formula
            formula = groups.with_members_described(formula, self._formulas[-1])
        if "other" in constants(formula) and 0 < len(self._sentences) <= _FEW_SENTENCES:
            earlier = [e for sentence in self._sentences for e in sentence]
            things = [e.constant for e in earlier if e.role != "other" or e.referent.kind == "name"]
            self._postulates += [groups.others_than(filter(None, things))] if all(things) else []
        self._formulas.append(formula)
        self._last_said = (
            formula if reading.asserted is None else self._filled(replace(reading.formula, changed), index)
        )
        self._sentences.append(mentioned)
        self._had_one_verb = (
            sum("v" in tags for word, tags in reading.parts_of_speech.items() if word != "be") < 2
        )

    def _hypothesis(self, reading: Reading) -> tuple[Term, Term, list[Term]]:
        """A definite that the premises never mention may be anything that fits it."""
        meant = self._shared(reading, is_hypothesis=True)
        reading = self._settled(reading, meant)
        shared: dict[Term, Term] = dict(meant.items())
        linked: dict[Term, Term] = {}
        loose: dict[Term, Term] = {}
        used: set[Entity] = set()
        told: list[Term] = []
        # Those that a premise calls by the same noun choose first.
        for referent in sorted(reading.referents, key=lambda r: not self._entities.has_noun_of(r)):
            mention = Var(referent.name) if referent.kind == "indefinite" else Const(referent.name)
            is_known = referent.kind != "indefinite" and referent.name in self._known
            self._kinds.setdefault(referent.name, "".join(referent.words[:1]))
            if referent.kind in ("name", "pronoun"):
                told += [
                    part for part in _parts(referent) if referent.name.startswith(f"{predicate_of(part)}_")
                ]
                continue
            if not self._same_scene and (is_known or referent.kind == "indefinite"):
                shared[mention] = self._known[referent.name] if is_known else mention
                continue
            candidates = [entity for entity in self._entities.fitting(referent) if entity not in used]
            if referent.is_denied and not referent.is_subject and not self._same_scene:
                if (vaguer := self._entities.vaguer(referent)) is not None:
                    shared[mention] = vaguer
                    told += _parts(referent)
                    continue
                if any(
                    len(e.referent.words) > len(referent.words) and e.referent.is_denied for e in candidates
                ):
                    continue  # who did not open the red door may have opened the door
            if is_known:
                linked[mention] = self._known[referent.name]
            elif len(candidates) == 1 or (candidates and self._same_scene):
                used.add(candidates[0])
                linked[mention] = self._constant(candidates[0])
                kinds = (referent.kind, candidates[0].referent.kind)
                self._is_assumed |= self._same_scene and "indefinite" in kinds
            if referent.kind == "definite" and (len(candidates) < 2 or self._same_scene):
                loose[mention] = Var(f"d{len(loose) + 1}")
        changed = {old: new for old, new in shared.items() if old != new}
        self._facts += [
            replace(part, changed) for part in told if constants(part).isdisjoint(map(name_of, loose))
        ]
        self._granted = [replace(replace(postulate, changed), linked) for postulate in reading.postulates]
        variables, body = opened(self._filled(replace(reading.formula, changed), len(self._formulas)))
        goal = exists([*variables, *map(name_of, loose.values())], replace(body, loose))
        claim = instantiated(
            self._filled(replace(self._asserted(reading), changed), len(self._formulas)), linked
        )
        if reading.expected and not self._same_scene:
            claim = conjoin([claim, *(replace(replace(part, changed), linked) for part in reading.expected)])
        new = [r.description for r in reading.referents if r.description and r.name not in self._known]
        return goal, claim, [replace(part, changed) for part in new]

    def _settled(self, reading: Reading, meant: dict[Const, Const]) -> Reading:
        if self._same_scene:
            return reading
        known = {Const(r.name): self._known[r.name] for r in reading.referents if r.name in self._known}
        return self._descriptions.settled(reading, known | meant)

    def _shared(self, reading: Reading, is_hypothesis: bool = False) -> dict[Const, Const]:
        """What its names and pronouns stand for. A pronoun is none of the things that it is named beside."""
        found = {Const(r.name): self._name(r) for r in reading.referents if r.kind == "name"}
        beside = {
            *found.values(),
            *(self._known.get(r.name) for r in reading.referents if r.kind == "definite"),
        }
        for referent in reading.referents:
            if referent.kind == "pronoun":
                is_settled = is_hypothesis and referent.name in self._known
                antecedent = self._known[referent.name] if is_settled else self._antecedent(referent, beside)
                found[Const(referent.name)] = antecedent
                beside.add(antecedent)
        return found

    def _antecedent(self, pronoun: Referent, excluded: set[Const | None]) -> Const:
        if pronoun.name == "they" and pronoun.is_subject and self._group():
            return Const(pronoun.name)
        for sentence in reversed(self._sentences[-_SENTENCES_REMEMBERED:]):
            fitting = [
                entity
                for entity in sentence
                if pronoun.pronouns[0] in entity.referent.pronouns
                and not (entity.constant and entity.constant in excluded)
            ]
            best = {
                entity.constant or entity: entity
                for entity in likeliest(pronoun.role, pronoun.is_subject, fitting)
            }
            twins = {(e.referent.kind, *e.referent.words) for e in best.values()}
            if len(best) > 1 and len(twins) == 1 and not any(e.constant for e in best.values()):
                # "Ann and Bob went to a meeting" has a meeting for each, and "it" shows that they are one.
                first, *others = best.values()
                for other in others:
                    self._constant(other, self._constant(first))
                return self._constant(first)
            if len(best) > 1:
                return Const(f"{pronoun.name}_of_{len(self._formulas)}")
            if best:
                return self._constant(next(iter(best.values())))
        return Const(pronoun.name)

    def _group(self) -> list[Const]:
        """The several subjects of the last sentence, which "they" may sum up."""
        last = self._sentences[-1] if self._sentences else []
        subjects = [entity.constant for entity in last if entity.is_subject and entity.constant]
        return subjects if len(subjects) > 1 and self._had_one_verb else []

    def _name(self, referent: Referent) -> Const:
        """ "A3" is the one thing called "bin A3" so far, and the other way round."""
        if referent.name in self._known:
            return self._known[referent.name]
        if referent.words:
            label = referent.name.rpartition("_")[2]
            others = [name for name in (label, f"_{label}") if name in self._names and not label.isdigit()]
        else:
            others = [name for name in self._names if name.endswith("_" + referent.name.lstrip("_"))]
        if len(others) == 1 and not others[0].replace("_", "").isalpha():
            return Const(others[0])
        self._names[referent.name] = referent
        return Const(referent.name)

    def _earlier(self, definite: Referent) -> Const | None:
        """What a premise's definite refers back to, if exactly one thing fits."""
        if definite.name in self._known:
            return self._known[definite.name]
        candidates = self._entities.fitting(definite)
        if len(candidates) != 1:
            return None
        is_same_noun = candidates[0].referent.words[0] == definite.words[0]
        is_same_number = ("they" in definite.pronouns[:1]) == ("they" in candidates[0].referent.pronouns[:1])
        fits = is_same_number and (is_same_noun or candidates[0].referent.kind == "indefinite")
        return self._constant(candidates[0]) if fits else None

    def _constant(self, entity: Entity, same_as: Const | None = None) -> Const:
        if entity.constant is None:
            referent = entity.referent
            entity.constant = same_as or Const(
                f"a_{(referent.words or ['thing'])[0]}_{entity.sentence}{referent.name}"
            )
            change: dict[Term, Term] = {Var(referent.name): entity.constant}
            self._formulas[entity.sentence] = instantiated(self._formulas[entity.sentence], change)
            self._kinds[entity.constant.name] = "".join(referent.words[:1])
        return entity.constant

    def _with_noun_for_one(self, reading: Reading) -> Reading:
        if not self._sentences or all(referent.words[:1] != ["one"] for referent in reading.referents):
            return reading
        return ellipsis.with_noun_for_one(reading, [entity.referent for entity in self._sentences[-1]])

    def _filled(self, formula: Term, index: int) -> Term:
        if ELIDED not in constants(formula):
            return formula
        last = self._sentences[-1] if self._sentences else []
        mentions = [(entity.referent, entity.constant) for entity in last]
        filled = self._last_said and ellipsis.filled(formula, self._last_said, mentions)
        if filled is None:
            self._unresolved.add(index)
        return filled or formula


def _parts(referent: Referent) -> list[Term]:
    return conjuncts(referent.description) if referent.description else []
