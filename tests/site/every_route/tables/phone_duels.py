from uuid import uuid4

from django.utils import timezone

from dueling.duels.terms import Terms
from dueling.offline import services
from dueling.offline.choices import Dispute
from dueling.offline.sent import SentDuel
from dueling.tournaments import queries
from dueling.tournaments import services as tournaments
from tests.site.every_route.route import REFEREE, delete, form, page, post

HAND = {"pool": 20, "grimoire": {"NEW": {"movement": "N", "cost": 5, "limit": 2}}}
SETUP = {"tradition": "arcane", "white": HAND, "black": HAND}
NOON = "2031-05-02T12:00:00Z"
SENT = {
    "id": "{new_copy_id}",
    "revision": 1,
    "duel": "{free_duel_id}",
    "white": {"character": "{second_id}", "name": "Second"},
    "black": {"character": "{character_id}", "name": "Ysolde"},
    "terms": {"is_ranked": True},
    "setup": SETUP,
    "steps": [{"kind": "play", "data": {"action": "done"}}],
    "started_at": NOON,
    "sent_at": NOON,
}
RULING = {"version": "{copy_version}", "choice": "rule", "verdict": "draw", "reason": "Both slept"}
NAMING = {"black": "{second_id}"}

# `copy_id` uses a formula that its duelist lacks.
ROUTES = [
    *page("phone-duels", REFEREE),
    *form("phone-copy", REFEREE, RULING),
    *post("name-duelists", REFEREE, NAMING),
    *post("take-on", REFEREE),
    *post("take-on-game", REFEREE),
    *post("take-on-round", REFEREE),
    *post("hand-back", REFEREE),
    *page("api-offline", REFEREE),
    *post("api-take-on", REFEREE, {"duel": "{free_duel_id}"}),
    *delete("api-hand-back", REFEREE),
    *page("api-offline-duels", REFEREE),
    *post("api-offline-duels", REFEREE, SENT),
    *page("api-offline-duel", REFEREE),
    *post("api-settle-duel", REFEREE, RULING),
    *post("api-name-duelists", REFEREE, NAMING),
]


def furnish(cast, scene):
    referee = cast.referee
    first, second, third = map(cast.character, ("Woodsman", "Woodswoman", "Woodling"))
    free, taken = (cast.duel(white=first, black=each) for each in (second, third))
    services.take_on(referee, taken)
    cup = tournaments.create_tournament(referee, {"name": "Wood", "format": "swiss"}, Terms())
    tournaments.enter(referee, cup, [first, second, third])
    tournaments.pair_next(referee, cup, 0)
    game = next(each for each in queries.get_state(referee, cup.uuid).pairings if each.is_waiting)
    copy, nameless = (_send(referee, first.uuid, black) for black in (second.uuid, uuid4()))
    scene.copy_id, scene.copy_version = copy.uuid, Dispute(referee, copy).version
    scene.new_copy_id, scene.free_duel_id, scene.second_id = uuid4(), free.uuid, second.uuid
    scene.overrides |= {
        "take-on": {"duel_id": free.uuid},
        "take-on-game": {"pairing_id": game.uuid},
        "take-on-round": {"tournament_id": cup.uuid},
        **{name: {"duel_id": taken.uuid} for name in ("hand-back", "api-hand-back")},
        **{name: {"copy_id": nameless.uuid} for name in ("name-duelists", "api-name-duelists")},
    }


def _send(referee, *characters):
    white, black = ({"character": str(each), "name": "Wood", "draws_on": ""} for each in characters)
    place = {"duel": None, "pairing": None, "is_separate": True}
    content = SentDuel(
        **place, white=white, black=black, terms={}, setup=SETUP, steps=[{"action": "NEW@b2"}]
    )
    times = dict.fromkeys(["started_at", "ended_at", "sent_at"], timezone.now())
    sending = services.Sending(id=uuid4(), revision=1, content=content, **times)
    return services.receive(referee, sending)
