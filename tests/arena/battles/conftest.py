from random import Random

import pytest

from tests.larp.arena.arena import Arena


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    chance = Random(1)
    monkeypatch.setattr("larp.traits.playing.SystemRandom", lambda: chance)
    monkeypatch.setattr("larp.arena.services.opening.SystemRandom", lambda: chance)
    monkeypatch.setattr("larp.arena.computer.Random", lambda seed: chance)


@pytest.fixture
def arena(cast):
    return Arena(cast)
