"""One sentence of a rule document: its best meaning, or else what it might bear on."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from syllog.meaning import conditions as c
from syllog.meaning.conditions import ACTOR, Condition, Name, any_of
from syllog.meaning.norms import BE_IN, ENTER, INVOLVED, TRAVEL, Doubt
from syllog_semantics.sites import definitions, obligations, references, times  # noqa: F401  (their grammar rules)
from syllog_semantics.sites.acts import KNOWN_VERBS, canonical, similar, verbs_at
from syllog_semantics.sites.cases import Draft, can_act
from syllog_semantics.sites.chart import Chart
from syllog_semantics.sites.lexicon import Lexicon
from syllog_semantics.sites.noun_phrases import describe
from syllog_semantics.sites.scope import Scope, Unreadable
from syllog_semantics.sites.terminals import is_content
from syllog_semantics.sites.words import GRAMMAR, listed, tokenise, word_class, written

_Meaning = TypeVar("_Meaning")
MOST_TOKENS = 160
_MOST_ANALYSES = 18
_MOST_COST = 19.0  # beyond it, an analysis is mostly guesswork


def _any_of(name: str) -> str:
    return "|".join(map(re.escape, sorted(listed(GRAMMAR[name]), key=len, reverse=True)))


_RULING, _PERMITTING = word_class("ruling"), word_class("permitting")
_ASIDE = re.compile(
    rf"(?i:\s*\((?:{_any_of('aside')})\b[^()]*\))|(?<=[a-z])\s\([A-Z]{{2,6}}s?\)|(?<=[a-z/])\s\([\d.]+ "
    rf"?(?:mph|km/h|m/s|lbs?|kg|ft|°[CF])\)"
)
_INLINE_ITEM = re.compile(r"(?<=\s)\((?:[a-h]|i{1,3}|iv|vi{0,3})\)")
_RATIONALE = re.compile(rf"(?i)^(?:{_any_of('rationale')})\b[^,]*,|,? \b(?:{_any_of('rationale')})\b.*")
_ABOUT_ITSELF = re.compile(
    rf"(?i)(?:this|these|the following|the purpose of this|the aim of this) (?:[\w-]+ "
    rf"){{0,3}}?(?:{_any_of('document')}) "
    rf"(?:{_any_of('describes')})\b|(?:(?:this|these) (?:\w+ ){{1,2}}|it |they )?appl(?:y|ies) (?:to|"
    rf"at|across|throughout) (?!.*\b(?:only|not|except)\b)"
)
_NOTE_LABEL = re.compile(rf"(?i)[*_]*(?:{_any_of('note_label')})[*_]*\s*[:–—-]")
_MODALS = frozenset(("may", "must", "shall", "never", "cannot"))


def chart_of(text: str, lexicon: Lexicon) -> Chart:
    """Without asides, and without the reason that a rule gives for itself."""
    text = _INLINE_ITEM.sub(",", _ASIDE.sub("", text))
    if (why := _RATIONALE.search(text)) and _RULING.isdisjoint(
        set(re.findall(r"\w+", why[0].lower())) - {"keep", "avoid", "no", "not", "can", "out", "off", "away"}
    ):
        text = text.replace(why[0], "")
    return Chart(text, tokenise(text), lexicon)


def best(chart: Chart, name: str, interpret: Callable[[Any], tuple[float, _Meaning]]) -> _Meaning:
    """The meaning of the analysis that is cheapest, once its fit with the site is counted too."""
    if chart.size > MOST_TOKENS:
        raise Unreadable(f"It has more than {MOST_TOKENS} words. Split it.")
    found: tuple[float, _Meaning] | None = None
    trouble = None
    for cost, value in chart.whole(name)[:_MOST_ANALYSES]:
        try:
            misfit, meaning = interpret(value)
        except Unreadable as error:
            trouble = trouble or error
            continue
        if found is None or cost + misfit < found[0] - 1e-9:
            found = cost + misfit, meaning
    if found and (found[0] < _MOST_COST + chart.size / 4 or chart.lexicon.is_empty):
        return found[1]
    stuck = written(chart.tokens[min(chart.reached, max(chart.size - 1, 0)) :][:8]).strip(" ⟦⟧∧∨¦")
    raise trouble or Unreadable(f"The words “{stuck}” were not understood.")


def read(chart: Chart, context: Draft) -> Draft:
    """`context` is a draft with nothing in it yet."""

    def interpret(statement: Callable[[Draft], None]) -> tuple[float, Draft]:
        draft = Draft(
            chart.lexicon,
            context.text,
            context.heading_actor,
            context.heading_place,
            context.is_among_definitions,
            context.subject,
        )
        statement(draft)
        return draft.cost, draft

    return best(chart, "sentence", interpret)


def is_about_itself(text: str) -> bool:
    """ "This procedure sets out ...", "Purpose: ...". A label does not excuse a rule that follows it."""
    if label := _NOTE_LABEL.match(text):
        words = set(re.findall(r"\w+", text[label.end() :].lower()))
        is_aim = re.match(r"(?i)[\s*_]*(?:to|this|these|sets?|explains?|describes?)\b", text[label.end() :])
        return (bool(is_aim) or words.isdisjoint(_MODALS)) and "only" not in words
    return bool(_ABOUT_ITSELF.match(text))


def may_be_rule(chart: Chart) -> bool:
    """Whether a sentence that was not understood could limit an act."""
    if not _RULING.isdisjoint(chart.words) or re.search(r"\b(?:is|are) for\b", chart.text):
        return True
    for start in range(chart.size):
        if any(
            one.base_unit for _, _, one in chart.find("quantity", start) if one.text[0].isdigit()
        ) or chart.find("period", start):
            return True
        things = [end for name in ("noun", "name") for cost, end, _ in chart.find(name, start) if cost < 0.5]
        for index in (0, *things):
            is_verb = index < chart.size and is_content(chart, index) and (index or not things)
            if (
                is_verb
                and (index or not start)
                and any(
                    verb in KNOWN_VERBS and form in ("base", "s")
                    for _, _, verb, form in verbs_at(chart, index)
                )
            ):
                return True
    return not chart.text.isascii() and not any(word.isascii() and word.isalpha() for word in chart.words)


def doubt(chart: Chart) -> Doubt:
    """If the sentence shows whose acts it rules on, and which, it bears only on those."""
    may_permit = not _PERMITTING.isdisjoint(chart.words) and not _only_forbids(chart)
    if chart.size > MOST_TOKENS:
        return Doubt((), c.ALWAYS, may_permit)
    modals = [(start, found[0][1]) for start in range(chart.size) if (found := chart.find("force", start))]
    verbs = _verbs(chart, [end for _, end in modals])
    condition = _actor(chart, modals[0][0]) if len(modals) == 1 and verbs else None
    return Doubt(verbs, condition or (c.ALWAYS if modals else _mentioned(chart)), may_permit)


def _only_forbids(chart: Chart) -> bool:
    permissive = [index for index, word in enumerate(chart.words) if word in _PERMITTING]
    return all(
        "not" in (chart.word(index + 1), chart.words[index - 1]) or chart.words[0] == "no"
        for index in permissive
    )


def _verbs(chart: Chart, heads: Iterable[int]) -> tuple[str, ...]:
    """Every act that its words could name, if each modal is followed by one that we know. Otherwise none."""
    heads = [index + (chart.word(index) in ("only", "also", "always", "ever")) for index in heads]
    named = [
        [verb for _, _, verb, _ in verbs_at(chart, index)] if is_content(chart, index) else []
        for index in range(chart.size)
    ]
    vague = {
        "be",
        "keep",
        "stay",
        "remain",
        "operate",
        "work",
        "go",
        "get",
        "take",
        "leave",
        "avoid",
        "stop",
        "wait",
    }
    if not heads or not all(
        index < chart.size and KNOWN_VERBS.intersection(named[index]) - vague for index in heads
    ):
        return ()
    verbs = {canonical(verb, has_object) for some in named for verb in some for has_object in (True, False)}
    verbs |= {other for index in heads for verb in named[index] for other in similar(canonical(verb, True))}
    if verbs & {ENTER, TRAVEL, "carry"} and any(
        word in ("into", "to", "through", "enter") for word in chart.words
    ):
        verbs |= {ENTER, BE_IN}
    return tuple(sorted(verbs))


def _actor(chart: Chart, modal: int) -> Condition | None:
    """The kind that its first words name, if they are the whole subject's noun."""
    if "only" in chart.words[:modal] or not {"and", "or", "nor"}.isdisjoint(chart.words[:modal]):
        return None
    for cost, end, phrase in sorted(chart.find("simple_np", 0), key=lambda one: one[0]):
        scope = Scope(chart.lexicon)
        is_whole = end == modal or chart.word(end) in ("that", "which", "who", "with", "whose")
        if cost < 1 and is_whole and not phrase.is_pronoun and can_act(scope, phrase):
            return describe(scope, replace(phrase, modifiers=(), superlative=(), determiner="a"), ACTOR)
    return None


def _mentioned(chart: Chart) -> Condition:
    found: list[Condition] = []
    for start in range(chart.size):
        found += [
            c.Among(INVOLVED, (Name(name),)) for cost, _, name in chart.find("name", start) if cost < 0.5
        ]
        for cost, _, noun in chart.find("noun", start):
            if cost < 0.5 and chart.lexicon.kinds.is_own(noun):
                kind = chart.lexicon.kinds[noun]
                found.append(c.OfKind(INVOLVED, kind.word, kind.types, kind.doubtful))
    return any_of(found) if found else c.ALWAYS
