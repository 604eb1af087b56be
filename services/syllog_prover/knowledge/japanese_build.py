"""Builds the Japanese lexicon: `python -m syllog_prover.knowledge.japanese_build WORDNET LEMMAS`."""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from math import log
from pathlib import Path

import numpy as np
from smart_open import open as open_any
from sudachipy import Dictionary

from syllog import artefacts
from syllog.lexical.taxonomy.japanese import FILE, FOLDER, FORMAT_VERSION, KIND
from syllog.wordnet import WordNet

_KANA = {"為る": "する", "居る": "いる", "有る": "ある", "無い": "ない", "成る": "なる", "出来る": "できる"}


def build(wordnet: WordNet, lemmas: Path, folder: Path) -> None:
    """Synsets are numbered as in the English lexicon, whose hierarchy the Japanese words share."""
    numbers = {identifier: index for index, identifier in enumerate(wordnet.synsets)}
    found: dict[str, set[str]] = defaultdict(set)
    for identifier, word in _entries(lemmas):
        if identifier in numbers:
            found[f"{word}.{wordnet.synsets[identifier].pos}"].add(identifier)
    words = sorted(found)
    senses = [[numbers[identifier] for identifier in _ranked(found[word], wordnet)] for word in words]
    np.savez_compressed(
        folder / FILE,
        allow_pickle=False,
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        senses=np.array([sense for row in senses for sense in row], np.int32),
        senses_starts=np.array([0, *accumulate(map(len, senses))], np.int32),
    )
    artefacts.seal(folder, KIND, FORMAT_VERSION, [FILE])


def _entries(path: Path) -> Iterator[tuple[str, str]]:
    """Each word is spelt as the parser's lemmas are: 子ども as 子供, and 呼吸+する as 呼吸."""
    tokeniser = Dictionary().tokenizer("B")
    with open_any(path, encoding="utf-8") as lines:
        for identifier, _, lemma in csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            word = lemma.partition("+")[0].removesuffix("する") or lemma
            parts = tokeniser.tokenize(word)
            if len(parts) == 1 and parts[0].dictionary_form() == word:
                word = _KANA.get(parts[0].normalized_form(), parts[0].normalized_form())
            if word.isalnum() and not word.isascii():
                yield identifier, word.lower()


def _ranked(identifiers: set[str], wordnet: WordNet) -> list[str]:
    """Japanese WordNet has no order of senses. A word's best translation is the English word that most of its
    synsets share, and its likeliest sense is the one that is commonest for that word."""
    synsets = [wordnet.synsets[identifier] for identifier in sorted(identifiers)]
    votes = Counter(lemma.lower() for synset in synsets for lemma in synset.lemmas)

    def weight(identifier: str) -> float:
        synset = wordnet.synsets[identifier]
        weights = []
        for lemma in synset.lemmas:
            senses = wordnet.senses[lemma.lower(), synset.pos]
            commonness = (1 + log(1 + senses.tagged)) / (1 + senses.synsets.index(identifier))
            weights.append(votes[lemma.lower()] * commonness / (1 if lemma.islower() else 3))
        return max(weights) + sum(weights) / 10

    return sorted(sorted(identifiers), key=weight, reverse=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder with WordNet 3.0's data.noun and the rest")
    parser.add_argument(
        "lemmas", type=Path, help="Japanese WordNet's lemmas, as the Open Multilingual Wordnet has them"
    )
    arguments = parser.parse_args()
    build(WordNet.read(arguments.wordnet), arguments.lemmas, FOLDER)
