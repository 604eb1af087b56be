"""No way of starting Syllog lets a library report on its use."""

import os
import subprocess
import sys

import pytest

STARTS = {
    "command": ["-m", "syllog_gateway", "parse", "The hatch is shut."],
    "library": ["-c", "from syllog_parser.model import BUNDLED, Model; Model(BUNDLED['en']).score(['Stop'])"],
}


@pytest.mark.parametrize("arguments", STARTS.values(), ids=STARTS)
def test_no_device_id_is_written(arguments, tmp_path):
    # ONNX Runtime is quiet by itself where it sees a CI variable, so the child inherits none.
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "PYTHONPATH")}
    environment = kept | {"HOME": str(tmp_path), "ORT_DISABLE_TELEMETRY": "0"}
    subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
    assert not list(tmp_path.rglob("*Microsoft*"))


@pytest.mark.parametrize("package", ["syllog_parser", "syllog_prover", "syllog_embeddings"])
def test_a_package_with_models_turns_telemetry_off_first(package):
    check = f"import os, {package}; print(*(os.environ[n + '_DISABLE_TELEMETRY'] for n in ('ORT', 'HF_HUB')))"
    kept = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    assert subprocess.check_output([sys.executable, "-c", check], env=kept).split() == [b"1", b"1"]
