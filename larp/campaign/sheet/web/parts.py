"""The parts of a sheet that are drawn as fragments, as plain values."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.utils.safestring import SafeString, mark_safe

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.ledger.balances import Balance
from larp.campaign.ledger.models import Stock

# Past this many, a row of bones is no longer read at a glance.
MOST_TILES = 56
_LONGEST_TYPED = 500


class Gauge(NamedTuple):
    """One pool."""

    key: str
    name: str
    label: str
    kind: str
    is_daily: bool
    is_first: bool
    is_hidden: bool
    belongs_to_player: bool
    players_may_spend: bool
    total: int
    limit: int | None
    available: int
    bones_term: str
    is_own: bool
    may_spend: bool
    # The character's id, if the viewer may pay from it.
    payer: UUID | None
    # The reason and the amount of a spend that has just been refused.
    typed: tuple[str, ...]

    @property
    def tiles(self) -> SafeString:
        """A domino for each available bone, and an outline for each of the rest."""
        fits = self.available + self.total <= MOST_TILES
        tiles = "<i></i>" * self.available + '<i class="spent"></i>' * self.total if fits else ""
        return mark_safe(tiles)


class StockRow(NamedTuple):
    """An item, a prepared ritual or a skill's daily uses."""

    uuid: UUID
    name: str
    description: str
    left: int
    capacity: int | None
    is_stack: bool
    is_daily: bool
    lapses: bool
    opens_duels: bool
    may_use: bool
    may_give: bool


def gauges_of(
    viewer: Viewer, character: Character, balances: list[Balance], posted: Mapping[str, str]
) -> list[Gauge]:
    """`posted` is the form of a spend that was refused, or else empty."""
    is_own, is_staff, is_active = plays(viewer, character), viewer.is_staff, character.is_active
    first = next((each for each in balances if each.pool.is_daily), None)
    # Cut short, since a gauge is kept under all that it shows.
    typed = posted.get("reason", "")[:_LONGEST_TYPED], posted.get("amount", "")[:_LONGEST_TYPED]

    def gauge(balance: Balance) -> Gauge:
        pool = balance.pool
        may_pay = is_active and (is_own or is_staff) and pool.can_be_paid
        return Gauge(
            key=pool.key,
            name=pool.name,
            label=str(pool),
            kind=str(pool.kind),
            is_daily=pool.is_daily,
            is_first=balance is first,
            is_hidden=pool.is_hidden,
            belongs_to_player=pool.belongs_to_player,
            players_may_spend=pool.players_may_spend,
            total=balance.total,
            limit=balance.limit,
            available=balance.available,
            bones_term=viewer.campaign.bones_term,
            is_own=is_own,
            may_spend=is_active and (pool.players_may_spend or is_staff),
            payer=character.uuid if may_pay else None,
            typed=typed if posted.get("pool") == pool.key else (),
        )

    return [gauge(each) for each in balances]


def stock_row(viewer: Viewer, character: Character, stock: Any) -> StockRow:
    """The stock has its `left`."""
    return StockRow(
        uuid=stock.uuid,
        name=str(stock),
        description=stock.description,
        left=stock.left,
        capacity=stock.capacity,
        is_stack=stock.is_stack,
        is_daily=stock.is_daily,
        lapses=bool(stock.only_on_id),
        opens_duels=stock.opens_duels,
        may_use=bool(stock.left) and character.is_active,
        may_give=stock.kind == Stock.ITEM and (plays(viewer, character) or viewer.is_staff),
    )
