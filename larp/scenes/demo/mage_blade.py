"""The demo's Mage Blade scene: a fight left open, with a dagger coming at the demo's player."""

from typing import Any

from larp.base.tabletop.moves import TABLE
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.log import Log
from larp.scenes.scenes import services
from larp.scenes.traits.edits import set_traits

_TRAITS: dict[str, dict[str, Any]] = {
    "Ysolde Varrow": {
        **dict.fromkeys(("dexterity", "agility", "wits", "intuition"), 6),
        **dict.fromkeys(("charisma", "intellect", "presence"), 7),
        "melee": 5,
        "rhetoric": 6,
        "skills": [{"name": "Fen lore", "rating": 6}],
        "gear": ["sword"],
    },
    "Brannoch": {
        "dexterity": 6,
        "agility": 4,
        "wits": 4,
        "strength": 8,
        "body": 6,
        "melee": 5,
        "gear": ["club"],
        "armour": 1,
    },
    "Sefa Dawnmantle": {"first_aid": 6, "counsel": 5, "missiles": 4, "gear": ["bow"]},
}
# In the order in which they join.
YSOLDE, BRANNOCH, MAUD, THUG = "p1", "p2", "p3", "p4"

# Who, the move, the dice, and the values.
_MOVES: list[tuple[str, str, list[int], dict[str, Any]]] = [
    (TABLE, "set_task", [], {"name": "Spot the ambush", "attribute": "wits", "skill": "Fen lore"}),
    (YSOLDE, "roll_task", [6], {}),
    (YSOLDE, "perk", [], {"text": "I see whose coin is in their purses."}),
    (YSOLDE, "name_arenas", [], {"arenas": "both"}),
    (TABLE, "initiative", [5, 3, 14, 4], {}),
    (MAUD, "strike", [], {"target": BRANNOCH}),
    (BRANNOCH, "react", [], {"reaction": "parry"}),
    (YSOLDE, "argue", [], {"target": THUG, "words": "She is paid in gold. Did she tell you?"}),
    (THUG, "react", [], {"reaction": "parry"}),
    (BRANNOCH, "strike", [], {"target": THUG}),
    (THUG, "react", [], {"reaction": "dodge"}),
    (THUG, "hold", [], {}),
    (MAUD, "roll", [2, 14], {}),
    (MAUD, "spend", [], {"location": "left_arm"}),
    (BRANNOCH, "spread", [], {"damage": {"strength": 2, "endurance": 2}}),
    (YSOLDE, "roll", [8, 5], {}),
    (YSOLDE, "spend", [], {"options": {"body_stun": 1}}),
    (BRANNOCH, "roll", [15, 9], {}),
    (MAUD, "strike", [], {"target": YSOLDE}),
]


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff, referee = crew[Role.STAFF], crew[Role.REFEREE]
    party = [staff.campaign.characters.get(name=name) for name in _TRAITS]
    for character in party:
        set_traits(staff, character, "mage-blade", _TRAITS[character.name])

    scene = services.open_scene(referee, "Knives on the causeway", "mage-blade")
    for character in party[:2]:
        services.add_characters(referee, scene, [character])
    services.add_extras(referee, scene, name="Red Maud", stock="Bandit")
    services.add_extras(referee, scene, stock="Thug")
    services.narrate(referee, scene, "The reeds on either side have stopped moving with the wind.")
    for who, kind, faces, values in _MOVES:
        mover = crew[Role.PLAYER] if who == YSOLDE and not faces else referee
        services.act(mover, scene, Log(scene).number, who, kind, values, faces or None)
