"""Many of today's entries, checked against totals that are read once, and saved together."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from uuid import UUID

from larp.base.bulk import insert_all
from larp.base.refusals import Conflict
from larp.base.validation import require_valid
from larp.campaign.campaigns.feed import publish_all
from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import Balances, after_change, balances_of_all
from larp.campaign.ledger.bounds import player_problem, pool_problem, stock_problem
from larp.campaign.ledger.models import Entry, Pool, Stock
from larp.campaign.ledger.services import check_adjustment, find_balance, new_entry, topics_of
from larp.campaign.ledger.uses import with_left


class Batch:
    """Entries for these characters, each of which counts those before it.

    Use it inside `writing()`, with characters that were read there, and write no other entry until
    its `save`. Its methods do as the services of the same names.
    """

    def __init__(self, viewer: Viewer, characters: Iterable[Character]) -> None:
        self.viewer, self._characters = viewer, list(characters)
        self._entries: list[Entry] = []
        self._valid_reasons: set[str] = set()

    @cached_property
    def day(self) -> GameDay:
        return current_day(self.viewer.campaign)

    def balances(self, character: Character) -> Balances:
        return self._balances[character.pk]

    def set_total(self, character: Character, pool: str, total: int, reason: str) -> None:
        if difference := total - find_balance(self.viewer, self.balances(character), pool).total:
            self.adjust(character, pool, difference, reason)

    def adjust(self, character: Character, pool: str, amount: int, reason: str) -> Entry:
        self.viewer.require(Role.STAFF)
        check_adjustment(amount, reason)
        subject = find_balance(self.viewer, self.balances(character), pool).pool
        return self.append(character, subject, Entry.Kind.ADJUSTMENT, amount, reason)

    def append(
        self,
        character: Character,
        subject: Pool | Stock,
        kind: Entry.Kind,
        amount: int,
        reason: str,
    ) -> Entry:
        """A stock may be new, if it is saved before the batch is."""
        entry = new_entry(self.viewer, character, subject, self.day, kind, amount, reason)
        if problem := self._problem(entry, subject):
            raise Conflict("out_of_bounds", problem)
        # Within the bounds, only its reason can be at fault.
        if reason not in self._valid_reasons:
            require_valid(entry, check_relations=False)
            self._valid_reasons.add(reason)
        if isinstance(subject, Stock):
            self._left[subject.uuid] += amount
        else:
            for each in self._sharers(entry) or [character]:
                if each.pk in self._balances:
                    self._balances[each.pk] = after_change(self.balances(each), subject, amount)
        self._entries.append(entry)
        return entry

    def save(self) -> None:
        insert_all(self._entries)
        topics = (
            each for entry in self._entries for each in topics_of(entry, self._sharers(entry))
        )
        publish_all(self.viewer.campaign.pk, topics)

    def _problem(self, entry: Entry, subject: Pool | Stock) -> str | None:
        if isinstance(subject, Stock):
            return stock_problem(subject, entry.amount, self._left[subject.uuid])
        balances = self.balances(entry.character)
        if subject.belongs_to_player:
            return player_problem(entry, balances[subject.key].total)
        return pool_problem(entry.character, subject, entry.amount, balances)

    def _sharers(self, entry: Entry) -> list[Character]:
        return self._by_player[entry.player_id] if entry.player_id else []

    @cached_property
    def _balances(self) -> dict[int, Balances]:
        return balances_of_all(self._characters, self.day)

    @cached_property
    def _left(self) -> Counter[UUID]:
        stocks = with_left(Stock.objects.filter(holder__in=self._characters), self.day.pk)
        return Counter(dict(stocks.values_list("uuid", "left")))

    @cached_property
    def _by_player(self) -> dict[int | None, list[Character]]:
        ours = Character.objects.filter(pk__in=[each.pk for each in self._characters])
        players, found = ours.values("player"), defaultdict(list)
        for character in Character.objects.filter(player__in=players).only("uuid", "player"):
            found[character.player_id].append(character)
        return found
