"""Items, prepared rituals and daily skills. Their uses are entries, like any other change."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from larp.base.bulk import K, by_row, one_row, save_all
from larp.base.prepared import prepared
from larp.base.refusals import Conflict, Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import name_key, require_valid
from larp.base.words import listed
from larp.campaign.campaigns.feed import publish_all
from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import (
    plays,
    require_own_or_staff,
    visible_characters,
)
from larp.campaign.characters.services import read_again
from larp.campaign.events.days import current_day
from larp.campaign.ledger.batch import Batch
from larp.campaign.ledger.models import MOST_IN_A_STOCK, Entry, Stock
from larp.campaign.ledger.services import (
    append,
    check_adjustment,
    public_name,
    require_active,
    require_receiver,
)
from larp.campaign.ledger.uses import uses_left, with_left
from larp.campaign.notices.services import notify, notify_all


def shown_to(viewer: Viewer, character: Character, today: GameDay) -> list[Stock]:
    """What they hold. Only its player and staff are shown what is secret."""
    return held_by(character, today, with_secrets=viewer.is_staff or plays(viewer, character))


def held_by(character: Character, today: GameDay, *, with_secrets: bool = False) -> list[Stock]:
    """Their items, and their prepared rituals that can still be used, each with `left`."""
    held = [each for each in _held(character.pk, today.pk) if with_secrets or not each.is_secret]
    for each in held:
        each.left = max(0, each.left)
    return held


def get_stock(viewer: Viewer, stock_id: UUID) -> Stock:
    """Fetch a stock that is, or has been, on a sheet which the viewer may open."""
    visible = visible_characters(viewer)
    was_theirs = Exists(Entry.objects.filter(stock=OuterRef("pk"), character__in=visible))
    stocks = Stock.objects.filter(Q(holder__in=visible) | was_theirs, uuid=stock_id)
    if not viewer.is_staff:
        stocks = stocks.filter(Q(is_secret=False) | Q(holder__player=viewer.member))
    stock: Stock | None = with_left(stocks, current_day(viewer.campaign).pk).first()
    if stock is None:
        raise NotFound("item or prepared ritual")
    return stock


def last_seen_with(viewer: Viewer, stock: Stock) -> Character:
    """Its holder or, if the viewer may not open that sheet, the last whose sheet they may."""
    visible = visible_characters(viewer)
    if visible.filter(pk=stock.holder_id).exists():
        return stock.holder
    return stock.entries.filter(character__in=visible).latest("id").character


@one_row()
def give_item(
    viewer: Viewer,
    character: Character,
    name: str,
    description: str = "",
    capacity: int | None = None,
    opens_duels: bool = False,
    quantity: int | None = None,
) -> Stock:
    """Give a character a new item, fully charged, or a `quantity` of one that gets used up."""
    values = {"name": name, "description": description, "quantity": quantity}
    item = {**values, "capacity": capacity, "opens_duels": opens_duels}
    return give_items(viewer, {0: (character, [item])})[0][0]


@writing()
def give_items(
    viewer: Viewer,
    rows: Mapping[K, tuple[Character, Sequence[Mapping[str, Any]]]],
    *,
    tell: bool = True,
) -> dict[K, list[Stock]]:
    """Give items with the values of `give_item`, and with `left` if not fully charged."""
    viewer.require(Role.STAFF)
    named = [character for character, _ in rows.values()]
    current, batch, stacks = read_again(viewer, named), Batch(viewer, named), _Stacks(named)
    gifts = defaultdict(list)

    def give(character: Character, values: Mapping[str, Any]) -> Stock:
        item, amount = _new_item(character, stacks, **values)
        if amount:
            batch.append(character, item, Entry.Kind.ADJUSTMENT, amount, "New")
        gifts[character].append(counted_name(item, amount))
        return item

    given = by_row(rows, lambda row: [give(current(row[0]), values) for values in row[1]])
    save_all(item for items in given.values() for item in items if item.pk is None)
    batch.save()
    names = {character: listed(each) for character, each in gifts.items()}
    viewer.audit_all(("item.given", to, f"Gave {what} to {to}") for to, what in names.items())
    news = {to: f"{viewer.member} gave you {what}." for to, what in names.items()}
    notify_all(viewer, "item.received", news if tell else {})
    return given


class DailyUses:
    """Changes to these characters' skills' stocks, inside `writing()`. It checks no rights."""

    def __init__(self, viewer: Viewer, characters: Collection[Character]) -> None:
        self._viewer, self._characters = viewer, characters
        self._changed: list[Stock] = []

    def set(self, character: Character, stock: Stock | None, name: str, uses: int) -> Stock | None:
        """Make, rename or resize a stock. With 0 uses, take it out of play and return None.

        With no `stock`, one of that name that was taken out of play comes back, so buying a skill
        again refreshes nothing.
        """
        if stock is None:
            if not uses:
                return None
            stock = self._gone.pop((character.pk, name), None)
            stock = stock or Stock(kind=Stock.SKILL, is_secret=True)
        stock.holder, stock.name = character, name
        stock.capacity, stock.is_gone = uses or stock.capacity, not uses
        require_valid(stock, check_relations=False)
        self._changed.append(stock)
        return stock if uses else None

    def save(self) -> None:
        save_all(self._changed, ["name", "capacity", "is_gone"])
        publish_all(self._viewer.campaign.pk, (each.holder.uuid for each in self._changed))

    @cached_property
    def _gone(self) -> dict[tuple[int, str], Stock]:
        gone = Stock.objects.filter(holder__in=self._characters, kind=Stock.SKILL, is_gone=True)
        return {(each.holder_id, each.name): each for each in gone}


def set_daily_uses(
    viewer: Viewer, character: Character, stock: Stock | None, name: str, uses: int
) -> Stock | None:
    """`DailyUses.set`, saved at once."""
    daily_uses = DailyUses(viewer, [character])
    stock = daily_uses.set(character, stock, name, uses)
    daily_uses.save()
    return stock


@writing()
def use(
    viewer: Viewer, stock: Stock, made_on: GameDay | None = None, made_at: datetime | None = None
) -> Entry:
    """Use one charge, one activation or one of a stack: now, or when a phone queued it."""
    stock = _present(viewer, stock)
    require_active(stock.holder)
    day = made_on or current_day(viewer.campaign)
    if stock.only_on_id not in (None, day.pk):
        raise Conflict("expired", f"{stock} was prepared on an earlier day, and has lapsed.")
    return append(viewer, stock.holder, stock, day, Entry.Kind.SPEND, -1, made_at=made_at)


@writing()
def recharge(viewer: Viewer, stock: Stock, amount: int, reason: str) -> Entry:
    """Add charges or like items, or with a negative amount take them away."""
    viewer.require(Role.STAFF)
    check_adjustment(amount, reason)
    stock = _present(viewer, stock)
    if amount > 0 and not (stock.capacity or stock.is_stack or stock.opens_duels):
        stock.is_stack = True
        stock.save(update_fields=["is_stack"])
        _record(viewer, stock, Entry.Kind.ADJUSTMENT, 1, "Already held")
    return _record(viewer, stock, Entry.Kind.ADJUSTMENT, amount, reason)


@writing()
def hand_over(viewer: Viewer, item: Stock, to: Character, quantity: int | None = None) -> Stock:
    """Pass on an item with its charges, or some or all of a stack, as its player or as staff."""
    item = _present_item(viewer, item)
    giver = item.holder
    require_own_or_staff(viewer, giver)
    to = require_receiver(viewer, giver, to)
    held = uses_left(item, current_day(viewer.campaign)) if item.is_stack else 1
    quantity = held if quantity is None else quantity
    if not 1 <= quantity <= held:
        advice = f"Give from 1 to {held}." if held else "There is none left to give."
        raise Invalid.field("quantity", advice)
    going, coming = f"to {public_name(to)}", f"from {public_name(giver)}"
    if item.is_stack:
        given = _record(viewer, item, Entry.Kind.GIVEN, -quantity, going)
        stack = _Stacks([to]).like(item, to)
        stack.save()
        _record(viewer, stack, Entry.Kind.RECEIVED, quantity, coming, given)
    else:
        _record(viewer, item, Entry.Kind.GIVEN, 0, going)
        item.holder = to
        item.save(update_fields=["holder"])
        _record(viewer, item, Entry.Kind.RECEIVED, 0, coming)
    what = counted_name(item, quantity)
    notify(viewer, giver, "item.passed", f"{viewer.member} passed your {what} {going}.")
    notify(viewer, to, "item.received", f"You received {what} {coming}.")
    viewer.audit("item.passed", to, f"Passed {what} from {giver} to {to}")
    return item


@writing()
def take_away(viewer: Viewer, item: Stock) -> Stock:
    viewer.require(Role.STAFF)
    item = _present_item(viewer, item)
    item.is_gone = True
    item.save(update_fields=["is_gone"])
    viewer.audit("item.removed", item.holder, f"Took {item} from {item.holder}, and out of play")
    notify(viewer, item.holder, "item.removed", f"{viewer.member} took your {item} out of play.")
    return item


@writing()
def bring_back(viewer: Viewer, item: Stock) -> Stock:
    """Undo `take_away`: the item is with its last holder again, as it was."""
    viewer.require(Role.STAFF)
    item = get_stock(viewer, item.uuid)
    item.is_gone = False
    item.save(update_fields=["is_gone"])
    viewer.audit("item.returned", item.holder, f"Gave {item} back to {item.holder}")
    notify(viewer, item.holder, "item.returned", f"{viewer.member} gave your {item} back.")
    return item


def counted_name(item: Stock, quantity: int | None) -> str:
    return f"{item} \N{MULTIPLICATION SIGN}{quantity}" if item.is_stack else str(item)


class _Stacks:
    """The stacks that some characters hold."""

    def __init__(self, holders: Iterable[Character]) -> None:
        held = Stock.objects.filter(
            holder__in=holders, kind=Stock.ITEM, is_stack=True, is_gone=False
        )
        self._stacks = {self._key(each, each.holder_id): each for each in held.reverse()}

    def like(self, item: Stock, holder: Character) -> Stock:
        """Their stack with this item's name and description. If they have none, an unsaved one."""
        key = self._key(item, holder.pk)
        if key not in self._stacks:
            stack = Stock(
                kind=Stock.ITEM, is_stack=True, name=item.name, description=item.description
            )
            require_valid(stack, check_relations=False)
            self._stacks[key] = stack
        self._stacks[key].holder = holder
        return self._stacks[key]

    @staticmethod
    def _key(item: Stock, holder_id: int) -> tuple[int, str, str]:
        return holder_id, name_key(item.name), item.description


