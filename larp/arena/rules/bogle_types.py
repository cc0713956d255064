"""The six types, at their default figures."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figures:
    hp: int
    move: int
    init: int
    attack: int
    defence: int
    range: int
    damage: int


@dataclass(frozen=True)
class BogleType:
    key: str
    name: str
    role: str
    # Levels 1 to 3.
    levels: tuple[Figures, ...]
    rolls_up: bool = False
    # Which art it has. The six have their own keys.
    look: str = ""


def _type(name: str, role: str, *levels: tuple[int, ...], rolls_up: bool = False) -> BogleType:
    key = name.lower()
    return BogleType(key, name, role, tuple(Figures(*each) for each in levels), rolls_up, look=key)


# Each level is HP, Move, Init, Attack, Defence, Range and Damage.
_SIX = (
    _type(
        "Thump",
        "brawler",
        (13, 3, 1, 3, 2, 1, 2),
        (19, 3, 1, 4, 3, 1, 3),
        (23, 3, 2, 5, 3, 1, 4),
    ),
    _type(
        "Moss",
        "bulwark",
        (20, 2, 0, 2, 3, 1, 2),
        (26, 2, 0, 3, 4, 1, 3),
        (30, 2, 1, 4, 4, 1, 4),
    ),
    _type(
        "Flit",
        "scout",
        (7, 5, 3, 2, 3, 1, 2),
        (11, 5, 3, 3, 3, 1, 3),
        (13, 6, 4, 4, 4, 1, 4),
    ),
    _type(
        "Thorn",
        "pike",
        (11, 3, 1, 2, 2, 2, 2),
        (14, 3, 1, 3, 3, 2, 3),
        (17, 3, 2, 4, 3, 2, 4),
    ),
    _type(
        "Cinder",
        "slinger",
        (10, 3, 2, 3, 2, 3, 1),
        (13, 3, 2, 4, 2, 3, 2),
        (15, 3, 3, 5, 3, 3, 3),
    ),
    _type(
        "Gnash",
        "berserker",
        (13, 4, 0, 3, 1, 1, 2),
        (18, 4, 0, 4, 2, 1, 3),
        (22, 4, 1, 5, 2, 1, 4),
        rolls_up=True,
    ),
)
TYPES = {each.key: each for each in _SIX}
