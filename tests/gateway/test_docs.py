"""The examples in the README and the docs are run, and a JSON block after one must be part of its reply."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from syllog.settings import Settings
from syllog_gateway.cli import main
from syllog_gateway.cli.dispatch import COMMANDS
from tests.gateway.test_openapi import DOCUMENT

ROOT = Path(__file__).parents[2]
PAGES = {
    path.stem: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
}
BLOCK = re.compile(r"^```(\w+)\n((?:(?!```).*\n)*)```\n(?:\n*```json\n((?:(?!```).*\n)*)```)?", re.MULTILINE)
# To the end of the line, or past it within quotes or after a backslash.
COMMAND = re.compile(
    r"""^(?:\$ )?((?:curl|syllog """
    r"""(?:ask|entail|prove|parse|compose|analogy|affordance|interpret|ground|call)) """
    r"""(?:'[^']*'|"[^"]*"|\\\n|[^\n#|>])*)""",
    re.MULTILINE,
)
NEEDS_THE_READERS_DATA = re.compile(
    r"\$[A-Z]| < |--site |/v1/spaces|--space|--model|\"space\"| (?!examples/)\S+\.\w{3,6}(?= |$)"
)
LOCAL_SERVER = re.compile(r"(http://)?(localhost|127\.0\.0\.1):8000")
# The tutorial's steps build on each other, so test_tutorial.py runs them.
BLOCKS = [
    (name, *block)
    for name, text in sorted(PAGES.items())
    if name != "tutorial"
    for block in BLOCK.findall(text)
]


def commands():
    for page, language, code, shown in BLOCKS:
        found = COMMAND.findall(code) if language in ("sh", "bash", "console") else []
        for command in found:
            if not NEEDS_THE_READERS_DATA.search(command):
                yield pytest.param(command.replace("\\\n", " "), shown if len(found) == 1 else "", id=page)


def assert_part_of(reply, shown):
    """An example may leave fields out, round numbers, and end a list or a text with an ellipsis."""
    if isinstance(shown, dict):
        for name, value in shown.items():
            assert_part_of(reply[name], value)
    elif isinstance(shown, list):
        is_cut = shown[-1:] in (["…"], ["..."])
        for real, value in zip(reply, shown[:-1] if is_cut else shown, strict=not is_cut):
            assert_part_of(real, value)
    elif isinstance(shown, str):
        assert re.fullmatch(".*".join(map(re.escape, re.split(r"…|\.\.\.", shown))), reply)
    else:
        assert reply == pytest.approx(shown, abs=0.01)


def test_every_route_command_and_setting_is_documented():
    assert [path for path in DOCUMENT["paths"] if f"{path}`" not in PAGES["api"]] == []
    assert [name for name in COMMANDS if name.split()[-1] not in PAGES["cli"]] == []
    assert [
        name for name in Settings.model_fields if f"SYLLOG_{name.upper()}" not in PAGES["deployment"]
    ] == []


@pytest.mark.parametrize("path", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda path: path.stem)
def test_links_lead_to_files(path):
    targets = re.findall(r"\]\((?!http)([\w./-]+\.\w+|[\w./-]+/[\w-]*)[#)]", PAGES[path.stem])
    assert [target for target in targets if not (path.parent / target).exists()] == []


@pytest.mark.parametrize(
    "code", [pytest.param(code, id=page) for page, language, code, _ in BLOCKS if language == "python"]
)
def test_the_python_examples_run(server, monkeypatch, code):
    monkeypatch.chdir(ROOT)
    exec(LOCAL_SERVER.sub(server.url, re.sub(r'Client\((?!")', f"Client({server.url!r}, ", code)), {})


@pytest.mark.parametrize(("command", "shown"), list(commands()))
def test_the_commands_run(server, program, capsys, monkeypatch, command, shown):
    monkeypatch.chdir(ROOT)
    name, *argv = shlex.split(LOCAL_SERVER.sub(server.url, command))
    if name == "curl":
        assert any(word.startswith(server.url) for word in argv)
        printed = subprocess.check_output([program("curl"), *argv], text=True)
        assert ('"error"' in printed) == ('"error"' in shown), printed
    else:
        assert main([*argv, "--url", server.url]) == 0
        printed = capsys.readouterr().out
    if shown:
        assert_part_of(json.loads(printed), json.loads(shown))
