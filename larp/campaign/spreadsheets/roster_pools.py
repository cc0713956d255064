"""A roster's columns for the pools that staff have added: comparing them, and saving them."""

from collections.abc import Iterator, Mapping, Sequence

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import Balances, totals_by_player
from larp.campaign.ledger.models import LARGEST_TOTAL, STARTING_AMOUNT, Entry, Pool
from larp.campaign.spreadsheets.plans import Change, Difference
from larp.campaign.spreadsheets.roster_file import RosterRow, pool_columns


class PoolComparer:
    """Puts a row's totals on its change. For a player's pool, `amounts` gets the new total."""

    def __init__(self, viewer: Viewer) -> None:
        self._pools = pool_columns(viewer)
        self._member_pks = dict(viewer.campaign.members.values_list("name", "pk"))
        self._by_player = _players_totals(list(self._pools.values()))
        # By player and pool: the first row to give a total, and that total.
        self._given: dict[tuple[int | str, int], tuple[int, int]] = {}

    def compare(self, row: RosterRow, change: Change, balances: Balances | None) -> Iterator[str]:
        """Yields the row's errors."""
        for column, new in row.pools.items():
            if (pool := self._pools.get(column)) is None:
                yield f"{column}: this pool has just been renamed. Preview the file again."
            elif not 0 <= new <= LARGEST_TOTAL:
                yield f"{column}: {new} is not between 0 and {LARGEST_TOTAL:,}."
            elif pool.belongs_to_player:
                yield from self._compare_shared(column, pool, new, change)
            else:
                daily = pool.key if pool.is_daily else None
                yield from compare_total(column, pool.held_in.key, daily, new, change, balances)

    def _compare_shared(self, column: str, pool: Pool, new: int, change: Change) -> Iterator[str]:
        if not change.player:
            if new:
                yield f"{column}: this belongs to players, and {change.name} has no player."
            return
        known = change.character.player_id if change.character else None
        known = known or self._member_pks.get(change.player)
        row, total = self._given.setdefault((known or change.player, pool.pk), (change.row, new))
        if total != new:
            yield (
                f"{column}: {change.player} has one total for all their characters, and "
                f"row {row} gives it as {total}. Make them the same, or empty one."
            )
            return
        old = self._by_player[pool.key].get(known or 0, None if change.is_new else 0)
        if row == change.row and new != old:
            change.amounts[pool.key] = new
            change.differences.append(_difference(column, pool, old, new))


def compare_total(
    column: str, key: str, daily: str | None, new: int, change: Change, balances: Balances | None
) -> Iterator[str]:
    """Put a character's total on their change, or yield why not. `daily` is the pool it limits."""
    if balances is None:
        change.amounts[key] = new
        change.differences.append(Difference(column, "", str(new)))
    elif (old := balances[key].total) == new:
        return
    elif daily and new < (used := old - balances[daily].available):
        yield (
            f"{column}: {change.name} has used {used} {balances[daily].pool} today, so "
            f"this cannot drop to {new}. Correct the {balances[daily].pool} first."
        )
    else:
        change.amounts[key] = new - old
        change.differences.append(_difference(column, balances[key].pool, old, new))


def entries_for(
    viewer: Viewer, saved: Sequence[tuple[Change, Character]], source: str
) -> Iterator[Entry]:
    """The entries that give each row its totals, and newcomers their starting amounts."""
    day, pools = current_day(viewer.campaign), list(viewer.campaign.pools.all())
    by_player = _players_totals(pools)
    # A total in any of a player's rows stands in for their starting amount.
    typed = {(who.player_id, key) for change, who in saved for key in change.amounts}
    for change, character in saved:
        for pool in pools:
            player, is_start = None, change.is_new
            amount = change.amounts.get(pool.key, pool.starting_amount if is_start else 0)
            if pool.belongs_to_player:
                player, totals = character.player_id, by_player[pool.key]
                is_start = is_start and player not in totals
                is_due = is_start and (player, pool.key) not in typed
                if player is None or not (is_due or pool.key in change.amounts):
                    continue
                amount, totals[player] = amount - totals.get(player, 0), amount
            if amount:
                yield Entry(
                    character_id=character.pk,
                    player_id=player,
                    pool_id=pool.pk,
                    game_day_id=day.pk,
                    kind=Entry.Kind.ADJUSTMENT,
                    amount=amount,
                    reason=STARTING_AMOUNT if is_start else source,
                    actor_id=viewer.member.pk,
                )


def _players_totals(pools: Sequence[Pool]) -> Mapping[str, dict[int, int]]:
    return {pool.key: totals_by_player(pool) for pool in pools if pool.belongs_to_player}


def _difference(column: str, pool: Pool, old: int | None, new: int) -> Difference:
    loss = f"loses {old - new} {pool}" if old and new < old else ""
    return Difference(column, "" if old is None else str(old), str(new), loss)
