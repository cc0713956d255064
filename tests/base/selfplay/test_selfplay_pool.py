import _thread
import signal
import sys
from functools import partial

import pytest

from larp.base.selfplay.background import holding_interrupts
from larp.base.selfplay.pool import play_all

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal masks.")


def test_workers_are_born_deaf_to_ctrl_c_and_their_parent_is_not():
    blocked = partial(signal.pthread_sigmask, signal.SIG_BLOCK)
    assert play_all(blocked, [(), ()], 2, lambda done, total: True) == [{signal.SIGINT}] * 2
    assert blocked(()) == set()


def test_a_ctrl_c_that_another_thread_takes_waits_until_they_have_started():
    order = []
    handler = signal.signal(signal.SIGINT, lambda number, frame: order.append("heard"))
    try:
        with holding_interrupts():
            _thread.interrupt_main()
            order.append("started")
    finally:
        signal.signal(signal.SIGINT, handler)
    assert order == ["started", "heard"]
