"""From treebank files to a model folder."""

from collections.abc import Mapping
from pathlib import Path

import torch

from syllog.errors import InvalidInput
from syllog.limits import MAX_TOKENS
from syllog_parser.languages import LANGUAGES
from syllog_parser.model import BUNDLED, read_vocabulary
from syllog_parser.training import checkpoint, pretrained
from syllog_parser.training.examples import LabelCounter, read_trees
from syllog_parser.training.loop import Source, endless_batches, fit
from syllog_parser.training.network import Network


def train(
    treebanks: Mapping[Path, float], language: str, saved: Path, minutes: float, rate: float, seed: int
) -> None:
    """Goes on from the checkpoint `saved` if it exists, and keeps it up to date."""
    counter = LabelCounter(language)
    sources = []
    for path, weight in treebanks.items():
        examples = [
            example for example in map(counter.add, read_trees(path, language)) if len(example) <= MAX_TOKENS
        ]
        if round(len(examples) * weight) < 1:
            raise InvalidInput("empty_treebank", f"{path} gives no derivation to train on at weight {weight}")
        sources.append(Source(examples, weight))
    labels = counter.labels([example for source in sources for example in source.examples])
    torch.manual_seed(seed)
    vocabulary = read_vocabulary(BUNDLED[language])
    encoder = LANGUAGES[language].encoder(vocabulary)
    if saved.exists():
        network = checkpoint.restore(saved, labels)
    else:
        network = Network(labels)
        network.load_state_dict(pretrained.weights(language, vocabulary, encoder.SHAPES), strict=False)
    batches = endless_batches(sources, labels, encoder, seed)
    fit(network, batches, minutes, rate, lambda: checkpoint.save(network, labels, saved))
