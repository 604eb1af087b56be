"""A model folder, loaded: the int8 scorer, its labels and its rule tables."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from syllog import artefacts
from syllog.ccg.category import is_punctuation, parse_category
from syllog_parser.labels import Labels
from syllog_parser.languages import LANGUAGES
from syllog_parser.search.astar import Scores, Searcher
from syllog_parser.search.kernel import Floats
from syllog_parser.search.tables import Tables
from syllog_parser.tokeniser import is_pictograph, may_be_punctuation

BUNDLED = {language: Path(__file__).parent / "data" / language for language in LANGUAGES}
KIND, FORMAT_VERSION = "parser", 1
NETWORK, LABELS, TABLES, VOCABULARY = FILES = ("scorer.onnx", "labels.json", "tables.npz", "vocabulary.txt")
INPUTS = ("pieces", "shapes", "first", "last")


def read_vocabulary(folder: Path) -> list[str]:
    return (folder / VOCABULARY).read_text(encoding="utf-8").splitlines()


def read_labels(folder: Path) -> Labels:
    """Checks the whole folder first."""
    artefacts.verify(folder, KIND, FORMAT_VERSION)
    return Labels.model_validate_json((folder / LABELS).read_bytes())


class Model:
    def __init__(self, folder: Path) -> None:
        self.labels = read_labels(folder)
        self.categories = [parse_category(text) for text in self.labels.categories]
        self.lexical = [parse_category(text) for text in self.labels.lexical]
        with np.load(folder / TABLES) as arrays:
            self.searcher = Searcher(Tables(**arrays), self.categories)
        self.language = LANGUAGES[self.labels.language]
        self.tagger = self.language.tagger(self.labels)
        self._encoder = self.language.encoder(read_vocabulary(folder))
        # Callers run one sentence on each core, which is faster than sharing a sentence between cores.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # It plans memory for one shape, and sentences differ in length.
        self._session = onnxruntime.InferenceSession(
            folder / NETWORK, options, providers=["CPUExecutionProvider"]
        )
        self._punctuation = np.array([is_punctuation(category) for category in self.lexical])
        self._only_punctuation = np.where(self._punctuation, 0, -np.inf).astype(np.float32)
        self._no_punctuation = np.where(self._punctuation, -np.inf, 0).astype(np.float32)

    def score(self, words: Sequence[str]) -> tuple[Scores, Floats]:
        """The search's scores, and those of the tags.

        Sentences are scored one at a time: int8 scales come from the input, so in a batch they would
        depend on the neighbours.
        """
        encoding = self._encoder.encode(words)
        feed = {name: np.array([values]) for name, values in zip(INPUTS, encoding, strict=True)}
        categories, heads, phrases, heights, tags = self._session.run(None, feed)
        for row, word in zip(categories, words, strict=True):
            if not may_be_punctuation(word):
                row += self._no_punctuation
            elif is_pictograph(word) and self._punctuation.any():
                row += self._only_punctuation
        return Scores(categories, heads, phrases, heights), tags
