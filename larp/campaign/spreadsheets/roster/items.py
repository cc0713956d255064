"""Comparing a roster's lists of items with what characters hold."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import Any

from larp.base.tables import quote
from larp.campaign.ledger.models import MOST_IN_A_STOCK, Entry, Stock
from larp.campaign.spreadsheets.roster.changes import Change
from larp.campaign.spreadsheets.roster.lists import Item, split_list
from larp.campaign.spreadsheets.roster.rows import checked
from larp.campaign.spreadsheets.roster.totals import undoes_spending
from larp.campaign.spreadsheets.roster.words import match_key
from larp.campaign.spreadsheets.standing import HIDDEN, Standing

_MOST_IN_A_CELL = 200


class ItemComparer:
    def __init__(self, standing: Standing) -> None:
        self._standing = standing

    def compare(self, change: Change) -> None:
        if (cell := change.cells.get("items", HIDDEN)) == HIDDEN:
            return
        character = change.character
        held = self._standing.items(character) if character else []
        names = {match_key(each.name) for each in held}
        wanted = _read(split_list(cell, lambda entry: match_key(entry) in names))
        left, unmatched, losses = list(held), [], []
        # Those that are written exactly go first, since two items may share a name.
        for item in wanted:
            if stock := next((each for each in left if Item.of(each) == item), None):
                left.remove(stock)
            else:
                unmatched.append(item)
        for item in unmatched:
            if stock := next((each for each in left if _may_be(item, each)), None):
                left.remove(stock)
                losses.append(self._recount(change, stock, item))
            else:
                change.given.append(item)
                losses.append(self._gives_back(change, item))
        change.taken = left
        losses += [f"loses {each}" for each in left]
        if change.given or change.recounted or change.taken:
            old = self._standing.write_items(character) if character else ""
            change.note("items", old, "; ".join(map(str, wanted)), "; ".join(filter(None, losses)))

    def _recount(self, change: Change, stock: Any, item: Item) -> str:
        """Returns the loss, if it is one."""
        if stock.capacity:
            old, new = stock.left, stock.left if item.left is None else item.left
        else:
            old, new = stock.left if stock.is_stack else 1, item.quantity or 1
        if new == old:
            return ""
        change.recounted.append((stock, new - old))
        if new < old:
            return f"loses {old - new} of {stock}"
        return undoes_spending(change, f"of {stock}", self._histories[stock.pk], new)

    def _gives_back(self, change: Change, item: Item) -> str:
        """An old file still lists what has since been used up, given away or taken."""
        if change.character is None:
            return ""
        stocks = self._standing.stocks(change.character)
        past = {match_key(x.name) for x in stocks if x.is_gone or (x.is_stack and not x.left)}
        past |= self._given_away[change.character.pk]
        return f"gives back {item.name}, which they had parted with" * (
            match_key(item.name) in past
        )

    @cached_property
    def _entries(self) -> Any:
        campaign = self._standing.viewer.campaign
        return Entry.objects.filter(character__campaign=campaign, stock__kind=Stock.ITEM)

    @cached_property
    def _histories(self) -> defaultdict[int, list[tuple[int, str, str]]]:
        histories = defaultdict(list)
        rows = self._entries.order_by("id").values_list("stock", "amount", "kind", "reason")
        for pk, amount, kind, reason in rows:
            histories[pk].append((amount, kind, reason))
        return histories

    @cached_property
    def _given_away(self) -> defaultdict[int, set[str]]:
        names = defaultdict(set)
        gifts = self._entries.filter(kind=Entry.Kind.GIVEN, stock__is_stack=False)
        for pk, name in gifts.values_list("character", "stock__name"):
            names[pk].add(match_key(name))
        return names


def _read(entries: list[str]) -> list[Item]:
    """Like stacks are added up, as giving them would do."""
    if len(entries) > _MOST_IN_A_CELL:
        raise ValueError(f"a cell may list {_MOST_IN_A_CELL} items.")
    items: dict[object, Item] = {}
    for index, entry in enumerate(entries):
        item = Item.read(entry)
        checked(Stock, "name", item.name)
        checked(Stock, "description", item.description)
        key = index if item.quantity is None else (match_key(item.name), item.description)
        if key in items:
            item = replace(item, quantity=(item.quantity or 0) + (items[key].quantity or 0))
        if max(item.quantity or 0, item.capacity or 0) > MOST_IN_A_STOCK:
            raise ValueError(f"{quote(entry)} is more than {MOST_IN_A_STOCK}.")
        items[key] = item
    return [each for each in items.values() if each.quantity != 0]


def _may_be(item: Item, stock: Stock) -> bool:
    """Whether they differ only in how many there are, or in what the cell does not say."""
    held = Item.of(stock)
    is_single = bool(stock.capacity or stock.opens_duels)
    return (
        match_key(item.name) == match_key(stock.name)
        and item.description in ("", held.description)
        and item.capacity in (None, stock.capacity)
        and item.opens_duels <= stock.opens_duels
        and not (is_single and (item.quantity or 1) > 1)
    )
