"""The paper's Figure 1: how far retrofitting moved each word, by the word's rank."""

from pathlib import Path

import numpy as np
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from syllog_embeddings.vectors import Floats


def plot_displacement(moved: Floats, path: Path) -> None:
    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    *_, image = axes.hist2d(np.arange(len(moved)), moved, bins=100, norm=LogNorm(), rasterized=True)
    axes.set(xlabel="Word rank (row of the input)", ylabel="Distance between unit vectors, before and after")
    figure.colorbar(image, label="Words")
    figure.savefig(path, dpi=110)
