"""A phrase grammar, and the memoised top-down search that finds a sentence's cheapest analyses.

A pattern is a row of items: `name` is a phrase or a terminal, `[to|in order to]` and `$class` are fixed
words, and `=class` gives which sub-class of words it matched. `?` makes an item optional and `*` repeats it.
A rule's function gets one argument for each item that is not fixed words.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from syllog import deadline
from syllog_semantics.sites.lexicon import Lexicon
from syllog_semantics.sites.scope import TooInvolved
from syllog_semantics.sites.words import GRAMMAR, Token, listed, word_class

Analysis = tuple[float, int, Any]  # its cost, the index after it, and its value
Terminal = Callable[["Chart", int], Iterable[Analysis]]
_Build = TypeVar("_Build", bound=Callable[..., Any])
_Phrases = dict[str, list[tuple[list[str], str]]]  # by first word, each with its sub-class

_ITEM = re.compile(r"(\[[^\]]+\]|[$=]?\w+)([?*]?)")
_BEAM = 8  # analyses kept of one phrase over one stretch of words
# No colon or dash stands inside these: "Charging: robots may ..." is not about charging robots.
_TIGHT = frozenset(
    ("nominal", "nominals", "simple_np", "modified_np", "postmodifier__s", "np", "core", "property")
)
_MOST_STEPS = 60_000  # a long rule takes a tenth of it
_COST = itemgetter(0)


def _indexed(classes: dict[str, Iterable[str]]) -> _Phrases:
    index: _Phrases = {}
    for name, phrases in classes.items():
        for words in map(str.split, phrases):
            index.setdefault(words[0], []).append((words, name))
    return index


_IDLE = _indexed({"": word_class("idle")})


class _Item(NamedTuple):
    name: str
    phrases: _Phrases | None
    is_kept: bool
    is_optional: bool


class _Rule(NamedTuple):
    items: tuple[_Item, ...]
    needs: tuple[_Phrases, ...]  # its fixed words that are not optional
    build: Callable[..., Any]
    cost: float


_RULES: dict[str, list[_Rule]] = {}
_TERMINALS: dict[str, Terminal] = {}


def rule(name: str, pattern: str, build: Callable[..., Any] = lambda value: value, cost: float = 0.0) -> None:
    """`build` may return None to refuse an analysis."""
    items = tuple(_item(*one) for one in _ITEM.findall(pattern))
    needs = tuple(item.phrases for item in items if item.phrases and not item.is_optional)
    _RULES.setdefault(name, []).append(_Rule(items, needs, build, cost))


def phrase(name: str, *patterns: str, cost: float = 0.0) -> Callable[[_Build], _Build]:
    def register(build: _Build) -> _Build:
        for pattern in patterns:
            rule(name, pattern, build, cost)
        return build

    return register


def terminal(find: Terminal) -> Terminal:
    _TERMINALS[find.__name__.strip("_")] = find
    return find


def _item(text: str, suffix: str) -> _Item:
    if suffix == "*":
        if (repeated := f"{text}__s") not in _RULES:
            rule(repeated, "", lambda: ())
            rule(repeated, f"{text} {repeated}", lambda first, rest: (first, *rest))
        return _Item(repeated, None, True, False)
    phrases = None
    if text[0] == "[":
        phrases = _indexed({"": text[1:-1].split("|")})
    elif text[0] == "$":
        phrases = _indexed({"": word_class(text[1:])})
    elif text[0] == "=":
        phrases = _indexed({name: listed(words) for name, words in GRAMMAR[text[1:]].items()})
    return _Item(text, phrases, text[0] not in "[$", suffix == "?")


class Chart:
    """`reached` is how far any analysis got, which shows where the trouble is when none is whole."""

    def __init__(self, text: str, tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self.text, self.tokens, self.lexicon = text, tokens, lexicon
        self.words = [token.word for token in tokens]
        self.written = [token.text for token in tokens]
        self.size = len(tokens)
        self.reached = self.steps = 0
        self._found: dict[tuple[str, int], list[Analysis]] = {}
        self._rules: dict[str, list[tuple[int, _Rule]]] = {}
        self._last_index = {word: index for index, word in enumerate(self.words)}
        self._after_idle: dict[int, list[int]] = {}
        for start in reversed(range(self.size)):
            is_dash = self.words[start] == "-" and not self.word(start + 1)[:1].isdigit()
            ends = [start + 1] if is_dash or self.words[start] == ":" else []
            if ends := ends or [end for _, end, _ in self._fixed(_IDLE, start)]:
                self._after_idle[start] = [
                    after for end in ends for after in (end, *self._after_idle.get(end, ()))
                ]

    def _possible(self, name: str) -> list[tuple[int, _Rule]]:
        """The rules whose fixed words the sentence has, each with the last index that it could start at."""
        if (found := self._rules.get(name)) is None:
            last, found = self._last_index, []
            for each in _RULES[name]:
                start = self.size
                for phrases in each.needs:
                    if (
                        start := min(
                            start, max([last[word] for word in last.keys() & phrases.keys()], default=-1)
                        )
                    ) < 0:
                        break
                else:
                    found.append((start, each))
            self._rules[name] = found
        return found

    def word(self, index: int) -> str:
        return self.words[index] if index < self.size else ""

    def stretch(self, start: int, longest: int) -> range:
        """The ends of the phrases from `start` that have no comma in them."""
        end = min(start + 1, self.size)
        while end < min(start + longest, self.size) and not self.tokens[end].after_pause:
            end += 1
        return range(start + 1, end + 1)

    def whole(self, name: str) -> list[tuple[float, Any]]:
        found = [
            (cost, value)
            for start in (0, *self._after_idle.get(0, ()))
            for cost, end, value in self.find(name, start)
            if end == self.size or self.size in self._after_idle.get(end, ())
        ]
        return sorted(found, key=_COST)

    def find(self, name: str, start: int) -> list[Analysis]:
        if (found := self._found.get((name, start))) is None:
            self._found[name, start] = []  # a rule that comes back to itself finds nothing
            if name in _TERMINALS:
                found = list(_TERMINALS[name](self, start)) if start < self.size else []
            else:
                found = [
                    one
                    for last, each in self._possible(name)
                    if start <= last
                    for one in self._apply(each, start, name in _TIGHT)
                ]
            self._found[name, start] = found = _pruned(found, _BEAM * (3 if start == 0 else 1))
        return found

    def _apply(self, each: _Rule, start: int, is_tight: bool) -> list[Analysis]:
        deadline.check()
        partial: list[Analysis] = [(each.cost, start, ())]
        after_idle, words, size, memo = self._after_idle, self.words, self.size, self._found
        for name, phrases, is_kept, is_optional in each.items:
            extended: list[Analysis] = []
            for cost, position, values in partial:
                may_skip = position in after_idle and not (is_tight and self.words[position] in ":-")
                for at in (position, *after_idle[position]) if may_skip else (position,):
                    if phrases:
                        options = self._fixed(phrases, at) if at < size and words[at] in phrases else None
                    elif (options := memo.get((name, at))) is None:
                        options = self.find(name, at)
                    for more, end, value in options or ():
                        if end > at or at == position:
                            extended.append((cost + more, end, (*values, value) if is_kept else values))
                if is_optional:
                    extended.append((cost, position, (*values, None) if is_kept else values))
            if not extended:
                return extended
            self.steps += len(extended)
            if self.steps > _MOST_STEPS:
                raise TooInvolved
            partial = extended if len(extended) < 3 * _BEAM else _pruned(extended, 3 * _BEAM)
        found = [
            (cost, end, value) for cost, end, values in partial if (value := each.build(*values)) is not None
        ]
        self.reached = max([self.reached, *(end for cost, end, _ in found if cost < 3)])
        return found

    def _fixed(self, phrases: _Phrases, start: int) -> list[Analysis]:
        if start >= self.size or (options := phrases.get(self.words[start])) is None:
            return []
        ends = ((self._end_of(words, start), name) for words, name in options)
        return [(0.0, end, name) for end, name in ends if end]

    def _end_of(self, words: list[str], position: int) -> int:
        """Idle words may stand inside fixed ones: "has not yet been"."""
        for word in words:
            if self.word(position) != word:
                position = next((at for at in self._after_idle.get(position, ()) if self.word(at) == word), 0)
                if not position:
                    return 0
            position += 1
        return position


def _pruned(found: list[Analysis], beam: int) -> list[Analysis]:
    if len(found) <= beam:
        return found
    kept: dict[int, list[Analysis]] = {}
    for one in sorted(found, key=_COST):
        if len(same := kept.setdefault(one[1], [])) < beam:
            same.append(one)
    return [one for same in kept.values() for one in same]
