"""What a character card shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils.formats import date_format

from larp.campaign.campaigns.models import Event, GameDay
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.events.days import current_day, scheduled_end
from larp.campaign.formulas.models import Formula
from larp.campaign.games import CardPart
from larp.campaign.ledger.balances import Balance, spendable
from larp.campaign.ledger.models import Stock
from larp.campaign.ledger.uses import with_left
from larp.campaign.paper.folders import Folder
from larp.campaign.paper.papers import formulas_among, printed_cabal
from larp.campaign.paper.tallies import days_of
from larp.campaign.paper.usage import stock_usage_on, usage_on


@dataclass(frozen=True)
class CardDay:
    # None for the spare row, which is for a day that the plot starts early.
    number: int | None = None
    # As the clocks at the event read.
    starts_at: datetime | None = None
    begun: GameDay | None = None

    @cached_property
    def title(self) -> str:
        return f"Day {self.number or '___'}"

    @cached_property
    def start(self) -> str:
        if self.starts_at:
            return date_format(self.starts_at, "D H:i")
        return "opening" if self.number else "spare"


@dataclass(frozen=True)
class TrackRow:
    day: CardDay
    # As the tallies compare it, so without staff's corrections, which are printed beside it.
    used: int = 0
    adjusted: int = 0
    adjusted_by: str = ""


@dataclass(frozen=True)
class Track:
    """A daily pool: a row of boxes for each day, with how many of them are used already."""

    balance: Balance
    rows: list[TrackRow]
    # Under a curse, one row serves for this day and all that follow.
    running: TrackRow | None = None

    @property
    def used_in_all(self) -> int:
        return (self.balance.limit or 0) - self.balance.available


@dataclass(frozen=True)
class SkillTrack:
    """A skill's daily uses: a row of boxes for each day."""

    stock: Stock
    rows: list[TrackRow]


@dataclass(frozen=True)
class Holding:
    stock: Stock
    boxes: int
    used: int


@dataclass(frozen=True)
class Card:
    character: Character
    cabal: str
    tracks: list[Track]
    purses: list[Balance]
    holdings: list[Holding]
    skills: list[SkillTrack]
    formulas: list[Formula]
    parts: list[CardPart]

    @property
    def is_cursed(self) -> bool:
        return any(track.running for track in self.tracks)

    @property
    def has_charges(self) -> bool:
        return any(holding.boxes for holding in self.holdings)


def card_days(viewer: Viewer, event: Event) -> list[CardDay]:
    """The days that have begun, those that are still to come, and a spare."""
    zone, begun = ZoneInfo(event.time_zone), days_of(viewer, event)
    days = [CardDay(day.number, _wall_clock(day.started_at, zone), day) for day in begun]
    if event.state == Event.State.CLOSED:
        return days
    dates = range((event.ends_on - event.starts_on).days + 1)
    first = datetime.combine(event.starts_on, event.day_starts_at)
    coming = [first + timedelta(days=offset) for offset in dates]
    if begun:
        end = scheduled_end(begun[-1])
        coming = [start for start in coming if end and start >= _wall_clock(end, zone)]
    else:
        # The first day starts whenever the event is opened.
        days, coming = [CardDay(1)], coming[1:]
    later = [CardDay(number, start) for number, start in enumerate(coming, len(days) + 1)]
    return [*days, *later, CardDay()]


def cards_of(viewer: Viewer, event: Event, folders: Sequence[Folder]) -> list[Card]:
    characters, days = [folder.character for folder in folders], card_days(viewer, event)
    usage = {day: usage_on(day.begun, characters) for day in days if day.begun}
    holdings = _holdings(characters, current_day(viewer.campaign))

    skills = _skill_tracks(characters, days)

    def row(day: CardDay, character: Character, key: str) -> TrackRow:
        found = usage[day][character.pk].get(key) if day.begun else None
        if found is None:
            return TrackRow(day)
        return TrackRow(day, found.spent, found.adjusted, found.adjusted_by)

    def track(character: Character, balance: Balance) -> Track:
        rows = [row(day, character, balance.pool.key) for day in days]
        if not balance.carries_over:
            return Track(balance, rows)
        latest = max(0, len(usage) - 1)
        return Track(balance, rows[:latest], rows[latest])

    def card(folder: Folder) -> Card:
        character = folder.character
        balances = spendable(character, folder.balances)
        return Card(
            character,
            printed_cabal(character),
            tracks=[track(character, each) for each in balances if each.pool.is_daily],
            purses=[each for each in balances if not each.pool.is_daily],
            holdings=holdings.get(character.pk, []),
            skills=skills.get(character.pk, []),
            formulas=formulas_among(folder.carded),
            parts=folder.parts,
        )

    return [card(folder) for folder in folders]


def _wall_clock(moment: datetime, zone: ZoneInfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None)


def _holdings(characters: Sequence[Character], today: GameDay) -> dict[int, list[Holding]]:
    held = Stock.objects.filter(Q(only_on=None) | Q(only_on=today), holder__in=characters)
    stocks = with_left(held.filter(is_gone=False).exclude(kind=Stock.SKILL), today.pk)
    holdings: dict[int, list[Holding]] = {}
    for stock in stocks.order_by("kind", "id"):
        if stock.left or (stock.kind == Stock.ITEM and not stock.is_stack):
            boxes = stock.capacity or stock.left
            holdings.setdefault(stock.holder_id, []).append(
                Holding(stock, boxes, boxes - stock.left)
            )
    return holdings


def _skill_tracks(
    characters: Sequence[Character], days: Sequence[CardDay]
) -> dict[int, list[SkillTrack]]:
    skills = Stock.objects.filter(holder__in=characters, kind=Stock.SKILL, is_gone=False)
    begun = [day.begun for day in days if day.begun] if skills else []
    used = {(day, u.subject): u.spent for day in begun for u in stock_usage_on(day, characters)}
    tracks: dict[int, list[SkillTrack]] = {}
    for skill in skills:
        rows = [TrackRow(day, used.get((day.begun, skill), 0) if day.begun else 0) for day in days]
        tracks.setdefault(skill.holder_id, []).append(SkillTrack(skill, rows))
    return tracks
