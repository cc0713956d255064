"""Random legal play never crashes or sticks, and replays from what is stored."""

from collections import Counter
from random import Random

import pytest

from larp.scenes.rules.mage_blade.system import MageBlade
from tests.scenes.rules.driving import Scene, Sheet, moment, person
from tests.scenes.rules.walking import random_values, walk, walk_care

SYSTEM = MageBlade()


def crowded(random, stakes, settings=None):
    scene = Scene(SYSTEM, settings, {"arenas": "both", "stakes": stakes})
    scene.join("hero", {"gear": ["sword", "bow"], "dexterity": 7, "strength": 7, "melee": 6})
    for number, name in enumerate(random.sample(list(SYSTEM.stock_npcs), 2)):
        scene.join(f"npc{number}", SYSTEM.stock_npcs[name], is_npc=bool(number))
    return scene


@pytest.mark.parametrize("stakes", ["damage", "score", "standard", "persistent"])
def test_random_play(stakes):
    random = Random(stakes)
    made = walk(crowded(random, stakes), random, 80, odds=0.2, aside=0.1)
    assert {"initiative", "react", "roll"} <= set(made)


def test_random_play_under_random_settings():
    random = Random(1)
    scene = crowded(random, "damage", random_values(SYSTEM.settings, random))
    assert walk(scene, random, 80, odds=0.2, aside=0.1)["roll"]


def test_random_care():
    random, made = Random(2), Counter()
    sheet = Sheet(SYSTEM, person(SYSTEM, "ann"))
    for weeks in range(1, 25):
        made += walk_care(sheet, random, 5, odds=1)
        sheet.wait_until(moment(days=7 * weeks))
    assert set(made) == {move.kind for move in SYSTEM.care}
