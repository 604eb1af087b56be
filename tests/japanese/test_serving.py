import subprocess
import sys

from syllog.models.gateway import EntailBatchRequest, EntailRequest

WITHOUT_THE_EXTRA = """
import sys
sys.modules["sudachipy"] = None
from syllog_gateway.cli import run
sys.exit(run())
"""


def test_one_batch_holds_both_languages(reasoner):
    problems = [
        EntailRequest(premises=["犬が走っている。"], hypothesis="動物が走っている。", language="ja"),
        EntailRequest(premises=["A dog is running."], hypothesis="An animal is running."),
        EntailRequest(premises=["誰も来なかった。"], hypothesis="太郎が来た。", language="ja"),
        EntailRequest(premises=["Nobody came."], hypothesis="Ann came."),
    ]
    results = reasoner.entail_batch(EntailBatchRequest(problems=problems, timeout_ms=60_000)).results
    assert [verdict.label for verdict in results] == ["entailment"] * 2 + ["contradiction"] * 2


def test_without_the_extra_the_error_says_what_to_install():
    arguments = ["entail", "--language", "ja", "-p", "犬が走った。", "犬が走った。"]
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_THE_EXTRA, *arguments], capture_output=True, text=True
    )
    assert done.returncode != 0
    assert ".[ja]" in done.stderr and "Traceback" not in done.stderr
