"""Ann (Strike 14) against Bob (Parry 12), as in the worked examples."""

import pytest

from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.mage_blade.system import MageBlade
from tests.scenes.rules.driving import Scene

SYSTEM = MageBlade()
ANN = {"dexterity": 7, "melee": 7, "strength": 6, "gear": ["sword"]}
BOB = {"agility": 6, "melee": 6, "vigor": 4, "body": 4, "armour": 1, "gear": ["sword"]}


def gathered(ann=None, bob=None, settings=None, **opening):
    scene = Scene(SYSTEM, settings, opening)
    return scene.join("ann", ANN | (ann or {})).join("bob", BOB | (bob or {}))


def fight(ann=None, bob=None, settings=None, **opening):
    """Ann goes first. With the usual traits each has three actions."""
    scene = gathered(ann, bob, settings, **opening)
    scene.do(TABLE, "initiative", [12, 6])
    return scene


def attack(scene, dice, reaction="", kind="strike", react=None, **values):
    """Ann attacks, Bob answers and holds, and Ann rolls."""
    scene.do("ann", kind, **values)
    if "react" in scene.offered("bob"):
        scene.do("bob", "react", reaction=reaction, **(react or {}))
    if "hold" in scene.offered("bob"):
        scene.do("bob", "hold")
    scene.do("ann", "roll", dice)


def hit(scene, net, kind="strike", **values):
    """An unopposed hit with that net, from a TN of 14."""
    attack(scene, [1], kind=kind, modifier=net - 13, **values)


def all_hold(scene):
    clock = scene.state.clock
    while scene.state.round and scene.state.clock == clock:
        scene.do(TABLE, "carry_on")


def refused(match):
    return pytest.raises(Illegal, match=match)


def tags(scene, who):
    return next(card.tags for card in scene.table.cards if card.who == who)


def left(scene, who):
    turn = scene.state[who].turn
    return turn.actives, turn.reactives
