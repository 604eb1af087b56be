"""When the catalogue may overrule the parser's first choice."""

from collections.abc import Iterable, Sequence

from syllog.lexical import function_words
from syllog.lexical.morphology import is_known
from syllog.meaning.acts import SpeechAct
from syllog.meaning.clauses import Clause, Link
from syllog.meaning.phrases import Word

# How much less likely than the best, in log-probability, a parse may be that changes which words are verbs.
_CLOSE = 2.5


def is_plausible(
    other: Sequence[Clause], first: Sequence[Clause], suspects: Sequence[Word], doubt: float
) -> bool:
    """Another parse may move phrases about. It may not lose a prohibition, a condition or a step."""
    prohibitions = [clause for clause in first if clause.is_prohibition]
    commands, before = _commands(other), _commands(first)
    forbidden = {word.start for clause in prohibitions for word in clause.words}
    unmarked = _commands(clause for clause in other if not clause.links & {Link.INSTEAD, Link.COMMA})
    if commands & _heads(prohibitions) or unmarked & forbidden or not _hung(first) <= _hung(other):
        return False
    markers = {one.phrase.relation for clause in other for one in clause.subordinates}
    if markers & function_words.RESTRICTIONS and not _hung(first):
        return True  # It has found the condition, so it runs nothing.
    if prohibitions and not any(clause.is_prohibition for clause in other):
        return False
    gained, lost, suspected = commands - before, before - commands, {word.start for word in suspects}
    finite = {verb.start for clause in first if clause.is_finite for verb in clause.verbs}
    if not finite <= {verb.start for clause in other for verb in clause.verbs} - commands:
        return doubt <= _CLOSE and bool(before) and not lost
    if not gained and lost and all(_may_be_noun(one) for one in first if _commands([one]) & lost):
        return doubt <= 2 * _CLOSE
    if any(clause.act is SpeechAct.MENTION for clause in first):
        return not lost or doubt <= _CLOSE or bool(gained & suspected)
    return doubt <= _CLOSE or (gained <= suspected and (bool(gained) or not lost))


def _heads(clauses: Iterable[Clause]) -> set[int]:
    return {clause.predications[0].head.start for clause in clauses if clause.predications}


def _commands(clauses: Iterable[Clause]) -> set[int]:
    return _heads(clause for clause in clauses if clause.is_command)


def _hung(clauses: Iterable[Clause]) -> set[int]:
    return {one.phrase.head.start for clause in clauses for one in clause.subordinates}


def _may_be_noun(clause: Clause) -> bool:
    """The "hook in my room" of "take it from the coat hook in my room"."""
    main = clause.predications[0]
    return not clause.links and is_known(main.verb, "n") and all(phrase.relation for phrase in main.phrases)
