"""A sentence that was not understood: whether it could be a rule, and which decisions it might bear on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, Condition, Name, any_of
from syllog.meaning.norms import BE_IN, ENTER, INVOLVED, SPEED, TRAVEL, Doubt, Norm
from syllog_semantics.sites.acts import KNOWN_VERBS, VAGUE_VERBS, canonical, similar
from syllog_semantics.sites.cases import can_act
from syllog_semantics.sites.chart import Chart
from syllog_semantics.sites.cues import CUES, has
from syllog_semantics.sites.noun_phrases import describe
from syllog_semantics.sites.scope import Scope
from syllog_semantics.sites.terminals import is_content
from syllog_semantics.sites.verb_phrases import verbs_at
from syllog_semantics.sites.words import listed, tokenise, word_class

MOST_TOKENS = 160
_STRONG, _WEAK, _PERMITTING = word_class("binding"), word_class("ruling"), word_class("permitting")
_WIDENING = frozenset(("only", "and", "or", "nor", "but", "except", "other", "else", "unless", "alone"))
_BY_ENTRY = frozenset(("into", "inside", "enter", "entry", "access", "through", "out", "off", "near"))
_LIMITING = frozenset(("only", "without", "before", "but", "not", "no"))
_NARROWING = frozenset(
    [*listed("in, on, at, during, between, with, that, which, whose, for, by, near, within, under, over"), ""]
)
_KNOWN = 0.5  # the cost below which a word is the site's own


def _things(chart: Chart) -> Iterator[tuple[int, int, str, str]]:
    """Where the site's kinds and names stand. Before it has rows, any common kind or id counts."""
    most = 1.1 if chart.lexicon.is_empty else _KNOWN
    for start in range(chart.size):
        for sort in ("noun", "name"):
            yield from (
                (start, end, sort, text) for cost, end, text in chart.find(sort, start) if cost < most
            )


def _has_figure(chart: Chart) -> bool:
    starts = range(chart.size)
    amounts = (one for start in starts for _, _, one in chart.find("quantity", start))
    return any(one.base_unit and one.text[:1].isdigit() for one in amounts) or any(
        chart.find("period", start) for start in starts
    )


def _acts(chart: Chart, index: int) -> set[str]:
    found = verbs_at(chart, index) if index < chart.size and is_content(chart, index) else ()
    return {verb for _, _, verb, _ in found}


def ruled_verbs(chart: Chart) -> set[str]:
    """Those that follow a modal, as "weld" does in "must not weld" and "may only be welded"."""
    heads = [end for start in range(chart.size) for _, end, _ in chart.find("force", start)]
    return {verb for head in heads for index in range(head, head + 3) for verb in _acts(chart, index)}


def touches_site(chart: Chart) -> bool:
    """Whether it has a kind, name, attribute or state of the site, or a figure."""
    words = (
        one
        for start in range(chart.size)
        for name in ("state", "attribute")
        for one in chart.find(name, start)
    )
    return any(_things(chart)) or any(cost < _KNOWN for cost, _, _ in words) or _has_figure(chart)


def may_be_rule(chart: Chart) -> bool:
    """A note has no word of command. Or it says nothing of the site's things, and names no act."""
    chart = Chart(chart.text, tokenise(re.sub(r"\btakes? place\b", "is", chart.text)), chart.lexicon)
    words = set(chart.words)
    if chart.size > MOST_TOKENS or not any(word.isascii() for word in words if word.isalpha()):
        return any(word.isalpha() for word in words)
    things = list(_things(chart))
    heads = [end for start in range(chart.size) for _, end, _ in chart.find("force", start)]
    names_act = any(_acts(chart, index) & KNOWN_VERBS - VAGUE_VERBS for index in heads)
    is_timetable = (
        not things
        and words.isdisjoint(_STRONG | _WEAK)
        and not any(_acts(chart, at) & KNOWN_VERBS - VAGUE_VERBS for at in range(chart.size))
    )
    if is_timetable and not any(
        one.base_unit for at in range(chart.size) for _, _, one in chart.find("quantity", at)
    ):
        return False
    if not touches_site(chart):
        is_of_people = not words.isdisjoint(word_class("office"))
        return names_act or (not words.isdisjoint(_STRONG) and not is_of_people)
    is_habit = any(
        verb in KNOWN_VERBS and form in ("base", "s")
        for index in (0, *(end for _, end, _, _ in things))
        if index < chart.size and is_content(chart, index) and (index or not things or things[0][0] > 0)
        for _, _, verb, form in verbs_at(chart, index)
    )
    is_habit |= bool(things) and any(
        word == "to" and _acts(chart, at + 1) & KNOWN_VERBS - VAGUE_VERBS
        for at, word in enumerate(chart.words)
    )
    is_for = re.search(r"\b(?:is|are) for\b", chart.text) is not None
    return not words.isdisjoint(_STRONG | _WEAK) or is_habit or is_for or _has_figure(chart)


