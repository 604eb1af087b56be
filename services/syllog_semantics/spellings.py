"""A sentence's text, amounts and times as they were written."""

from syllog.ccg.tree import Tree, leaves
from syllog.lexical.amounts import find_amounts
from syllog.logic import times
from syllog.logic.terms import Const, subterms
from syllog.logic.vocabulary import DEGREE
from syllog.meaning.quantities import CELSIUS, DEGREES, Quantity
from syllog.models.glossary import StatedAmount
from syllog.models.semantics import Reading
from syllog_semantics.discourse.symbols import symbols_of


def text_of(tree: Tree) -> str:
    """Each word at its offset, so that a span can be cut from it."""
    text = ""
    for leaf in leaves(tree):
        if leaf.token.start >= len(text):
            text = text.ljust(leaf.token.start) + leaf.token.word
    return text


def amounts_in(text: str, tree: Tree) -> list[StatedAmount]:
    tokens, found = [leaf.token for leaf in leaves(tree)], []
    for amount, start, end in find_amounts([token.word for token in tokens]):
        if isinstance(amount, Quantity):
            written = text[tokens[start].start : tokens[end - 1].end]
            found.append(StatedAmount(text=written, value=float(amount.value), base_unit=_unit(amount)))
        elif amount:
            for edge in (amount.lower, amount.upper):
                written = f"{float(edge.number):.10g} {edge.unit.symbol if edge.unit else ''}".strip()
                found.append(StatedAmount(text=written, value=float(edge.value), base_unit=_unit(edge)))
    return found


def _unit(quantity: Quantity) -> str | None:
    """Formulas take bare degrees for a temperature."""
    return CELSIUS if quantity.base_unit == DEGREES else quantity.base_unit


def with_spellings(reading: Reading, tree: Tree) -> Reading:
    text, symbols = text_of(tree), symbols_of(reading.formula)
    reading.text, reading.amounts = text, amounts_in(text, tree) if DEGREE in symbols else []
    if any(map(times.is_time, symbols)):
        reading.times = {
            part.name: text[part.source.start : part.source.end]
            for part in subterms(reading.formula)
            if type(part) is Const and part.source and times.is_time(part.name)
        }
    return reading
