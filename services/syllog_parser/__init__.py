"""Text to CCG derivations."""

import syllog  # noqa: F401  (turns telemetry off before any library loads)
