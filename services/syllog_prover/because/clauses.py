"""Facts as English clauses: "crate C4 needs a hoist". What cannot be said exactly is not said at all."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from syllog.logic import times
from syllog.logic.vocabulary import (
    DEGREE,
    EVENT_PREDICATES,
    FUTURE,
    MINUS,
    NOW,
    OBJECT,
    OPAQUE_JOINT,
    PAST,
    SIZE_OF,
    SUBJECT,
)
from syllog.meaning.wording import indefinite, listed
from syllog_prover.because.names import Names, spoken
from syllog_prover.blocks import Argument, Atom, Bindings, Block, Compound, is_variable
from syllog_prover.predicates import is_compound, is_verb, size_of
from syllog_prover.search.amounts import Comparison, Grounds, number
from syllog_prover.search.measuring import MeasuringMatcher, is_of_things

LAWFUL = "Lawful"
_SOUGHT = "Sought"
_UNSAID = ("unconditional", f"provided{OPAQUE_JOINT}", LAWFUL)
_SCALE_VERBS = {"heavy": "weighs", "lasting": "takes", "expensive": "costs", "capacious_volume": "holds"}
_SCALE_NOUNS = {
    "heavy": "weight", "hot": "temperature", "fast": "speed", "tall": "height", "high": "height",
    "long": "length", "Length": "length", "wide": "width", "deep": "depth", "thick": "thickness",
    "far": "distance", "distance": "distance", "lasting": "duration", "old": "age", "late": "delay",
    "expensive": "price", "volume": "volume", "volts": "voltage", "percent": "level", "big": "size",
    "capacious": "capacity", "large": "size",
    "loud": "loudness", "strong": "strength", "bright": "brightness",
}  # fmt: skip
_RELATIONS = {"<": "less than", "<=": "at most", "=": "the same as", "!=": "not the same as"}
_CONVERSES = {"<": "more than", "<=": "at least"}
_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine"}


class _Unsayable(Exception):
    pass


class Clauses:
    def __init__(self, names: Names, matcher: MeasuringMatcher | None = None) -> None:
        self.names, self.matcher = names, matcher

    def of(self, block: Block, bindings: Bindings, worlds: Collection[Argument] = ()) -> str | None:
        """`worlds` are those of the block's things that stand for any world in which the rules are kept."""
        outer = {name: thing for name, thing in bindings.items() if name not in block.variables}
        try:
            said = self._said(block, outer, worlds, is_denied=False)
        except _Unsayable:
            return None
        return listed(said) if said and self.names.is_english() else None

    def phrase(self, variable: str, atoms: list[Atom]) -> str | None:
        """ "Two robots"."""
        try:
            return _Facts(self.names, list(map(_real, atoms)), "", is_denied=False).phrase(variable)
        except _Unsayable:
            return None

    def compared(self, comparison: Comparison, sentences: Sequence[int]) -> str | None:
        """ "The weight of B1 is more than 20 kg"."""
        left, operator, right = comparison
        if is_of_things(comparison):
            one, other = self.names.thing(left), self.names.thing(right)
            return f"{one} is {'not ' * (operator == '!=')}{other}" if one and other else None
        relation = _RELATIONS[operator]
        if number(left) is not None:
            left, relation, right = right, _CONVERSES.get(operator, relation), left
        if (limit := number(right)) is not None:
            bound = "" if operator == "=" else "not " if operator == "!=" else f"{relation} "
            return self.measuring(left, bound + self.names.amount(limit, list(sentences)))
        one, other = self.measure(left), self.measure(right)
        return f"{one} is {relation} {other}" if one and other else None

    def worked(self, comparison: Comparison, sentence: int, holds: bool = True) -> str | None:
        """With the values that settle it: "crate C4 weighs 48 kg, which is more than 20 kg"."""
        assert self.matcher
        left, operator, right = comparison
        relation = _RELATIONS[operator]
        if number(left) is not None:
            left, relation, right = right, _CONVERSES.get(operator, relation), left
        first, second = self.matcher.amounts.value(left), self.matcher.amounts.value(right)
        if not (first and second) or is_of_things(comparison):
            return self.compared(comparison if holds else comparison.opposite(), [sentence])
        one = self._amount(first.number, first.grounds, sentence)
        other = self._amount(second.number, second.grounds, sentence)
        relation = f"which is {'not ' * (not holds)}{relation}".replace("not not ", "")
        start = self.measuring(left, one)
        if second.grounds and (measure := self.measure(right)):
            other = f"{measure}, {other}"
        return f"{start}, {relation} {other}" if start else f"{one}{relation.removeprefix('which')} {other}"

    def measure(self, amount: Argument) -> str | None:
        if not isinstance(amount, Compound) or not self.names.is_english():
            return None
        if amount.function == MINUS and all(parts := [self.measure(part) for part in amount.arguments]):
            return f"the difference between {listed([str(part) for part in parts])}"
        scale, *things = ("", *amount.arguments) if amount.function == SIZE_OF else amount.arguments
        named = [self.names.thing(thing) for thing in things]
        if amount.function not in (DEGREE, SIZE_OF) or not named or not all(named):
            return None
        if not scale:
            return f"the number of {named[0]}"
        noun = _SCALE_NOUNS.get(str(scale)) or _SCALE_NOUNS.get(str(scale).partition("_")[0])
        if not noun and self.names.is_adjective(str(scale)):
            return f"how {spoken(str(scale))} {named[0]} is"
        return f"the {noun or 'amount'} of {' from '.join(map(str, named))}"

    def measuring(self, amount: Argument, value: str) -> str | None:
        if not (measure := self.measure(amount)) or not isinstance(amount, Compound):
            return None
        if amount.function == DEGREE and len(amount.arguments) == 2:
            scale, thing = str(amount.arguments[0]), self.names.thing(amount.arguments[1]) or ""
            if _SCALE_NOUNS.get(scale, "amount") in thing.split():  # "the temperature of tank 2"
                return f"{thing} is {value}"
            if scale in _SCALE_VERBS or scale == "percent" or scale not in _SCALE_NOUNS:
                return f"{thing} {_SCALE_VERBS.get(scale, 'is at')} {value}"
        return f"{measure} is {value}"

    def _amount(self, value: Fraction, grounds: Grounds, sentence: int) -> str:
        assert self.matcher
        return self.names.amount(value, [*self.matcher.premises_of(grounds), sentence])

    def _said(
        self, block: Block, bindings: Bindings, worlds: Collection[Argument], is_denied: bool
    ) -> list[str]:
        lawful = {atom.arguments[0] for atom in block.atoms if atom.predicate == LAWFUL}
        atoms, said = [], []
        for atom in block.atoms:
            arguments = tuple([bindings.get(one, one) for one in atom.arguments])
            if self.matcher and (comparison := self.matcher.comparison(atom, bindings)):
                comparison = comparison.opposite() if is_denied else comparison
                said.append(_needed(self.compared(comparison, [self.matcher.sentences[atom.predicate]])))
            elif not atom.predicate.startswith(_UNSAID):
                kept = tuple(a for a in arguments if a != _SOUGHT and a not in lawful and a not in worlds)
                atoms.append(Atom(atom.predicate, kept))
        in_rules = any(bindings.get(a, a) in worlds for atom in block.atoms for a in atom.arguments)
        modal = "may" if lawful else "must" if in_rules else ""
        said += _Facts(self.names, atoms, modal, is_denied).clauses()
        if (is_denied and len(said) != 1) or (block.denials and (is_denied or lawful)):
            raise _Unsayable
        for denial in block.denials:
            if len(denial.denials) == 1 and [atom.predicate for atom in denial.atoms] == [LAWFUL]:
                said += self._said(denial.denials[0], bindings, denial.variables, is_denied=False)
            else:
                said += self._said(denial, bindings, worlds, is_denied=True)
        return said


