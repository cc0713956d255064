"""Trips between two real servers, with the connection cut and each side killed at every step."""

import time
from contextlib import closing
from itertools import count

from tests.faults.trips import Owner, add_bulk, pairing_link, two_servers

TAKE, BRING_HOME = "/c/demo/camp/take/", "/c/demo/camp/bring-home/"
TAKEN, HOME, BROKEN = "The game is on this laptop", "The game is home", "Nothing is lost"


class Season:
    """Both ends, and every write that either has accepted."""

    def __init__(self, at_home, proxy, laptop):
        self.at_home, self.proxy, self.at_camp = at_home, proxy, Owner(laptop)
        self.host, self.laptop = at_home.server, laptop
        self.accepted, self._numbers = {"Olive"}, count()
        secret, link = laptop.setup_link.partition("#")[2], pairing_link(at_home, proxy)
        assert self.at_camp.submit("/setup/camp/", secret=secret, link=link).status == 302
        assert TAKEN in self.at_camp.press("/setup/camp/", secret=secret)
        self.at_camp.sign_in()

    def writers(self):
        """Try a write at each end, and return the ends that took theirs."""
        took = []
        for end in (self.at_home, self.at_camp):
            if end.writes(name := f"Player {next(self._numbers)}"):
                self.accepted.add(name)
                assert end.names() == self.accepted
                took.append(end)
        assert len(took) <= 1
        return took

    def take(self):
        assert TAKEN in self.at_camp.press(TAKE)
        assert self.writers() == [self.at_camp]

    def bring_home(self):
        assert HOME in self.at_camp.press(BRING_HOME)
        assert self.writers() == [self.at_home]

    def break_off(self, button, step, moment, victim=None):
        self.proxy.fault = step, moment, victim.kill if victim else lambda: None
        outcome = self.at_camp.press(button)
        assert outcome is None if victim is self.laptop else BROKEN in outcome
        if victim:
            victim.process.wait()
            victim.start()
        return self.writers()

    def kill_while_replacing(self, button, victim):
        """Its safety backup is the first thing that it does in the transaction that replaces it."""
        kept = set(victim.data.glob("backups/before-*"))
        progress, deadline = self.at_camp.start(button), time.monotonic() + 60
        while set(victim.data.glob("backups/before-*")) == kept:
            assert time.monotonic() < deadline
            time.sleep(0.002)
        victim.kill()
        self.at_camp.outcome(progress)
        victim.start()
        return self.writers()

    def faults(self):
        return ("before", None), ("after", None), ("after", self.host), ("after", self.laptop)


def test_a_trip_survives_a_cut_or_a_kill_at_every_step(tmp_path):
    with two_servers(tmp_path) as (at_home, proxy, laptop):
        add_bulk(at_home.server)
        season = Season(at_home, proxy, laptop)
        assert proxy.steps.count("download") > 2
        for step, writers in (("return", [season.at_camp]), ("upload", [])):
            for fault in season.faults():
                assert season.break_off(BRING_HOME, step, *fault) == writers
        assert season.break_off(BRING_HOME, "finish", "before") == []
        season.kill_while_replacing(BRING_HOME, season.host)
        season.bring_home()

        assert season.break_off(TAKE, "take", "before") == [at_home]
        for step in ("take", "download", "return"):
            for fault in season.faults()[1:]:
                assert season.break_off(TAKE, step, *fault) == []
        if not season.kill_while_replacing(TAKE, laptop):
            season.take()

        # The hosted site reopens and takes writes, and the laptop does not hear of it.
        for victim in (None, season.host, laptop):
            if victim:
                season.take()
            assert season.break_off(BRING_HOME, "finish", "after", victim) == [at_home]
            season.bring_home()

        with closing(season.at_camp.open("GET", "/live/demo/?topics=all")) as connection:
            stream = connection.getresponse()
            wait_for_change(stream)
            assert TAKEN in season.at_camp.press(TAKE)
            wait_for_change(stream)
        assert "Traceback" not in season.host.output + laptop.output


def wait_for_change(stream):
    while (line := stream.readline()) != b"event: change\n":
        assert line, "The live page lost its stream."
