"""The sizes past which a request is refused. Nothing is ever truncated."""

MAX_TOKENS = 200
MAX_PREMISES = 1_000
MAX_ITEMS = 1_000
MAX_BODY_BYTES = 8 * 1024 * 1024
MAX_DEPTH = 200
MAX_TIMEOUT_MS = 120_000
