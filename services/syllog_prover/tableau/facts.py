"""The facts of one branch of a proof, and the search for those that satisfy a block."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from syllog import deadline
from syllog_prover.blocks import Argument, Atom, Bindings, Block, is_lexical
from syllog_prover.tableau import chains
from syllog_prover.tableau.proofs import Clause, Fact, Support
from syllog_prover.task import Guesser, Link, Providers

MAX_STEPS = 200_000
_FEW = 4
_MOST_THINGS_GUESSED_AT = 16


class TooHard(Exception):
    """The search outgrew its budget. The budget counts steps, so the outcome never depends on the load."""


class Facts:
    def __init__(self, providers: Providers) -> None:
        self._providers = providers
        self.steps = 0
        self._by_predicate: dict[str, list[Fact]] = defaultdict(list)
        self._by_arguments: dict[tuple[Argument, ...], list[Fact]] = defaultdict(list)
        self._by_argument: dict[tuple[str, Argument], list[Fact]] = defaultdict(list)
        self.transitive: dict[str, Clause] = {}  # the relations whose rule is not applied, but followed
        self.all: list[Fact] = []
        self.things: list[Argument] = []
        self.stuck_at: tuple[int, Atom] | None = None  # the atom that stopped the longest partial match

    def add(self, fact: Fact) -> bool:
        """False if it was known."""
        same = self._by_arguments[fact.arguments]
        for known in same:
            if known.predicate == fact.predicate:
                return False
        same.append(fact)
        self.all.append(fact)
        self._by_predicate[fact.predicate].append(fact)
        for argument in fact.arguments:
            self._by_argument[fact.predicate, argument].append(fact)
        return True

    def truncate(self, count: int) -> None:
        while len(self.all) > count:
            fact = self.all.pop()
            self._by_arguments[fact.arguments].pop()
            self._by_predicate[fact.predicate].pop()
            for argument in fact.arguments:
                self._by_argument[fact.predicate, argument].pop()

    def spend(self, steps: int = 1) -> None:
        before, self.steps = self.steps, self.steps + steps
        if before >> 8 != self.steps >> 8:
            deadline.check()
            if self.steps > MAX_STEPS:
                raise TooHard

    def count(self, predicate: str) -> int:
        """How many facts could support an atom with this predicate."""
        total, facts = 0, self._by_predicate
        for provider in self._providers[predicate]:
            if provider in facts:
                total += len(facts[provider])
        return total

    def _count_about(self, atom: Atom, bindings: Bindings) -> int:
        """The same, of the things that the atom already names."""
        known = [bindings.get(argument, argument) for argument in atom.arguments]
        return sum(len(self._about(provider, known)) for provider in self._providers[atom.predicate])

    def _about(self, predicate: str, arguments: Sequence[Argument]) -> Sequence[Fact]:
        """The shortest list that has every fact that could match."""
        facts: Sequence[Fact] = self._by_predicate.get(predicate, ())
        for argument in arguments:
            if argument[0] != "?" and len(own := self._by_argument.get((predicate, argument), ())) < len(
                facts
            ):
                facts = own
        return facts

    def unsupported(self, block: Block) -> list[Atom]:
        return [atom for atom in block.atoms if not self.count(atom.predicate)]

    def matches(
        self, block: Block, bindings: Bindings, guess: Guesser | None = None, by_paths: bool = True
    ) -> Iterator[tuple[Bindings, list[Support]]]:
        """Every way to make the block's atoms true. `guess` is asked about an atom that nothing supports."""
        counts = []
        for atom in block.atoms:
            if not (count := self.count(atom.predicate)) and not guess:
                return
            counts.append(count if count < _FEW else self._count_about(atom, bindings) or 1)
        plan = _plan(block, counts) if len(counts) > 1 else [0] * len(counts)
        self.spend(len(plan))
        supports: dict[int, Support] = {}
        mentioned = {argument for atom in block.atoms for argument in atom.arguments}
        loose = [variable for variable in block.variables if variable not in mentioned]

        def extend(depth: int, bound: Bindings) -> Iterator[tuple[Bindings, list[Support]]]:
            if depth == len(plan):
                for complete in self._ranging(loose, bound):
                    yield complete, [supports[position] for position in range(len(plan))]
                return
            atom = block.atoms[plan[depth]]
            options = self._options(atom, bound, guess)
            if self.transitive and by_paths and len(atom.arguments) == 2:
                options += self._by_paths(atom, bound, is_met=bool(options))
            if not options and (self.stuck_at is None or depth > self.stuck_at[0]):
                self.stuck_at = depth, atom
            for supports[plan[depth]], extended in options:
                yield from extend(depth + 1, extended)

        yield from extend(0, bindings)

    def holds(self, block: Block, bindings: Bindings) -> bool:
        """Whether the block's atoms are among the facts already."""
        if block.variables:
            return any(True for _ in self.matches(block, bindings, by_paths=False))
        self.spend(len(block.atoms))
        for predicate, pattern in block.atoms:
            providers = self._providers[predicate]
            for fact in self._by_arguments.get(tuple([bindings.get(one, one) for one in pattern]), ()):
                if fact.predicate in providers:
                    break
            else:
                return False
        return True

    def links(self, relation: str) -> list[tuple[Argument, ...]]:
        facts = (
            fact for provider in self._providers[relation] for fact in self._by_predicate.get(provider, ())
        )
        return [fact.arguments for fact in facts if len(fact.arguments) == 2]

    def _by_paths(self, atom: Atom, bound: Bindings, is_met: bool) -> list[tuple[Support, Bindings]]:
        first, second = pattern = tuple([bound.get(argument, argument) for argument in atom.arguments])
        is_open = first[0] == "?", second[0] == "?"
        options: list[tuple[Support, Bindings]] = []
        for relation, link in self._providers[atom.predicate].items() if any(is_open) or not is_met else ():
            if (rule := self.transitive.get(relation)) is None:
                continue
            end = int(is_open == (True, False))
            starts = dict.fromkeys(one for one, _ in self.links(relation)) if all(is_open) else [pattern[end]]
            for start in starts:
                goal = None if any(is_open) else second
                for fact in chains.paths(rule, partial(self._links_at, relation), start, end, goal):
                    if (extended := _unified(pattern, fact.arguments, bound)) is not None:
                        options.append((Support(fact, link), extended))
        return options

    def _links_at(self, relation: str, thing: Argument, end: int) -> list[Support]:
        self.spend()
        return [
            Support(fact, link)
            for provider, link in self._providers[relation].items()
            for fact in self._by_argument.get((provider, thing), ())
            if len(fact.arguments) == 2 and fact.arguments[end] == thing
        ]

    def _ranging(self, loose: list[str], bound: Bindings) -> Iterator[Bindings]:
        """A variable that no atom mentions ranges over everything."""
        if not loose:
            yield bound
            return
        for thing in list(self.things):
            self.spend()
            yield from self._ranging(loose[1:], {**bound, loose[0]: thing})

    def _options(self, atom: Atom, bound: Bindings, guess: Guesser | None) -> list[tuple[Support, Bindings]]:
        arguments = tuple([bound.get(argument, argument) for argument in atom.arguments])
        providers = self._providers[atom.predicate]
        if not [argument for argument in arguments if argument[0] == "?"]:
            self.spend()
            facts = self._by_arguments.get(arguments, [])
            support = _surest(facts, providers)
            if support is None and guess and facts and is_lexical(atom.predicate):
                support = _surest(facts, guess(atom.predicate, [fact.predicate for fact in facts]))
            return [(support, bound)] if support else []
        if guess and len(arguments) == 1 and not self.count(atom.predicate):  # nothing ties it to a thing
            tried = ({**bound, arguments[0]: thing} for thing in self.things[:_MOST_THINGS_GUESSED_AT])
            return [option for binding in tried for option in self._options(atom, binding, guess)]
        options = []
        for provider, link in providers.items():
            if provider not in self._by_predicate:
                continue
            self.spend(len(about := self._about(provider, arguments)))
            for fact in about:
                if (extended := _unified(arguments, fact.arguments, bound)) is not None:
                    options.append((Support(fact, link), extended))
        return options


