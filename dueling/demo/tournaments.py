"""A small knockout that has finished, and a Swiss in its second round."""

from dueling.duels.terms import Terms
from dueling.tournaments import queries, services
from dueling.tournaments.models import Tournament
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

# Each field is in order of skill: the earlier name wins.
_KNOCKOUT = (
    "Gudrun Ninefingers",
    "Marrow the Patient",
    "Ysolde Varrow",
    "Oriel Saltmarsh",
    "Lady Averil Crake",
)
_SWISS = (
    "Teodor Ash",
    "Ysolde Varrow",
    "Wren Underbough",
    "Éowa Lindqvist",
    "Mirelle Sool",
    "Fenn Two-Coats",
    "Pim Candlewick",
)
_KEPT_APART = ("Mirelle Sool", "Pim Candlewick")
_PLAYERS_OWN = "Ysolde Varrow"


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    referee = crew[Role.REFEREE]
    cup = _open(referee, "The Lantern Cup", Tournament.Format.KNOCKOUT, _KNOCKOUT)
    for _ in range(3):
        _play_round(referee, cup, _KNOCKOUT)
    swiss = _open(referee, "The Tallow Fen Open", Tournament.Format.SWISS, _SWISS)
    _play_round(referee, swiss, _SWISS)
    entries = {str(entry): entry for entry in swiss.entries.all()}
    services.keep_apart(referee, swiss, *(entries[name] for name in _KEPT_APART))
    _play_round(referee, swiss, _SWISS, most=1)


def _open(referee: Viewer, name: str, kind: str, field: tuple[str, ...]) -> Tournament:
    terms = Terms(is_ranked=True, clock_seconds=600, increment_seconds=5)
    tournament = services.create_tournament(referee, {"name": name, "format": kind}, terms)
    characters = list(referee.campaign.characters.filter(name__in=field))
    return services.enter(referee, tournament, characters)


def _play_round(
    referee: Viewer, tournament: Tournament, field: tuple[str, ...], most: int | None = None
) -> None:
    services.pair_next(referee, tournament, queries.get_state(referee, tournament.uuid).version)
    waiting = [p for p in queries.get_state(referee, tournament.uuid).pairings if p.is_waiting]
    # In an unfinished round, the demo's player has a game to open.
    waiting.sort(key=lambda pairing: _PLAYERS_OWN in map(str, pairing.entries))
    for pairing in waiting[:most]:
        white, black = (field.index(str(entry)) for entry in pairing.entries)
        services.enter_result(referee, pairing, "white" if white < black else "black")
