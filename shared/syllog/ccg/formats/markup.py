"""What XML cannot hold."""

import re

# XML 1.0 has no escape for these: most control characters, lone surrogates, U+FFFE and U+FFFF.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def well_formed(markup: str) -> str:
    """Each such character becomes one U+FFFD, so that offsets still hold."""
    return _FORBIDDEN.sub("\ufffd", markup)
