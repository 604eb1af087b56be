"""Trains the network for a given time, on batches of sentences of like length."""

import time
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from syllog_parser.labels import Labels
from syllog_parser.pieces import Encoding, PieceEncoder
from syllog_parser.training.examples import Example, varied
from syllog_parser.training.network import Network, Output

_BATCH_PIECES = 768
_IGNORED = -100
_HIDDEN_SHARE = 0.04  # of pieces, so that a word's context is learnt as well as the word
_WARM_UP = 0.03
_SCORER_RATE_FACTOR = 4
_SAVE_EVERY_SECONDS = 120


class Source(NamedTuple):
    examples: Sequence[Example]
    weight: float  # passes over it in one epoch


class _Batch(NamedTuple):
    inputs: tuple[Tensor, ...]
    heads: Tensor
    categories: Tensor
    phrases: Tensor
    tags: Tensor
    turns: Tensor


def fit(
    network: Network, batches: Iterator[_Batch], minutes: float, rate: float, save: Callable[[], None]
) -> None:
    """The learning rate rises briefly and then falls to zero as the time runs out."""
    scorers = ("roles", "biaffine", "hidden", "labels", "shapes")
    trained = [(name, weight) for name, weight in network.named_parameters() if weight.requires_grad]
    groups = [
        {
            "params": [weight for name, weight in trained if name.startswith(scorers) == is_scorer],
            "peak": peak,
        }
        for is_scorer, peak in ((False, rate), (True, rate * _SCORER_RATE_FACTOR))
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    fast_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    network.train()
    started = saved = time.monotonic()
    words, mean_loss = 0, 0.0
    with tqdm(total=round(minutes * 60), unit="s", mininterval=5) as bar:
        while (progress := (time.monotonic() - started) / (minutes * 60)) < 1:
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min(progress / _WARM_UP, 1 - progress)
            batch = next(batches)
            with torch.autocast("cpu", torch.bfloat16, enabled=fast_bfloat16):
                output = network(*batch.inputs)
            loss = _loss(Output(*(logits.float() for logits in output)), batch)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_([weight for _, weight in trained], 2.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            words += int((batch.heads != _IGNORED).sum())
            mean_loss += 0.01 * (loss.item() - mean_loss)
            bar.set_postfix(loss=f"{mean_loss:.3f}", words=words, refresh=False)
            bar.update(int(progress * minutes * 60) - bar.n)
            if time.monotonic() - saved > _SAVE_EVERY_SECONDS:
                save()
                saved = time.monotonic()
    save()


def _loss(output: Output, batch: _Batch) -> Tensor:
    def entropy(logits: Tensor, gold: Tensor) -> Tensor:
        return functional.cross_entropy(logits.flatten(0, 1), gold.flatten(), reduction="sum")

    # Heights are learnt from pairs of dependents on opposite sides of one head: the outer one is higher.
    before = torch.arange(1, batch.heads.shape[1] + 1) < batch.heads
    rivals = (batch.heads[:, :, None] == batch.heads[:, None, :]) & (before[:, :, None] != before[:, None, :])
    outer = rivals & (batch.turns[:, :, None] > batch.turns[:, None, :])
    misordered = functional.softplus(output.heights.transpose(1, 2) - output.heights)[outer].sum()
    total = (
        entropy(output.heads, batch.heads)
        + entropy(output.categories, batch.categories)
        + 0.5 * entropy(output.phrases, batch.phrases)
        + 0.3 * entropy(output.tags, batch.tags)
        + 0.3 * misordered
    )
    return total / _BATCH_PIECES


def endless_batches(
    sources: Sequence[Source], labels: Labels, encoder: PieceEncoder, seed: int
) -> Iterator[_Batch]:
    random = Random(seed)
    columns = [
        {name: n for n, name in enumerate(names)} for names in (labels.lexical, labels.phrasal, labels.tags)
    ]
    while True:
        epoch = [
            varied(example, random)
            for examples, weight in sources
            for example in [*examples] * int(weight)
            + random.sample(examples, round(weight % 1 * len(examples)))
        ]
        random.shuffle(epoch)
        encoded = [(encoder.encode([word.word for word in example]), example) for example in epoch]
        encoded.sort(key=lambda pair: -len(pair[0].pieces))
        groups, start = [], 0
        while start < len(encoded):
            end = start + _BATCH_PIECES // len(encoded[start][0].pieces)
            groups.append(encoded[start:end])
            start = end
        random.shuffle(groups)
        for group in groups:
            batch = _batch(group, *columns)
            pieces = batch.inputs[0]
            pieces[(torch.rand(pieces.shape) < _HIDDEN_SHARE) & (pieces != 0)] = encoder.unknown
            yield batch


def _batch(
    group: list[tuple[Encoding, Example]],
    lexical: dict[str, int],
    phrasal: dict[str, int],
    tags: dict[str, int],
) -> _Batch:
    encodings, examples = zip(*group, strict=True)
    width = len(encodings[0].pieces)
    inputs = (
        _padded([encoding.pieces for encoding in encodings], 0),
        _padded([encoding.shapes for encoding in encodings], 0),
        _padded([[row * width + n for n in encoding.first] for row, encoding in enumerate(encodings)], -1),
        _padded([[row * width + n for n in encoding.last] for row, encoding in enumerate(encodings)], -1),
    )
    return _Batch(
        inputs,
        _padded([[word.head for word in example] for example in examples]),
        _padded([[lexical.get(word.category.text, _IGNORED) for word in example] for example in examples]),
        _padded([[phrasal.get(word.phrase.text, _IGNORED) for word in example] for example in examples]),
        _padded([[tags[word.tag] for word in example] for example in examples]),
        _padded([[word.turn for word in example] for example in examples]),
    )


def _padded(rows: list[list[int]], padding: int = _IGNORED) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [padding] * (width - len(row)) for row in rows])
