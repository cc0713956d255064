from dueling.traditions.services import create_tradition
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

_CAUSEWAY = {
    "name": "Causeway",
    "start": {"e1": "white wizard", "e8": "black wizard"}
    | dict.fromkeys(["b2", "c3", "d3", "e3", "f3", "g2"], "white pawn")
    | dict.fromkeys(["b7", "c6", "d6", "e6", "f6", "g7"], "black pawn"),
    "summoning": "muster",
    "summon_ranks": [1, 2],
    "cap": 4,
    "base_pool": 4,
    "salute": True,
    "double_step": False,
    "promotion": "cast",
    "stalemate": "loss",
}


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    create_tradition(crew[Role.STAFF], _CAUSEWAY, "A short duel behind a wall of pawns")
