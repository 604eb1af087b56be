"""Where the words of a rule meet a site's attributes: "weighs" and "weight", "carrying" and "carried by"."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from syllog.lexical.morphology import lemmatise
from syllog.meaning import conditions as c
from syllog.meaning.conditions import Condition, Referent
from syllog.meaning.norms import Term
from syllog.meaning.site_vocabulary import IN, Attribute, Vocabulary, name_key, value_key
from syllog_semantics.sites.kinds import MACHINE, PERSON, Kinds
from syllog_semantics.sites.words import (
    LEXICON,
    first_of_group,
    groups,
    headed,
    listed,
    stem,
    stems,
    verb_forms,
)

Bag = frozenset[str]
Types = frozenset[str] | None  # None: any
_MEASURES, _STATES, _RELATIONS = LEXICON["measures"], LEXICON["states"], LEXICON["relations"]
_LIGHT = frozenset(stems("a an the is are be been being has have had its their your his her currently s any"))


class Scale(NamedTuple):
    name: str
    unit: str
    is_more: bool


class State(NamedTuple):
    """One way to read an adjective. `types` are those that can have it."""

    build: Callable[[Referent], Condition]
    types: Types
    cost: float = 0.0


class Link(NamedTuple):
    forward: tuple[str, ...]
    backward: tuple[str, ...]
    is_order: bool


def _swapped(words: tuple[str, ...], table: dict[tuple[str, ...], tuple[str, ...]]) -> tuple[str, ...]:
    """With the longest phrase of the table that it holds replaced."""
    for size in range(min(len(words), 3), 0, -1):
        for start in range(len(words) - size + 1):
            if (other := table.get(words[start : start + size])) is not None:
                return (*words[:start], *other, *words[start + size :])
    return words


def _synonyms(text: str) -> dict[tuple[str, ...], tuple[str, ...]]:
    return {stems(word): stems(first) for word, first in first_of_group(text).items() if word != first}


_SAME_STATE, _SAME_MEASURE = _synonyms(_STATES["same"]), _synonyms(_MEASURES["same"])
_OPPOSITES = [(stems(a), stems(b)) for pair in groups(_STATES["opposite"]) for a, b in (pair, pair[::-1])]
_RIVALS, _HOLDERS = groups(_STATES["rivals"]), headed(_STATES["holders"])
_PADDING, _DISTINGUISHING = (frozenset(stems(_MEASURES[name])) for name in ("padding", "distinguishing"))
_LADEN = {stems(word): name == "laden" for name in ("laden", "unladen") for word in listed(_STATES[name])}

SCALES: dict[str, list[Scale]] = {}  # by adjective
SCALE_VERBS: dict[str, Scale] = {}
for _row in _MEASURES["scales"]:
    for _side in ("more", "less"):
        for _word in listed(_row[_side]):
            SCALES.setdefault(_word, []).append(Scale(_row["name"], _row["unit"], _side == "more"))
    SCALE_VERBS |= {verb: Scale(_row["name"], _row["unit"], True) for verb in listed(_row["verbs"])}
_USUAL_MEASURE = {"kg": "weight", "degC": "temperature", "m/s": "speed", "l": "volume"}


def scales(word: str, tag: str) -> list[Scale]:
    """Of a comparative (JJR) or a superlative (JJS)."""
    is_graded = word.endswith("er" if tag == "JJR" else "est")
    return (SCALES.get(lemmatise(word, tag)) or SCALES.get(word, [])) if is_graded else []


def _content(words: Iterable[str] | str) -> tuple[str, ...]:
    return _content_of_text(words if isinstance(words, str) else " ".join(words))


@lru_cache(maxsize=16384)
def _content_of_text(text: str) -> tuple[str, ...]:
    return tuple(word for word in stems(text) if word not in _LIGHT)


def _state_bag(words: Iterable[str] | str) -> Bag:
    return _bag(_content(words))


@lru_cache(maxsize=16384)
def _bag(content: tuple[str, ...]) -> Bag:
    return frozenset(_swapped(content, _SAME_STATE))


@lru_cache(maxsize=8192)
def _measure_words(words: str) -> tuple[str, ...]:
    content = _content(words)
    core = tuple(word for word in content if word not in _PADDING) or content
    return tuple(dict.fromkeys(word for word in _swapped(core, _SAME_MEASURE) if word != "of"))


def _lemmas(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(stem(verb_forms(word)[0]) for word in words if stem(word) not in _LIGHT)


_SAME_LINK = {
    _lemmas(word.split()): _lemmas(first.split())
    for word, first in first_of_group(_RELATIONS["same"]).items()
}
_CONVERSES = {
    _lemmas(a.split()): _lemmas(b.split())
    for pair in groups(_RELATIONS["converse"])
    for a, b in (pair, pair[::-1])
}
_ORDERS, _SYMMETRIC = (
    {_lemmas(one.split()) for one in listed(_RELATIONS[name])} for name in ("orders", "symmetric")
)
CARRY = ("carry",)


def _link_key(words: Sequence[str]) -> tuple[tuple[str, ...], bool]:
    """Its lemmas, and whether it is passive."""
    is_passive = words[-1] == "by" and len(words) > 1
    lemmas = _lemmas(words[:-1] if is_passive else words)
    return _SAME_LINK.get(lemmas, lemmas), is_passive


class Lexicon:
    def __init__(self, vocabulary: Vocabulary, terms: Sequence[Term]) -> None:
        self.kinds = Kinds(vocabulary, terms)
        self.is_empty = not vocabulary.types
        self.attributes: dict[str, list[Attribute]] = {}
        for attribute in vocabulary.attributes:
            self.attributes.setdefault(attribute.name, []).append(attribute)
        self._by_word: dict[str, list[str]] = {}
        for name in self.attributes:
            for word in _measure_words(name):
                self._by_word.setdefault(word, []).append(name)
        self.terms: dict[tuple[str, ...], list[Term]] = {}
        for term in terms:
            self.terms.setdefault(_content(term.words), []).append(term)
        self._states: dict[Bag, list[State]] = {}
        self._deeds: dict[Bag, list[tuple[str, State]]] = {}  # by lemmas, with the verb's form
        self._links: dict[tuple[tuple[str, ...], bool], list[str]] = {}
        for term in terms:
            if term.sort == "adjective":
                kinds = frozenset(name for kind in term.kinds for name in self.kinds[kind].types)
                types = kinds | (self.types_with(term.words) or frozenset()) if kinds else None
                self._add_state(term.words, lambda thing, words=term.words: c.Defined(thing, words), types)
        for name, uses in self.attributes.items():
            if any(use.sort == "flag" for use in uses) and not any(term.words == name for term in terms):
                self._add_state(name, lambda thing, name=name: c.Flag(thing, name), self.types_with(name))
            if name != IN and any(use.sort == "text" for use in uses):
                self._add_link(name)
        self._names: dict[str, set[str]] = {}
        self._values: dict[str, list[str]] = {}
        self._see(vocabulary)

    def _see(self, vocabulary: Vocabulary) -> None:
        for key, kind in vocabulary.names:
            self._names.setdefault(key, set()).add(kind)
        for key, attribute in vocabulary.values:
            self._values.setdefault(key, []).append(attribute)

    def seeing(self, vocabulary: Vocabulary) -> "Lexicon":
        """The same, with the names and values of another text."""
        other = object.__new__(Lexicon)
        other.__dict__ = self.__dict__ | {"_names": {}, "_values": {}}
        other._see(vocabulary)
        return other

    def _add_state(self, name: str, build: Callable[..., Condition], types: Types) -> None:
        def add(words: Iterable[str], state: State) -> None:
            if bag := frozenset(words):
                self._states.setdefault(bag, []).append(state)

        words = _swapped(_content(name), _SAME_STATE)
        denial = State(lambda thing: c.Not(build(thing)), types, 0.2)
        add(words, State(build, types))
        for one, other in _OPPOSITES:
            if (opposed := _swapped(words, {one: other})) != words:
                add(opposed, denial)
        for index, word in enumerate(words):
            denied = [
                f"un{word}",
                f"non{word}",
                *[word[2:]] * (word.startswith("un") and word.endswith("ed")),
            ]
            for changed in denied:
                add((*words[:index], changed, *words[index + 1 :]), denial)
        add(("non", *words), denial)
        if words in (stems("active"), stems("running"), stems("powered")):
            add(stems("on"), State(build, types, 0.3))
            add(stems("off"), denial._replace(cost=0.4))
        if len(words) > 1 and words[0] in ("wearing", "using", "carrying"):
            add(words[1:], State(build, types, 0.3))
        add(("wearing", *words), State(build, types, 0.3))
        spelt = name.replace("-", " ").split()
        form = next((verb_forms(word)[1] for word in spelt if verb_forms(word)[1] in ("ed", "ing")), "base")
        self._deeds.setdefault(frozenset(_lemmas(spelt)), []).append((form, State(build, types)))

    def _add_link(self, name: str) -> None:
        words = name.replace("-", " ").split()
        key, is_passive = _link_key(words)
        self._links.setdefault((key, is_passive), []).append(name)
        if len(words) == 1 and verb_forms(name)[1] == "base":  # its "escort" or "owner" escorts or owns it
            for verb in {name, name.removesuffix("r"), name[:-2] if name.endswith(("er", "or")) else name}:
                self._links.setdefault(_link_key([verb, "by"]), []).append(name)
        state = State(lambda thing: c.HasValue(thing, name, None), self.types_with(name), 0.5)
        if len(words) > 1 and words[-1] in ("by", "to", "for", "with"):
            self._states.setdefault(_state_bag(words[:-1]), []).append(state)
            denial = state._replace(build=lambda thing: c.Not(state.build(thing)))
            self._states.setdefault(_state_bag([f"un{words[0]}", *words[1:-1]]), []).append(denial)
        elif verb_forms(words[0])[1] == "ing":
            self._states.setdefault(_state_bag(words), []).append(state)
        if (key, is_passive) == (_lemmas(CARRY), False):
            for laden, holds in _LADEN.items():
                build = state.build if holds else lambda thing: c.Not(state.build(thing))
                self._states.setdefault(frozenset(laden), []).append(state._replace(build=build, cost=0.6))

    def types_with(self, attribute: str) -> Types:
        return frozenset(use.type for use in self.attributes.get(attribute, ()))

    def can_act(self, kind: str) -> bool:
        return self.kinds.sort(kind) in (MACHINE, PERSON)

    def name_types(self, text: str) -> Types:
        """None if the site has no thing of that name."""
        return frozenset(self._names[key]) if (key := name_key(text)) in self._names else None

    def holders_of(self, value: str) -> list[str]:
        return [name for name in self._values.get(value_key(value), ()) if name != IN]

    def term(self, words: Sequence[str], *sorts: str) -> Term | None:
        return next((term for term in self.terms.get(_content(words), ()) if term.sort in sorts), None)

    def states(self, words: Sequence[str]) -> list[State]:
        """The flags, defined terms and values that the words may be."""
        text = " ".join(words)
        found = list(self._states.get(_state_bag(words), ()))
        for name in () if text.replace(".", "").isdigit() else self.holders_of(text):
            found.append(self._valued(name, text))
        if len(words) > 1:  # "high priority", "category 3", "in manual mode"
            inner = words[1:] if words[0] in ("in", "on", "of") and len(words) > 2 else words
            for value, attribute in ((" ".join(inner[:-1]), inner[-1]), (" ".join(inner[1:]), inner[0])):
                found += [
                    self._valued(one, value)
                    for one in self.holders_of(value)
                    if stem(attribute) in stems(one)
                ]
        if not found and (rivals := tuple(one for group in _RIVALS if text in group for one in group)):
            sort = "colour" if "red" in rivals else "priority" if "high" in rivals else "status"
            found += [self._valued(name, text, rivals) for name in _HOLDERS[sort] if name in self.attributes]
        return found

    def _valued(self, name: str, value: str, rivals: tuple[str, ...] | None = None) -> State:
        return State(
            lambda thing: c.HasValue(thing, name, value, rivals),
            self.types_with(name),
            1.0 if rivals else 0.1,
        )

    def deeds(self, words: Sequence[str]) -> list[State]:
        """The flags that a verb phrase may be: "lower its forks" for "forks lowered"."""
        form = verb_forms(words[0])[1]
        wanted = {"base": ("ed", "base", "ing"), "s": ("ing", "base"), "ed": ("ed",), "ing": ("ing",)}[form]
        options = self._deeds.get(frozenset(_lemmas(words)), ())
        return [state._replace(cost=wanted.index(own) / 4) for own, state in options if own in wanted]

    def link(self, words: Sequence[str]) -> Link | None:
        key, is_passive = _link_key(words)
        forward = self._links.get((key, is_passive), [])
        backward = self._links.get((key, not is_passive), []) + self._links.get(
            (_CONVERSES.get(key, ()), False), []
        )
        if key in _SYMMETRIC:
            backward += forward
        return (
            Link(tuple(forward), tuple(backward), key in _ORDERS) if key and (forward or backward) else None
        )

    def named(self, words: str, types: Types = None, sorts: Collection[str] = ()) -> list[tuple[float, str]]:
        """The attributes that a noun phrase may name, each with how loosely, best first."""
        wanted, found = _measure_words(words), []
        for name in self._by_word.get(wanted[0], ()) if wanted else ():
            uses = self.attributes[name]
            if any((types is None or use.type in types) and (not sorts or use.sort in sorts) for use in uses):
                own = _measure_words(name)
                extra = set(own) - set(wanted)
                if _content(name) == _content(words):
                    found.append((0.0, name))
                elif set(own) == set(wanted):
                    found.append((0.2, name))
                elif (
                    wanted
                    and set(wanted) < set(own)
                    and own[-1] == wanted[-1]
                    and extra.isdisjoint(_DISTINGUISHING)
                ) or (wanted and own[:-1] == wanted and own[-1] in stems("speed volume count")):
                    found.append((1.0, name))
        return sorted(found)

    def measured_in(self, base_unit: str, types: Types) -> str | None:
        """The attribute that a bare amount gives: "a pallet over 500 kg"."""
        units = (base_unit, "degC") if base_unit == "deg" else (base_unit,)
        names = {
            name
            for name, uses in self.attributes.items()
            for use in uses
            if use.sort == "measure" and use.base_unit in units and (types is None or use.type in types)
        }
        usual = _USUAL_MEASURE.get(units[-1])
        if usual and (named := self.named(usual, types, ["measure"])):
            return named[0][1]
        plain = [
            name for name in names if _DISTINGUISHING.isdisjoint(_measure_words(name)) and name != "payload"
        ]
        return plain[0] if len(plain) == 1 else usual
