"""Rebuilds the lemmatiser's word lists: `python -m syllog.lexical.morphology.build WORDNET_FOLDER`."""

import gzip
import json
import sys
from pathlib import Path

from syllog import artefacts
from syllog.lexical.morphology import FILE, FOLDER, FORMAT_VERSION, KIND, WordClass
from syllog.wordnet import WordNet


def build(wordnet: WordNet) -> None:
    classes = {
        word_class: WordClass(
            senses={
                lemma: senses.tagged
                for (lemma, pos), senses in wordnet.senses.items()
                if pos == word_class and lemma.isalpha()
            },
            irregular={
                form: list(lemmas)
                for form, lemmas in wordnet.exceptions[word_class].items()
                if form.isalpha()
            },
        )
        for word_class in "nva"
    }
    (FOLDER / FILE).write_bytes(gzip.compress(json.dumps(classes, separators=(",", ":")).encode(), mtime=0))
    artefacts.seal(FOLDER, KIND, FORMAT_VERSION, [FILE])


if __name__ == "__main__":
    build(WordNet.read(Path(sys.argv[1])))
