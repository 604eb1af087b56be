"""What a thing's row says of it. Each test gives None where the row does not say."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from syllog.lexical import function_words
from syllog.lexical.amounts import parse_quantity
from syllog.lexical.function_words import listed
from syllog.lexical.morphology import lemmatise
from syllog.meaning.quantities import CELSIUS, DEGREES, Quantity
from syllog.models.sites import AttributeValue
from syllog_robot.things.directory import Directory
from syllog_robot.things.names import TABLE, Key, key_of

Measure = tuple[float, str | None]  # a value and its base unit

_RELATIONS = {name: {key_of(one) for one in listed(group)} for name, group in TABLE["relations"].items()}
_PAIRS = [pair.split() for pair in listed(TABLE["opposites"]["pairs"])]
_LOOSE = frozenset(listed(TABLE["classes"]["loose_relations"]))
_DEEPEST = 20


class Rows:
    def __init__(self, directory: Directory) -> None:
        self._directory, self._things = directory, directory.things

    def is_so(self, name: str, quality: Key) -> bool | None:
        """By a flag ("empty": true), a value ("colour": "red") or a word of its names."""
        opposites = _opposites(quality)
        for attribute, value in self._things[name].attributes.items():
            if isinstance(value, bool):
                if (flag := _flag(attribute)) == quality or flag in opposites:
                    return value == (flag == quality)
            elif isinstance(value, str) and value not in self._things:
                if (stated := key_of(value)) in opposites or stated == ("not", *quality):
                    return False
                if set(quality) <= set(stated) and "not" not in stated:
                    return True
        words = self._directory.words_of(name)
        return all(part in words or f"{part}s" in words for part in quality) or None

    def is_related(self, name: str, relation: str, others: Collection[str]) -> bool | None:
        key = key_of(relation)
        if not relation or relation in _LOOSE:
            is_linked = any(other in others for _, other in self._links(name)) or self._is_within(
                name, others
            )
            return is_linked or any(name == one for other in others for _, one in self._links(other)) or None
        if key in _RELATIONS["within"] and self._is_within(name, others):
            return True
        same = {key}.union(*(group for group in _RELATIONS.values() if key in group))
        linked = [other for how, other in self._links(name) if how in same or how[-len(key) :] == key]
        if any(other in others for other in linked):
            return True
        links = (link for other in others for link in self._links(other))
        if key in _RELATIONS["near"] and any(one == name and how in same for how, one in links):
            return True  # nearness holds both ways
        return False if linked else None

    def has_link(self, name: str, words: Key, others: Collection[str], is_inverse: bool) -> bool | None:
        """For "carried by AMR-7", by an attribute of either: "carried by", or the other's "carrying"."""
        verb, is_inverse = _verb(words), is_inverse or words[-1] == "by"
        own = [
            other for how, other in self._links(name) if (_verb(how), how[-1] == "by") == (verb, is_inverse)
        ]
        theirs = [
            one
            for other in others
            for how, one in self._links(other)
            if (_verb(how), how[-1] == "by") == (verb, not is_inverse)
        ]
        return (name in theirs or any(other in others for other in own)) if own or theirs else None

    def measure(self, name: str, attribute: Key) -> Measure | None:
        """Of the attribute whose name has these words: "battery" finds "battery level"."""
        found = [value for one, value in self._things[name].attributes.items() if _has_words(one, attribute)]
        return _measure(found[0]) if len(found) == 1 else None

    def measures(self, name: str, base_unit: str | None) -> list[float]:
        found = map(_measure, self._things[name].attributes.values())
        return [one[0] for one in found if one and one[1] == base_unit]

    def targets(self, name: str) -> list[str]:
        return [other for _, other in self._links(name)]

    def _links(self, name: str) -> Iterator[tuple[Key, str]]:
        thing = self._things.get(name)
        for attribute, value in thing.attributes.items() if thing else ():
            for other in value if isinstance(value, list) else [value]:
                if isinstance(other, str) and other in self._things:
                    yield key_of(attribute) or ("",), other

    def _is_within(self, name: str, places: Collection[str]) -> bool:
        inner: Sequence[str] = [name]
        for _ in range(_DEEPEST):
            inner = list({o for one in inner for how, o in self._links(one) if how in _RELATIONS["within"]})
            if not inner or any(place in places for place in inner):
                break
        return any(place in places for place in inner)


def measure_of(quantity: Quantity) -> Measure:
    return float(quantity.value), CELSIUS if quantity.base_unit == DEGREES else quantity.base_unit


@lru_cache(maxsize=4096)
def _verb(words: Key) -> Key:
    forms = (
        (word, "VBG" if word.endswith("ing") else "VBZ" if word.endswith("s") else "VBN") for word in words
    )
    return tuple(lemmatise(*form) for form in forms if form[0] not in function_words.ROLES)


def _measure(value: AttributeValue) -> Measure | None:
    if isinstance(value, str):
        return _parsed(value)
    return (value, None) if isinstance(value, int | float) and not isinstance(value, bool) else None


@lru_cache(maxsize=65_536)
def _parsed(text: str) -> Measure | None:
    quantity = parse_quantity(text)
    return measure_of(quantity) if quantity else None


@lru_cache(maxsize=4096)
def _has_words(attribute: str, words: Key) -> bool:
    return {lemmatise(word, "NNS") for word in words} <= {
        lemmatise(word, "NNS") for word in key_of(attribute)
    }


@lru_cache(maxsize=4096)
def _flag(attribute: str) -> Key:
    key = key_of(attribute)
    return key[1:] if key[:1] in (("is",), ("has",)) else key


@lru_cache(maxsize=4096)
def _opposites(quality: Key) -> frozenset[Key]:
    word = " ".join(quality)
    paired = {(pair[1 - pair.index(word)],) for pair in _PAIRS if word in pair}
    if quality[0] == "non":
        return frozenset([quality[1:]])
    return frozenset({(word[2:],) if word.startswith("un") else (f"un{word}",), *paired})
