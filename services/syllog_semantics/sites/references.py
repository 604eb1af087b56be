"""Rules that speak of other rules: exceptions, exemptions and "subject to". And sentences joined by "and"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, GOAL, OBJECT, PLACE, Condition, negated
from syllog.meaning.deontic import Force
from syllog_semantics.sites.acts import SAME_ACT, Adjunct, Deed
from syllog_semantics.sites.cases import Draft, Exemption, Statement, can_act
from syllog_semantics.sites.chart import Analysis, Chart, phrase, rule, terminal
from syllog_semantics.sites.clauses import joined
from syllog_semantics.sites.noun_phrases import IT, NounPhrase, describe, quantify, types_of
from syllog_semantics.sites.rulings import Ruling
from syllog_semantics.sites.scope import Clause, Scope, Unreadable
from syllog_semantics.sites.terminals import is_content
from syllog_semantics.sites.words import stem, verb_forms, word_class

# Labels that only the document can resolve.
PREVIOUS, THIS_SECTION, EVERY_RULE = "<previous>", "<section>", "<all>"
ABOUT = "<about>"
Labels = tuple[str, ...]
_NUMBER = re.compile(r"(?:[a-z]{1,5}[-.]?)?\d+(?:[.-]\d+)*[a-z]?")
_PART = re.compile(r"[a-z]|[ivx]+")
_RULE_WORDS, _THE_RULES = word_class("rule_word"), word_class("the_rules") | word_class("document")
_MOST_IN_A_RANGE = 200


@terminal
def rule_numbers(chart: Chart, start: int) -> Iterator[Analysis]:
    """ "Rule 7", "2.3 and 2.4", "clauses 4.1 to 4.3", "3(b)"."""
    labels: list[str] = []
    index, is_named = start, False
    while True:
        while chart.word(index) in _RULE_WORDS:
            index, is_named = index + 1, True
        if not _NUMBER.fullmatch(label := chart.word(index)):
            return
        if chart.word(index - 1) in ("to", "-", "through") and labels:
            (prefix, _, low), (other, _, high) = labels[-1].rpartition("."), label.rpartition(".")
            if (
                prefix != other
                or not (low + high).isdigit()
                or not 0 < int(high) - int(low) < _MOST_IN_A_RANGE
            ):
                return
            labels += [f"{prefix}.{number}".lstrip(".") for number in range(int(low) + 1, int(high))]
        index += 1
        if _PART.fullmatch(chart.word(index)) and chart.text[chart.tokens[index].start - 1] == "(":
            label, index = label + chart.words[index], index + 1
        labels.append(label)
        index += chart.word(index) in ("above", "below")
        is_thing = chart.lexicon.name_types(label) is not None  # "with the exception of TG-2"
        yield 0.0 if is_named or label[0].isdigit() else 2.5 if is_thing else 1.0, index, tuple(labels)
        if chart.word(index) in ("and", "or", "to", "-", "through"):
            index += 1
        elif index == chart.size or not chart.tokens[index].after_pause:
            return


@terminal
def topic(chart: Chart, start: int) -> Iterator[Analysis]:
    """ "The rule about wet floors" is the latest rule that has those words."""
    for end in chart.stretch(start, 6):
        if words := [
            stem(verb_forms(chart.words[at])[0])
            for at in range(start, end)
            if is_content(chart, at) or chart.words[at][-1].isdigit()
        ]:
            yield 0.5, end, (ABOUT + " ".join(words),)


@terminal
def the_rules(chart: Chart, start: int) -> Iterator[Analysis]:
    """ "The rest of this section", "the restrictions below"."""
    for end in chart.stretch(start, 12):
        if chart.words[end - 1] not in _THE_RULES:
            return
        if chart.words[end - 1] not in ("the", "a", "of", "in", "and", "any", "all"):
            yield 0.0, end, (EVERY_RULE,)


rule("rules", "rule_numbers")
rule("rules", "$previous_rule", lambda: (PREVIOUS,), 0.1)
rule(
    "rules",
    "[this section|this part|the rules in this section|the rules of this section]",
    lambda: (THIS_SECTION,),
)
rule(
    "rules",
    "[these rules|this document|this procedure|this policy|this instruction|any other rule|all other rules]",
    lambda: (EVERY_RULE,),
)
rule("rules", "[the] $rule_noun [about|on|against|for|concerning|regarding] topic")
rule("rules", "[the] topic $rule_noun", cost=0.5)
rule("rules", "[the] $rule_noun [in|of|under|at] rule_numbers")
rule(
    "sentence",
    "[nothing in] rules [prevents|stops|prohibits|shall prevent|forbids] np [from] deeds",
    lambda labels, who, deeds: _exception(labels, Ruling(Force.PERMITTED, who, deeds)),
)
rule("other_rules", "rule_numbers")
rule("other_rules", "the_rules rule_numbers?", lambda every, labels: labels or every, 0.05)


def _exception(labels: Labels, statement: Statement) -> Statement:
    def meaning(draft: Draft) -> None:
        known = len(draft.norms)
        statement(draft)
        draft.norms[known:] = [
            replace(one, overrides=labels) if one.force == "permission" else one
            for one in draft.norms[known:]
        ]

    return meaning


def _yielding(labels: Labels, statement: Statement) -> Statement:
    """A permission that is "subject to" other rules never outranks them. A prohibition yields to theirs."""

    def meaning(draft: Draft) -> None:
        known = len(draft.norms)
        statement(draft)
        if any(one.force == "permission" for one in draft.norms[known:]):
            draft.norms[known:] = [
                replace(one, subject_to=labels) if one.force == "permission" else one
                for one in draft.norms[known:]
            ]
        elif labels != (EVERY_RULE,):
            draft.yields_to += labels

    return meaning


@phrase("sentence", "$the_exception exception_target? [is|are] np [which|who|that|it|they] force deeds")
def _the_exception(
    labels: Labels | None, subject: NounPhrase, force: Force, deeds: tuple[Deed, ...]
) -> Statement:
    return _exception(labels or (PREVIOUS,), Ruling(force, subject, deeds))


def _exempting(labels: Labels, clause: Clause) -> Statement:
    def meaning(draft: Draft) -> None:
        draft.exemptions.append(Exemption(labels, clause))
        draft.discourse = replace(draft.discourse, subject=None)  # a later "it" is not the rule's subject
        draft.call("permission")

    return meaning


def _party(phrase: NounPhrase) -> Clause:
    """The exempt things are taken for whichever of the rule's roles they could fill."""

    def meaning(scope: Scope) -> Condition:
        types = types_of(scope, phrase)
        roles = [one for one in scope.mentions if one.referent in (ACTOR, OBJECT, GOAL)]
        fitting = [one for one in roles if one.types and types and one.types & types]
        is_actor = types is None or any(map(scope.lexicon.can_act, types))
        open_ = [one for one in roles if one.types is None and (one.referent == ACTOR) == is_actor]
        if not (found := fitting or open_ or [one for one in roles if types is None]):
            raise Unreadable("It names things that the rule is not about.")
        return describe(scope, phrase, found[0].referent)

    return meaning


