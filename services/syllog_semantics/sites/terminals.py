"""The open word classes. A word that the site has is cheap, and one that it lacks is dear."""

import re
from collections.abc import Callable, Iterator

from syllog.lexical import deontic, pieces
from syllog.lexical.amounts import read_amount
from syllog.lexical.ids import IdRange, read_id_range
from syllog.lexical.morphology import is_known
from syllog.meaning import conditions as c
from syllog.meaning.deontic import Force
from syllog.meaning.quantities import Quantity, QuantityRange
from syllog_semantics.sites.chart import Analysis, Chart, terminal
from syllog_semantics.sites.kinds import singular
from syllog_semantics.sites.lexicon import SCALE_VERBS, SCALES, scales
from syllog_semantics.sites.words import (
    FUNCTION_WORDS,
    LEXICON,
    LIST_MARKS,
    listed,
    verb_forms,
    word_class,
    written,
)

Found = Iterator[Analysis]
UNKNOWN = 3.0  # the cost of a word that the site lacks
_ID = re.compile(r"(?=.*\d)[^\W\d_].*|\d+[A-Z]|[A-Z]+(?:[-_][A-Z]+)+")
_LABEL = re.compile(r"\d+[A-Za-z]?|[A-Z]|\d+(?:[.-]\d+)+")
_PARTICLES = frozenset(listed(LEXICON["acts"]["particles"]))
_STATE_PREPOSITIONS = frozenset(("on", "in", "under", "off", "at"))
_LINK_PREPOSITIONS = frozenset(("by", "to", "for", "with", "of", "from", "on", "at"))
_SPATIAL = frozenset(("near", "above", "below", "under", "over", "behind", "beside", "opposite", "on", "at"))
_IDLE = word_class("idle")
_USUAL_ATTRIBUTES = (
    frozenset(re.findall(r"\w+", LEXICON["measures"]["same"]))
    | {row["name"] for row in LEXICON["measures"]["scales"]}
    | {"level", "payload"}
)
_ARTICLES = ("a", "an", "the")


def is_content(chart: Chart, index: int) -> bool:
    word = chart.word(index)
    is_joined = index + 1 < chart.size and chart.tokens[index + 1].is_joined
    return word.isalpha() and (is_joined or (word not in FUNCTION_WORDS and word not in _IDLE))


def open_words(chart: Chart, start: int, most: int) -> Iterator[tuple[int, int]]:
    """How many words, and where they end. Hyphenated words count as one, and are never split."""
    count = 0
    for end in chart.stretch(start, 3 * most):
        token = chart.tokens[end - 1]
        if not (token.is_joined and end - 1 > start):
            count += 1
            if count > most or token.is_joined or not is_content(chart, end - 1):
                return
        if end == chart.size or not chart.tokens[end].is_joined:
            yield count, end


def _text(chart: Chart, start: int, end: int) -> str:
    return written(chart.tokens[start:end])


@terminal
def comma(chart: Chart, start: int) -> Found:
    if chart.tokens[start].after_pause:
        yield 0.0, start, ","


@terminal
def close(chart: Chart, start: int) -> Found:
    """What follows a comma is less likely to belong to the phrase before it."""
    yield 0.6 if chart.tokens[start].after_pause else 0.0, start, ""


@terminal
def item_end(chart: Chart, start: int) -> Found:
    if chart.words[start] in LIST_MARKS[1:]:
        yield -0.1, start, ""


@terminal
def noun(chart: Chart, start: int) -> Found:
    known = set()
    for end in chart.stretch(start, 5):
        words = chart.words[start:end]
        cost = 0.0 if chart.lexicon.term(words, "noun") else chart.lexicon.kinds.cost(words)
        if cost is not None and words[0] not in _ARTICLES and words[-1] not in FUNCTION_WORDS:
            known.add(end)
            yield cost, end, _text(chart, start, end)
    for count, end in open_words(chart, start, 2):
        last = chart.words[end - 1]
        is_noun = is_known(last, "n") or not (is_known(last, "a", "v") or last.endswith(("ed", "ly")))
        is_name = chart.lexicon.name_types(_text(chart, start, end)) is not None
        if end not in known and is_noun and len(last) > 1 and not is_name:
            yield UNKNOWN + 3.5 * (count - 1), end, _text(chart, start, end)


