import pytest

from syllog.lexical import deontic
from syllog.meaning.deontic import Force, Proviso, ruling


@pytest.mark.parametrize(
    ("text", "force"),
    [
        ("may", Force.PERMITTED),
        ("SHALL NOT", Force.FORBIDDEN),
        ("are strictly prohibited from", Force.FORBIDDEN),
        ("is n't allowed to", Force.FORBIDDEN),
        ("aren’t required to", Force.OPTIONAL),
        ("has to", Force.REQUIRED),
    ],
)
def test_a_modal(text, force):
    assert deontic.read_modal([*text.split(), "go"]) == (force, 0, len(text.split()))


def test_can_permits_only_in_a_rule_book():
    assert deontic.read_modal(["can", "go"]) is None
    assert deontic.read_modal(["can", "go"], in_rule_book=True).value == Force.PERMITTED


def test_access_and_provisos():
    assert deontic.read_access(["is", "off-limits", "to", "guests"]) == (Force.FORBIDDEN, 0, 3)
    assert deontic.read_phrase(deontic.PROVISOS, ["only", "after", "it"]) == (Proviso.ONLY_IF, 0, 2)


def test_an_exception_to_a_ban_permits_nothing():
    assert ruling(Force.FORBIDDEN, Proviso.UNLESS) == (None, Force.FORBIDDEN)
    assert ruling(Force.PERMITTED, Proviso.ONLY_IF) == (Force.PERMITTED, Force.FORBIDDEN)
