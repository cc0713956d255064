"""Past events and their game days, and who came to them and to the demo's own."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import F, ForeignObjectRel
from django.utils import timezone

from larp.campaign.campaigns.models import Event, GameDay
from larp.campaign.characters.models import Character
from larp.campaign.desk.models import Attendance, Handover
from larp.campaign.events.days import current_day
from larp.campaign.fields.models import Field, Value
from larp.campaign.ledger.models import FATIGUE
from larp.campaign.paper.models import Printout, PrintRun, Tally
from larp.campaign.paper.runs import print_pack
from larp.campaign.registrations.models import Registration
from larp.site.bench.five_years.past import Past, copy

_DAYS_AN_EVENT = 3
_DAYS_APART = 61


def add_events(past: Past) -> None:
    """Hold events before the demo's first."""
    campaign, count = past.campaign, past.size.events
    earliest = campaign.events.earliest("starts_on")
    founding = campaign.days.earliest("id")
    _make_room_after(founding, count * _DAYS_AN_EVENT)
    pk, now = founding.pk, timezone.now()
    campaign.days.filter(pk=pk).update(started_at=now - timedelta(_DAYS_APART * (count + 2)))
    for number in range(count):
        began = now - timedelta(_DAYS_APART * (count + 1 - number))
        event = campaign.events.create(
            name=f"Gathering {number + 1}",
            place=earliest.place,
            starts_on=began.date(),
            ends_on=began.date() + timedelta(_DAYS_AN_EVENT - 1),
            time_zone=earliest.time_zone,
            price=60,
            state=Event.State.CLOSED,
        )
        past.events[event] = [
            campaign.days.create(
                pk=(pk := pk + 1), event=event, number=day + 1, started_at=began + timedelta(day)
            )
            for day in range(_DAYS_AN_EVENT)
        ]


def _make_room_after(day: GameDay, count: int) -> None:
    """Game days are in the order of their keys, so the later ones must move up."""
    GameDay.objects.filter(pk__gt=day.pk).update(id=F("id") + count)
    for relation in GameDay._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            name = relation.field.attname
            later = relation.field.model._base_manager.filter(**{f"{name}__gt": day.pk})
            later.update(**{name: F(name) + count})
    # With no rows, this only moves PostgreSQL's sequence past the new keys.
    copy(day, [])


def add_comings(past: Past) -> None:
    """Two in three came to each past event. Today all are expected, and most are in."""
    today = current_day(past.campaign)
    assert today.event is not None
    _register(past, today.event, past.cast)
    print_pack(past.organiser, today.event)
    pack = PrintRun.objects.latest("id")
    for event, days in past.events.items():
        came = past.some(2 / 3)
        _register(past, event, came)
        _check_in(event, came, days[0].started_at, days[-1].started_at)
        copy(pack, [{"event_id": event.pk, "made_at": days[0].started_at}])
        for day in days:
            _tally(past, day, came[::2])
    _check_in(today.event, past.some(2 / 3)[1:], today.started_at, None)
    _tally(past, today, past.cast[::3])
    ahead = past.campaign.events.filter(state=Event.State.PLANNED)
    ahead.update(capacity=F("capacity") + len(past.cast))
    _register(past, ahead.get(), past.cast)


def _register(past: Past, event: Event, cast: Sequence[Character]) -> None:
    registrations = copy(
        Registration(event=event),
        (
            {"player_id": each.player_id, "character_id": each.pk, "owed": 0 if n % 5 else 60}
            for n, each in enumerate(cast)
        ),
    )
    for field in Field.objects.filter(belongs_to="registration", kind=Field.Kind.CHOICE):
        answer = Value.objects.filter(field=field).earliest("id")
        copy(answer, ({"registration_id": pk} for pk in registrations))


def _check_in(
    event: Event, cast: Sequence[Character], came: datetime, left: datetime | None
) -> None:
    """Each is handed their papers at their first event, and a new card at every one."""
    pks = copy(
        Attendance(event=event, checked_in_at=came, checked_out_at=left),
        ({"member_id": each.player_id, "character_id": each.pk} for each in cast),
    )
    attendances = {each.pk: pk for each, pk in zip(cast, pks, strict=True)}
    held = set(Handover.objects.values_list("character", "key").distinct())
    card = Handover.objects.earliest("id")
    printed = Printout.objects.filter(character__in=cast).values_list(
        "character", "key", "fingerprint"
    )
    copy(
        card,
        (
            {"attendance_id": attendances[pk], "character_id": pk, "key": key, "fingerprint": mark}
            for pk, key, mark in printed
            if key == card.key or (pk, key) not in held
        ),
    )


def _tally(past: Past, day: GameDay, cast: Sequence[Character]) -> None:
    fatigue = past.campaign.pools.get(key=FATIGUE)
    tally = Tally(game_day=day, pool=fatigue, paper=2, stands=Tally.Side.PHONE)
    copy(tally, ({"character_id": each.pk} for each in cast))
