"""Transitive relations, followed as paths in a graph. Applied as a rule, n links would make n² facts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from syllog_prover.blocks import Argument, Atom, Block
from syllog_prover.tableau.proofs import Assertion, Clause, Fact, Instance, Support

# The links that start at a thing (for end 0) or end at it (for end 1).
Links = Callable[[Argument, int], Iterable[Support]]


def transitive_relation(block: Block) -> str | None:
    """R, if the clause is R(x,y) & R(y,z) -> R(x,z)."""
    if len(block.variables) != 3 or len(block.atoms) != 2 or (head := _only_head(block)) is None:
        return None
    x, y, z = block.variables
    is_chain = block.atoms == [Atom(head.predicate, (x, y)), Atom(head.predicate, (y, z))]
    return head.predicate if is_chain and head.arguments == (x, z) else None


def asymmetric_relation(block: Block) -> str | None:
    """R, if the clause denies R(x,y) & R(y,x)."""
    if len(block.variables) != 2 or len(block.atoms) != 2 or block.denials:
        return None
    (x, y), name = block.variables, block.atoms[0].predicate
    return name if block.atoms == [Atom(name, (x, y)), Atom(name, (y, x))] else None


def converse_relation(block: Block) -> str | None:
    """S, if the clause is R(x,y) -> S(y,x)."""
    if len(block.variables) != 2 or len(block.atoms) != 1 or (head := _only_head(block)) is None:
        return None
    return head.predicate if block.atoms[0].arguments == head.arguments[::-1] == (*block.variables,) else None


def _only_head(block: Block) -> Atom | None:
    if len(block.denials) != 1:
        return None
    head = block.denials[0]
    return head.atoms[0] if len(head.atoms) == 1 and not (head.variables or head.denials) else None


def paths(rule: Clause, links: Links, start: Argument, end: int, goal: "Argument | None") -> Iterator[Fact]:
    """What two links or more say of `start`, which stands at `end`. With a `goal`, of that alone."""
    last: dict[Argument, Support] = {}  # each thing that is reached, with the link that reached it
    queue = [start]
    for thing in queue:
        for link in links(thing, end):
            if (other := link.fact.arguments[1 - end]) not in last:
                last[other] = link
                queue += [other] * (other != start)
        if goal in last:
            break
    order = list(last) if goal is None else [goal] * (goal in last)
    while goal in last and (previous := last[order[-1]].fact.arguments[end]) != start:
        order.append(previous)
    known: dict[Argument, Support] = {}
    for thing in order if goal is None else reversed(order):
        link = last[thing]
        if (previous := link.fact.arguments[end]) == start:
            known[thing] = link
            continue
        fact = _joined(rule, *((link, known[previous]) if end else (known[previous], link)))
        known[thing] = Support(fact, ())
        if goal in (None, thing):
            yield fact


def _joined(rule: Clause, first: Support, second: Support) -> Fact:
    """One use of the rule, recorded as the matcher would have, so that proofs show each step."""
    things = (*first.fact.arguments, second.fact.arguments[1])
    bindings: dict[Argument, Argument] = dict(zip(rule.block.variables, things, strict=True))
    head = rule.block.denials[0]
    step = Assertion(head, bindings, Instance(rule, bindings, [first, second], []))
    return Fact(head.atoms[0].predicate, things[::2], step, 0)


def link_on_a_cycle(links: Iterable[tuple[Argument, ...]]) -> tuple[Argument, Argument] | None:
    """Things that no link leads to are peeled off. Whatever is left can be walked backwards for ever."""
    following: dict[Argument, list[Argument]] = defaultdict(list)
    leading: Counter[Argument] = Counter()
    for one, other in links:
        following[one].append(other)
        leading[other] += 1
    peeled = [thing for thing in following if not leading[thing]]
    for thing in peeled:
        for other in following.pop(thing, ()):
            leading[other] -= 1
            peeled += [other] * (not leading[other])
    previous = {other: one for one, others in following.items() for other in others}
    if not previous:
        return None
    thing, seen = next(iter(previous)), set()
    while thing not in seen:
        seen.add(thing)
        thing = previous[thing]
    return previous[thing], thing
