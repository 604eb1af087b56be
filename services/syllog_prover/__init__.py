"""Formulas to verdicts, with proofs."""

import syllog  # noqa: F401  (turns telemetry off before any library loads)
