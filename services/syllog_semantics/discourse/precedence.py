"""Which of two norms gives way where they clash, so that a rule with an exception is not inconsistent.

The narrower norm wins: "AMR-7 may enter" over "robots must not enter". If neither is narrower, a prohibition
outranks a permission, and a duty an exemption. The loser gets the condition that the winner does not apply.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from syllog import deadline
from syllog.logic.syntax import show
from syllog.logic.terms import (
    And,
    App,
    Const,
    Equal,
    Exists,
    Forall,
    Implies,
    Not,
    Or,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    conjuncts,
    constants,
    exists,
    free_variables,
    name_of,
    negate,
    opened,
    predicate_of,
    primed,
    rebuild,
    replace,
    substituted,
    subterms,
)
from syllog.logic.vocabulary import LACK_OF, LAWFUL, OBJECT, OPAQUE_JOINT, SUBJECT
from syllog.meaning.acts import SpeechAct
from syllog.meaning.deontic import Force
from syllog.models.semantics import Reading
from syllog_semantics.discourse.coreference import Discourse

_FORCES = {
    (True, False): Force.REQUIRED,
    (True, True): Force.FORBIDDEN,
    (False, False): Force.PERMITTED,
    (False, True): Force.OPTIONAL,
}
_ANYTHING = Var("_")


@dataclass
class _Norm:
    """One permission, prohibition or duty, as it stands in a premise's formula."""

    premise: int
    force: Force
    world: Term
    verb: Term  # the atom, such as enter(e,w)
    said: dict[str, Term | None]  # each word of the act, with what it relates the act to
    conditions: list[Term]  # about the world as it is
    universals: frozenset[str]
    terms: list[Term] = field(default_factory=list)  # on which a permission is given: "with an escort"

    @property
    def is_denial(self) -> bool:
        return self.force in (Force.FORBIDDEN, Force.OPTIONAL)

    def reaches(self, thing: Term | None) -> bool:
        """Whether a condition put on this norm can speak of the thing."""
        is_outside = type(thing) is Const or name_of(thing or _ANYTHING) in self.universals
        return thing is not None and (is_outside or self.force in (Force.PERMITTED, Force.FORBIDDEN))


def settle(
    discourse: Discourse,
    readings: Sequence[Reading],
    tags: Mapping[str, str],
    implies: Callable[[str, str], bool],
    withdrawn: Collection[str],
) -> None:
    """Rewrites the premises. "Do not enter" is a fact about the rules, and holds for everyone."""
    bans = [
        index
        for index, formula in enumerate(discourse.premises)
        if readings[index].act == SpeechAct.INSTRUCTION and _is_a_ban(formula)
    ]
    for index in bans:
        anyone = Var("anyone")
        facts = conjuncts(replace(discourse.premises[index], {Const("you"): anyone}))
        discourse.premises[index] = conjoin(
            Forall((anyone.name,), part) if anyone.name in free_variables(part) else part for part in facts
        )
    _settle_lacks(discourse)
    _rank(discourse, tags, implies, withdrawn)
    discourse.described |= {index: discourse.premises[index] for index in bans}


def _settle_lacks(discourse: Discourse) -> None:
    """ "Only with a pass" bans who has none, if the premises say of anyone that they have none."""
    facts = [part for formula in discourse.premises for part in conjuncts(opened(formula)[1])]
    denied = {
        name
        for part in facts
        if type(part) is Not and LAWFUL not in constants(part)
        for name in constants(part)
    }
    lacks = {
        part for fact in (*facts, discourse.claim) for part in subterms(fact) if predicate_of(part) == LACK_OF
    }
    for lack in sorted(lacks, key=show):
        discourse.postulates.append(lack if name_of(arguments_of(lack)[0]) in denied else Not((lack,)))


def _is_a_ban(formula: Term) -> bool:
    """ "Do not enter", but not "stop, and do not enter"."""
    told = [part for part in conjuncts(opened(formula)[1]) if "you" in constants(part)]
    return bool(told) and all(any(_norms(part, 0, frozenset(), [])) for part in told)


def _rank(
    discourse: Discourse,
    tags: Mapping[str, str],
    implies: Callable[[str, str], bool],
    withdrawn: Collection[str],
) -> None:
    norms = [
        norm
        for index, formula in enumerate(discourse.premises)
        if LAWFUL in constants(formula)
        for norm in _norms(formula, index, frozenset(), [])
    ]
    denials = [norm for norm in norms if norm.is_denial]
    if not denials or len(denials) == len(norms):
        return
    ranking = _Ranking(discourse.premises, tags, implies)
    for denial, other in product(denials, (norm for norm in norms if not norm.is_denial)):
        deadline.check()
        if (ranked := ranking.winner_and_loser(denial, other)) and (applies := ranking.applies(*ranked)):
            winner, loser = ranked
            premises = f"P{winner.premise + 1}", f"P{loser.premise + 1}"
            note = "{} does not forbid what {} permits.".format(*premises)
            # That a named robot may enter is a fact, and tells that no ban applies, unless one is known to.
            if (
                loser.force is not Force.PERMITTED
                or loser.universals
                or loser.conditions
                or note in withdrawn
                or winner.premise == loser.premise
            ):
                note = "{} outranks {} where both apply.".format(*premises)
                discourse.premises[loser.premise] = _guarded(
                    discourse.premises[loser.premise], loser, applies
                )
            if winner.premise != loser.premise and note not in discourse.identities[loser.premise]:
                discourse.identities[loser.premise].append(note)


