from dataclasses import dataclass

from dueling.challenges.models import Challenge
from dueling.challenges.queries import open_challenges
from dueling.duels.models import Duel
from dueling.duels.queries import visible_duels
from larp.arena.models import Battle
from larp.arena.queries import visible_battles
from larp.campaigns import events
from larp.campaigns.models import Event, GameDay
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.core.transactions import writing
from larp.downtime.slots import grant_earned_slots
from larp.outbox.queries import waiting_spends
from larp.paper.tallies import disputed_tallies, missing_tallies
from larp.paper.usage import Usage
from larp.scenes.models import Scene
from larp.scenes.queries import visible_scenes
from larp.workflows.succession import pass_on_bgas


@dataclass(frozen=True)
class LooseEnds:
    """What staff should see before they close an event. None of it stops them."""

    tallies: list[tuple[GameDay, list[Character]]]
    disputes: list[tuple[GameDay, list[Usage]]]
    duels: list[Duel]
    challenges: list[Challenge]
    scenes: list[Scene]
    battles: list[Battle]
    on_site: int
    refused_spends: int


def loose_ends(viewer: Viewer, event: Event) -> LooseEnds:
    viewer.require(Role.STAFF)
    battles = visible_battles(viewer, is_over=False) if viewer.campaign.arena_is_on else ()
    return LooseEnds(
        tallies=missing_tallies(viewer, event),
        disputes=disputed_tallies(viewer, event),
        duels=list(visible_duels(viewer, running=True)),
        challenges=list(open_challenges(viewer)),
        scenes=list(visible_scenes(viewer, is_open=True)),
        battles=[each for each in battles if each.is_between_characters],
        on_site=event.attendances.filter(checked_out_at=None).count(),
        refused_spends=waiting_spends(viewer).count(),
    )


@writing()
def close_event(viewer: Viewer, event: Event) -> Event:
    """Stop its game days, and grant BGAs to those who came and have not had them for it."""
    was_open = events.get_event(viewer, event.uuid).state == Event.State.OPEN
    event = events.close_event(viewer, event)
    if was_open:
        grant_earned_slots(viewer, event)
        ended = (Character.Status.DEAD, Character.Status.RETIRED)
        for attendance in event.attendances.filter(character__status__in=ended):
            pass_on_bgas(viewer, attendance.member)
    return event
