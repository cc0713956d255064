"""The campaign as it stands, read in bulk: what a roster is compared with, and exported from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from larp.base.validation import name_key
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import rivals_of, visible_characters
from larp.campaign.events.days import current_day
from larp.campaign.learning.models import KINDS, Grant, model_of
from larp.campaign.learning.queries import readable
from larp.campaign.ledger.balances import Balances, balances_of_all
from larp.campaign.ledger.models import Stock
from larp.campaign.ledger.uses import with_left
from larp.campaign.spreadsheets.roster.lists import Item, written
from larp.campaign.spreadsheets.roster.words import is_nothing, match_key

# Exported in place of a rival's formulas. Imported, it leaves a list as it is.
HIDDEN = "(hidden)"

# Well under the number of parameters that any SQLite takes in one query.
BATCH = 400

# By each one's `reference`: a thing that is learned, which may be unsaved, and its rank.
Ranks = Mapping[str, tuple[Any, int]]


class Standing:
    """Of every character, or `only` of these."""

    def __init__(self, viewer: Viewer, only: Sequence[Character] | None = None) -> None:
        viewer.require(Role.STAFF)
        self.viewer = viewer
        self.characters = list(visible_characters(viewer) if only is None else only)
        self.rivals = set(rivals_of(viewer))
        self._pks = viewer.campaign.characters.values("pk") if only is None else only

    @cached_property
    def members(self) -> list[Member]:
        return list(self.viewer.campaign.members.all())

    @cached_property
    def balances(self) -> dict[int, Balances]:
        day, balances = current_day(self.viewer.campaign), dict[int, Balances]()
        for start in range(0, len(self.characters), BATCH):
            balances |= balances_of_all(self.characters[start : start + BATCH], day)
        return balances

    @cached_property
    def catalogues(self) -> dict[str, list[Any]]:
        return {kind: list(readable(self.viewer, model_of(kind))) for kind in KINDS}

    def learned(self, character: Character, kind: str) -> Ranks:
        """What they know of one kind, beyond what everyone does."""
        return self._learned.get((character.pk, kind), {})

    def write_learned(self, ranks: Ranks) -> str:
        ordered = sorted(
            ranks.values(), key=lambda each: each[0].sort_key or name_key(each[0].name)
        )
        return "; ".join(self._entry(thing, rank) for thing, rank in ordered)

    def stocks(self, character: Character) -> list[Any]:
        """Their items, each with `left`. Those that are used up or out of play are there too."""
        return self._stocks.get(character.pk, [])

    def items(self, character: Character) -> list[Any]:
        return [x for x in self.stocks(character) if not x.is_gone and (x.left or not x.is_stack)]

    def write_items(self, character: Character) -> str:
        return "; ".join(str(Item.of(each)) for each in self.items(character))

    def _entry(self, thing: Any, rank: int) -> str:
        if thing.kind == "formula":
            is_plain = not (set(thing.name) & set(';\uff1b"()') or is_nothing(thing.name))
            return str(thing.name if is_plain else thing.code)
        if not thing.IS_BOUGHT or (rank == 1 and len(thing.ranks) <= 1):
            return written(thing.name)
        is_taken = match_key(f"{thing.name} {rank}") in self._skill_names
        return f"{written(thing.name, must_quote=is_taken)} {rank}"

    @cached_property
    def _skill_names(self) -> set[str]:
        return {match_key(each.name) for each in self.catalogues["skill"]}

    @cached_property
    def _learned(self) -> dict[tuple[int, str], dict[str, tuple[Any, int]]]:
        things = {(kind, x.pk): x for kind, each in self.catalogues.items() for x in each}
        learned: defaultdict[tuple[int, str], dict[str, tuple[Any, int]]] = defaultdict(dict)
        grants = Grant.objects.filter(character__in=self._pks)
        for character, rank, *pks in grants.values_list("character", "rank", *KINDS):
            key = next(each for each in zip(KINDS, pks, strict=True) if each[1])
            if (thing := things.get(key)) and not thing.is_known_to_all:
                learned[character, key[0]][thing.reference] = thing, rank
        return learned

    @cached_property
    def _stocks(self) -> Mapping[int, list[Any]]:
        stocks = Stock.objects.filter(holder__in=self._pks, kind=Stock.ITEM)
        held = defaultdict(list)
        for stock in with_left(stocks, current_day(self.viewer.campaign).pk).order_by("id"):
            held[stock.holder_id].append(stock)
        return held
