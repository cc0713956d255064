"""The demo's Cortex scene: a chase left open, with the demo's player picking dice."""

from typing import Any

from larp.base.tabletop.moves import TABLE
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches.log import Log
from larp.scenes.rules.cortex.stock import power_set
from larp.scenes.scenes import services
from larp.scenes.traits.edits import set_traits

_TRAITS: dict[str, dict[str, Any]] = {
    "Ysolde Varrow": {
        **{"solo": "d8", "buddy": "d10", "team": "d6"},
        "distinctions": [{"name": "Too curious by half"}],
        "specialties": [{"name": "Fen lore", "die": "d8"}],
        **power_set(
            "Lanterncraft", {"Ghostlight": "d8"}, {"Doused": "shutdown"}, {"Flare": "area"}
        ),
    },
    "Brannoch": {
        "distinctions": [{"name": "Stubborn as a gatepost"}],
        "specialties": [{"name": "Brawling", "die": "d10"}],
    },
}
# In the order in which they join.
YSOLDE, BRANNOCH, COUNT = "p1", "p2", "p3"
_OPENING = {"distinctions": [{"name": "Midnight", "die": "d10"}, {"name": "Wet slates"}]}


def _quickly(intent: str, **values: str) -> dict[str, Any]:
    return {"intent": intent, "take_best": True, **values}


# Who, the move, the faces, and the values.
_MOVES: list[tuple[str, str, list[int], dict[str, Any]]] = [
    (TABLE, "start", [], {"actor": COUNT}),
    (COUNT, "attack", [10, 8, 2, 3], _quickly("He drops from the rafters", target=BRANNOCH)),
    (BRANNOCH, "react", [4, 3, 1], _quickly("I get one arm up")),
    (TABLE, "buy_ones", [], {"why": "The bell begins to toll, and the town wakes."}),
    (YSOLDE, "recover", [7, 6, 3, 2], _quickly("I hold the lantern to his eyes, and call him")),
    (TABLE, "roll_doom", [4, 3, 2, 6], {"take_best": True}),
    (TABLE, "start_chase", [], {}),
    (BRANNOCH, "chase", [6, 7, 4], _quickly("Through the shutters, and out along the ridge")),
    (COUNT, "react", [5, 4, 2, 3, 6], _quickly("He follows the wounded man's pace, and mocks it")),
    (BRANNOCH, "next", [], {"actor": YSOLDE}),
    (YSOLDE, "chase", [7, 5, 4, 1], {"intent": "I send the ghostlight ahead to cut him off"}),
]


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff, referee = crew[Role.STAFF], crew[Role.REFEREE]
    scene = services.open_scene(referee, "Over the rooftops", "cortex", values=_OPENING)
    for name, traits in _TRAITS.items():
        character = staff.campaign.characters.get(name=name)
        set_traits(staff, character, "cortex", traits)
        services.add_characters(referee, scene, [character])
    services.add_extras(referee, scene, name="The Pale Count", stock="Vampire")
    services.narrate(referee, scene, "The coffin in the bell tower is empty, and still cold.")
    for who, kind, faces, values in _MOVES:
        services.act(referee, scene, Log(scene).number, who, kind, values, faces or None)
