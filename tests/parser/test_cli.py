import json

import pytest

from syllog.ccg.formats import read_trees
from syllog.ccg.tree import leaves
from syllog.errors import InvalidInput
from syllog_parser import cli
from tests.parser.test_conversion import CASES, conllu


def words(tree):
    return " ".join(leaf.token.word for leaf in leaves(tree))


@pytest.mark.parametrize("format_name", ["auto", "jigg_xml", "json"])
def test_a_file_streams_in_order_past_a_failed_sentence(parser, tmp_path, capsys, format_name):
    sentences = [f"crate {number} is full" for number in range(40)]
    path = tmp_path / "input.txt"
    path.write_text("\r\n\r\n".join(["x " * 300, *sentences]), encoding="utf-8-sig")
    assert cli.parse(["-i", str(path), "--format", format_name], parser) == 1
    output = capsys.readouterr()
    assert [words(tree) for tree in read_trees(output.out)] == sentences
    assert "sentence 1: the sentence has more than 200 tokens" in output.err


@pytest.mark.parametrize(
    ("input_format", "line"),
    [
        ("tokens", "it won't -RRB-"),
        ("tagged", "it|PRP won't|MD )|-RRB-"),
        ("tagged", "it|PRP|O won't|will|MD|O -RRB-|-RRB-|O"),
        ("json", '{"words": ["it", "won\'t", ")"]}'),
    ],
)
def test_given_tokens_are_kept(parser, capsys, input_format, line):
    assert cli.parse([line, "-I", input_format, "--json"], parser) == 0
    tokens = json.loads(capsys.readouterr().out)["results"][0]["tokens"]
    assert [token["word"] for token in tokens] == ["it", "won't", ")"]
    assert [token["pos"] for token in tokens[:2]] == ["PRP", "MD"]


@pytest.mark.parametrize(
    ("input_format", "good", "message"),
    [("tagged", "stop|VB", "word|TAG"), ("json", '{"text": "stop"}', "JSON")],
)
def test_a_malformed_line_keeps_its_number_and_the_rest_are_answered(
    parser, capsys, input_format, good, message
):
    assert cli.parse([good, "a b", good, "-I", input_format, "-f", "json"], parser) == 1
    output = capsys.readouterr()
    assert [json.loads(line)["id"] for line in output.out.splitlines()] == [1, 3]
    assert output.err.startswith("sentence 2:")
    assert message in output.err


def test_paragraphs_do_not_share_the_limit_on_sentences(parser, capsys, monkeypatch):
    monkeypatch.setattr("syllog_parser.service.MAX_ITEMS", 2)
    assert cli.parse(["Go. Stop.", "Go. Go. Go.", "Go. Stop.", "--split", "-f", "json"], parser) == 1
    assert [json.loads(line)["id"] for line in capsys.readouterr().out.splitlines()] == [1, 2, 4, 5]


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        (["a", "--nbest", "0"], "nbest"),
        (["-i", "absent.txt"], "absent.txt"),
    ],
)
def test_bad_input_is_named(parser, argv, message):
    with pytest.raises(InvalidInput, match=message):
        cli.parse(argv, parser)


@pytest.fixture
def treebank(tmp_path):
    path = tmp_path / "tiny.conllu"
    path.write_text("\n".join("".join(conllu(sentence)) for sentence, _ in CASES.values()))
    return path


def test_evaluation_reports_supertags_attachments_and_coverage(treebank, capsys):
    assert cli.evaluate([str(treebank)]) == 0
    report = {line[:44].strip(): float(line[44:50]) for line in capsys.readouterr().out.splitlines()}
    assert report["sentences: converted"] == 100
    assert min(report["supertags"], report["attachment"], report["sentences: complete parse"]) > 60


def test_training_goes_on_from_a_checkpoint_and_its_model_parses(treebank, tmp_path, capsys):
    from syllog_parser.training import checkpoint
    from syllog_parser.training.network import Network
    from tests.parser.test_search import LABELS

    checkpoint.save(Network(LABELS), LABELS, tmp_path / "model.safetensors")
    assert cli.train([f"{treebank}:2", "--out", str(tmp_path / "model"), "--minutes", "0.01"]) == 0
    assert cli.parse(["it was moved", "--model", str(tmp_path / "model"), "-f", "auto"]) == 0
    assert [words(tree) for tree in read_trees(capsys.readouterr().out)] == ["it was moved"]


@pytest.mark.parametrize(("language", "sentence"), [("en", "the arm lifts it"), ("ja", "猫 が 寝 た")])
def test_a_bundled_model_becomes_a_network_again(parser, language, sentence):
    import torch

    from syllog_parser.model import BUNDLED, read_vocabulary
    from syllog_parser.training import checkpoint

    model, recovered = parser.model(language), checkpoint.from_model(BUNDLED[language])
    encoding = model.language.encoder(read_vocabulary(BUNDLED[language])).encode(sentence.split())
    output = recovered.network(recovered.labels).eval()(*(torch.tensor([row]) for row in encoding))
    scores, _ = model.score(sentence.split())
    for logits, served in ((output.categories, scores.categories), (output.heads, scores.heads)):
        assert torch.allclose(logits[0].softmax(-1), torch.tensor(served).exp(), atol=0.05)
