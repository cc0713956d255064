"""Comparing a roster's totals with the ledger's."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from larp.campaign.ledger.balances import totals_by_player
from larp.campaign.ledger.bounds import pool_problem
from larp.campaign.ledger.models import LARGEST_TOTAL, STARTING_AMOUNT, Entry, Pool
from larp.campaign.spreadsheets.roster.changes import SOURCE, Change, Person
from larp.campaign.spreadsheets.roster.questions import Interview
from larp.campaign.spreadsheets.roster.targets import Target
from larp.campaign.spreadsheets.roster.words import is_nothing
from larp.campaign.spreadsheets.standing import Standing

# The amount, the kind and the reason of each entry of one total, oldest first.
History = Sequence[tuple[int, str, str]]


def undoes_spending(change: Change, what: str, history: History, new: int) -> str:
    """Warn if raising a total gives back what was spent since a roster last set it.

    Returns a loss if the new total is one that it has had before, as an old file's would be.
    """
    spent = 0
    for amount, kind, reason in history:
        if kind != Entry.Kind.ADJUSTMENT:
            spent -= amount
        elif reason in (SOURCE, STARTING_AMOUNT):
            spent = 0
    if spent <= 0:
        return ""
    change.warn(f"{spent} {what} went in play. If the file is older than that, this gives it back.")
    is_stale = new in accumulate(amount for amount, _, _ in history)
    return f"undoes the spending of {spent} {what}" if is_stale else ""


class TotalComparer:
    def __init__(self, standing: Standing, interview: Interview) -> None:
        self._standing, self._interview = standing, interview
        self._by_player = cache(totals_by_player)
        self._histories = cache(_histories)
        # By player and pool: the first row to give a total, and that total.
        self._given: dict[tuple[Person, str], tuple[int, int]] = {}

    def read(self, column: str, cell: str, most: int) -> int | None:
        if is_nothing(cell):
            return None
        if not 0 <= (number := self._interview.whole_number(column, cell)) <= most:
            raise ValueError(f"{number} is not between 0 and {most:,}.")
        return number

    def compare(self, change: Change, target: Target, pool: Pool) -> None:
        """Compare the column of a pool that staff have added, or that the import adds."""
        column, key = target.heading, pool.held_in.key
        if (new := self.read(column, change.cells[target.key], LARGEST_TOTAL)) is None:
            return
        if pool.belongs_to_player:
            differs = self._compare_shared(change, column, pool, new)
        elif pool.pk is None:
            differs = bool(new) and change.note(column, "", str(new))
        else:
            differs = self.compare_own(change, column, key, new)
        if differs:
            change.totals[key] = new
        elif pool.pk and not pool.belongs_to_player:
            change.kept_totals[key] = new

    def compare_own(self, change: Change, column: str, key: str, new: int) -> bool:
        if change.character is None:
            return change.note(column, "", str(new))
        balances = self._standing.balances[change.character.pk]
        pool, old = balances[key].pool, balances[key].total
        if new != old and (problem := pool_problem(change.character, pool, new - old, balances)):
            raise ValueError(problem)
        return self._note(change, column, pool, change.character.pk, old, new)

    def _compare_shared(self, change: Change, column: str, pool: Pool, new: int) -> bool:
        if (person := change.person) is None:
            if new:
                raise ValueError(f"this belongs to players, and {change.name} has no player.")
            return False
        row, total = self._given.setdefault((person, pool.key), (change.row, new))
        if total != new:
            raise ValueError(
                f"{person.name} has one total for all their characters, and row {row} gives it "
                f"as {total}. Make them the same, or empty one."
            )
        if row != change.row:
            return False
        pk = person.member.pk if person.member else 0
        is_their_first = change.is_new or "player" in change.details
        if (old := self._by_player(pool).get(pk, None if is_their_first else 0)) is None:
            return change.note(column, "", str(new))
        return self._note(change, column, pool, pk, old, new)

    def _note(self, change: Change, column: str, pool: Pool, pk: int, old: int, new: int) -> bool:
        loss = f"loses {old - new} {pool}"
        if new > old:
            loss = undoes_spending(change, str(pool), self._histories(pool)[pk], new)
        return change.note(column, str(old), str(new), loss)


def _histories(pool: Pool) -> defaultdict[int, list[tuple[int, str, str]]]:
    """By the pk of whoever the pool belongs to."""
    entries = Entry.objects.filter(character__campaign=pool.campaign_id, pool=pool)
    entries = entries.filter(player__isnull=not pool.belongs_to_player).order_by("id")
    histories = defaultdict(list)
    for pk, amount, kind, reason in entries.values_list(
        pool.belongs_to, "amount", "kind", "reason"
    ):
        histories[pk].append((amount, kind, reason))
    return histories
