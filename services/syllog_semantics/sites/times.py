"""When: "between 22:00 and 06:00", "on weekdays", "outside quiet hours", "from May to September"."""

from collections.abc import Iterator

from syllog.lexical.times import read_period, read_time
from syllog.meaning import conditions as c
from syllog.meaning.conditions import Condition, all_of, any_of, negated
from syllog.meaning.norms import Term
from syllog.meaning.times import DAY, ClockTime, Date, Period, Weekday, Window
from syllog_semantics.sites.chart import Analysis, Chart, phrase, rule, terminal
from syllog_semantics.sites.scope import Clause, Scope, Unreadable
from syllog_semantics.sites.terminals import UNKNOWN, open_words
from syllog_semantics.sites.words import word_class

_TIME_NOUNS = word_class("time_noun")
_EVENING, _DAWN = 17 * 60, 5 * 60
_LONGEST = 24  # words


def _could_be_time(chart: Chart, start: int) -> bool:
    """Spares the reader of times most of its calls."""
    ahead = chart.words[start : start + 5]
    return any(word[0].isdigit() or word[:3] in _OPENINGS for word in ahead)


_OPENINGS = frozenset(
    [
        "mon",
        "tue",
        "wed",
        "thu",
        "fri",
        "sat",
        "sun",
        "wee",
        "wor",
        "noo",
        "mid",
        "jan",
        "feb",
        "mar",
        "apr",
        "may",
        "jun",
        "jul",
        "aug",
        "sep",
        "oct",
        "nov",
        "dec",
        "o'c",
        "am",
        "pm",
        "a.m",
        "p.m",
    ]
)


@terminal
def period(chart: Chart, start: int) -> Iterator[Analysis]:
    if not _could_be_time(chart, start):
        return
    words = chart.written[: start + _LONGEST]
    while (found := read_period(words, start)) is not None:
        during: Condition = c.During(found.value)
        windows = found.value.windows
        if (
            chart.words[start] == "after"
            and len(windows) == 1
            and windows[0].end == DAY
            and windows[0].start >= _EVENING
        ):
            # Nothing says when "after 22:00" ends, so the small hours are left open.
            small_hours = all_of(
                [
                    c.During(
                        Period(
                            (Window(0, _DAWN),), frozenset(Weekday((day + 1) % 7) for day in found.value.days)
                        )
                    ),
                    c.Unmatched(None, " ".join(words[start : found.end])),
                ]
            )
            during = any_of([during, small_hours])
        yield 0.0 if len(words) == min(chart.size, start + _LONGEST) else 0.4, found.end, during
        words = words[: found.end - 1]


@terminal
def instant(chart: Chart, start: int) -> Iterator[Analysis]:
    found = read_time(chart.written[: start + 8], start) if _could_be_time(chart, start) else None
    if found and isinstance(found.value, ClockTime) and found.value.is_certain:
        minute = int(found.value.minutes) % DAY
        yield 0.0, found.end, c.During(Period((Window(minute, minute + 1),)))


@terminal
def date(chart: Chart, start: int) -> Iterator[Analysis]:
    found = (
        read_time(chart.written[: start + 8], start, expected=True) if _could_be_time(chart, start) else None
    )
    if found and isinstance(found.value, Date) and found.value.month:
        yield 0.0, found.end, found.value


@terminal
def named_time(chart: Chart, start: int) -> Iterator[Analysis]:
    """ "Quiet hours", if the rule book defines them. A time that it does not define is always unknown."""
    known = set()
    for end in chart.stretch(start, 5):
        if term := chart.lexicon.term(chart.words[start:end], "time"):
            known.add(end)
            yield 0.0, end, _always(term.time)
    for _, end in open_words(chart, start, 3):
        if end not in known and chart.words[end - 1] in _TIME_NOUNS:
            yield UNKNOWN, end, _undefined(" ".join(chart.words[start:end]))


def _always(condition: Condition) -> Clause:
    return lambda scope: condition


def _earlier(scope: Scope) -> Condition:
    if scope.earlier_time is None:
        raise Unreadable("It is not clear which time is meant.")
    return scope.earlier_time


@phrase("one_time", "[during|in|at|after]? [the]? new_noun comma period", cost=-1.5)
def _named_in_passing(words: str, _: str, hours: Condition) -> Clause | None:
    """ "During the night shift (22:00-06:00)"."""

    def meaning(scope: Scope) -> Condition:
        scope.terms.append(Term(words.lower(), "time", time=hours))
        return hours

    return meaning if words.lower().split()[-1] in _TIME_NOUNS else None


def _undefined(words: str) -> Clause:
    def meaning(scope: Scope) -> Condition:
        scope.problems.append(
            f"The rules do not say when “{words}” is. Define it, as in “Night is 22:00 to 06:00.”"
        )
        return c.Unmatched(None, words)

    return meaning


@phrase("one_time", "[from|between]? date [to|and|until|through|-] date")
def _season(first: Date, last: Date) -> Clause | None:
    return _always(c.InSeason(first, last)) if bool(first.year) <= bool(last.year) else None


rule("one_time", "[during|in|at]? [the hours|the hours of|the period]? period", _always)
rule("one_time", "[in|on|during|throughout] date", lambda day: _always(c.InSeason(day, day)))
rule("one_time", "[during|in|at|on|within|throughout|over|for] [the|a|an]? named_time")
rule("one_time", "named_time", cost=0.5)
rule(
    "one_time",
    "[during|in|at]? [the]? named_time [that is|i.e|ie|namely|meaning] period",
    lambda _, hours: _always(hours),
    -2.5,
)
rule(
    "one_time",
    "[on|at|during|in] [that day|those days|that time|those times|those hours|these hours|that period]",
    lambda: _earlier,
)
rule("one_time", "[at] instant", _always)
rule(
    "one_time",
    "[after] [dark|hours|sunset|dusk|closing]",
    lambda: _undefined("after dark or after hours"),
    1.0,
)
rule("one_time", "[outside|outside of|out of|not] one_time", lambda time: lambda scope: negated(time(scope)))
rule("one_time", "[outside|outside of] [the] named_time", lambda time: lambda scope: negated(time(scope)))
rule("time", "one_time")
rule("time", "one_time one_time", lambda a, b: lambda scope: all_of([a(scope), b(scope)]), 0.2)


@phrase("time", "one_time =conjunction time", "one_time comma time", cost=0.3)
def _either_time(first: Clause, joint: str, second: Clause) -> Clause:
    """ "At night and on Sundays" is either of them."""
    return lambda scope: any_of([first(scope), second(scope)])
