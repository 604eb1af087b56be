"""Narrows some things to those that the words around a noun describe."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile

from syllog import deadline
from syllog.lexical import function_words
from syllog.lexical.amounts import find_amounts
from syllog.lexical.function_words import listed
from syllog.lexical.morphology import lemmatise
from syllog.meaning.phrases import Word
from syllog.meaning.quantities import Quantity
from syllog_robot import vocabulary
from syllog_robot.things.attributes import Rows, measure_of
from syllog_robot.things.directory import Directory
from syllog_robot.things.names import TABLE, Key, key_of

# Whether the rule book makes each thing so, for a word that it defines.
Definitions = Callable[[Sequence[str], str], Sequence[bool | None]]

CLASSES = {name: frozenset(listed(text)) for name, text in TABLE["classes"].items()}
_IGNORED = CLASSES["glue"] | CLASSES["every"] | CLASSES["some"] - {"most", "more"} | {"other", "another", ","}
_COPULAS = ("that", "which", "who", "is", "are", "'s", "'re")
_GRADERS = ("most", "more", "least", "less")
_DENIALS = function_words.NEGATIONS | {"without"}
_SCALES: dict[str, list[tuple[Key, int]]] = {}
for _scale in TABLE["scales"]:
    for _side, _sign in (("more", 1), ("less", -1)):
        for _adjective in listed(_scale[_side]):
            _attributes = [key_of(one) for one in listed(_scale["attributes"])] or [()]
            _SCALES.setdefault(_adjective, []).extend((one, _sign) for one in _attributes)


@dataclass
class Selection:
    """`is_sure` falls once a description neither holds of any of the things nor rules them out."""

    directory: Directory
    ids: list[str]
    definitions: Definitions | None = None
    is_sure: bool = True
    is_narrowed: bool = False
    _rankings: list[list[tuple[Key, int]]] = field(default_factory=list)

    @property
    def rows(self) -> Rows:
        return Rows(self.directory)

    def keep(self, test: Callable[[str], bool | None], is_denied: bool = False) -> None:
        self._keep([test(name) for name in _in_time(self.ids)], is_denied)

    def keep_related(self, relation: str, others: set[str], or_same: bool = False) -> None:
        """Most things of a large site have no link to the others, and are not looked at."""
        rows = self.rows

        def test(name: str) -> bool | None:
            return (or_same and name in others) or rows.is_related(name, relation, others)

        near = (
            self.directory.linked_to(others)
            | others
            | {one for other in others for one in rows.targets(other)}
        )
        if related := [name for name in self.ids if name in near and test(name)]:
            self.ids, self.is_narrowed = related, True
        else:
            self.keep(test)

    def _keep(self, verdicts: Sequence[bool | None], is_denied: bool) -> None:
        pairs = list(zip(self.ids, verdicts, strict=True))
        if is_denied and True in verdicts:  # "not the red one" is any other
            self.ids = [name for name, verdict in pairs if not verdict]
        elif (not is_denied) in verdicts:
            self.ids = [name for name, verdict in pairs if verdict is (not is_denied)]
        else:
            self.ids, self.is_sure = [name for name, verdict in pairs if verdict is None], False
        self.is_narrowed = True

    def describe(self, words: Sequence[Word]) -> None:
        """The words before a noun, or those of one phrase after it."""
        is_denied = any(word.form in _DENIALS and not word.kind for word in words)
        rest = self._after_amounts(
            [word for word in words if word.kind or word.form not in _DENIALS], is_denied
        )
        forms = [word.form for word in rest if not word.kind]
        plain = [form for form in forms if form not in _IGNORED]
        if (
            len(plain) < len(forms) == len(rest)
            and plain
            and forms[0] not in CLASSES["every"]
            and self._is_flag(forms, is_denied)
        ):  # "out of service"
            plain = []
        for name in (word for word in rest if word.kind):
            is_subject = rest[0].form in ("that", "which") and name is rest[1]  # "that AMR-7 is carrying"
            is_verbal = name is rest[-1] or is_subject
            self._relate(name, tuple(plain) if is_verbal else (), is_subject, is_denied)
            plain = [] if is_verbal else plain
        if not is_denied:
            plain = self._after_ranking(plain)
        if len(plain) > 1 and self._is_flag(plain, is_denied):
            return
        if (is_denied and len(plain) > 1) or "or" in plain:
            self.is_sure = False
            return
        for form in plain:
            self._qualify(form, is_denied)

    def rank(self) -> None:
        """Superlatives come last, since they compare only the things that fit the rest."""
        rows = self.rows
        for scales in self._rankings if len(self.ids) > 1 else ():
            for attribute, sign in scales:
                measures = [rows.measure(name, attribute) for name in self.ids]
                if all(measures) and len({one[1] for one in measures if one}) == 1:
                    values = [sign * one[0] for one in measures if one]
                    top = max(values)
                    self._keep([value == top for value in values], False)
                    break
            else:
                self.is_sure = False

    def _is_flag(self, forms: Sequence[str], is_denied: bool) -> bool:
        """Applies words that are one quality together, if they are: "out of service", "low on charge"."""
        phrase = " ".join(dropwhile(_COPULAS.__contains__, forms))
        verdicts = self._verdicts(phrase) if len(key_of(phrase)) > 1 else []
        if is_known := any(verdict is not None for verdict in verdicts):
            self._keep(verdicts, is_denied)
        return is_known

    def _verdicts(self, quality: str) -> Sequence[bool | None]:
        rows, key = self.rows, key_of(quality)
        verdicts = [rows.is_so(name, key) for name in _in_time(self.ids)]
        is_silent = all(verdict is None for verdict in verdicts)
        return self.definitions(self.ids, quality) if self.definitions and is_silent else verdicts

    def _relate(self, name: Word, relation: Key, is_inverse: bool, is_denied: bool) -> None:
        """ "The kitchen lights", "Walter's room", "carried by AMR-7"."""
        rows, others = self.rows, set(self.directory.named(key_of(name.text)))
        if relation:
            self.keep(lambda one: rows.has_link(one, relation, others, is_inverse), is_denied)
        elif is_denied:
            self.keep(lambda one: one in others or rows.is_related(one, "", others), is_denied)
        else:
            self.keep_related("", others, or_same=True)

    def _qualify(self, form: str, is_denied: bool) -> None:
        if not key_of(form):
            return
        verdicts = self._verdicts(form)
        if form not in vocabulary.EMPTY_ADJECTIVES or any(verdict is not None for verdict in verdicts):
            self._keep(verdicts, is_denied)

    def _after_amounts(self, words: list[Word], is_denied: bool) -> list[Word]:
        """ "The 1 hour timer", "over 500 kg", "with six seats". Gives the words that are left."""
        said = ["it" if word.kind else word.text for word in words]
        found = find_amounts(said)
        if len(found) != 1 or not isinstance(quantity := found[0].value, Quantity):
            return words
        rows, end = self.rows, found[0].end
        counted = key_of(words[end].text) if quantity.unit is None and end < len(words) else ()
        if quantity.unit is None and not (counted and any(rows.measure(name, counted) for name in self.ids)):
            return words
        rest = words[: found[0].start] + words[end + bool(counted) :]
        signs = {word: sign for word in rest if (sign := _direction(word.form))}
        wanted, (value, unit) = set(signs.values()) or {0}, measure_of(quantity)

        def test(name: str) -> bool | None:
            own = rows.measure(name, counted) if counted else None
            measures = [own[0]] if own else [] if counted else rows.measures(name, unit)
            return {(measures[0] > value) - (measures[0] < value)} == wanted if len(measures) == 1 else None

        self.keep(test, is_denied)
        return [word for word in rest if word not in signs]

    def _after_ranking(self, forms: list[str]) -> list[str]:
        for index, form in enumerate(forms):
            if scales := _SCALES.get(_graded(form)):
                rows, after = self.rows, tuple(forms[index + 1 :])
                general = [sign for attribute, sign in scales if not attribute]
                if general and after and any(rows.measure(name, after) for name in self.ids):
                    self._rankings.append([(after, general[0])])  # "the lowest battery"
                    return forms[:index]
                if general and after[:1] and form in _GRADERS and after[0] in _SCALES:  # "the least full"
                    ranking = [(attribute, sign * general[0]) for attribute, sign in _SCALES[after[0]]]
                    self._rankings.append([scale for scale in ranking if scale[0]])
                    return forms[:index] + list(after[1:])
                self._rankings.append([scale for scale in scales if scale[0]])
                return forms[:index] + list(after)
        return forms


def _in_time(ids: Sequence[str]) -> Iterator[str]:
    for name in ids:
        deadline.check()
        yield name


def _graded(form: str) -> str:
    """The adjective of a comparative or superlative, or nothing."""
    if form in _GRADERS:
        return form
    tag = "JJS" if form.endswith("est") else "JJR" if form.endswith("er") else ""
    stem = lemmatise(form, tag) if tag else ""
    return stem if stem != form else form.removesuffix("est").removesuffix("er")


def _direction(form: str) -> int:
    if form in CLASSES["more_than"] or form in CLASSES["less_than"]:
        return 1 if form in CLASSES["more_than"] else -1
    return _SCALES[stem][0][1] if (stem := _graded(form)) in _SCALES else 0
