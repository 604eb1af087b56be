"""Remembers how questions were read, so that the same wording with other ids is not read again."""

import re
from collections.abc import Callable, Hashable, Iterator

from cachetools import LRUCache

from syllog.meaning import conditions as c
from syllog.meaning.conditions import Name, Referent
from syllog.meaning.queries import May, Query, Unread, WhenMay
from syllog.meaning.site_vocabulary import LONGEST_NAME, RUN, joined, name_key, phrases
from syllog_prover.sites.rows import Rows

_MOST_WORDINGS = 2048
_PLAIN_WORD = re.compile(r"[a-z]+|\w")  # "the shed" or "a" may be no name at all


class Wordings:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._read: LRUCache[Hashable, tuple[Query, list[list[Name]]]] = LRUCache(_MOST_WORDINGS)

    def query(self, question: str, context: Hashable, read: Callable[[], Query]) -> Query:
        """`context` is whatever else the reading depends on."""
        names, rest, position = [], [], 0
        for start, end, thing in self._names(question):
            names.append(question[start:end])
            rest += [question[position:start], self._rows.by_id[thing].type]
            position = end
        rest.append(question[position:])
        words = [phrase for text in rest[::2] for phrase in phrases(text)]
        general = (context, *rest, self._rows.names_among(words), self._rows.values_among(words))
        if found := self._read.get(general):
            swaps: dict[Referent, Referent] = {
                old: Name(new) for olds, new in zip(found[1], names, strict=True) for old in olds
            }
            return c.substituted(found[0], swaps)
        if found := self._read.get(exact := (general, *names)):
            return found[0]
        query = read()
        used = set(_names_in(query))
        olds = [[one for one in used if name_key(one.text) == name_key(name)] for name in names]
        # A range such as "A-1 to A-5" names more things than it mentions.
        is_general = all(olds) and sum(map(len, olds)) == len(used) == len({*map(name_key, names)})
        self._read[general if is_general and not isinstance(query, Unread) else exact] = query, olds
        return query

    def _names(self, question: str) -> Iterator[tuple[int, int, str]]:
        found = list(RUN.finditer(question))
        parts = joined([run[0].casefold() for run in found]).split()
        index = 0
        while index < len(parts) == len(found):
            for end in range(min(index + LONGEST_NAME, len(parts)), index, -1):
                if len(things := self._rows.named(" ".join(parts[index:end]))) == 1:
                    start, stop = found[index].start(), found[end - 1].end()
                    is_whole = (
                        not question[stop : stop + 1].isalnum() and not question[start - 1 : start].isalnum()
                    )
                    if is_whole and not _PLAIN_WORD.fullmatch(question, start, stop):
                        yield start, stop, next(iter(things))
                        index = end - 1
                    break
            index += 1


def _names_in(query: Query) -> Iterator[Name]:
    if isinstance(query, Unread):
        return
    query = query.proposal if isinstance(query, WhenMay) else query
    condition = c.All((c.Permitted(query.act), query.given)) if isinstance(query, May) else query.condition
    yield from (referent for referent in c.referents(condition) if isinstance(referent, Name))
