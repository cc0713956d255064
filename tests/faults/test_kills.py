"""kill -9, with spends, duel moves, scene steps and arena actions in flight."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.faults.client import Client
from tests.faults.nursery import ForkedServer
from tests.faults.writers import RefusedError, one_of_each
from tests.server import bonecaster

KILLS = 20


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It forks each server.")
def test_nothing_acknowledged_is_lost_and_no_retry_counts_twice(data, record_property):
    random, stored_unanswered = Random(9), 0
    with ForkedServer(data, "--demo") as server, ThreadPoolExecutor(4) as pool:
        writers = one_of_each(Client.signed_in(server, "organiser"))
        for _ in range(KILLS):
            running = [pool.submit(writer.write_until_cut_off) for writer in writers]
            try:
                assert all(writer.is_under_way.wait(60) for writer in writers)
                time.sleep(random.uniform(0, 0.05))
                assert "Traceback" not in server.output
            finally:
                server.kill()
            for each in running:
                assert not isinstance(each.result(), RefusedError)
            server.start()
            stored_unanswered += sum(writer.recover() for writer in writers)
    assert min(writer.acknowledged for writer in writers) >= 2 * KILLS
    record_property("acknowledged", sum(writer.acknowledged for writer in writers))
    record_property("stored with no answer", stored_unanswered)
    verdict = bonecaster(data, "--demo", "verify")
    assert (verdict.returncode, verdict.stderr) == (0, ""), verdict.stdout
