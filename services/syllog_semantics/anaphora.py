"""Which earlier mention a pronoun stands for. Where two would do, it stands for neither."""

from typing import NamedTuple

from syllog.logic.terms import Const, Term
from syllog_semantics.grammar import Grammar


class Mention(NamedTuple):
    term: Term
    pronouns: tuple[str, ...]
    is_subject: bool


def pronouns_for(head: str, plural: bool, is_name: bool, grammar: Grammar) -> tuple[str, ...]:
    classes = grammar.classes.get(head, ())
    if plural:
        return ("they",)
    if "@male" in classes:
        return ("he",)
    if "@female" in classes:
        return ("she",)
    if "@human" in classes:
        return ("he", "she", "they")
    # A name, or a noun such as "picker", may be a person or a machine.
    if (is_name and head.isalpha()) or head.endswith(("er", "or", "ist", "ant", "ent", "ian", "ee")):
        return ("he", "she", "it")
    return ("it",)


def resolve(pronoun: str, case: str, mentions: list[Mention], clause_subject: Term | None) -> Term | None:
    """`case` is plain, possessive or reflexive. `clause_subject` is set if the pronoun is not the subject."""
    if case == "reflexive":
        return clause_subject
    fitting = [mention for mention in mentions if pronoun in mention.pronouns]
    if case == "possessive" and (subjects := [mention for mention in fitting if mention.is_subject]):
        return subjects[-1].term
    candidates = {mention.term for mention in fitting if case != "plain" or mention.term != clause_subject}
    if len(candidates) > 1:
        return Const(f"{pronoun}_unresolved")
    return candidates.pop() if candidates else None
