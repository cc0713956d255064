"""Small battles, on figures of their own so that retuning the types cannot change them."""

from dataclasses import replace
from random import Random

import pytest

from larp.arena.rules import bogles, classic, engine, legal
from larp.arena.rules.actions import BattleAction
from larp.arena.rules.boards import Board
from larp.arena.rules.bogle_types import BogleType, Figures
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Battle, Fighter, Setup, Team
from larp.base.tabletop.dice import Dice
from larp.base.tabletop.illegal import Illegal

USUAL = Settings()
OPEN = Board("open", "Open", 5)


def bogle(name, *figures, rolls_up=False):
    return bogles.card(BogleType(name.lower(), name, "", (Figures(*figures),), rolls_up), 1)


THUMP = bogle("Thump", 13, 3, 1, 3, 2, 1, 2)
MOSS = bogle("Moss", 16, 2, 0, 2, 3, 1, 2)
FLIT = bogle("Flit", 9, 5, 3, 3, 3, 1, 2)
GNASH = bogle("Gnash", 13, 4, 0, 3, 1, 1, 2, rolls_up=True)
CINDER = bogle("Cinder", 10, 3, 2, 3, 2, 3, 1)
GIANT = bogle("Giant", 40, 3, 0, 5, 3, 1, 4)
# One die for everything, so that a test can give each face.
PIP = bogle("Pip", 10, 3, 0, 1, 1, 1, 1)
SOLDIER, AXE, ELF, *_ = classic.ready_made(USUAL)
# For Pip against Pip. The hit deals 4.
HIT, MISS = (5, 1, 4), (1, 5)


def setup_of(mine=(PIP,), theirs=(PIP,), *, runes=(), their_runes=(), board=OPEN, **terms):
    teams = (Team("Ash", tuple(mine), tuple(runes)), Team("Birch", tuple(theirs), their_runes))
    return Setup(teams, board, **terms)


def fight(mine, theirs, *, runes=(), mode="deathmatch", obstacles=(), **settings):
    """Round 1, with cards by cell. The fighters act in the order given."""
    setup = setup_of(
        mine.values(),
        theirs.values(),
        runes=runes,
        board=replace(OPEN, obstacles=tuple(obstacles)),
        rules="classic" if next(iter(mine.values())).is_classic else "bogle",
        mode=mode,
        settings=Settings(**settings),
    )
    battle = Battle(setup, "fight", 0, hands=[list(runes), []], round=1)
    battle.relic = (0, 0) if mode == "relic" else None
    for side, placed in enumerate((mine, theirs)):
        for cell, card in placed.items():
            number = len(battle.fighters)
            battle.fighters.append(Fighter(number, side, card, card.name, card.hp, cell))
            battle.order.append(number)
    return battle


def face_to_face(card=PIP, enemy=PIP, **terms):
    return fight({(0, 0): card}, {(1, 0): enemy}, **terms)


def do(battle, action, *faces):
    """Uses every face given. Only initiative may be left to chance."""
    dice = Dice(faces, Random(1))
    report = engine.apply(battle, battle.side, action, dice)
    dice.require_all_used()
    chosen = [roll for roll in dice.rolls if roll.label not in ("Initiative", "Roll-off")]
    assert sum(len(roll.faces) for roll in chosen) <= len(faces)
    return report


def refused(battle, action, side=None):
    """The refusal, which must have changed nothing. These dice raise if they are rolled."""
    before = battle.copy()
    with pytest.raises(Illegal) as caught:
        engine.apply(battle, (battle.side or 0) if side is None else side, action, Dice())
    assert battle == before
    return caught.value


def move(q, r):
    return BattleAction("move", cell=(q, r))


def attack(target=1):
    return BattleAction("attack", target)


def rune(key):
    return BattleAction("rune", rune=key)


DEFEND, END, CONCEDE = BattleAction("defend"), BattleAction("end"), BattleAction("concede")


def dots(battle):
    return {step.cell for step in legal.options(battle).steps}


def end_round(battle):
    now = battle.round
    while battle.round == now and battle.outcome is None:
        do(battle, END)


def pass_to(battle, number):
    while battle.active.id != number:
        do(battle, END)
