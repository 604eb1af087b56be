"""The default template of any category, derived from its shape.

A frame says where a word's content goes. The content is two parameters: PROPERTY, what the word says of one
thing, and RELATION, what it says of two. So "no" or "red" needs one entry, whatever category it was given.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count

from syllog.ccg.category import Atom, Category, Functor, is_modifier, target
from syllog.logic.reduction import SOURCE, Program, compile_term
from syllog.logic.syntax import read
from syllog_semantics.composition.shapes import arguments, base

FRAME_PARAMETERS = ("PROPERTY", "RELATION", "TENSE", "FORM", SOURCE)
_Arguments = list[tuple[str, Category]]
_CONNECTIVES = {
    "and": "({} & {})", "or": "({} | {})", "nor": "(-{} & -{})",
    "and_not": "({} & -{})", "not_but": "(-{} & {})",
}  # fmt: skip
_DONE = r"\e0 x0.True"


@lru_cache(maxsize=4096)
def frame(category: Category, is_verb: bool, is_participle: bool) -> Program:
    return compile_term(read(frame_text(category, is_verb, is_participle)), FRAME_PARAMETERS)


@lru_cache(maxsize=4096)
def coordination(category: Category, connective: str) -> Program:
    return compile_term(read(coordination_text(category, connective)))


@lru_cache(maxsize=4096)
def closure(category: Category) -> Program:
    """From a phrase to the claim that something fits it."""
    claim = _Writer().complete("A", category, "x")
    return compile_term(read(r"\A.A(\x.True)" if base(category) == "NP" else rf"\A.exists x.{claim}"))


@lru_cache(maxsize=4096)
def beside(category: Category) -> Program:
    """From a formula and a phrase to the phrase with that formula claimed too."""
    return compile_term(read(rf"\B A.{_Writer().modify('A', category, lambda *_: 'B')}"))


def frame_text(category: Category, is_verb: bool, is_participle: bool) -> str:
    return _Writer().word(category, is_verb, is_participle)


def coordination_text(category: Category, connective: str) -> str:
    """A function of the right conjunct B and then the left, A."""
    if connective == "and" and is_modifier(category):
        return r"\B A M.B(A(M))"  # "in the park and near the lake" is said of one event
    slots = _Writer().name(arguments(category))
    # Shared noun phrases are bound outside, so that "a man sings and dances" has one man.
    shared = [name for name, slot in slots if base(slot) == "NP"]
    passed = [_lift(f"x{name}") if name in shared else name for name, _ in slots]
    final = ["K"] if target(category).base in ("S", "NP", "N", "PP") else []
    left, right = (_call(side, passed + final) for side in "AB")
    if target(category).base == "N" and not shared and connective in ("and", "or"):
        body = f"Conjuncts({connective.upper()},{left},{right})"  # "a man and woman" are two
    else:
        body = _CONNECTIVES[connective].format(left, right)
    for name in shared:
        body = rf"{name}(\x{name}.{body})"
    return _lambda(["B", "A", *(name for name, _ in slots), *final], body)


def _lift(variable: str) -> str:
    return rf"\F0.F0({variable})"


def _call(function: str, passed: list[str]) -> str:
    return f"{function}({','.join(passed)})" if passed else function


def _lambda(variables: list[str], body: str) -> str:
    return rf"\{' '.join(variables)}.({body})" if variables else body


def _all_of(parts: list[str]) -> str:
    return f"({' & '.join(parts)})"


def _is_phrasal(category: Category) -> bool:
    return target(category).base == "S"


class _Writer:
    def __init__(self) -> None:
        self._numbers = count(1)

    def name(self, slots: Sequence[Category]) -> _Arguments:
        return [(f"A{next(self._numbers)}", slot) for slot in slots]

    def word(self, category: Category, is_verb: bool, is_participle: bool) -> str:
        slots = self.name(arguments(category))
        names = [name for name, _ in slots]
        rest = category
        for index, (modified, slot) in enumerate(slots):
            # "help" in "help to lift" has a modifier's shape, but is a verb of its own.
            if is_modifier(rest) and not (is_verb and target(rest).base == "S" and target(rest).feature):
                own = slots[:index]
                body = self.modify(modified, slot, lambda host, who: self._said_of(host, who, own))  # noqa: B023
                return _lambda(names[: index + 1], body)
            assert isinstance(rest, Functor)
            rest = rest.result
        assert isinstance(rest, Atom)
        if rest.base == "S":
            return _lambda([*names, "K"], self._clause(rest, slots, is_verb, is_participle))
        if rest.base == "NP":
            nouns = [f"{name}(x)" for name, slot in slots if base(slot) == "N"]
            others = [(name, slot) for name, slot in slots if base(slot) != "N"]
            return _lambda([*names, "K"], rf"Q(\x.{_all_of([self._said_of('x', 'x', others), *nouns])},K)")
        if rest.base in ("N", "PP"):
            return _lambda([*names, "x"], self._said_of("x", "x", slots))
        return _lambda(names, "True")

    def modify(self, modified: str, category: Category, says: Callable[[str, str], str]) -> str:
        names = [name for name, _ in self.name(arguments(category))]
        match target(category).base:
            case "S":
                extended = rf"\e x.(K(e,x) & {says('e', 'x')})"
                return _lambda([*names, "K"], _call(modified, [*names, extended]))
            case "NP":
                extended = rf"\x.(Also({says('x', 'x')}) & K(x))"
                return _lambda([*names, "K"], _call(modified, [*names, extended]))
            case "N" | "PP":
                return _lambda([*names, "x"], _all_of([says("x", "x"), _call(modified, [*names, "x"])]))
        return modified

    def _said_of(self, host: str, subject: str, slots: _Arguments) -> str:
        """What a word says of its host: through RELATION if it has an object, else through PROPERTY."""
        parts, related = [], False
        for name, slot in slots:
            if base(slot) in ("NP", "N"):
                quantifier = name + "(" if base(slot) == "NP" else f"Q({name},"
                parts.append(rf"{quantifier}\y.{'of' if related else 'RELATION'}({host},y))")
                related = True
            elif _is_phrasal(slot):
                inside = self.complete(name, slot, subject)
                parts.append(f"exists e9.(RELATION({host},e9) & World(e9,{inside}))")
                related = True
            else:
                parts.append(self.complete(name, slot, host))
        return _all_of(parts if related else [f"PROPERTY({host})", *parts])

    def _clause(self, result: Atom, slots: _Arguments, is_verb: bool, is_participle: bool) -> str:
        has_subject = bool(slots) and base(slots[-1][1]) == "NP"
        subject, own = (slots[-1][0], slots[:-1]) if has_subject else (self._dummy(Atom("NP")), slots)
        passive = result.feature == "pss" or (result.feature == "adj" and is_participle)
        if not (is_verb or passive):
            said = self._said_of("x1", "x", own)
            return rf"({subject})(\x.exists e.(State(e,x,\x1.{said}) & K(e,x)))"

        objects = [(name, slot) for name, slot in own if base(slot) in ("NP", "N")]
        participants = [f"y{name}" for name, _ in objects]
        patients = ["x", *participants] if passive else participants
        # Of two objects the first is the recipient, as in "give the box to Ann".
        roles = [f"{'Obj' if who == patients[-1] else 'to'}(e,{who})" for who in patients]
        parts = ["PROPERTY(e)", "Passive(e,x,FORM)" if passive else "Subj(e,x)", *roles]
        for name, slot in own:
            if _is_phrasal(slot):
                parts.append(f"World(e,{self.complete(name, slot, (participants or ['x'])[-1])})")
            elif (name, slot) not in objects:
                parts.append(self.complete(name, slot, "e"))
        body = f"exists e.{_all_of([*parts, 'TENSE(e,x)', 'K(e,x)'])}"
        for (name, slot), who in zip(reversed(objects), reversed(participants), strict=True):
            body = rf"{name}(\{who}.{body})" if base(slot) == "NP" else rf"Q({name},\{who}.{body})"
        return rf"({subject})(\x.{body})"

    def complete(self, name: str, category: Category, about: str) -> str:
        """A formula from an argument: `about` is its subject, and its other gaps are left open."""
        slots = arguments(category)
        fillers = [self._dummy(slot) for slot in slots]
        if slots and base(slots[-1]) == "NP":
            fillers[-1] = _lift(about)
        final = {"S": [_DONE], "NP": [rf"\y0.of({about},y0)"], "N": [about], "PP": [about]}
        return _call(name, fillers + final.get(target(category).base, []))

    def _dummy(self, category: Category) -> str:
        if isinstance(category, Functor):
            return r"\M0.M0" if is_modifier(category) else rf"\M0.{self._dummy(category.result)}"
        return {
            "S": r"\K0.exists e0 x0.K0(e0,x0)",
            "NP": r"\K0.exists x0.K0(x0)",
            "N": r"\x0.True",
            "PP": r"\x0.True",
        }.get(category.base, "True")
