"""Which words a word implies or excludes, by chains of axioms from any of the sources."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from syllog import deadline
from syllog.lexical.taxonomy import japanese, wordnet
from syllog.lexical.taxonomy.wordnet import WordNetLexicon
from syllog.lexicon import axiom_from, read_lexicon
from syllog.models.base import Language
from syllog.models.proving import Axiom, ProofOptions
from syllog.triples import Link

_SURE, _SURE_VERB = 0.9, 0.95
# The user's own axioms may follow any chain. Ours were written with one sense of each word in mind.
USER_SOURCES = ("caller", "learned")
_NEGATIVE = ("un", "non_", "non")
_MOST_AXIOMS_REMEMBERED = 10_000


class Step(NamedTuple):
    """An axiom before it is needed. A word implies hundreds of others, and a proof uses one or two."""

    head: str
    relation: str
    tail: str
    score: float
    source: str

    def axiom(self) -> Axiom:
        return _axiom(self)

    @property
    def is_bundled(self) -> bool:
        return self.source != "wordnet" and self.source not in USER_SOURCES


@lru_cache(maxsize=10_000)
def _axiom(step: Step) -> Axiom:
    return Axiom(**step._asdict())


Chain = tuple[Step, ...]
Table = dict[str, list[tuple[str, Step]]]


class Taxonomy:
    """Listed axioms, and WordNet if given. Parts of speech are letters from n, v, a, r, or p for others."""

    def __init__(
        self,
        axioms: Sequence[Axiom],
        wordnet: WordNetLexicon | None,
        base: "Taxonomy | None" = None,
        any_sense: bool = False,
    ) -> None:
        """With a `base`, the axioms come on top of its own, and what it has worked out is reused.

        A noun implies what its live senses agree on, or with `any_sense` what any likely one does.
        """
        self.wordnet = wordnet
        self._any_sense: bool = any_sense or bool(base and base._any_sense)
        self._base = base if base and base._any_sense == self._any_sense else None
        above: Table = {}
        opposed: Table = {}
        for axiom in axioms:
            deadline.check()
            step = Step(axiom.head, axiom.relation, axiom.tail, axiom.score, axiom.source)
            table = opposed if axiom.relation in ("antonym", "complement") else above
            if axiom.relation != "hyponym":
                table.setdefault(axiom.head, []).append((axiom.tail, step))
            if axiom.relation != "hypernym":
                table.setdefault(axiom.tail, []).append((axiom.head, step))
        self._own_heads = set(above)
        self._above: Table = _joined(above, base._above) if base else above
        self._opposed: Table = _joined(opposed, base._opposed) if base else opposed
        multiwords = {word: a.source for a in axioms for word in (a.head, a.tail) if "_" in word}
        self._multiwords: dict[str, str] = (base._multiwords if base else {}) | multiwords
        #: For a word and its parts of speech: each word that it implies, itself included, with the axioms.
        self.chains = lru_cache(maxsize=10_000)(self._chains)

    def for_request(self, options: ProofOptions) -> "Taxonomy":
        """As much of it as the level of knowledge allows, under the caller's own axioms."""
        standing = NOTHING if options.knowledge == "none" else self
        if not options.lexicon:
            return standing
        listed = tuple([(triple.head, triple.relation, triple.tail) for triple in options.lexicon])
        return (_extended if len(listed) > _MOST_AXIOMS_REMEMBERED else _remembered)(standing, listed)

    def lister(self, multiword: str, pos: str) -> str | None:
        """The source that has it as an entry, if any does."""
        if self.wordnet and f"{multiword}.{pos}" in self.wordnet:
            return "wordnet"
        return self._multiwords.get(multiword)

    def usual_pos(self, word: str) -> str:
        """For a word that no sentence has tagged, as in a rule or a bare formula."""
        if self.wordnet is None:
            return "p"
        if (pos := self.wordnet.usual_pos(word)) == "p" and word in self._above:
            return self.wordnet.usual_pos(self._above[word][0][0])
        return pos

    def opposites(self, word: str, pos: str) -> list[tuple[str, Step]]:
        found = list(self._opposed.get(word, ()))
        if self.wordnet:
            for letter in pos.replace("n", ""):  # "parent" does not exclude "child"
                for other in self.wordnet.antonyms(f"{word}.{letter}"):
                    found.append((other[:-2], Step(word, "antonym", other[:-2], 0.95, "wordnet")))
            if pos != "n" and "v" not in pos:  # "uncertified" is in no dictionary
                stems = [word.removeprefix(prefix) for prefix in _NEGATIVE if word.startswith(prefix)]
                found += [
                    (stem, Step(word, "antonym", stem, _SURE, "grammar")) for stem in stems if len(stem) > 3
                ]
        return found

    def _chains(self, word: str, pos: str) -> dict[str, Chain]:
        """Breadth first, so each chain is a shortest one."""
        if self._base and self._own_heads.isdisjoint(inherited := self._base.chains(word, pos)):
            return inherited
        chains: dict[str, Chain] = {word: ()}
        queue = [word]
        for current in queue:
            deadline.check()
            chain = chains[current]
            for other, step in self._steps(current, pos, chain):
                if other not in chains:
                    chains[other] = (*chain, step)
                    queue.append(other)
        return chains

    def _steps(self, word: str, pos: str, chain: Chain) -> list[tuple[str, Step]]:
        """Those that may follow a chain. Each change of source could change the sense, so few are allowed."""
        steps = self._above.get(word, [])
        is_bundled = any(step.is_bundled for step in chain)
        if any(step.source == "wordnet" for step in chain):
            is_drifting = is_bundled or any(map(_may_drift, chain))
            return [found for found in steps if not (is_drifting and found[1].is_bundled)]
        # WordNet's adjectives have no hierarchy to go on in: "colored" does not lead to "black".
        if "a" in pos and any(step.relation != "synonym" for step in chain):
            return steps
        found = self._from_wordnet(word, pos)
        return [*steps, *(one for one in found if not is_bundled or _keeps_sense(one[1]))]

    def _from_wordnet(self, word: str, pos: str) -> Iterable[tuple[str, Step]]:
        if self.wordnet:
            for letter in pos:
                for other, found in self.wordnet.implications(f"{word}.{letter}").items():
                    if self._any_sense or not found.is_contested:
                        yield other[:-2], Step(word, found.relation, other[:-2], found.score, "wordnet")


