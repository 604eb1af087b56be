"""Spells out permissions, prohibitions and duties, with their conditions outside them.

A duty holds in every Lawful world and a permission in some. "Robots may enter only if the press is off" is
two rules: they may if it is off, and must not if it is not. `syllog.meaning.deontic` has that table.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import replace as copy_with
from itertools import count

from syllog.logic.syntax import read
from syllog.logic.terms import (
    TRUE,
    And,
    Const,
    Exists,
    Forall,
    Implies,
    Lambda,
    Not,
    Or,
    Term,
    Var,
    arguments_of,
    atom,
    conjoin,
    constants,
    free_variables,
    name_of,
    negate,
    opened,
    predicate_of,
    rebuild,
    replace,
    span_of,
    substituted,
    subterms,
    without,
)
from syllog.logic.vocabulary import LAWFUL, SUBJECT
from syllog.meaning.deontic import Force, Proviso, ruling
from syllog.meaning.markers import Marker
from syllog.meaning.times import Period
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.scoping.norms import acts, parts
from syllog_semantics.scoping.norms.acts import UPPER_BOUNDS, Condition
from syllog_semantics.scoping.norms.capacity import ban_on_entry
from syllog_semantics.scoping.norms.parts import Phrase

MUST = "must"  # as required, but "no robot must enter" forbids, where "no robot has to" only excuses
_SOME_WORLD = Marker.POSTULATE.of(read(f"exists w.{LAWFUL}(w)"))
# A norm about not doing something, as a norm about doing it.
_OF_OMITTING: dict[str, Force] = {
    Force.PERMITTED: Force.OPTIONAL,
    Force.REQUIRED: Force.FORBIDDEN,
    MUST: Force.FORBIDDEN,
}
_PLACES = ("in", "at", "on")
_TO_EACH = ("any", "every")


def spelt_out(term: Term, grammar: Grammar) -> Term:
    if constants(term).isdisjoint((Marker.NORM, Marker.ONLY)):
        return term
    return _Norms(grammar).visit(term, True)


@dataclass(frozen=True)
class _Norm:
    word: str  # a Force, or MUST
    subject: Term
    act: Term
    conditions: tuple[Condition, ...] = ()

    @classmethod
    def of(cls, term: Term) -> "_Norm | None":
        if type(term) is Not and (inner := cls.of(term.operands[0])):
            return copy_with(inner, word=inner.force.denied)
        if predicate_of(term) != Marker.NORM:
            return None
        word, subject, act = arguments_of(term)
        if type(act) is Not and (force := _OF_OMITTING.get(name_of(word))):
            return cls(force, subject, act.operands[0])
        return cls(name_of(word), subject, act)

    @property
    def force(self) -> Force:
        return Force.REQUIRED if self.word == MUST else Force(self.word)


class _Norms:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._numbers = count(1)
        self._each: set[Term] = set()  # subjects such as "every robot", which "it" is likeliest to mean

    def visit(self, term: Term, is_asserted: bool | None) -> Term:
        """`is_asserted` is False where the term is a test, as after "only", and None where it is neither."""
        if (norm := _Norm.of(term)) is not None:
            return self._norm(norm, is_asserted)
        if (phrase := Phrase.of(term)) is not None:
            return self._subject(phrase, is_asserted)
        if predicate_of(term) in (Marker.PROVISO, Marker.ONLY):
            return Marker.LOST.of(Const("only" if predicate_of(term) == Marker.ONLY else "condition"))
        if isinstance(term, And | Or) and (ban := self._of_only_these(term.operands, is_asserted)):
            return ban
        if type(term) is Implies:
            return Implies((self.visit(term.operands[0], False), self.visit(term.operands[1], is_asserted)))
        return rebuild(term, lambda part: self.visit(part, None if type(term) is Not else is_asserted))

    def _of_only_these(self, clauses: Sequence[Term], is_asserted: bool | None) -> Term | None:
        """ "Only nurses and doctors may enter" forbids it to whoever is neither."""
        subjects = list(filter(None, map(Phrase.of, clauses)))
        norms = [norm for subject in subjects if (norm := _Norm.of(subject.said_of_it))]
        if not norms or len(norms) < len(clauses) or subjects[0].marker(Marker.DETERMINER) != "only":
            return None
        is_one_clause = len({span_of([norm.act]) for norm in norms}) == 1
        if norms[0].force is not Force.PERMITTED or not is_one_clause:
            return None
        if (others := parts.all_but(subjects)) is None:
            return Marker.LOST.of(Const("only")) if subjects[1:] else None
        return others.over(self._norm(copy_with(norms[0], word=Force.FORBIDDEN), is_asserted), "any")

    def _subject(self, phrase: Phrase, is_asserted: bool | None) -> Term:
        phrase = phrase._replace(
            restrictor=self.visit(phrase.restrictor, None),
            scope=conjoin([*(self.visit(part, None) for part in phrase.extras), phrase.said_of_it]),
        )
        determiner, bound = phrase.marker(Marker.DETERMINER), phrase.marker(Marker.COUNT)
        norm = _Norm.of(phrase.said_of_it)
        if determiner and not phrase.is_referring and phrase.marker(Marker.PLURAL) is None:
            self._each.add(phrase.thing)
        if norm and type(norm.act) is Exists and not any(map(parts.names_an_act, parts.said_in(norm.act))):
            whole = _of_the_gerund(phrase, norm)
            anyone = phrase._replace(restrictor=Lambda(("x",), TRUE))
            return (
                anyone.over(self._norm(whole, is_asserted), "any")
                if whole
                else Marker.LOST.of(Const(norm.word))
            )
        if norm and determiner == "no" and bound is None:
            word = Force.FORBIDDEN if norm.word == MUST else norm.force.denied
            return phrase.over(self._norm(copy_with(norm, word=word), is_asserted), "every")
        if ban := self._of_only_these([phrase.over(phrase.said_of_it)], is_asserted):
            return ban
        is_one = phrase.is_indefinite and phrase.marker(Marker.PLURAL) is None
        if norm and is_one and is_asserted and self._is_about_any(norm, determiner):
            return phrase.over(self._norm(norm, is_asserted), "any" if determiner else "every")
        if norm and norm.force is Force.PERMITTED and is_asserted and (ban := ban_on_entry(phrase, norm.act)):
            limit = phrase.over(self._norm(norm, False))
            return conjoin([limit, Marker.IMPLIED.of(self._copy(self.visit(ban, True)))])
        if determiner == "only" or bound in UPPER_BOUNDS:
            is_asserted = False
        elif determiner in ("no", "few", "not_every") or bound == "exactly":
            is_asserted = None
        return phrase.over(self.visit(phrase.said_of_it, is_asserted))

    def _is_about_any(self, norm: _Norm, determiner: str | None) -> bool:
        """ "A visitor must not enter" is a rule. "A nurse must sign" and "a door may be open" need not be."""
        if determiner is None:  # "staff", "cardboard"
            return Marker.STATE not in constants(norm.act) or norm.force is not Force.PERMITTED
        has_conditions = not constants(norm.act).isdisjoint((Marker.PROVISO, Marker.ONLY))
        return has_conditions or norm.force is Force.FORBIDDEN

    def _norm(self, norm: _Norm, is_asserted: bool | None) -> Term:
        if members := self._members(norm):
            return conjoin(self._norm(copy_with(norm, act=act), is_asserted) for act in members)
        act, conditions, later = acts.with_conditions_out(norm.act, norm.subject)
        if Marker.PRONOUN in constants(conjoin(later)) and (
            found := parts.hoisted(norm.act, parts.is_free_choice)
        ):
            # "Must scan a pack before labelling it" is about each pack.
            each = found[0].over(self._norm(copy_with(norm, act=found[1]), is_asserted), "any")
            return conjoin([Marker.HABIT.of(norm.subject), each])
        if (len(conditions) + len(later)) % max(len(parts.events(act)), 1):
            return Marker.LOST.of(Const("condition"))  # it bears on one of several acts
        norm = self._with_times_out(
            copy_with(norm, act=acts.plain(act, norm.force), conditions=tuple(conditions))
        )
        bans = [self._until_done(norm, other) for other in later if is_asserted]
        norm = copy_with(
            norm, conditions=(*norm.conditions, *(acts.about_to(norm.subject, other) for other in later))
        )
        if norm.conditions and is_asserted is None:
            return Marker.LOST.of(Const("condition"))
        marks = [Marker.HABIT.of(norm.subject)]
        marks += [Marker.LAW.of(norm.subject)] * (norm.force is not Force.PERMITTED)
        return conjoin([*marks, self._scoped(norm, bool(is_asserted)), *bans])

    def _until_done(self, duty: _Norm, later: Term) -> Term:
        """ "Must sign in before entering" forbids entering to who has not signed in."""
        now, before = (acts.done(duty.act, tense) for tense in (Marker.PRESENTLY, Marker.FORMERLY))
        passive = next(
            (part for part in parts.said_in(duty.act) if predicate_of(part) == Marker.PASSIVE), None
        )
        is_passing = passive and "@transient" in self._grammar.kinds.get(
            name_of(arguments_of(passive)[2]), ()
        )
        is_state = is_passing or Marker.STATE in constants(duty.act)
        undone = Condition(Proviso.UNLESS, now if is_state else before)
        ban = self._implied(_Norm(Force.FORBIDDEN, duty.subject, later, (*duty.conditions, undone)))
        if passive and not is_state:  # "is cleaned" and "has been cleaned" are one
            both_ways = Implies((now, before)), Implies((before, now))
            return conjoin([ban, *(Marker.IMPLIED.of(self._copy(rule)) for rule in both_ways)])
        return ban

    def _members(self, norm: _Norm) -> tuple[Term, ...]:
        """ "May A or B" permits each, "must A and B" requires each. Names go one by one."""
        if type(norm.act) is Or and norm.force is Force.PERMITTED:
            return norm.act.operands
        if type(norm.act) is not And:
            return ()
        are_names = all((one := Phrase.of(part)) and one.marker(Marker.NAME) for part in norm.act.operands)
        is_each = norm.force is Force.REQUIRED and all(map(parts.events, norm.act.operands))
        return norm.act.operands if are_names or is_each else ()

    def _with_times_out(self, norm: _Norm) -> _Norm:
        """A duty's time may be a deadline, so it is a condition only of what is done throughout."""
        is_duty = norm.force in (Force.REQUIRED, Force.OPTIONAL)
        is_deadline = is_duty and not self._has_verb(norm.act, "ongoing")
        timed: dict[tuple[Proviso, str, bool], Period] = {}
        for phrase in list(parts.phrases(norm.act)):
            period, is_only = acts.period_in(phrase), parts.is_only(phrase)
            # English phrases stray onto the object. The の of 土曜の補習 does not.
            is_of_act = self._grammar.language == "en" or not set(arguments_of(phrase.relation)).isdisjoint(
                parts.events(norm.act)
            )
            if period and is_of_act and (is_only or not is_deadline):
                # "On Monday and on Friday" is one condition, and "on Monday at 9:00" is two.
                key = (
                    Proviso.ONLY_IF if is_only else Proviso.IF,
                    predicate_of(phrase.relation),
                    bool(period.windows),
                )
                other = timed.get(key, Period((), period.days))
                timed[key] = Period((*other.windows, *period.windows), other.days | period.days)
                norm = copy_with(norm, act=parts.without_phrase(norm.act, phrase))
        conditions = (Condition(key[0], acts.during(period)) for key, period in timed.items())
        return copy_with(norm, conditions=(*norm.conditions, *conditions))

    def _has_verb(self, act: Term, word_class: str) -> bool:
        events = parts.events(act)
        return any(
            f"@{word_class}" in self._grammar.kinds.get(predicate_of(part), ())
            and arguments_of(part)[0] in events
            for part in parts.said_in(act)
            if arguments_of(part)
        )

    def _scoped(self, norm: _Norm, is_asserted: bool) -> Term:
        """Noun phrases go outside the norm if it is about each thing, or if a condition speaks of them."""
        conditions = conjoin(condition.formula for condition in norm.conditions)
        is_spoken_of = Marker.PRONOUN in constants(conditions)
        is_permitted = norm.force is Force.PERMITTED

        def goes_outside(phrase: Phrase) -> bool:
            determiner = phrase.marker(Marker.DETERMINER)
            if parts.is_only(phrase):
                return False
            if parts.is_doer(phrase) or (is_permitted and determiner in (*_TO_EACH, "only")):
                return True
            has_denial = any(
                type(part) is Not for part in subterms(conjoin([phrase.restrictor, *phrase.extras]))
            )
            if (
                has_denial and not phrase.is_measured and norm.force is Force.FORBIDDEN
            ):  # "any bay that is not wet"
                return determiner == "any" or phrase.is_indefinite
            if not is_spoken_of and phrase.thing.name not in free_variables(conditions):
                return False
            is_any = determiner == "any" or (phrase.is_indefinite and norm.force is not Force.REQUIRED)
            is_named = phrase.is_referring and phrase.marker(Marker.PRONOUN) is None
            return is_any or (
                is_named
                and (norm.subject not in self._each or phrase.thing.name in free_variables(conditions))
            )

        if (found := parts.hoisted(norm.act, goes_outside)) is None:
            return self._with_only(norm, is_asserted)
        phrase, act = found
        inner = copy_with(norm, act=act, subject=phrase.thing if parts.is_doer(phrase) else norm.subject)
        if phrase.marker(Marker.DETERMINER) == "only":
            permits = Marker.IMPLIED.of(self._copy(phrase.over(self._scoped(inner, True), "any")))
            return conjoin([phrase.over(self._scoped(inner, False)), permits])
        scope = self._scoped(inner, is_asserted)
        if parts.is_doer(phrase) and phrase.marker(Marker.PLURAL) is not None:
            return phrase.over(conjoin([Marker.HABIT.of(phrase.thing), scope]))
        return phrase.over(scope, "any" if phrase.is_indefinite else "")

    def _with_only(self, norm: _Norm, is_asserted: bool) -> Term:
        """ "May charge only in bay 2" permits that, and forbids charging anywhere else."""
        act, ways = acts.with_only_out(norm.act)
        is_plain = (
            is_asserted and norm.force in (Force.PERMITTED, Force.REQUIRED) and len(parts.events(act)) == 1
        )
        if not ways or not is_plain:
            return self._ruled(norm, is_asserted)
        word, terms = predicate_of(ways[0].relation), [way.term for way in ways]
        # "With a pass and a guide" takes both, but "in bay 2 and bay 3" takes either.
        needs_all = word == "with" and not any(type(part) is Or for part in parts.said_in(norm.act))
        options = [conjoin(terms)] if needs_all else terms
        is_duty = norm.force is Force.REQUIRED and Marker.PASSIVE in constants(act) and len(options) == 1
        allowed = copy_with(norm, word=Force.REQUIRED if is_duty else Force.PERMITTED, act=act)
        banned = copy_with(norm, word=Force.FORBIDDEN, act=act)
        stated = [copy_with(allowed, act=acts.done_so(act, option)) for option in options]
        stated.append(copy_with(banned, act=acts.done_so(act, *map(negate, options))))
        said = [self._copy(self._ruled(one, True)) for one in stated]
        if word == "with":
            owned = [acts.having(norm.subject, way) for way in ways]
            for test in [conjoin(owned)] if needs_all else owned:
                said.append(
                    self._implied(
                        copy_with(allowed, conditions=(*norm.conditions, Condition(Proviso.IF, test)))
                    )
                )
        elif word == "by" and (outsider := parts.all_but(ways)):
            rules = self._rules(copy_with(banned, act=acts.done_so(act, ways[0].said_of_it)))
            said.append(Marker.IMPLIED.of(self._copy(outsider.over(conjoin(rules), "any"))))
        elif word in _PLACES and (others := acts.others_of_their_kind(ways)):
            said.append(self._implied(copy_with(banned, act=acts.done_so(act, others))))
        return conjoin(said)

    def _ruled(self, norm: _Norm, is_asserted: bool) -> Term:
        if not is_asserted:  # that it applies, and not that it would
            return conjoin([*self._tests(norm), self._modal(norm)])
        return conjoin([*self._rules(norm), *map(self._implied, self._consequences(norm))])

    def _tests(self, norm: _Norm) -> list[Term]:
        """What must be so for the norm to have its own force."""
        return [
            formula if ruling(norm.force, proviso).met is norm.force else Not((formula,))
            for proviso, formula in norm.conditions
        ]

    def _rules(self, norm: _Norm) -> list[Term]:
        rulings = [ruling(norm.force, proviso) for proviso, _ in norm.conditions]
        said = []
        if all(norm.force in one for one in rulings):
            tests = [self.visit(test, False) for test in self._tests(norm)]
            said.append(Implies((conjoin(tests), self._modal(norm))) if tests else self._modal(norm))
        for (_, formula), one in zip(norm.conditions, rulings, strict=True):
            for force, test in ((one.met, formula), (one.unmet, Not((formula,)))):
                if force not in (None, norm.force):
                    banned = copy_with(norm, word=Force.FORBIDDEN)
                    said.append(self._copy(Implies((self.visit(test, False), self._modal(banned)))))
        return said

    def _consequences(self, norm: _Norm) -> list[_Norm]:
        """What the norm comes to for a subject that is in its place, lacks what it names, and so on."""
        found = []
        events, is_permitted = parts.events(norm.act), norm.force is Force.PERMITTED
        is_placed = self._has_verb(norm.act, "placing") or any(
            map(parts.is_bare_state, parts.said_in(norm.act))
        )
        for part in parts.said_in(norm.act):
            phrase = Phrase.of(part.operands[0] if type(part) is Not else part)
            if phrase is None or not set(arguments_of(phrase.relation)[:1]) & set(events):
                continue
            word, rest = predicate_of(phrase.relation), without(norm.act, part)
            if type(part) is Not and word == "with" and norm.force is Force.FORBIDDEN:
                condition = Condition(Proviso.IF, acts.lacking(norm.subject, phrase))
            elif type(part) is not Not and word == "in" and not is_placed and not is_permitted:
                condition = Condition(Proviso.IF, phrase.over(atom(word, norm.subject, phrase.thing)))
            elif (days := acts.period_in(phrase)) and not days.windows and type(norm.act) is not Or:
                condition = Condition(Proviso.IF, acts.during(days))
            elif phrase.is_amount and word == "by" and norm.force is Force.REQUIRED:  # and at no other
                amount, *bounds = phrase.description()
                other = phrase._replace(
                    restrictor=Lambda((phrase.thing.name,), conjoin([amount, Not((conjoin(bounds),))]))
                )
                found.append(
                    copy_with(
                        norm,
                        word=Force.FORBIDDEN,
                        act=substituted(norm.act, part, other.over(phrase.said_of_it)),
                    )
                )
                continue
            else:
                continue
            found.append(copy_with(norm, act=rest, conditions=(*norm.conditions, condition)))
        return found

    def _implied(self, norm: _Norm) -> Term:
        return Marker.IMPLIED.of(self._copy(conjoin(self._rules(norm))))

    def _modal(self, norm: _Norm) -> Term:
        world = Var(f"w{next(self._numbers)}")
        act = acts.unmarked(self.visit(norm.act, None))
        is_denied = norm.force in (Force.FORBIDDEN, Force.OPTIONAL)
        there = Marker.WORLD.of(world, Not((act,)) if is_denied else act)
        if norm.force in (Force.REQUIRED, Force.FORBIDDEN):
            return conjoin([_SOME_WORLD, Forall((world.name,), Implies((atom(LAWFUL, world), there)))])
        some = Exists((world.name,), And((atom(LAWFUL, world), there)))
        found = parts.hoisted(norm.act, lambda phrase: phrase.is_measured and parts.is_free_choice(phrase))
        if norm.force is Force.PERMITTED and (
            found := found or parts.hoisted(norm.act, parts.is_free_choice)
        ):
            # Who may carry light boxes may carry this one, and who may carry up to 9 kg may carry 5.
            each = self._copy(found[0].over(self._modal(copy_with(norm, act=found[1])), "any"))
            stated, implied = (each, some) if found[0].is_measured else (some, each)
            return conjoin([stated, Marker.IMPLIED.of(implied)])
        return some

    def _copy(self, term: Term) -> Term:
        return parts.apart(term, f"_{next(self._numbers)}")


def _of_the_gerund(subject: Phrase, norm: _Norm) -> _Norm | None:
    """ "Climbing the racks is forbidden": the subject gives the act, and the rest its circumstances."""
    clause = next(
        (
            part
            for one in subject.description()
            for part in subterms(one)
            if predicate_of(part) == Marker.WORLD
        ),
        None,
    )
    role = clause and next(
        (part for part in parts.said_in(arguments_of(clause)[1]) if predicate_of(part) == SUBJECT), None
    )
    if not clause or not role:
        return None
    rest = replace(opened(norm.act)[1], {parts.events(norm.act)[0]: arguments_of(role)[0]})
    return copy_with(norm, act=substituted(arguments_of(clause)[1], role, conjoin([role, rest])))
