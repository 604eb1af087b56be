"""Different names are different things, so robot_1 and robot_2 are two robots."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from syllog.logic.vocabulary import APART
from syllog_prover.blocks import Argument, Atom, Block, Statement, is_variable
from syllog_prover.predicates import numeral_of, size_of
from syllog_prover.tableau.matcher import Matcher
from syllog_prover.task import Given

# Only a block's atoms pick the candidates. Where it has denials too, the first few may be the wrong ones.
_GROUPS_TRIED = 20


def counted(givens: Sequence[Given]) -> list[tuple[Given, Block, Atom]]:
    """The blocks that a large enough group would satisfy, each with its atom of size."""
    return [
        (given, block, atom)
        for given in givens
        if given.statement.is_plain and any(map(numeral_of, given.statement.predicates))
        for block in given.statement.block.denials
        for atom in block.atoms
        if _number(atom) and atom.arguments[0] in block.variables and _is_closed(block)
    ]


def lemmas(
    wanted: Sequence[tuple[Given, Block, Atom]], matcher: Matcher, names: Sequence[str]
) -> Iterator[Given]:
    """What holds of each of n named things holds of a group of n."""
    for given, block, size in wanted:
        members = sorted(set(names).intersection(matcher.fitting(_sizeless(block, size), size.arguments[0])))
        for group in islice(combinations(members, _number(size)), _GROUPS_TRIED if block.denials else 1):
            yield _lemma(given, block, size, group, Block())


def sums(wanted: Sequence[tuple[Given, Block, Atom]], premises: Sequence[Given]) -> Iterator[Given]:
    """What holds of two groups that are apart holds of a group as large as both."""
    for premise in [given for given in premises if APART in given.statement.predicates]:
        atoms = premise.statement.block.atoms
        sizes = {atom.arguments[0]: atom for atom in atoms if _number(atom)}
        for apart, (given, block, size) in product(
            [atom for atom in atoms if atom.predicate == APART], wanted
        ):
            known = [sizes[group] for group in apart.arguments if group in sizes]
            if sum(_number(atom) - 1 for atom in known) + 2 >= _number(size):
                groups = {group: f"?group_{index}" for index, group in enumerate(apart.arguments)}
                condition = _renamed(Block(list(map(str, groups)), [apart, *known]), dict(groups.items()))
                yield _lemma(given, block, size, list(groups.values()), condition)


def _lemma(given: Given, block: Block, size: Atom, members: Sequence[Argument], rule: Block) -> Given:
    """Adds to the rule's condition that each member fits the block, and concludes the block."""
    rule.denials.append(block)
    for index, member in enumerate(members):
        renaming: dict[Argument, Argument] = {name: f"{name}_{index}" for name in block.variables}
        copy = _renamed(_sizeless(block, size), renaming | {size.arguments[0]: member})
        rule.variables += [name for name in copy.variables if name != member]
        rule.atoms += copy.atoms
        rule.denials += copy.denials
    predicates = given.statement.predicates | {atom.predicate: len(atom.arguments) for atom in rule.atoms}
    names = {str(member) for member in members if not is_variable(member)}
    return Given(
        "count", Statement(Block(denials=[rule]), predicates, given.statement.constants | names, True)
    )


def _sizeless(block: Block, size: Atom) -> Block:
    return Block(block.variables, [atom for atom in block.atoms if atom is not size], block.denials)


def _number(size: Atom) -> int:
    """The n of "at least n" where that is a whole number, and otherwise 0."""
    number = size_of(size.predicate)
    return int(number) if number and number.denominator == 1 else 0


def _is_closed(block: Block) -> bool:
    bound = {name for inner in block.walk() for name in inner.variables}
    return all(name in bound for atom in block.all_atoms() for name in atom.arguments if is_variable(name))


def _renamed(block: Block, renaming: dict[Argument, Argument]) -> Block:
    variables = [str(new) for name in block.variables if is_variable(new := renaming.get(name, name))]
    atoms = [Atom(name, tuple(renaming.get(a, a) for a in arguments)) for name, arguments in block.atoms]
    return Block(variables, atoms, [_renamed(denial, renaming) for denial in block.denials])
