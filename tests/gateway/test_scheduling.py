import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from syllog.errors import DeadlineExceeded
from syllog.serving.batching import Batcher, isolated, slices
from syllog.serving.call import Call, within
from syllog.serving.turns import Turns
from tests.servers import wait_until


@settings(derandomize=True)
@given(st.lists(st.integers(1, 12)), st.integers(1, 10))
def test_slices_keep_order_and_size(sizes, most):
    runs = list(slices(sizes, int, most))
    assert [size for run in runs for size in run] == sizes
    assert all(len(run) == 1 or 0 < sum(run) <= most for run in runs)


def test_a_crash_fails_only_its_own_item():
    one, crashed, half = isolated(lambda numbers: [1 / number for number in numbers], [1, 0, 2])
    assert (one, crashed.error.code, half) == (1, "internal_error", 0.5)


class GatedModel:
    def __init__(self):
        self.batches = []
        self.opened = threading.Event()

    def __call__(self, factor, numbers):
        self.batches.append(numbers)
        assert self.opened.wait(10)
        return [factor * number for number in numbers]


def test_requests_that_wait_together_share_a_batch_if_their_options_agree():
    model = GatedModel()
    batcher = Batcher("parser", model, lambda _: 1, batch_size=10, threads=1)
    with ThreadPoolExecutor(4) as pool:
        futures = [pool.submit(batcher, 1, [1])]
        wait_until(lambda: model.batches)
        for count, (factor, numbers) in enumerate([(10, [2, 3]), (10, [4]), (100, [5])], 1):
            futures.append(pool.submit(batcher, factor, numbers))
            wait_until(lambda count=count: len(batcher._waiting) == count)
        model.opened.set()
    assert [future.result() for future in futures] == [[1], [20, 30], [40], [500]]
    assert model.batches == [[1], [2, 3, 4], [5]]


def test_even_a_small_request_is_spread_over_idle_threads():
    model = GatedModel()
    batcher = Batcher("parser", model, lambda _: 1, batch_size=10, threads=2)
    with ThreadPoolExecutor() as pool:
        pair = pool.submit(batcher, 10, [1, 2])
        wait_until(lambda: len(model.batches) == 2)
        model.opened.set()
    assert pair.result() == [10, 20]


def test_a_large_request_uses_every_thread_and_lets_a_small_one_in():
    model = GatedModel()
    batcher = Batcher("parser", model, lambda _: 1, batch_size=2, threads=2)
    with ThreadPoolExecutor(2) as pool:
        large = pool.submit(batcher, 1, list(range(100)))
        wait_until(lambda: len(model.batches) == 2 and len(batcher._waiting) == 1)
        pool.submit(batcher, 1, [-1])
        wait_until(lambda: len(batcher._waiting) == 2)
        model.opened.set()
    assert large.result() == list(range(100))
    assert model.batches.index([-1]) < 6


def test_work_whose_deadline_passed_in_the_queue_is_never_run():
    model = GatedModel()
    batcher = Batcher("parser", model, lambda _: 1, batch_size=1, threads=1)
    with within(Call(deadline=time.monotonic() + 0.2)), pytest.raises(DeadlineExceeded):
        batcher(1, [1, 2])
    model.opened.set()
    assert batcher(1, [3]) == [3]
    assert [2] not in model.batches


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
