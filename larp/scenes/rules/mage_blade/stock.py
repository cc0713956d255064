"""Ready-made NPCs. Traits that are left out take their defaults."""

from collections.abc import Mapping
from typing import Any

from larp.base.tabletop.fields import Values
from larp.scenes.rules.mage_blade.arenas import ATTRIBUTES
from larp.scenes.rules.mage_blade.house import House
from larp.scenes.rules.mage_blade.traits import clean_traits


def _npc(physical: tuple[int, ...], social: tuple[int, ...], **rest: Any) -> Values:
    return clean_traits(dict(zip(ATTRIBUTES, physical + social, strict=True)) | rest, House())


STOCK_NPCS: Mapping[str, Values] = {
    "Thug": _npc((4, 3, 2, 5, 3, 3), (2, 2, 2, 4, 2, 2), brawling=4, melee=3, gear=["club"]),
    "Bandit": _npc((5, 4, 3, 4, 3, 3), (3, 3, 3, 3, 3, 3), melee=4, gear=["dagger"]),
    "Archer": _npc((6, 5, 4, 4, 3, 3), (3, 4, 3, 3, 3, 3), missiles=5, gear=["dagger", "bow"]),
    "Town guard": _npc(
        (5, 4, 4, 5, 5, 4), (3, 4, 3, 5, 4, 4), melee=4, gear=["sword", "crossbow"], armour=2
    ),
    "Knight": _npc(
        (7, 6, 5, 7, 6, 6),
        (5, 4, 4, 6, 6, 6),
        melee=6,
        vigor=5,
        gear=["sword"],
        armour=3,
        standing=2,
    ),
    "Wolf": _npc(
        (6, 7, 4, 4, 3, 4),
        (1, 4, 1, 5, 3, 3),
        brawling=5,
        vigor=5,
        rhetoric=0,
        weapons=[{"name": "Fangs", "rating": 2, "skill": "Brawling"}],
    ),
    "Courtier": _npc(
        (4, 4, 5, 3, 3, 3),
        (7, 6, 6, 5, 5, 4),
        rhetoric=5,
        poise=5,
        standing=1,
        evidence=[{"name": "Gossip", "rating": 2, "level": "subduing"}],
    ),
    "Magistrate": _npc(
        (3, 3, 5, 3, 4, 3),
        (6, 6, 7, 7, 6, 6),
        rhetoric=6,
        poise=4,
        standing=3,
        evidence=[{"name": "Sworn testimony", "rating": 3, "is_missile": True, "rounds": 1}],
    ),
}
