"""Trains the relation network, then weighs its evidence on questions made from pairs that it never saw."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from syllog.triples import Link
from syllog_embeddings.relations import SHARPNESS, UNRELATED, Pairs, RelationModel
from syllog_embeddings.vectors import Floats, Ids
from syllog_embeddings.vocabulary import Vocabulary

_SOURCE_SHARES = {"written": 0.3, "wordnet": 0.34, "conceptnet": 0.1, "form": 0.1, "gloss": 0.16}
SOURCES = tuple(_SOURCE_SHARES)
_QUESTION_SHARES = {"written": 0.8, "wordnet": 0.04, "conceptnet": 0.04, "form": 0.12, "gloss": 0.04}
_SMALLEST_CLASS = {"written": 6, "wordnet": 100, "conceptnet": 100, "form": 100, "gloss": 25}
_SYMMETRIC = {"synonym", "antonym", "same_kind", "verb_group", "also_see", "derivation"}
_INVERSE_NAMES = {
    "hypernym": "hyponym",
    "part_of": "has_part",
    "member_of": "has_member",
    "weaker_than": "stronger_than",
    "causes": "caused_by",
}
_WORD_WIDTH, _HIDDEN_WIDTH, _PAIR_WIDTH = 256, 512, 128
_BATCH, _UNRELATED_IN_BATCH = 512, 96
_NOISE, _DROPOUT = 0.55, 0.2
_SWAPPED_SHARE = 0.3
_HELD_OUT_SHARE = 0.12


@dataclass(frozen=True)
class Examples:
    """Pairs of rows, each in both orders."""

    classes: list[tuple[str, str]]
    pairs: Ids
    labels: Ids
    weights: NDArray[np.float64]

    @classmethod
    def collect(cls, sources: Mapping[str, Iterable[Link]], vocabulary: Vocabulary) -> "Examples":
        classes = [(UNRELATED, UNRELATED)]
        pairs, labels, weights = [], [], []
        for source, links in sources.items():
            groups = defaultdict(set)
            for head, relation, tail in links:
                rows = vocabulary.find(head), vocabulary.find(tail)
                if None not in rows and rows[0] != rows[1]:
                    groups[relation].add(rows)
            kept = {
                name: np.array(sorted(group))
                for name, group in groups.items()
                if len(group) >= _SMALLEST_CLASS[source]
            }
            total = sum(len(group) ** 0.5 for group in kept.values())
            for relation, group in kept.items():
                name = relation.split("/")[0]
                # Small classes and common words are drawn more often than their numbers would give.
                commonness = 1 / (1 + group.max(axis=1) / 20_000)
                for backwards in (False, True):
                    if not backwards or name not in _SYMMETRIC:
                        classes.append(
                            (source, _INVERSE_NAMES.get(name, f"inverse_{name}") if backwards else name)
                        )
                    pairs.append(group[:, ::-1] if backwards else group)
                    labels.append(np.full(len(group), len(classes) - 1))
                    weights.append(len(group) ** 0.5 / total * commonness / commonness.sum())
        return cls(classes, np.concatenate(pairs), np.concatenate(labels), np.concatenate(weights))

    @property
    def sources(self) -> Ids:
        return np.array([0, *(SOURCES.index(source) for source, _ in self.classes[1:])])[self.labels]

    def where(self, keep: NDArray[np.bool_]) -> "Examples":
        return Examples(self.classes, self.pairs[keep], self.labels[keep], self.weights[keep])

    def siblings(self, examples: Ids, random: np.random.Generator) -> Ids:
        """For each, a random example of the same class. Labels are in order."""
        first, end = (np.searchsorted(self.labels, self.labels[examples], side) for side in ("left", "right"))
        return random.integers(first, end)

    def draw(self, shares: Mapping[str, float], shape: tuple[int, int], random: np.random.Generator) -> Ids:
        chances = self.weights * np.array([shares[source] for source in SOURCES])[self.sources]
        return random.choice(len(chances), shape, p=chances / chances.sum())


def train_relations(examples: Examples, vocabulary: Vocabulary, vectors: Floats, steps: int) -> RelationModel:
    random = np.random.default_rng(0)
    lots = random.random(len(vectors))
    held_out = lots[examples.pairs].sum(axis=1) % 1 < _HELD_OUT_SHARE
    pilot = _train_network(examples.where(~held_out), vectors, steps // 5, random)
    model = _train_network(examples, vectors, steps, random)
    model.weights["evidence"] = weigh_evidence(pilot, examples.where(held_out), vocabulary, vectors)
    return model


def network_logits(
    weights: Mapping[str, Tensor], firsts: Tensor, seconds: Tensor, kept: Tensor | float = 1.0
) -> Tensor:
    """`RelationModel.logits` with gradients, for vectors scaled to coordinates of size 1.

    `kept` is a dropout mask for the hidden layer.
    """
    first, second = (ends @ weights["word"] + weights["word_bias"] for ends in (firsts, seconds))
    product = firsts * seconds
    features = torch.cat([first, second, first * second, product / 2, 8 * product.mean(1, keepdim=True)], 1)
    hidden = torch.relu(features @ weights["hidden"] + weights["hidden_bias"]) * kept
    pair = functional.normalize((hidden @ weights["pair"]).float())
    return SHARPNESS * pair @ functional.normalize(weights["classes"].float(), dim=0)


def _train_network(
    examples: Examples, vectors: Floats, steps: int, random: np.random.Generator
) -> RelationModel:
    torch.manual_seed(0)
    width = vectors.shape[1]
    shapes = {
        "word": (width, _WORD_WIDTH),
        "hidden": (3 * _WORD_WIDTH + width + 1, _HIDDEN_WIDTH),
        "pair": (_HIDDEN_WIDTH, _PAIR_WIDTH),
        "classes": (_PAIR_WIDTH, len(examples.classes)),
    }
    weights = {name: torch.randn(shape) / (3 * shape[0]) ** 0.5 for name, shape in shapes.items()}
    weights |= {"word_bias": torch.zeros(_WORD_WIDTH), "hidden_bias": torch.zeros(_HIDDEN_WIDTH)}
    optimiser = torch.optim.AdamW(
        [w.requires_grad_() for w in weights.values()], weight_decay=0.05, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps, pct_start=0.1)

    table = torch.from_numpy(vectors * width**0.5).bfloat16()
    noise = (torch.randn(50_000, 2, width) * _NOISE).bfloat16()
    masks = (torch.rand(len(noise), _HIDDEN_WIDTH) > _DROPOUT).bfloat16()
    sources = examples.sources
    outside = torch.tensor(
        [[source not in (own, UNRELATED) for source, _ in examples.classes] for own in SOURCES]
    )
    written = sources == SOURCES.index("written")
    neighbours = _neighbours(vectors, np.unique(examples.pairs[written]), 6)
    for batch in tqdm(examples.draw(_SOURCE_SHARES, (steps, _BATCH), random), "relations", disable=None):
        pairs, labels = examples.pairs[batch], examples.labels[batch]
        # The written examples are few, so a near word sometimes stands in.
        swapped = written[batch, None] & (random.random(pairs.shape) < _SWAPPED_SHARE)
        pairs[swapped] = neighbours[pairs[swapped], random.integers(neighbours.shape[1], size=swapped.sum())]
        # Most take a tail from their own class, or the network would judge by the kinds of words alone.
        donors = examples.siblings(batch[:_UNRELATED_IN_BATCH], random)
        donors[::4] = random.permutation(donors[::4])
        pairs[:_UNRELATED_IN_BATCH, 1] = examples.pairs[donors, 1]
        labels[:_UNRELATED_IN_BATCH] = 0
        start = int(random.integers(len(noise) - _BATCH))
        firsts, seconds = (table[pairs] + noise[start : start + _BATCH]).unbind(1)
        logits = network_logits(
            {name: weight.bfloat16() for name, weight in weights.items()},
            firsts,
            seconds,
            masks[start : start + _BATCH],
        )
        # Sources overlap, so a pair is judged mainly against its own source's classes.
        targets = torch.from_numpy(labels)
        loss = functional.cross_entropy(logits - 30 * outside[sources[batch]], targets)
        loss = loss + 0.3 * functional.cross_entropy(logits, targets)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    weights["classes"] = functional.normalize(weights["classes"], dim=0)
    return RelationModel(
        {name: weight.detach().numpy() for name, weight in weights.items()}, examples.classes
    )


def weigh_evidence(
    model: RelationModel, examples: Examples, vocabulary: Vocabulary, vectors: Floats
) -> Floats:
    """Logistic regression on multiple-choice questions whose first choice is the right one."""
    random = np.random.default_rng(0)
    names = np.array([name for _, name in examples.classes])[examples.labels]
    drawn = examples.draw(_QUESTION_SHARES, (4000, 4), random)
    siblings = examples.siblings(drawn[:, [0, 0]], random)
    blurred = examples.pairs[[drawn[:, 1], siblings[:, 1]], 1]
    neighbours = _neighbours(vectors, np.unique(blurred), 60)[:, 10:]
    questions = []
    for (stem, *others), (answer, sibling) in zip(drawn, siblings, strict=True):
        if answer == stem or names[stem] in names[others]:
            continue
        loose, other, third, near = examples.pairs[[*others, sibling]]
        # As in a test: other relations, and pairs that only come near to this relation or to another.
        wrong = [other, third, *((head, random.choice(neighbours[tail])) for head, tail in (loose, near))]
        rows = np.array([examples.pairs[stem], examples.pairs[answer], *wrong])
        pairs = Pairs(
            [(vocabulary.words[a], vocabulary.words[b]) for a, b in rows],
            vectors[rows[:, 0]],
            vectors[rows[:, 1]],
        )
        questions.append(model.evidence(pairs, model.logits(pairs)))
    evidence = torch.from_numpy(np.array(questions))
    weights = torch.zeros(evidence.shape[2], requires_grad=True)
    optimiser = torch.optim.Adam([weights], 0.1)
    for _ in range(400):
        optimiser.zero_grad()
        torch.autograd.backward(0.002 * weights @ weights - (evidence @ weights).log_softmax(1)[:, 0].mean())
        optimiser.step()
    return weights.detach().numpy()


def _neighbours(vectors: Floats, rows: Ids, count: int) -> Ids:
    """Among the commoner half of the words; filled in for `rows` alone."""
    neighbours = np.zeros((len(vectors), count), np.int64)
    for block in np.split(rows, range(512, len(rows), 512)):
        cosines = torch.from_numpy(vectors[block] @ vectors[: len(vectors) // 2].T)
        neighbours[block] = cosines.topk(count + 1).indices[:, 1:].numpy()
    return neighbours
