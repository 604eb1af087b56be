"""A verb and the phrases after it as a predication: its conjuncts, exclusions and purpose."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from syllog.lexical import function_words
from syllog.meaning.clauses import Predication
from syllog.meaning.phrases import Kind, Phrase, Phrases, Role, words_of
from syllog_semantics.commands.coordination import conjuncts, without_exclusions
from syllog_semantics.commands.nouns import noun_of
from syllog_semantics.commands.requests import Action, read_subordinate


def predication(action: Action, corrections: frozenset[int]) -> Predication:
    phrases, exclusions = without_exclusions(action.phrases)
    parts = conjuncts(phrases, corrections)
    return Predication(
        action.verb,
        action.head,
        analysed(_with_conjunct_roles(action.phrases)),
        tuple(map(analysed, parts.rows)),
        parts.is_choice,
        tuple(map(analysed, exclusions)),
        is_corrected=any(word.start in corrections for word in words_of(action.phrases)),
        is_denied=_is_denied(action),
        with_purpose=tuple(predication(one, corrections) for one in _with_purpose(action)),
    )


def analysed(phrases: Iterable[Phrase]) -> Phrases:
    """With the parts of each noun, now that its words are settled."""
    return tuple(
        replace(phrase, noun=noun_of(phrase))
        if phrase.kind is Kind.NOUN
        else replace(phrase, inner=analysed(phrase.inner))
        if phrase.inner
        else phrase
        for phrase in phrases
    )


def _is_denied(action: Action) -> bool:
    plain = (
        one for one in action.phrases if one.kind is not Kind.RELATIVE and one.role is not Role.EXCLUSION
    )
    is_ceasing = action.verb in function_words.CEASING and any(one.feature == "ng" for one in action.phrases)
    return is_ceasing or any(word.form in function_words.NEGATIONS for word in words_of(plain))


def _with_conjunct_roles(phrases: Sequence[Phrase]) -> list[Phrase]:
    """For "mix the oil and the vinegar", where "and" is as a preposition."""
    joined: list[Phrase] = []
    for phrase in phrases:
        if joined and joined[-1].form == "and" and phrase.kind is Kind.NOUN and not phrase.relation:
            marker = joined.pop().words
            phrase = replace(phrase, marker=marker, relation="and", role=Role.CONJUNCT, on_noun=False)
        joined.append(phrase)
    return joined


def _with_purpose(action: Action) -> list[Action]:
    purpose = next((one for one in action.phrases if one.kind is Kind.CLAUSE and one.relation == "to"), None)
    if not purpose or not (steps := read_subordinate(purpose)):
        return []
    rest = tuple(one for one in action.phrases if one is not purpose)
    if action.verb != "use":
        return [replace(action, phrases=rest), *steps]
    # "Use the sponge to clean it" is to clean it with the sponge.
    tools = [
        replace(one, role=Role.WITH, relation="with") if one.role is Role.OBJECT else one for one in rest
    ]
    return [replace(step, phrases=(*step.phrases, *tools)) for step in steps]