def is_sure(chain: Chain, pos: str) -> bool:
    """Whether it keeps to first senses."""
    least = _SURE_VERB if pos == "v" else _SURE
    return all(step.source != "wordnet" or step.score >= least for step in chain)


@cache
@deadline.loading()
def load_wordnet(language: Language = "en") -> WordNetLexicon:
    """One for the process, whichever services run in it."""
    return japanese.JapaneseWordNet() if language == "ja" else WordNetLexicon()


@deadline.loading()
def load_taxonomy(language: Language = "en", lexicons: Sequence[Path] = ()) -> Taxonomy:
    """The bundled knowledge of a language, under the axioms of the user's lexicon files."""
    learned = [axiom for path in lexicons for axiom in read_lexicon(path, "learned")]
    return Taxonomy(learned, load_wordnet(language), _bundled(language)) if learned else _bundled(language)


def taxonomy_version(lexicons: Sequence[Path] = ()) -> str:
    """Changes with any file that the taxonomy is read from. A manifest speaks for its WordNet."""
    bundled = [path for path in wordnet.FOLDER.rglob("*") if path.suffix in (".json", ".toml", ".tsv")]
    contents = [path.read_bytes() for path in (*lexicons, *sorted(bundled))]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


@cache
@deadline.loading()
def _bundled(language: Language) -> Taxonomy:
    folders = [wordnet.FOLDER, japanese.FOLDER] if language == "ja" else [wordnet.FOLDER]
    axioms = [axiom for folder in folders for axiom in read_lexicon(folder / "common.tsv", "bundled")]
    return Taxonomy(axioms, load_wordnet(language))


def _extended(standing: Taxonomy, listed: tuple[Link, ...]) -> Taxonomy:
    axioms = []
    for link in listed:
        deadline.check()
        axioms.append(axiom_from(link, "caller"))
    return Taxonomy(axioms, standing.wordnet, standing)


_remembered = lru_cache(maxsize=4)(_extended)  # a caller sends the same lexicon each time


def _keeps_sense(step: Step) -> bool:
    return step.score >= (_SURE if step.relation == "hypernym" else _SURE_VERB)


def _may_drift(step: Step) -> bool:
    """A young woman is a girl in one sense, and a girl is a child in another."""
    return step.score < _SURE_VERB or (
        step.source == "wordnet" and "_" in step.head and step.relation == "synonym"
    )


def _joined(own: Table, base: Table) -> Table:
    return base | {word: [*steps, *base.get(word, ())] for word, steps in own.items()}


NOTHING = Taxonomy([], None)
