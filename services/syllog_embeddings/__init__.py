"""Word vectors, retrofitting and analogy."""

import syllog  # noqa: F401  (turns telemetry off before any library loads)
