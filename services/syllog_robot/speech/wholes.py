"""Finds the names and numbers in a text, so that no later stage takes one apart.

"Will", "ER" and "goods in" may be names, and the "oh" of "three oh five" is no hesitation.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from syllog import deadline
from syllog.errors import LimitExceeded
from syllog.lexical import function_words
from syllog.lexical.amounts import read_amount
from syllog.lexical.function_words import listed
from syllog.lexical.ids import read_id
from syllog.lexical.morphology import lemmatise
from syllog.lexical.numbers import CARDINAL_WORDS, parse_number
from syllog.lexical.pieces import Found
from syllog.limits import MAX_TOKENS
from syllog.meaning.clauses import Whole
from syllog.meaning.quantities import Amount, Quantity
from syllog_robot.things.directory import Directory, number_in
from syllog_robot.things.names import Key, key_of
from syllog_robot.vocabulary import read_table

CLASSES = {name: frozenset(listed(text)) for name, text in read_table("speech")["classes"].items()}
HESITATION = re.compile("|".join(read_table("speech")["hesitation"]["patterns"]), re.IGNORECASE)
_TOKEN = re.compile(r"(?:(?<!\S)[-+.])?\w(?:[\w-]|['’](?!s\b)|[.,:/](?=\d)|\.(?=[^\W\d]{2}))*|['’]s\b|\S")
_PREPOSITIONS = frozenset(word for word in function_words.ROLES if " " not in word) | function_words.PARTICLES
_PRONOUNS = CLASSES["subjects"] | function_words.ANAPHORS | function_words.SPEAKERS
_FUNCTION_WORDS = (
    _PREPOSITIONS
    | _PRONOUNS
    | CLASSES["auxiliaries"]
    | CLASSES["openers"]
    | function_words.DETERMINERS
    | function_words.HARMLESS
    | function_words.NEGATIONS
    | function_words.SUBORDINATORS
    | function_words.UNIVERSALS
    | function_words.DIRECTIONS.keys()
)
_ARTICLES = function_words.DETERMINERS - {"that", "this", "her"}
_INSIDE_A_NAME = (
    "and",
    "number",
    "dash",
    "hyphen",
    "double",
    "triple",
    "oh",
)  # they may turn out to be silent
_LONGEST_NAME, _LONGEST_NUMBER = 10, 20  # in words


@dataclass(frozen=True)
class Setting:
    """What the hearer knows beforehand."""

    is_verb: Callable[[str], bool] = lambda _: False
    directory: Directory | None = None
    is_person: Callable[[str], bool] = lambda _: False  # by the noun for a type
    own_names: frozenset[Key] = frozenset()  # what the robot is called
    in_dialogue: bool = False
    is_asked: bool = False  # a question waits for its answer


class WholeFinder:
    def __init__(self, text: str, setting: Setting) -> None:
        self._text, self._setting = text, setting
        self._tokens = list(_TOKEN.finditer(text))
        self._said = [token[0] for token in self._tokens]
        self._forms = [word.lower() for word in self._said]
        self._name_end, self._last_name = -1, ""

    def find(self) -> Iterator[Whole]:
        """In order. Numbers of one word are among them."""
        if sum(map(self._is_number, range(len(self._forms)))) > MAX_TOKENS:
            raise LimitExceeded(
                "too_many_items", f"the text has more than {MAX_TOKENS} number words, the limit"
            )
        runs = groupby(range(len(self._forms)), self._is_number)
        if any(is_number and len(list(run)) > _LONGEST_NUMBER for is_number, run in runs):
            raise LimitExceeded(
                "number_too_long", f"the text has more than {_LONGEST_NUMBER} numbers in a row, the limit"
            )
        index = 0
        while index < len(self._tokens):
            deadline.check()
            end, kind = self._name(index) or (self._number_end(index), "")
            text = ""
            if not kind and end > index and (listed := self._listed_name(index, self._id_end(index))):
                (text, kind), end = listed, self._id_end(index)
            if end > index:
                start, stop = self._tokens[index].start(), self._tokens[end - 1].end()
                yield Whole(start, stop, text or self._text[start:stop], kind)
                if kind:
                    self._name_end, self._last_name = end, text or self._text[start:stop]
            index = max(end, index + 1)

    def _form(self, index: int) -> str:
        return self._forms[index] if 0 <= index < len(self._forms) else ""

    def _before(self, index: int) -> str:
        while index and HESITATION.fullmatch(self._form(index - 1)):
            index -= 1
        return self._form(index - 1)

    def _opens_clause(self, index: int) -> bool:
        before = self._before(index)
        is_infinitive = before == "to" and self._form(index - 2) in CLASSES["before_infinitive"]
        return not before.isalnum() or before in CLASSES["openers"] or is_infinitive

    def _ends_phrase(self, index: int) -> bool:
        """Whether no noun phrase goes on, or begins, at this word."""
        form = self._form(index)
        opens_noun = (
            form in function_words.DETERMINERS or form in _PRONOUNS or form in function_words.UNIVERSALS
        )
        return not form[:1].isalnum() or (form in _FUNCTION_WORDS and not opens_noun)

    def _name(self, start: int) -> tuple[int, str] | None:
        directory = self._setting.directory
        if directory and self._form(start) != "the" and self._form(start)[0].isalnum():
            for end, key in reversed(list(self._keys(start, directory))):
                ids = directory.named(key)
                is_bare = all(part.isdigit() for part in key) or len(directory.of_type(key)) > 1
                if ids and not is_bare and self._is_used_as_name(start, end):
                    kind = directory.type_of(ids[0])[-1]
                    is_common = end == start + 1 and self._before(start) in _ARTICLES
                    is_common &= self._said[start].title() in (directory.things[ids[0]].aliases or ())
                    if not (is_common and self._setting.is_person(kind)):  # "the bill" is not Bill
                        return end, kind
        return (start + 1, self._form(start)) if self._is_abbreviation(start) else None

    def _listed_name(self, start: int, end: int) -> tuple[str, str] | None:
        """The "six" of "rooms four and six", as a name and its type."""
        directory, opener = self._setting.directory, self._last_name.partition(" ")[0].lower()
        is_listed = start - 1 == self._name_end and self._form(start - 1) in ("and", "or", ",")
        if (
            not directory
            or end == start
            or not is_listed
            or not self._ends_phrase(end)
            or self._is_count(start)
        ):
            return None
        name = " ".join([lemmatise(opener, "NNS"), *self._said[start:end]])
        ids = directory.named(key_of(name)) if number_in(key_of(self._last_name)) else []
        return (name, directory.type_of(ids[0])[-1]) if ids else None

    def _keys(self, start: int, directory: Directory) -> Iterator[tuple[int, Key]]:
        """Those of the ever longer spans that begin here and could be a name."""
        for end in range(start + 1, min(start + _LONGEST_NAME, len(self._said)) + 1):
            last = self._forms[end - 1]
            if last in (",", ";", "!", "?"):
                return
            if last[-1].isalnum():
                key = key_of(" ".join(self._said[start:end]))
                if directory.may_go_on(key):
                    yield end, key
                elif last not in _INSIDE_A_NAME:
                    return

    def _is_abbreviation(self, index: int) -> bool:
        """A hesitation or an "or" where only a name can stand: "to the er", "Mr Oh", "call ER"."""
        form, before = self._form(index), self._form(index - 1)
        if form != "or" and not HESITATION.fullmatch(form):
            return False
        if self._said[index].isupper() and not self._text.isupper() and before.isalpha():
            return form != "or" or before == "the" or before in _PREPOSITIONS
        following = self._form(index + 1)
        is_last = self._ends_phrase(index + 1) and following not in _PREPOSITIONS
        if following == ",":
            is_last = self._ends_phrase(index + 2)
        is_place = (
            form in CLASSES["abbreviations"] and before == "the" and self._form(index - 2) in _PREPOSITIONS
        )
        return is_last and (is_place or (before in function_words.TITLES and form == "oh"))

    def _is_used_as_name(self, start: int, end: int) -> bool:
        first, last, before = self._form(start), self._form(end - 1), self._before(start)
        following = self._form(end)
        if not self._keeps_its_number(start, end):
            return False
        if self._setting.is_verb(first) and self._opens_clause(start) and self._said[start] == first.lower():
            is_alone = self._ends_phrase(end) and (end > start + 1 or following not in _PREPOSITIONS)
            is_listed = before in ("and", "or", ",") and self._name_end >= start - 2 >= 0
            has_amount = end > start + 1 and self._has_unit(end)
            is_expected = end > start + 1 or is_listed or (self._setting.in_dialogue and not following)
            return has_amount or (is_alone and is_expected) or following in CLASSES["auxiliaries"]
        is_governed = before in _PREPOSITIONS or before == "the" or self._setting.is_verb(before)
        if end > start + 1:
            if first in _PREPOSITIONS and not (is_governed or self._opens_clause(start)):
                return False
            return last not in _PREPOSITIONS or self._ends_phrase(end)
        if first not in _FUNCTION_WORDS and not HESITATION.fullmatch(first):
            return True
        if first in CLASSES["auxiliaries"]:
            asks = self._opens_clause(start) and following in function_words.DETERMINERS
            is_auxiliary = asks or following in CLASSES["subjects"] or following in ("not", "be", "have")
            return not is_auxiliary and (
                is_governed or self._opens_clause(start) or before in CLASSES["cues"]
            )
        if first in _PRONOUNS or first in _PREPOSITIONS:
            return before == "the" or (
                self._said[start].isupper() and len(first) > 1 and not self._text.isupper()
            )
        opens_object = following in function_words.DETERMINERS or self._is_number(end)
        is_whole_phrase = self._ends_phrase(end) or (opens_object and first in ("a", "an") and len(first) > 1)
        is_answer = (
            self._setting.in_dialogue and self._opens_clause(start) and following in ("", ".", "please")
        )
        return is_whole_phrase and (is_governed or is_answer or following in CLASSES["auxiliaries"])

    def _keeps_its_number(self, start: int, end: int) -> bool:
        """Room 100 is not in "room one hundred and six", nor pallet 2 in "move the pallet two metres"."""
        first = next((index for index in range(start, end) if self._is_number(index)), None)
        if first is None or not self._is_number(end - 1):
            return True
        amount = self._amount(first)
        if amount and isinstance(amount.value, Quantity) and amount.end > end:
            return False
        return self._id_end(first) <= end or self._is_count(end)

    def _amount(self, index: int) -> Found[Amount | None] | None:
        """Only the nearby words are shown to the reader, so that a long text costs no more for each."""
        first = max(index - 1, 0)
        found = read_amount(self._said[first : index + 2 * _LONGEST_NUMBER], index - first)
        return found and Found(found.value, index, first + found.end)

    def _is_number(self, index: int) -> bool:
        form = self._form(index)
        return form[:1].isdigit() or form.partition("-")[0] in CARDINAL_WORDS

    def _has_unit(self, index: int) -> bool:
        amount = self._amount(index)
        return bool(amount and amount.value and amount.value.base_unit)

    def _is_count(self, index: int) -> bool:
        """Whether a number begins here that counts or measures: the "two" of "table four two coffees"."""
        amount = self._amount(index)
        if (
            not amount
            or not isinstance(amount.value, Quantity)
            or self._form(index - 1) in ("hundred", "thousand", "oh")
        ):
            return False
        if parse_number(" ".join(self._forms[index - 1 : amount.end])) is not None:
            return False  # "twenty" and "four"
        nouns = self._forms[amount.end : amount.end + 2]
        is_plural = any(lemmatise(noun, "NNS") != noun for noun in nouns) and not self._ends_phrase(
            amount.end
        )
        return is_plural or bool(amount.value.base_unit)

    def _id_end(self, start: int) -> int:
        found = read_id(self._said[start : start + _LONGEST_NUMBER])
        return start + found.end if found else start

    def _follows_noun(self, index: int) -> bool:
        before = self._before(index)
        is_verb = self._setting.is_verb(before) and self._opens_clause(index - 1)
        return before.isalpha() and before not in _FUNCTION_WORDS and not is_verb and self._name_end != index

    def _number_end(self, start: int) -> int:
        amount = self._amount(start)
        is_letter = len(self._form(start)) == 1 and self._form(start + 1) in CARDINAL_WORDS
        if self._follows_noun(start) and (self._is_number(start) or is_letter):
            end = self._id_end(start)
            is_measure = amount and isinstance(amount.value, Quantity) and amount.end >= end
            if end > start and not is_measure and not (is_letter and self._is_count(start + 1)):
                return next((cut for cut in range(start + 1, end) if self._is_count(cut)), end)
        if amount is None or (self._form(start) in ("a", "an") and self._is_number(start + 1)):
            return start
        return max(amount.end, self._id_end(start) if amount.value is None else 0)