def frames(chart: Chart) -> Iterator[Chart]:
    """The sentence without its conditions, which only narrow it. The fullest first."""
    modals = [start for start in range(chart.size) if chart.find("force", start)]
    if (
        chart.size > MOST_TOKENS
        or not modals
        or any(word in _STRONG for word in chart.words[modals[0] + 4 :])
    ):
        return
    modal = modals[0]
    is_fronted = has("opens_adjunct", chart.text)
    opening = (
        max((at for at in range(modal + 1) if chart.tokens[at].after_pause), default=0) if is_fronted else 0
    )
    subject = chart.words[opening:modal]
    if (is_fronted and not opening) or "only" in chart.words[:opening]:
        return
    nouns = sorted({end for cost, end, _ in chart.find("simple_np", opening) if cost < 1 and end < modal})
    heads = [modal, *(nouns[-1:] if _WIDENING.isdisjoint(subject) else [])]
    starts = {start for start, _, _, _ in _things(chart)} | {
        at for at in range(chart.size) if _acts(chart, at) & KNOWN_VERBS
    }
    cuts = []
    for cut in range(modal + 2, chart.size + 1):
        is_limit = chart.word(cut) in _LIMITING or bool(chart.find("proviso", cut))
        tail = range(cut, chart.size)
        is_listed = any(
            chart.words[at] in ("and", "or", "nor") and starts & {at + 1, at + 2, at + 3} for at in tail
        )
        if (is_limit or chart.word(cut) in _NARROWING) and not (is_listed and not _in_proviso(chart, cut)):
            cuts.append(cut)
        if is_limit:
            break
    for head in heads:
        for cut in cuts[::-1][:3]:
            yield Chart(chart.text, [*chart.tokens[opening:head], *chart.tokens[modal:cut]], chart.lexicon)


def _in_proviso(chart: Chart, cut: int) -> bool:
    """Whether every "and" or "or" from here on joins conditions, and not further things to act on."""
    joints = [at for at in range(cut, chart.size) if chart.words[at] in ("and", "or", "nor")]
    return bool(chart.find("proviso", cut)) and not any(chart.tokens[at].after_pause for at in joints)


def may_permit(chart: Chart) -> bool:
    permissive = [index for index, word in enumerate(chart.words) if word in _PERMITTING]
    return not all("not" in (chart.word(index + 1), chart.words[index - 1]) for index in permissive)


def doubt(chart: Chart, earlier: Sequence[Norm]) -> Doubt:
    """If the sentence shows whose acts it rules on, and which, it bears only on those."""
    if chart.size > MOST_TOKENS:
        return Doubt((), c.ALWAYS, may_permit(chart))
    if _only_defines(chart):
        return Doubt((), c.NEVER, False)
    modals = [(start, found[-1][1]) for start in range(chart.size) if (found := chart.find("force", start))]
    verbs = _verbs(chart, [end for _, end in modals])
    if not verbs and earlier and not modals and not any(_things(chart)):  # "Anything heavier: forbidden."
        verbs = {norm.verb for norm in earlier} | _every_act(chart)
    actor = _actor(chart, modals[0][0]) if len(modals) == 1 else None
    return Doubt(tuple(sorted(verbs)), actor or (c.ALWAYS if verbs else _mentioned(chart)), may_permit(chart))


