"""From treebank files to a model folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import torch

from syllog.errors import InvalidInput
from syllog.limits import MAX_TOKENS
from syllog_parser.languages import LANGUAGES
from syllog_parser.model import BUNDLED, read_vocabulary
from syllog_parser.training import checkpoint, pretrained
from syllog_parser.training.examples import LabelCounter, read_trees
from syllog_parser.training.loop import Source, endless_batches, fit
from syllog_parser.training.network import Network


class Schedule(NamedTuple):
    minutes: float
    rate: float
    seed: int


def train(
    treebanks: Mapping[Path, float], language: str, start: Path | None, saved: Path, schedule: Schedule
) -> None:
    """Starts from the checkpoint `saved`, else the model folder `start`, else a bare encoder.

    The checkpoint is kept up to date.
    """
    earlier = checkpoint.load(saved) if saved.exists() else start and checkpoint.from_model(start)
    if earlier and earlier.labels.language != language:
        raise InvalidInput(
            "wrong_language",
            f"{saved if saved.exists() else start} is for '{earlier.labels.language}', not '{language}'",
        )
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
    torch.manual_seed(schedule.seed)
    vocabulary = read_vocabulary(BUNDLED[language])
    encoder = LANGUAGES[language].encoder(vocabulary)
    if earlier:
        labels = earlier.labels.extended(labels)
        network = earlier.network(labels)
    else:
        network = Network(labels)
        network.load_state_dict(pretrained.weights(language, vocabulary, encoder.SHAPES), strict=False)
    batches = endless_batches(sources, labels, encoder, schedule.seed)
    fit(network, batches, schedule.minutes, schedule.rate, lambda: checkpoint.save(network, labels, saved))
