"""What keeps something from being proved: the nearest rule's unmet condition, or words with no support."""

from collections.abc import Iterator
from typing import NamedTuple

from syllog import deadline
from syllog.meaning.wording import listed
from syllog_prover.because.clauses import LAWFUL, Clauses
from syllog_prover.because.steps import stop
from syllog_prover.blocks import Argument, Atom, Bindings, Block, is_lexical, is_variable
from syllog_prover.predicates import is_verb
from syllog_prover.search.amounts import Comparison, number
from syllog_prover.search.measuring import MeasuringMatcher
from syllog_prover.tableau.proofs import Clause, origin
from syllog_prover.task import Given

_DEPTH = 3  # of rules that would give another rule's condition
_RULES_TRIED = 50


class Gap(NamedTuple):
    """Atoms that nothing makes true, with the bindings of what held."""

    block: Block
    bindings: Bindings


class Rule(NamedTuple):
    premise: int
    gaps: list[Gap]


def parts(block: Block, bindings: Bindings) -> list[Block]:
    """Its atoms, in groups that share no unbound variable."""
    groups: list[tuple[set[Argument], list[Atom]]] = []
    for atom in block.atoms:
        free = {one for one in atom.arguments if is_variable(one) and one not in bindings}
        joined = [group for group in groups if group[0] & free]
        groups = [group for group in groups if not group[0] & free]
        groups.append((free.union(*(g[0] for g in joined)), [*(a for g in joined for a in g[1]), atom]))
    return [Block(sorted(map(str, free)), atoms) for free, atoms in groups]


def _fits(result: Atom, pairs: list[tuple[Atom, Atom]], bindings: Bindings) -> bool:
    """Whether a rule's atom may be about the same things as some wanted atom that it is paired with."""
    things = [bindings.get(one, one) for one in result.arguments]
    return any(
        all(
            one == other or is_variable(one) or is_variable(other)
            for one, other in zip(things, atom.arguments, strict=True)
        )
        for own, atom in pairs
        if own is result
    )