def _only_defines(chart: Chart) -> bool:
    """The term of an unread definition matches nothing, so the rules that use it are open already."""
    found = CUES["defines"].search(chart.text)
    if found is None or has("modal", chart.text.replace(found[0], "")):
        return False
    if not (_WEAK - word_class("defining")).isdisjoint(chart.words):
        return False
    beside = [
        at for at, token in enumerate(chart.tokens) if token.is_quoted or 0 <= token.start - found.end() < 2
    ]
    return not any(
        chart.lexicon.attributes.get(chart.words[at]) or chart.lexicon.holders_of(chart.words[at])
        for at in beside
    )


def _every_act(chart: Chart) -> set[str]:
    named = {verb for index in range(chart.size) for verb in _acts(chart, index)}
    verbs = {canonical(verb, has_object) for verb in named for has_object in (True, False)}
    if not _BY_ENTRY.isdisjoint(chart.words) or (TRAVEL in verbs and not is_speed(chart)):
        verbs |= {ENTER, BE_IN}
    return verbs | ({TRAVEL} if is_speed(chart) else set())


def is_speed(chart: Chart) -> bool:
    amounts = (one for start in range(chart.size) for _, _, one in chart.find("quantity", start))
    return any(one.base_unit == SPEED for one in amounts)


def _verbs(chart: Chart, heads: Sequence[int]) -> set[str]:
    """Every act that its words could name, if each modal is followed by a verb for one. Otherwise none."""
    heads = [index + (chart.word(index) in ("only", "also", "always", "ever")) for index in heads]
    if any(has("ban_in_disguise", " ".join(chart.words[index:])) for index in heads):
        return set()
    heads = [index + (chart.word(index) == "be") for index in heads]
    named = [_acts(chart, index) & KNOWN_VERBS - VAGUE_VERBS for index in heads]
    verbs = _every_act(chart)
    is_of_speed = TRAVEL in verbs and any(
        word in ("speed", "speeds", "faster", "limit", "exceed") for word in chart.words
    )
    if not (is_of_speed or (heads and all(named))):
        return set()
    return verbs | {other for some in named for verb in some for other in similar(canonical(verb, True))}


def _actor(chart: Chart, modal: int) -> Condition | None:
    """The kind that its first words name, if they are the whole subject's noun."""
    is_passive = "be" in chart.words[modal : modal + 4]
    if is_passive or not _WIDENING.isdisjoint(chart.words[:modal]) or "exception" in chart.words:
        return None
    for cost, end, phrase in sorted(chart.find("simple_np", 0), key=lambda one: one[0]):
        scope = Scope(chart.lexicon)
        is_whole = end == modal or chart.word(end) in ("that", "which", "who", "with", "whose")
        if cost < 1 and is_whole and not phrase.is_pronoun and not phrase.options and can_act(scope, phrase):
            return describe(scope, replace(phrase, modifiers=(), superlative=(), determiner="a"), ACTOR)
    return None


def _mentioned(chart: Chart) -> Condition:
    """A sentence that begins with one of the site's things is about acts that involve what it mentions."""
    things = list(_things(chart))
    exempting = next(
        (at for at in range(chart.size) if chart.words[at : at + 3] == ["not", "apply", "to"]), None
    )
    if exempting is not None and (exempt := [one for one in things if one[0] > exempting]):
        things = exempt
    elif not things or things[0][0] > (chart.words[0] in ("a", "an", "the", "all", "no", "any", "every")):
        return c.ALWAYS
    found: list[Condition] = []
    for _, _, sort, text in things:
        kind = chart.lexicon.kinds[text] if sort == "noun" else None
        found.append(c.OfKind(INVOLVED, *kind[:3]) if kind else c.Among(INVOLVED, (Name(text),)))
    return any_of(found)
