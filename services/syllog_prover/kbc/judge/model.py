"""The bundled cross-encoder, run by ONNX Runtime."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from syllog import artefacts

BUNDLED = Path(__file__).parent / "data"
KIND, FORMAT_VERSION = "judge", 1
NETWORK, TOKENIZER = "judge.onnx", "tokenizer.json"
INPUT = "pieces"
#: Of both sentences together. The network keeps relative positions up to this distance only.
MAX_PIECES = 64
_PAIRS_REMEMBERED = 50_000


class Judgement(NamedTuple):
    """Probabilities. What they leave is for sentences that merely differ, as swimming does from running."""

    implies: float = 0.0
    excludes: float = 0.0


class Judge:
    def __init__(self, folder: Path = BUNDLED) -> None:
        self.version = artefacts.verify(folder, KIND, FORMAT_VERSION).version
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # each request has its own core
        self._session = onnxruntime.InferenceSession(
            folder / NETWORK, options, providers=["CPUExecutionProvider"]
        )
        self.judge = lru_cache(maxsize=_PAIRS_REMEMBERED)(self._judge)

    def _judge(self, known: str, wanted: str) -> Judgement:
        """Sentences too long to be read whole get no opinion."""
        pieces = self._tokenizer.encode(known, wanted).ids
        if len(pieces) > MAX_PIECES:
            return Judgement()
        (probabilities,) = self._session.run(None, {INPUT: np.array([pieces])})
        return Judgement(*(round(probability, 3) for probability in probabilities[0, :2].tolist()))
