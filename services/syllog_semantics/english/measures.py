"""Measure phrases, such as "at least 35 kg", and what they measure."""

from itertools import pairwise

from syllog.logic.terms import Const, Lambda, atom, conjoin
from syllog.logic.vocabulary import SOME_LENGTH
from syllog.meaning.quantities import METRES, PERCENT, SECONDS, Quantity
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import NUMBER, SILENT, Lexeme
from syllog_semantics.composition.multiwords import heard, join
from syllog_semantics.scoping.degrees import Measure
from syllog_semantics.scoping.scales import HOST, STANDARD, degree, scale_of


def find_measures(lexemes: list[Lexeme], grammar: Grammar) -> dict[Lexeme, Measure]:
    """Each measure by its word, which gives up to it the mark of a bound such as "at least"."""
    found: dict[Lexeme, Measure] = {}
    for measure, word in pairwise(lexemes):
        if measure.amount and word.form == "of" and word.mark == SILENT:  # as if it were "at least two of"
            word.mark, word.unit = "", []
    words = heard(lexemes)
    for index, word in enumerate(words):
        if word.number is not None and _is_plain_value(words, index, grammar):
            word.amount, word.number, word.classes = Quantity(word.number), None, []
        if word.amount is not None:
            found[word], word.mark = Measure(word, word.amount, word.mark), ""
    return found


def _is_plain_value(words: list[Lexeme], index: int, grammar: Grammar) -> bool:
    """A number with no unit, as in "the count is 5" and "if the score is below 3"."""
    before = [word.lemma for word in reversed(words[:index]) if word.lemma != "not"]
    if before[:1] == ["than"]:
        before = before[2:]
    elif before and before[0] in grammar.tables["bounds"]:
        before = before[1:]
    goes_on = any(
        word.tag.startswith(("NN", "JJ", "CD", "TO")) or word.form in ("of", "-")
        for word in words[index + 1 :][:1]
    )
    return (
        before[:1] in (["be"], ["exceed"])
        and not goes_on
        and NUMBER in words[index].classes
        and words[index].form != "one"
    )


def state_measures(lexemes: list[Lexeme], measures: dict[Lexeme, Measure], grammar: Grammar) -> None:
    """Gives a meaning to each measure that no comparison has taken."""
    words = heard(lexemes)
    for index, word in enumerate(words):
        if word in measures:
            _state(measures[word], words[:index][::-1], words[index + 1 :], grammar)


def _state(measure: Measure, before: list[Lexeme], after: list[Lexeme], grammar: Grammar) -> None:
    """`before` runs backwards from the measure."""
    if before and before[0].form in ("at", "of") and before[0].tag != "RB":
        join([before.pop(0)])
    if (
        before
        and before[0].tag in ("IN", "RB", "RP")
        and (bound := grammar.tables["bounds"].get(before[0].form))
    ):
        measure = measure._replace(bound=f"+{bound}")
        join([before.pop(0)])
    verb = before[0] if before and before[0].tag.startswith("VB") else None
    following = after[0] if after else None
    scales = measure.scales(grammar)
    if (
        following
        and following.tag[:2] in ("JJ", "RB")
        and (scale := scale_of(following.form, grammar)[0]) in scales
    ):
        following.property = Lambda(("x",), measure.of(degree(scale, HOST)))
        join([measure.word])
    elif (
        following
        and measure.dimension == PERCENT
        and following.tag in ("JJ", "VBN")
        and measure.ends()[0] < 100
    ):
        share = "percent" if following.form in ("full", "charged") else f"percent_{following.form}"
        following.tag, following.property = "JJ", Lambda(("x",), measure.of(degree(share, HOST)))
        join([measure.word])
    elif (
        following
        and measure.dimension == METRES
        and (
            following.form in ("from", "far_from") or (measure.bound == "+at_most" and following.form == "of")
        )
    ):
        following.relation = Lambda(
            ("x", "y"), measure.of(atom("AmountOf", Const("distance"), HOST, STANDARD))
        )
        join([measure.word])
    elif (
        verb
        and (scale := _scale_of_verb(verb, following, measure, grammar))
        and not (following and following.form in ("of", "to"))
    ):
        bound = "+more_than" if verb.lemma == "exceed" else ""
        said = measure.of(degree(scale, HOST), bound)
        together = [word for word in (*before, *after) if word.form == "together"]
        verb.mark, verb.property = (
            "+measure_verb",
            Lambda(("x",), atom("Jointly", said) if together else said),
        )
        for word in (measure.word, *together):
            join([word])
    else:
        scale = measure.scale("", grammar)
        amount = degree(scale, HOST) if scale == "fast" else atom("AmountOf", Const(scale), HOST)
        said = measure.lasting(amount) if before and before[0].form == "for" else measure.of(amount)
        measure.word.property = Lambda(("x",), conjoin([atom("Amount", HOST), said]))
        if following and following.form == "of" and measure.dimension != PERCENT:
            join([following])


def _scale_of_verb(word: Lexeme, following: Lexeme | None, measure: Measure, grammar: Grammar) -> str:
    """ "Weighs" and "lasts" say how things are, so their measure is the subject's own."""
    verb = word.lemma
    if verb == "be" and not word.mark and following and following.form in ("at", "during", "with", "without"):
        return measure.scale("", grammar)  # as a state, which "at night" can confine
    adjective: str | None = grammar.tables["measure_verbs"].get(verb)
    if adjective is None or (verb in ("take", "last") and measure.dimension != SECONDS):
        return ""
    return (
        SOME_LENGTH
        if verb == "measure" and measure.dimension == METRES
        else measure.scale(adjective, grammar)
    )
