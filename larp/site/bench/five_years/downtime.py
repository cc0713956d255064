"""BGAs: those released after each past event, their projects, and a full queue."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import cycle

from larp.campaign.campaigns.models import Event
from larp.campaign.characters.models import Character
from larp.campaign.downtime.models import Bga, Collaborator, Effect, Project, Release, Segment, Slot
from larp.site.bench.five_years.past import Past, copy

_SEGMENTS = 4


def add_downtime(past: Past) -> None:
    bgas = Bga.objects.filter(project=None, partner=None).order_by("id")
    released = list(bgas.filter(state=Bga.State.RELEASED))
    waiting = list(bgas.filter(state=Bga.State.SENT))
    for event, days in past.events.items():
        at = days[-1].started_at + timedelta(days=30)
        [release] = copy(Release(campaign=past.campaign), [{"at": at}])
        for bga in released:
            bga.release_id, bga.sent_at, bga.answered_at, bga.is_read = release, at, at, True
            _send(bga, event, past.some(0.5 / len(released)), at.date())
    for bga in waiting:
        assert bga.event is not None
        _send(bga, bga.event, past.some(0.8 / len(waiting))[1:], bga.slot.closes_on)
    _add_projects(past)


def _send(bga: Bga, event: Event, cast: Sequence[Character], closes_on: date) -> None:
    """Each sends a copy of the BGA, with its effects, and leaves a second slot unused."""
    pks = copy(
        bga,
        (
            {"character_id": each.pk, "sent_by_id": each.player_id, "event_id": event.pk}
            for each in cast
        ),
    )
    sent = [{"character_id": each.pk, "bga_id": pk} for each, pk in zip(cast, pks, strict=True)]
    unused = [{"character_id": each.pk} for each in cast]
    copy(Slot(event=event, closes_on=closes_on), sent + unused)
    for effect in Effect.objects.filter(bga=bga):
        effect.done_at = bga.answered_at if bga.release_id else None
        copy(effect, sent)


def _add_projects(past: Past) -> None:
    """Half have founded a project, and three in four of those are complete."""
    founders = past.some(0.5)
    ends = cycle([None, *[next(iter(past.events.values()))[0].started_at] * 3])
    pks = copy(
        Project.objects.exclude(length=None).earliest("id"),
        (
            {"founder_id": each.pk, "completed_at": next(ends), "length": _SEGMENTS + 1}
            for each in founders
        ),
    )
    places = [
        {"project_id": pk, "character_id": each.pk} for pk, each in zip(pks, founders, strict=True)
    ]
    copy(Collaborator(has_agreed=True), places)
    copy(Segment(), places * _SEGMENTS)
