"""Trains ComplEx with PyTorch.

Two losses share the embeddings. A sampled softmax with the N3 penalty (cubed moduli) ranks the true end of
a link first. A logistic loss over every relation of a pair makes scores comparable between pairs; its
negatives are near words, since "cat" and "dog" are what the prover will ask about.
"""

import hashlib
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from syllog.errors import InvalidInput
from syllog_prover.kbc.graph import SYMMETRIC, Graph, Ids, is_held_out_pair
from syllog_prover.kbc.model import Floats
from syllog_prover.kbc.recipe import Recipe
from syllog_prover.kbc.word_vectors import WordVectors

_ENCODER_WIDTH = 512
_ENCODER_RATE = 0.015
_COMMON_RANK = 10_000
_CATCHING_UP = 10  # times that a held-out link is seen in the last pass


class Trainer:
    def __init__(self, graph: Graph, recipe: Recipe, start: WordVectors | None = None) -> None:
        seen = ~is_held_out_pair(graph.triples[:, 0], graph.triples[:, 2], recipe.held_out)
        self.graph, self.recipe, self.start = replace(graph, triples=graph.triples[seen]), recipe, start
        generator = torch.Generator().manual_seed(0)
        width = 2 * recipe.rank
        self.weights = {
            "entities": torch.randn(len(graph.words), width, generator=generator) * 1e-3,
            "relations": torch.randn(len(graph.relations), width, generator=generator) * 0.3,
            "biases": torch.full((len(graph.relations),), -4.0 * bool(recipe.logistic)),
        }
        if start:
            self.weights["hidden"] = torch.randn(start.vectors.shape[1], _ENCODER_WIDTH, generator=generator)
            self.weights["hidden"] *= 0.05
            self.weights["output"] = torch.randn(_ENCODER_WIDTH, width, generator=generator) * 0.02
        self._squares = {name: torch.full_like(weight, 1e-16) for name, weight in self.weights.items()}
        # A relation with no imaginary part is symmetric.
        self._free = torch.ones(len(graph.relations), width)
        self._free[[i for i, name in enumerate(graph.relations) if name in SYMMETRIC], 1::2] = 0
        self.epoch = 0

    def fit(self, checkpoint: Path) -> None:
        """Saves after each epoch, and goes on from `checkpoint` if it exists."""
        if checkpoint.exists():
            self._restore(checkpoint)
        for epoch in range(self.epoch, self.recipe.epochs):
            random = np.random.default_rng(epoch)
            self._pass(self._epoch_triples(random), random, f"epoch {epoch + 1}/{self.recipe.epochs}")
            self.epoch = epoch + 1
            self._save(checkpoint)

    def absorb(self, graph: Graph) -> None:
        """Learns the held-out links of the whole graph too, once they have served for calibration."""
        unseen = graph.triples[
            is_held_out_pair(graph.triples[:, 0], graph.triples[:, 2], self.recipe.held_out)
        ]
        self.graph, self.recipe = graph, replace(self.recipe, held_out=0.0)
        random = np.random.default_rng(self.epoch)
        mixed = np.vstack([self._epoch_triples(random), *[unseen] * _CATCHING_UP])
        self._pass(random.permutation(mixed), random, "held-out links")

    def _pass(self, triples: Ids, random: np.random.Generator, title: str) -> None:
        batches = np.array_split(triples, math.ceil(len(triples) / self.recipe.batch))
        for chosen in (bar := tqdm(batches, title, disable=None)):
            bar.set_postfix(loss=self._step(chosen, random), refresh=False)

    def result(self) -> tuple[Floats, Floats, Floats]:
        """Entities, relations and biases."""
        with torch.no_grad():
            blocks = torch.split(torch.arange(len(self.graph.words)), 8192)
            entities = torch.cat([self._embed(rows, self.weights["entities"][rows]) for rows in blocks])
            relations = self.weights["relations"] * self._free
        return entities.numpy(), relations.numpy(), self.weights["biases"].detach().numpy()

    def _epoch_triples(self, random: np.random.Generator) -> Ids:
        triples = self.graph.triples
        if not self.start:
            return random.permutation(triples)
        # Most links are rare words' long chains of ancestors, and most questions are about common words.
        heads = triples[:, 0]
        chances = 1 / np.sqrt(np.bincount(heads)[heads]) / (1 + self.start.ranks[heads] / _COMMON_RANK)
        return random.choice(triples, len(triples), p=chances / chances.sum())

    def _embed(self, rows: Tensor, own: Tensor) -> Tensor:
        """A word's own row, plus what its vector predicts: the part that carries over to missing links."""
        if not self.start:
            return own
        vectors = torch.from_numpy(self.start.vectors)[rows] * math.sqrt(self.start.vectors.shape[1])
        with torch.autocast("cpu", torch.bfloat16):
            predicted = torch.relu(vectors @ self.weights["hidden"]) @ self.weights["output"]
        return own + predicted.float()

    def _near(self, rows: Ids, random: np.random.Generator) -> Ids:
        """For each row, words that are easily taken for its true partners."""
        starts = np.repeat(rows[:, None], self.recipe.near_negatives, axis=1)
        one_step = self.graph.walk(starts, random)
        near = np.where(random.random(starts.shape) < 0.3, one_step, self.graph.walk(one_step, random))
        if self.start:
            similar = self.start.neighbours[
                starts, random.integers(self.start.neighbours.shape[1], size=starts.shape)
            ]
            near = np.where(random.random(starts.shape) < 0.7, similar, near)
        return near

    def _step(self, triples: Ids, random: np.random.Generator) -> float:
        recipe, size = self.recipe, len(triples)
        # Half of the links are asked backwards, which conjugates the relation.
        backwards = random.random(size) < 0.5
        heads, relations, tails = triples.T
        asked, answers = np.where(backwards, tails, heads), np.where(backwards, heads, tails)
        partners = np.column_stack([answers, asked, self._near(asked, random)])
        strangers = random.integers(len(self.graph.words), size=recipe.negatives)

        rows, places = torch.unique(torch.from_numpy(np.append(partners, strangers)), return_inverse=True)
        own = self.weights["entities"][rows].requires_grad_()
        dense = [name for name in self.weights if name != "entities"]
        for name in dense:
            self.weights[name].requires_grad_()
        embedded = self._embed(rows, own).index_select(0, places)
        partner_vectors, stranger_vectors = torch.split(embedded, [partners.size, len(strangers)])
        partner_vectors = partner_vectors.view(*partners.shape, -1)
        answer_vectors, asked_vectors = partner_vectors[:, :2].unbind(1)
        all_relations = self.weights["relations"] * self._free
        both_ways = torch.cat([all_relations, _real(_complex(all_relations).conj().resolve_conj())])
        columns = relations + backwards * len(all_relations)
        relation_vectors = both_ways.index_select(0, torch.from_numpy(columns))

        sources = np.repeat(asked, partners.shape[1])
        labels = np.hstack(
            [self.graph.labels(sources, partners.ravel()), self.graph.labels(partners.ravel(), sources)]
        )
        labels = labels.reshape(*partners.shape, -1)
        unseen = is_held_out_pair(asked[:, None], partners, recipe.held_out)
        skipped = labels[np.arange(size), :, columns] | unseen
        skipped[:, 0] = False

        queries = _real(_complex(asked_vectors) * _complex(relation_vectors))
        near = (partner_vectors * queries[:, None]).sum(2).masked_fill(torch.from_numpy(skipped), -1e4)
        with torch.autocast("cpu", torch.bfloat16):
            far = queries @ stranger_vectors.T
        # Each stranger stands for many words.
        far_total = far.float().logsumexp(1) + math.log(len(self.graph.words) / len(strangers))
        loss = (torch.cat([near, far_total[:, None]], 1).logsumexp(1) - near[:, 0]).sum()
        loss = loss + recipe.penalty * sum(
            map(_cubed_moduli, (asked_vectors, relation_vectors, answer_vectors))
        )
        if recipe.logistic:
            products = _real(_complex(asked_vectors).conj()[:, None] * _complex(partner_vectors))
            logits = products @ both_ways.T + self.weights["biases"].repeat(2)
            counted = torch.from_numpy(~unseen & (partners != asked[:, None]))[..., None].float()
            targets = torch.from_numpy(labels).float()
            loss = loss + recipe.logistic * functional.binary_cross_entropy_with_logits(
                logits, targets, counted, reduction="sum"
            )

        gradients = torch.autograd.grad(
            loss, [own, *(self.weights[name] for name in dense)], allow_unused=True
        )
        self._adagrad("entities", rows, gradients[0])
        for name, gradient in zip(dense, gradients[1:], strict=True):
            if gradient is not None:
                self._adagrad(name, slice(None), gradient)
        return float(loss.item()) / size

    def _adagrad(self, name: str, rows: Tensor | slice, gradient: Tensor) -> None:
        rate = _ENCODER_RATE if name in ("hidden", "output") else self.recipe.rate
        with torch.no_grad():
            squares = self._squares[name][rows].addcmul_(gradient, gradient)
            self._squares[name][rows] = squares
            self.weights[name][rows] = self.weights[name][rows].addcmul_(
                gradient, squares.rsqrt(), value=-rate
            )

    def _fingerprint(self) -> str:
        digest = hashlib.sha256(repr((replace(self.recipe, epochs=1), self.graph.words)).encode())
        digest.update(self.graph.triples.tobytes())
        digest.update(self.start.vectors.tobytes() if self.start else b"")
        return digest.hexdigest()

    def _save(self, checkpoint: Path) -> None:
        arrays = {
            name: torch.stack([weight.detach(), self._squares[name]]).numpy()
            for name, weight in self.weights.items()
        }
        partial = checkpoint.with_suffix(".partial")
        with partial.open("wb") as file:
            np.savez(file, allow_pickle=False, epoch=self.epoch, fingerprint=self._fingerprint(), **arrays)
        partial.replace(checkpoint)

    def _restore(self, checkpoint: Path) -> None:
        with np.load(checkpoint) as saved:
            if saved["fingerprint"] != self._fingerprint():
                raise InvalidInput(
                    "other_checkpoint",
                    f"{checkpoint} comes from other triples or settings; delete it to start afresh",
                )
            self.epoch = int(saved["epoch"])
            for name in self.weights:
                self.weights[name], self._squares[name] = map(torch.from_numpy, saved[name])


def _complex(pairs: Tensor) -> Tensor:
    return torch.view_as_complex(torch.unflatten(pairs, -1, (-1, 2)))


def _real(numbers: Tensor) -> Tensor:
    return torch.view_as_real(numbers).flatten(-2)


def _cubed_moduli(pairs: Tensor) -> Tensor:
    squares = pairs.square()
    moduli = squares[:, ::2] + squares[:, 1::2] + 1e-12
    return (moduli * moduli.sqrt()).sum()