@terminal
def name(chart: Chart, start: int) -> Found:
    tokens, known = chart.tokens, set()
    for end in chart.stretch(start, 8):
        text = _text(chart, start, end)
        is_plain = (
            end == start + 1 and (text.lower() in FUNCTION_WORDS or text.isdigit()) and not text.isupper()
        )
        is_cut = not chart.words[end - 1][-1].isalnum() or not text[0].isalnum() or text.startswith("a ")
        if (
            not is_plain
            and not is_cut
            and chart.words[start] != "the"
            and chart.lexicon.name_types(text) is not None
        ):
            known.add(end)
            yield 0.1 if text.islower() else 0.0, end, text
    first = tokens[start].text
    if (
        start + 1 not in known
        and _ID.fullmatch(first)
        and not (first[0].isdigit() and chart.find("quantity", start))
    ):
        yield 0.5, start + 1, first
    if chart.text.isupper() or (first.lower().endswith(("day", "days")) and chart.find("period", start)):
        return
    for end in chart.stretch(start, 4):
        token = tokens[end - 1]
        is_label = end > start + 1 and bool(_LABEL.fullmatch(token.text) or _ID.fullmatch(token.text))
        is_capital = (
            token.text[0].isupper() and is_content(chart, end - 1) and not re.search("[A-Z]s$", token.text)
        )
        if not is_label and not is_capital:
            return
        if end not in known and (start > 0 or end > 1):
            yield 1.0 if is_label else 2.0, end, _text(chart, start, end)
        if is_label:
            return


def _members(found: IdRange, first: str) -> list[str]:
    """Spelt as the first is."""
    run = list(re.finditer(r"[0-9]+|[^\W\d_]+", first))[found.place]
    return [
        first[: run.start()] + one.parts[found.place].upper() + first[run.end() :] for one in found.members()
    ]


@terminal
def ids(chart: Chart, start: int) -> Found:
    """One id or label, or a range of them: "A-3", "7", "R-7 to R-9", "B to D"."""
    first = chart.written[start]
    if _ID.fullmatch(first) or _LABEL.fullmatch(first):
        if found := read_id_range(chart.written[: start + 5], start):
            parts = list(re.finditer(r"[0-9]+|[^\W\d_]+", first))
            if len(parts) >= len(found.value.first.parts):
                yield (
                    -0.3,
                    found.end,
                    _members(found.value, first[: parts[len(found.value.first.parts) - 1].end()]),
                )
                if found.end == start + 1 and chart.lexicon.name_types(first) is None:
                    return
        yield 0.05, start + 1, [first]


def labelled(kind: str, label: str) -> str:
    """In "Zones A and B" the second is Zone B."""
    if not _LABEL.fullmatch(label):
        return label
    return f"{singular(kind).capitalize() if kind[0].isupper() else singular(kind)} {label}"


@terminal
def labels(chart: Chart, start: int) -> Found:
    """A noun and its ids: "aisles A-3 to A-5", "Wards 2 and 3", "Bay 1 to Bay 4"."""
    for cost, index, kind in chart.find("noun", start):
        names: list[str] = []
        conjunction = "or"
        index += chart.word(index) in ("number", "no", "#")
        while found := max(chart.find("ids", index), key=lambda one: one[1], default=None):
            if _has_unit(chart, index):
                break
            names, index = [*names, *(labelled(kind, label) for label in found[2])], found[1]
            yield min(cost, 1.0) + 0.1 + found[0], index, (kind, tuple(names), conjunction)
            if chart.word(index) in ("to", "through", "-") and chart.word(index + 1) == chart.words[start]:
                words = [found[2][-1], "to", *chart.written[index + 2 : index + 3]]
                if (span := read_id_range(words)) and span.end == 3:
                    names += [labelled(kind, label) for label in _members(span.value, words[0])[1:]]
                    yield min(cost, 1.0) - 0.3, (index := index + 3), (kind, tuple(names), conjunction)
            if chart.word(index) in ("and", "or", "&"):
                conjunction, index = "or" if chart.word(index) == "or" else "and", index + 1
            elif index == chart.size or not chart.tokens[index].after_pause:
                break


