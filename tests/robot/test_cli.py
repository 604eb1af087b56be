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
    candidates = [line for line in printed.splitlines() if not line.startswith(" ")]  # without the reasons
    assert candidates == ["proven    obj_1", "possible  obj_2  (missing: obj_2 is a drink.)"]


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


def test_evaluation_takes_each_turn_of_a_dialogue_with_its_context(syllog, saved):
    def turn(text, **slot):
        return {"text": text, "expect": [{"skill": "open", "args": {"object": slot}}] if slot else []}

    dialogues = [
        {"turns": [turn("open the hatch"), turn("the second one", id="H-2"), turn("do it again", id="H-1")]},
        {"turns": [turn("open both hatches", ids=["H-2", "H-1"])]},
    ]
    things = [{"id": f"H-{number}", "type": "hatch"} for number in (1, 2)]
    path = saved("talk.json", json.dumps({"skills": SKILLS, "things": things, "dialogues": dialogues}))
    report = json.loads(syllog("eval", "commands", path, "--json")[1])[str(path)]
    assert (report["commands"], report["exact"], report["wrong_actions"]) == (4, 0.75, 0.25)


def test_several_commands_are_one_dialogue(syllog, saved):
    things = saved("things.csv", "id,type,colour\nH-1,hatch,red\nH-2,hatch,grey\n")
    _, printed = syllog(
        "interpret", "-s", "open", "open {object}", "--things", things, "open the hatch", "red"
    )
    assert "ask: Which hatch: H-1 or H-2?" in printed
    assert printed.splitlines()[-2].endswith("[H-1])")


def run_controller(server, *events):
    command = [sys.executable, ROOT / "examples/controller.py", "--url", server.url, *events]
    return subprocess.check_output(command, text=True).splitlines()


def test_the_example_controller_asks_back_acts_and_refuses(server):
    assert [line.strip() for line in run_controller(server) if line.startswith(" ")] == [
        "asks: Which pallet: P-204 or P-305?",
        "move P-204 -> PACK",
        "move P-305 -> PACK",
        "refuses: move is forbidden by rule 6",
        "fetch 3 cartons -> COLD",
        "refuses: fetch is forbidden by rule 5",
    ]


def test_the_example_controller_heeds_plurals_prohibitions_and_its_own_moves(server):
    said = [
        "move both empty pallets to packing",
        "move the pallet in the cold store to the dock",
        "go to the dock without touching the door",
    ]
    assert [line.strip() for line in run_controller(server, *said) if line.startswith(" ")] == [
        "move P-204 -> PACK",
        "move P-305 -> PACK",
        "asks: I do not know the pallet in the cold store. Move which pallet to the dock?",
        'refuses: I cannot see to "without touching the door"',
    ]
