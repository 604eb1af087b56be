"""The fifth of each data set that is measured but never read or tuned on."""

import hashlib

# A smaller set is too small to spare a fifth.
HOLD_OUT_ABOVE = 500


def is_held_out(row_id: str) -> bool:
    return int(hashlib.sha256(row_id.encode()).hexdigest(), 16) % 5 == 0
