import re
import shlex
from pathlib import Path

import pytest

from syllog.settings import Settings
from syllog_gateway.cli import COMMANDS, main
from tests.gateway.test_openapi import DOCUMENT

API, CLI, DEPLOYMENT = (
    (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text(encoding="utf-8")
    for name in ("api", "cli", "deployment")
)


def test_every_route_command_and_setting_is_documented():
    assert all(f"{path}`" in API for path in DOCUMENT["paths"])
    assert all(name.split()[-1] in CLI for name in COMMANDS)
    assert all(f"SYLLOG_{name.upper()}" in DEPLOYMENT for name in Settings.model_fields)


@pytest.mark.parametrize(
    "code", re.findall(r"```python\n(.*?)```", API, re.DOTALL), ids=["client", "pipeline"]
)
def test_the_python_examples_run(server, code):
    exec(code.replace("http://127.0.0.1:8000", server.url), {})


@pytest.mark.parametrize(
    "line", re.findall(r"^syllog (.*)", CLI, re.MULTILINE), ids=lambda line: line.split()[0]
)
def test_the_commands_run(server, line):
    assert main([*shlex.split(line), "--url", server.url]) == 0
