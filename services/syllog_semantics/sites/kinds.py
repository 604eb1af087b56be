"""Which of a site's types a noun covers: by its name, the rule book, our own list, or WordNet."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from syllog.lexical.morphology import lemmatise
from syllog.lexical.taxonomy.links import load_wordnet
from syllog.meaning.norms import Term
from syllog.meaning.site_vocabulary import Vocabulary
from syllog_semantics.sites.words import LEXICON, first_of_group, headed, listed, stems

Key = tuple[str, ...]
PERSON, MACHINE, PLACE, ITEM = SORTS = [stems(word) for word in ("person", "machine", "place", "item")]
ROBOT, THING = stems("robot"), stems("thing")

_TABLE = LEXICON["kinds"]
_SAME = {stems(word): stems(first) for word, first in first_of_group(_TABLE["same"]).items()}
_WIDE = {stems(word): stems(sort) for sort, words in headed(_TABLE["wide"]).items() for word in words}
_UNDER = {stems(kind): {stems(word) for word in words} for kind, words in headed(_TABLE["under"]).items()}
_LISTED = {*_SAME, *_WIDE, *_UNDER, *(word for words in _UNDER.values() for word in words), THING}
_MACHINE_ATTRIBUTES = set(listed(_TABLE["machine_attributes"]))
_WORDNET_SORTS = {"person.n": PERSON, "room.n": PLACE, "area.n": PLACE, "way.n": PLACE, "location.n": PLACE}
_WORDNET_SORTS |= {"vehicle.n": MACHINE, "machine.n": MACHINE, "container.n": ITEM, "structure.n": PLACE}


class Kind(NamedTuple):
    word: str
    types: tuple[str, ...]
    doubtful: tuple[str, ...]
    complete: bool
    is_matched: bool


def kind_key(words: str | Sequence[str]) -> Key:
    key = stems(words)
    return _SAME.get(key, key)


def singular(words: str) -> str:
    *rest, last = words.split() or [""]
    if last[:-1].isupper() and len(last) > 2 and (last.endswith("s") or len(last) < 5):
        return " ".join([*map(str.lower, rest), last.removesuffix("s")])
    return " ".join([*map(str.lower, rest), lemmatise(last, "NNS")])


@lru_cache(maxsize=8192)
def _above(key: Key) -> frozenset[Key]:
    """Itself, its head noun, and all that our list puts over them."""
    found = {key, *(_SAME.get(key[start:], key[start:]) for start in range(1, len(key)))}
    for kind, words in _UNDER.items():
        if kind not in found and not words.isdisjoint(found):
            found |= _above(kind)
    return frozenset(found)


def _wordnet_kinds(name: str) -> set[str]:
    words = singular(name).lower().split()
    entries = [entry for entry in ("_".join(words), words[-1]) if f"{entry}.n" in load_wordnet()]
    return set(load_wordnet().implications(f"{entries[0]}.n")) if entries else set()


class Kinds:
    def __init__(self, vocabulary: Vocabulary, terms: Sequence[Term]) -> None:
        self._types = {name: kind_key(name) for name in vocabulary.types if stems(name)}
        self._complete = {kind_key(name) for name in vocabulary.complete}
        self._members: dict[Key, list[str]] = {}
        self._closed: set[Key] = set()
        self._spelling = {key: name for name, key in self._types.items()}
        for term in terms:
            if term.sort in ("kind", "wider_kind"):
                self._members.setdefault(key := kind_key(term.words), []).extend(term.kinds)
                self._closed |= {key} if term.sort == "kind" else set()
        self._powered = {
            one.type
            for one in vocabulary.attributes
            if one.name == "charging"
            or (one.sort == "measure" and not _MACHINE_ATTRIBUTES.isdisjoint(one.name.split()))
            if ITEM not in _above(kind_key(one.type))
        }
        named = {kind_key(member) for members in self._members.values() for member in members}
        self._own = {*self._types.values(), *self._complete, *self._members, *named}
        self._heads = {key[start:] for key in self._types.values() for start in range(1, len(key))}
        self._kinds: dict[str, Kind] = {}
        self._sorts: dict[str, Key | None] = {}

    def cost(self, words: Sequence[str]) -> float | None:
        """Of reading the words as a noun, if they are one that the site or our list has."""
        key = kind_key(words)
        return 0.0 if key in self._own else 0.3 if key in self._heads else 1.0 if key in _LISTED else None

    def is_own(self, words: str) -> bool:
        return kind_key(words) in self._own or kind_key(words) in self._heads

    def is_mover(self, name: str) -> bool:
        """Whether it is a robot or a vehicle."""
        return name in self._powered or any(
            name in self[word].types or kind_key(word) in _above(kind_key(name))
            for word in ("robot", "vehicle")
        )

    def is_inert(self, name: str) -> bool:
        """Whether our own list has it as a place or an item. WordNet may take a robot for either."""
        key = kind_key(name)
        return self.sort(name) in (PLACE, ITEM) and not _above(_WIDE.get(key, key)).isdisjoint((PLACE, ITEM))

    def is_type(self, words: str) -> bool:
        return kind_key(words) in self._spelling

    def sort(self, name: str) -> Key | None:
        """Person, machine, place or item."""
        if name not in self._sorts:
            self._sorts[name] = self._sort(name)
        return self._sorts[name]

    def _sort(self, name: str) -> Key | None:
        key = kind_key(name)
        if name in self._powered:
            return MACHINE
        wider = [kind for kind, members in self._members.items() if key in map(kind_key, members)]
        for known in (*wider, key):
            if found := [sort for sort in SORTS if sort in _above(_WIDE.get(known, known))]:
                return found[0]
        return next((sort for word, sort in _WORDNET_SORTS.items() if word in _wordnet_kinds(name)), None)

    def __getitem__(self, words: str) -> Kind:
        if words not in self._kinds:
            self._kinds[words] = self._kind(words)
        return self._kinds[words]

    def _kind(self, words: str) -> Kind:
        key = kind_key(words)
        word = self._spelling.get(key, singular(words))
        types = self._covered(key, word, set())
        if key == ROBOT and key not in self._spelling and key not in self._closed:
            # With no better candidates, it must mean the site's machines.
            types |= {
                name
                for name in self._types
                if self._is_agent_noun(name) or (not types and self.sort(name) == MACHINE)
            }
        doubtful: list[str] = []
        is_general = key in _UNDER or key in _WIDE
        if key not in self._closed and key not in self._spelling and (is_general or key not in self._own):
            own = self.sort(word)
            doubtful = [name for name in self._types if name not in types and self._may_be(name, key, own)]
        is_matched = bool(types) or key in self._own or not self._types
        complete = self._is_complete(key, word, set())
        return Kind(word, tuple(dict.fromkeys([*sorted(types), word])), tuple(doubtful), complete, is_matched)

    def _is_agent_noun(self, name: str) -> bool:
        return (
            name.endswith(("er", "or"))
            and _above(kind_key(name)).isdisjoint(SORTS)
            and self.sort(name) in (None, MACHINE)
        )

    def _may_be(self, name: str, key: Key, sort: Key | None) -> bool:
        is_sure = (
            key in _LISTED or key[-1:] in _LISTED or sort == PERSON
        )  # WordNet's other guesses may be far off
        if sort and is_sure and self.sort(name) not in (None, sort):
            return False
        is_plain_noun = not self._is_agent_noun(name) and bool(_wordnet_kinds(name))
        if key == ROBOT and len(self._members.get(key, ())) > 1 and is_plain_noun:
            # The rule book lists its robots, and a log is not among them.
            return stems("vehicle") in _above(kind_key(name))
        # A rule book that names the two apart does not mean one by the other.
        return not (
            key in self._complete and self._types[name] in _LISTED and not self._covers_sort(key, name)
        )

    def _covers_sort(self, key: Key, name: str) -> bool:
        return key == ROBOT and self.sort(name) == MACHINE

    def _covered(self, key: Key, word: str, seen: set[Key]) -> set[str]:
        if key in seen:
            return set()
        seen.add(key)
        found = {name for name, own in self._types.items() if own == key or key == THING}
        for member in self._members.get(key, ()):
            found |= self._covered(kind_key(member), singular(member), seen)
        if key in self._closed:
            return found
        for name, own in self._types.items():
            if key in self._spelling:
                is_covered = own[-len(key) :] == key or (key in (ROBOT, PERSON) and key in _above(own))
            else:
                is_covered = self._is_under(name, own, key, word)
            if is_covered:
                found.add(name)
        for kind in self._members.keys() - seen:
            if key in _above(kind) and key not in self._spelling:
                found |= self._covered(kind, " ".join(kind), seen)
        return found

    def _is_under(self, name: str, own: Key, key: Key, word: str) -> bool:
        if key in _above(own) or (key == ROBOT and name in self._powered):
            return True
        if (sort := _WIDE.get(key, key)) in SORTS:
            return self.sort(name) == sort or (key in _WIDE and sort == ITEM and self.sort(name) is None)
        is_alike = self.sort(name) == self.sort(word) or not self.sort(word)
        return (
            key not in self._own
            and is_alike
            and f"{word.lower().replace(' ', '_')}.n" in _wordnet_kinds(name)
        )

    def _is_complete(self, key: Key, word: str, seen: set[Key]) -> bool:
        if key in self._complete:
            return True
        if key in seen:
            return False
        members = self._members.get(key, ()) if key in self._closed else ()
        if members and all(self._is_complete(kind_key(one), one, seen | {key}) for one in members):
            return True
        wider = [kind for kind, members in self._members.items() if key in map(kind_key, members)]
        if any(kind in self._complete for kind in wider):
            return True
        # "Dock", where the only docks that the site speaks of are charging docks.
        compounds = [own for own in self._types.values() if own[-len(key) :] == key]
        return bool(compounds) and key not in self._spelling and self._complete.issuperset(compounds)
