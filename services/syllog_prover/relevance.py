"""Which statements of a large fact base could bear on the hypothesis."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from syllog.logic.terms import Const
from syllog.logic.vocabulary import DEGREE, number_of
from syllog_prover.blocks import Argument, Block, Compound, is_lexical, is_variable
from syllog_prover.task import Given, Providers

SMALL = 24


def relevant(givens: Sequence[Given], hypothesis: Sequence[Given], providers: Providers) -> list[Given]:
    """A rule is relevant if it shares a word with something relevant, and a fact if it shares a thing.

    A fact about other things matters only where the hypothesis, or a rule, asks whether anything at all fits.
    """
    if sum(given.role == "premise" for given in givens) <= SMALL:
        return list(givens)
    related: dict[str, set[str]] = defaultdict(set)
    for predicate, sources in providers.items():
        for source in sources:
            related[predicate].add(source)
            related[source].add(predicate)
    index: dict[tuple[str, str], list[Given]] = defaultdict(list)
    for given in givens:
        for key in _offers(given):
            index[key].append(given)
    chosen = set(hypothesis)
    asked: set[tuple[str, str]] = set()
    queue = list(hypothesis)
    for given in queue:
        for kind, name in _asks(given):
            for key in {(kind, other) for other in related.get(name, (name,))} - asked:
                asked.add(key)
                queue += [other for other in index.get(key, ()) if other not in chosen]
                chosen.update(index.get(key, ()))
    return [given for given in givens if given in chosen]


def _topics(block: Block) -> Iterator[tuple[str, set[Argument]]]:
    """Each word or scale in the block's own atoms, with what it is said of."""

    def scales(arguments: tuple[Argument, ...]) -> Iterator[tuple[str, set[Argument]]]:
        for argument in arguments:
            if isinstance(argument, Compound) and argument.function == DEGREE:
                yield str(argument.arguments[0]), set(argument.arguments[1:])
            elif isinstance(argument, Compound):
                yield argument.function, set(argument.arguments)
                yield from scales(argument.arguments)

    for predicate, arguments in block.atoms:
        if is_lexical(predicate):
            yield predicate, set(arguments)
        yield from scales(arguments)


def _words(given: Given) -> set[str]:
    return {word for block in given.statement.block.walk() for word, _ in _topics(block)}


def _things(given: Given) -> set[str]:
    return {name for name in given.statement.constants - _words(given) if number_of(Const(name)) is None}


def _is_general(given: Given) -> bool:
    """Whether it speaks of all things of some kind. The events of a denied fact do not count."""
    return any(
        _open_variables(block) for block in given.statement.block.walk() if block is not given.statement.block
    ) or not _things(given)


def _open_variables(block: Block) -> set[Argument]:
    """Its variables that no chain of its atoms ties to a named thing or to a variable from outside."""
    loose: set[Argument] = set(block.variables)
    while True:
        tied = [set(atom.arguments) for atom in block.atoms if not loose.issuperset(atom.arguments)]
        tied = [arguments for arguments in tied if not any(isinstance(a, Compound) for a in arguments)]
        if not (found := loose & set().union(*tied)):
            return loose
        loose -= found


def _offers(given: Given) -> list[tuple[str, str]]:
    kinds = ("any", "rule") if _is_general(given) else ("any",)
    return [("thing", name) for name in _things(given)] + [(k, word) for k in kinds for word in _words(given)]


def _asks(given: Given) -> Iterator[tuple[str, str]]:
    yield from (("thing", name) for name in _things(given))
    yield from (("rule", word) for word in _words(given))
    for block in list(given.statement.block.walk())[1:] if given.role != "axiom" else ():
        concluded = {a for head in block.denials for atom in head.all_atoms() for a in atom.arguments}
        concluded |= {a for head in block.denials for _, about in _topics(head) for a in about}
        unbound = _open_variables(block)
        if given.role == "goal" or (block.denials and not unbound & concluded):
            yield from (
                ("any", word)
                for word, about in _topics(block)
                if any(is_variable(a) and a in unbound for a in about)
            )
