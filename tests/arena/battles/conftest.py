from random import Random

import pytest

from tests.arena.battles.arena import Arena


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    chance = Random(1)
    monkeypatch.setattr("larp.base.tabletop.refusals.SystemRandom", lambda: chance)
    monkeypatch.setattr("larp.arena.battles.services.SystemRandom", lambda: chance)
    monkeypatch.setattr("larp.arena.battles.computer.Random", lambda seed: chance)


@pytest.fixture
def arena(cast):
    return Arena(cast)