def _new_item(
    holder: Character,
    stacks: _Stacks,
    name: str,
    description: str = "",
    capacity: int | None = None,
    opens_duels: bool = False,
    quantity: int | None = None,
    left: int | None = None,
) -> tuple[Stock, int | None]:
    """An unsaved item or the stack that it joins, and the amount to enter."""
    item = Stock(
        holder=holder,
        kind=Stock.ITEM,
        name=name,
        description=description,
        capacity=capacity,
        opens_duels=opens_duels,
    )
    if left is not None and not 0 <= left <= (capacity or 0):
        raise Invalid.field("left", f"{item} can have from 0 to {capacity or 0} charges left.")
    if quantity is None:
        require_valid(item, check_relations=False)
        return item, capacity if left is None else left
    if not 1 <= quantity <= MOST_IN_A_STOCK:
        raise Invalid.field("quantity", f"Give from 1 to {MOST_IN_A_STOCK}.")
    if capacity or opens_duels:
        raise Invalid.field("quantity", "An item that has charges or opens duels is given singly.")
    return stacks.like(item, holder), quantity


def _present(viewer: Viewer, stock: Stock) -> Stock:
    stock = get_stock(viewer, stock.uuid)
    if (holder := last_seen_with(viewer, stock)) != stock.holder:
        raise Conflict("not_held", f"{holder} no longer holds {stock}.")
    if stock.is_gone:
        raise Conflict("gone", f"{stock} is out of play.")
    return stock


def _present_item(viewer: Viewer, stock: Stock) -> Stock:
    if stock.kind != Stock.ITEM:
        raise Conflict("not_an_item", "A prepared ritual or a skill stays with whoever has it.")
    return _present(viewer, stock)


def _record(
    viewer: Viewer,
    stock: Stock,
    kind: Entry.Kind,
    amount: int,
    reason: str,
    source: Entry | None = None,
) -> Entry:
    today = current_day(viewer.campaign)
    return append(viewer, stock.holder, stock, today, kind, amount, reason, source=source)


@prepared
def _held(character_id: int, day_id: int) -> QuerySet[Any]:
    usable = Q(left__gt=0) & (Q(only_on=None) | Q(only_on=day_id))
    held = with_left(Stock.objects.filter(holder=character_id, is_gone=False), day_id)
    return held.filter(Q(kind__in=(Stock.ITEM, Stock.SKILL), is_stack=False) | usable).order_by(
        "kind", "id"
    )
