"""The main prover: a hypertableau over blocks, with lexical axioms applied as atoms are matched.

A hypothesis is proved by denying it and finding facts that match it. Rules add facts on the way, and a
disjunction splits the search into cases. When nothing more can be added, the facts are a counter-model.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from syllog import deadline
from syllog.logic.vocabulary import EVENT_PREDICATES
from syllog_prover.blocks import Argument, Atom, Bindings, Block, Statement, is_lexical
from syllog_prover.predicates import is_verb, predicate_named
from syllog_prover.tableau import chains
from syllog_prover.tableau.facts import Facts, TooHard, cost
from syllog_prover.tableau.proofs import Assertion, Clause, Fact, Instance, Refutation
from syllog_prover.task import Given, Guesser, Providers

# "Every person loves a person" invents people without end. Things this many rules deep invent no more.
MAX_GENERATIONS = 4
MAX_CASE_DEPTH = 250
MAX_GUESSES = 2
_MATCHES_COMPARED = 8
_ANY = ""
_ASKED = Given("goal", Statement(Block(), {}, set(), True))


class Matcher:
    def __init__(self, providers: Providers, constants: Iterable[str] = ()) -> None:
        self._providers = providers
        self._facts = Facts(providers)
        self._facts.things += sorted(constants) or ["something"]
        self._serials: Counter[str] = Counter()
        self._generations: dict[Argument, int] = {}
        self._origins: dict[Argument, Assertion] = {}
        self._clauses: list[Clause] = []
        self._watchers: dict[str, dict[Clause, None]] = defaultdict(dict)
        self._agenda: dict[Clause, None] = {}
        self._taken_heads: dict[tuple[Block, tuple[Argument, ...]], None] = {}
        self.is_exhaustive = True  # False once a limit has hidden part of the search
        self.came_close = False  # whether a denial found all its words, though not in the right places

    @property
    def facts(self) -> list[Fact]:
        return self._facts.all

    @property
    def clauses(self) -> list[Clause]:
        return self._clauses

    def instances_of(self, block: Block, bindings: Bindings) -> Iterator[Instance]:
        """Every way in which the facts so far make the block's atoms true."""
        return self._instances(Clause(block, Assertion(Block(), bindings, _ASKED), 0))

    def renew_budget(self) -> None:
        self._facts.steps = 0

    def add(self, givens: Iterable[Given]) -> None:
        for given in givens:
            deadline.check()
            self._assert(given.statement.block, {}, given)

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """Whatever is added inside is forgotten afterwards."""
        facts, things, clauses = len(self._facts.all), len(self._facts.things), len(self._clauses)
        heads, agenda = len(self._taken_heads), dict(self._agenda)
        transitive = dict(self._facts.transitive)
        try:
            yield
        finally:
            self._facts.truncate(facts)
            del self._facts.things[things:]
            while len(self._taken_heads) > heads:
                self._taken_heads.popitem()
            while len(self._clauses) > clauses:
                clause = self._clauses.pop()
                for predicate in self._watched(clause.block):
                    self._watchers[predicate].pop(clause, None)
            self._agenda, self._facts.transitive = agenda, transitive

    def refute(self, guess: Guesser | None = None) -> Refutation | None:
        """None if what was added is consistent, or if `is_exhaustive` has become False."""
        if all(map(_only_adds, self._clauses)):
            return None  # nothing could clash, so the paraphrases can wait
        try:
            return self._refute(guess, 0, 0)
        except TooHard:
            self.is_exhaustive = False
            return None

    def open_subgoals(self, goal: Given, derivable: set[str]) -> list[Atom]:
        """The atoms of the hypothesis that nothing supports, or else the one at which matching stopped."""
        block = goal.statement.block.denials[0]
        words = [atom for atom in self._facts.unsupported(block) if is_lexical(atom.predicate)]
        if lacking := [atom for atom in words if atom.predicate not in derivable]:
            return lacking
        try:
            self.saturate()
            if unsupported := self._facts.unsupported(block):
                return [atom for atom in unsupported if is_lexical(atom.predicate)] or unsupported
            self._facts.stuck_at = None
            is_met = any(True for _ in self._facts.matches(block, {}))
        except TooHard:
            return []
        return [self._facts.stuck_at[1]] if self._facts.stuck_at and not is_met else []

    def fitting(self, block: Block, variable: Argument) -> set[Argument]:
        """The things that could be `variable`, going by the block's atoms."""
        try:
            self.saturate()
            return {bindings[variable] for bindings, _ in self._facts.matches(block, {})}
        except TooHard:
            return set()

    def _refute(self, guess: Guesser | None, first_clause: int, depth: int) -> Refutation | None:
        facts = len(self._facts.all)
        if closed := self.saturate():
            return Refutation(closed)
        choice = self._open_choice(first_clause if facts == len(self._facts.all) else 0)
        if choice is None:
            return self._abduce(guess)
        if depth > MAX_CASE_DEPTH:
            raise TooHard
        instance, position = choice
        refutation = Refutation(instance)
        for head in instance.clause.block.denials:
            with self.supposing():
                case = self._assert(head, instance.bindings, instance, is_case=True)
                inner = self._refute(guess, position, depth + 1)
            if inner is None or case not in inner.assertions():
                return inner  # the case played no part, so the others need not be tried
            refutation.cases.append((case, inner))
        return refutation

    def saturate(self) -> Instance | None:
        """Applies every rule with one consequence, until some denial is matched or nothing is new."""
        while self._agenda:
            waiting, self._agenda = self._agenda, {}
            for clause in waiting:
                if not clause.block.denials and (closed := self._best(clause, None)):
                    self._agenda |= waiting
                    return closed
            for clause in waiting:
                if len(clause.block.denials) == 1:
                    for instance in list(self._instances(clause)):
                        if self._is_open(instance):
                            self._assert(clause.block.denials[0], instance.bindings, instance)
        return None

    def _open_choice(self, first_clause: int) -> tuple[Instance, int] | None:
        order = [*range(first_clause, len(self._clauses)), *range(first_clause)]
        for position in order:
            if len(self._clauses[position].block.denials) > 1:
                for instance in self._instances(self._clauses[position]):
                    if self._is_open(instance):
                        return instance, position
        return None

    def _abduce(self, guess: Guesser | None) -> Refutation | None:
        """Sure knowledge has run out: a denial that lacks only a word or two may be matched by guessing."""
        for clause in self._clauses:
            reason = clause.source.reason
            if clause.block.denials or (isinstance(reason, Given) and reason.role == "axiom"):
                continue
            unsupported = self._facts.unsupported(clause.block)
            words = [atom for atom in unsupported if len(atom.arguments) == 1 and is_lexical(atom.predicate)]
            self.came_close |= not words
            if (
                guess
                and len(unsupported) == len(words) <= MAX_GUESSES
                and (closed := self._best(clause, guess))
            ):
                return Refutation(closed)
        return None

    def _instances(self, clause: Clause, guess: Guesser | None = None) -> Iterator[Instance]:
        block, known, by_paths = clause.block, clause.source.bindings, True
        if transitive := self._facts.transitive:
            if (relation := chains.asymmetric_relation(block)) in transitive:
                if (link := chains.link_on_a_cycle(self._facts.links(relation))) is None:
                    return
                known = known | dict(zip(block.variables, link, strict=True))
            # The converse of each link makes the converse of each path.
            by_paths = chains.converse_relation(block) not in transitive
        for bindings, supports in self._facts.matches(block, known, guess, by_paths):
            things = [bindings[variable] for variable in clause.block.variables]
            yield Instance(
                clause, bindings, supports, [self._origins[t] for t in things if t in self._origins]
            )

    def _best(self, clause: Clause, guess: Guesser | None) -> Instance | None:
        best, least = None, float("inf")
        for instance in islice(self._instances(clause, guess), _MATCHES_COMPARED):
            if (spent := sum(cost(support.link) for support in instance.supports)) < least:
                best, least = instance, spent
            if not least:
                break
        return best

    def _is_open(self, instance: Instance) -> bool:
        """Whether none of its consequences holds yet."""
        heads, things = instance.clause.block.denials, tuple(instance.bindings.values())
        if _is_paraphrase(instance) and any(head.variables for head in heads):
            invented = [self._origins[thing].reason for thing in things if thing in self._origins]
            if any(isinstance(reason, Instance) and _is_paraphrase(reason) for reason in invented):
                return False  # paraphrases of paraphrases would invent things without end
        for head in heads:
            if head.denials:
                if (head, _key(instance.bindings)) in self._taken_heads:
                    return False
            elif self._facts.holds(head, instance.bindings):
                return False
        is_old = any(self._generations.get(thing, 0) >= MAX_GENERATIONS for thing in things)
        if is_old and any(head.variables for head in heads):
            self.is_exhaustive = False
            return False
        return True

    def _assert(
        self, block: Block, outer: Bindings, reason: Given | Instance, is_case: bool = False
    ) -> Assertion:
        self._facts.spend(len(block.atoms) if isinstance(reason, Instance) else 0)
        bindings = dict(outer)
        assertion = Assertion(block, bindings, reason, is_case)
        if block.variables:
            self._introduce(assertion)
        if block.denials:
            self._taken_heads[block, _key(outer)] = None
        for position, (predicate, pattern) in enumerate(block.atoms):
            arguments = tuple([bindings.get(one, one) for one in pattern]) if bindings else pattern
            if self._facts.add(Fact(predicate, arguments, assertion, position)) and self._clauses:
                if predicate in EVENT_PREDICATES and pattern[:1] and pattern[0] not in block.variables:
                    self._agenda |= dict.fromkeys(self._clauses)
                elif predicate in self._watchers:
                    self._agenda |= self._watchers[predicate]
        if block.variables and _ANY in self._watchers:
            self._agenda |= self._watchers[_ANY]
        for position, denial in enumerate(block.denials):
            clause = Clause(denial, assertion, position)
            if type(reason) is Given and (relation := chains.transitive_relation(denial)):
                self._facts.transitive[relation] = clause
                self._agenda |= self._watchers.get(relation, {})
                continue
            self._clauses.append(clause)
            self._agenda[clause] = None
            for predicate in self._watched(denial):
                self._watchers[predicate][clause] = None
        return assertion

    def _introduce(self, assertion: Assertion) -> None:
        """Names a new thing for each of its variables."""
        block, bindings = assertion.block, assertion.bindings
        generation = 1 + max([self._generations.get(thing, 0) for thing in bindings.values()], default=0)
        nouns = {
            arguments[0]: predicate
            for predicate, arguments in block.atoms
            if len(arguments) == 1 and not predicate[0].isupper()
        }
        for variable in block.variables:
            bindings[variable] = thing = self._name(nouns.get(variable, "thing"))
            self._generations[thing], self._origins[thing] = generation, assertion
            self._facts.things.append(thing)

    def _watched(self, block: Block) -> list[str]:
        """The predicates whose new facts may complete a match. A new event's verb speaks for its roles."""
        named = {atom.arguments[0] for atom in block.atoms if is_verb(atom.predicate)}
        mentioned = {argument for atom in block.atoms for argument in atom.arguments}
        return [
            provider
            for predicate, arguments in block.atoms
            if not (predicate in EVENT_PREDICATES and arguments[:1] and arguments[0] in named)
            for provider in self._providers[predicate]
        ] + ([] if mentioned.issuperset(block.variables) else [_ANY])

    def _name(self, noun: str) -> str:
        stem = predicate_named(noun).symbol
        self._serials[stem] += 1
        return f"{stem}#{self._serials[stem]}"  # no constant has a "#"


def _key(bindings: Bindings) -> tuple[Argument, ...]:
    return tuple([bindings[variable] for variable in sorted(bindings)])


def _only_adds(clause: Clause) -> bool:
    reason, heads = clause.source.reason, clause.block.denials
    return isinstance(reason, Given) and reason.role == "axiom" and len(heads) == 1 and not heads[0].denials


def _is_paraphrase(instance: Instance) -> bool:
    reason = instance.clause.source.reason
    return isinstance(reason, Given) and reason.role == "axiom"
