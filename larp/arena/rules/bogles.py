"""From a Bogle's type and experience to its card."""

from dataclasses import asdict, replace
from typing import Any

from larp.arena.rules import tables
from larp.arena.rules.bogle_types import TYPES, BogleType, Figures
from larp.arena.rules.cards import Card
from larp.arena.rules.settings import Settings
from larp.arena.rules.tables import Column, Columns
from larp.base.tabletop.fields import Field, Flag, Text, Values, clean
from larp.base.tabletop.illegal import Illegal

LEVELS = (1, 2, 3)
COLUMNS: Columns = {
    "hp": Column("HP", 1, 99),
    "move": Column("Move", 1, 12),
    "init": Column("Init", 0, 9),
    "attack": tables.ATTACK,
    "defence": tables.DEFENCE,
    "range": tables.RANGE,
    "damage": tables.DAMAGE,
}
# A new type starts from the plainest of the six.
TYPE_FIELDS: tuple[Field, ...] = (
    Text("name", "Name", is_required=True, longest=30),
    Text("role", "Role", longest=30, help="A word for how it fights, such as scout."),
    Flag("rolls_up", "Its damage rolls up"),
    *(
        column.ask(f"{name}_{level}", f"Level {level}", getattr(figures, name))
        for level, figures in enumerate(TYPES["thump"].levels, 1)
        for name, column in COLUMNS.items()
    ),
)


def types(settings: Settings) -> dict[str, BogleType]:
    if not settings.figures:
        return dict(TYPES)
    return {key: _tuned(kind, settings) for key, kind in TYPES.items()}


def _tuned(kind: BogleType, settings: Settings) -> BogleType:
    levels = (settings.tuned(kind.levels[n - 1], kind.key, COLUMNS, n) for n in LEVELS)
    return replace(kind, levels=tuple(levels))


def added_type(key: str, given: Values, look: str = "thump") -> BogleType:
    """Build a campaign's own type from values of `TYPE_FIELDS`. Raises Illegal."""
    values = clean(TYPE_FIELDS, given)
    levels = tuple(Figures(**{name: values[f"{name}_{n}"] for name in COLUMNS}) for n in LEVELS)
    return BogleType(key, values["name"], values["role"], levels, values["rolls_up"], look)


def type_values(kind: BogleType) -> dict[str, Any]:
    return {"name": kind.name, "role": kind.role, "rolls_up": kind.rolls_up} | {
        f"{name}_{level}": figure
        for level, figures in enumerate(kind.levels, 1)
        for name, figure in asdict(figures).items()
    }


def level_for(experience: int, settings: Settings) -> int:
    return 1 + (experience >= settings.level_2) + (experience >= settings.level_3)


def next_level_at(experience: int, settings: Settings) -> int | None:
    return next((need for need in (settings.level_2, settings.level_3) if experience < need), None)


def card(kind: BogleType, level: int, *, name: str = "", ref: str = "") -> Card:
    if level not in LEVELS:
        raise Illegal.value("level", f"A Bogle's level is 1, 2 or 3, not {level}.")
    return Card(
        name=name or kind.name,
        kind=kind.key,
        title=f"Level {level} {kind.name}",
        look=kind.look,
        level=level,
        points=level,
        rolls_up=kind.rolls_up,
        ref=ref,
        **vars(kind.levels[level - 1]),
    )


def ready_made(settings: Settings) -> list[Card]:
    return [card(kind, level) for kind in types(settings).values() for level in LEVELS]
