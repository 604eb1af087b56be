"""Start-up: the only code that knows where each service is, in this process or at a URL."""

import hashlib
from functools import cache, partial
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
from syllog_gateway.sites.copies import Engine
from syllog_gateway.sites.service import Sites
from syllog_gateway.sites.store import SiteStore


def local(name: str, settings: Settings) -> Local:
    """One service in this process. Nothing of it is imported or loaded before its first use."""
    if name == "gateway":
        return Local(partial(_gateway, _parts(settings), settings))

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


def _gateway(parts: dict[str, Service], settings: Settings) -> Routes:
    version = code_version()
    sites = Sites(SiteStore(settings.sites_dir), _site_engine, version)
    return routes.build(_pipeline(parts, settings), parts, sites, version)


def _site_engine() -> Engine:
    """In the gateway's own process under every layout, since a hop would cost more than the decision."""
    engine: Engine = import_module("syllog_prover.sites.site").Site(_site_reader())
    return engine


@cache
def _site_reader() -> object:
    return import_module("syllog_semantics.sites.reader").SiteReader()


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
