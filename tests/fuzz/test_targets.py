import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.targets import TARGETS, check


@pytest.mark.parametrize("name", TARGETS)
def test_the_seeds_are_accepted(name):
    assert all(check(name, seed) for seed in TARGETS[name][2])


@pytest.mark.parametrize("name", TARGETS)
@settings(derandomize=True, deadline=None)
@given(data=st.data())
def test_a_spliced_seed_is_refused_or_survives_writing(name, data):
    seed = data.draw(st.sampled_from(TARGETS[name][2]))
    head_end, tail_start = (data.draw(st.integers(0, len(seed))) for _ in range(2))
    check(name, seed[:head_end] + data.draw(st.text(max_size=2)) + seed[tail_start:])


@pytest.mark.parametrize(
    ("name", "text"),
    [("supposed", '[{"id": "C-9", "attributes": {"in": ["C-1"]}}]'), ("context", '{"is_pending": true}')],
)
def test_what_the_fuzzer_found_is_refused(name, text):
    assert not check(name, text)
