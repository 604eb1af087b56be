"""Embeddings as a service."""

from syllog import api
from syllog.serving.seam import Handlers, Routes
from syllog.settings import Settings
from syllog_embeddings.service import Embeddings


def build(settings: Settings) -> Routes:
    embeddings = Embeddings(settings.spaces_dir, settings.default_space)
    handlers: Handlers = {
        api.ANALOGY: embeddings.analogy,
        api.CHOOSE: embeddings.choose,
        api.OFFSETS: embeddings.offsets,
        api.SIMILARITY: embeddings.similarity,
        api.NEIGHBOURS: embeddings.neighbours,
        api.RELATION: embeddings.relation,
        api.AFFORDANCE: embeddings.affordance,
        api.PUT_SPACE: lambda request, name: embeddings.put_space(name, request),
        api.GET_SPACE: lambda _, name: embeddings.get_space(name),
        api.DELETE_SPACE: lambda _, name: embeddings.delete_space(name),
    }
    return Routes(
        handlers,
        embeddings.version,
        embeddings.warm,
        embeddings.close,
        has_background_work=embeddings.is_building,
    )
