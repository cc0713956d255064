"""Scenes of people whose pools are just the dice that a test names."""

from contextlib import contextmanager

import pytest

from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.cortex.condition import Condition
from larp.scenes.rules.cortex.system import Cortex
from tests.scenes.rules.driving import Scene

CORTEX = Cortex()
VAMPIRE = CORTEX.stock_npcs["Vampire"]


def rolling(first, *powers, sfx=(), limit="shutdown", **more):
    """`first` is every affiliation, and each other die is a power in a set of its own."""
    sets = {f"Set {at}": die for at, die in enumerate(powers)}
    return {
        **dict.fromkeys(("solo", "buddy", "team"), f"d{first}"),
        "distinctions": [],
        "powers": [{"set": name, "name": "Gift", "die": f"d{die}"} for name, die in sets.items()],
        "limits": [{"set": name, "name": "Sunlight", "kind": limit} for name in sets],
        "sfx": [{"set": "Set 0", "name": kind.title(), "kind": kind} for kind in sfx],
        **more,
    }


def duel(ann=None, orc=None, *, first="ann", settings=None, doom=None, hurt=None, **condition):
    """Ann, a player's, has `condition`. Orc, an NPC, has `hurt`. Both roll 3d8 by default."""
    scene = Scene(CORTEX, settings)
    scene.join("ann", ann or rolling(8, 8, 8), condition=Condition(**condition))
    scene.join("orc", orc or rolling(8, 8, 8), is_npc=True, condition=Condition(**(hurt or {})))
    if doom is not None:
        scene.state.doom = doom
    if first:
        scene.do(TABLE, "start", actor=first)
    return scene


def roll(scene, who, kind, faces, **values):
    """With the best total, and without the opponent's stress unless it is asked for."""
    if "stress" in scene.fields(who, kind):
        values.setdefault("stress", "")
    return scene.do(who, kind, faces, take_best=True, **values)


def turn_of(scene, who):
    while scene.state.turn != who:
        if scene.state.turn:
            scene.do(scene.state.turn, "pass")
        else:
            scene.do(scene.state.chooser, "next" if scene.state.chooser else "start", actor=who)


def locked(scene):
    action = scene.state.clash.action
    return action.total, action.effects


def complications(scene, who):
    return {each.name: each.sides for each in scene.state.actor(who).complications}


def points(scene):
    return scene.lasting("ann").plot_points


@contextmanager
def refused(words):
    with pytest.raises(Illegal, match=words):
        yield
