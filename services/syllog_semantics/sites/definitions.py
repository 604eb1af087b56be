"""Definitions and facts: "“Cart” means a tug or a trolley", "A crate over 40 kg counts as bulky"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from syllog.meaning import conditions as c
from syllog.meaning.conditions import OBJECT, Condition, all_of, conjuncts, negated
from syllog.meaning.deontic import Proviso
from syllog.meaning.norms import ANY_ACT, DEFINED, Definition, Norm, Term
from syllog.meaning.wording import sentence
from syllog_semantics.sites.acts import Adjunct
from syllog_semantics.sites.cases import Draft, Statement, can_act
from syllog_semantics.sites.chart import Analysis, Chart, phrase, rule, terminal
from syllog_semantics.sites.kinds import kind_key, singular
from syllog_semantics.sites.norms import remember
from syllog_semantics.sites.noun_phrases import NounPhrase, describe
from syllog_semantics.sites.scope import Awaited, Clause, Mention, Predicate, Scope, Unreadable
from syllog_semantics.sites.terminals import is_content, unknown_states
from syllog_semantics.sites.words import stems, word_class, written

_RULING = word_class("ruling")
_TERM_COST = 0.5


@terminal
def new_noun(chart: Chart, start: int) -> Iterator[Analysis]:
    """The words that are being defined. Without quotes, they are plain content words."""
    for end in chart.stretch(start, 6):
        tokens = chart.tokens[start:end]
        if all(token.is_quoted for token in tokens):
            if end == chart.size or not chart.tokens[end].is_quoted:
                yield 0.0, end, written(tokens)
        elif (
            all(
                is_content(chart, index) or chart.tokens[index].is_quoted or chart.tokens[index].is_joined
                for index in range(start, end)
            )
            and len(tokens) < 5
        ):
            yield _TERM_COST * len(tokens), end, written(tokens)


@terminal
def new_adjective(chart: Chart, start: int) -> Iterator[Analysis]:
    yield from (one for one in chart.find("new_noun", start) if one[0] <= 2 * _TERM_COST)
    for end, extra in unknown_states(chart, start):
        if end > start + 1 or is_content(chart, start):
            yield _TERM_COST + extra / 5, end, written(chart.tokens[start:end])
    if chart.words[start] in ("too", "over", "under", "near", "nearly") and is_content(chart, start + 1):
        yield _TERM_COST, start + 2, written(chart.tokens[start : start + 2])


@terminal
def rest(chart: Chart, start: int) -> Iterator[Analysis]:
    """What a thing needs: "two robots"."""
    for end in chart.stretch(start, 4):
        if all(
            is_content(chart, index) or chart.words[index] in ("a", "an") or chart.words[index].isdigit()
            for index in range(start, end)
        ):
            yield _TERM_COST * (end - start), end, " ".join(chart.words[start:end])


def _plain_kinds(phrase: NounPhrase) -> list[str] | None:
    """The nouns of "an AMR or a forklift", if it is nothing but nouns."""
    if phrase.modifiers or phrase.names or phrase.count or phrase.superlative or phrase.determiner == "no":
        return None
    each = [_plain_kinds(option) for option in phrase.options]
    if None in each or not (each or phrase.noun):
        return None
    return [kind for kinds in each for kind in kinds or ()] or [singular(phrase.noun)]


def _add(draft: Draft, scope: Scope, words: str, sort: str, condition: Condition, both_ways: bool) -> None:
    """An adjective is defined for its noun only: a heavy pallet tells nothing of heavy robots."""
    words = _as_attribute(draft, words.lower()) if sort == "adjective" else singular(words)
    parts = conjuncts(condition)
    kinds = [
        part
        for part in parts
        if all(isinstance(one, c.OfKind | c.Either) for one in c.within(part))
        and set(c.referents(part)) == {DEFINED}
    ]
    domain = kinds[:1] if sort == "adjective" and len(parts) > 1 else []
    if any(isinstance(part, c.Defined) and (part.thing, part.term) == (DEFINED, words) for part in parts):
        raise Unreadable(f"“{words}” is defined by itself.")
    draft.definitions.append(
        Definition(words, all_of(domain), all_of(one for one in parts if one not in domain), both_ways)
    )
    types = scope.types(DEFINED)
    draft.terms.append(Term(words, "noun" if sort == "noun" else "adjective", tuple(sorted(types or ()))))
    draft.call("definition" if both_ways else "fact")
    draft.keep(scope)


def _as_attribute(draft: Draft, words: str) -> str:
    """Spelt as the rows spell it, if they have it too."""
    return next((name for cost, name in draft.lexicon.named(words, None, ["flag"]) if not cost), words)


def _add_kind(draft: Draft, words: str, kinds: Sequence[str], is_closed: bool) -> None:
    draft.terms.append(Term(singular(words), "kind" if is_closed else "wider_kind", tuple(kinds)))
    draft.call("definition" if is_closed else "fact")
    draft.unknown += [] if is_closed or any(map(draft.lexicon.kinds.is_own, kinds)) else kinds
    draft.cost += (
        0.0 if draft.lexicon.is_empty else 0.3 * sum(not draft.lexicon.kinds.is_own(one) for one in kinds)
    )


def _noun_means(words: str, meaning: NounPhrase, is_closed: bool = True) -> Statement | None:
    *adjective, head = words.split()

    def define(draft: Draft) -> None:
        scope, kinds = Scope(draft.lexicon), _plain_kinds(meaning)
        if kinds:
            _add_kind(draft, words, kinds, is_closed)
            return
        is_same_head = kind_key(meaning.noun)[-1:] == kind_key(head) or not (
            meaning.noun or meaning.names or meaning.options
        )
        if draft.lexicon.kinds.is_type(words) and meaning.noun:
            if meaning.determiner != "a" or any(map(str.isdigit, draft.text)):
                raise Unreadable(f"“{words}” is a type of the site, and cannot be defined.")
            # "An AMR is a robot that finds its own way"
            _add_kind(draft, meaning.noun, [singular(words)], False)
        elif adjective and is_same_head:
            _add(
                draft,
                scope,
                " ".join(adjective),
                "adjective",
                describe(scope, replace(meaning, noun=meaning.noun or head), DEFINED),
                is_closed,
            )
        else:
            _add(draft, scope, words, "noun", describe(scope, meaning, DEFINED), is_closed)

    return None if meaning.is_pronoun or meaning.count or meaning.determiner in ("no", "own") else define


def _adjective_means(words: str, predicate: Predicate) -> Statement:
    def define(draft: Draft) -> None:
        scope = Scope(draft.lexicon, [Mention(DEFINED)])
        with scope.about(DEFINED):
            condition = predicate(scope, DEFINED)
        sides = [one.left for one in c.within(condition) if isinstance(one, c.Compared)]
        holders = [draft.lexicon.types_with(one.attributes[0]) for one in sides if isinstance(one, c.Measure)]
        scope.mentions[0].types = holders[0] if holders and holders[0] else None
        if scope.unknown and not draft.lexicon.is_empty and ":" in draft.text:
            raise Unreadable(f"It does not say what “{words}” means.")
        _add(draft, scope, words, "adjective", condition, True)

    return define


def _time_means(words: str, time: Clause) -> Statement:
    def define(draft: Draft) -> None:
        scope = Scope(draft.lexicon)
        draft.terms.append(Term(words.lower(), "time", time=time(scope)))
        draft.call("definition")
        draft.keep(scope)

    return define


def _amount_means(words: str, amount: c.Quantity) -> Statement | None:
    def define(draft: Draft) -> None:
        if draft.lexicon.kinds.cost(stems(words)) is not None or draft.lexicon.name_types(words):
            raise Unreadable(f"It does not say what the amount is for “{words}”.")
        draft.terms.append(Term(words.lower(), "amount", amount=amount))
        draft.call("definition")

    return define if amount.base_unit and _RULING.isdisjoint(words.lower().split()) else None


rule(
    "definition",
    "[there are] number [kinds of|types of|sorts of|classes of] term np",
    lambda _, words, meaning: _noun_means(words, meaning),
)
rule("term", "[our|a|an|the|the term|the word|the phrase|the expression]? new_noun")
rule("term", "[the term]? new_adjective", cost=0.1)
rule("definition", "term $means np", _noun_means)
rule(
    "definition",
    "[by|when we say|when we talk about|where we say|when i say] term [we mean|i mean|that means|we "
    "are talking about|it means] np",
    _noun_means,
)
rule("definition", "[by] term [is meant|are meant] np", _noun_means)
rule(
    "definition",
    "[references to|a reference to|any reference to] term [are to|is to|mean|means|are references to|"
    "is a reference to] np",
    _noun_means,
)
rule("definition", "term [:|=|is] possessions", _adjective_means, 0.9)
rule(
    "definition",
    "np $counts_as new_term phrasal",
    lambda subject, term, more: _counts_as(subject.modified([more]), True, term, ()),
    0.1,
)
rule("definition", "term $includes np", lambda words, meaning: _noun_means(words, meaning, False))
rule(
    "definition",
    "term [is|are|:|=|-] np",
    lambda words, meaning: _noun_means(words, meaning) if _is_explained(words, meaning) else None,
    0.2,
)
rule("definition", "term $means complements", _adjective_means, 0.3)
rule("definition", "term [:|=] phrasal", _adjective_means, 0.6)
rule(
    "definition",
    "term $means [that]? clauses",
    lambda words, clause: _adjective_means(words, lambda scope, _: clause(scope)),
    0.4,
)
rule("definition", "term $means possessions", _adjective_means, 0.5)
rule("definition", "term $means $period_noun? time [every day|daily|each day]?", _time_means)
rule(
    "definition",
    "term $runs $period_noun? time [every day|daily|each day]?",
    lambda words, time: _is_time(words, time),
    0.1,
)
rule(
    "definition",
    "term [:|=|-] time [every day|daily|each day]?",
    lambda words, time: _is_time(words, time),
    0.3,
)
rule("definition", "$period_noun? time $counts_as term", lambda time, words: _time_means(words, time))
rule("definition", "term $means [a speed of]? quantity", _amount_means)
rule("definition", "term [is|:|=] quantity", _amount_means, 0.5)


def _is_time(words: str, time: Clause) -> Statement | None:
    """ "Charging is from 22:00 to 06:00" is more likely a rule than a definition."""
    is_period = words.lower().split()[-1].rpartition("-")[2] in word_class("time_noun")
    return _time_means(words, time) if is_period else None


def _is_explained(words: str, meaning: NounPhrase) -> bool:
    """ "A vehicle is an AMR or a forklift" defines its subject. "An AMR is a vehicle" does not."""
    return bool(meaning.options or meaning.modifiers or meaning.names)


def _counts_as(
    subject: NounPhrase, is_said: bool, term: tuple[str, str], provisos: Sequence[Adjunct]
) -> Statement | None:
    """`is_said`: the sentence has a word such as "considered", which makes it hold both ways."""
    words, sort = term

    def define(draft: Draft) -> None:
        scope, kinds = Scope(draft.lexicon), _plain_kinds(subject)
        is_plain = not (is_said or provisos or draft.is_among_definitions)
        if (
            is_plain
            and sort == "adjective"
            and not subject.modifiers
            and not _RULING.isdisjoint(words.lower().replace("-", " ").split())
        ):
            raise Unreadable(f"It does not say what “{words}” forbids or permits.")
        if (
            is_plain
            and subject.determiner in ("the", "own")
            and not (subject.modifiers or subject.names)
            and sort == "adjective"
        ):
            raise Unreadable("It is not clear which thing it tells of.")
        if sort == "noun" and kinds and not provisos:
            _add_kind(draft, words, kinds, False)
            return
        *adjective, head = words.split()
        is_own_head = (
            sort == "noun" and adjective and subject.noun and kind_key(head) == kind_key(subject.noun)[-1:]
        )
        is_awaited = subject.is_pronoun or (subject.is_definite and any(one.is_fronted for one in provisos))
        if is_awaited:
            scope.awaited.append(Awaited(DEFINED, subject.noun))
        parts = [] if is_awaited else [describe(scope, subject, DEFINED)]
        with scope.about(DEFINED):
            for one in provisos:
                assert one.clause
                is_denied = one.proviso in (Proviso.UNLESS, Proviso.EXCEPT, Proviso.UNTIL)
                parts.append(negated(one.clause(scope)) if is_denied else one.clause(scope))
        if scope.awaited:
            raise Unreadable("It is not clear what “it” or “they” points to.")
        is_recorded = bool(draft.lexicon.named(words, None, ["flag"])) or draft.lexicon.kinds.is_type(words)
        both_ways = is_said or not (is_recorded or (is_plain and (subject.determiner == "every" or kinds)))
        name = (" ".join(adjective), "adjective") if is_own_head else (words, sort)
        remember(draft, subject if can_act(scope, subject) is not False else None, subject)
        _add(draft, scope, *name, all_of([*scope.lifted, *parts]), both_ways)

    return (
        None
        if subject.count or subject.determiner == "no" or words.lower().startswith("exception")
        else define
    )


rule("new_term", "new_adjective", lambda words: (words, "adjective"))
rule("new_term", "[a|an|the|our] new_noun", lambda words: (words, "noun"))
rule(
    "new_term",
    "new_noun",
    lambda words: (words, "noun") if singular(words).lower() != words.lower() else None,
    -0.1,
)
rule("linking", "$counts_as", lambda: True)
rule("linking", "[is what we call|are what we call|is what i call|we call|=]", lambda: True, 0.1)
rule("linking", "[is|are|becomes|become]", lambda: False, 0.3)
rule("condition", "proviso clauses", lambda proviso, clause: Adjunct(clause=clause, proviso=proviso))
rule("definition", "np linking new_term condition*", _counts_as)
rule(
    "definition",
    "condition np linking new_term",
    lambda first, subject, is_said, term: _counts_as(
        subject, is_said, term, [replace(first, is_fronted=True)]
    ),
)
rule(
    "definition",
    "$we_call np [as|to be|is|are]? new_term condition*",
    lambda subject, term, more: _counts_as(subject, True, term, more),
)
rule(
    "definition",
    "np [has|have] [a|an]? new_adjective condition condition*",
    lambda subject, words, first, more: _counts_as(subject, False, (words, "adjective"), [first, *more]),
    0.5,
)
rule(
    "definition",
    "np [is considered to have|is deemed to have|counts as having] [a|an]? new_adjective condition*",
    lambda subject, words, more: _counts_as(subject, True, (words, "adjective"), more),
)


@phrase("definition", "np $needs rest condition*", cost=0.5)
def _needing(subject: NounPhrase, need: str, provisos: Sequence[Adjunct]) -> Statement | None:
    """ "A pallet over 500 kg needs two robots" can be asked about, and is a duty of whoever handles one."""
    statement = _counts_as(subject, False, (f"needs {need}", "adjective"), provisos)

    def meaning(draft: Draft) -> None:
        assert statement
        statement(draft)
        definition = draft.definitions.pop()
        draft.definitions.append(replace(definition, both_ways=False))
        condition = c.substituted(all_of([definition.domain, definition.condition]), {DEFINED: OBJECT})
        draft.norms.append(Norm("duty", ANY_ACT, condition, sentence(draft.text)))
        draft.kind = "obligation"

    return statement and meaning


rule("statement", "definition")
