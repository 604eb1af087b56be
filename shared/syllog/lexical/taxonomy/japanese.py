"""What a Japanese word implies, by Japanese WordNet, which hangs its words on the English synsets.

It gives no order of senses, and its synonyms are loose translations. So a word is read in one guessed sense,
unless data/ja/senses.toml names its senses. A noun also implies the English names of its kinds, so that the
rules about containers, rooms and people hold in both languages.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from syllog import artefacts
from syllog.lexical.taxonomy import wordnet
from syllog.lexical.taxonomy.wordnet import Implication, WordNetLexicon

FOLDER = wordnet.FOLDER / "ja"
KIND, FORMAT_VERSION, FILE = "japanese_lexicon", 1, "wordnet.npz"

_SCRIPT = re.compile("[ぁ-ヿ一-鿿]")
_KANJI_STEM = re.compile("([一-鿿]+)[ぁ-ん]+")
_KANA_ENDING = re.compile(r"[ぁ-ん]\.v")
_COMPOUND_VERB = re.compile("[一-鿿][ぁ-ん]+[一-鿿]")
_DICTIONARY_ENDINGS = dict(zip("いきぎしちびみり", "うくぐすつぶむる", strict=True))
_FEW_SENSES = 3
_SURE, _GUESSED = 0.95, 0.9
_MOST_STEPS = {"v": 1, "a": 0, "r": 0}  # further up, a verb's translations no longer fit each other


def is_among(words: Iterable[str]) -> bool:
    text = "".join(words)
    return not text.isascii() and bool(_SCRIPT.search(text))


class JapaneseWordNet(WordNetLexicon):
    def __init__(self) -> None:
        super().__init__()
        self.version += artefacts.verify(FOLDER, KIND, FORMAT_VERSION).version
        with np.load(FOLDER / FILE) as stored:
            words = stored["words"].tobytes().decode().split("\n")
            senses, starts = stored["senses"].tolist(), stored["senses_starts"].tolist()
        ranked = {word: senses[start:end] for word, (start, end) in zip(words, pairwise(starts), strict=True)}
        tables = tomllib.loads((FOLDER / "senses.toml").read_text(encoding="utf-8"))
        self._compounds: dict[str, list[str]] = {
            name: text.split() for name, text in tables["compounds"].items()
        }
        self._listed = {
            f"{word}.{pos}": [self._synset(gloss, pos) for gloss in glosses.split()]
            for pos in "nva"
            for words, glosses in tables[pos].items()
            for word in words.split()
        }
        # The guess is too often wrong for a verb or an adjective with many senses.
        ranked = {w: own if w[-1] == "n" or len(own) <= _FEW_SENSES else [] for w, own in ranked.items()}
        self._meant = {word: own[:1] for word, own in ranked.items()} | self._listed
        self._names: dict[int, list[str]] = defaultdict(list)
        for word, own in (ranked | self._listed).items():
            for sense in self._meant[word] if word in self._listed or word[-1] != "n" else own[:2]:
                self._names[sense].append(word)

    def __contains__(self, word: str) -> bool:
        return word in self._meant or super().__contains__(word)

    def domains(self, word: str) -> list[str]:
        """Of the sense that it is read in. A compound has that of its last part."""
        senses = [sense for one in (word, *self._general_part(word)) for sense in self._meant.get(one, ())]
        return [self._domain(sense) for sense in senses] or super().domains(word)

    def _synset(self, gloss: str, pos: str) -> int:
        """From "truck", or "mouse.4" for a later sense."""
        word, _, rank = gloss.partition(".")
        return self._row("senses", self._index[f"{word}.{pos}"])[int(rank or 1) - 1]

    def _usual_pos(self, word: str) -> str:
        return next((pos for pos in "navr" if f"{word}.{pos}" in self._meant), super()._usual_pos(word))

    def _implications(self, word: str) -> dict[str, Implication]:
        if word.isascii():
            return super()._implications(word)
        if word[-1] == "v" and word not in self._meant and not _KANA_ENDING.search(word):  # 卓球をする
            kinds = self.implications(f"{word[:-2]}.n").items()
            return {f"{kind[:-2]}.v": implication for kind, implication in kinds if not kind.isascii()}
        found = dict(self._above(word))
        for part in self._general_part(word):
            found = dict(self._above(part)) | found | {part: Implication("hypernym", _SURE)}
        return found

    def _above(self, word: str) -> Iterator[tuple[str, Implication]]:
        pos = word[-1]
        for sense in self._meant.get(word, ()):
            for synset, steps in self._ancestors(sense).items():
                if steps > _MOST_STEPS.get(pos, steps):
                    break
                relation = "hypernym" if steps else "synonym"
                for other in self._names.get(synset, ()):
                    is_listed = other in self._listed and word in self._listed
                    if other != word and (is_listed or self._is_safe(word, other, synset, steps)):
                        yield other, Implication(relation, _SURE if is_listed or pos == "n" else _GUESSED)
                for member in self._row("members", synset) if pos == "n" else ():
                    if synset in self._row("senses", member)[:2]:
                        yield self._words[member], Implication(relation, _SURE)

    def _is_safe(self, word: str, other: str, synset: int, steps: int) -> bool:
        """牡馬 and 飛び下りる say more than 馬 and 跳ぶ, and 開く differs from 開ける in who does it."""
        if word[:-2] in other or (not steps and synset not in self._meant[other]):
            return False
        if word[-1] != "v":
            return True
        stems = [_KANJI_STEM.fullmatch(verb[:-2]) for verb in (word, other)]
        return not _COMPOUND_VERB.search(other) and not (stems[0] and stems[1] and stems[0][1] == stems[1][1])

    def _general_part(self, word: str) -> list[str]:
        """走り回る is a way of 走る, and a compound noun is a kind of its last part."""
        text, pos = word[:-2], word[-1]
        parts = []
        for split in range(1, len(text)):
            first, second = text[:split], text[split:]
            if pos == "v" and split > 1 and second in self._compounds["keeping"]:
                parts += [first[:-1] + _DICTIONARY_ENDINGS.get(first[-1], "?"), first + "る"]
            elif (
                pos == "n"
                and word not in self._meant
                and (len(second) > 1 or second in self._compounds["heads"])
            ):
                parts += [second] * (not second.isascii() and _is_boundary(first[-1], second[0]))
        known = [
            part for part in parts if f"{part}.{pos}" in self._meant and part not in self._compounds["faded"]
        ]
        return [f"{part}.{pos}" for part in known[:1]]


def _is_boundary(before: str, after: str) -> bool:
    """Within a run of kana there is no telling: a フライパン is no パン."""
    return before > "ヿ" or after > "ヿ" or (before < "ァ") != (after < "ァ")
