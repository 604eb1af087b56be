"""Start-up: the only code that knows where each service is, in this process or at a URL."""

import hashlib
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from syllog.api import Operation
from syllog.serving.cache import MemoryStore, Store
from syllog.serving.seam import Local, Routes, Service
from syllog.settings import Settings, load_settings
from syllog_gateway import SERVICES, routes
from syllog_gateway.pipeline import Pipeline


def local(name: str, settings: Settings) -> Local:
    """One service in this process. Nothing of it is imported or loaded before its first use."""
    if name == "gateway":
        parts = _parts(settings)
        return Local(lambda: routes.build(_pipeline(parts, settings), parts, code_version()))

    def build() -> Routes:
        built: Routes = import_module(f"syllog_{name}.routes").build(settings)
        return built

    return Local(build)


def pipeline(settings: Settings | None = None) -> Pipeline:
    """Text to verdict for a Python program, with no server."""
    settings = settings or load_settings()
    return _pipeline(_parts(settings), settings)


def operations() -> list[Operation[Any, Any]]:
    """Those of the public API, with no model loaded and no service reached."""
    return list(local("gateway", Settings.model_construct()).routes.handlers)


def code_version() -> str:
    """Redis outlives a deployment, and new code can change an answer as a new artefact can."""
    digest = hashlib.sha256()
    for package in ("syllog", "syllog_gateway", "syllog_robot", *(f"syllog_{name}" for name in SERVICES)):
        spec = find_spec(package)
        assert spec and spec.origin
        for source in sorted(Path(spec.origin).parent.rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


def _parts(settings: Settings) -> dict[str, Service]:
    return {name: _part(name, settings) for name in SERVICES}


def _part(name: str, settings: Settings) -> Service:
    if not (url := getattr(settings, f"{name}_url")):
        return local(name, settings)
    from syllog.serving.remote import Remote

    return Remote(name, str(url), settings.key, settings.key_for_writes)


def _pipeline(parts: dict[str, Service], settings: Settings) -> Pipeline:
    return Pipeline(parts["parser"], parts["semantics"], parts["prover"], _store(settings), settings.threads)


def _store(settings: Settings) -> Store:
    if settings.redis_url is None:
        return MemoryStore(settings.cache_mb << 20)
    from syllog.serving.redis_store import RedisStore

    return RedisStore(str(settings.redis_url), code_version())
