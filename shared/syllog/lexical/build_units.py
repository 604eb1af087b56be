"""Writes `data/units.json` from `data/units.toml` and Pint, which is too slow to load at start-up.

Run `python -m syllog.lexical.build_units`.
"""

import json
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import pint

from syllog.lexical.pieces import table
from syllog.lexical.units import FILE, FORMAT_VERSION, UnitRow


def rows() -> Iterator[UnitRow]:
    registry: pint.UnitRegistry[Any] = pint.UnitRegistry(non_int_type=Fraction)
    spellings = table("units")
    for base, units in spellings["base"].items():
        for name, unit in units.items():
            for prefix in ["", *unit.get("prefixes", "").split()]:
                zero, one = (
                    Fraction(registry.Quantity(Fraction(number), prefix + name).to(base).magnitude)
                    for number in (0, 1)
                )
                letters = spellings["prefixes"][prefix].split() if prefix else [""]
                symbols = [letter + symbol for letter in letters for symbol in unit["symbols"].split()]
                yield UnitRow(symbols, _names(unit, prefix), base, str(one - zero), str(zero))
    for name, unit in spellings["own"].items():
        yield UnitRow(
            unit["symbols"].split(), _names(unit), unit.get("base", name), unit.get("factor", "1"), "0"
        )


def _names(unit: dict[str, str], prefix: str = "") -> list[str]:
    return [prefix + name.strip() for name in unit.get("names", "").split(",") if name]


def text() -> str:
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows())
    return f'{{"format_version": {FORMAT_VERSION}, "units": [\n{lines}\n]}}\n'


if __name__ == "__main__":
    FILE.write_text(text(), encoding="utf-8")
