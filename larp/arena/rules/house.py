"""Asks for the house numbers, and checks them."""

from collections.abc import Iterator, Mapping
from typing import Any

from larp.arena.rules import bogles, classic, gear
from larp.arena.rules.boards import open_board
from larp.arena.rules.bogle_types import TYPES
from larp.arena.rules.settings import MOST_BUDGET, Settings, figure_name
from larp.arena.rules.tables import Columns
from larp.base.tabletop.fields import Number, Values, clean
from larp.base.tabletop.illegal import Illegal

_USUAL = Settings()


def _number(name: str, label: str, least: int, most: int, explained: str = "") -> Number:
    return Number(name, label, least, most, getattr(_USUAL, name), help=explained)


def _row(row: Any, columns: Columns) -> Iterator[Number]:
    for name, column in columns.items():
        yield column.ask(figure_name(row.key, name), row.name, getattr(row, name))


def _items(*slots: str) -> tuple[Number, ...]:
    items = (item for item in gear.ITEMS if item.slot in slots)
    return tuple(number for item in items for number in _row(item, gear.columns_of(item)))


SECTIONS: Mapping[str, tuple[Number, ...]] = {
    "Battles": (
        _number("board_radius", "Radius of the open board", 2, 12, "A radius of 5 is 91 cells."),
        _number("home_rows", "Rows in a home zone of the open board", 1, 4),
        _number("round_limit", "Rounds before a battle is judged", 1, 99),
        _number("roll_ups", "Extra rolls for a 6, at most", 0, 4),
        _number("least_damage", "Least damage from a hit", 0, 6),
        _number("hill_radius", "Hill: cells from the centre that count", 0, 3),
        _number("hill_target", "Hill: score that wins", 1, 99),
        _number("carrier_move", "Relic: cells that its carrier moves in a turn", 1, 12),
    ),
    "Bogles": (
        _number("budget", "Usual budget, in points", 1, MOST_BUDGET),
        _number("defend_dice", "Defence dice from Defend", 1, 3),
        _number("level_2", "Experience for level 2", 1, 9999),
        _number("level_3", "Experience for level 3", 1, 9999),
    ),
    "Runes": (
        _number("runes_brought", "Runes that a side brings", 0, 10),
        _number("runes_a_turn", "Runes in one turn", 1, 10),
        _number("edge_dice", "Edge: Attack dice", 1, 3),
        _number("ward_dice", "Ward: Defence dice", 1, 3),
        _number("might_dice", "Might: Damage dice", 1, 3),
        _number("haste_cells", "Haste: Move", 1, 9),
        _number("reach_cells", "Reach: Range", 1, 9),
        _number("stone_stops", "Stone: damage stopped", 1, 9),
        _number("mend_dice", "Mend: dice of healing", 1, 9),
        _number("fury_attacks", "Fury: extra attacks", 1, 3),
    ),
    "Rewards": (
        _number("battle_experience", "Experience for a battle", 0, 99),
        _number("knockout_experience", "Experience for a knockout", 0, 99),
        _number("win_experience", "Experience for a win", 0, 99),
        _number("starting_coins", "Coins that a Classic fighter starts with", 0, 9999),
        _number("battle_coins", "Coins for a battle that is not won", 0, 9999),
        _number("win_coins", "Coins for a win", 0, 9999),
        _number(
            "earning_round",
            "Round from which a conceded battle earns",
            1,
            99,
            "It earns sooner if anyone has been knocked out.",
        ),
    ),
    "Classic rules": (
        _number("classic_team", "Fighters in a team", 1, 12, "A draft gives no more than 3."),
        _number("step_cost", "MP for a step", 1, 9),
        _number("least_attack_cost", "Least MP for an attack", 1, 20),
        _number("hp_per_con", "HP for each point of Con", 1, 9),
        _number("plain_score", "Con or Dex that gives no Strength or Init", 1, 30),
        _number("score_per_bonus", "Con or Dex for each point of Strength or Init", 1, 9),
        _number("most_shift", "Points that may move between Con and Dex", 0, 5),
        _number("experience_per_raise", "Experience for +1 Con or Dex", 1, 999),
        _number("most_score", "Highest Con or Dex that experience buys", 6, 40),
    ),
    "Races and classes": (
        *(number for race in classic.RACES for number in _row(race, classic.RACE_COLUMNS)),
        *(number for each in classic.CALLINGS for number in _row(each, classic.CALLING_COLUMNS)),
    ),
    "Weapons": _items("weapon"),
    "Armour and shields": _items("armour", "shield"),
    **{
        kind.name: tuple(
            column.ask(
                figure_name(kind.key, name, level),
                f"Level {level} {kind.name}",
                getattr(figures, name),
            )
            for level, figures in enumerate(kind.levels, 1)
            for name, column in bogles.COLUMNS.items()
        )
        for kind in TYPES.values()
    },
}
FIELDS = tuple(number for section in SECTIONS.values() for number in section)
_BY_NAME = {number.name: number for number in FIELDS}


def settings_from(values: Values) -> Settings:
    """Checked settings from values, with defaults for those left out. Raises Illegal."""
    return _settings(changes(values))


def changes(values: Values) -> dict[str, int]:
    """The values that differ from the defaults, checked. Raises Illegal."""
    for name in values:
        if name not in _BY_NAME:
            raise Illegal("invalid", f"{str(name)[:60]!a} is not one of the arena's house numbers.")
    checked = clean([_BY_NAME[name] for name in values], values)
    changed = {name: value for name, value in checked.items() if value != _BY_NAME[name].default}
    settings = _settings(changed)
    open_board(settings.board_radius, settings.home_rows)
    if settings.level_3 <= settings.level_2:
        raise Illegal.value("level_3", "Level 3 must need more experience than level 2.")
    return changed


def _settings(changed: Mapping[str, int]) -> Settings:
    named = {name: value for name, value in changed.items() if hasattr(_USUAL, name)}
    figures = {name: value for name, value in changed.items() if name not in named}
    return Settings(**named, figures=figures)
