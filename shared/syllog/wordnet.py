"""A reader for the WordNet database folder (`data.noun`, `index.noun`, `noun.exc`, ...), gzipped or not."""

import gzip
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from syllog.errors import InvalidInput

# Satellite adjectives ("s") are filed under "a" everywhere; `Synset.satellite` tells them apart.
PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

POINTER_NAMES = {
    "!": "antonym",
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "member_holonym",
    "#s": "substance_holonym",
    "#p": "part_holonym",
    "%m": "member_meronym",
    "%s": "substance_meronym",
    "%p": "part_meronym",
    "=": "attribute",
    "+": "derivation",
    ";c": "topic_domain",
    "-c": "topic_member",
    ";r": "region_domain",
    "-r": "region_member",
    ";u": "usage_domain",
    "-u": "usage_member",
    "*": "entailment",
    ">": "cause",
    "^": "also_see",
    "$": "verb_group",
    "&": "similar_to",
    "<": "participle",
    "\\": "pertainym",
}

_LEXICOGRAPHER_FILES = """
    adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body
    noun.cognition noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive
    noun.object noun.person noun.phenomenon noun.plant noun.possession noun.process noun.quantity
    noun.relation noun.shape noun.state noun.substance noun.time verb.body verb.change verb.cognition
    verb.communication verb.competition verb.consumption verb.contact verb.creation verb.emotion verb.motion
    verb.perception verb.possession verb.social verb.stative verb.weather adj.ppl
"""
LEXICOGRAPHER_FILES = tuple(_LEXICOGRAPHER_FILES.split())

_POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)$")
_Record = TypeVar("_Record")


class Pointer(NamedTuple):
    """Word numbers count from 1 into `Synset.lemmas`; both are 0 when the link joins whole synsets."""

    relation: str
    target: str
    source_word: int
    target_word: int


class Synset(NamedTuple):
    id: str  # "02084071-n"
    pos: str
    lexicographer_file: str
    lemmas: tuple[str, ...]  # as spelt in the database: case kept, "_" inside multiwords
    pointers: tuple[Pointer, ...]
    gloss: str
    satellite: bool

    @property
    def definition(self) -> str:
        return self.gloss.split('"', 1)[0].rstrip(";: ")

    @property
    def examples(self) -> list[str]:
        return re.findall(r'"([^"]+)"', self.gloss)

    def targets(self, *relations: str) -> list[str]:
        return [pointer.target for pointer in self.pointers if pointer.relation in relations]


class Senses(NamedTuple):
    """Most frequent first. Only the first `tagged` were seen in a corpus; the rest are in no order."""

    synsets: tuple[str, ...]
    tagged: int


@dataclass(frozen=True)
class WordNet:
    synsets: Mapping[str, Synset]
    senses: Mapping[tuple[str, str], Senses]  # by lower-case lemma and part of speech
    exceptions: Mapping[str, Mapping[str, tuple[str, ...]]]  # part of speech -> irregular form -> lemmas

    @classmethod
    def read(cls, folder: Path) -> "WordNet":
        synsets: dict[str, Synset] = {}
        senses: dict[tuple[str, str], Senses] = {}
        for pos, name in PARTS_OF_SPEECH.items():
            synsets.update((s.id, s) for s in _records(folder, f"data.{name}", partial(_parse_synset, pos)))
            senses.update(_records(folder, f"index.{name}", partial(_parse_senses, pos)))
        return cls(synsets, senses, read_exceptions(folder))

    def word_links(self, synset: Synset, pointer: Pointer) -> list[tuple[str, str]]:
        """The pairs of lemmas that a pointer joins."""
        target = self.synsets[pointer.target]
        if pointer.source_word:
            return [(synset.lemmas[pointer.source_word - 1], target.lemmas[pointer.target_word - 1])]
        return [(head, tail) for head in synset.lemmas for tail in target.lemmas]

    def sense_rank(self, lemma: str, synset: Synset) -> int:
        """0 for the lemma's most frequent sense in that part of speech."""
        return self.senses[lemma.lower(), synset.pos].synsets.index(synset.id)


def read_exceptions(folder: Path) -> dict[str, dict[str, tuple[str, ...]]]:
    exceptions: dict[str, dict[str, tuple[str, ...]]] = {}
    for pos, name in PARTS_OF_SPEECH.items():
        forms = exceptions[pos] = {}
        for form, *lemmas in _records(folder, f"{name}.exc", str.split):
            forms[form] = (*forms.get(form, ()), *lemmas)
    return exceptions


def _records(folder: Path, name: str, parse: Callable[[str], _Record]) -> Iterator[_Record]:
    plain, packed = folder / name, folder / f"{name}.gz"
    if not (plain.is_file() or packed.is_file()):
        raise InvalidInput("bad_wordnet", f"{folder} is not a WordNet database folder: it has no {name}")
    with (
        plain.open(encoding="utf-8") if plain.is_file() else gzip.open(packed, "rt", encoding="utf-8") as file
    ):
        for number, line in enumerate(file, 1):
            if line[0].isspace():  # the licence at the top of a file is indented
                continue
            try:
                yield parse(line)
            except (ValueError, LookupError) as error:
                raise InvalidInput(
                    "bad_wordnet", f"{folder / name}, line {number}: not a whole WordNet record"
                ) from error


def _parse_synset(pos: str, line: str) -> Synset:
    record, gloss = line.split("|", 1)
    offset, lexicographer_file, kind, word_count, *fields = record.split()
    words_end = 2 * int(word_count, 16)
    pointers = []
    for start in range(words_end + 1, words_end + 1 + 4 * int(fields[words_end]), 4):
        symbol, target, target_pos, words = fields[start : start + 4]
        target_id = f"{target}-{target_pos.replace('s', 'a')}"
        pointers.append(Pointer(POINTER_NAMES[symbol], target_id, int(words[:2], 16), int(words[2:], 16)))
    return Synset(
        id=f"{offset}-{pos}",
        pos=pos,
        lexicographer_file=LEXICOGRAPHER_FILES[int(lexicographer_file)],
        lemmas=tuple(_POSITION_MARKER.sub("", word) for word in fields[:words_end:2]),
        pointers=tuple(pointers),
        gloss=gloss.strip(),
        satellite=kind == "s",
    )


def _parse_senses(pos: str, line: str) -> tuple[tuple[str, str], Senses]:
    fields = line.split()
    count = int(fields[2])
    synsets = tuple(f"{offset}-{pos}" for offset in fields[-count:])
    return (fields[0], pos), Senses(synsets, tagged=int(fields[-count - 1]))
