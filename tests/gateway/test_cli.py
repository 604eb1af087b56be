import json
import subprocess
import sys
from importlib import import_module

import pytest

from syllog.holdout import is_held_out
from syllog_gateway.cli import main
from syllog_gateway.cli.dispatch import COMMANDS
from tests import servers
from tests.gateway.drills import LABELS, PROBLEMS

ENTAIL = ["entail", "-p", "A robot lifts a red box.", "A robot lifts a box."]


@pytest.fixture
def syllog(capsys, server):
    """Runs a command against the server, and returns its exit code and all that it printed."""

    def run(*argv):
        code = main([*map(str, argv), "--url", server.url])
        return code, "".join(capsys.readouterr())

    return run


def problem_file(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def modules_loaded_by(*argv):
    script = f"import sys; from syllog_gateway.cli import main; main({list(argv)}); print(*sys.modules)"
    return subprocess.check_output(
        [sys.executable, "-c", script], env=servers.environment(), text=True
    ).split()


def test_help_loads_no_library():
    assert not {"pydantic", "numpy", "httpx"} & set(modules_loaded_by("--help"))


def test_a_one_off_verdict_loads_no_server_and_no_vectors():
    printed = modules_loaded_by(*ENTAIL)
    assert printed[0] == "entailment"
    assert not {"uvicorn", "httpx", "redis", "torch", "syllog_embeddings.service"} & set(printed)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_exists(name):
    module, function = COMMANDS[name][0].split(":")
    assert callable(getattr(import_module(module), function))


def test_an_unknown_command_lists_the_choices(capsys):
    assert main(["eval", "nothing"]) == 2
    assert "eval entailment" in capsys.readouterr().err


def test_a_verdict_prints_as_text_or_as_the_http_reply(syllog, http):
    code, text = syllog(*ENTAIL)
    assert (code, text.split()[0]) == (0, "entailment")
    assert "Proof" in text
    assert json.loads(syllog(*ENTAIL, "--json")[1]) == http.post("/v1/entail", json=PROBLEMS[0]).json()


def test_exit_codes(syllog, server, capsys, monkeypatch):
    assert syllog(*ENTAIL, "--expect", "entailment")[0] == 0
    assert syllog(*ENTAIL, "--expect", "contradiction")[0] == 1
    assert syllog("entail", "") == (2, "syllog: hypothesis: the sentence is empty\n")
    assert main(["serve", "--port", str(server.port)]) == 3
    assert "--port" in capsys.readouterr().err
    monkeypatch.setenv("SYLLOG_MAX_QUEUE", "many")
    code, text = syllog(*ENTAIL)
    assert (code, text.split()[1]) == (2, "SYLLOG_MAX_QUEUE:")


def test_the_other_questions(syllog, tmp_path):
    (facts := tmp_path / "facts.txt").write_bytes(
        b"\xef\xbb\xbfNo door is open.\r\n\r\nA cup is falling.\r\n"
    )
    assert syllog("entail", "--premises", facts, "A door is open.")[1].startswith("contradiction")
    assert syllog("prove", "-p", "open(d1)", "exists x.open(x)")[1].startswith("entailment")
    assert syllog("compose", "-i", facts)[1].count("exists") >= 2
    (trees := tmp_path / "trees.auto").write_text(syllog("parse", "A cup is falling.", "--format", "auto")[1])
    assert "cup(" in syllog("compose", "--trees", trees)[1]
    assert "queen" in syllog("analogy", "man", "king", "woman")[1]
    assert syllog("affordance", "-k", "ball", "carry", "-k", "cart", "drag", "wagon")[1].startswith("drag")


def test_evaluation_scores_what_was_answered(syllog, tmp_path):
    gold = [*LABELS[:3], "unknown", "contradiction"]
    rows = [problem | {"label": label, "tags": ["a"]} for problem, label in zip(PROBLEMS, gold, strict=True)]
    rows.append({"premises": ["very " * 201], "hypothesis": "A door is open.", "label": "unknown"})
    path = problem_file(tmp_path / "problems.jsonl", rows)
    for mode in ([], ["--batch"]):
        report = json.loads(syllog("eval", "entailment", path, "--json", *mode)[1])[str(path)]
        expected = {"problems": 6, "accuracy": 3 / 6, "precision": 2 / 4, "recall": 2 / 3, "definite": 4}
        assert report["scores"] == {"all": expected}
        assert report["confusion"]["unknown"] == {"unknown": 1, "entailment": 1, "error": 1}
        assert report["tags"]["a"]["accuracy"] == 3 / 5
    assert "proving takes" in syllog("eval", "entailment", path)[1]


def test_two_labels_merge_unknown_and_contradiction(syllog, tmp_path):
    path = problem_file(
        tmp_path / "two.jsonl", [problem | {"label": "non-entailment"} for problem in PROBLEMS[1:3]]
    )
    assert (
        json.loads(syllog("eval", "entailment", path, "--json")[1])[str(path)]["scores"]["all"]["accuracy"]
        == 1
    )


def test_held_out_rows_are_scored_apart_and_never_shown(syllog, tmp_path):
    path = problem_file(
        tmp_path / "large.jsonl", [PROBLEMS[0] | {"id": n, "label": "unknown"} for n in range(501)]
    )
    output = tmp_path / "answers.jsonl"
    text = syllog("eval", "entailment", path, "--batch", "--errors", "--output", output)[1]
    readable = [str(n) for n in range(501) if not is_held_out(str(n))]
    assert [line.split()[1].rstrip(":") for line in text.splitlines() if line.startswith("== ")] == readable
    assert [json.loads(line)["id"] for line in output.read_text().splitlines()] == readable
    assert ["held_out", str(501 - len(readable))] in [line.split()[:2] for line in text.splitlines()]


def test_a_sample_is_spread_over_the_file_and_lies_within_a_larger_one(syllog, tmp_path):
    rows = [PROBLEMS[0] | {"id": n, "label": "unknown"} for n in range(501)]
    path, output = problem_file(tmp_path / "large.jsonl", rows), tmp_path / "answers.jsonl"

    def sampled(*options):
        assert syllog("eval", "entailment", path, "--errors", "--output", output, *options)[0] == 0
        return {int(json.loads(line)["id"]) for line in output.read_text().splitlines()}

    few, more = (sampled("--only", "rest", "--sample", size) for size in (5, 10))
    assert (len(few), len(more)) == (5, 10)
    assert few < more and max(more) > 250
    assert sampled("--only", "held-out", "--sample", 5) == set()


def test_a_commands_arguments_reach_it_untouched(syllog):
    assert syllog("prove", "-p", "-open(d1) & shut(d1)", "-exists x.shut(x) & shut(d1)")[0] == 0
