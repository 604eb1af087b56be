"""What a rule permits, forbids and requires, given its modal and the word that brings in its condition."""

from enum import StrEnum
from typing import NamedTuple


class Force(StrEnum):
    PERMITTED = "permitted"
    FORBIDDEN = "forbidden"
    REQUIRED = "required"
    OPTIONAL = "optional"  # "need not"

    @property
    def denied(self) -> "Force":
        """What "not" makes of "is allowed to" or "is required to"."""
        return _DENIED[self]


class Proviso(StrEnum):
    IF = "if"
    ONLY_IF = "only_if"
    UNLESS = "unless"
    EXCEPT = "except"
    UNTIL = "until"


class Ruling(NamedTuple):
    """The force of the act where the condition is met, and where it is not. None: the rule is silent."""

    met: Force | None
    unmet: Force | None


_DENIED = {
    Force.PERMITTED: Force.FORBIDDEN,
    Force.FORBIDDEN: Force.PERMITTED,
    Force.REQUIRED: Force.OPTIONAL,
    Force.OPTIONAL: Force.REQUIRED,
}


def ruling(force: Force, proviso: Proviso) -> Ruling:
    match proviso, force:
        case Proviso.IF, _:
            return Ruling(force, None)
        case Proviso.ONLY_IF, Force.PERMITTED:
            return Ruling(force, Force.FORBIDDEN)
        case Proviso.ONLY_IF, Force.REQUIRED:  # "must enter only if" limits the act, and demands nothing
            return Ruling(None, Force.FORBIDDEN)
        case Proviso.ONLY_IF, _:
            return Ruling(force, None)
        case Proviso.UNLESS, Force.PERMITTED:
            return Ruling(Force.FORBIDDEN, force)
        case _:
            return Ruling(None, force)
