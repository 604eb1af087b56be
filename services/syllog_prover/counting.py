"""Different names are different things, so robot_1 and robot_2 are two robots."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from syllog_prover.blocks import SIZE, Argument, Atom, Block, Statement, is_variable
from syllog_prover.matcher import Matcher
from syllog_prover.task import Given

# Only a block's atoms pick the candidates. Where it has denials too, the first few may be the wrong ones.
_GROUPS_TRIED = 20


def counted(givens: Sequence[Given]) -> list[tuple[Given, Block, Atom]]:
    """The blocks that a large enough group would satisfy, each with its atom of size."""
    return [
        (given, block, atom)
        for given in givens
        if given.statement.is_plain and any(name.startswith(SIZE) for name in given.statement.predicates)
        for block in given.statement.block.denials
        for atom in block.atoms
        if atom.predicate.startswith(SIZE) and atom.arguments[0] in block.variables and _is_closed(block)
    ]


def lemmas(
    wanted: Sequence[tuple[Given, Block, Atom]], matcher: Matcher, names: Sequence[str]
) -> Iterator[Given]:
    """What holds of each of n named things holds of a group of n."""
    for given, block, size in wanted:
        each = Block(block.variables, [atom for atom in block.atoms if atom is not size], block.denials)
        members = sorted(set(names).intersection(matcher.fitting(each, size.arguments[0])))
        groups = combinations(members, int(size.predicate.removeprefix(SIZE)))
        for group in islice(groups, _GROUPS_TRIED if block.denials else 1):
            rule = Block(denials=[block])
            for index, member in enumerate(group):
                renaming: dict[Argument, Argument] = {name: f"{name}_{index}" for name in each.variables}
                copy = _renamed(each, renaming | {size.arguments[0]: member})
                rule.variables += copy.variables
                rule.atoms += copy.atoms
                rule.denials += copy.denials
            statement = given.statement
            yield Given(
                "count",
                Statement(Block(denials=[rule]), statement.predicates, statement.constants | {*group}, True),
            )


def _is_closed(block: Block) -> bool:
    bound = {name for inner in block.walk() for name in inner.variables}
    return all(name in bound for atom in block.all_atoms() for name in atom.arguments if is_variable(name))


def _renamed(block: Block, renaming: dict[Argument, Argument]) -> Block:
    variables = [str(new) for name in block.variables if is_variable(new := renaming.get(name, name))]
    atoms = [Atom(name, tuple(renaming.get(a, a) for a in arguments)) for name, arguments in block.atoms]
    return Block(variables, atoms, [_renamed(denial, renaming) for denial in block.denials])
