"""The choice among a pronoun's possible antecedents, within a sentence and across sentences alike."""

from collections.abc import Sequence
from typing import Literal, Protocol, TypeVar

# An agent does something. A theme is acted on, or is said to be in some state.
Role = Literal["agent", "theme", "other"]


class Candidate(Protocol):
    @property
    def role(self) -> Role: ...

    @property
    def is_subject(self) -> bool: ...


Kind = TypeVar("Kind", bound=Candidate)


def likeliest(role: Role, is_subject: bool, candidates: Sequence[Kind]) -> Sequence[Kind]:
    """A pronoun keeps its antecedent's part: in "the robot lifted the box and it is heavy", the box is."""
    for wanted in ("agent", "theme") if role == "agent" else ("theme", "agent"):
        if parallel := [candidate for candidate in candidates if candidate.role == wanted]:
            return [candidate for candidate in parallel if candidate.is_subject == is_subject] or parallel
    return candidates