def _circumstance(adjunct: Adjunct) -> Clause | None:
    if adjunct.role in (PLACE, "at") and (place := adjunct.thing):
        return lambda scope: quantify(scope, replace(place, conjunction="or"), c.HappensIn)
    return adjunct.clause if adjunct.proviso == "if" else None


rule("exception_target", "[to] rules")
rule("case", "[to|for] np", _party)
rule("case", "adjunct", _circumstance)
rule("cases", "case")
rule("cases", "case cases", lambda first, rest: joined("and", [first, rest]), 0.1)
rule("cases", "case [or|nor|and] cases", lambda first, rest: joined("or", [first, rest]), 0.2)
rule("exempted", "np", _party)
rule("statement", "rules $not_apply cases", _exempting)
rule("statement", "cases comma rules $not_apply", lambda clause, _, labels: _exempting(labels, clause))
rule(
    "statement",
    "rules $only_apply cases",
    lambda labels, clause: _exempting(labels, lambda scope: negated(clause(scope))),
)
rule(
    "statement",
    "exempted $exempt exempt_from? cases?",
    lambda who, labels, more: _exempting(labels or (PREVIOUS,), joined("and", [who, *filter(None, [more])])),
)
rule(
    "statement",
    "exempted $not_bound rules cases?",
    lambda who, labels, more: _exempting(labels, joined("and", [who, *filter(None, [more])])),
)
rule(
    "statement",
    "$the_exception exception_target? [is|are] exempted",
    lambda labels, who: _exempting(labels or (PREVIOUS,), who),
    0.2,
)
rule("exempt_from", "[from] rules")
rule(
    "statement",
    "exempted [is an exception|are an exception|are exceptions|is the exception|are the exception|is "
    "the only exception] exception_target?",
    lambda who, labels: _exempting(labels or (PREVIOUS,), who),
)
rule(
    "statement",
    "[we make an exception for|an exception is made for|there is an exception for|exceptions are "
    "made for] exempted",
    lambda who: _exempting((PREVIOUS,), who),
)
rule("overriding", "rule_numbers [notwithstanding]", cost=-0.3)
rule(
    "sentence",
    "rules [does not stop|does not prevent|shall not prevent|do not prevent|does not prohibit] np "
    "[from] deeds",
    lambda labels, who, deeds: _exception(labels, Ruling(Force.PERMITTED, who, deeds)),
)