def _has_unit(chart: Chart, index: int) -> bool:
    is_time = ":" in chart.words[index] or chart.word(index + 1) in ("am", "pm")
    return is_time or any(one.base_unit and end > index + 1 for _, end, one in chart.find("quantity", index))


@terminal
def state(chart: Chart, start: int) -> Found:
    """An adjective, or a phrase like one: "damaged", "on hold", "low on charge"."""
    known = set()
    for end in chart.stretch(start, 7):
        words = chart.words[start:end]
        if (
            words[-1] not in _ARTICLES
            and all(word[-1].isalnum() for word in words)
            and (states := chart.lexicon.states(words))
        ):
            known.add(end)
            yield (
                min(one.cost for one in states) + 0.1 * (words[0] in _ARTICLES),
                end,
                _text(chart, start, end),
            )
    for end, count in unknown_states(chart, start):
        if end not in known:
            yield UNKNOWN + count, end, _text(chart, start, end)


def unknown_states(chart: Chart, start: int) -> Iterator[tuple[int, float]]:
    def bare_nouns(index: int) -> list[int]:
        return [
            end
            for _, end in open_words(chart, index, 2)
            if chart.written[index].islower() and not chart.words[end - 1].endswith("s")
        ]

    word = chart.words[start]
    for count, end in open_words(chart, start, 2):
        if chart.words[end - 1].endswith("ly") and not is_known(chart.words[end - 1], "a"):
            continue
        yield end, 2.5 * (count - 1)
        if count == 1 and chart.word(end) in ("out", "off", "up", "down", "in", "on"):
            yield end + 1, 0.5
        if count == 1 and chart.word(end) in ("on", "for", "of", "in"):
            yield from ((after, 1.0) for after in bare_nouns(end + 1))
    if word in _STATE_PREPOSITIONS or (word, chart.word(start + 1)) == ("out", "of"):
        yield from ((end, 0.0) for end in bare_nouns(start + 1 + (word == "out")))
    if word in ("on", "off", "up", "down"):
        yield start + 1, 1.0


@terminal
def known_state(chart: Chart, start: int) -> Found:
    return (one for one in chart.find("state", start) if one[0] < UNKNOWN)


@terminal
def flagged_deed(chart: Chart, start: int) -> Found:
    """A verb phrase that a flag records: "lower its forks", "needs two robots"."""
    for end in chart.stretch(start, 7) if is_content(chart, start) else ():
        if chart.words[end - 1] not in _ARTICLES and (states := chart.lexicon.deeds(chart.words[start:end])):
            yield 0.2, end, (_text(chart, start, end), states)


@terminal
def deed_noun(chart: Chart, start: int) -> Found:
    """ "An escort" for "escorted by", "authorisation" for "authorised"."""
    word = chart.words[start]
    roots = {word, re.sub("(?:ation|ion|al|ance|ment|ing)$", "", word)} if is_content(chart, start) else ()
    if states := [
        one for root in sorted(roots) for one in chart.lexicon.states([f"{root.removesuffix('e')}ed"])
    ]:
        yield 0.0, start + 1, (word, states)


@terminal
def attribute(chart: Chart, start: int) -> Found:
    known = set()
    for end in chart.stretch(start, 5) if chart.words[start] not in FUNCTION_WORDS else ():
        text = " ".join(chart.words[start:end])
        if chart.words[end - 1] not in FUNCTION_WORDS and (named := chart.lexicon.named(text)):
            known.add(end)
            yield named[0][0], end, text
    for count, end in open_words(chart, start, 3):
        if end not in known and (
            is_known(chart.words[end - 1], "n") or not is_known(chart.words[end - 1], "v", "a")
        ):
            is_usual = chart.lexicon.is_empty and chart.words[end - 1] in _USUAL_ATTRIBUTES
            yield (1.0 if is_usual else UNKNOWN) + 0.5 * count, end, " ".join(chart.words[start:end])


