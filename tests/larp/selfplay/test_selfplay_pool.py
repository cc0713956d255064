import signal
import sys
from functools import partial

import pytest

from larp.selfplay.pool import play_all


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal masks.")
def test_workers_are_born_deaf_to_ctrl_c_and_their_parent_is_not():
    blocked = partial(signal.pthread_sigmask, signal.SIG_BLOCK)
    assert play_all(blocked, [(), ()], 2, lambda done, total: True) == [{signal.SIGINT}] * 2
    assert blocked(()) == set()