rule("yielding", "$subject_to other_rules")
rule(
    "yielding", "[unless|except where|except when|except as|provided no|where no] other_rules $says_otherwise"
)
rule("yielding", "$otherwise [below|above|here|elsewhere]? by_the_rules?", lambda _: (EVERY_RULE,))
rule("overriding", "$exception_to rules")
rule("overriding", "$exception_to the_rules", lambda _: (EVERY_RULE,), 0.2)
rule("overriding", "$exception exception_target?", lambda labels: labels or (PREVIOUS,))
rule("overriding", "[this|this rule|which] $is_exception_to rules")
rule("sentence", "statement")
rule("sentence", "overriding sentence", _exception)
rule("sentence", "statement overriding", lambda statement, labels: _exception(labels, statement), 0.1)
rule("sentence", "yielding sentence", _yielding)
rule("sentence", "statement yielding", lambda statement, labels: _yielding(labels, statement))
rule("sentence", "$in_this $document sentence")
rule("sentence", "[here|note|important|warning|caution|nb|remember|reminder|rule|and] sentence", cost=0.2)


@phrase("statement", "np modal [however|nevertheless|exceptionally] deeds")
def _however(subject: NounPhrase, force: Force, deeds: tuple[Deed, ...]) -> Statement:
    return _exception((PREVIOUS,), Ruling(force, subject, deeds))


@phrase("statement", "np force core [but not|but never] np adjuncts", cost=-0.1)
def _but_not(
    subject: NounPhrase, force: Force, deed: Deed, other: NounPhrase, more: tuple[Adjunct, ...]
) -> Statement | None:
    """ "May tow crates but not kegs"."""
    if force != Force.PERMITTED or deed.object is None or more:
        return None
    return _both(
        Ruling(force, subject, (deed,)), Ruling(Force.FORBIDDEN, subject, (replace(deed, object=other),))
    )


@phrase("statement", "np force deed [never|but never|and never] adjunct adjuncts")
def _but_never(
    subject: NounPhrase, force: Force, deed: Deed, first: Adjunct, more: tuple[Adjunct, ...]
) -> Statement | None:
    """ "May tow on weekdays, never at weekends"."""
    banned = Ruling(Force.FORBIDDEN, subject, (replace(deed, adjuncts=(first, *more), only=""),))
    return _both(Ruling(force, subject, (deed,)), banned) if force == Force.PERMITTED else None


def _ruling_of(subject: NounPhrase, force: Force, deeds: tuple[Deed, ...]) -> Ruling:
    return Ruling(force, subject, deeds)


def _fronted(ruling: Ruling) -> list[Adjunct]:
    return [one for one in ruling.deeds[0].adjuncts if one.is_fronted]


@phrase(
    "statement",
    "[the same applies to|the same goes for|the same holds for|this applies to|that goes for|this "
    "goes for|same for|ditto|so may|so can|nor may|nor can|neither may|neither can] np",
)
def _likewise(other: NounPhrase) -> Statement:
    """The rule before, of other actors or other things."""

    def meaning(draft: Draft) -> None:
        known = draft.discourse
        if (
            not known.deeds
            or any(deed.only for deed in known.deeds)
            or len({one.force for one in known.norms}) != 1
        ):
            raise Unreadable("It is not clear which rule it extends.")
        force = Force.PERMITTED if known.norms[0].force == "permission" else Force.FORBIDDEN
        subject = known.subject and replace(known.subject, determiner="a")
        if can_act(Scope(draft.lexicon), other):
            Ruling(force, other, known.deeds)(draft)
        elif all(deed.object for deed in known.deeds):
            Ruling(force, subject, tuple(replace(deed, object=other) for deed in known.deeds))(draft)
        else:
            raise Unreadable("It is not clear which rule it extends.")

    return meaning


