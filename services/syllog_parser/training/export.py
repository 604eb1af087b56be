"""From a checkpoint to a model folder: int8 ONNX, labels and rule tables."""

import shutil
import tempfile
import warnings
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from syllog import artefacts
from syllog_parser import model
from syllog_parser.search.tables import build_tables
from syllog_parser.training import checkpoint
from syllog_parser.training.network import Network

_OUTPUTS = ("categories", "heads", "phrases", "heights", "tags")


class _OneSentence(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pieces: Tensor, shapes: Tensor, first: Tensor, last: Tensor) -> tuple[Tensor, ...]:
        output = self.network(pieces, shapes, first, last, padded=False)
        categories, heads, phrases = (
            logits[0].log_softmax(-1) for logits in (output.categories, output.heads, output.phrases)
        )
        return categories, heads, phrases, (output.heights[0, :, 0] / 8).sigmoid(), output.tags[0]


def export(saved: Path, folder: Path) -> None:
    trained = checkpoint.load(saved)
    labels = trained.labels
    scorer = _OneSentence(trained.network(labels)).eval()
    folder.mkdir(parents=True, exist_ok=True)
    # Built beside its destination and then moved, so that a reader never sees half a file.
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        draft = Path(name)
        _write_onnx(scorer, draft / model.NETWORK)
        (draft / model.LABELS).write_text(labels.model_dump_json(), encoding="utf-8")
        np.savez_compressed(draft / model.TABLES, **build_tables(labels)._asdict())
        shutil.copyfile(model.BUNDLED[labels.language] / model.VOCABULARY, draft / model.VOCABULARY)
        artefacts.seal(draft, model.KIND, model.FORMAT_VERSION, list(model.FILES))
        for file in (*model.FILES, artefacts.MANIFEST):
            (draft / file).replace(folder / file)


def _write_onnx(scorer: _OneSentence, path: Path) -> None:
    full_precision = path.with_suffix(".fp32")
    pieces, words = torch.ones(1, 7, dtype=torch.long), torch.arange(5)[None]
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            scorer,
            (pieces, pieces.clone(), words, words.clone()),
            full_precision,
            input_names=model.INPUTS,
            output_names=_OUTPUTS,
            dynamic_axes={name: {1: f"{name}_length"} for name in model.INPUTS},
            opset_version=20,
            dynamo=False,
        )
    # Seven bits a weight, since eight can overflow on processors without VNNI and so change a parse.
    quantize_dynamic(full_precision, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
