from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from larp.base.transactions import writing
from larp.campaign.campaigns.models import Event, GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.succession import pass_on_bgas
from larp.campaign.downtime.slots import grant_earned_slots
from larp.campaign.events import services as events
from larp.campaign.games import games
from larp.campaign.ledger.awards import award_attendees
from larp.campaign.outbox.queries import waiting_spends
from larp.campaign.paper.tallies import disputed_tallies, missing_tallies
from larp.campaign.paper.usage import Usage


@dataclass(frozen=True)
class LooseEnds:
    """What staff should see before they close an event. None of it stops them."""

    tallies: list[tuple[GameDay, list[Character]]]
    disputes: list[tuple[GameDay, list[Usage]]]
    # What the games have left unfinished, by a plural noun.
    unfinished: dict[str, Sequence[Any]]
    on_site: int
    refused_spends: int


def loose_ends(viewer: Viewer, event: Event) -> LooseEnds:
    viewer.require(Role.STAFF)
    return LooseEnds(
        tallies=missing_tallies(viewer, event),
        disputes=disputed_tallies(viewer, event),
        unfinished={k: v for game in games() for k, v in game.loose_ends(viewer).items()},
        on_site=event.attendances.filter(checked_out_at=None).count(),
        refused_spends=waiting_spends(viewer).count(),
    )


@writing()
def close_event(viewer: Viewer, event: Event, awards: Mapping[str, int] | None = None) -> Event:
    """Stop its game days. Those who came get BGAs, and `awards` by pool key, once for the event."""
    was_open = events.get_event(viewer, event.uuid).state == Event.State.OPEN
    event = events.close_event(viewer, event)
    award_attendees(viewer, event, awards or {})
    if was_open:
        grant_earned_slots(viewer, event)
        ended = (Character.Status.DEAD, Character.Status.RETIRED)
        for attendance in event.attendances.filter(character__status__in=ended):
            pass_on_bgas(viewer, attendance.member)
    return event
