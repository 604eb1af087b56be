"""The things that a noun phrase names."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from syllog.lexical import function_words
from syllog.lexical.morphology import lemmatise
from syllog.meaning.phrases import Kind, Noun, Phrase, Phrases
from syllog_robot import vocabulary
from syllog_robot.things.descriptions import CLASSES, Definitions, Selection
from syllog_robot.things.directory import Directory, type_key
from syllog_robot.things.names import key_of

_DEFINITE = function_words.DETERMINERS - {"a", "an", "some", "any", "another"}


class Naming(Enum):
    NO_THING = auto()  # the directory has nothing of its kind: "me", "two pillows"
    CLEAR = auto()  # one thing, or all of several
    UNCLEAR = auto()  # one of several, or one that may not fit
    UNKNOWN = auto()  # a thing of a known kind, but none that is known


@dataclass(frozen=True)
class Reference:
    naming: Naming
    ids: list[str] = field(default_factory=list)
    is_sure: bool = False  # its description is known to hold of them


_NO_THING = Reference(Naming.NO_THING)


@dataclass(frozen=True)
class Description:
    """A noun phrase, the phrases after it that describe it, and those that are ruled out."""

    phrase: Phrase
    modifiers: Phrases = ()
    exclusions: tuple[Phrases, ...] = ()


@dataclass
class Lookup:
    directory: Directory
    is_a: Callable[[str, Sequence[str]], bool]
    definitions: Definitions | None = None
    recent: set[str] = field(default_factory=set)  # what "the other" is other than
    said: Sequence[tuple[int, list[str]]] = ()  # or else the things named in this utterance, by offset

    def find(self, description: Description, among: Sequence[str] | None = None) -> Reference:
        """`among` are the things that a phrase with no noun of its own chooses from: "the red one"."""
        selection = self._selected(description, among)
        if selection is None:
            return _NO_THING
        forms, noun, ids = description.phrase.forms, description.phrase.noun, selection.ids
        is_counted = noun.amount is not None and not noun.unit and bool(noun.head)
        is_indefinite = forms[0] in ("a", "an", "some") or (is_counted and forms[0] not in _DEFINITE)
        if not selection.is_sure and is_indefinite and among is None and ids and not noun.label:
            return _NO_THING  # "a paper towel" need be none of the known towels
        if noun.word == "everything" and among is None and not selection.is_narrowed:
            return _NO_THING
        if not ids:
            return Reference(Naming.UNKNOWN)
        wants_all = not CLASSES["every"].isdisjoint(forms)
        count = 2 if "both" in forms else noun.amount.number if noun.amount and is_counted else None
        if count is not None and count != len(ids):
            if is_indefinite and count != 1:  # "four cartons", of a stock
                return Reference(Naming.CLEAR, ids) if len(ids) == 1 else _NO_THING
            is_clear = False
        elif len(ids) == 1 or count:
            is_clear = True
        else:
            is_definite = forms[0] in _DEFINITE or selection.is_narrowed
            is_clear = CLASSES["some"].isdisjoint(forms) and (wants_all or (noun.is_plural and is_definite))
        return Reference(
            Naming.CLEAR if is_clear and selection.is_sure else Naming.UNCLEAR, ids, selection.is_sure
        )

    def _selected(self, description: Description, among: Sequence[str] | None) -> Selection | None:
        phrase = description.phrase
        selection = self._by_head(phrase, among, bool(description.modifiers))
        if selection is None:
            return None
        if among is not None and (chosen := _within(selection.ids, set(among))):
            selection.ids = chosen
        earlier = [ids for start, ids in self.said if start < phrase.words[0].start]
        if phrase.forms[0] in ("his", "her", "their", "its") and len(selection.ids) > 1:
            selection.keep_related("", set(earlier[-1] if earlier else self.recent))
        if "other" in phrase.forms or "others" in phrase.forms or "another" in phrase.forms:
            recent = set(earlier[-1] if earlier and set(earlier[-1]) <= set(selection.ids) else self.recent)
            selection.keep(lambda name: name not in recent)
        self._by_modifiers(selection, description.modifiers)
        for first, *rest in description.exclusions:
            ruled_out = self._selected(Description(first, tuple(rest)), selection.ids)
            if ruled_out and ruled_out.is_sure:
                names = set(ruled_out.ids)
                selection.keep(names.__contains__ if _within(selection.ids, names) else lambda _: False, True)
            elif len(selection.ids) > 1 or not phrase.head.kind:
                selection.is_sure = False
        selection.rank()
        return selection

    def _by_head(self, phrase: Phrase, among: Sequence[str] | None, is_described: bool) -> Selection | None:
        noun, directory = phrase.noun, self.directory
        words, is_sure = list(noun.modifiers), True
        if noun.head and noun.head[-1].kind:
            ids = directory.named(key_of(noun.head[-1].text))
            if not ids:
                return None
        elif noun.identifier:
            if (numbered := self._by_label(noun, among)) is None:
                return None
            ids = numbered
        elif noun.word in CLASSES["any_thing"]:
            if among is None and (noun.word not in ("one", "ones", "thing", "things", "everything")):
                return None
            ids = list(directory.things if among is None else among)
        elif ids := self._by_noun(noun.word) or self._by_definition(noun.word):
            words += noun.head[:-1]
        elif (
            noun.word in CLASSES["any_person"]
            and among is None
            and is_described
            and self._of_narrower_types("person")
        ):
            ids = self._of_narrower_types("person")
        elif among is not None:  # "red", "the heaviest"
            ids, words = list(among), [*words, *noun.head] if noun.head else list(phrase.words)
        elif noun.word and phrase.forms[0] == "the" and (ids := self._of_narrower_types(noun.word)):
            is_sure = False
        else:
            return None
        selection = Selection(directory, ids, self.definitions, is_sure)
        selection.describe(words)
        return selection

    def _by_noun(self, noun: str) -> list[str]:
        if not noun or (ids := self.directory.called(noun)):
            return ids if noun else []
        usual = vocabulary.usual_noun(noun)
        kinds = [kind for kind in self.directory.types() if vocabulary.usual_noun(kind[-1]) == usual]
        return [name for kind in kinds for name in self.directory.of_type(kind)]

    def _by_definition(self, noun: str) -> list[str]:
        """The things of the types that the rule book calls so: "vehicle" for forklifts and AMRs."""
        directory, kinds = self.directory, self.directory.types()
        if (
            not self.definitions
            or not noun.isalpha()
            or noun in function_words.SPEAKERS | function_words.PLACES
        ):
            return []
        phrase = f"a {type_key(noun)[-1]}"
        verdicts = self.definitions([directory.first_of_type(kind) for kind in kinds], phrase)
        ids = [
            name
            for kind, is_so in zip(kinds, verdicts, strict=True)
            if is_so
            for name in directory.of_type(kind)
        ]
        return (
            [name for name, is_so in zip(ids, self.definitions(ids, phrase), strict=True) if is_so]
            if ids
            else []
        )

    def _of_narrower_types(self, noun: str) -> list[str]:
        if noun in vocabulary.SLOT_KINDS and vocabulary.SLOT_KINDS[noun] != "person":
            return []
        kinds = [kind for kind in self.directory.types() if self.is_a(kind[-1], type_key(noun))]
        return [name for kind in kinds for name in self.directory.of_type(kind)]

    def _by_label(self, noun: Noun, among: Sequence[str] | None) -> list[str] | None:
        """ "Pallets seventeen", or "three oh five" alone."""
        directory, label = self.directory, key_of(noun.identifier)
        common = [
            word.form for word in noun.head[: len(noun.head) - len(noun.label)] if word.form != "number"
        ]
        singular = key_of(" ".join([*common[:-1], lemmatise(common[-1], "NNS")])) if common else ()
        if ids := directory.named(singular + label):
            return ids
        numbered = directory.numbered(label) or directory.named(label)
        if not common:
            return numbered if among is None else _within(numbered, set(among))
        kind = self._by_noun(common[-1])
        return _within(numbered, set(kind)) if kind else None

    def _by_modifiers(self, selection: Selection, modifiers: Phrases) -> None:
        modifiers = _joined(modifiers)
        for index, phrase in enumerate(modifiers):
            if (
                phrase.kind is not Kind.NOUN
                or not phrase.relation
                or not phrase.noun.head
                or phrase.noun.numeral
            ):
                selection.describe(phrase.spoken if phrase.relation != "with" else phrase.words)
                continue
            # What follows a name describes the first noun again.
            rest = () if phrase.head.kind or phrase.noun.label else modifiers[index + 1 :]
            landmark = self._selected(Description(phrase, rest), None)
            if (
                landmark is None
                or (not landmark.is_sure and phrase.relation == "with")
                or phrase.noun.word in CLASSES["any_thing"]
            ):
                selection.describe(phrase.words if phrase.relation in ("with", "in", "on") else phrase.spoken)
                continue
            selection.is_sure &= landmark.is_sure
            selection.keep_related(phrase.relation, set(landmark.ids))
            if rest:
                break


def _joined(modifiers: Phrases) -> Phrases:
    """A phrase with no preposition goes on from the last: the parser may cut "with more than four" up."""
    joined: list[Phrase] = []
    for phrase in modifiers:
        if joined and not phrase.relation and phrase.kind is not Kind.RELATIVE and not joined[-1].head.kind:
            joined[-1] = replace(joined[-1], kind=Kind.RELATIVE, words=joined[-1].words + phrase.words)
        else:
            joined.append(phrase)
    return tuple(joined)


def _within(ids: Sequence[str], allowed: Collection[str]) -> list[str]:
    return [name for name in ids if name in allowed]
