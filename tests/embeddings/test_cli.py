import json

import numpy as np
import pytest

from syllog.models.embeddings import NeighboursRequest, OffsetsRequest
from syllog_embeddings.service import Embeddings
from syllog_embeddings.vector_files import read_vectors
from syllog_gateway.cli import main


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("Wagon 2 0 0\nhand cart 0 1 0\nsoup 0 0 3\n<pad> 0 0 0\n")
    (tmp_path / "site.csv").write_text("wagon,synonym,hand_cart\nwagon,IsA,vehicle\n")


def test_retrofit_writes_every_word_a_plot_and_a_space(tmp_path, capsys):
    assert main(["retrofit", "words.txt", "site.csv", "--plot", "moved.png", "--space", "space"]) == 0
    out, progress = capsys.readouterr()
    assert "1 of 2 triples (50.0%)" in out
    assert "100%" in progress
    table = read_vectors(tmp_path / "words.retrofitted.txt")
    assert table.words == ["Wagon", "hand cart", "soup", "<pad>"]
    assert table.vectors[0] @ table.vectors[1] > 0.3
    assert (tmp_path / "moved.png").read_bytes().startswith(b"\x89PNG")

    service = Embeddings(tmp_path / "spaces", tmp_path / "space")
    results = service.neighbours(NeighboursRequest(word="wagons")).results
    assert [result.word for result in results] == ["hand cart", "soup"]
    assert service.offsets(OffsetsRequest(pairs=[("wagon", "soup")])).before is None


def test_no_steps_only_converts(tmp_path):
    assert main(["retrofit", "words.txt", "--steps", "0", "-o", "same.txt.gz"]) == 0
    converted, first = (read_vectors(tmp_path / name).vectors for name in ("same.txt.gz", "words.txt"))
    np.testing.assert_array_equal(converted, first)


def test_triples_that_match_nothing_write_nothing(tmp_path, capsys):
    (tmp_path / "site.csv").write_text("dog,IsA,animal\n")
    assert main(["retrofit", "words.txt", "site.csv", "-o", "out.txt"]) == 2
    assert "no triple has vectors for both ends" in capsys.readouterr().err
    assert not (tmp_path / "out.txt").exists()


def test_an_input_is_never_overwritten(capsys):
    with pytest.raises(SystemExit):
        main(["retrofit", "words.txt", "site.csv", "-o", "words.txt"])
    assert "is an input" in capsys.readouterr().err


def test_eval_affordances_counts_an_unknown_target_wrong(tmp_path, capsys):
    rows = [{"known": [["cup", "fill"]], "target": target, "answer": "fill"} for target in ("mug", "qzxv")]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert main(["eval", "affordances", "rows.jsonl"]) == 0
    assert "50.0% right" in capsys.readouterr().out
