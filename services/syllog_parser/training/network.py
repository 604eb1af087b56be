"""The scorer: a MiniLM encoder, a biaffine head scorer, and label scorers that see the likely head."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from syllog_parser.labels import Labels
from syllog_parser.languages import LANGUAGES
from syllog_parser.model import BUNDLED, read_vocabulary
from syllog_parser.pieces import MAX_PIECES

_WIDTH, _LAYERS, _HEADS = 384, 6, 12
_ARC_WIDTH, _LABEL_WIDTH = 192, 512
_DROPPED_OF_256 = 26
_MASKED = -1e4


class Output(NamedTuple):
    """Logits for each word. Column 0 of `heads` is the root."""

    heads: Tensor
    categories: Tensor
    phrases: Tensor
    tags: Tensor
    heights: Tensor


class _Dropout(nn.Module):
    """Draws eight masks from each random number. PyTorch's own dropout took a tenth of the training time."""

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        noise = torch.empty(*states.shape[:-1], _WIDTH // 8, dtype=torch.int64).random_(-(2**63), None)
        kept = noise.view(torch.uint8) >= _DROPPED_OF_256
        return states * (kept.to(states.dtype) * (256 / (256 - _DROPPED_OF_256)))


class _Layer(nn.Module):
    """BERT's layer, written out so that it exports to a small graph."""

    def __init__(self) -> None:
        super().__init__()
        self.query_key_value = nn.Linear(_WIDTH, 3 * _WIDTH)
        self.attended = nn.Linear(_WIDTH, _WIDTH)
        self.attended_norm = nn.LayerNorm(_WIDTH, eps=1e-12)
        self.expand = nn.Linear(_WIDTH, 4 * _WIDTH)
        self.contract = nn.Linear(4 * _WIDTH, _WIDTH)
        self.norm = nn.LayerNorm(_WIDTH, eps=1e-12)
        self.dropout = _Dropout()

    def forward(self, states: Tensor, batch: int, padding: Tensor | None) -> Tensor:
        size = _WIDTH // _HEADS
        query, key, value = (
            self.query_key_value(states).view(batch, -1, 3, _HEADS, size).permute(2, 0, 3, 1, 4).unbind()
        )
        weights = query @ key.transpose(-1, -2) * size**-0.5
        if padding is not None:
            weights = weights + padding[:, None, None, :]
        attended = (weights.softmax(-1) @ value).transpose(1, 2).reshape(-1, _WIDTH)
        states = self.attended_norm(states + self.dropout(self.attended(attended)))
        output: Tensor = self.norm(states + self.dropout(self.contract(functional.gelu(self.expand(states)))))
        return output


class Network(nn.Module):
    def __init__(self, labels: Labels) -> None:
        super().__init__()
        vocabulary = read_vocabulary(BUNDLED[labels.language])
        self.pieces = nn.Embedding(len(vocabulary), _WIDTH).requires_grad_(False)
        self.positions = nn.Embedding(MAX_PIECES, _WIDTH)
        self.shapes = nn.Embedding(LANGUAGES[labels.language].encoder.SHAPES, _WIDTH)
        self.norm = nn.LayerNorm(_WIDTH, eps=1e-12)
        self.layers = nn.ModuleList(_Layer() for _ in range(_LAYERS))
        self.dropout = _Dropout()
        self.roles = nn.Linear(_WIDTH, 3 * _ARC_WIDTH)  # each word as a dependent, as a head, and as context
        self.biaffine = nn.Linear(_ARC_WIDTH, _ARC_WIDTH)
        self.hidden = nn.Linear(_WIDTH + _ARC_WIDTH, _LABEL_WIDTH)
        self.sizes = [len(labels.lexical), len(labels.phrasal), len(labels.tags), 1]
        self.labels = nn.Linear(_LABEL_WIDTH, sum(self.sizes))

    def forward(
        self, pieces: Tensor, shapes: Tensor, first: Tensor, last: Tensor, padded: bool = True
    ) -> Output:
        """`first` and `last` index the flattened pieces. Piece 0 and index -1 are padding."""
        batch = pieces.shape[0] if padded else 1
        embedded = self.pieces(pieces) + self.shapes(shapes) + self.positions.weight[: pieces.shape[1]]
        states = self.dropout(self.norm(embedded)).view(-1, _WIDTH)
        padding = (pieces == 0) * _MASKED if padded else None
        for layer in self.layers:
            states = layer(states, batch, padding)
        words = self.dropout(states[first] + states[last])
        dependent, head, context = torch.split(functional.gelu(self.roles(words)), _ARC_WIDTH, dim=-1)
        heads = self.biaffine(dependent[:, 1:]) @ head.transpose(1, 2) * _ARC_WIDTH**-0.5
        if padded:
            heads = heads + (first < 0)[:, None, :] * _MASKED
        seen = torch.cat([words[:, 1:], heads.softmax(-1) @ context], dim=-1)
        return Output(heads, *self.labels(functional.gelu(self.hidden(seen))).split(self.sizes, dim=-1))
