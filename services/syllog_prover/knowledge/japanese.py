"""Japanese WordNet's words, as further members of the English lexicon's synsets.

So 犬 implies 動物 and "animal" alike, and the rules about animals hold of it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from syllog import artefacts
from syllog_prover.knowledge import wordnet
from syllog_prover.knowledge.wordnet import Implication, WordNetLexicon

FOLDER = wordnet.FOLDER / "ja"
KIND, FORMAT_VERSION, FILE = "japanese_lexicon", 1, "wordnet.npz"

_SCRIPT = re.compile("[ぁ-ヿ一-鿿]")
_MORPHOLOGY_SCORE = 0.95
_DICTIONARY_ENDINGS = dict(zip("いきぎしちびみり", "うくぐすつぶむる", strict=True))
# As the first verb of two they only add force, and as the second they say that nothing was done.
_FADED = (
    "取る",
    "打つ",
    "引く",
    "差す",
    "振る",
    "立つ",
    "見る",
    "落ちる",
    "繰る",
    "出る",
    "持つ",
    "話す",
    "受ける",
)
_FAILING = ("損ねる", "損なう", "忘れる", "掛ける", "逃す", "残す", "落とす", "合わせる", "止む")


def is_among(words: Iterable[str]) -> bool:
    text = "".join(words)
    return not text.isascii() and bool(_SCRIPT.search(text))


def sources() -> bytes:
    """What the version of the Japanese knowledge depends on. The manifest speaks for the lexicon."""
    return b"".join(p.read_bytes() for p in sorted(FOLDER.iterdir()) if p.suffix in (".json", ".tsv", ".txt"))


class JapaneseWordNet(WordNetLexicon):
    def __init__(self) -> None:
        super().__init__()
        self.version += artefacts.verify(FOLDER, KIND, FORMAT_VERSION).version
        with np.load(FOLDER / FILE) as stored:
            words = stored["words"].tobytes().decode().split("\n")
            senses, starts = stored["senses"].tolist(), stored["senses_starts"].tolist()
        self._first = len(self._words)
        self._words += words
        self._index.update(zip(words, range(self._first, len(self._words)), strict=True))
        self._senses = [senses[start:end] for start, end in zip(starts, starts[1:], strict=False)]
        self._members: dict[int, list[int]] = defaultdict(list)
        for index, own in enumerate(self._senses, self._first):
            for sense in own[:2]:
                self._members[sense].append(index)
        # The order of senses is only a guess, so a word is read in its first alone.
        self._arrays["tagged"] = memoryview(bytes(self._arrays["tagged"]) + b"\1" * len(words))

    def _row(self, table: str, index: int) -> list[int]:
        if table == "members":
            return super()._row(table, index) + self._members.get(index, [])
        if table == "parents" or index < self._first:
            return super()._row(table, index)
        return self._senses[index - self._first] if table == "senses" else []

    def _implications(self, word: str) -> dict[str, Implication]:
        found = super()._implications(word)
        for part in self._general_parts(word):
            found = super()._implications(part) | found | {part: Implication("hypernym", _MORPHOLOGY_SCORE)}
        return found

    def _general_parts(self, word: str) -> Iterator[str]:
        """走り回る is a way of 走る. A compound noun that is not listed is a kind of its last part."""
        text, pos = word[:-2], word[-1]
        if text.isascii():
            return
        if pos == "v" and not text.endswith(_FAILING):
            for split in range(2, len(text) - 1):
                stem = text[:split]
                verbs = [stem[:-1] + _DICTIONARY_ENDINGS.get(stem[-1], "?"), stem + "る"]
                if f"{text[split:]}.v" in self:
                    yield from [f"{verb}.v" for verb in verbs if f"{verb}.v" in self and verb not in _FADED][
                        :1
                    ]
        elif pos == "n" and word not in self:
            yield from [
                f"{text[split:]}.n" for split in range(1, len(text) - 1) if f"{text[split:]}.n" in self
            ][:1]
