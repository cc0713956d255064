from collections import Counter
from random import Random

from tests.scenes.rules.driving import Sheet, moment, person
from tests.scenes.rules.ripples.fights import RIPPLES, fight, strike
from tests.scenes.rules.walking import random_values, stock_scene, walk, walk_care

VARIANTS = ("no_track", "piling_conditions", "defended_aftermath", "self_recovery")


def test_random_play_never_crashes_or_sticks():
    made = Counter()
    for seed in range(8):
        random = Random(seed)
        settings = random_values(RIPPLES.settings, random) if seed > 5 else {}
        settings |= {name: seed in (number, 4) for number, name in enumerate(VARIANTS)}
        scene = stock_scene(RIPPLES, random, 1 + seed % 2, settings)
        scene.join("friend", random_values(RIPPLES.trait_fields(scene.settings), random, 0.2))
        made += walk(scene, random, 80, odds=0.2, aside=0.35)
    assert {"attack", "defend", "judge", "aftermath", "treat"} <= set(made)


def test_random_play_from_a_deadly_hit_which_is_otherwise_rare():
    made = Counter()
    for seed in range(20):
        scene = fight(track=seed % 10)
        strike(scene, 45, 20)
        made += walk(scene, Random(seed), 8, odds=0.2)
    assert {"ripple_roll", "propose", "approve", "refuse", "word_later"} <= set(made)


def test_random_care_never_crashes():
    random, sheet, made = Random(1), Sheet(RIPPLES, person(RIPPLES, "ann")), Counter()
    for week in range(12):
        sheet.wait_until(moment(days=70 * week))
        made += walk_care(sheet, random, 10)
    assert set(made) == {move.kind for move in RIPPLES.care} - {"revive"}
