"""The web page, as one document that loads nothing else."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from string import Template

# They share one scope, in this order.
SCRIPTS = (
    "elements", "requests", "drafts", "derivation", "entail", "things", "sites", "robot", "analogy",
    "reference", "main",
)  # fmt: skip


@cache
def page() -> bytes:
    style, script = _read("style.css"), "\n".join(_read(f"{name}.js") for name in SCRIPTS)
    policy = (
        f"default-src 'none'; script-src '{_digest(script)}'; style-src '{_digest(style)}'; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
    )
    return Template(_read("index.html")).substitute(policy=policy, style=style, script=script).encode()


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
