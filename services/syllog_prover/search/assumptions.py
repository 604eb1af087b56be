"""What a proof takes for granted: it is listed in the verdict, and yields to the premises."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from syllog.lexical.taxonomy.links import USER_SOURCES
from syllog_prover.search.outcome import Outcome
from syllog_prover.task import DISTINCT_NAMES, Given, Link, Task


def assumed(task: Task, outcome: Outcome) -> list[str]:
    texts = [given.assumption for given in outcome.core if given.assumption and given is not DISTINCT_NAMES]
    if len(names := [f'"{task.names[name].text}"' for name in _told_apart(task, outcome)]) > 1:
        texts.append(f"{', '.join(names[:-1])} and {names[-1]} are different things.")
    return texts


def withdraw(task: Task, outcome: Outcome) -> bool:
    """Takes from the task whatever of ours made one side of the problem clash. False if nothing did."""
    premises = sum(given.role == "premise" for given in outcome.core)
    if outcome.label != "inconsistent" and (outcome.label != "contradiction" or premises):
        return False
    if texts := {given.assumption for given in outcome.core if given is not DISTINCT_NAMES} - {""}:
        return _without(task, [given for given in task.background if given.assumption in texts])
    if names := _may_be_one(task, _told_apart(task, outcome)):
        task.distinct = [name for name in task.distinct if name not in names]
        _without(task, [given for given in task.background if given.role == "count"])
        return True
    # Whoever wrote a sentence did not mean it to clash with itself, so our lexicon has a sense wrong.
    is_self_clash = outcome.label == "inconsistent" and premises == 1
    if is_self_clash or any(axiom.source in task.weak_sources for axiom in outcome.axioms):
        return _without_axioms(task, outcome)
    return outcome.label == "inconsistent" and _without_links(task, partial(_is_overruled, task, outcome))


def _is_overruled(task: Task, outcome: Outcome, known: str, wanted: str, link: Link) -> bool:
    """A dictionary's near-synonyms yield to the premises, and so does any link that one of them denies."""
    if not link or link[0] not in outcome.axioms or not _is_ours(link):
        return False
    premises = [given.statement.predicates for given in outcome.core if given.role == "premise"]
    is_loose = any(axiom.source == "wordnet" for axiom in link) and "n" not in task.pos(known)
    return is_loose or any(known in words and wanted in words for words in premises)


def _told_apart(task: Task, outcome: Outcome) -> list[str]:
    """The names whose being different things the proof may rest on."""
    counts = [given for given in outcome.core if given.role == "count"]
    used = outcome.core if DISTINCT_NAMES in outcome.core else counts
    mentioned = set().union(*(given.statement.constants for given in used))
    return [name for name in task.distinct if name in mentioned] if mentioned else []


def _may_be_one(task: Task, names: list[str]) -> set[str]:
    """Door 3 may be the north gate, but never door 4."""
    series = Counter(task.names[name].series for name in names)
    return {name for name in names if not task.names[name].series or series[task.names[name].series] == 1}


def _without_axioms(task: Task, outcome: Outcome) -> bool:
    if _without(task, [given for given in outcome.core if _is_ours(given.axioms)]):
        return True
    return _without_links(task, lambda _known, _wanted, link: _is_ours(link) and link[0] in outcome.axioms)


def _without_links(task: Task, is_doubted: Callable[[str, str, Link], bool]) -> bool:
    doubted = [
        (known, wanted)
        for wanted, providers in task.providers.items()
        for known, link in providers.items()
        if is_doubted(known, wanted, link)
    ]
    for known, wanted in doubted:
        del task.providers[wanted][known]
    return bool(doubted)


def _is_ours(link: Link) -> bool:
    return any(axiom.source not in USER_SOURCES for axiom in link)


def _without(task: Task, unwanted: list[Given]) -> bool:
    count, dropped = len(task.background), set(unwanted)
    task.background[:] = [given for given in task.background if given not in dropped]
    return len(task.background) < count
