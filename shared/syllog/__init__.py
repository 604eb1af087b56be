"""What crosses a service boundary: grammar, logic, wire models and the client."""

import os

# Syllog runs offline. Both libraries report their use unless told not to before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
