"""How much of each daily pool was used on one game day, by phone and on paper."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q, Sum

from larp.campaigns.models import GameDay
from larp.characters.models import Character
from larp.ledger.balances import Balance, balances_of_all, spendable
from larp.ledger.models import Entry, Pool
from larp.paper.models import Tally

_FROM_PAPER = Q(kind=Entry.Kind.PAPER) | Q(reverses__kind=Entry.Kind.PAPER)


@dataclass(frozen=True)
class Usage:
    """One character's use of one pool. Every amount is of that day alone, and counts upward."""

    character: Character
    balance: Balance
    # All that did not come from a tally: spends, rituals, stakes and staff's corrections.
    phone: int
    # What tallies added to that, or took from it.
    excess: int
    tally: Tally | None

    @property
    def pool(self) -> Pool:
        return self.balance.pool

    @property
    def key(self) -> str:
        return usage_key(self.character, self.pool.key)

    @property
    def limit(self) -> int:
        return self.balance.limit or 0

    @property
    def paper(self) -> int | None:
        return self.tally.paper if self.tally else None

    @property
    def counted(self) -> int:
        return self.phone + self.excess

    @property
    def carried(self) -> int:
        """What a curse brings in from the other days that it runs together."""
        return self.limit - self.balance.available - self.counted

    @property
    def differs(self) -> bool:
        """Whether there are two stories. A phone that was never used tells none."""
        if self.paper is None:
            return False
        return self.counted != self.paper or self.phone not in (0, self.paper)

    @property
    def stands(self) -> str:
        """The side that staff chose, for as long as the ledger still agrees with it."""
        side = self.tally.stands if self.tally else ""
        chosen = self.paper if side == Tally.Side.PAPER else self.phone
        return side if self.counted == chosen else ""

    @property
    def is_disputed(self) -> bool:
        return self.differs and not self.stands


def usage_key(character: Character, pool_key: str) -> str:
    return f"{character.uuid}.{pool_key}"


def usage_on(day: GameDay, characters: Collection[Character]) -> dict[int, dict[str, Usage]]:
    """By character pk and pool key, in a fixed number of queries. No rights are checked."""
    balances = balances_of_all(characters, day)
    of_the_day = Q(game_day=day, character__in=list(balances))
    tallies = {(each.character_id, each.pool_id): each for each in Tally.objects.filter(of_the_day)}
    rows = (
        Entry.objects.filter(of_the_day, pool__limit__isnull=False)
        .order_by()
        .values_list("character", "pool")
        .annotate(total=Sum("amount"), paper=Sum("amount", filter=_FROM_PAPER, default=0))
    )
    sums = {(character, pool): (total, paper) for character, pool, total, paper in rows}

    def usage(character: Character, balance: Balance) -> Usage:
        cell, sign = (character.pk, balance.pool.pk), balance.pool.spend_sign
        total, paper = sums.get(cell, (0, 0))
        return Usage(character, balance, sign * (total - paper), sign * paper, tallies.get(cell))

    def pools_of(character: Character) -> dict[str, Usage]:
        on_sheet = spendable(character, balances[character.pk])
        return {
            key: usage(character, balance)
            for key, balance in balances[character.pk].items()
            if balance.pool.is_daily
            and (balance in on_sheet or (character.pk, balance.pool.pk) in tallies)
        }

    return {character.pk: pools_of(character) for character in characters}
