"""Sentences about the rules themselves: "All robots must obey these rules", "Anything else is forbidden"."""

from syllog_semantics.sites.chart import Chart
from syllog_semantics.sites.cues import has
from syllog_semantics.sites.words import FUNCTION_WORDS, tokenise, word_class

ALL_ELSE_FORBIDDEN = "Anything not permitted is forbidden."
_ALLOWING, _FORBIDDING, _COVERED, _FILLER, _OF_PAPERWORK = (
    word_class(name)
    for name in ("closing_allows", "closing_forbids", "closing_covered", "closing_filler", "paperwork_verb")
)
_NEGATIONS = frozenset(("not", "never", "nothing", "unless", "no"))
_MODALS = frozenset(("may", "can", "must", "shall", "should"))
_CLOSING = _ALLOWING | _FORBIDDING | _COVERED | _FILLER | _NEGATIONS | _MODALS
_BEFORE_VERB = frozenset(("be", "always", "also", "only", "no", "longer", "not", "strictly", "first"))


def allows_all_else(text: str) -> bool | None:
    """Whether a sentence on what the rules leave out allows it or forbids it. None for any other."""
    if not has("all_other_cases", text):
        return None
    words = [token.word for token in tokenise(text) if token.word.isalnum()]
    if not _CLOSING.issuperset(words):
        return None
    verdicts, is_denied = set(), False
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word in _NEGATIONS:
            is_denied = before not in _MODALS
            continue
        if word in _ALLOWING or word in _FORBIDDING:
            verdicts.add((word in _ALLOWING) != is_denied)
        elif word in _MODALS and (after in _NEGATIONS or word in ("may", "can")):
            verdicts.add(after not in _NEGATIONS and not is_denied)
        elif word == "do" and is_denied:
            verdicts.add(False)
        is_denied &= word in _FILLER and word != "do"
    if "only" in words:
        return False
    return verdicts.pop() if len(verdicts) == 1 else None


def is_paperwork(chart: Chart) -> bool:
    """Whether it only tells how the rules are to be kept, read or changed."""
    if not has("of_the_rules", chart.text) or has("alters_rules", chart.text):
        return False
    starts, kinds = range(chart.size), chart.lexicon.kinds
    found_words = (one for at in starts for name in ("name", "state") for one in chart.find(name, at))
    if any(cost < 0.5 and text not in FUNCTION_WORDS for cost, _, text in found_words):
        return False
    nouns = [text for at in starts for cost, _, text in chart.find("noun", at) if cost < 0.5]
    if not all(chart.lexicon.can_act(noun) or kinds.is_mover(noun) for noun in nouns):
        return False
    heads = [found[-1][1] for at in starts if (found := chart.find("force", at))]
    verbs = [next((word for word in chart.words[at:] if word not in _BEFORE_VERB), "") for at in heads]
    if not verbs:
        return not nouns and not has("forbidding", chart.text)
    return _OF_PAPERWORK.issuperset(verbs) or has("says_what", chart.text)