@phrase("statement", "np force adjuncts", cost=0.5)
def _may_too(subject: NounPhrase, force: Force, more: tuple[Adjunct, ...]) -> Statement | None:
    """ "TG-1 may, if it is washed." After a ban, that is an exception to it."""
    ruling = Ruling(force, subject, (Deed(SAME_ACT, adjuncts=more),))
    is_bare = all(one.clause and not one.is_description for one in more) and force in (
        Force.PERMITTED,
        Force.FORBIDDEN,
    )
    return _exception((PREVIOUS,), ruling) if is_bare else None


rule(
    "sentence",
    "[exception|exceptions|except|except for|exempt] exempted",
    lambda who: _exempting((PREVIOUS,), who),
    0.2,
)
rule(
    "sentence",
    "statement [exception|except|except for|the exception is|apart from] np [which|who] force deeds",
    lambda first, *rest: _both(first, _ruling_of(*rest), True),
)


def _all_but(statement: Statement, party: NounPhrase) -> Statement:
    """ "No tug may enter a wet room, except TG-2"."""

    def meaning(draft: Draft) -> None:
        statement(draft)
        if len({norm.force for norm in draft.norms}) != 1 or not types_of(Scope(draft.lexicon), party):
            raise Unreadable("It is not clear what the exception is to.")
        draft.exemptions.append(Exemption((OWN,), _party(party)))

    return meaning


_BUT_FOR = "[except|except for|other than|apart from|aside from|with the exception of|excluding|save for]"
rule("sentence", f"statement {_BUT_FOR} np", _all_but, 0.6)
rule("sentence", f"{_BUT_FOR} np comma statement", lambda party, _, one: _all_but(one, party), 0.5)
rule("sentence", "exempted [exempt|excepted|exempted]", lambda who: _exempting((PREVIOUS,), who))
rule(
    "sentence",
    "[exception|except|except for] np [which|who] force deeds",
    lambda *rest: _the_exception(None, *rest),
)


def _both(first: Statement, second: Statement, is_exception: bool = False) -> Statement:
    if isinstance(first, Ruling) and isinstance(second, Ruling) and not _fronted(second):
        second = second.after(_fronted(first))  # "On Sundays tugs may ..., and carts may ..."

    def meaning(draft: Draft) -> None:
        first(draft)
        known, has_rule = len(draft.exemptions), bool(draft.norms)
        (_exception((OWN,), second) if is_exception else second)(draft)
        draft.exemptions[known:] = [  # "..., TG-2 excepted" is of this sentence, not of the one before
            replace(one, labels=(OWN,)) if has_rule and one.labels == (PREVIOUS,) else one
            for one in draft.exemptions[known:]
        ]

    return meaning


OWN = "<own>"  # the prohibitions of the same sentence
rule("sentence", "statement [and|or|nor|whereas] sentence", _both, 0.4)
rule("sentence", "ruling [while] ruling", _both, 0.4)
rule("sentence", "statement comma sentence", lambda first, _, second: _both(first, second), 0.7)
rule(
    "sentence",
    "statement [but|except that|however|although|though|save that|but note that] sentence",
    lambda a, b: _both(a, b, True),
    0.3,
)


@phrase("sentence", "statement [and|but] force deeds", cost=0.3)
def _same_subject(first: Statement, force: Force, deeds: tuple[Deed, ...]) -> Statement:
    """ "... may enter the yard but must not stop there"."""
    return _both(first, Ruling(force, IT, deeds))


@phrase(
    "sentence",
    "np force deeds [except|except for|other than|apart from|with the exception of] np [which|who] "
    "force deeds?",
    cost=0.1,
)
def _except_one(
    subject: NounPhrase,
    force: Force,
    deeds: Sequence[Deed],
    other: NounPhrase,
    own: Force,
    theirs: Sequence[Deed] | None,
) -> Statement:
    return _both(Ruling(force, subject, tuple(deeds)), Ruling(own, other, tuple(theirs or deeds)), True)


rule(
    "sentence",
    "[the only] nominal [that|which|who] [may|can] [is|are] np",
    lambda _, who: _may_too(who, Force.PERMITTED, ()),
)