class _Facts:
    """Atoms about known things, and about variables, which come out as indefinites."""

    def __init__(self, names: Names, atoms: list[Atom], modal: str, is_denied: bool) -> None:
        self._names, self._modal, self._not = names, modal, " not" * is_denied
        self._left = dict.fromkeys(atoms)
        for predicate, arguments in atoms:
            is_known = predicate in EVENT_PREDICATES or size_of(predicate) or names.is_word(predicate)
            if not 0 < len(arguments) < 3 - is_verb(predicate) or OPAQUE_JOINT in predicate:
                raise _Unsayable
            if not is_known and (len(arguments) == 1 or predicate[0].isupper()):
                raise _Unsayable

    def clauses(self) -> list[str]:
        events = dict.fromkeys(a.arguments[0] for a in self._left if a.predicate in EVENT_PREDICATES)
        said = [self._event(event) for event in events]
        while self._left:
            subjects = [atom.arguments[0] for atom in self._left]
            subject = next((one for one in subjects if not is_variable(one)), None)
            related = next((a.arguments[0] for a in self._left if len(a.arguments) == 2), None)
            if subject is None and related is None:
                name = self.phrase(subjects[0])
                said.append(f"there {_be(name)}{self._not} {name}")
                continue
            subject = subject or related or ""
            name = self._head(subject)
            own = [a for a in self._about(subject) if not self._is_in_name(a, name)]
            if [atom.predicate for atom in own] == ["with"] and not (self._modal or self._not):
                said.append(f"{name} has {self.phrase(own[0].arguments[1])}")
            elif complements := [self._complement(atom) for atom in own]:
                if self._not and len(complements) > 1:
                    raise _Unsayable
                verb = f"{self._modal}{self._not} be" if self._modal else _be(name) + self._not
                said.append(f"{name} {verb} {listed(complements)}")
        return said

    def _about(self, thing: Argument, arity: int | None = None) -> list[Atom]:
        """Takes the atoms that have it first."""
        own = [a for a in self._left if a.arguments[0] == thing and arity in (None, len(a.arguments))]
        for atom in own:
            del self._left[atom]
        return own

    def _is_in_name(self, atom: Atom, name: str) -> bool:
        return len(atom.arguments) == 1 and self._names.lemma(atom.predicate).lower() in name.lower().split()

    def _complement(self, atom: Atom) -> str:
        word = self._names.lemma(atom.predicate)
        if len(atom.arguments) == 2:
            word = "at" if atom.predicate == times.AT_TIME else word
            return f"{word} {self.phrase(atom.arguments[1])}"
        if size_of(atom.predicate) or is_compound(atom.predicate):
            raise _Unsayable
        return indefinite(word) if self._names.is_noun(atom.predicate) else word

    def phrase(self, thing: Argument) -> str:
        head = self._head(thing)
        return " ".join([head, *map(self._complement, self._about(thing) if is_variable(thing) else ())])

    def _head(self, thing: Argument) -> str:
        if not is_variable(thing):
            return _needed(self._names.thing(thing))
        predicates = [atom.predicate for atom in self._about(thing, 1)]
        size = max((size_of(predicate) or 0 for predicate in predicates), default=0)
        words = sorted(
            (predicate for predicate in predicates if not size_of(predicate)),
            key=lambda predicate: (self._names.is_noun(predicate), is_compound(predicate)),
        )
        if not words or not self._names.is_noun(words[-1]):
            return " ".join(["anything" if self._not else "something", *map(self._names.lemma, words)])
        phrase = " ".join(map(self._names.lemma, words))
        if not size:
            return phrase if self._names.is_mass(words[-1]) else indefinite(phrase)
        plural = [*map(self._names.lemma, words[:-1]), self._names.written(words[-1]).lower()]
        return " ".join([_COUNTS.get(int(size), str(size)), *plural]) if size > 1 else indefinite(phrase)

    def _event(self, event: Argument) -> str:
        atoms = self._about(event)
        roles = {a.predicate: a.arguments[1:] for a in atoms if a.predicate in EVENT_PREDICATES}
        if roles.get(OBJECT) == roles.get(SUBJECT):  # "the robot stops" is also stopped
            roles.pop(OBJECT, None)
        verbs = [atom.predicate for atom in atoms if is_verb(atom.predicate)]
        subject, patient = (self.phrase(roles[r][0]) if roles.get(r) else "" for r in (SUBJECT, OBJECT))
        if len(verbs) != 1 or not (subject or patient):
            raise _Unsayable
        others = [a for a in atoms if a.predicate not in EVENT_PREDICATES and a.predicate not in verbs]
        rest = [self._complement(atom) for atom in sorted(others, key=lambda atom: -len(atom.arguments))]
        if subject:
            words = [subject, self._active(verbs[0], roles, _be(subject) == "are"), patient]
        else:
            words = [patient, self._passive(verbs[0], roles)]
        return " ".join(filter(None, [*words, *rest]))

    def _active(self, verb: str, tenses: Collection[str], is_plural: bool) -> str:
        lemma, written = spoken(verb), self._names.written(verb).lower()
        if self._modal or FUTURE in tenses:
            return f"{self._modal or 'will'}{self._not} {lemma}"
        if PAST in tenses:
            is_past = written != lemma and not written.endswith(("ing", "n", "ne", "s"))
            return written if is_past and not self._not else f"did{self._not} {lemma}"
        if NOW in tenses and written.endswith("ing") and written != lemma:
            return f"{'are' if is_plural else 'is'}{self._not} {written}"
        if self._not or is_plural:
            return f"{'do' if is_plural else 'does'} not {lemma}" if self._not else lemma
        first, *particles = lemma.split()
        return " ".join([_third_person(first), *particles])

    def _passive(self, verb: str, tenses: Collection[str]) -> str:
        written = self._names.written(verb).lower()
        if not written.endswith(("ed", "en", "wn", "rn")) or written == spoken(verb):
            raise _Unsayable
        if self._modal or FUTURE in tenses:
            return f"{self._modal or 'will'}{self._not} be {written}"
        return f"{'was' if PAST in tenses else 'is'}{self._not} {written}"


def _real(atom: Atom) -> Atom:
    return Atom(atom.predicate, tuple(argument for argument in atom.arguments if argument != _SOUGHT))


def _be(subject: str) -> str:
    first = subject.split(" ", 1)[0]
    return "are" if first.isdigit() or first in (*_COUNTS.values(), "you", "we", "they") else "is"


def _third_person(verb: str) -> str:
    if verb in ("have", "be"):
        return "has" if verb == "have" else "is"
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return f"{verb[:-1]}ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


def _needed(words: str | None) -> str:
    if words is None:
        raise _Unsayable
    return words
