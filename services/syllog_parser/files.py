"""Telling the formats of treebanks apart."""

from pathlib import Path

from syllog.files import read_lines


def first_record(path: Path) -> str:
    """The first line that is neither blank nor a comment, which shows a treebank's format."""
    return next((line for line in read_lines(path) if line.strip() and line[0] != "#"), "")
