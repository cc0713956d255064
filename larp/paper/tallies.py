"""Paper tallies.

A card and a phone tell of the same spending, so they are never added together. The ledger gets
only the difference between what it already counts for the day and the side that stands.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest

from django.db.models import Q
from django.utils import timezone

from larp.campaigns.days import current_day
from larp.campaigns.models import Event, GameDay
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import visible_characters
from larp.core.refusals import Conflict, Invalid, NotFound
from larp.core.transactions import writing
from larp.ledger.models import Entry
from larp.ledger.services import append
from larp.paper.models import Tally
from larp.paper.usage import Usage, usage_on


@dataclass(frozen=True)
class Count:
    """What a card shows for one pool. A `paper` of None withdraws the tally."""

    # As `Usage.key`.
    key: str
    paper: int | None
    stands: str = ""
    # The tallies that it may overwrite, with None for no tally. Left empty, any.
    replaces: tuple[int | None, ...] = ()


def days_of(viewer: Viewer, event: Event) -> list[GameDay]:
    """The event's game days so far, with any that are due."""
    current_day(viewer.campaign)
    return list(event.days.order_by("id"))


def get_numbered_day(viewer: Viewer, event: Event, number: int) -> GameDay:
    for day in days_of(viewer, event):
        if day.number == number:
            return day
    raise NotFound("game day")


def tally_sheet(viewer: Viewer, day: GameDay) -> list[dict[str, Usage]]:
    """A row for each character who may hand in a card, even one who has died since."""
    viewer.require(Role.STAFF)
    took_part = Q(pk__in=Tally.objects.filter(game_day=day).values("character"))
    if day.event:
        took_part |= Q(pk__in=day.event.attendances.values("character"))
    characters = visible_characters(viewer).filter(Q(status=Character.Status.ACTIVE) | took_part)
    return [row for row in usage_on(day, list(characters)).values() if row]


@writing()
def record_tallies(viewer: Viewer, day: GameDay, counts: Sequence[Count]) -> GameDay:
    """Save all of the counts or none. Raises Invalid, with every problem under its count's key."""
    cells = {each.key: each for row in tally_sheet(viewer, day) for each in row.values()}
    if len({count.key for count in counts}) < len(counts):
        raise Invalid.field("tallies", "The same character and pool are given twice.")
    problems, changes = {}, []
    for count in counts:
        usage = cells.get(count.key)
        if usage is None:
            problems[count.key] = ["That character has no such daily pool to tally on this day."]
        elif problem := objection_to(count, usage):
            problems[count.key] = [problem]
        elif count.paper != usage.paper or (usage.tally and count.stands not in ("", usage.stands)):
            try:
                changes.append(_record(viewer, day, usage, count))
            except Conflict as refusal:
                problems[count.key] = [refusal.message]
    if problems:
        raise Invalid(problems)
    if changes:
        viewer.audit("tallies.recorded", day, f"Paper tallies for {day}: {'; '.join(changes)}")
    return day


def objection_to(count: Count, usage: Usage) -> str | None:
    if count.replaces and usage.paper not in (*count.replaces, count.paper):
        theirs = "cleared this" if usage.paper is None else f"entered {usage.paper}"
        return f"Someone else has just {theirs}. Check the card, and save again to use yours."
    if count.stands not in ("", *Tally.Side.values):
        return "Either the paper or the phone stands."
    if count.paper is not None and count.paper < 0:
        return "A tally cannot be below 0."
    return None


@writing()
def absorb_late_spend(
    viewer: Viewer,
    character: Character,
    pool_key: str,
    day: GameDay,
    amount: int,
    made_at: datetime | None = None,
) -> None:
    """Take back as much of the paper's excess as a queued spend is about to account for.

    Call it just before the spend, in a transaction that a refusal of the spend rolls back.
    It checks no rights, since the spend does.
    A spend that was `made_at` a time after the card was counted cannot be on the card.
    """
    if not Tally.objects.filter(game_day=day, character=character, pool__key=pool_key).exists():
        return
    usage = usage_on(day, [character])[character.pk][pool_key]
    if made_at and usage.tally and made_at > usage.tally.counted_at:
        return
    overlap = min(amount, usage.excess, usage.counted + usage.carried)
    if overlap > 0:
        _move(viewer, day, usage, -overlap, "Already counted from the paper card")


def missing_tallies(viewer: Viewer, event: Event) -> list[tuple[GameDay, list[Character]]]:
    """The casters who were on site on a day and have no tally for it. Full days are left out."""
    viewer.require(Role.STAFF)
    days, missing = days_of(viewer, event), []
    for day, next_day in zip_longest(days, days[1:]):
        present = event.attendances.exclude(checked_out_at__lte=day.started_at)
        if next_day:
            present = present.filter(checked_in_at__lt=next_day.started_at)
        casters = (
            visible_characters(viewer)
            .filter(pk__in=present.values("character"))
            .exclude(caster=Character.Caster.NONE)
            .exclude(tallies__game_day=day)
        )
        if characters := list(casters):
            missing.append((day, characters))
    return missing


def _record(viewer: Viewer, day: GameDay, usage: Usage, count: Count) -> str:
    """Returns the change in words."""
    cell = {"game_day": day, "character": usage.character, "pool": usage.pool}
    subject = f"{usage.character}, {usage.pool}"
    if count.paper is None:
        _move(viewer, day, usage, -usage.excess, "Paper tally withdrawn")
        Tally.objects.filter(**cell).delete()
        return f"{subject} withdrawn"
    if count.paper > max(usage.limit, usage.phone, usage.limit - usage.carried):
        raise Conflict(
            "out_of_bounds",
            f"{usage.character} had {usage.limit} {usage.pool.limit} that day, "
            f"so cannot have used {count.paper} {usage.pool}.",
        )
    sides: dict[str, int] = {Tally.Side.PAPER: count.paper, Tally.Side.PHONE: usage.phone}
    standing = sides.get(count.stands, max(sides.values()))
    story = f"paper {count.paper}, phone {usage.phone}, counted as {standing}"
    _move(viewer, day, usage, standing - usage.counted, f"Day {day.number}: {story}")
    values: dict[str, object] = {"paper": count.paper, "stands": count.stands}
    if count.paper != usage.paper:
        values["counted_at"] = timezone.now()
    Tally.objects.update_or_create(values, None, **cell)
    return f"{subject}: {story}"


def _move(viewer: Viewer, day: GameDay, usage: Usage, used: int, reason: str) -> None:
    if used:
        amount = used * usage.pool.spend_sign
        append(viewer, usage.character, usage.pool, day, Entry.Kind.PAPER, amount, reason)
