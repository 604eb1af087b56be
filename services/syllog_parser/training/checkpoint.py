"""A network in training, with its labels, as one safetensors file."""

from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from syllog.errors import InvalidInput
from syllog_parser.labels import Labels
from syllog_parser.training.network import Network

_FORMAT = "syllog parser checkpoint 1"


def save(network: Network, labels: Labels, path: Path) -> None:
    partial = path.with_suffix(".partial")
    save_file(network.state_dict(), partial, {"format": _FORMAT, "labels": labels.model_dump_json()})
    partial.replace(path)


def saved_labels(path: Path) -> Labels:
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
    except (OSError, SafetensorError) as error:
        raise InvalidInput("bad_checkpoint", f"cannot read the checkpoint {path}: {error}") from error
    if metadata.get("format") != _FORMAT:
        raise InvalidInput("bad_checkpoint", f"{path} is not a {_FORMAT}")
    return Labels.model_validate_json(metadata["labels"])


def restore(path: Path, labels: Labels) -> Network:
    """Labels are matched by name, so training can go on with a different treebank."""
    earlier = saved_labels(path)
    if earlier.language != labels.language:
        raise InvalidInput("bad_checkpoint", f"{path} is for '{earlier.language}', not '{labels.language}'")
    rows = {column: row for row, column in enumerate(_columns(earlier))}
    network = Network(labels)
    weights = load_file(path)
    for name in ("labels.weight", "labels.bias"):
        saved, weights[name] = weights[name], network.state_dict()[name]
        for row, column in enumerate(_columns(labels)):
            if column in rows:
                weights[name][row] = saved[rows[column]]
    network.load_state_dict(weights)
    return network


def _columns(labels: Labels) -> list[tuple[int, str]]:
    groups = (labels.lexical, labels.phrasal, labels.tags, ["height"])
    return [(group, name) for group, names in enumerate(groups) for name in names]