@terminal
def value(chart: Chart, start: int) -> Found:
    """What a text attribute may be: "blocked", "out of service", "B2"."""
    known = set()
    for end in chart.stretch(start, 6):
        text, tokens = _text(chart, start, end), chart.tokens[start:end]
        is_quoted = all(token.is_quoted for token in tokens) and (
            end == chart.size or not chart.tokens[end].is_quoted
        )
        if is_quoted or (
            chart.lexicon.holders_of(text) and chart.words[start] != "the" and text[-1].isalnum()
        ):
            known.add(end)
            yield 0.0, end, text
    ends = [*unknown_states(chart, start), *[(start + 1, 0.0)] * bool(_LABEL.fullmatch(chart.written[start]))]
    yield from ((1.5 + count, end, _text(chart, start, end)) for end, count in ends if end not in known)


@terminal
def link(chart: Chart, start: int) -> Found:
    """A verb or preposition that relates two things: "carrying", "has scanned", "assigned to", "left of"."""
    known = set()
    for end in chart.stretch(start, 5):
        words = chart.words[start:end]
        if (
            words[-1] not in (*_ARTICLES, "its", "their")
            and _may_open_link(words[0])
            and chart.lexicon.link(words)
        ):
            known.add(end)
            yield 0.0, end, words
    ends = [start + 1] * (chart.words[start] in _SPATIAL - {"on", "at"})
    for _, end in open_words(chart, start, 1):
        lemma, form = verb_forms(chart.words[end - 1])
        is_verb = is_known(lemma, "v") or form in ("ing", "ed")
        ends += [end] * (is_verb and lemma not in SCALE_VERBS.keys() - {"hold", "contain", "take"})
        after = end + (
            is_verb and chart.word(end) in _PARTICLES and chart.word(end + 1) in _LINK_PREPOSITIONS
        )
        ends += [after + 1] * (
            chart.word(after) in _LINK_PREPOSITIONS and (form == "ed" or is_known(lemma, "a"))
        )
    yield from ((UNKNOWN + 0.5, end, chart.words[start:end]) for end in ends if end not in known)


@terminal
def participle_link(chart: Chart, start: int) -> Found:
    """One that can follow "is" or a noun: "towing" and "fit for", but not "tows"."""
    return (one for one in chart.find("link", start) if is_participial(one[2]))


def is_participial(words: list[str]) -> bool:
    return verb_forms(words[0])[1] in ("ing", "ed") or words[-1] in FUNCTION_WORDS or words[0] in _SPATIAL


@terminal
def no_article(chart: Chart, start: int) -> Found:
    """A clause that leaves out its subject ("unless escorted") does not begin with a noun phrase."""
    if chart.words[start] not in _ARTICLES and not any(cost < 1 for cost, _, _ in chart.find("name", start)):
        yield 0.0, start, ""


@terminal
def no_place(chart: Chart, start: int) -> Found:
    """ "Has been in the yard" tells of the past, which rows do not hold."""
    if chart.words[start] not in ("in", "inside", "at", "on", "to") or any(chart.find("known_state", start)):
        yield 0.0, start, ""


def _may_open_link(word: str) -> bool:
    return word not in (*_ARTICLES, "is", "are", "be", "been", "has", "have", "its", "their", "being")


def as_quantity(amount: Quantity, text: str) -> c.Quantity:
    return c.Quantity(float(amount.value), amount.base_unit, text)


@terminal
def amount(chart: Chart, start: int) -> Found:
    word = chart.words[start]
    if ":" not in word and (found := read_amount(chart.written[: start + 12], start)) and found.value:
        ends = [found.value] if isinstance(found.value, Quantity) else [found.value.lower, found.value.upper]
        if all(abs(one.value) < 10**15 for one in ends):
            yield 0.5 * (word in _ARTICLES), found.end, (found.value, _text(chart, start, found.end))


