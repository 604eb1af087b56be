"""Clock times and dates, each read as one name that can be put in order."""

from syllog.lexical import times as reader
from syllog.lexical.deontic import ADJECTIVES
from syllog.logic import times
from syllog.meaning.times import ClockTime, Date, RelativeDay, Time, Weekday
from syllog_semantics.composition.grammar import Grammar
from syllog_semantics.composition.lexemes import Lexeme
from syllog_semantics.composition.multiwords import join, name_time
from syllog_semantics.composition.shapes import arguments, base, fits, read_pattern

_RULING = frozenset(
    (*ADJECTIVES, "do", "never", "has", "have", "need", "needs", "limits", "off-limits", "bounds")
) - {"free", "cleared"}
_TAKES_NOUN = read_pattern("VP/NP")


def read_time(lexemes: list[Lexeme], written: list[str], index: int, grammar: Grammar) -> int | None:
    """The index after the time that begins at `index`."""
    if end := _read_period(lexemes, written, index, grammar):
        return end
    before = lexemes[index - 1] if index else None
    lead = before.form if before else ""
    copula = _copula_of_the_present(lexemes, index)
    found = reader.read_time(written, index, expected=lead in grammar.members["leads_time"])
    if found is None:
        return None
    words = lexemes[index : found.end]
    is_marked = reader.read_time(written, index) == found
    if not _is_a_time(found.value, lead, words, lexemes[found.end :], is_marked, grammar):
        return None
    name_time(words, times.symbol_of(found.value), _head(words))
    if copula and not isinstance(found.value, RelativeDay):
        copula.mark = "+time_is"
        join([word for word in lexemes[max(index - 5, 0) : index] if word.form in ("time", "current")])
    if before and lead in ("in", "on", "during", "by"):
        before.rename(times.NO_LATER_THAN if lead == "by" else "at", grammar)
    return found.end


def _head(words: list[Lexeme]) -> Lexeme:
    return next((word for word in words if base(word.category) in ("N", "NP")), words[-1])


def _copula_of_the_present(lexemes: list[Lexeme], index: int) -> Lexeme | None:
    """The "is" of "it is now 23:15" and "the time is 21:40"."""
    before = [
        word
        for word in lexemes[max(index - 5, 0) : index]
        if word.form not in ("now", "currently", "current")
    ]
    if not before or before[-1].form not in ("is", "'s") or not fits(_TAKES_NOUN, before[-1].category):
        return None
    subject = [word.form for word in before[:-1]]
    return before[-1] if subject[-1:] == ["it"] or subject[-2:] in (["the", "time"], ["time"]) else None


def _read_period(lexemes: list[Lexeme], written: list[str], index: int, grammar: Grammar) -> int | None:
    """ "Between 22:00 and 06:00" and "on Sundays" become a preposition and the name of that period."""
    preposition = lexemes[index]
    if preposition.form not in grammar.members["leads_period"] or not _takes_noun(preposition):
        return None
    if (found := reader.read_period(written, index)) is None or found.end == index + 1:
        return None
    words, period = lexemes[index + 1 : found.end], found.value
    is_recurrent = any(word.form.endswith(("days", "ends", "weekday", "weekend")) for word in words)
    if not (period.windows or is_recurrent or (preposition.form == "from" and len(period.days) > 1)):
        return None  # "on Monday" is one day
    is_present = all(word.tag != "VBD" for word in lexemes)
    is_rule = is_present and any(word.tag == "MD" or word.form in _RULING for word in lexemes)
    is_state = not is_rule and _tells_of_a_state(lexemes, index, grammar)
    is_open_ended = preposition.form in ("after", "before", "until")
    if not (
        (is_state and is_present) if is_open_ended else (is_rule or is_state or preposition.form == "between")
    ):
        return None
    name_time(words, times.symbol_of(period), _head(words))
    preposition.rename(times.THROUGHOUT if is_state else "at", grammar)
    preposition.mark = "+whenever" if is_state and is_present else ""
    return found.end


def _takes_noun(word: Lexeme) -> bool:
    return any(base(slot) == "NP" for slot in arguments(word.category)[:1])


def _tells_of_a_state(lexemes: list[Lexeme], index: int, grammar: Grammar) -> bool:
    """ "Is open" and "is locked" hold all through a period. "Is due" and "is delivered" do not."""
    has_copula = any(word.lemma == "be" for word in lexemes) and lexemes[index - 1].lemma != "be"
    if not has_copula or any(word.form in grammar.members["scheduling"] for word in lexemes):
        return False
    verbs = [
        word
        for word in lexemes
        if word.tag.startswith("VB") and word.lemma != "be" and not word.modifies_next()
    ]
    return lexemes[index].form == "from" or all(
        "@transient" in grammar.kinds.get(word.form, ()) for word in verbs
    )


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
