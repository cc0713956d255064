from dueling.duels.terms import Terms
from dueling.tournaments import queries, services
from tests.site.every_route.route import (
    ITS_PLAYER,
    MEMBER,
    REFEREE,
    delete,
    form,
    page,
    patch,
    post,
)

DETAILS = {"name": "Cup", "format": "swiss", "rounds": 3}
FORM = DETAILS | {"division_floors": "15", "tradition": "arcane"}
VERSION = {"version": "{tournament_version}"}
TWO = {"first": "{white_entry_id}", "second": "{black_entry_id}"}
FORFEIT = {"result": "white_awarded", "reason": "Asleep"}

# `tournament_id` is a Swiss in its first round, with a game waiting, a forfeit and a latecomer.
ROUTES = [
    *page("tournaments", MEMBER),
    *form("new-tournament", REFEREE, FORM),
    *page("tournament", MEMBER),
    *page("print-tournament", MEMBER),
    *form("edit-tournament", REFEREE, {"name": "Cup", "rounds": 3}),
    *post("stop-tournament", REFEREE),
    *page("enter-tournament", MEMBER),
    *post("enter-tournament", ITS_PLAYER, {"characters": ["{character_id}"]}),
    *post("leave-tournament", ITS_PLAYER),
    *form("pair-tournament", REFEREE, {"version": 0}),
    *post("pair-tournament-again", REFEREE, VERSION | {"division": 1}),
    *form("swap-entrants", REFEREE, VERSION | TWO),
    *form("keep-apart", REFEREE, TWO),
    *post("let-meet", REFEREE),
    *form("waive-tournament", REFEREE, VERSION | {"reason": "All are tired"}),
    *form("tournament-game", REFEREE, FORFEIT),
    *post("tournament-result", REFEREE, {"result": "draw"}),
    *post("tournament-take-back", REFEREE),
    *page("api-tournaments", MEMBER),
    *post("api-tournaments", REFEREE, DETAILS | {"division_floors": [15]}),
    *page("api-tournament", MEMBER),
    *patch("api-tournament", REFEREE, {"name": "Cup", "rounds": 3}),
    *post("api-tournament-entries", ITS_PLAYER, {"characters": ["{character_id}"]}),
    *delete("api-tournament-entry", ITS_PLAYER),
    *page("api-tournament-pairings", REFEREE),
    *post("api-tournament-swap", REFEREE, VERSION | TWO),
    *post("api-tournament-separations", REFEREE, TWO),
    *delete("api-tournament-separation", REFEREE),
    *post("api-tournament-pairings", REFEREE, {"version": 0}),
    *post("api-tournament-pair-again", REFEREE, VERSION | {"division": 1}),
    *post("api-tournament-result", REFEREE, FORFEIT),
    *delete("api-tournament-award", REFEREE),
    *post("api-tournament-waiver", REFEREE, VERSION | {"reason": "All are tired"}),
    *post("api-tournament-stop", REFEREE),
]


def furnish(cast, scene):
    referee, field = cast.referee, [cast.character(f"Entrant {n}") for n in range(5)]
    fresh, swiss = (services.create_tournament(referee, DETAILS, Terms()) for _ in "ab")
    services.enter(referee, fresh, [cast.ysolde, *field[:2]])
    services.enter(referee, swiss, field[:4])
    services.pair_next(referee, swiss, 0)
    services.enter(referee, swiss, field[4:])
    state = queries.get_state(referee, swiss.uuid)
    waiting, forfeited = state.pairings
    services.enter_result(referee, forfeited, "double_forfeit")
    scene.tournament_id, scene.tournament_version = swiss.uuid, state.version
    scene.white_entry_id, scene.black_entry_id = (entry.uuid for entry in waiting.entries)
    services.keep_apart(referee, swiss, waiting.white, forfeited.white)
    scene.separation_id = queries.get_state(referee, swiss.uuid).separations[0].uuid
    scene.pairing_id = waiting.uuid
    own = {"tournament_id": fresh.uuid, "entry_id": fresh.entries.get(character=cast.ysolde).uuid}
    scene.overrides |= dict.fromkeys(["leave-tournament", "api-tournament-entry"], own)
    scene.overrides["tournament-take-back"] = {"pairing_id": forfeited.uuid}
    scene.overrides["api-tournament-award"] = {"pairing_id": forfeited.uuid}
    pages = "enter-tournament", "pair-tournament"
    for name in (*pages, "api-tournament-entries", "api-tournament-pairings"):
        scene.overrides[name] = {"tournament_id": fresh.uuid}
