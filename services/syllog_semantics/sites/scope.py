"""While an analysis becomes a condition: what has been mentioned, and how well it fits the site."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import TypeVar

from syllog import deadline
from syllog.meaning.conditions import ACTOR, ALWAYS, Condition, Name, Referent
from syllog.meaning.norms import Term
from syllog_semantics.sites.lexicon import Lexicon, Types

_Option = TypeVar("_Option")
_MOST_TRIALS = 400
UNMATCHED_COST, MISFIT_COST = 3.0, 2.5


class Unreadable(Exception):
    """This analysis has no meaning. The message says why, for the rule's writer."""


class TooInvolved(Exception):
    """A sentence has too many analyses to weigh. Nothing more is tried on it."""

    PROBLEM = "It can be read in too many ways. Split it into shorter sentences."


@dataclass
class Mention:
    referent: Referent
    word: str = ""
    types: Types = None
    is_addressee: bool = False  # the "you" of an imperative, which is never "it"
    description: Condition = ALWAYS
    is_plural: bool = False


@dataclass
class Awaited:
    """A role that points to words yet to be read: the "it" of "weigh a sack before lifting it"."""

    role: str
    word: str  # "" for a pronoun
    is_place: bool = False


@dataclass
class Scope:
    lexicon: Lexicon
    mentions: list[Mention] = field(default_factory=list)
    awaited: list[Awaited] = field(default_factory=list)
    lifted: list[Condition] = field(default_factory=list)  # what those words say of the role
    ended: list[Mention] = field(default_factory=list)  # their quantifiers have closed
    problems: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)  # words that match nothing on the site
    strange_nouns: list[str] = field(default_factory=list)  # those of them that were taken for types
    cost: float = 0.0
    variables: int = 0
    # How to join a list that has neither "and" nor "or". It is whichever permits less.
    strict_conjunction: str = "and"
    actor: Referent = ACTOR
    earlier_time: Condition | None = None  # what "that day" points to
    terms: list[Term] = field(default_factory=list)  # defined in passing
    places: dict[str, Condition] = field(default_factory=dict)  # the act's own, by variable
    last_subject: Referent | None = None  # of the clause before
    trials: Iterator[int] = field(default_factory=count)  # of what its pronouns point to
    topics: list[Referent] = field(default_factory=list)  # what the phrases being read are about

    def variable(self) -> str:
        self.variables += 1
        return f"x{self.variables}"

    def mention_of(self, referent: Referent) -> Mention | None:
        return next((one for one in reversed(self.mentions) if one.referent == referent), None)

    def types(self, referent: Referent) -> Types:
        if mention := self.mention_of(referent):
            return mention.types
        return self.lexicon.name_types(referent.text) if isinstance(referent, Name) else None

    def misfit(self, referent: Referent, holders: Types) -> float:
        """The cost of giving the referent an attribute that only things of these types have."""
        types = self.types(referent)
        if holders is None or (types is not None and not types.isdisjoint(holders)):
            return 0.0
        if types is not None:
            return MISFIT_COST
        mention = self.mention_of(referent)
        is_actor = mention is not None and mention.is_addressee
        return 1.5 if is_actor and not any(map(self.lexicon.can_act, holders)) else 0.3

    def fit(self, referent: Referent, holders: Types, words: str) -> None:
        cost = self.misfit(referent, holders)
        self.cost += cost
        if cost == MISFIT_COST and (mention := self.mention_of(referent)) and mention.word:
            self.problems.append(f"No {mention.word} of the site has “{words}”.")

    def unmatched(self, words: str, what: str = "attribute") -> None:
        self.cost += UNMATCHED_COST
        self.unknown.append(words)
        if not self.lexicon.is_empty:
            self.problems.append(f"“{words}” matches no {what} of the site.")

    @contextmanager
    def about(self, referent: Referent) -> Iterator[None]:
        self.topics.append(referent)
        try:
            yield
        finally:
            self.topics.pop()

    def best(
        self, options: Sequence[_Option], attempt: Callable[[_Option], Condition], trouble: str
    ) -> Condition:
        """The meaning with the option that fits best. Of equals, the first."""
        before = self._state()
        outcomes = []
        for rank, option in enumerate(options):
            deadline.check()
            try:
                condition = attempt(option)
            except Unreadable as error:
                trouble = str(error)
            else:
                outcomes.append((self.cost + rank / 100, rank, condition, self._state()))
            is_perfect = bool(outcomes) and outcomes[-1][1] == rank and self.cost == before.cost
            self._restore(before)
            if is_perfect:
                break
        if not outcomes:
            raise Unreadable(trouble)
        _, _, condition, after = min(outcomes, key=lambda outcome: outcome[:2])
        self._restore(after)
        return condition

    def attempted(self, attempt: Callable[[], Condition]) -> tuple[float, Condition] | None:
        """Its cost and meaning, with nothing changed."""
        before = self._state()
        try:
            condition = attempt()
            return self.cost - before.cost, condition
        except Unreadable:
            return None
        finally:
            self._restore(before)

    def _state(self) -> "Scope":
        if next(self.trials) > _MOST_TRIALS:
            raise TooInvolved
        copy = Scope(self.lexicon)
        copy._restore(self)
        return copy

    def _restore(self, other: "Scope") -> None:
        self.__dict__ = {
            name: list(one) if type(one) is list else one for name, one in other.__dict__.items()
        }


# What a phrase means, once it is known whom it is said of.
Predicate = Callable[[Scope, Referent], Condition]
Clause = Callable[[Scope], Condition]
