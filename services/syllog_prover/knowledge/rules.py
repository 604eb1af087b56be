"""Rules that relate phrases, written one to a line: `young(x) woman(x) <-> girl(x)`.

An argument in capitals is a constant. A variable that only the right side has is existential, and an empty
right side is a contradiction. `a|b(x)` makes one rule for each word, and `e:wear(x,y)` is short for
`wear.v(e) Subj(e,x) Obj(e,y)`. After a line `$name = a b`, a rule with `$name` stands for one with `a`
throughout and one with `b`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from syllog import deadline
from syllog.logic.vocabulary import OBJECT, SUBJECT
from syllog.models.proving import Axiom
from syllog_prover.blocks import Atom, Block, Statement, is_lexical, is_variable
from syllog_prover.predicates import as_verb, is_verb, predicate_named
from syllog_prover.task import Given

GRAMMAR = "grammar"
_SCORE, _LOOSE_SCORE = 0.9, 0.8
_STRICT_SOURCES = (GRAMMAR, "bundled", "wordnet")
_ATOM = re.compile(r"([^\s()]+)\(([^()]*)\)")
_EVENT = re.compile(r"(\w):([\w|]+)\((\w)(?:,(\w))?\)")
_CLASS = re.compile(r"\$\w+")


class Rule(NamedTuple):
    body: str
    head: str
    source: str
    needs: frozenset[str]  # the words of the body
    gives: frozenset[str]  # the words of the head, or its roles if it has no word
    invents: frozenset[str]  # the new words for things that only the head has
    ties: frozenset[str]  # its predicates of two things
    is_of_order: bool  # whether it says only that one relation is transitive, or asymmetric


RuleIndex = dict[str, list[Rule]]


@lru_cache(maxsize=20_000)
def rule(body: str, head: str, source: str) -> Rule:
    deadline.check()
    gives = _words(head) or [predicate for predicate, _ in _ATOM.findall(head)]
    needs, known = frozenset(_words(body)), _variables(_atoms(body))
    new = {word for word, (thing, *others) in _atoms(head) if not others and thing not in known}
    invents = frozenset(word for word in new - needs if is_lexical(word) and not is_verb(word))
    ties = frozenset(word for word, arguments in _atoms(f"{body} {head}") if len(arguments) > 1)
    is_of_order = len(ties) == 1 and needs == ties >= set(gives) and len(_atoms(body)) == 2
    return Rule(body, head, source, needs, frozenset(gives), invents, ties, is_of_order)


def both_ways(one: str, other: str, source: str) -> list[Rule]:
    found = [rule(one, other, source), rule(other, one, source)]
    # A converse is worth stating only if some sentence speaks of it.
    return [way._replace(invents=way.gives) for way in found] if is_converse(found[0]) else found


@lru_cache(maxsize=20_000)
def is_converse(found: Rule) -> bool:
    body, head = _atoms(found.body), _atoms(found.head)
    is_pair = len(body) == len(head) == 1 and len(body[0].arguments) == 2
    return is_pair and body[0].arguments == head[0].arguments[::-1] and found.needs != found.gives


def read_rules(lines: Iterable[str], source: str) -> Iterator[Rule]:
    classes: dict[str, list[str]] = {}
    for line in lines:
        if "=" in (line := line.partition("#")[0].strip()):
            name, _, *members = line.split()
            classes[name] = members
        elif line:
            names = sorted(set(_CLASS.findall(line)))
            for chosen in product(*(classes[name] for name in names)):
                yield from _read_rule(_with_members(line, dict(zip(names, chosen, strict=True))), source)


@deadline.loading()
def read_files(paths: Iterable[Path], source: str) -> list[Rule]:
    return [found for path in paths for found in read_rules(path.read_text("utf-8").splitlines(), source)]


def by_rarest_word(rules: Iterable[Rule]) -> RuleIndex:
    """Each rule under one word of its body, so that a problem looks at few that it cannot use."""
    rules = list(dict.fromkeys(rules))
    counts = Counter(word for found in rules for word in found.needs)
    index = defaultdict(list)
    for found in rules:
        index[min(found.needs, key=lambda word: (counts[word], word))].append(found)
    return dict(index)


@lru_cache(maxsize=20_000)
def given(found: Rule) -> Given:
    body, head = _atoms(found.body), _atoms(found.head)
    universal = _variables(body)
    consequence = Block([variable for variable in _variables(head) if variable not in universal], head)
    block = Block(denials=[Block(universal, body, [consequence] if head else [])])
    predicates = {atom.predicate: len(atom.arguments) for atom in body + head}
    said, concluded = ([predicate_named(word).symbol for word in _words(side)] for side in found[:2])
    if not head:
        said, concluded = said[:1], said[1:]
    axiom = Axiom(
        head=" ".join(said),
        relation="paraphrase" if head else "antonym",
        tail=" ".join(concluded or said),
        score=_SCORE if found.source in _STRICT_SOURCES else _LOOSE_SCORE,
        source=found.source,
    )
    return Given("axiom", Statement(block, predicates, set(), True), axioms=(axiom,))


def _with_members(line: str, members: dict[str, str]) -> str:
    return _CLASS.sub(lambda match: members[match[0]], line)


def _read_rule(line: str, source: str) -> Iterator[Rule]:
    for parts in product(*map(_alternatives, _EVENT.sub(_spelt_out, line).split())):
        body, is_mutual, head = (side.strip() for side in re.split("(<?)->", " ".join(parts)))
        yield from both_ways(body, head, source) if is_mutual else [rule(body, head, source)]


def _spelt_out(match: re.Match[str]) -> str:
    event, verbs, subject, patient = match.groups()
    marked = "|".join(as_verb(verb) for verb in verbs.split("|"))
    roles = f" {OBJECT}({event},{patient})" if patient else ""
    return f"{marked}({event}) {SUBJECT}({event},{subject}){roles}"


def _alternatives(part: str) -> list[str]:
    names, bracket, rest = part.partition("(")
    return [name + bracket + rest for name in names.split("|")]


def _words(side: str) -> list[str]:
    return [predicate for predicate, _ in _ATOM.findall(side) if is_lexical(predicate)]


def _atoms(side: str) -> list[Atom]:
    return [
        Atom(name, tuple(v if v[0].isupper() else f"?{v}" for v in names.split(",")))
        for name, names in _ATOM.findall(side)
    ]


def _variables(atoms: list[Atom]) -> list[str]:
    return list(dict.fromkeys(str(one) for atom in atoms for one in atom.arguments if is_variable(one)))
