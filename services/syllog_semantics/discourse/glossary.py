"""Collects the words that a problem's symbols came from."""

from collections.abc import Mapping, Sequence

from syllog.meaning.referents import Referent
from syllog.models.glossary import Glossary
from syllog.models.semantics import Reading

_DETERMINERS = frozenset(("The", "A", "An", "This", "That", "These", "Those", "My", "Our", "Your", "Its"))


def glossary(readings: Sequence[Reading], texts: Sequence[str], things: Mapping[str, Referent]) -> Glossary:
    """`texts` are the sentences as typed. A reading's own text may have been written out from a log line."""
    return Glossary.model_construct(
        sentences=list(texts) or [reading.text for reading in readings],
        things={name: _within_a_sentence(one) for name, one in things.items() if one.text}
        | {name: text for reading in readings for name, text in reading.times.items()},
        indefinites={
            index: found
            for index, reading in enumerate(readings)
            if (found := {r.name: _within_a_sentence(r) for r in reading.referents if r.kind == "indefinite"})
        },
        words={word.symbol: word for reading in readings for word in reading.predicates},
        written={
            word.symbol: reading.text[word.span[0] : word.span[1]]
            for reading in readings
            for word in reading.predicates
        },
        amounts={index: reading.amounts for index, reading in enumerate(readings) if reading.amounts},
        language=readings[-1].language,
    )


def _within_a_sentence(referent: Referent) -> str:
    """ "Crate C4" has its capital only because it came first."""
    first, _, rest = referent.text.partition(" ")
    is_common = first in _DETERMINERS or (first.istitle() and first.lower() in referent.words)
    is_pronoun = referent.kind == "pronoun" and first != "I"
    if referent.span[0] == 0 and ((rest and is_common) or is_pronoun):
        return referent.text[0].lower() + referent.text[1:]
    return referent.text
