"""Rules that relate phrases, written one to a line: `young(x) woman(x) <-> girl(x)`.

A variable that only the right side has is existential, and an empty right side is a contradiction. `a|b(x)`
makes one rule for each word, and `e:wear(x,y)` is short for `wear.v(e) Subj(e,x) Obj(e,y)`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from syllog.logic.vocabulary import OBJECT, SUBJECT
from syllog.models.proving import Axiom
from syllog_prover.blocks import VERB, Atom, Block, Statement, is_lexical
from syllog_prover.task import Given

RULE_SCORE = 0.9
_ATOM = re.compile(r"([^\s()]+)\(([^()]*)\)")
_EVENT = re.compile(r"(\w):([\w|]+)\((\w)(?:,(\w))?\)")


class Rule(NamedTuple):
    body: str
    head: str
    source: str


def words_of(side: str) -> list[str]:
    return [predicate for predicate, _ in _ATOM.findall(side) if is_lexical(predicate)]


def read_rules(lines: Iterable[str], source: str) -> Iterator[Rule]:
    for line in lines:
        if not (line := line.partition("#")[0].strip()):
            continue
        line = _EVENT.sub(_spelt_out, line) if ":" in line else line
        for parts in product(*map(_alternatives, line.split())) if "|" in line else [line.split()]:
            body, both_ways, head = re.split("(<?)->", " ".join(parts))
            yield Rule(body.strip(), head.strip(), source)
            if both_ways:
                yield Rule(head.strip(), body.strip(), source)


def _spelt_out(match: re.Match[str]) -> str:
    event, verbs, subject, patient = match.groups()
    roles = f" {OBJECT}({event},{patient})" if patient else ""
    return (
        f"{'|'.join(verb + VERB for verb in verbs.split('|'))}({event}) {SUBJECT}({event},{subject}){roles}"
    )


def _alternatives(part: str) -> list[str]:
    names, bracket, rest = part.partition("(")
    return [name + bracket + rest for name in names.split("|")]


def by_first_word(rules: Iterable[Rule]) -> dict[str, list[tuple[Rule, list[str], list[str]]]]:
    index = defaultdict(list)
    for rule in rules:
        body = words_of(rule.body)
        index[body[0]].append((rule, body, words_of(rule.head)))
    return dict(index)


@lru_cache(maxsize=20_000)
def given(rule: Rule) -> Given:
    body, head = (
        [Atom(name, tuple(f"?{v}" for v in variables.split(","))) for name, variables in _ATOM.findall(side)]
        for side in (rule.body, rule.head)
    )
    universal = _variables(body)
    consequence = Block([variable for variable in _variables(head) if variable not in universal], head)
    block = Block(denials=[Block(universal, body, [consequence] if head else [])])
    predicates = {atom.predicate: len(atom.arguments) for atom in body + head}
    sides = (
        [words_of(rule.body), words_of(rule.head)]
        if head
        else [words_of(rule.body)[:1], words_of(rule.body)[1:]]
    )
    first, second = (" ".join(word.removesuffix(VERB) for word in side) for side in sides)
    axiom = Axiom(
        head=first, relation="paraphrase", tail=second or first, score=RULE_SCORE, source=rule.source
    )
    return Given("axiom", Statement(block, predicates, set(), True), axioms=(axiom,))


def _variables(atoms: list[Atom]) -> list[str]:
    return list(dict.fromkeys(str(argument) for atom in atoms for argument in atom.arguments))
