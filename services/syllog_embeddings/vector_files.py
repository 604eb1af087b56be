"""Reads word2vec (text and binary), GloVe, fastText `.vec` and spaCy vectors; writes word2vec."""

import lzma
import re
import statistics
import zlib
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path

import numpy as np
import smart_open

from syllog.errors import InvalidInput
from syllog_embeddings.spacy_vectors import read_spacy
from syllog_embeddings.vectors import VectorTable

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(\d+)\s+([1-9]\d*)\s*")
_NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|-?nan|-?inf")
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1a]")
_SAMPLE_LINES = 20
# Files that are often taken for vectors, by their first bytes.
_OTHER_FORMATS = {
    rb"\xba\x16\x4f\x2f": "a fastText model; use the .vec file that is published beside it",
    rb"\x80[\x02-\x05]": "a pickle, as gensim's save() writes, and loading one can run any code; "
    "export it with save_word2vec_format()",
    rb"\x93NUMPY": "a NumPy array, which has no words; export the model with save_word2vec_format()",
    rb"PK\x03\x04": "a zip archive; unpack it, and name the file of vectors",
    rb"\x1f\x8b": "compressed with gzip; end its name in .gz",
    rb"BZh\d1AY": "compressed with bzip2; end its name in .bz2",
    rb"\xfd7zXZ": "compressed with xz; end its name in .xz",
    rb"\xff\xfe|\xfe\xff": "UTF-16 text; save it as UTF-8",
}


def read_vectors(path: Path) -> VectorTable:
    """The format is told from the content, and compression from the suffix. A folder is a spaCy model."""
    try:
        table = read_spacy(path) if path.is_dir() else _read_file(path)
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InvalidInput("bad_vectors", f"cannot read {path}: {error}") from error
    if not table.words:
        raise InvalidInput("bad_vectors", f"{path} holds no vectors")
    squares = np.einsum("ij,ij->i", table.vectors, table.vectors)
    if not np.isfinite(squares).all():
        row = int(np.argmin(np.isfinite(squares)))
        raise InvalidInput("bad_vectors", f"{path}: vector {row + 1:,} ({table.words[row]!r}) is not finite")
    if zeros := np.count_nonzero(squares == 0):
        table.notes.append(f"{zeros:,} zero vectors are kept as they are")
    return table


def write_vectors(table: VectorTable, path: Path) -> None:
    """Binary if the name has `.bin` in it. An earlier file is replaced only by a whole one."""
    check_writable(table, path)
    binary = ".bin" in path.suffixes
    row_format = " ".join(["%.6g"] * table.vectors.shape[1])
    partial = path.with_name(f".partial-{path.name}")
    with smart_open.open(partial, "wb") as file:
        file.write(b"%d %d\n" % table.vectors.shape)
        for word, vector in zip(table.words, table.vectors, strict=True):
            numbers = (
                vector.astype("<f4").tobytes() if binary else (row_format % tuple(vector.tolist())).encode()
            )
            file.write(b"%s %s\n" % (word.encode(errors="surrogateescape"), numbers))
    partial.replace(path)


def check_writable(table: VectorTable, path: Path) -> None:
    if not path.parent.is_dir() or path.is_dir():
        raise InvalidInput("bad_output", f"cannot write {path}: name a file in a folder that exists")
    if ".bin" in path.suffixes and (spaced := next((word for word in table.words if " " in word), None)):
        raise InvalidInput(
            "bad_output", f"word2vec's binary format cannot hold the space in {spaced!r}; write a .txt file"
        )


def _read_file(path: Path) -> VectorTable:
    with smart_open.open(path, "rb") as file:
        # A binary file splits its lines at "\n" alone, and some editors end them with "\r".
        rest = (line for chunk in file for line in chunk.splitlines(keepends=True))
        sample = list(islice(rest, _SAMPLE_LINES))
        for magic, kind in _OTHER_FORMATS.items():
            if sample and re.match(magic, sample[0]):
                raise InvalidInput("bad_vectors", f"{path} is {kind}")
        header = _HEADER.fullmatch(sample[0]) if sample else None
        if header and _is_binary(sample[1:], int(header[2])):
            return _read_binary(path, int(header[1]))
        lines = enumerate(chain([line.removeprefix(b"\xef\xbb\xbf") for line in sample], rest), 1)
        if header:
            return _read_text(path, islice(lines, 1, None), int(header[2]), int(header[1]))
        widths = [_count_numbers(line) for line in sample if line.strip()]
        if widths and not statistics.mode(widths):
            raise InvalidInput(
                "bad_vectors",
                f"{path}, line 1: expected a word and then numbers, separated by spaces, in UTF-8",
            )
        return _read_text(path, lines, statistics.mode(widths or [1]), None)


def _is_binary(lines: list[bytes], width: int) -> bool:
    has_text_row = any(_count_numbers(line) >= width for line in lines)
    return not has_text_row and any(_CONTROL_BYTE.search(line) or not line.isascii() for line in lines)


def _count_numbers(line: bytes) -> int:
    fields = line.split()[:0:-1]
    return next((count for count, field in enumerate(fields) if not _NUMBER.fullmatch(field)), len(fields))


def _read_text(
    path: Path, lines: Iterable[tuple[int, bytes]], width: int, promised: int | None
) -> VectorTable:
    """gensim's text reader splits a key at its first space, and cannot name a bad line."""
    words: dict[str, None] = {}
    numbers = bytearray()
    rows = 0
    for number, line in lines:
        if line.isspace():
            continue
        key, *fields = line.rsplit(None, width)
        try:
            if len(fields) < width:
                raise ValueError(f"{len(fields)} numbers where {width} are expected; is the file cut short?")
            if re.search(rb"\s-?\d+\.\d{3,}$", key):
                raise ValueError(f"more than the {width} numbers of the other lines")
            vector = np.array(fields, np.float32)
        except ValueError as error:
            raise InvalidInput("bad_vectors", f"{path}, line {number:,}: {error}") from error
        rows += 1
        # Keys cut in mid-character are common; their bytes are written back as they came.
        word = key.strip().decode(errors="surrogateescape")
        if word not in words:
            words[word] = None
            numbers += vector.data
    if promised is not None and rows < promised:
        raise InvalidInput(
            "bad_vectors", f"{path}, line 1 promises {promised:,} vectors, but the file ends after {rows:,}"
        )
    return VectorTable(
        list(words), np.frombuffer(numbers, np.float32).reshape(-1, width), _repeats(rows - len(words))
    )


def _read_binary(path: Path, promised: int) -> VectorTable:
    from gensim.models import KeyedVectors  # a second to import

    try:
        keyed = KeyedVectors.load_word2vec_format(
            str(path.resolve()), binary=True, unicode_errors="surrogateescape"
        )
    except (EOFError, MemoryError) as error:
        raise InvalidInput(
            "bad_vectors", f"{path}, line 1 promises {promised:,} vectors, but the file ends before the last"
        ) from error
    words = list(keyed.key_to_index)
    return VectorTable(words, keyed.vectors[: len(words)], _repeats(promised - len(words)))


def _repeats(count: int) -> list[str]:
    return [f"{count:,} repeated keys keep their first vector"] if count else []
