import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllog import deadline
from syllog.serving.batching import in_parallel, isolated, slices
from syllog.serving.call import Call, within
from syllog.serving.turns import Turns


@settings(derandomize=True)
@given(st.lists(st.integers(1, 12)), st.integers(1, 10))
def test_slices_keep_order_and_size(sizes, most):
    runs = list(slices(sizes, int, most))
    assert [size for run in runs for size in run] == sizes
    assert all(len(run) == 1 or 0 < sum(run) <= most for run in runs)


def test_a_crash_fails_only_its_own_item():
    one, crashed, half = isolated(lambda numbers: [1 / number for number in numbers], [1, 0, 2])
    assert (one, crashed.error.code, half) == (1, "internal_error", 0.5)


def test_parts_run_side_by_side_and_keep_their_order():
    together = threading.Barrier(2, timeout=10)

    def run(numbers):
        together.wait()
        return [10 * number for number in numbers]

    assert in_parallel(run, [[1], [2, 3], [4], [5]], threads=2) == [10, 20, 30, 40, 50]


def test_parts_may_have_parts_however_few_threads_are_free():
    def run(numbers):
        return in_parallel(list, [[number] for number in numbers], threads=40)

    assert in_parallel(run, [[n, -n] for n in range(99)], threads=40) == [
        m for n in range(99) for m in (n, -n)
    ]


def test_no_part_starts_after_the_deadline():
    started = []

    def run(numbers):
        deadline.check()
        started.extend(numbers)
        call.cancel()
        return numbers

    with within(Call()) as call, pytest.raises(deadline.OutOfTime):
        in_parallel(run, [[number] for number in range(100)], threads=2)
    assert len(started) <= 2


def test_quick_turns_do_not_overlap():
    turns, inside = Turns(patience=10), []

    def work(number):
        with turns.take("prover"):
            inside.append(number)
            time.sleep(0.001)
            return inside.pop() == number and not inside

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(work, range(40)))


def test_a_slow_turn_is_passed():
    turns, passed = Turns(), []
    with turns.take("prover"), turns.take("prover"):
        passed.append(True)
    assert passed