class Gaps:
    def __init__(self, matcher: MeasuringMatcher, clauses: Clauses) -> None:
        """The matcher is saturated."""
        self._matcher, self._clauses, self._names = matcher, clauses, clauses.names
        self._rules = [
            clause
            for clause in matcher.clauses
            if clause.block.atoms
            and (clause.block.variables or clause.block.denials)
            and origin(clause.source).role == "premise"
        ]
        self._denials = {
            frozenset(clause.block.atoms): source.premise
            for clause in matcher.clauses
            if not clause.block.denials
            and isinstance(source := clause.source.reason, Given)
            and source.role == "premise"
        }

    def unmet(self, block: Block, bindings: Bindings) -> list[Gap]:
        gaps = []
        for part in parts(block, bindings):
            compared = [atom for atom in part.atoms if self._matcher.comparison(atom)]
            rest = Block(part.variables, [atom for atom in part.atoms if atom not in compared])
            failing = [Gap(part, bindings)]
            for instance in self._matcher.matches(rest, bindings, _RULES_TRIED if compared else 1):
                open_ = [atom for atom in compared if not self._holds(atom, instance.bindings)]
                if not open_ or (failing[0].block is part and (rest.atoms or not part.variables)):
                    failing = [Gap(Block(atoms=[atom]), instance.bindings) for atom in open_]
                if not failing:
                    break
            gaps += failing
        return gaps

    def nearest_rule(self, wanted: Gap) -> Rule | None:
        """Of the rules that speak of what is wanted, the one with the fewest unmet conditions."""
        atoms = [
            Atom(atom.predicate, tuple([wanted.bindings.get(one, one) for one in atom.arguments]))
            for atom in wanted.block.all_atoms()
        ]
        found = []
        for clause in self._rules:
            deadline.check()
            if fitted := self._fitted(clause, atoms):
                found.append(fitted)
                if len(found) == _RULES_TRIED:
                    break
        return min(found, key=lambda pair: pair[0])[1] if found else None

    def of_rule(self, rule: Rule, depth: int = _DEPTH, seen: frozenset[int] = frozenset()) -> Iterator[str]:
        quoted = self._names.quote(rule.premise)
        yield stop(f"that could come from {quoted}" if seen else f"the nearest rule is {quoted}")
        for gap in rule.gaps:
            yield stop(f"but {self.said(gap)}" if gap is rule.gaps[0] else self.said(gap))
        inner = self.nearest_rule(rule.gaps[0]) if depth > 1 and len(rule.gaps) == 1 else None
        if inner and inner.premise not in seen | {rule.premise}:
            yield from self.of_rule(inner, depth - 1, seen | {rule.premise})

    def said(self, gap: Gap) -> str:
        """ "Nothing says that the cup is red", or "crate C4 weighs 15 kg, which is not more than 20 kg"."""
        atoms = gap.block.atoms
        if len(atoms) == 1 and (comparison := self._matcher.comparison(atoms[0], gap.bindings)):
            sentence = self._matcher.sentences[atoms[0].predicate]
            if self.fails(gap) and (worked := self._clauses.worked(comparison, sentence, holds=False)):
                return worked
            if unknown := self._unknown_amounts(comparison):
                return f"nothing gives {unknown}"
        if (denial := self._denied_by(gap)) is not None:
            return f"a condition fails, as we are told: {self._names.quote(denial)}"
        if clause := self.clause(gap):
            return f"nothing says that {clause}"
        return f"nothing shows {self.words(gap)}"

    def fails(self, gap: Gap) -> bool:
        """Whether it is known to be false, and not just open."""
        compared = (self._matcher.comparison(atom, gap.bindings) for atom in gap.block.atoms)
        is_out = any(one and self._matcher.grounds(one.opposite()) is not None for one in compared)
        return is_out or self._denied_by(gap) is not None

    def clause(self, gap: Gap) -> str | None:
        return self._clauses.of(gap.block, gap.bindings)

    def words(self, gap: Gap) -> str:
        """For what no clause can say: “clean” of the cup."""
        atoms = gap.block.all_atoms()
        things = [gap.bindings.get(one, one) for atom in atoms for one in atom.arguments]
        named = [self._names.thing(thing) or "" for thing in things if self._names.is_named(thing)]
        written = [self._names.written(a.predicate) for a in atoms if self._names.is_word(a.predicate)]
        words = [f"“{word}”" for word in written if not any(word in name for name in named)]
        about = f" of {listed(list(dict.fromkeys(named)))}" if named else ""
        return listed(list(dict.fromkeys(words))) + about if words else "that all of it holds"

    def _denied_by(self, gap: Gap) -> int | None:
        """The premise that says outright that it is not so."""
        atoms = [
            Atom(p, tuple([gap.bindings.get(one, one) for one in things])) for p, things in gap.block.atoms
        ]
        return self._denials.get(frozenset(atoms)) if atoms else None

    def _unknown_amounts(self, comparison: Comparison) -> str:
        sides = [side for side in (comparison.left, comparison.right) if number(side) is None]
        unknown = [self._clauses.measure(s) for s in sides if not self._matcher.amounts.is_mentioned(s)]
        return listed([str(one) for one in unknown], "or") if all(unknown) else ""

    def _holds(self, atom: Atom, bindings: Bindings) -> bool:
        comparison = self._matcher.comparison(atom, bindings)
        return comparison is not None and self._matcher.grounds(comparison) is not None

    def _fitted(self, clause: Clause, wanted: list[Atom]) -> tuple[tuple[int, ...], Rule] | None:
        """The rule as it would apply to the wanted things, and how far it is from that."""
        block = clause.block
        results = [atom for head in block.denials for atom in head.all_atoms()] or block.atoms
        pairs = [
            (result, atom)
            for result in results
            for atom in wanted
            if result.predicate in self._matcher.providers.get(atom.predicate, ())
            and len(result.arguments) == len(atom.arguments)
        ]
        # The roles of "carries acid" say nothing of those of "enters the canteen".
        others = {a.arguments[0] for a in results if is_verb(a.predicate)}
        others -= {result.arguments[0] for result, _ in pairs if is_verb(result.predicate)}
        pairs = [(result, atom) for result, atom in pairs if others.isdisjoint(result.arguments[:1])]
        shared = [result for result, _ in pairs if self._is_topic(result)]
        if not any(len(atom.arguments) == 1 or not self._is_role(atom) for atom in shared):
            return None
        bindings = dict(clause.source.bindings)
        for result, atom in pairs:
            for own, thing in zip(result.arguments, atom.arguments, strict=True):
                if own in block.variables and not is_variable(thing):
                    bindings.setdefault(own, thing)
        if not all(_fits(result, pairs, bindings) for result, _ in pairs):
            return None
        conditions = [
            atom
            for part in parts(block, bindings)
            if block.denials or not any(atom in shared for atom in part.atoms)
            for atom in part.atoms
            if atom.predicate != LAWFUL
        ]
        if not (conditions or block.denials):
            return None
        gaps = self.unmet(Block(block.variables, conditions), bindings)
        if not gaps:
            return None
        sorts = sum(self._names.is_noun(gap.block.atoms[0].predicate) for gap in gaps)
        return (-len(shared), sorts, len(gaps)), Rule(origin(clause.source).premise, gaps)

    def _is_topic(self, atom: Atom) -> bool:
        is_word = is_lexical(atom.predicate) and self._names.is_word(atom.predicate)
        return is_word or self._matcher.comparison(atom) is not None

    def _is_role(self, atom: Atom) -> bool:
        """A preposition of some event, which alone does not make a rule bear on a question."""
        return self._names.is_preposition(atom.predicate) and all(map(is_variable, atom.arguments))
