"""What a server says of itself."""

from importlib.metadata import version
from typing import Literal

from pydantic import Field

from syllog import limits
from syllog.models import sites
from syllog.models.base import Reply


def release() -> str:
    return version("syllog")


class Health(Reply):
    status: Literal["ok"] = "ok"


class Limits(Reply):
    max_tokens: int = Field(limits.MAX_TOKENS, description="In a sentence")
    max_premises: int = limits.MAX_PREMISES
    max_items: int = Field(limits.MAX_ITEMS, description="In a list; `triples` are bounded by the body alone")
    max_body_bytes: int = limits.MAX_BODY_BYTES
    max_depth: int = Field(limits.MAX_DEPTH, description="Levels in a formula or tree")
    max_timeout_ms: int = limits.MAX_TIMEOUT_MS
    max_sites: int = sites.MAX_SITES
    max_rules: int = Field(sites.MAX_RULES, description="In a site")
    max_things: int = Field(sites.MAX_THINGS, description="In a site")
    max_values: int = Field(sites.MAX_VALUES, description="Attributes and aliases of all a site's things")
    default_timeout_ms: int = Field(description="Plus one for each byte of the body")
    max_queue: int = Field(description="Requests in progress at once, past which the answer is 429")
    work_mb: int = Field(description="The memory that the workers may take beyond their shared models")


class Info(Reply):
    service: str
    release: str = Field(default_factory=release)
    versions: dict[str, str | None] = Field(description="Of each service's artefacts; null until it answers")
    limits: Limits
    needs_key: bool = Field(description="Whether `SYLLOG_API_KEY` is set")
