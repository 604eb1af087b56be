"""The modules that add phrases to the grammar as they are imported."""

from syllog_semantics.sites import (
    access,
    clauses,
    definitions,
    limits,
    measures,
    notices,
    noun_phrases,
    obligations,
    questions,
    references,
    rulings,
    terminals,
    times,
    verb_phrases,
)

__all__ = [
    "access",
    "clauses",
    "definitions",
    "limits",
    "measures",
    "notices",
    "noun_phrases",
    "obligations",
    "questions",
    "references",
    "rulings",
    "terminals",
    "times",
    "verb_phrases",
]
