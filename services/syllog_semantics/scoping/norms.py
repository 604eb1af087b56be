"""Spells out permissions, prohibitions and duties, with their conditions outside them.

A duty holds in every Lawful world and a permission in some. "Robots may enter only if the press is off" is
two rules: they may if it is off, and must not if it is not. `syllog.meaning.deontic` has that table.
"""

from dataclasses import dataclass
from dataclasses import replace as copy_with
from itertools import count
from math import ceil

from syllog.logic.syntax import read
from syllog.logic.terms import (
    TRUE,
    And,
    Const,
    Equal,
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
    conjuncts,
    constants,
    free_variables,
    name_of,
    opened,
    predicate_of,
    rebuild,
    replace,
    source_of,
    substituted,
    subterms,
    without,
)
from syllog.logic.vocabulary import ELIDED, LAWFUL, NOW, OBJECT, SUBJECT, number_of, numeral
from syllog.meaning.deontic import Force, Proviso, ruling
from syllog.meaning.markers import MARKERS, Marker
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.scoping import norm_parts as acts
from syllog_semantics.scoping.capacity import ban_on_entry
from syllog_semantics.scoping.norm_parts import Condition, Phrase

MUST = "must"  # as required, but "no robot must enter" forbids, where "no robot has to" only excuses
_SOME_WORLD = Marker.POSTULATE.of(read(f"exists w.{LAWFUL}(w)"))
# A norm about not doing something, as a norm about doing it.
_OF_OMITTING: dict[str, Force] = {
    Force.PERMITTED: Force.OPTIONAL,
    Force.REQUIRED: Force.FORBIDDEN,
    MUST: Force.FORBIDDEN,
}
_UPPER_BOUNDS = ("at_most", "fewer_than")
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
        if type(term) is Implies:
            return Implies((self.visit(term.operands[0], False), self.visit(term.operands[1], is_asserted)))
        return rebuild(term, lambda part: self.visit(part, None if type(term) is Not else is_asserted))

    def _subject(self, phrase: Phrase, is_asserted: bool | None) -> Term:
        phrase = phrase._replace(
            restrictor=self.visit(phrase.restrictor, None),
            scope=conjoin([*(self.visit(part, None) for part in phrase.extras), phrase.said_of_it]),
        )
        determiner, bound = phrase.marker(Marker.DETERMINER), phrase.marker(Marker.COUNT)
        norm = _Norm.of(phrase.said_of_it)
        if determiner and not phrase.is_referring and phrase.marker(Marker.PLURAL) is None:
            self._each.add(phrase.thing)
        if norm and type(norm.act) is Exists and not any(map(_names_an_act, acts.parts(norm.act))):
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
        is_one = phrase.is_indefinite and phrase.marker(Marker.PLURAL) is None
        if norm and is_one and is_asserted and self._is_about_any(norm, determiner):
            return phrase.over(self._norm(norm, is_asserted), "any" if determiner else "every")
        if norm and norm.force is Force.PERMITTED and is_asserted and (ban := ban_on_entry(phrase, norm.act)):
            limit = phrase.over(self._norm(norm, False))
            return conjoin([limit, Marker.IMPLIED.of(self._copy(self.visit(ban, True)))])
        if determiner == "only" or bound in _UPPER_BOUNDS:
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
        if Marker.PRONOUN in constants(conjoin(later)) and (found := acts.hoisted(norm.act, _is_free_choice)):
            # "Must scan a pack before labelling it" is about each pack.
            return conjoin(
                [
                    Marker.HABIT.of(norm.subject),
                    found[0].over(self._norm(copy_with(norm, act=found[1]), is_asserted), "any"),
                ]
            )
        if (len(conditions) + len(later)) % max(len(acts.events(act)), 1):
            return Marker.LOST.of(Const("condition"))  # it bears on one of several acts
        norm = self._with_times_out(
            copy_with(norm, act=_plain(act, norm.force), conditions=tuple(conditions))
        )
        bans = [self._until_done(norm, other) for other in later if is_asserted]
        norm = copy_with(
            norm, conditions=(*norm.conditions, *(_about_to(norm.subject, other) for other in later))
        )
        if norm.conditions and is_asserted is None:
            return Marker.LOST.of(Const("condition"))
        marks = [Marker.HABIT.of(norm.subject)]
        marks += [Marker.LAW.of(norm.subject)] * (norm.force is not Force.PERMITTED)
        return conjoin([*marks, self._scoped(norm, bool(is_asserted)), *bans])

    def _until_done(self, duty: _Norm, later: Term) -> Term:
        """ "Must sign in before entering" forbids entering to who has not signed in."""
        now, before = (_done(duty.act, tense) for tense in (Marker.PRESENTLY, Marker.FORMERLY))
        passive = next((part for part in acts.parts(duty.act) if predicate_of(part) == Marker.PASSIVE), None)
        is_passing = passive and "@transient" in self._grammar.kinds.get(
            name_of(arguments_of(passive)[2]), ()
        )
        is_state = is_passing or Marker.STATE in constants(duty.act)
        undone = Condition(Proviso.UNLESS, now if is_state else before)
        ban = self._implied(_Norm(Force.FORBIDDEN, duty.subject, later, (*duty.conditions, undone)))
        if passive and not is_state:  # "is cleaned" and "has been cleaned" are one
            return conjoin(
                [
                    ban,
                    *(
                        Marker.IMPLIED.of(self._copy(Implies(pair)))
                        for pair in ((now, before), (before, now))
                    ),
                ]
            )
        return ban

    def _members(self, norm: _Norm) -> tuple[Term, ...]:
        """ "May A or B" permits each, "must A and B" requires each. Names go one by one."""
        if type(norm.act) is Or and norm.force is Force.PERMITTED:
            return norm.act.operands
        if type(norm.act) is not And:
            return ()
        are_names = all((one := Phrase.of(part)) and one.marker(Marker.NAME) for part in norm.act.operands)
        is_each = norm.force is Force.REQUIRED and all(map(acts.events, norm.act.operands))
        return norm.act.operands if are_names or is_each else ()

    def _with_times_out(self, norm: _Norm) -> _Norm:
        """A duty's hours may be a deadline, so they are a condition only of what is done throughout."""
        is_deadline = norm.force is Force.REQUIRED and not self._has_verb(norm.act, "ongoing")
        for phrase in list(acts.phrases(norm.act)):
            period, is_only = acts.period_in(phrase), _is_only(phrase)
            if period and (is_only or not (is_deadline and period.windows)):
                condition = Condition(Proviso.ONLY_IF if is_only else Proviso.IF, acts.during(period))
                act = _without_phrase(norm.act, phrase)
                norm = copy_with(norm, act=act, conditions=(*norm.conditions, condition))
        return norm

    def _has_verb(self, act: Term, word_class: str) -> bool:
        events = acts.events(act)
        return any(
            f"@{word_class}" in self._grammar.kinds.get(predicate_of(part), ())
            and arguments_of(part)[0] in events
            for part in acts.parts(act)
            if arguments_of(part)
        )

    def _scoped(self, norm: _Norm, is_asserted: bool) -> Term:
        """Noun phrases go outside the norm if it is about each thing, or if a condition speaks of them."""
        conditions = conjoin(condition.formula for condition in norm.conditions)
        is_spoken_of = Marker.PRONOUN in constants(conditions)
        is_permitted = norm.force is Force.PERMITTED

        def goes_outside(phrase: Phrase) -> bool:
            determiner = phrase.marker(Marker.DETERMINER)
            if _is_only(phrase):
                return False
            if _is_doer(phrase) or (is_permitted and determiner in (*_TO_EACH, "only")):
                return True
            if not is_spoken_of and phrase.thing.name not in free_variables(conditions):
                return False
            is_any = determiner == "any" or (phrase.is_indefinite and norm.force is not Force.REQUIRED)
            is_named = phrase.is_referring and phrase.marker(Marker.PRONOUN) is None
            return is_any or (
                is_named
                and (norm.subject not in self._each or phrase.thing.name in free_variables(conditions))
            )

        if (found := acts.hoisted(norm.act, goes_outside)) is None:
            return self._with_only(norm, is_asserted)
        phrase, act = found
        inner = copy_with(norm, act=act, subject=phrase.thing if _is_doer(phrase) else norm.subject)
        if phrase.marker(Marker.DETERMINER) == "only":
            permits = Marker.IMPLIED.of(self._copy(phrase.over(self._scoped(inner, True), "any")))
            return conjoin([phrase.over(self._scoped(inner, False)), permits])
        scope = self._scoped(inner, is_asserted)
        if _is_doer(phrase) and phrase.marker(Marker.PLURAL) is not None:
            return phrase.over(conjoin([Marker.HABIT.of(phrase.thing), scope]))
        return phrase.over(scope, "any" if phrase.is_indefinite else "")

    def _with_only(self, norm: _Norm, is_asserted: bool) -> Term:
        """ "May charge only in bay 2" permits that, and forbids charging anywhere else."""
        phrase = next(filter(_is_only, acts.phrases(norm.act)), None)
        if phrase is None or not is_asserted or norm.force not in (Force.PERMITTED, Force.REQUIRED):
            return self._ruled(norm, is_asserted)
        plain = Phrase.of(without(phrase.term, Marker.ONLY.of(phrase.thing)))
        assert plain is not None
        act = substituted(norm.act, phrase.term, plain.term)
        is_duty = norm.force is Force.REQUIRED and Marker.PASSIVE in constants(act)
        stated = copy_with(norm, word=Force.REQUIRED if is_duty else Force.PERMITTED, act=act)
        banned = copy_with(norm, word=Force.FORBIDDEN, act=_without_only(acts.denied(act, plain)))
        said = [self._with_only(stated, True), self._copy(self._ruled(banned, True))]
        if predicate_of(plain.relation) == "with":
            equipped = (*norm.conditions, Condition(Proviso.IF, acts.having(norm.subject, plain)))
            bare = copy_with(stated, act=_without_only(_without_phrase(act, plain)), conditions=equipped)
            said.append(self._implied(bare))
        elif predicate_of(plain.relation) == "by" and plain.is_indefinite:
            kind = conjoin(part for part in plain.description() if predicate_of(part) not in MARKERS)
            outsider = plain._replace(restrictor=Lambda((plain.thing.name,), Not((kind,))))
            done = copy_with(banned, act=_without_only(substituted(act, plain.term, plain.said_of_it)))
            said.append(Marker.IMPLIED.of(self._copy(outsider.over(conjoin(self._rules(done)), "any"))))
        elif predicate_of(plain.relation) in _PLACES and (others := _others_of_its_kind(plain)):
            said.append(
                self._implied(copy_with(banned, act=_without_only(substituted(act, plain.term, others))))
            )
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
        events, is_permitted = acts.events(norm.act), norm.force is Force.PERMITTED
        is_placed = self._has_verb(norm.act, "placing") or any(map(acts.is_bare_state, acts.parts(norm.act)))
        for part in acts.parts(norm.act):
            phrase = Phrase.of(part.operands[0] if type(part) is Not else part)
            if phrase is None or not set(arguments_of(phrase.relation)[:1]) & set(events):
                continue
            word, rest = predicate_of(phrase.relation), without(norm.act, part)
            if type(part) is Not and word == "with" and norm.force is Force.FORBIDDEN:
                condition = Condition(Proviso.IF, acts.lacking(norm.subject, phrase))
            elif type(part) is not Not and word == "in" and not is_placed and not is_permitted:
                condition = Condition(Proviso.IF, phrase.over(atom(word, norm.subject, phrase.thing)))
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
        act = _unmarked(self.visit(norm.act, None))
        is_denied = norm.force in (Force.FORBIDDEN, Force.OPTIONAL)
        there = Marker.WORLD.of(world, Not((act,)) if is_denied else act)
        if norm.force in (Force.REQUIRED, Force.FORBIDDEN):
            return conjoin([_SOME_WORLD, Forall((world.name,), Implies((atom(LAWFUL, world), there)))])
        some = Exists((world.name,), And((atom(LAWFUL, world), there)))
        if norm.force is Force.PERMITTED and (found := acts.hoisted(norm.act, _is_free_choice)):
            # Who may carry light boxes may carry this one, and who may carry up to 9 kg may carry 5.
            each = self._copy(found[0].over(self._modal(copy_with(norm, act=found[1])), "any"))
            stated, implied = (each, some) if found[0].is_measured else (some, each)
            return conjoin([stated, Marker.IMPLIED.of(implied)])
        return some

    def _copy(self, term: Term) -> Term:
        return acts.apart(term, f"_{next(self._numbers)}")


