"""An installation that nobody may write to, and what `pyproject.toml` promises."""

import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
SOURCES = [*ROOT.glob("shared/**/*.py"), *ROOT.glob("services/**/*.py")]


def test_kernels_run_with_no_folder_for_numbas_cache(tmp_path):
    # Permissions do not stop root, so a file stands wherever a cache folder would be made.
    for source in (ROOT / "shared", ROOT / "services"):
        for folder, subfolders, names in os.walk(source):
            subfolders[:] = [name for name in subfolders if name != "__pycache__"]
            (copy := tmp_path / Path(folder).relative_to(source)).mkdir(exist_ok=True)
            (copy / "__pycache__").touch()
            for name in names:
                (copy / name).symlink_to(Path(folder, name))
    script = (
        "import syllog_parser.search.kernel; from syllog_gateway.cli import main; "
        "raise SystemExit(main(['analogy', 'man', 'king', 'woman']))"
    )
    environment = {"PYTHONPATH": str(tmp_path), "HOME": str(tmp_path / "__pycache__")}
    run = subprocess.run([sys.executable, "-c", script], env=environment, cwd=tmp_path, capture_output=True)
    assert (run.returncode, b"queen" in run.stdout) == (0, True), run.stderr.decode()


def test_every_kernel_is_compiled_in_the_way_that_needs_no_cache():
    users = [path.name for path in SOURCES if re.search(r"(?m)^\s*(import|from) numba\b", path.read_text())]
    assert users == ["compiling.py"]


def test_every_dependency_has_a_floor():
    requirements = [line.split(";")[0] for line in PROJECT["dependencies"]]
    floored = {re.split("[<>=]", line)[0] for line in requirements if ">=" in line}
    assert {re.split("[<>=]", line)[0] for line in requirements} == floored


def test_every_library_that_is_imported_is_declared():
    def canonical(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    groups = [PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()]
    declared = {canonical(line) for group in groups for line in group} | {"pydantic-core"}
    text = "\n".join(path.read_text(encoding="utf-8") for path in SOURCES)
    imported = set(re.findall(r"(?m)^\s*(?:import|from(?= [\w.]+ import )) (\w+)", text))
    providers = {name: set(map(canonical, found)) for name, found in packages_distributions().items()}
    assert [name for name in imported & set(providers) if not providers[name] & declared] == []
