"""Work that is spread over processes and threads."""

import gc
import math
import os
import time
from concurrent.futures import CancelledError

import pytest

from mapsite.workers import Workers

SHARED = Workers(2, takes_turns=True)


def roots(numbers):
    return list(SHARED.run(math.sqrt, ((number,) for number in numbers)))


def test_two_errands_share_the_workers_and_keep_their_orders():
    with SHARED.errands() as start:
        up, down = start(lambda: roots([1, 4, 9] * 9)), start(lambda: roots([9, 4, 1] * 9))
        assert (up(), down()) == ([1, 2, 3] * 9, [3, 2, 1] * 9)


def test_a_failing_errand_gives_its_own_error_and_spares_the_other():
    with SHARED.errands() as start:
        failing, sound = start(lambda: roots([4] * 9 + [-1] + [4] * 9)), start(lambda: roots([4] * 50))
        assert sound() == [2] * 50
        with pytest.raises(ValueError, match=r"domain|nonnegative"):
            failing()


@pytest.mark.parametrize(("count", "is_here"), [(1, True), (2, False)])
def test_one_long_job_leaves_this_process_unless_it_is_the_only_worker(count, is_here):
    assert (Workers(count).one(os.getpid) == os.getpid()) == is_here


def test_an_interrupt_calls_the_errands_off():
    with pytest.raises(KeyboardInterrupt), SHARED.errands() as start:  # noqa: PT012
        long = start(lambda: roots(range(20_000)))
        raise KeyboardInterrupt
    with pytest.raises(CancelledError):
        long()
    assert roots([4, 9]) == [2, 3]


def test_on_one_core_the_callers_garbage_is_still_collected(monkeypatch):
    monkeypatch.setattr("joblib._parallel_backends.cpu_count", lambda: 1)
    frozen = gc.get_freeze_count()
    assert set(Workers().run(os.getpid, [(), ()])) == {os.getpid()}
    assert gc.get_freeze_count() <= frozen


def test_a_worker_that_has_loaded_much_is_not_replaced():
    def grow(size):
        vars(math).setdefault("loaded", []).append(b"x" * size)
        time.sleep(1.1)  # loky looks once a second
        return os.getpid()

    def shrink():
        vars(math).pop("loaded", None)
        time.sleep(0.5)

    sizes = [0] * 4 + [320 * 2**20] * 2 + [0] * 2
    assert len(set(Workers(2).run(grow, zip(sizes)))) <= 2
    list(Workers(2).run(shrink, [()] * 2))
