"""Settles what a problem's vague words are measured against."""

from collections.abc import Sequence

from syllog.logic.terms import Const, Term, arguments_of, atom, predicate_of, rebuild, replace
from syllog.logic.vocabulary import BARE_DEGREES, FAHRENHEIT, LESS, SOME_LENGTH, symbol_for
from syllog.models.semantics import Reading
from syllog_semantics.discourse.symbols import symbols_of
from syllog_semantics.discourse.topics import related_to_last

_LENGTHS = ("tall", "long", "high", "wide", "deep", "thick", "far")
_LEVELS = {
    "percent",
    "volts",
    "in_pa",
    "in_w",
    "in_a",
    "in_hz",
    "in_db",
    "in_ppm",
}  # "higher" and "lower" speak of these too


def settled(readings: Sequence[Reading], words: set[str]) -> list[Reading]:
    """`words` are their symbols. What has nothing to do with the hypothesis sets no standard for it."""
    if any(FAHRENHEIT in reading.postulates for reading in readings):
        unsure = {"complete": False, "approximations": ["degrees, which may be Fahrenheit"]}
        readings = [r.model_copy(update=unsure) if BARE_DEGREES in r.postulates else r for r in readings]
    is_vague = SOME_LENGTH in words or "high" in words or any("_in_" in word for word in words)
    if not is_vague and not any(reading.comparison_classes for reading in readings):
        return list(readings)
    related = related_to_last(readings)
    found: dict[int, Reading] = {}
    for group in (sorted(related), [index for index in range(len(readings)) if index not in related]):
        own = set().union(*(symbols_of(readings[index].formula) for index in group))
        found |= dict(zip(group, _settled([readings[index] for index in group], own), strict=True))
    return [found[index] for index in range(len(readings))]


def _settled(readings: list[Reading], words: set[str]) -> list[Reading]:
    """ "Shorter" is on the problem's scale of length, and a small elephant is small for an elephant."""
    shared: dict[Term, Term] = {}
    if SOME_LENGTH in words:
        lengths = [scale for scale in _LENGTHS if scale in words]
        if len(choices := [scale for scale in lengths if scale in _LENGTHS[:2]] or lengths) == 1:
            shared[Const(SOME_LENGTH)] = Const(choices[0])
    if "high" in words and len(levels := words & _LEVELS) == 1 and SOME_LENGTH not in words:
        shared[Const("high")] = Const(levels.pop())
    nouns = {noun for reading in readings for noun in reading.comparison_classes.values()}
    is_relative = len(nouns) > 1 and "" not in nouns
    readings = [_changed(r, shared, r.comparison_classes if is_relative else {}) for r in readings]
    in_units = [word for word in words if "_in_" in word and word.partition("_in_")[0] in words]
    return [_compared_in(reading, in_units[0]) for reading in readings] if len(in_units) == 1 else readings


def _compared_in(reading: Reading, scale: str) -> Reading:
    """Where prices are in euros, "dearer" compares them in euros."""
    usual = Const(scale.partition("_in_")[0])

    def visit(term: Term) -> Term:
        is_comparison = predicate_of(term) == LESS and all(
            usual in arguments_of(side) for side in arguments_of(term)
        )
        return replace(term, {usual: Const(scale)}) if is_comparison else rebuild(term, visit)

    return reading.model_copy(
        update={"formula": visit(reading.formula), "asserted": reading.asserted and visit(reading.asserted)}
    )


def _changed(reading: Reading, scales: dict[Term, Term], classes: dict[str, str]) -> Reading:
    if not scales and not classes:
        return reading

    def relative(term: Term) -> Term:
        if noun := classes.get(predicate_of(term)):
            return atom(predicate_of(term), *arguments_of(term), Const(f"Among_{symbol_for(noun)}"))
        return rebuild(term, relative)

    return reading.model_copy(
        update={
            "formula": relative(replace(reading.formula, scales)),
            "asserted": reading.asserted and relative(replace(reading.asserted, scales)),
            "postulates": [replace(postulate, scales) for postulate in reading.postulates],
        }
    )
