"""The tables of docs/arena-rules.md are the figures that are played."""

from pathlib import Path

from larp.arena.rules import bogles, classic, gear
from larp.arena.rules.boards import boards
from larp.arena.rules.cards import damage_text
from tests.arena.rules.sparring import USUAL

MANUAL = Path("docs/arena-rules.md").read_text(encoding="utf-8").splitlines()


def row(name):
    return next(line for line in MANUAL if line.startswith(f"|{name}|")).split("|")[2:-1]


def texts(*figures):
    return [str(each) for each in figures]


def test_the_types():
    def written(kind, column):
        mark = "!" * (column == "damage" and kind.rolls_up)
        figures = [f"{getattr(level, column)}{mark}" for level in kind.levels]
        return figures[0] if len(set(figures)) == 1 else "/".join(figures)

    for kind in bogles.types(USUAL).values():
        assert row(kind.name) == [kind.role, *(written(kind, each) for each in bogles.COLUMNS)]


def test_the_boards():
    for board in boards(USUAL).values():
        counts = map(len, (board.cells, board.obstacles, board.home(0)))
        assert row(board.name)[1:] == texts(*counts)


def test_the_gear():
    for item in gear.shop(USUAL).values():
        figures = (item.stops, item.defence, item.load)
        if item.slot == "weapon":
            damage = damage_text(item.damage, item.rolls_up)
            figures = (item.range, item.motion, damage, 1 + item.two_hands)
        assert row(item.name) == texts(*figures, item.coins)


def test_the_ready_made_fighters():
    for card in classic.ready_made(USUAL):
        carried = ", ".join(card.gear).replace("_", " ")
        derived = (card.hp, card.move, card.attack_cost, card.attack, card.defence)
        assert row(card.name) == texts(card.con, card.dex, carried, *derived)