def _plain(act: Term, force: Force) -> Term:
    """With no tense of its own. Who may carry up to three boxes may carry three."""
    for event in acts.events(act):
        act = without(act, atom(NOW, event))
    for part in list(subterms(act)) if force is Force.PERMITTED else ():
        if predicate_of(part) == Marker.COUNT and name_of(arguments_of(part)[1]) in _UPPER_BOUNDS:
            thing, bound, limit = arguments_of(part)
            most = ceil(number_of(limit) or 0) - (bound == Const("fewer_than"))
            act = substituted(act, part, Marker.COUNT.of(thing, Const("plain"), numeral(most)))
    return acts.with_amounts_as_things(act)


def _done(act: Term, tense: Marker) -> Term:
    for event in acts.events(act):
        act = substituted(act, Marker.ACT.of(event), tense.of(event))
    return act


def _about_to(subject: Term, act: Term) -> Condition:
    plan = Var("plan")
    said = [atom("about_to", plan), atom(SUBJECT, plan, subject), Marker.WORLD.of(plan, act)]
    return Condition(Proviso.IF, Exists((plan.name,), conjoin(said)))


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
        (part for part in acts.parts(arguments_of(clause)[1]) if predicate_of(part) == SUBJECT), None
    )
    if not clause or not role:
        return None
    rest = replace(opened(norm.act)[1], {acts.events(norm.act)[0]: arguments_of(role)[0]})
    return copy_with(norm, act=substituted(arguments_of(clause)[1], role, conjoin([role, rest])))


