"""Measures and comparisons as arithmetic on degrees, for the words that each language finds."""

from fractions import Fraction
from typing import NamedTuple

from syllog.logic.terms import Const, Lambda, Term, atom, conjoin
from syllog.logic.vocabulary import BARE_DEGREES, FAHRENHEIT, LESS, MINUS, TIMES, numeral, symbol_for
from syllog.meaning.markers import Marker
from syllog.meaning.quantities import CELSIUS, DEGREES, Amount, Quantity, QuantityRange
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import Lexeme
from syllog_semantics.scoping.scales import HOST, STANDARD, bounded, degree

_REVERSED = {"+at_least": "+at_most", "+more_than": "+fewer_than"}
# A rate over one of these counts idle time too, so it says nothing of a rate over another period.
_CALENDAR = ("d", "wk", "month", "yr")
_ROUGHLY = Fraction(1, 10)  # "about" and "almost" are within this share of their number


class Measure(NamedTuple):
    """An amount with the bound that its words put on it, such as "+at_least"."""

    word: Lexeme
    amount: Amount
    bound: str = ""

    @property
    def dimension(self) -> str:
        """Its base unit. Bare degrees are taken for a temperature."""
        return CELSIUS if self.amount.base_unit == DEGREES else self.amount.base_unit or "number"

    @property
    def is_exact(self) -> bool:
        return not self.bound and isinstance(self.amount, Quantity)

    def ends(self, is_difference: bool = False) -> tuple[Fraction, Fraction]:
        amount = self.amount
        lower, upper = (amount.lower, amount.upper) if isinstance(amount, QuantityRange) else (amount, amount)
        return (lower.difference, upper.difference) if is_difference else (lower.value, upper.value)

    def of(self, term: Term, bound: str = "", *, is_difference: bool = False) -> Term:
        """That `term` has this measure. A `bound` compares it instead: "heavier than 2 kg"."""
        said = self._bounds(term, bound, is_difference)
        unit = (self.amount.upper if isinstance(self.amount, QuantityRange) else self.amount).unit
        if unit and (unit.base == DEGREES or (unit.offset and unit.factor != 1)):
            return conjoin([said, Marker.POSTULATE.of(BARE_DEGREES if unit.base == DEGREES else FAHRENHEIT)])
        return said

    def _bounds(self, term: Term, bound: str, is_difference: bool) -> Term:
        lower, upper = self.ends(is_difference)
        below = "+at_most"
        if self.bound == "+about":
            lower, upper = lower - abs(lower) * _ROUGHLY, upper + abs(upper) * _ROUGHLY
        elif self.bound == "+almost" and lower == upper > 0:
            lower, below = lower * (1 - _ROUGHLY), "+fewer_than"
        elif self.bound == "+almost":  # nearly -20 °C, or nearly nothing: from which side is not said
            return atom("almost", term, numeral(upper))
        else:
            bound = bound or self.bound
        if lower == upper or bound in _REVERSED:
            return bounded(term, bound, numeral(lower))
        if bound in _REVERSED.values():
            return bounded(term, bound, numeral(upper))
        return conjoin([bounded(term, "+at_least", numeral(lower)), bounded(term, below, numeral(upper))])

    def lasting(self, term: Term) -> Term:
        """ "For two hours" includes "for one hour", though who says it means no more than two."""
        if not self.is_exact:
            return self.of(term)
        return conjoin([self.of(term, "+at_least"), Marker.IMPLIED.of(self.of(term))])

    def scales(self, grammar: Grammar) -> list[str]:
        """The scales whose degrees are in its base unit, the usual one first."""
        unit = (self.amount.upper if isinstance(self.amount, QuantityRange) else self.amount).unit
        if unit and "/" in unit.symbol and (period := unit.symbol.rpartition("/")[2]) in _CALENDAR:
            return [symbol_for(f"in_{self.dimension.replace('/', '_per_').replace('*', '_')}_over_{period}")]
        usual: str = grammar.tables["dimensions"].get(self.dimension, "")
        return usual.split() or [symbol_for("in_" + self.dimension.replace("/", "_per_").replace("*", "_"))]

    def scale(self, adjective: str, grammar: Grammar) -> str:
        """Units that do not convert, such as dollars and euros, measure on scales of their own."""
        scales = self.scales(grammar)
        if adjective in scales:
            return adjective
        if not adjective or adjective in grammar.members["magnitude"]:
            return scales[0]
        return f"{adjective}_{scales[0]}"


class Comparison(NamedTuple):
    """ "Lighter" is on the scale heavy, points down it, and has the bound "+more_than"."""

    scale: str
    upward: bool
    bound: str

    def with_limit(self, limit: Measure, grammar: Grammar) -> Term:
        """ "Lighter than 5 kg"."""
        bound = self.bound if self.upward else _REVERSED.get(self.bound, self.bound)
        return limit.of(degree(limit.scale(self.scale, grammar), HOST), bound)

    def with_standard(self, grammar: Grammar, gap: Measure | None = None, by_far: bool = False) -> Term:
        """ "Lighter than the crate", by a `gap` such as "5 kg", or by far."""
        more, less = self._degrees(gap.scale(self.scale, grammar) if gap else self.scale)
        said, difference = [bounded(more, self.bound, less)], atom(MINUS, more, less)
        if gap:
            said.append(gap.of(difference, is_difference=True))
        elif by_far:
            said.append(atom(LESS, degree(self.scale, Const("Far")), difference))
        return conjoin(said)

    def with_factor(self, factor: Fraction) -> Term:
        """ "Twice as heavy as the crate"."""
        more, less = self._degrees(self.scale)
        return bounded(more, "+exactly", atom(TIMES, numeral(factor), less))

    def _degrees(self, scale: str) -> list[Term]:
        return [degree(scale, HOST), degree(scale, STANDARD)][:: 1 if self.upward else -1]


def superlative(word: str, scale: str, upward: bool) -> Term:
    """The property of outdoing every other thing of its kind."""
    pair = [degree(scale, STANDARD), degree(scale, HOST)][:: 1 if upward else -1]
    outdoes = Lambda((STANDARD.name,), atom(LESS, *pair))
    return Lambda((HOST.name,), Marker.SUPERLATIVE.of(HOST, Const(symbol_for(word)), outdoes))


def outnumbers(how: str, gap: Fraction | None = None, factor: Fraction | None = None) -> Term:
    """`how` is "more", "fewer" or "as_many"."""
    return Marker.OUTNUMBERS.of(HOST, Const(how), numeral(gap or 0), numeral(factor or 1))
