"""From a trained network to a model folder."""

import re
import tempfile
import warnings
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import nn

from syllog import artefacts
from syllog_prover.kbc.judge import model
from syllog_prover.kbc.judge.network import Network


def export(network: Network, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        full_precision = Path(scratch, model.NETWORK)
        torch.onnx.export(
            nn.Sequential(network, nn.Softmax(-1)).eval(),
            (torch.ones(1, 9, dtype=torch.long),),
            full_precision,
            input_names=[model.INPUT],
            dynamic_axes={model.INPUT: {1: "length"}},
            opset_version=20,
            dynamo=False,
        )
        nodes = onnx.load(full_precision).graph.node
        of_attention = [node.name for node in nodes if re.search(r"layers\.\d+/MatMul", node.name)]
        # Seven bits a weight, since eight can overflow on processors without VNNI.
        quantize_dynamic(
            full_precision,
            folder / model.NETWORK,
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=of_attention,
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
    tokenizer.save(str(folder / model.TOKENIZER), pretty=False)
    artefacts.seal(folder, model.KIND, model.FORMAT_VERSION, [model.NETWORK, model.TOKENIZER])
