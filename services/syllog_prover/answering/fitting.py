"""Which things fit a question's claim, which cannot, and what the others lack."""

from collections.abc import Callable, Iterable
from functools import cached_property

from syllog import deadline
from syllog.logic.terms import constants
from syllog.logic.vocabulary import EVENT_PREDICATES, OPAQUE_JOINT, SIZE_OF
from syllog.models.questions import ASKED, Open, Shown
from syllog_prover.answering.scene import Scene
from syllog_prover.because.gaps import Gap, Gaps
from syllog_prover.because.reasons import proved
from syllog_prover.because.steps import Steps, stop
from syllog_prover.blocks import EQUAL, Argument, Atom, Bindings, Block, Compound, Statement, is_lexical
from syllog_prover.predicates import at_least, is_verb
from syllog_prover.search.decision import decide, misread_link
from syllog_prover.search.outcome import Outcome
from syllog_prover.search.relevance import is_large
from syllog_prover.tableau.matcher import MAX_GUESSES
from syllog_prover.tableau.proofs import Instance, Refutation, origin
from syllog_prover.task import Given, Role, Task

_FITS = "Fits"
_VARIABLE = f"?{ASKED}"
_MOST_FOR_Z3 = 12


class Fitting:
    """The question is added as a rule whose consequence is "this fits", so one saturation finds them all."""

    def __init__(self, scene: Scene, is_of_event: bool, task_about: Callable[[str], Task]) -> None:
        """`task_about` gives the task of proving the claim of one named thing."""
        self._scene, self._matcher, self._task_about = scene, scene.matcher, task_about
        goal = self._matcher.as_condition(scene.task.goal.statement.block.denials[0])
        self._claim = self._matcher.as_condition(scene.task.claim.statement.block)
        events = [atom.arguments[0] for atom in goal.atoms if atom.predicate in EVENT_PREDICATES]
        if is_of_event and events:
            kept = [variable for variable in goal.variables if variable != events[0]]
            goal = _renamed(Block(kept, goal.atoms, goal.denials), {events[0]: ASKED})
        self._goal, self._is_of_event = goal, is_of_event
        condition = _renamed(Block(atoms=goal.atoms), {ASKED: _VARIABLE}).atoms
        rule = Block([_VARIABLE, *goal.variables], condition, [Block(atoms=[Atom(_FITS, (_VARIABLE,))])])
        self._open_qualifiers(goal)
        self._guess_links(goal)
        self._matcher.providers[_FITS] = {_FITS: ()}
        self._matcher.add([_given("goal", Block(denials=[rule]))])
        self._matcher.saturate()
        scene.index()
        self.matched: dict[Argument, Instance] = {
            fact.arguments[0]: fact.source.reason
            for fact in self._matcher.facts
            if fact.predicate == _FITS
            and isinstance(fact.source.reason, Instance)
            and not self._has_wrong_sense(Refutation(fact.source.reason))
        }
        if is_of_event:
            self.matched = {
                one: proof for one, proof in self.matched.items() if events and self._is_meant(one)
            }
        self._has_cases = any(
            len(clause.block.denials) > 1 and origin(clause.source).role == "premise"
            for clause in self._matcher.clauses
        )

    def settle(
        self, things: Iterable[Argument], excluding: Iterable[Argument]
    ) -> tuple[dict[Argument, Shown], ...]:
        """Those of `things` that are proven to fit, and those of `excluding` that are proven not to."""
        proven: dict[Argument, Shown] = {}
        excluded: dict[Argument, Shown] = {}
        for thing in things:
            deadline.check()
            if thing in self.matched and not self._goal.denials:
                proven[thing] = self._scene.shown(self._name(thing), [self.matched[thing]])
            elif thing in self.matched or self._has_cases:
                denied = Block(denials=[_renamed(self._goal, {ASKED: thing})])
                if shown := self._refuted("goal", denied, thing):
                    proven[thing] = shown
        left = []
        for thing in excluding:
            deadline.check()
            if thing not in proven:
                if shown := self._refuted("claim", _renamed(self._claim, {ASKED: thing}), thing):
                    excluded[thing] = shown
                elif thing in self._scene.sequent.glossary.things:
                    left.append(str(thing))
        for name in left if self._needs_z3 and len(left) <= _MOST_FOR_Z3 else ():
            outcome = decide(task := self._task_about(name))
            if outcome.label in ("entailment", "contradiction"):
                lines = proved(task, outcome, self._scene.names)
                shown = self._scene.resting_on(outcome.core, self._name(name), lines, {})
                (proven if outcome.label == "entailment" else excluded)[name] = shown
        return proven, excluded

    def lacking(self, thing: Argument) -> Open:
        block = _renamed(self._goal, {ASKED: thing})
        gaps = self._gaps.unmet(block, {}) or [Gap(Block(denials=[one]), {}) for one in block.denials]
        because: list[str] = []
        missing: list[Gap] = []
        for gap in gaps:
            rule = self._gaps.nearest_rule(gap)
            because += self._gaps.of_rule(rule) if rule else [stop(self._gaps.said(gap))]
            missing += rule.gaps if rule and not any(map(self._gaps.fails, rule.gaps)) else [gap]
        facts = [
            stop(self._gaps.clause(gap) or f"a fact that shows {self._gaps.words(gap)}") for gap in missing
        ]
        name = self._name(thing)
        unheard = f"Nothing is said of {name}."
        return Open(text=name, missing=facts or [stop(f"whether {name} fits")], because=because or [unheard])

    def is_near(self, thing: Argument) -> bool:
        """Whether it meets part of the claim, or a rule about things of its kind would make it fit."""
        if thing in self.matched and any(ASKED in atom.arguments for atom in self._goal.atoms):
            return True
        block = _renamed(self._goal, {ASKED: thing})
        rules = map(self._gaps.nearest_rule, self._gaps.unmet(block, {}))
        nouns = {fact.predicate for fact in self._scene.nouns(thing)}
        stated = (self._scene.sequent.premises[rule.premise].formula for rule in rules if rule)
        return any(not nouns.isdisjoint(constants(formula)) for formula in stated)

    def no_other(self, things: Iterable[Argument], more_than: int = 0) -> list[str] | None:
        """The proof that nothing else fits, or that no larger group does."""
        claim, size = self._claim, at_least(more_than + 1)
        if self._is_of_event or (more_than and size not in self._matcher.providers):
            return None
        pairs = [pair for thing in things for pair in ((ASKED, thing), (thing, ASKED))]
        apart = self._matcher.as_condition(Block(denials=[Block(atoms=[Atom(EQUAL, p)]) for p in pairs]))
        atoms = [*claim.atoms, *([Atom(size, (ASKED,))] if more_than else apart.atoms)]
        if not (refutation := self._refute(_given("claim", Block(claim.variables, atoms, claim.denials)))):
            return None
        used = sorted({given.premise for given in refutation.givens() if given.role == "premise"})
        return [stop(f"nothing else can, as we are told: {self._scene.names.quote(one)}") for one in used]

    def _open_qualifiers(self, goal: Block) -> None:
        """The predicate for "allergic to nuts" is named by its words, and a question lacks the noun."""
        providers = self._matcher.providers
        for wanted in {atom.predicate for atom in goal.atoms if OPAQUE_JOINT in atom.predicate}:
            longer = [name for name in providers if name.startswith(f"{wanted}_")]
            filled = [name for name in longer if self._scene.names.is_noun(name.removeprefix(f"{wanted}_"))]
            providers[wanted] = providers[wanted] | dict.fromkeys(filled, ())

    def _guess_links(self, goal: Block) -> None:
        """As in a proof, the knowledge model is asked about a word or two that nothing supports."""
        providers, guess = self._matcher.providers, self._scene.task.guess
        known = {
            f.predicate for f in self._matcher.facts if len(f.arguments) == 1 and is_lexical(f.predicate)
        }
        words = [
            a.predicate
            for a in goal.atoms
            if len(a.arguments) == 1 and self._scene.names.is_word(a.predicate)
        ]
        lacking = [word for word in words if known.isdisjoint(providers[word])]
        for word in lacking if len(lacking) <= MAX_GUESSES else ():
            providers[word] = {**(guess(word, sorted(known)) if guess else {}), **providers[word]}

    def _has_wrong_sense(self, proof: Refutation) -> bool:
        outcome = Outcome("entailment", axioms=proof.axioms(), refutation=proof)
        return misread_link(outcome, self._scene.task) is not None

    def _is_meant(self, event: Argument) -> bool:
        """ "Where was Ann?" has no verb, and is not about what she put on the table."""
        has_verb = any(is_verb(atom.predicate) for atom in self._goal.atoms)
        return has_verb or not any(is_verb(fact.predicate) for fact in self._scene.about(event))

    @cached_property
    def _gaps(self) -> Gaps:
        return Gaps(self._matcher, self._scene.clauses)

    @cached_property
    def _needs_z3(self) -> bool:
        """Identities between things, and sizes of groups, are beyond the matcher."""
        task = self._scene.task
        hard = [given for given in (*task.premises, task.goal) if not given.statement.is_plain]
        atoms = [atom for given in hard for atom in given.statement.block.all_atoms()]
        return not is_large(task.premises) and any(map(_is_beyond_matching, atoms))

    def _refuted(self, role: Role, block: Block, thing: Argument) -> Shown | None:
        scene = self._scene
        with self._matcher.supposing():
            self._matcher.add([given := _given(role, block)])
            if not (refutation := self._matcher.refute()) or given not in refutation.givens():
                return None
            lines = Steps(scene.clauses, supposition=f"{self._name(thing)} did fit").of_refutation(refutation)
        return scene.resting_on(refutation.givens(), self._name(thing), lines, {})

    def _refute(self, given: Given) -> Refutation | None:
        with self._matcher.supposing():
            self._matcher.add([given])
            return self._matcher.refute()

    def _name(self, thing: Argument) -> str:
        return self._scene.names.thing(thing) or "something"


def _is_beyond_matching(atom: Atom) -> bool:
    functions = [argument.function for argument in atom.arguments if isinstance(argument, Compound)]
    return SIZE_OF in functions or (atom.predicate == EQUAL and not functions and ASKED not in atom.arguments)


def _given(role: Role, block: Block) -> Given:
    return Given(role, Statement(block, {}, set(), True))


def _renamed(block: Block, names: Bindings) -> Block:
    atoms = [Atom(name, tuple([names.get(one, one) for one in things])) for name, things in block.atoms]
    return Block(block.variables, atoms, [_renamed(denial, names) for denial in block.denials])
