"""The matcher, for statements that compare amounts or things.

Each comparison becomes a predicate of the things in it ("weighs more than 20 kg"), and whatever the known
amounts say of those predicates is added as lemmas. So a proof by arithmetic has steps like any other.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

from syllog import deadline
from syllog.logic.vocabulary import DEGREE, LESS
from syllog_prover.blocks import EQUAL, Argument, Atom, Bindings, Block, Compound, Statement, is_variable
from syllog_prover.search.amounts import Amounts, Comparison, Grounds, number
from syllog_prover.tableau.facts import TooHard
from syllog_prover.tableau.matcher import Matcher
from syllog_prover.tableau.proofs import Clause, Fact, Instance, Refutation, origin
from syllog_prover.task import Given, Task

_ROUNDS = 8  # the longest chain of rules that each need arithmetic on what the last one gave


class MeasuringMatcher:
    """It finds only what follows, but with comparisons it may miss some of that, or a clash."""

    def __init__(self, task: Task, givens: Iterable[Given]) -> None:
        self._distinct = frozenset(task.distinct)
        self._patterns: dict[str, Comparison] = {}
        self._predicates: dict[Comparison, str] = {}
        self.sentences: dict[str, int] = {}  # for each of those predicates, the premise that first had it
        self.providers = dict(task.providers)
        givens = list(givens)
        constants = task.claim.statement.constants.union(*(given.statement.constants for given in givens))
        self._matcher = Matcher(self.providers, constants | task.goal.statement.constants)
        self._atoms: dict[Comparison, Atom] = {}
        self._read = 0  # how many of the facts have been looked through for comparisons
        self.amounts = Amounts(())
        self.add(givens)

    @property
    def clauses(self) -> list[Clause]:
        return self._matcher.clauses

    @property
    def facts(self) -> list[Fact]:
        return self._matcher.facts

    @property
    def is_exhaustive(self) -> bool:
        return self._matcher.is_exhaustive

    def add(self, givens: Iterable[Given]) -> None:
        self._matcher.add(given if given.statement.is_plain else self._plain(given) for given in givens)

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """Each supposition is a search of its own, with its own budget of steps."""
        known = self._atoms, self.amounts, self._read
        self._matcher.renew_budget()
        try:
            with self._matcher.supposing():
                yield
        finally:
            self._atoms, self.amounts, self._read = known

    def refute(self) -> Refutation | None:
        return Refutation(closed) if (closed := self.saturate()) else self._matcher.refute()

    def saturate(self) -> Instance | None:
        """Draws every consequence that needs no cases. Returns the denial that was matched, if one was."""
        try:
            for _ in range(_ROUNDS):
                if closed := self._matcher.saturate():
                    return closed
                if not self._patterns or not (lemmas := self._lemmas()):
                    break
                self._matcher.add(lemmas)
        except TooHard:
            self._matcher.is_exhaustive = False
        return None

    def matches(self, block: Block, bindings: Bindings, most: int | None = None) -> list[Instance]:
        """The ways in which the facts so far make the block's atoms true."""
        try:
            return list(islice(self._matcher.instances_of(block, bindings), most))
        except TooHard:
            self._matcher.is_exhaustive = False
            return []

    def comparison(self, atom: Atom | Fact, bindings: Bindings | None = None) -> Comparison | None:
        """What the atom says, if it stands for a comparison."""
        if (pattern := self._patterns.get(atom.predicate)) is None:
            return None
        things = {f"?{i}": (bindings or {}).get(thing, thing) for i, thing in enumerate(atom.arguments)}
        return Comparison(_filled(pattern.left, things), pattern.operator, _filled(pattern.right, things))

    def grounds(self, comparison: Comparison) -> Grounds | None:
        left, operator, right = comparison
        if is_of_things(comparison):
            is_apart = left != right and left in self._distinct and right in self._distinct
            return () if (left == right if operator == "=" else is_apart) else None
        return self.amounts.grounds(comparison)

    def proof_of(self, grounds: Grounds) -> list[Instance]:
        return self.matches(Block(atoms=[self._atoms[one] for one in dict.fromkeys(grounds)]), {}, 1)

    def premises_of(self, grounds: Grounds) -> list[int]:
        return [origin(one.fact.source).premise for proof in self.proof_of(grounds) for one in proof.supports]

    def as_condition(self, block: Block, premise: int = -1) -> Block:
        """With its comparisons, even those that it denies, as atoms."""
        return self._rewritten(block, premise, is_clause=False)

    def _plain(self, given: Given) -> Given:
        block = given.statement.block
        if given.role == "goal":
            block = Block(denials=[self.as_condition(block.denials[0])])
        else:
            block = self.as_condition(block, given.premise)
        return replace(given, statement=given.statement._replace(block=block))

    def _rewritten(self, block: Block, premise: int, is_clause: bool) -> Block:
        """A denied comparison is its opposite. A rule keeps one consequence, so that it applies."""
        deadline.check()
        lifted = [one for one in block.denials if _is_lone_comparison(one)]
        if is_clause and len(lifted) == len(block.denials):
            lifted = lifted[:-1]
        atoms = [self._atom(_read(a), premise) if _compares(a) else a for a in block.atoms]
        atoms += [self._atom(_read(one.atoms[0]).opposite(), premise) for one in lifted]
        denials = [self._rewritten(one, premise, not is_clause) for one in block.denials if one not in lifted]
        return Block(block.variables, atoms, denials)

    def _atom(self, comparison: Comparison, premise: int) -> Atom:
        things = list(dict.fromkeys([*_things(comparison.left), *_things(comparison.right)]))
        places: Bindings = {thing: f"?{index}" for index, thing in enumerate(things)}
        left, right = _filled(comparison.left, places), _filled(comparison.right, places)
        if (name := self._predicates.get(pattern := Comparison(left, comparison.operator, right))) is None:
            name = self._predicates[pattern] = f"Compared#{len(self._patterns)}"
            self._patterns[name], self.providers[name], self.sentences[name] = pattern, {name: ()}, premise
        return Atom(name, tuple(things))

    def _lemmas(self) -> list[Given]:
        facts = self._matcher.facts
        atoms = (Atom(f.predicate, f.arguments) for f in facts[self._read :] if f.predicate in self._patterns)
        new = {one: atom for atom in atoms if (one := self.comparison(atom)) and one not in self._atoms}
        known = self._atoms = self._atoms | new
        self._read = len(facts)
        if new and (clash := self._clash(new)):
            return [_lemma([known[one] for one in clash], [])]
        lemmas = {}
        for wanted, comparison in self._wanted():
            if comparison not in known and (grounds := self.grounds(comparison)) is not None:
                lemmas[wanted] = _lemma([known[one] for one in dict.fromkeys(grounds)], [wanted])
        return list(lemmas.values())

    def _clash(self, new: Collection[Comparison]) -> Grounds | None:
        """A clash with what was known shows without ordering all the amounts again."""
        for one in new:
            if (grounds := self.grounds(one.opposite())) is not None:
                return (*grounds, one)
        self.amounts = Amounts(one for one in self._atoms if not is_of_things(one))
        opposed = (one for one in new if one.opposite() in self._atoms)
        return self.amounts.clash() or next(((one, one.opposite()) for one in opposed), None)

    def _wanted(self) -> Iterator[tuple[Atom, Comparison]]:
        """The comparisons in each clause whose other atoms hold."""
        for clause in self.clauses:
            compared = [atom for atom in clause.block.atoms if atom.predicate in self._patterns]
            reason = clause.source.reason
            if not compared or (isinstance(reason, Given) and reason.role == "arithmetic"):
                continue
            rest = Block(clause.block.variables, [a for a in clause.block.atoms if a not in compared])
            for instance in self._matcher.instances_of(rest, clause.source.bindings):
                deadline.check()
                for predicate, arguments in compared:
                    atom = Atom(predicate, tuple([instance.bindings.get(one, one) for one in arguments]))
                    if comparison := self.comparison(atom):
                        yield atom, comparison


