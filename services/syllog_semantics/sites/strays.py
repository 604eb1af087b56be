"""A word that the site lacks can bend a whole analysis: "must not drive slowish into" has no object.

So a sentence is also read without each such word, and what it then forbids is in doubt.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from syllog.meaning import conditions as c
from syllog.meaning.norms import ANY_ACT
from syllog_semantics.sites.acts import KNOWN_VERBS
from syllog_semantics.sites.cases import HEDGE, Draft
from syllog_semantics.sites.chart import Chart
from syllog_semantics.sites.terminals import is_content
from syllog_semantics.sites.words import verb_forms

_STRAINED = 1.5  # how much cheaper a sentence must be without a word, for that word to be a stray
_KNOWN = 0.5
_MOST_STRAYS, _MOST_RIVALS = 6, 4


def without_strays(chart: Chart, draft: Draft, cost: float) -> Iterator[tuple[str, str, float]]:
    """Each word that may be a stray, the sentence without it, and the most that this may cost."""
    verbs = {norm.verb for norm in draft.norms} - KNOWN_VERBS - {ANY_ACT}
    if chart.lexicon.is_empty or (cost < _STRAINED and not verbs):
        return
    known = {
        index
        for start in range(chart.size)
        for name in ("noun", "name", "state", "attribute", "quantity", "period")
        for own, end, _ in chart.find(name, start)
        if own < _KNOWN
        for index in range(start, end)
    }
    strays = [
        chart.tokens[index] for index in range(chart.size) if index not in known and is_content(chart, index)
    ]
    for token in strays[:_MOST_STRAYS]:
        gain = 0.0 if verb_forms(token.word)[0] in verbs else _STRAINED
        if cost >= gain:
            rest = f"{chart.text[: token.start].rstrip()} {chart.text[token.end :].lstrip()}"
            yield token.text, rest.strip(), cost - gain


def hedge(draft: Draft, plain: Draft, word: str) -> None:
    """Adds the prohibitions of the sentence without the word, each as one that may apply."""
    draft.norms += [
        replace(norm, condition=c.all_of([norm.condition, c.Unmatched(None, word)]), labels=(HEDGE,))
        for norm in plain.norms
        if norm.force == "prohibition"
    ]


def hedge_rivals(draft: Draft, rivals: Sequence[Draft]) -> None:
    """Nothing tells what part an unknown word plays, so a ban may mean what its other analyses do."""
    if (
        draft.unknown
        and not draft.lexicon.is_empty
        and any(one.force == "prohibition" for one in draft.norms)
    ):
        alike = [one for one in rivals if one is not draft and one.unknown == draft.unknown]
        for rival in alike[:_MOST_RIVALS]:
            hedge(draft, rival, draft.unknown[0])
