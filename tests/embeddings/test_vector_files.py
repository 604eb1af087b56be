import bz2
import gzip
import json

import msgpack
import numpy as np
import pytest
from gensim.models import KeyedVectors

from syllog.errors import InvalidInput
from syllog_embeddings.spacy_vectors import string_hash
from syllog_embeddings.vector_files import read_vectors, write_vectors
from syllog_embeddings.vectors import VectorTable

WORDS = ["cart", "Wagon", "café", "1984"]
VECTORS = np.array([[0.5, -1, 2], [0.25, 0, 1e-3], [3, 2, 1], [-1, -2, -3]], np.float32)
GLOVE = "cart 0.5 -1 2\nWagon 0.25 0 1e-3\ncafé 3 2 1\n1984 -1 -2 -3\n".encode()
TEXT = b"4 3\n" + GLOVE
BINARY = b"4 3\n" + b"".join(
    b"%s %s\n" % (w.encode(), v.tobytes()) for w, v in zip(WORDS, VECTORS, strict=True)
)
VARIANTS = {
    "word2vec.txt": TEXT,
    "glove.txt": GLOVE,
    "fasttext.vec": TEXT.replace(b"\n", b" \n"),
    "windows.txt": b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n"),
    "windows-glove.txt": b"\xef\xbb\xbf" + GLOVE.replace(b"\n", b"\r\n"),
    "carriage-returns.txt": TEXT.replace(b"\n", b"\r"),
    "tabs.tsv": GLOVE.replace(b" ", b"\t"),
    "blank-lines.txt": GLOVE.replace(b"\n", b"\n\n"),
    "no-last-newline.txt": TEXT.rstrip(),
    "text.txt.gz": gzip.compress(TEXT),
    "glove.txt.bz2": bz2.compress(GLOVE),
    "word2vec.bin": BINARY,
    "word2vec.bin.gz": gzip.compress(BINARY),
    "binary-misnamed.txt": BINARY,
    "text-misnamed.bin": TEXT,
}


def read(folder, name, content):
    (folder / name).write_bytes(content)
    return read_vectors(folder / name)


@pytest.mark.parametrize("name", VARIANTS)
def test_every_form_gives_the_same_table(tmp_path, name):
    table = read(tmp_path, name, VARIANTS[name])
    assert table.words == WORDS
    np.testing.assert_array_equal(table.vectors, VECTORS)


def test_odd_keys_repeats_and_zeros_are_loaded(tmp_path):
    odd = b". . . 1 1 1\nroute 66 1 2 3\n/c/en/hot_dog 1 0 0\ncart 9 9 9\n<pad> 0 0 0\ncaf\xc3 1 2 1\n"
    table = read(tmp_path, "odd.txt", GLOVE + odd)
    assert table.words[4:8] == [". . .", "route 66", "/c/en/hot_dog", "<pad>"]
    assert table.vectors[0].tolist() == [0.5, -1, 2]
    assert table.notes == ["1 repeated keys keep their first vector", "1 zero vectors are kept as they are"]
    write_vectors(table, tmp_path / "again.txt")
    assert read_vectors(tmp_path / "again.txt").words == table.words


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.txt", TEXT[:-4], "line 5: 2 numbers where 3 are expected"),
        ("short.txt", b"9 3\n" + GLOVE, "promises 9 vectors, but the file ends after 4"),
        ("wide.txt", GLOVE + b"dog 0.125 1 2 3\n", "line 5: more than the 3 numbers"),
        ("letters.txt", GLOVE + b"dog 1 x 3\n", "line 5: could not convert"),
        ("nan.txt", GLOVE + b"dog 1 nan 3\n", "'dog'.* is not finite"),
        ("cut.bin", BINARY[:-6], "ends before the last"),
        ("cut.txt.gz", gzip.compress(TEXT)[:-12], "cannot read"),
        ("damaged.txt.gz", gzip.compress(TEXT)[:10] + b"\xff" * 40, "cannot read"),
        ("empty.txt", b"", "holds no vectors"),
        ("no-width.txt", b"2 0\na\nb\n", "line 1"),
        ("prose.txt", b"these are not vectors\n", "expected a word and then numbers"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(tmp_path, name, content)


@pytest.mark.parametrize("name", ["out.txt", "out.bin", "out.txt.gz", "out.bin.gz"])
def test_gensim_reads_what_is_written(tmp_path, name):
    write_vectors(VectorTable(WORDS, VECTORS), tmp_path / name)
    keyed = KeyedVectors.load_word2vec_format(str(tmp_path / name), binary=".bin" in name)
    assert keyed.index_to_key == WORDS
    np.testing.assert_array_equal(keyed.vectors, VECTORS)


def test_a_phrase_that_binary_cannot_hold_is_refused(tmp_path):
    with pytest.raises(InvalidInput, match="'hot dog'"):
        write_vectors(VectorTable(["hot dog"], VECTORS[:1]), tmp_path / "out.bin")


def test_spacys_hash():
    assert string_hash("coffee") == 3197928453018144401


def test_a_spacy_table_keeps_its_order_shared_rows_and_symbols(tmp_path):
    symbol = 401
    keys = {
        string_hash("the"): 2,
        symbol: 0,
        string_hash("\n"): 3,
        string_hash("Agent"): 0,
        string_hash("The"): 2,
    }
    (tmp_path / "key2row").write_bytes(msgpack.packb(keys))
    (tmp_path / "strings.json").write_text(json.dumps(["\n", "Agent", "The", "the"]))
    with (tmp_path / "vectors").open("wb") as file:
        np.save(file, VECTORS)
    table = read_vectors(tmp_path)
    assert table.words == ["the", "agent", "Agent", "The"]
    np.testing.assert_array_equal(table.vectors, VECTORS[[2, 0, 0, 2]])


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (np.array([793712314, 12, 300, 5], "<i4").tobytes(), "a fastText model"),
        (b"PK\x03\x04" + GLOVE, "a zip archive"),
        (gzip.compress(TEXT), "compressed with gzip"),
        (bz2.compress(TEXT), "compressed with bzip2"),
        (GLOVE.decode().encode("utf-16"), "UTF-16"),
    ],
    ids=range(5),
)
def test_another_format_is_named(tmp_path, content, kind):
    (path := tmp_path / "vectors.bin").write_bytes(content)
    with pytest.raises(InvalidInput, match=kind):
        read_vectors(path)


def test_gensims_pickle_is_named_and_not_loaded(tmp_path):
    keyed = KeyedVectors(3)
    keyed.add_vectors(WORDS, VECTORS)
    keyed.save(str(path := tmp_path / "vectors.kv"))
    with pytest.raises(InvalidInput, match=r"a pickle.*save_word2vec_format"):
        read_vectors(path)