def _norms(term: Term, premise: int, universals: frozenset[str], conditions: list[Term]) -> Iterator[_Norm]:
    if type(term) is Forall:
        yield from _norms(term.body, premise, universals | {*term.variables}, conditions)
    elif type(term) is Implies and predicate_of(term.operands[0]) == LAWFUL:
        yield from _norm(term.operands[0], term.operands[1], True, premise, universals, conditions)
    elif type(term) is Implies:
        yield from _norms(term.operands[1], premise, universals, [*conditions, *conjuncts(term.operands[0])])
    elif type(term) in (And, Exists):
        body = opened(term)[1]
        for part in conjuncts(body):
            if predicate_of(part) == LAWFUL:
                yield from _norm(part, body, False, premise, universals, conditions)
            else:
                yield from _norms(part, premise, universals, conditions)


def _norm(
    lawful: Term,
    body: Term,
    is_necessary: bool,
    premise: int,
    universals: frozenset[str],
    conditions: list[Term],
) -> Iterator[_Norm]:
    world = arguments_of(lawful)[0]
    parts = conjuncts(opened(body)[1])
    is_denied = not any(arguments_of(part)[1:][-1:] == (world,) for part in parts)
    if is_denied:
        denials = [part for part in parts if type(part) is Not and name_of(world) in free_variables(part)]
        parts = conjuncts(opened(negate(denials[0]))[1]) if len(denials) == 1 else []
    there = [part for part in parts if arguments_of(part)[1:][-1:] == (world,)]
    roles = [part for part in parts if predicate_of(part) in (SUBJECT, OBJECT)]
    acted = {arguments_of(part)[0] for part in roles}
    verbs = [part for part in there if len(arguments_of(part)) == 2 and arguments_of(part)[0] in acted]
    terms = [
        part for part in verbs if OPAQUE_JOINT in predicate_of(part) or predicate_of(part) == "unconditional"
    ]
    if not (verbs := [part for part in verbs if part not in terms]):
        return
    event = arguments_of(verbs[0])[0]
    said: dict[str, Term | None] = {
        predicate_of(part): arguments_of(part)[1] if part in roles or len(arguments_of(part)) > 2 else None
        for part in (*there, *roles)
        if arguments_of(part)[0] == event and part not in terms
    }
    kinds = [atom(predicate_of(p), *arguments_of(p)[:-1]) for p in there if arguments_of(p)[0] != event]
    others = [p for p in parts if type(p) is not App and name_of(event) in free_variables(p)]
    said |= {show(_blank(part)): None for part in others}  # such as "without a pass"
    yield _Norm(
        premise,
        _FORCES[is_necessary, is_denied],
        world,
        verbs[0],
        said,
        [*conditions, *kinds],
        universals,
        terms,
    )


