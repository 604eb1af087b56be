"""Which statements of a large fact base could bear on the hypothesis."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from syllog import deadline
from syllog.logic.vocabulary import DEGREE
from syllog_prover.blocks import Argument, Block, Compound, is_lexical, is_variable
from syllog_prover.task import Given, Providers

_SMALL = 24
# What a statement offers or asks for: a thing, a rule with some word, or anything at all with that word.
_Key = tuple[str, str]


def is_large(givens: Sequence[Given]) -> bool:
    return sum(given.role == "premise" for given in givens) > _SMALL


def relevant(givens: Sequence[Given], hypothesis: Sequence[Given], providers: Providers) -> list[Given]:
    """A rule is relevant if it shares a word with something relevant, and a fact if it shares a thing.

    A fact about other things matters only where the hypothesis, or a rule, asks whether anything at all fits.
    """
    if not is_large(givens):
        return list(givens)
    related: dict[str, set[str]] = defaultdict(set)
    for predicate, sources in providers.items():
        for source in sources:
            related[predicate].add(source)
            related[source].add(predicate)
    index: dict[_Key, list[Given]] = defaultdict(list)
    for given in givens:
        deadline.check()
        for key in _offers(given):
            index[key].append(given)
    chosen = set(hypothesis)
    asked: set[_Key] = set()
    queue = list(hypothesis)
    for given in queue:
        deadline.check()
        for kind, name in _asks(given):
            for key in {(kind, other) for other in related.get(name, (name,))} - asked:
                asked.add(key)
                queue += [other for other in index.get(key, ()) if other not in chosen]
                chosen.update(index.get(key, ()))
    return [given for given in givens if given in chosen]


def things(given: Given, words: set[str] | None = None) -> set[str]:
    """Its constants, apart from numbers, scales and the marks on them, which are in capitals."""
    names = given.statement.constants - (_words(given) if words is None else words)
    return {name for name in names if not (name[0].isdigit() or name[0].isupper())}


def _topics(block: Block) -> Iterator[tuple[str, tuple[Argument, ...]]]:
    """Each word or scale in the block's own atoms, with what it is said of."""
    for predicate, arguments in block.atoms:
        if is_lexical(predicate):
            yield predicate, arguments
        compounds = [argument for argument in arguments if type(argument) is Compound]
        for function, parts in compounds:
            yield (str(parts[0]), parts[1:]) if function == DEGREE else (function, parts)
            compounds += [part for part in parts if type(part) is Compound]


def _words(given: Given) -> set[str]:
    if given.statement.is_plain:
        return set(filter(is_lexical, given.statement.predicates))
    return {word for block in given.statement.block.walk() for word, _ in _topics(block)}


def _open_variables(block: Block) -> set[Argument]:
    """Its variables that no chain of its atoms ties to a named thing or to a variable from outside."""
    loose: set[Argument] = set(block.variables)
    links = [set(atom.arguments) for atom in block.atoms if Compound not in map(type, atom.arguments)]
    while found := loose & set().union(*(link for link in links if not loose.issuperset(link))):
        loose -= found
    return loose


def _offers(given: Given) -> list[_Key]:
    words = _words(given)
    named = things(given, words)
    # The events of a denied fact do not make it a rule.
    is_rule = not named or any(map(_open_variables, list(given.statement.block.walk())[1:]))
    kinds = ("any", "rule") if is_rule else ("any",)
    return [("thing", name) for name in named] + [(kind, word) for kind in kinds for word in words]


def _asks(given: Given) -> Iterator[_Key]:
    yield from (("thing", name) for name in things(given))
    yield from (("rule", word) for word in _words(given))
    for block in list(given.statement.block.walk())[1:] if given.role != "axiom" else ():
        concluded = {a for head in block.denials for atom in head.all_atoms() for a in atom.arguments}
        concluded |= {a for head in block.denials for _, about in _topics(head) for a in about}
        unbound = _open_variables(block)
        if given.role == "goal" or (block.denials and not unbound & concluded):
            for word, about in _topics(block):
                if any(is_variable(argument) and argument in unbound for argument in about):
                    yield "any", word
