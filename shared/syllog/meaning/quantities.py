"""Amounts as values. They are fractions, so that a third of an hour and 10 km/h stay exact."""

from dataclasses import dataclass
from fractions import Fraction

CELSIUS = "degC"
DEGREES = "deg"  # with no scale named: an angle, or a temperature
METRES, SECONDS, PERCENT = "m", "s", "%"


@dataclass(frozen=True, slots=True)
class Unit:
    """n of this unit are n * factor + offset of its base unit."""

    symbol: str
    base: str
    factor: Fraction = Fraction(1)
    offset: Fraction = Fraction(0)

    def per(self, other: "Unit") -> "Unit":
        return Unit(f"{self.symbol}/{other.symbol}", f"{self.base}/{other.base}", self.factor / other.factor)


@dataclass(frozen=True, slots=True)
class Quantity:
    """`number` and `unit` are as stated: "2 hours 15 minutes" is 9/4 h, and its `value` is 8100."""

    number: Fraction
    unit: Unit | None = None

    @property
    def value(self) -> Fraction:
        return self.number * self.unit.factor + self.unit.offset if self.unit else self.number

    @property
    def difference(self) -> Fraction:
        """The value as a change: 9 °F warmer is 5 °C warmer."""
        return self.number * self.unit.factor if self.unit else self.number

    @property
    def base_unit(self) -> str | None:
        return self.unit.base if self.unit else None


@dataclass(frozen=True, slots=True)
class QuantityRange:
    """Both ends belong to it. It has a `nominal` amount if it was stated as a tolerance: "5 ± 0.1 mm"."""

    lower: Quantity
    upper: Quantity
    nominal: Quantity | None = None

    @property
    def base_unit(self) -> str | None:
        return self.upper.base_unit


Amount = Quantity | QuantityRange
