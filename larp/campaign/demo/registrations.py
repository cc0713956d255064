"""The demo's registrations: everyone for this event, and a waiting list for the next."""

from itertools import cycle
from typing import Any

from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.events.services import update_event
from larp.campaign.fields import kinds
from larp.campaign.fields.definitions import create_field
from larp.campaign.fields.values import fill_in
from larp.campaign.registrations.services import save_registrations

_ASKED = {"belongs_to": "registration", "seen_by": "player", "changed_by": "player"}
_CHOICES = {
    "Cabin": ["Heron", "Otter", "My own tent"],
    "Meals": ["Everything", "Vegetarian", "Everything", "I bring my own"],
}
_ABOUT = "The gate opens at five on the first day. Pay by transfer, or in cash at the desk."


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    staff, visitor = crew[Role.STAFF], crew[Role.PLAYER].member
    events = staff.campaign.events
    running, ahead = events.get(state=Event.State.OPEN), events.get(state=Event.State.PLANNED)
    playing = staff.campaign.characters.filter(status=Character.Status.ACTIVE).order_by("-id")
    parts = {each.player: each for each in playing.select_related("player") if each.player}
    others = [player for player in reversed(parts) if player != visitor]

    update_event(staff, running, {"price": 60, "description": _ABOUT})
    # The demo's own player still owes, and so does every fourth of the others.
    rows: dict[Member, tuple[Member, dict[str, Any]]] = {
        player: (player, {"character": character}) for player, character in parts.items()
    }
    for player in set(others) - set(others[::4]):
        rows[player][1]["owed"] = 0
    now = save_registrations(staff, running, rows)

    # The demo's own player is left for the visitor to register.
    keen = others[: len(others) * 2 // 3]
    update_event(staff, ahead, {"price": 60, "capacity": len(keen) - 2, "description": _ABOUT})
    rows = {player: (player, {"character": parts[player]}) for player in keen}
    referee = crew[Role.REFEREE].member
    later = save_registrations(staff, ahead, rows | {referee: (referee, {"is_crew": True})})

    registrations = [*now.values(), *later.values()]
    for name, choices in _CHOICES.items():
        settings = {"name": name, "kind": "choice", "new_choices": list(dict.fromkeys(choices))}
        field = create_field(staff, _ASKED | settings | {"at_desk": "shown"})
        dealt = zip(registrations, cycle(choices))
        fill_in(staff, {x.pk: (field, x, kinds.from_words(field, text)) for x, text in dealt})
    shift = {"name": "A shift as an NPC", "kind": "yes_no", "only_at": [ahead]}
    create_field(staff, _ASKED | shift | {"hint": "Two hours on the second morning."})
