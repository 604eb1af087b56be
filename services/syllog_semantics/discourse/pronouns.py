"""Which pronouns could stand for a noun phrase, and which earlier mention a pronoun stands for."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from syllog.logic.terms import Const, Term
from syllog.logic.times import is_time
from syllog.meaning.referents import Role
from syllog_semantics.composition.grammar import Grammar

_DOER_ENDINGS = ("er", "or", "ist", "ant", "ent", "ian", "ee")


class Candidate(Protocol):
    @property
    def pronouns(self) -> Sequence[str]: ...

    @property
    def role(self) -> Role: ...

    @property
    def is_subject(self) -> bool: ...

    @property
    def is_definite(self) -> bool: ...


Kind = TypeVar("Kind", bound=Candidate)


class Mention(NamedTuple):
    term: Term
    pronouns: tuple[str, ...]
    role: Role
    is_subject: bool
    is_definite: bool = False
    is_placeholder: bool = False  # "something", which is there only to be referred back to


def pronouns_for(head: str, plural: bool, is_name: bool, grammar: Grammar) -> tuple[str, ...]:
    classes = grammar.classes.get(head.partition("_")[0] if is_name else head, ())
    if plural:
        return ("they",)
    if "@male" in classes or "@male_name" in classes:
        return ("he",)
    if "@female" in classes or "@female_name" in classes:
        return ("she",)
    if "@human" in classes:
        return ("he", "she", "they")
    if is_time(head):
        return ()
    # A name, or a noun such as "picker", may be a person or a machine.
    if (is_name and head.replace("_", "").isalpha()) or (
        head.endswith(_DOER_ENDINGS) and "@lifeless" not in classes
    ):
        return ("he", "she", "it")
    return ("it",)


def likeliest(pronoun: Candidate, candidates: Sequence[Kind]) -> list[Kind]:
    """A pronoun keeps its antecedent's role: in "the crane raised the drum and it is dented", the drum is."""
    fitting = [candidate for candidate in candidates if pronoun.pronouns[0] in candidate.pronouns]
    for wanted in ("agent", "theme") if pronoun.role == "agent" else ("theme", "agent"):
        if parallel := [candidate for candidate in fitting if candidate.role == wanted]:
            best = [one for one in parallel if one.is_subject == pronoun.is_subject] or parallel
            # "The cart is by the kiln. It is hot" may be said of either.
            if pronoun.role == "theme" and pronoun.is_subject and best[0].is_subject and best[0].is_definite:
                best += [one for one in fitting if one.role == "other" and one.is_definite]
            return best
    return fitting


def antecedent_in_sentence(
    pronoun: Mention, case: str, mentions: list[Mention], excluded: list[Term]
) -> Term | None:
    """`case` is plain or possessive. None leaves the pronoun to the sentences that came before."""
    word = pronoun.pronouns[0]
    fitting = [mention for mention in mentions if word in mention.pronouns]
    if word != "it" and not fitting:  # "if a team wins, they ...", "if a medic calls, she ..."
        fitting = [
            m._replace(pronouns=(word,)) for m in mentions if type(m.term) is not Const and m.is_subject
        ]
    if case == "possessive" and (subjects := [mention for mention in fitting if mention.is_subject]):
        return subjects[-1].term
    fitting = [
        mention
        for mention in fitting
        if mention.term not in excluded
        and (
            case == "possessive"
            or mention.role != "other"
            or type(mention.term) is not Const
            or (mention.is_definite and pronoun.role == "theme" and pronoun.is_subject)
        )
    ]
    if pronoun.is_subject and (placeholders := [m for m in fitting if m.is_placeholder and m.is_subject]):
        fitting = placeholders
    elif pronoun.role == "agent" or (word == "they" and pronoun.is_subject):  # the one that a rule speaks of
        fitting = [
            m for m in fitting if type(m.term) is not Const and (m.is_subject or m.role == "agent")
        ] or fitting
    found = {mention.term for mention in likeliest(pronoun, fitting)}
    if len(found) > 1:
        return Const(f"{word}_unresolved")
    return found.pop() if found else None
