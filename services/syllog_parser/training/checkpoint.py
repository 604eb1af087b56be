"""A network's weights with its labels: kept as one safetensors file, or recovered from a model folder."""

import re
from pathlib import Path
from typing import NamedTuple

import onnx
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from syllog.errors import InvalidInput
from syllog_parser import model
from syllog_parser.labels import Labels
from syllog_parser.training.network import Network

_FORMAT = "syllog parser checkpoint 1"
_UNSEEN_LABEL_BIAS = -4.0


class Checkpoint(NamedTuple):
    labels: Labels
    weights: dict[str, Tensor]

    def network(self, labels: Labels) -> Network:
        """Labels are matched by name, so training can go on with a different treebank."""
        rows = {column: row for row, column in enumerate(_columns(self.labels))}
        network = Network(labels)
        scorer = {
            "labels.weight": network.labels.weight.detach(),
            "labels.bias": network.labels.bias.detach(),
        }
        scorer["labels.bias"].fill_(_UNSEEN_LABEL_BIAS)
        for row, column in enumerate(_columns(labels)):
            for name in scorer if column in rows else ():
                scorer[name][row] = self.weights[name][rows[column]]
        network.load_state_dict(self.weights | scorer)
        return network


def save(network: Network, labels: Labels, path: Path) -> None:
    partial = path.with_suffix(".partial")
    save_file(network.state_dict(), partial, {"format": _FORMAT, "labels": labels.model_dump_json()})
    partial.replace(path)


def load(path: Path) -> Checkpoint:
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
    except (OSError, SafetensorError) as error:
        raise InvalidInput("bad_checkpoint", f"cannot read the checkpoint {path}: {error}") from error
    if metadata.get("format") != _FORMAT:
        raise InvalidInput("bad_checkpoint", f"{path} is not a {_FORMAT}")
    return Checkpoint(Labels.model_validate_json(metadata["labels"]), load_file(path))


def from_model(folder: Path) -> Checkpoint:
    """Undoes the export. The rounding to int8 remains, and a little training makes up for it."""
    labels = model.read_labels(folder)
    graph = onnx.load(folder / model.NETWORK).graph
    stored = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    weights = {name.removeprefix("network."): stored[name] for name in stored if _is_unquantised(name)}
    for node in graph.node:
        for name in (name.removesuffix("_quantized") for name in node.input if name in stored):
            if f"{name}_scale" in stored:
                steps = stored[f"{name}_quantized"].float() - stored[f"{name}_zero_point"]
                weight = steps * stored[f"{name}_scale"]
                # Some matrices lose their names in the export, but each node is named after its module.
                module = ".".join(node.name.split("/")[2:-1])
                weights[f"{module}.weight"] = weight if node.op_type == "Gather" else weight.T
    return Checkpoint(labels, weights)


def _is_unquantised(name: str) -> bool:
    return bool(re.fullmatch(r"network\..*\.(weight|bias)", name))


def _columns(labels: Labels) -> list[tuple[int, str]]:
    groups = (labels.lexical, labels.phrasal, labels.tags, ["height"])
    return [(group, name) for group, names in enumerate(groups) for name in names]
