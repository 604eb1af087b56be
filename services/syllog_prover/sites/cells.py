"""One attribute of one thing, read once as it is written."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from syllog.lexical.amounts import parse_quantity
from syllog.lexical.units import parse_unit
from syllog.meaning.quantities import Quantity, Unit
from syllog.meaning.site_vocabulary import IN, Sort, attribute_key, value_key
from syllog.models.sites import AttributeValue

_UNIT_IN_NAME = re.compile(
    r"(.+?)(?: in)?[ (\[]+(kg|km|kmh|kph|mph|mm|cm|m|ml|lbs?|%|percent|pct|°c|°f)[)\]]?"
)
_PLAIN_AMOUNT = re.compile(r"(-?[0-9]{1,12})(?:\.([0-9]{1,12}))? ([^\d\s]+)")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class Cell(NamedTuple):
    sort: Sort
    written: str
    base_unit: str = ""
    value: float = 0.0  # a measure's; 1 or 0 for a flag; seconds for a date
    texts: tuple[str, ...] | None = None  # "3A" has them too: it may be an id and not a current
    keys: tuple[str | bool, ...] = ()  # under which it is indexed


def seconds(moment: datetime) -> float:
    return (moment - datetime.min).total_seconds()


def read_cell(name: str, value: AttributeValue) -> tuple[str, Cell]:
    """The attribute's name and its cell. `"weight_kg": 640` is a weight of 640 kg."""
    attribute = attribute_key(name)
    if isinstance(value, list):
        return attribute, _texts(tuple(dict.fromkeys(value)))
    if isinstance(value, bool):
        return attribute, _flag(value)
    if attribute == IN:
        return attribute, _texts((str(value).strip(),))
    if isinstance(value, int | float) and (match := _UNIT_IN_NAME.fullmatch(attribute)):
        unit = {"pct": "%", "°c": "°C", "°f": "°F"}.get(match[2], match[2])
        return match[1], _scalar(f"{value} {unit}")
    return attribute, _scalar(str(value).strip())


def _flag(value: bool) -> Cell:
    return Cell("flag", str(value).lower(), value=value, keys=(value,))


def _texts(texts: tuple[str, ...]) -> Cell:
    return Cell("text", ", ".join(texts), texts=texts, keys=tuple({value_key(text) for text in texts}))


@lru_cache(maxsize=65536)
def _scalar(text: str) -> Cell:
    if (truth := _TRUTHS.get(text.lower())) is not None:
        return _flag(truth)._replace(written=text, texts=(text,), keys=(truth, value_key(text)))
    if _ISO_DATE.fullmatch(text):
        with suppress(ValueError):
            return Cell("date", text, value=seconds(datetime.fromisoformat(text)))
    if (plain := _PLAIN_AMOUNT.fullmatch(text)) and (unit := _unit(plain[3])):
        # Telemetry is mostly this, and seldom the same twice. Whole numbers keep the conversion exact.
        digits, scale = int(plain[1] + (plain[2] or "")), 10 ** len(plain[2] or "")
        factor, offset = unit.factor, unit.offset
        above = digits * factor.numerator * offset.denominator + offset.numerator * scale * factor.denominator
        return Cell("measure", text, unit.base, above / (scale * factor.denominator * offset.denominator))
    cell = _texts((text,))
    if not text[:1].isalpha() and (quantity := parse_quantity(text)):
        with suppress(OverflowError):
            return _measure(cell, quantity)
    return cell


def _measure(cell: Cell, quantity: Quantity) -> Cell:
    return cell._replace(sort="measure", base_unit=quantity.base_unit or "", value=float(quantity.value))


@lru_cache(maxsize=1024)
def _unit(text: str) -> Unit | None:
    return parse_unit(text)
