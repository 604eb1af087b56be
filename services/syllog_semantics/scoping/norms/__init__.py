"""Permissions, prohibitions and duties: from their markers to rules about Lawful worlds."""

from syllog_semantics.scoping.norms.spelling import spelt_out

__all__ = ["spelt_out"]
