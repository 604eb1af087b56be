"""The tutorial and the README's opening run as written, and print what they show."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests import servers

ROOT = Path(__file__).parents[1]
STEP = re.compile(r"^```sh\n((?:(?!```).*\n)*)```\n(?:\n```text\n((?:(?!```).*\n)*)```)?", re.MULTILINE)
INSTALLS = re.compile(r"^(make |\. \.venv).*\n", re.MULTILINE)  # The tests run in that installation already.
END_OF_STEP = "~~~~"


@pytest.mark.parametrize("page", ["docs/tutorial.md", "README.md", "docs/walkthrough.md"])
def test_each_step_prints_what_it_shows(page, tmp_path, program):
    program("curl")
    steps = STEP.findall((ROOT / page).read_text(encoding="utf-8"))
    steps = steps if "tutorial" in page else [step for step in steps if step[1]]
    script = "".join(f"{INSTALLS.sub('', code)}printf '{END_OF_STEP}'\n" for code, _ in steps)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    environment = servers.environment(sites_dir=tmp_path / "sites", spaces_dir=tmp_path / "spaces")
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    with subprocess.Popen(
        [program("bash"), "-ec", script.replace("8000", str(servers.free_port()))],
        cwd=tmp_path,
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as shell:
        try:
            printed = shell.communicate(timeout=240)[0]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
    assert shell.returncode == 0, printed
    assert steps
    for (code, shown), output in zip(steps, printed.split(END_OF_STEP)[:-1], strict=True):
        pattern = ".*".join(map(re.escape, shown.strip().split("…")))
        assert re.fullmatch(pattern, output.strip(), re.DOTALL), f"{code}\n{output}"
