"""A long campaign, made in seconds. Its history is written in bulk, yet passes `verify`."""

import random
from collections.abc import Iterator, Sequence
from datetime import time, timedelta
from itertools import islice, product
from typing import Any
from uuid import uuid4

from django.contrib.auth.hashers import make_password
from django.core.management.color import no_style
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from larp.arena.stables.house import switch_arena
from larp.base.transactions import writing
from larp.base.validation import name_key
from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.accounts.services import create_account
from larp.campaign.campaigns.founding import found_campaign
from larp.campaign.campaigns.models import Campaign, Event, GameDay, Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Cabal, Character
from larp.campaign.events import services as events
from larp.campaign.formulas.models import Formula
from larp.campaign.learning.models import Grant
from larp.campaign.ledger.models import BONES, FATIGUE, Entry, Pool
from larp.campaign.ledger.pools import add_pool

CHARACTERS = 300
ENTRIES = 100_000
SILVER = "silver"

_PAST_EVENTS = 12
_DAYS_AN_EVENT = 3
_CABAL_SIZE = 10
_LEARNED = 4
_BONES = 30
_MOST_FATIGUE = 10
_BATCH = 20_000
_COLUMNS = "id uuid character_id game_day_id at pool_id kind amount reason actor_id reverses_id"
_FIRST_NAMES = ("Ash", "Briar", "Corvin", "Dunna", "Elm", "Fenn", "Garrow", "Hesper", "Isolde")
_LAST_NAMES = ("Marrow", "Tallow", "Underhay", "Vetch", "Wick", "Yarrow", "Thorne")


@writing()
def seed_campaign(
    characters: int = CHARACTERS, entries: int = ENTRIES, name: str = "Load"
) -> Viewer:
    """Make a campaign and return its organiser. Each character has a player and an even share.

    The entries are spread over twelve past events and the first day of an open one.
    """
    owner = create_account(name.lower(), NewPassword(make_password(None)), is_site_owner=True)
    organiser = Viewer.of(found_campaign(owner, name, "Hollis", "UTC"))
    # A sheet then has the most to ask.
    switch_arena(organiser, True)
    organiser.campaign.refresh_from_db()
    add_pool(organiser, "Silver", Pool.Kind.LASTING)
    cast = enrol(organiser.campaign, characters)
    _hold_events(organiser)
    write_history(organiser, cast, entries)
    return organiser


def enrol(campaign: Campaign, number: int) -> list[Character]:
    """Make characters, each with a player, a cabal and some formulas, but with no bones."""

    def named(name: str) -> dict[str, Any]:
        return {"campaign": campaign, "name": name, "name_key": name_key(name)}

    luck = random.Random(1)
    cabals = Cabal.objects.bulk_create(
        Cabal(**named(f"Circle {each + 1}")) for each in range(number // _CABAL_SIZE + 1)
    )
    players = Member.objects.bulk_create(
        Member(**named(f"Player {each + 1}")) for each in range(number)
    )
    cast = Character.objects.bulk_create(
        Character(
            **named(f"{luck.choice(_FIRST_NAMES)} {luck.choice(_LAST_NAMES)} {each + 1}"),
            player=player,
            cabal=cabals[each // _CABAL_SIZE],
        )
        for each, player in enumerate(players)
    )
    formulas = list(campaign.formulas.exclude(rarity=Formula.Rarity.COMMON))
    Grant.objects.bulk_create(
        Grant(character=character, formula=formula, source="Researched over the winter")
        for character in cast
        for formula in luck.sample(formulas, _LEARNED)
    )
    return cast


def _hold_events(organiser: Viewer) -> None:
    campaign, now = organiser.campaign, timezone.now()

    def details(months_ago: int) -> dict[str, Any]:
        first = now.date() - timedelta(days=30 * months_ago)
        return {
            "name": f"Gathering {_PAST_EVENTS + 1 - months_ago}",
            "starts_on": first,
            "ends_on": first + timedelta(days=_DAYS_AN_EVENT - 1),
            # Most of a day away, so that no day starts in the middle of a measurement.
            "day_starts_at": time((now.hour - 1) % 24),
        }

    campaign.days.update(started_at=now - timedelta(days=30 * (_PAST_EVENTS + 1)))
    for ago in range(_PAST_EVENTS, 0, -1):
        event = campaign.events.create(**details(ago), time_zone="UTC", state=Event.State.CLOSED)
        for day in range(_DAYS_AN_EVENT):
            started = now - timedelta(days=30 * ago - day)
            campaign.days.create(event=event, number=day + 1, started_at=started)
    events.open_event(organiser, events.create_event(organiser, details(0)))


def write_history(organiser: Viewer, cast: Sequence[Character], entries: int) -> None:
    """Give the cast their bones, and share out the other entries over every game day."""
    insert(Entry, _COLUMNS.split(), _history(organiser, cast, entries))


def insert(model: type[Model], columns: Sequence[str], rows: Iterator[Sequence[Any]]) -> None:
    """Insert rows in plain SQL, since the ORM would take ten times as long."""
    quote = connection.ops.quote_name
    statement = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) "
        f"VALUES ({', '.join(['%s'] * len(columns))})"
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(statement, batch)
        for reset in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(reset)


def _history(organiser: Viewer, cast: Sequence[Character], entries: int) -> Iterator[Sequence[Any]]:
    pools = dict(organiser.campaign.pools.values_list("key", "pk"))
    days: list[GameDay] = list(organiser.campaign.days.order_by("id"))
    moments = {day: connection.ops.adapt_datetimefield_value(day.started_at) for day in days}
    pk = Entry.objects.values_list("pk", flat=True).first() or 0
    first_uuid = uuid4().int >> 32 << 32
    shares, rest = (len(days) - 1) * len(cast), max(0, entries - len(cast))
    for turn, (day, character) in enumerate(product(days, cast), start=-len(cast)):
        if turn < 0:
            deeds = iter([(BONES, Entry.Kind.ADJUSTMENT, _BONES, "Starting bones")])
        else:
            deeds = islice(_a_day(), rest * (turn + 1) // shares - rest * turn // shares)
        where = character.pk, day.pk, moments[day]
        for pool, kind, amount, reason in deeds:
            pk += 1
            actor = organiser.member.pk if kind == Entry.Kind.ADJUSTMENT else character.player_id
            reverses = pk - 1 if kind == Entry.Kind.REVERSAL else None
            what = pools[pool], kind.value, amount, reason
            yield pk, f"{first_uuid + pk:032x}", *where, *what, actor, reverses


def _a_day() -> Iterator[tuple[str, Entry.Kind, int, str]]:
    """One character's deeds, without end. Wherever they are cut off, every total is in bounds."""
    fatigue = 0
    while True:
        yield SILVER, Entry.Kind.ADJUSTMENT, 5, "Wages from the watch"
        if fatigue < _MOST_FATIGUE:
            fatigue += 2
            yield FATIGUE, Entry.Kind.SPEND, 2, "Warding the far bridge"
        yield FATIGUE, Entry.Kind.SPEND, 1, ""
        yield FATIGUE, Entry.Kind.REVERSAL, -1, ""
        yield SILVER, Entry.Kind.SPEND, -2, "Supper"
