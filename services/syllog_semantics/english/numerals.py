"""Numerals, in digits or in words."""

import re
from decimal import Decimal

from syllog.logic.terms import Const, Lambda, Var, atom
from syllog.logic.vocabulary import numeral
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import Lexeme
from syllog_semantics.composition.multiwords import heard, join

NUMBER = "@number"
UNIT = "@unit"
_DIGITS = re.compile(r"-?(?:[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})(?:\.[0-9]{1,9})?")
_HALF = Decimal("0.5")
_FRACTIONS = {"half": _HALF, "quarter": Decimal("0.25")}


def read_numbers(lexemes: list[Lexeme], grammar: Grammar) -> None:
    _read_whole_numbers(lexemes, grammar)
    if any(lexeme.number is not None or UNIT in lexeme.classes for lexeme in lexemes):
        _read_signs_and_fractions(heard(lexemes))


def _give(words: list[Lexeme], value: Decimal) -> None:
    """The last word gets the value."""
    join(words, words[-1])
    words[-1].number, words[-1].tag, words[-1].classes = value, "CD", [NUMBER]


def _read_whole_numbers(lexemes: list[Lexeme], grammar: Grammar) -> None:
    values, multipliers = grammar.tables["numbers"], grammar.tables["multipliers"]
    run: list[Lexeme] = []
    total = part = Decimal(0)
    for index, lexeme in enumerate(lexemes):
        value = _value(lexeme.form, values)
        if (factor := multipliers.get(lexeme.form)) is not None:
            if not run and index and lexemes[index - 1].form == "a":
                run = [lexemes[index - 1]]
            part = (part or 1) * Decimal(factor)
            if factor >= 1000:
                total, part = total + part, Decimal(0)
        elif value is not None:
            if not (run and lexeme.form[0].isalpha() and _has_room(run, part, value, multipliers)):
                run, total, part = [], Decimal(0), Decimal(0)
            part += value
        elif run and (lexeme.form == "-" or (lexeme.form == "and" and run[-1].form in multipliers)):
            run.append(lexeme)
            continue
        else:
            run, total, part = [], Decimal(0), Decimal(0)
            continue
        run.append(lexeme)
        _give(run, total + part)


def _read_signs_and_fractions(words: list[Lexeme]) -> None:
    """ "Minus 18", "two and a half", "one point five", "half a kilo" and "an hour"."""
    forms = [word.lemma for word in words]
    for index, word in enumerate(words):
        after = words[index + 1] if index + 1 < len(words) else None
        if word.number is not None:
            number = word.number
            if index and forms[index - 1] in ("minus", "negative", "−"):
                _give(words[index - 1 : index + 1], number := -number)
            if forms[index + 1 : index + 4] == ["and", "a", "half"]:
                _give(words[index : index + 4], number + _HALF.copy_sign(number))
            elif after and after.form == "point" and words[index + 2 :] and words[index + 2].number:
                digits = abs(int(words[index + 2].number or 0))
                _give(words[index : index + 3], Decimal(f"{int(number)}.{digits}"))
            elif index > 2 and (forms[index - 3], forms[index - 1]) == ("between", "and"):
                _read_range(words[index - 3 : index + 1], after)
        elif word.lemma == "a" and not word.mark and after and UNIT in after.classes and after.tag == "NN":
            if index and forms[index - 1] == "half":
                _give(words[index - 1 : index + 1], _HALF)
            elif index > 2 and forms[index - 1] == "of" and (part := _FRACTIONS.get(forms[index - 2])):
                count = words[index - 3].number or (forms[index - 3] == "a")
                _give(words[index - 2 - bool(count) : index + 1], part * (count or 1))
            elif after.form not in ("foot", "yard", "second", "degree", "ton"):  # these are things as well
                _give([word], Decimal(1))


def _read_range(words: list[Lexeme], noun: Lexeme | None) -> None:
    """ "Between 10 and 20 towels". A range of measures is read with its unit."""
    least, most = words[1].number, words[3].number
    if (
        least is not None
        and most is not None
        and noun
        and UNIT not in noun.classes
        and noun.tag[:2] in ("NN", "JJ")
    ):
        join(words, words[3])
        words[3].number, words[3].classes = None, []
        words[3].property = Lambda(
            ("x",), atom("Count", Var("x"), Const("between"), numeral(least), numeral(most))
        )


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