def _unmarked(act: Term) -> Term:
    for mark in [part for part in subterms(act) if predicate_of(part) == Marker.ACT]:
        act = without(act, mark)
    return act


def _is_only(phrase: Phrase) -> bool:
    return Marker.ONLY.of(phrase.thing) in conjuncts(phrase.scope)


def _without_only(act: Term) -> Term:
    for phrase in filter(_is_only, acts.phrases(act)):
        act = without(act, Marker.ONLY.of(phrase.thing))
    return act


def _without_phrase(act: Term, phrase: Phrase) -> Term:
    """By its variable: inside a restrictor, the phrase is about the noun by another name."""
    found = [part for part in subterms(act) if (other := Phrase.of(part)) and other.thing == phrase.thing]
    return without(act, found[0]) if found else act


def _names_an_act(part: Term) -> bool:
    return predicate_of(part) in (
        SUBJECT,
        OBJECT,
        Marker.PASSIVE,
        Marker.STATE,
        ELIDED,
        Marker.NORM,
        Marker.WORLD,
    )


def _is_doer(phrase: Phrase) -> bool:
    """The "visitors" of "closed to visitors"."""
    return predicate_of(phrase.relation) == SUBJECT


def _is_free_choice(phrase: Phrase) -> bool:
    if phrase.is_amount:
        return (
            phrase.marker(Marker.DETERMINER) in (None, "a") and predicate_of(phrase.relation) != Marker.SAME
        )
    return phrase.is_indefinite and any(
        predicate_of(part) == OBJECT and arguments_of(part)[1] == phrase.thing
        for part in acts.parts(phrase.scope)
    )


def _others_of_its_kind(place: Phrase) -> Term | None:
    """For "in bay 2": in a bay that is not bay 2. A place of another kind may be a part of it."""
    name = place.marker(Marker.NAME)
    kinds = [part for part in place.description() if source_of(part) and len(arguments_of(part)) == 1]
    if not name or len(kinds) != 1:
        return None
    other = Var(f"other_{place.thing.name}")
    is_other = Not((place.over(Equal((other, place.thing))),))
    kind = Lambda((other.name,), conjoin([replace(kinds[0], {place.thing: other}), is_other]))
    return Marker.QUANTIFIER.of(kind, Lambda((other.name,), replace(place.relation, {place.thing: other})))
