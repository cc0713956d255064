from random import Random

import pytest

from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.cortex.chases import MODES
from larp.scenes.rules.cortex.condition import Condition
from larp.scenes.rules.cortex.system import Cortex
from tests.scenes.rules.driving import Scene, Sheet, person
from tests.scenes.rules.walking import random_values, walk, walk_care

CORTEX = Cortex()


@pytest.mark.parametrize("mode", MODES)
def test_random_play_never_sticks(mode):
    random = Random(mode)
    assert play(mode, random, 60).total() == 60


def play(mode, random, steps):
    scene = Scene(CORTEX, random_values(CORTEX.settings, random, 0.3))
    for who in ("ann", "bo", "npc", "other"):
        traits = {**random.choice(list(CORTEX.stock_npcs.values()))}
        traits["tier"] = random.choice(["mortal", "hero", "demigod", "god"])
        scene.join(who, traits, is_npc=who in ("npc", "other"), condition=Condition(plot_points=3))
    scene.do(TABLE, "start_chase", mode=mode)
    return walk(scene, random, steps, odds=0.03)


def test_random_care_never_sticks():
    hurt = Condition(stress={"mental": 14}, trauma={"mental": 12})
    sheet = Sheet(CORTEX, person(CORTEX, "ann", condition=hurt))
    assert walk_care(sheet, Random(1), 40, odds=0.05).total() == 40
