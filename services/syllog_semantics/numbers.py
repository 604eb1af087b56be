"""Numerals, in digits or in words."""

import re
from decimal import Decimal

from syllog_semantics.grammar import Grammar
from syllog_semantics.lexemes import SILENT, Lexeme

NUMBER = "@number"
_DIGITS = re.compile(r"-?(?:[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})(?:\.[0-9]{1,9})?")


def read_numbers(lexemes: list[Lexeme], grammar: Grammar) -> None:
    """The last word of "two hundred and five" gets the value, and the others fall silent."""
    values, multipliers = grammar.tables["numbers"], grammar.tables["multipliers"]
    run: list[Lexeme] = []
    total = part = Decimal(0)
    for lexeme in lexemes:
        value = _value(lexeme.form, values)
        if (factor := multipliers.get(lexeme.form)) is not None:
            part = (part or 1) * Decimal(factor)
            if factor >= 1000:
                total, part = total + part, Decimal(0)
        elif value is not None:
            continues = run and lexeme.form[0].isalpha() and _has_room(run, part, value, multipliers)
            if not continues:
                run, total, part = [], Decimal(0), Decimal(0)
            part += value
        elif run and (lexeme.form == "-" or (lexeme.form == "and" and run[-1].form in multipliers)):
            run.append(lexeme)
            continue
        else:
            run, total, part = [], Decimal(0), Decimal(0)
            continue
        for earlier in run:
            earlier.mark, earlier.number = SILENT, None
        run.append(lexeme)
        lexeme.number, lexeme.tag, lexeme.classes = total + part, "CD", [*lexeme.classes, NUMBER]


def _value(form: str, values: dict[str, int]) -> Decimal | None:
    if _DIGITS.fullmatch(form):
        return Decimal(form.replace(",", ""))
    parts = form.split("-")
    if len(parts) <= 2 and all(part in values for part in parts):
        return Decimal(sum(values[part] for part in parts))
    return None


def _has_room(run: list[Lexeme], part: Decimal, value: Decimal, multipliers: dict[str, int]) -> bool:
    if run[-1].form in multipliers or run[-1].form == "and":
        return True
    return run[0].form[0].isalpha() and part % 100 >= 20 and part % 10 == 0 and value < 10
