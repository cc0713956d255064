"""The three ways to write to the ledger. Each keeps every total within its bounds."""

from larp.campaigns.days import current_day
from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import get_character
from larp.core.refusals import Conflict, Invalid
from larp.core.transactions import writing
from larp.core.validation import save_valid
from larp.ledger.balances import Balance, Balances, balances_of, spendable
from larp.ledger.models import LARGEST_TOTAL, Entry, Pool
from larp.ledger.queries import get_entry, reversal_refusal


@writing()
def spend(viewer: Viewer, character: Character, pool: str, amount: int, reason: str = "") -> Entry:
    """Take on Fatigue, or use up mana or another pool. Open to whoever may see the sheet."""
    character = get_character(viewer, character.uuid)
    if amount < 1:
        raise Invalid.field("amount", "Spend at least 1.")
    if not character.is_active:
        raise Conflict("not_active", f"{character} is {character.status} and cannot spend.")
    day = current_day(viewer.campaign)
    balances = balances_of(character, day)
    balance = _find(balances, pool)
    if balance not in spendable(character, balances):
        raise Invalid.field("pool", f"{character} cannot spend {balance.pool}.")
    entry = Entry(kind=Entry.Kind.SPEND, amount=amount * balance.pool.spend_sign, reason=reason)
    entry.character, entry.pool, entry.game_day = character, balance.pool, day
    return _append(viewer, entry, balances)


@writing()
def adjust(viewer: Viewer, character: Character, pool: str, amount: int, reason: str) -> Entry:
    """Award or correct: move any total by a signed amount, with a reason."""
    viewer.require(Role.STAFF)
    character = get_character(viewer, character.uuid)
    if amount == 0:
        raise Invalid.field("amount", "A change of 0 changes nothing.")
    if not reason:
        raise Invalid.field("reason", "Say why. The player will see it in their history.")
    day = current_day(viewer.campaign)
    balances = balances_of(character, day)
    entry = Entry(kind=Entry.Kind.ADJUSTMENT, amount=amount, reason=reason)
    entry.character, entry.pool, entry.game_day = character, _find(balances, pool).pool, day
    return _append(viewer, entry, balances)


@writing()
def set_total(viewer: Viewer, character: Character, pool: str, total: int, reason: str) -> None:
    balances = balances_of(character, current_day(viewer.campaign))
    if difference := total - _find(balances, pool).total:
        adjust(viewer, character, pool, difference, reason)


@writing()
def reverse(viewer: Viewer, entry: Entry, reason: str = "") -> Entry:
    """Cancel an entry with its opposite. In a daily pool, that changes only the entry's own day."""
    entry = get_entry(viewer, entry.uuid)
    if refusal := reversal_refusal(viewer, entry):
        raise refusal
    day = entry.game_day if entry.pool.is_daily else current_day(viewer.campaign)
    reversal = Entry(kind=Entry.Kind.REVERSAL, amount=-entry.amount, reason=reason, reverses=entry)
    reversal.character, reversal.pool, reversal.game_day = entry.character, entry.pool, day
    return _append(viewer, reversal, balances_of(entry.character, day))


def _find(balances: Balances, key: str) -> Balance:
    if key not in balances:
        raise Invalid.field("pool", f"There is no such pool. There are: {', '.join(balances)}.")
    return balances[key]


def _append(viewer: Viewer, entry: Entry, balances: Balances) -> Entry:
    if problem := _bounds_problem(entry, balances):
        raise Conflict("out_of_bounds", problem)
    entry.actor = viewer.member
    save_valid(entry)
    return entry


def _bounds_problem(entry: Entry, balances: Balances) -> str | None:
    name, pool, size = entry.character.name, entry.pool, abs(entry.amount)
    balance = balances[pool.key]
    after = balance.total + entry.amount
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
