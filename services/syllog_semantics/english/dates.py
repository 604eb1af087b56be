"""Clock times and dates, each read as one name that can be put in order."""

from syllog.lexical import times as reader
from syllog.logic import times
from syllog.meaning.times import ClockTime, Date, RelativeDay, Time, Weekday
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import Lexeme
from syllog_semantics.composition.multiwords import name_time
from syllog_semantics.composition.shapes import base


def read_time(lexemes: list[Lexeme], written: list[str], index: int, grammar: Grammar) -> int | None:
    """The index after the time that begins at `index`."""
    before = lexemes[index - 1] if index else None
    lead = before.form if before else ""
    found = reader.read_time(written, index, expected=lead in grammar.members["leads_time"])
    if found is None:
        return None
    words = lexemes[index : found.end]
    is_marked = reader.read_time(written, index) == found
    if not _is_a_time(found.value, lead, words, lexemes[found.end :], is_marked, grammar):
        return None
    head = next((word for word in words if base(word.category) in ("N", "NP")), words[-1])
    name_time(words, times.symbol_of(found.value), head)
    if before and lead in ("in", "on", "during", "by"):
        before.rename(times.NO_LATER_THAN if lead == "by" else "at", grammar)
    return found.end


def _is_a_time(
    time: Time, lead: str, words: list[Lexeme], following: list[Lexeme], is_marked: bool, grammar: Grammar
) -> bool:
    """Whether the context bears the reader out: "at six", but not "at six doors" or "every Monday"."""
    last, after = words[-1], following[0] if following else None
    if isinstance(time, Weekday | RelativeDay):
        return lead not in ("every", "each", "last", "next", "a") and not last.modifies_next()
    if isinstance(time, Date) and any(word.tag.startswith(("MD", "VB")) for word in words):
        return False  # "those 3 may go"
    if is_marked:
        return True
    if after and (after.tag == "NNS" or after.form == "of" or (last.modifies_next() and after.tag == "JJ")):
        return False
    if isinstance(time, ClockTime):
        return lead in grammar.members["leads_hour"] and (bool(time.minute) or not last.modifies_next())
    # April and June are also people.
    return lead != "at" and (time.year is not None or lead not in ("to", "of", "from"))
