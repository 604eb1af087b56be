import math
import threading

import pytest

from benchmarks.costly_requests import salad, towers
from syllog import deadline
from syllog.deadline import OutOfTime
from syllog.errors import LimitExceeded
from syllog.logic.reduction import reduce
from syllog.logic.syntax import read
from syllog.logic.types import TRUTH, check
from syllog.models.parsing import ParseRequest
from syllog.serving.call import Call, within
from syllog_parser.search import kernel
from syllog_parser.service import Parser


def test_nothing_stops_outside_a_request():
    deadline.check()
    assert deadline.seconds_left() == math.inf


def test_a_limit_only_brings_the_deadline_nearer_and_ends_with_its_block():
    with deadline.limit(0), deadline.limit(60_000), pytest.raises(OutOfTime):
        deadline.check()
    deadline.check()


def test_cancelling_interrupts_a_blocked_call_and_cannot_be_undone():
    woken = threading.Event()
    with within(Call()) as call:
        with pytest.raises(OutOfTime), deadline.interruptible(woken.set):
            threading.Thread(target=call.cancel).start()
            assert woken.wait(10)
        call.allow(60_000)
        with pytest.raises(OutOfTime):
            deadline.check()


def test_a_load_is_not_cut_short():
    with within(Call(deadline=0)), deadline.limit(0):
        with deadline.loading():
            deadline.check()
            assert deadline.is_loading()
        with pytest.raises(OutOfTime):
            deadline.check()
    assert not deadline.is_loading()


def test_reading_checking_and_reducing_a_formula_stop():
    text = " & ".join(rf"(\x.p{number}(x))(a)" for number in range(500))
    formula = read(text)
    for work in (lambda: read(text), lambda: check(formula, TRUTH), lambda: reduce(formula)):
        with deadline.limit(0), pytest.raises(OutOfTime):
            work()


def test_a_reduction_that_nests_without_bound_is_refused_by_name():
    with pytest.raises(LimitExceeded, match="nests too deeply"):
        reduce(read(towers()["premises"][0]))


def test_a_long_search_for_a_parse_is_interrupted(monkeypatch):
    parser, search, charts = Parser(), kernel.search, []

    def cancel_in_a_large_chart(*arguments):
        if (capacity := arguments[-4]) > 100_000:
            call.cancel()
        found = search(*arguments)
        charts.append(len(found[0]) / capacity)
        return found

    monkeypatch.setattr(kernel, "search", cancel_in_a_large_chart)
    with within(Call()) as call, pytest.raises(OutOfTime):
        parser.parse(ParseRequest(sentences=[salad(1)], nbest=50))
    assert charts[-1] < 0.5