@terminal
def quantity(chart: Chart, start: int) -> Found:
    for cost, end, (found, text) in chart.find("amount", start):
        if isinstance(found, Quantity):
            yield cost, end, as_quantity(found, text)
    for end in chart.stretch(start, 4) if chart.lexicon.terms else ():
        if (term := chart.lexicon.term(chart.words[start:end], "amount")) and term.amount:
            yield 0.0, end, term.amount


@terminal
def span(chart: Chart, start: int) -> Found:
    for cost, end, (found, _) in chart.find("amount", start):
        if isinstance(found, QuantityRange):
            yield cost, end, (as_quantity(found.lower, ""), as_quantity(found.upper, ""))


@terminal
def number(chart: Chart, start: int) -> Found:
    for cost, end, found in chart.find("quantity", start):
        if found.base_unit is None and found.value == int(found.value) and 0 <= found.value <= 10**6:
            yield cost, end, int(found.value)


@terminal
def comparative(chart: Chart, start: int) -> Found:
    word = chart.words[start]
    if found := scales(word, "JJR"):
        yield 0.0, start + 1, found
    elif word in ("more", "less") and (found := SCALES.get(chart.word(start + 1).removesuffix("ly"), [])):
        yield 0.0, start + 2, [scale._replace(is_more=scale.is_more == (word == "more")) for scale in found]


@terminal
def superlative(chart: Chart, start: int) -> Found:
    word = chart.words[start]
    if found := scales(word, "JJS"):
        yield 0.0, start + 1, found
    elif word in ("most", "least") and (found := SCALES.get(chart.word(start + 1), [])):
        yield 0.0, start + 2, [scale._replace(is_more=scale.is_more == (word == "most")) for scale in found]


@terminal
def gradable(chart: Chart, start: int) -> Found:
    if found := SCALES.get(chart.words[start]):
        yield 0.0, start + 1, found


@terminal
def measuring(chart: Chart, start: int) -> Found:
    if scale := SCALE_VERBS.get(verb_forms(chart.words[start])[0]):
        yield 0.0, start + 1, [scale]


def _deontic(chart: Chart, start: int) -> tuple[list[str], list[int]]:
    """The words ahead without idle ones, as in "may also not", and the index after each."""
    kept = [
        at for at in range(start, min(start + 9, chart.size)) if at == start or chart.words[at] not in _IDLE
    ]
    return [chart.words[at] for at in kept], [at + 1 for at in kept]


@terminal
def modal(chart: Chart, start: int) -> Found:
    if chart.words[start] in FUNCTION_WORDS or chart.words[start] in ("need", "needs"):
        words, ends = _deontic(chart, start)
        if found := deontic.read_modal(words, in_rule_book=True):
            yield 0.0, ends[found.end - 1], found.value


@terminal
def verdict(chart: Chart, start: int) -> Found:
    return _after_be(chart, start, deontic.read_verdict)


@terminal
def access(chart: Chart, start: int) -> Found:
    return _after_be(chart, start, deontic.read_access)


def _after_be(chart: Chart, start: int, read: Callable[[list[str]], pieces.Found[Force] | None]) -> Found:
    if chart.words[start] in ("is", "are", "be"):
        words, ends = _deontic(chart, start)
        if found := read(words):
            yield 0.0, ends[found.end - 1], found.value


@terminal
def staying_out(chart: Chart, start: int) -> Found:
    if chart.words[start] in _STAYING_OPENERS and (
        found := deontic.read_phrase(deontic.STAYING_OUT, chart.words, start)
    ):
        yield -0.5, found.end, found.value


@terminal
def proviso(chart: Chart, start: int) -> Found:
    for end in range(start + 1, min(start + 6, chart.size) + 1):
        if found := deontic.PROVISOS.get(" ".join(chart.words[start:end])):
            yield 0.0, end, found


_STAYING_OPENERS = {phrase.split()[0] for phrase in deontic.STAYING_OUT}