def is_of_things(comparison: Comparison) -> bool:
    """Whether it says that two things are one, or are not."""
    sides = comparison.left, comparison.right
    return comparison.operator in ("=", "!=") and all(type(s) is str and number(s) is None for s in sides)


def _lemma(conditions: list[Atom], results: list[Atom]) -> Given:
    rule = Block(atoms=conditions, denials=[Block(atoms=results)] if results else [])
    return Given("arithmetic", Statement(Block(denials=[rule]), {}, set(), True))


def _compares(atom: Atom) -> bool:
    return atom.predicate in (LESS, EQUAL) and len(atom.arguments) == 2


def _is_lone_comparison(block: Block) -> bool:
    return len(block.atoms) == 1 and not (block.variables or block.denials) and _compares(block.atoms[0])


def _read(atom: Atom) -> Comparison:
    return Comparison(atom.arguments[0], "<" if atom.predicate == LESS else "=", atom.arguments[1])


def _things(amount: Argument) -> Collection[Argument]:
    """All but its numbers and scales."""
    if not isinstance(amount, Compound):
        return [amount] if is_variable(amount) or number(amount) is None else []
    return [thing for part in amount.arguments[amount.function == DEGREE :] for thing in _things(part)]


def _filled(amount: Argument, things: Bindings | dict[str, Argument]) -> Argument:
    if not isinstance(amount, Compound):
        return things.get(amount, amount)
    kept = int(amount.function == DEGREE)
    parts = (*amount.arguments[:kept], *(_filled(part, things) for part in amount.arguments[kept:]))
    return Compound(amount.function, parts)
