"""Unit vectors at four bits a coordinate, and a scan of them that reads an eighth of what floats would."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from syllog.compiling import compiled
from syllog_embeddings.vectors import Floats, Ids

# In standard deviations: the best even spacing of 16 levels for a normal variable (Max, 1960).
_STEP = 0.3352
_MIDDLE = 7.5
_BLOCK = 8192
# A product of levels and query stays under this, with room for the query's rounding.
_LARGEST_SUM = 28_000


@dataclass(frozen=True)
class Codes:
    """A byte holds coordinate i in its low half and i + width / 2 in its high half."""

    packed: NDArray[np.uint8]
    scales: Floats

    @classmethod
    def encode(cls, vectors: Floats, rotation: Floats | None = None) -> "Codes":
        """Coordinates should be of like size, as they are after a random rotation, and even in number."""
        packed, scales = [], []
        for block in np.split(vectors, range(_BLOCK, len(vectors), _BLOCK)):
            block = block if rotation is None else block @ rotation
            levels = np.rint(block * (block.shape[1] ** 0.5 / _STEP) + _MIDDLE).clip(0, 15)
            low, high = np.hsplit(levels.astype(np.uint8), 2)
            packed.append(low | high << 4)
            scales.append(block.any(axis=1) / np.linalg.norm(levels - _MIDDLE, axis=1))
        return cls(np.concatenate(packed), np.concatenate(scales))

    def decode(self, rows: Ids) -> Floats:
        packed = self.packed[rows]
        levels = np.concatenate([packed & 15, packed >> 4], axis=-1).astype(np.float32)
        vectors: Floats = (levels - _MIDDLE) * self.scales[rows, None]
        return vectors

    def cosines(self, query: Floats) -> Floats:
        """Of a unit vector with every row, to about 0.01."""
        gain = _LARGEST_SUM * _STEP / len(query) ** 0.5
        whole = np.rint(query * gain).astype(np.int16)
        cosines = np.empty(len(self.scales), np.float32)
        _scanner(len(query) // 2)(self.packed, self.scales, whole, round(_MIDDLE * int(whole.sum())), cosines)
        # Rounding can lengthen or shorten the query by a few percent, so the gain is measured afresh.
        cosines *= np.float32(1 / max(whole @ query, 1))
        return cosines


@dataclass(frozen=True)
class Shifts:
    """How far each vector moved, at one bit a coordinate: enough for cosines to about 0.02."""

    signs: NDArray[np.uint8]
    sizes: NDArray[np.float16]

    @classmethod
    def encode(cls, shifts: Floats) -> "Shifts":
        # This size, above the mean one, keeps the whole of a shift's length along its own direction.
        sizes = np.einsum("ij,ij->i", shifts, shifts) / np.maximum(np.abs(shifts).sum(axis=1), 1e-9)
        return cls(np.packbits(shifts > 0, axis=1), sizes.astype(np.float16))

    def decode(self, rows: Ids) -> Floats:
        signs = 2 * np.unpackbits(self.signs[rows], axis=1).astype(np.float32) - 1
        shifts: Floats = signs * self.sizes[rows, None]
        return shifts


def random_rotation(width: int) -> Floats:
    """Into an even number of coordinates."""
    size = width + width % 2
    return np.linalg.qr(np.random.default_rng(0).normal(size=(size, size)))[0][:width].astype(np.float32)


@cache
def _scanner(width: int) -> Callable[..., None]:
    """Compiled for one number of bytes a row, so that the loop unrolls and the query stays in registers."""

    @compiled
    def scan(
        packed: NDArray[np.uint8], scales: Floats, query: NDArray[np.int16], offset: int, out: Floats
    ) -> None:
        # 16-bit sums fill a register with twice the lanes. They wrap on the way, but the total fits.
        low, high = query[:width].copy(), query[width:].copy()
        for row in range(len(packed)):
            total = np.int16(0)
            for i in range(width):
                byte = packed[row, i]
                total = np.int16(total + (byte & 15) * low[i] + (byte >> 4) * high[i])
            out[row] = np.float32(np.int16(total - offset)) * scales[row]

    return scan
