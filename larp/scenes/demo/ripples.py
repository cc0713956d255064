"""The demo's Ripples scene: it answers a BGA, and leaves two Imbalances open."""

from typing import Any

from larp.base.tabletop.fields import Values
from larp.base.tabletop.moves import TABLE
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.answers import answer_bga, release_answers
from larp.campaign.downtime.bgas import mark_read, write_bga
from larp.campaign.downtime.slots import grant_slots
from larp.campaign.matches.log import Log
from larp.scenes.scenes import services
from larp.scenes.scenes.bgas import open_scene_for
from larp.scenes.scenes.models import Scene
from larp.scenes.traits.care import take_care
from larp.scenes.traits.edits import set_traits
from larp.scenes.traits.rulesets import set_rules

_TRAITS: dict[str, dict[str, Any]] = {
    "Ysolde Varrow": {"spiritual": 5, "surgery": 5, "kind": "spiritual"},
    "Brannoch": {"physical": 10, "toughness": 5},
    "Sefa Dawnmantle": {"surgery": 5, "rites": 10, "harm": "light"},
}
# In the order in which they join.
YSOLDE, BRANNOCH, SEFA, TOLLMAN = "p1", "p2", "p3", "p4"

# Who, the move, the dice (a digit each, with a space between handfuls), and the values.
_MOVES: list[tuple[str, str, str, dict[str, Any]]] = [
    (TABLE, "begin", "8853210 4497620 33398510", {"watching": [SEFA]}),
    (TOLLMAN, "attack", "77795420", {"description": "It calls her name from under the water"}),
    (YSOLDE, "defend", "4498610", {"description": "I recite the names of the lanterns"}),
    (YSOLDE, "ripple_roll", "662", {}),
    (
        TABLE,
        "word",
        "",
        {
            "faculty": "courage",
            "name": "The river knows her name",
            "acting_out": "She will not be first into any danger, nor meet it alone.",
            "payoff": "She wades in after someone who is drowning.",
        },
    ),
    (YSOLDE, "attack", "", {"description": "From behind Brannoch, I read it the burial rite"}),
    (TABLE, "judge", "6669310 55987420 881", {}),
    (YSOLDE, "propose", "", {"faculty": "faith", "name": "Doubts that it is owed"}),
    (TABLE, "approve", "", {}),
    (
        BRANNOCH,
        "something_else",
        "3339741",
        {"difficulty": "hard", "description": "I haul the ferry clear"},
    ),
    (TABLE, "next_round", "44497210 2298531 7796410", {}),
    (
        TOLLMAN,
        "attack",
        "88896430",
        {"target": BRANNOCH, "kind": "physical", "harm": "fearsome", "description": "The flood"},
    ),
    (BRANNOCH, "defend", "2297650", {"description": "I brace against the post"}),
    (BRANNOCH, "attack", "9987421", {"description": "I break its toll-board across my knee"}),
    (TOLLMAN, "defend", "44498210", {}),
    (YSOLDE, "something_else", "", {"description": "I stay on the bank, and let the ledger sink"}),
    (YSOLDE, "beat", "", {"cost": "The toll ledger is lost"}),
    (TABLE, "next_round", "55593210 6698420 1197532", {}),
    (TOLLMAN, "yield", "", {"description": "It slides back under, and the ford is open"}),
    (TABLE, "end", "", {}),
    (TABLE, "aftermath_for_all", "96310", {}),
    (YSOLDE, "aftermath", "941", {}),
    (BRANNOCH, "aftermath", "777", {}),
    (TABLE, "word", "", {"faculty": "legs", "payoff": "He carries someone home on that leg."}),
    (SEFA, "treat", "3339852", {"imbalance": f"{BRANNOCH}:1", "description": "A splint of oars"}),
]
# Played on the field before the scene. Its experience is left for a referee to rule on.
_AWAITED_PAYOFF: list[tuple[str, Values]] = [
    ("give_imbalance", {"kind": "spiritual", "cause": "A patient whom she could not save"}),
    ("reword", {"faculty": "hope"}),
    ("beat", {"scene": "Friday's vigil"}),
    ("beat", {"scene": "The sick tent"}),
    ("payoff", {"scene": "Dawn at the well", "story": "She takes up her needle again"}),
]


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    """It releases its own answer, so it comes before any that is to stay unreleased."""
    staff, referee, player = crew[Role.STAFF], crew[Role.REFEREE], crew[Role.PLAYER]
    set_rules(crew[Role.ORGANISER], "ripples", is_on=True)
    ysolde, *friends = party = [staff.campaign.characters.get(name=name) for name in _TRAITS]
    for character in party:
        set_traits(staff, character, "ripples", _TRAITS[character.name])
    for kind, values in _AWAITED_PAYOFF:
        take_care(referee, friends[-1], "ripples", kind, values)
    grant_slots(staff, ysolde, 1)
    plan = "With Brannoch and Sefa, I go to lay the ghost that has closed Weeping Ford."
    bga = write_bga(player, ysolde, {"kind": "plot", "text": plan})

    scene = open_scene_for(staff, bga, "The toll at Weeping Ford", "ripples", Scene.DiceMode.REAL)
    for friend in friends:
        services.add_characters(referee, scene, [friend])
    services.add_extras(referee, scene, name="The Drowned Tollman", stock="Hungry ghost")
    services.narrate(referee, scene, "Midstream, something in a rotted coat holds out its hand.")
    for who, kind, dice, values in _MOVES:
        faces = [int(digit) for digit in dice.replace(" ", "")]
        mover = player if who == YSOLDE and kind != "beat" else referee
        services.act(mover, scene, _latest(scene), who, kind, values, faces)
    services.close_scene(referee, scene, _latest(scene))

    answer = "The ford is open again, though not for nothing."
    answer_bga(staff, bga, {"verdict": "accepted", "answer": answer})
    release_answers(staff)
    mark_read(player, bga)


def _latest(scene: Scene) -> int:
    return Log(scene).number
