"""Why a total cannot move by an amount, or None if it can."""

from larp.campaign.characters.models import Character
from larp.campaign.ledger.balances import Balances
from larp.campaign.ledger.models import LARGEST_TOTAL, MOST_IN_A_STOCK, Entry, Pool, Stock


def pool_problem(character: Character, pool: Pool, amount: int, balances: Balances) -> str | None:
    name, size, balance = str(character), abs(amount), balances[pool.key]
    after = balance.total + amount
    if after < 0:
        return f"{name} has only {balance.total} {pool}, so {size} cannot be taken."
    if balance.limit is not None and after > balance.limit:
        if pool.kind == Pool.Kind.BUILDING:
            return (
                f"{name} has only {balance.available} of {balance.limit} {pool.limit} available, "
                f"so cannot take on {size} {pool}."
            )
        return f"{name} has {balance.total} of {balance.limit} {pool}, so {size} more is too much."
    if after > LARGEST_TOTAL:
        return f"{pool} cannot go above {LARGEST_TOTAL:,}."
    for daily in balances.values():
        if daily.pool.limit_id == pool.pk and after < (used := balance.total - daily.available):
            return (
                f"{name} has used {used} {daily.pool} today, so {pool} cannot drop to {after}. "
                f"Correct the {daily.pool} first."
            )
    return None


def player_problem(entry: Entry, total: int) -> str | None:
    if entry.player_id is None:
        return f"{entry.pool} belongs to players, and {entry.character} has no player."
    if total + entry.amount < 0:
        return f"{entry.player} has only {total} {entry.pool}, so {-entry.amount} cannot be taken."
    if total + entry.amount > LARGEST_TOTAL:
        return f"{entry.pool} cannot go above {LARGEST_TOTAL:,}."
    return None


def stock_problem(stock: Stock, amount: int, left: int) -> str | None:
    if stock.capacity is None and not stock.is_stack:
        return f"{stock} has no charges."
    if amount < 0 and left + amount < 0:
        return f"{stock} has only {max(0, left)} left, so {-amount} cannot be taken."
    if left + amount > MOST_IN_A_STOCK and stock.is_stack:
        return f"Nobody can hold more than {MOST_IN_A_STOCK} of {stock}."
    if stock.capacity and left + amount > stock.capacity:
        return f"{stock} has {left} of {stock.capacity}, so {amount} more is too much."
    return None