class _Ranking:
    def __init__(
        self, premises: list[Term], tags: Mapping[str, str], implies: Callable[[str, str], bool]
    ) -> None:
        self._tags, self._implies = tags, implies
        self._kinds: dict[Term, set[str]] = defaultdict(set)  # of named things
        self._derived: set[str] = set()  # what a rule may show a thing to be
        for part in (part for formula in premises for part in conjuncts(opened(formula)[1])):
            if self._is_kind(part) and type(thing := arguments_of(part)[0]) is Const:
                self._kinds[thing].add(predicate_of(part))
            elif LAWFUL not in constants(part):
                self._derived |= {
                    name for p in subterms(part) if type(p) is Implies for name in constants(p.operands[1])
                }

    def winner_and_loser(self, denial: _Norm, other: _Norm) -> tuple[_Norm, _Norm] | None:
        """None if they cannot clash, or if they clash outright."""
        forces = {denial.force, other.force}
        is_a_lack = any(predicate_of(part) == LACK_OF for part in denial.conditions)
        if (denial.premise == other.premise and not is_a_lack) or forces == {Force.PERMITTED, Force.OPTIONAL}:
            return None
        if not all(any(self._entails(word, wanted) for word in other.said) for wanted in denial.said):
            return None
        denial_is_within, other_is_within = self._is_within(denial, other), self._is_within(other, denial)
        is_some = any(
            type(thing) is Var and thing.name not in other.universals
            for thing in map(other.said.get, denial.said)
        )
        if denial_is_within and other_is_within:
            return None
        if other_is_within:
            return other, denial
        if (
            is_some
            and denial.force is Force.FORBIDDEN
            and not self._is_within(other, denial, inner_only=True)
        ):
            return None  # "may carry boxes" leaves room for "must not carry heavy boxes"
        if denial_is_within or other.force is Force.PERMITTED:
            return denial, other
        return (other, denial) if denial.force is Force.OPTIONAL else None

    def applies(self, winner: _Norm, loser: _Norm) -> Term | None:
        """That the winner applies to the loser's act. None if it never does."""
        suffix = f"p{winner.premise}"
        shared: dict[Term, Term] = {}
        tests: list[Term] = []
        for word, own in winner.said.items():
            if own is None or not loser.reaches(thing := loser.said.get(word)):
                continue
            assert thing is not None
            if type(own) is Var:
                shared[primed(own, suffix)] = thing
            elif own != thing:
                if type(thing) is Const or self._are_apart(self._kinds[own], self._kinds_of(thing, loser)):
                    return None
                tests.append(Equal((thing, own)))
        for condition in winner.conditions:
            test = replace(primed(condition, suffix), shared)
            if test in loser.conditions:
                continue
            if self._is_foreign(test, loser):
                thing, kind = arguments_of(test)[0], predicate_of(test)
                known = [
                    one for one, kinds in self._kinds.items() if any(self._entails(k, kind) for k in kinds)
                ]
                if not (known := [one for one in known if type(thing) is Var or one == thing]):
                    return None
                test = (
                    Or(tuple(Equal((thing, one)) for one in known)) if known[1:] else Equal((thing, known[0]))
                )
            tests.append(test)
        if winner.said.keys() - loser.said.keys() - {SUBJECT, OBJECT} and loser.force is Force.FORBIDDEN:
            tests += [App(Const(predicate_of(term)), arguments_of(loser.verb)) for term in winner.terms]
        free = free_variables(conjoin(tests))
        return exists(sorted(name for name in free if name.endswith(suffix)), conjoin(tests))

    def _is_foreign(self, test: Term, loser: _Norm) -> bool:
        """A rule for forklifts is taken not to bear on a robot, unless it is said to be a forklift."""
        if not self._is_kind(test) or predicate_of(test) in self._derived:
            return False
        return self._are_apart({predicate_of(test)}, self._kinds_of(arguments_of(test)[0], loser))

    def _are_apart(self, kinds: set[str], others: set[str]) -> bool:
        related = (self._entails(a, b) or self._entails(b, a) for a, b in product(kinds, others))
        return bool(kinds and others) and not any(related)

    def _kinds_of(self, thing: Term, norm: _Norm) -> set[str]:
        own = {predicate_of(p) for p in norm.conditions if self._is_kind(p) and arguments_of(p)[0] == thing}
        return own | self._kinds.get(thing, set())

    def _is_within(self, norm: _Norm, other: _Norm, inner_only: bool = False) -> bool:
        """Whether `other` is about every case that `norm` is about."""
        pairs = [(norm.said.get(word), thing) for word, thing in other.said.items()]
        if inner_only:
            pairs = [
                (own, thing) for own, thing in pairs if type(own) is Var and own.name not in norm.universals
            ]
        elif not all(any(self._entails(word, wanted) for word in norm.said) for wanted in other.said):
            return False
        if any(type(thing) is Const and own != thing for own, thing in pairs):
            return False
        same: dict[Term, Term] = {thing: own for own, thing in pairs if own and type(thing) is Var and thing}
        stated = {_blank(part) for part in norm.conditions}
        for condition in other.conditions:
            things = [same[one] for one in arguments_of(condition) if one in same]
            if self._is_kind(condition) and things:
                if not any(
                    self._entails(kind, predicate_of(condition)) for kind in self._kinds_of(things[0], norm)
                ):
                    return False
            elif _blank(condition) not in stated and (things or not inner_only):
                return False
        return True

    def _is_kind(self, part: Term) -> bool:
        return len(arguments_of(part)) == 1 and self._tags.get(predicate_of(part)) == "n"

    def _entails(self, word: str, other: str) -> bool:
        return word == other or (word in self._tags and self._implies(word, other))


def _blank(term: Term) -> Term:
    """The same for conditions that differ only in their variables."""
    if type(term) is Var:
        return _ANYTHING
    if type(term) is Exists or type(term) is Forall:
        return _blank(term.body)
    return rebuild(term, _blank)


def _guarded(formula: Term, loser: _Norm, applies: Term) -> Term:
    lawful = atom(LAWFUL, loser.world)
    if loser.force is Force.FORBIDDEN:
        return substituted(formula, loser.verb, And((loser.verb, negate(applies))))
    guarded = And((lawful, negate(applies))) if loser.force is Force.REQUIRED else Or((lawful, applies))
    return substituted(formula, lawful, guarded)
