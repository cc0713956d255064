"""Ready-made NPCs."""

from collections.abc import Mapping, Sequence
from typing import Any

from larp.base.tabletop.fields import Values


def _npc(
    affiliations: str, distinctions: Sequence[str], specialties: Mapping[str, str], **powers: Any
) -> Values:
    return {
        **dict(zip(("solo", "buddy", "team"), affiliations.split(), strict=True)),
        "distinctions": [{"name": name} for name in distinctions],
        "specialties": [{"name": name, "die": die} for name, die in specialties.items()],
        **powers,
    }


def power_set(
    name: str, powers: Mapping[str, str], limits: Mapping[str, str], sfx: Mapping[str, str]
) -> dict[str, Any]:
    """The rows of traits for one set: dice by power, and kinds by Limit and by SFX."""
    return {
        "powers": [{"set": name, "name": each, "die": die} for each, die in powers.items()],
        "limits": [{"set": name, "name": each, "kind": kind} for each, kind in limits.items()],
        "sfx": [{"set": name, "name": each, "kind": kind} for each, kind in sfx.items()],
    }


STOCK_NPCS: Mapping[str, Values] = {
    "Thug": _npc("d4 d6 d8", ["Paid by the bruise"], {}),
    "Watch sergeant": _npc("d6 d8 d10", ["Seen it all"], {"Combat": "d8", "Streets": "d6"}),
    "Cutpurse": _npc("d8 d6 d4", ["Knows every alley"], {"Acrobatics": "d8", "Crime": "d8"}),
    "Sorcerer": _npc(
        "d10 d6 d8",
        ["Knowledge at any price"],
        {"Lore": "d10"},
        **power_set(
            "Sorcery",
            {"Witchfire": "d10", "Ward": "d8"},
            {"Wild magic": "backfire", "Asleep or gagged": "conscious"},
            {"Firestorm": "area", "Blood price": "boost"},
        ),
    ),
    "Vampire": _npc(
        "d10 d8 d6",
        ["Old hunger", "Courtly manners"],
        {"Menace": "d10"},
        **power_set(
            "Undeath",
            {"Unholy strength": "d10", "Mist form": "d8"},
            {"Sunlight": "exposure", "Holy ground": "shutdown"},
            {"Drain": "effect"},
        ),
    ),
    "Many-armed horror": _npc(
        "d10 d6 d4",
        ["From below"],
        {},
        **power_set(
            "Tentacles",
            {"Crushing grip": "d10", "Reach": "d8"},
            {"Severed limb": "shutdown"},
            {"Flail": "area", "Another arm": "double"},
        ),
    ),
}
