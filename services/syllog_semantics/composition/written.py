"""A sentence's text, amounts and times as they were written."""

from collections.abc import Sequence

from syllog.ccg.tree import Tree, leaves
from syllog.logic import times
from syllog.logic.terms import Const, Term, subterms
from syllog.meaning.quantities import Quantity
from syllog.models.glossary import StatedAmount
from syllog_semantics.composition.lexemes import TIME, Lexeme


def text_of(tree: Tree) -> str:
    """Each word at its offset, so that a span can be cut from it."""
    text = ""
    for leaf in leaves(tree):
        if leaf.token.start >= len(text):
            text = text.ljust(leaf.token.start) + leaf.token.word
    return text


def amounts_in(text: str, lexemes: Sequence[Lexeme]) -> list[StatedAmount]:
    found = []
    for lexeme in lexemes:
        if isinstance(amount := lexeme.amount, Quantity):
            written = text[slice(*lexeme.source()[:2])]
            found.append(StatedAmount(text=written, value=float(amount.value), base_unit=amount.base_unit))
        elif amount:
            for end in (amount.lower, amount.upper):
                written = f"{float(end.number):.10g} {end.unit.symbol if end.unit else ''}".strip()
                found.append(StatedAmount(text=written, value=float(end.value), base_unit=end.base_unit))
    return found


def times_in(text: str, lexemes: Sequence[Lexeme], formula: Term) -> dict[str, str]:
    if not any(TIME in lexeme.classes for lexeme in lexemes):
        return {}
    return {
        part.name: text[part.source.start : part.source.end]
        for part in subterms(formula)
        if type(part) is Const and part.source and times.is_time(part.name)
    }
