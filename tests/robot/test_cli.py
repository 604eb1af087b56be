import json
import subprocess
import sys
from pathlib import Path

import pytest

from syllog_gateway.cli import main

ROOT = Path(__file__).parents[2]
SKILLS = [{"name": "open", "examples": ["open {object}"]}, {"name": "go", "examples": ["go to {place}"]}]


@pytest.fixture
def syllog(capsys, server):
    def run(*argv):
        code = main([*map(str, argv), "--url", server.url])
        return code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


def test_interpret_prints_the_steps(syllog):
    code, printed = syllog(
        "interpret", "-s", "bring", "bring {object} to {place}", "carry my hat to the study"
    )
    assert code == 0
    assert 'bring(object="my hat", place="the study")' in printed


def test_ground_prints_each_candidate(syllog):
    _, printed = syllog("ground", "-f", "obj_1 is a lemonade.", "a drink", "obj_1", "obj_2")
    assert printed.splitlines() == ["proven    obj_1", "possible  obj_2  (missing: obj_2 is a drink.)"]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(SKILLS),
        "\ufeff" + json.dumps(SKILLS, indent=2).replace("\n", "\r\n") + "\r\n\r\n",
        json.dumps({"skills": SKILLS}),
        json.dumps([{"name": " open ", "examples": ["Open { object }."]}]),
    ],
)
def test_a_catalogue_is_read_however_it_was_saved(syllog, saved, text):
    _, printed = syllog("interpret", "--skills", saved("skills.json", text), "open the door")
    assert 'open(object="the door")' in printed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[{", "is not JSON"),
        ('["open"]', "should hold a list"),
        (json.dumps({"home": SKILLS, "yard": SKILLS}), "one of: home, yard"),
        ('[{"name": "open", "example": ["open {object}"]}]', "example"),
    ],
)
def test_a_bad_catalogue_is_refused_with_its_cause(syllog, saved, text, cause):
    code, printed = syllog("interpret", "--skills", saved("skills.json", text), "open the door")
    assert code == 2
    assert cause in printed


def test_evaluation_tells_wrong_actions_from_abstentions(syllog, saved):
    door = [{"skill": "open", "args": {"object": "door"}}]
    rows = [("open the door", door), ("don't open the door", []), ("open the gate", door), ("dance", door)]
    saved("skills.json", json.dumps(SKILLS))
    path = saved("rows.jsonl", "\r\n\r\n".join(json.dumps({"text": a, "expect": b}) for a, b in rows))
    report = json.loads(syllog("eval", "commands", path, "--json")[1])[str(path)]
    assert (report["exact"], report["wrong_actions"], report["abstentions"]) == (0.5, 0.25, 0.25)


def test_evaluation_scores_the_frames_that_the_catalogue_has(syllog, saved):
    def row(text, frame, head):
        return json.dumps(
            {"text": text, "frames": [{"frame": frame, "roles": [{"role": "place", "head": head}]}]}
        )

    rows = [row("go to the hall", "go", "hall"), row("go to the den", "go", "shed"), row("sing", "sing", "")]
    saved("skills.json", json.dumps(SKILLS))
    path = saved("rows.jsonl", "\n".join(rows))
    report = json.loads(syllog("eval", "commands", path, "--json")[1])[str(path)]
    assert (report["commands"], report["right_frames"], report["role_head_f1"]) == (2, 1.0, 0.5)


def test_a_bad_row_is_named(syllog, saved):
    saved("skills.json", json.dumps(SKILLS))
    code, printed = syllog("eval", "commands", saved("rows.jsonl", '{"text": "go"}\n{"txt": "go"}'))
    assert code == 2
    assert "line 2" in printed


def test_the_example_controller(server):
    session = {
        "take the wagon to the shed": "bring(object=obj_2, destination=the shed, how=pull it like a cart)",
        "get me a drink": "bring(destination=me, object=obj_1, how=carry it like a juice)",
        "if the door is open, shut it": "close(object=obj_4)",
        "if the door is closed, open it": "nothing to do",
        "move the piano to the hall": "refused: it is false that obj_3 is movable",
        "move the box to the hall": "refused: cannot tell whether obj_5 is movable",
        "don't open the door": "refused: it only says what not to do",
    }
    command = [sys.executable, ROOT / "examples/controller.py", "--url", server.url, *session]
    assert subprocess.check_output(command, text=True).splitlines() == list(session.values())
