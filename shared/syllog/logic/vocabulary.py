"""The symbols whose meaning the semantics and the prover agree on, and how words become symbols."""

import re
from fractions import Fraction
from functools import lru_cache

from syllog.logic.syntax import KEYWORDS
from syllog.logic.terms import Const, Term, atom, name_of

SUBJECT = "Subj"
OBJECT = "Obj"
NOW, PAST, FUTURE = "Now", "Past", "Future"
HABITUAL = "Habitual"  # "drives a forklift", which need not be going on
OCCASIONAL = "Occasional"  # "drives a forklift on Mondays"
PRESENT_TENSES = (NOW, HABITUAL, OCCASIONAL)  # each implies the next
TENSES = (*PRESENT_TENSES, PAST, FUTURE)
# Each takes an event or a state first.
EVENT_PREDICATES = frozenset((SUBJECT, OBJECT, *TENSES))

AT_LEAST = "AtLeast"  # AtLeast(x, n): the group x has n members or more
APART = "Apart"  # Apart(x, y): the two groups have no member in common
AMONG = "among"  # among(x, y): x is some of the group y
LESS = "Less"
PLUS, MINUS, TIMES = "Plus", "Minus", "Times"
DEGREE = "Degree"  # Degree(scale, x): how much x has on the scale, in its base unit
SIZE_OF = "Size"  # Size(x): how many members the group x has
NUMBER_FUNCTIONS = frozenset((PLUS, MINUS, TIMES, DEGREE, SIZE_OF))
LASTING = "lasting"  # the scale of durations
SOME_LENGTH = "Length"  # the scale of "short" and of a bare "2 m": height or length, as the problem has it

LAWFUL = "Lawful"  # Lawful(w): in the world w every rule is kept
LACK_OF = "LackOf"  # LackOf(pass): some premise denies that there is a pass, or that someone has one
# Postulates that say in which degrees a sentence gave a temperature. Bare ones are taken for Celsius.
BARE_DEGREES, FAHRENHEIT = (atom("InDegrees", Const(scale)) for scale in ("Bare", "Fahrenheit"))
ELIDED = "Elided"  # Elided(e, x): in e, x does what the previous sentence said
SAME_SUBJECT = "SameSubject"  # who that is in "On Friday."

# "fire extinguisher" is extinguisher(x) & of_fire(x), which does not say that there is a fire.
COMPOUND_PREFIX = "of_"
# "suspected leak" is suspected__leak(x), which does not say that x is a leak.
OPAQUE_JOINT = "__"

_LOOKS_LIKE_VARIABLE = re.compile(r"[a-z]\d*")
_NUMERAL = re.compile(r"[0-9]{1,300}(?:p[0-9]{1,300}|by[1-9][0-9]{0,300})?")


@lru_cache(maxsize=20_000)
def symbol_for(word: str) -> str:
    """A name that is safe in a formula. Different words get different names, but for case and hyphens."""
    name = word.lower()
    if not name.isalnum():
        name = re.sub(r"\W", lambda match: f"_u{ord(match.group()):x}_", re.sub(r"[- ]", "_", name))
    if name in KEYWORDS or _LOOKS_LIKE_VARIABLE.fullmatch(name) or not name[:1].isalpha():
        return "_" + name
    return name


def word_for(symbol: str) -> str:
    return symbol.removeprefix("_").lower()


def is_reserved(symbol: str) -> bool:
    return symbol in EVENT_PREDICATES or symbol in NUMBER_FUNCTIONS or symbol in (AT_LEAST, LESS)


def numeral(value: Fraction | int) -> Term:
    """NLTK's syntax has no decimal point or fraction bar, so 2.5 is spelt 2p5, and a third 1by3."""
    if value < 0:
        return atom(MINUS, Const("0"), numeral(-value))
    above, below = value.numerator, value.denominator
    places = below.bit_length()
    if 10**places % below:
        return Const(f"{above}by{below}")
    whole, decimals = divmod(above * 10**places // below, 10**places)
    return Const(f"{whole}p{decimals:0{places}}".rstrip("0") if decimals else str(whole))


def number_of(term: Term) -> Fraction | None:
    is_numeral = isinstance(term, Const) and _NUMERAL.fullmatch(term.name)
    return Fraction(name_of(term).replace("p", ".").replace("by", "/")) if is_numeral else None
