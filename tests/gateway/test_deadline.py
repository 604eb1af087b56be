import math
import threading

import pytest

from syllog import deadline
from syllog.deadline import OutOfTime
from syllog.serving.call import Call, within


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
