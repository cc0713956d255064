"""People step out of a scene and back at any point of random play, and play goes on."""

from contextlib import suppress
from random import Random

import pytest

from larp.base.tabletop.illegal import Illegal
from larp.scenes.rules.systems import SYSTEMS
from tests.scenes.rules.walking import stock_scene, walk


@pytest.mark.parametrize("key", list(SYSTEMS))
def test_someone_who_comes_back_has_one_card(key):
    random, returns = Random(1), 0
    for _ in range(3):
        scene = stock_scene(SYSTEMS[key], random)
        for _ in range(10):
            walk(scene, random, random.randint(1, 8))
            is_here = any(card.who == "hero" for card in scene.table.cards)
            if scene.system.is_over(scene.state):
                break
            with suppress(Illegal):
                if is_here:
                    scene.leave("hero")
                    continue
                carried = scene.lasting("hero")
                scene.join("hero", condition=carried)
                assert [card.who for card in scene.table.cards].count("hero") == 1
                returns += 1
    assert returns