def cost(link: Link) -> float:
    """Fewer axioms first, then surer ones."""
    return sum(2 - axiom.score for axiom in link)


def _surest(facts: list[Fact], links: Mapping[str, Link]) -> Support | None:
    best = None
    for fact in facts:
        if (link := links.get(fact.predicate)) is not None and (best is None or cost(link) < cost(best.link)):
            best = Support(fact, link)
    return best


def _unified(pattern: tuple[Argument, ...], values: tuple[Argument, ...], bound: Bindings) -> Bindings | None:
    if len(pattern) != len(values):
        return None
    extended = dict(bound)
    for wanted, value in zip(pattern, values, strict=True):
        if (extended.setdefault(wanted, value) if wanted[0] == "?" else wanted) != value:
            return None
    return extended


def _plan(block: Block, counts: list[int]) -> list[int]:
    """The order of the atoms: checks, then those next to a variable just bound, then the rarest.

    An atom with no support waits until its arguments are known, since only then can it be guessed.
    """
    free, found = set[Argument](block.variables), set[Argument]()
    waiting = sorted(range(len(counts)), key=lambda position: counts[position] or len(counts) + max(counts))
    plan: list[int] = []
    while waiting:
        later, step = [], None
        for position in waiting:
            arguments = block.atoms[position].arguments
            if free.isdisjoint(arguments):
                plan.append(position)
                continue
            later.append(position)
            if step is None and counts[position] and not found.isdisjoint(arguments):
                step = position
        if later:
            step = later[0] if step is None else step
            later.remove(step)
            plan.append(step)
            found |= free.intersection(block.atoms[step].arguments)
            free -= found
        waiting = later
    return plan
