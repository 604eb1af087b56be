"""Settings, read from `SYLLOG_*` environment variables."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AnyUrl,
    BeforeValidator,
    Field,
    HttpUrl,
    SecretStr,
    UrlConstraints,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from syllog.addresses import host_of
from syllog.errors import InvalidInput
from syllog.limits import MAX_TIMEOUT_MS

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# By default there is room for one of the largest requests, and for what each worker loads on demand.
WORK_MB, WORKER_MB = 224, 96


def _split_at(separator: str) -> BeforeValidator:
    return BeforeValidator(
        lambda value: [part.strip() for part in value.split(separator)] if isinstance(value, str) else value
    )


Paths = Annotated[list[Path], NoDecode, _split_at(os.pathsep)]
RedisUrl = Annotated[AnyUrl, UrlConstraints(allowed_schemes=["redis", "rediss", "unix"])]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SYLLOG_", env_ignore_empty=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=1, le=65535)
    workers: int = Field(min(CORES, 4), ge=1)
    work_mb: int | None = Field(None, ge=1)
    threads: int = Field(min(CORES, 8), ge=1)
    max_queue: int = Field(128, ge=1)
    timeout_ms: int = Field(5_000, ge=1, le=MAX_TIMEOUT_MS)

    api_key: SecretStr | None = None
    write_key: SecretStr | None = None
    allow_keyless: bool = False
    # Where a container's port is published, as Compose writes it: `127.0.0.1:8000`, or `8000` for everywhere.
    published_at: str | None = None
    allowed_hosts: Annotated[list[str], NoDecode, _split_at(",")] = []
    cors_origins: Annotated[list[str], NoDecode, _split_at(",")] = []
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = "info"
    log_text: bool = False

    parser_url: HttpUrl | None = None
    semantics_url: HttpUrl | None = None
    prover_url: HttpUrl | None = None
    embeddings_url: HttpUrl | None = None
    redis_url: RedisUrl | None = None
    cache_mb: int = Field(64, ge=0)

    parser_models: Paths = []
    lexicons: Paths = []
    templates: Paths = []
    default_space: Path | None = None
    spaces_dir: Path = Field(default_factory=lambda: _data_home() / "syllog" / "spaces")
    sites_dir: Path = Field(default_factory=lambda: _data_home() / "syllog" / "sites")

    @field_validator("api_key", "write_key")
    @classmethod
    def _not_blank(cls, key: SecretStr | None) -> SecretStr | None:
        if _revealed(key) == "":
            raise ValueError("a key needs more than white space")
        return key

    @property
    def total_work_mb(self) -> int:
        return self.work_mb or WORK_MB + self.workers * (WORKER_MB + self.cache_mb)

    @property
    def key(self) -> str | None:
        return _revealed(self.api_key)

    @property
    def key_for_writes(self) -> str | None:
        return _revealed(self.write_key)

    @property
    def reachable_at(self) -> str:
        if self.published_at is None:
            return self.host
        return host_of(self.published_at) if ":" in self.published_at else "0.0.0.0"


def _revealed(secret: SecretStr | None) -> str | None:
    return None if secret is None else secret.get_secret_value().strip()


def _data_home() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")


def load_settings(**overrides: Any) -> Settings:
    """The environment's settings, under those of `overrides` that are not None."""
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        faults = (f"SYLLOG_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise InvalidInput("bad_setting", "; ".join(faults)) from error
