"""Everyone's totals at once: the table of them, and setting many in one go."""

from collections.abc import Sequence
from dataclasses import dataclass

from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import check_line
from larp.base.words import counted
from larp.campaign.campaigns.models import Campaign, GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.ledger.balances import (
    Balance,
    Balances,
    balances_of_all,
    has_pool,
    pools_by_caster,
)
from larp.campaign.ledger.batch import Batch
from larp.campaign.ledger.models import BONES, FATIGUE, FULL_MANA, MANA, Pool

# The most that one request may set.
MOST_AT_ONCE = 1000


@dataclass(frozen=True)
class NewTotal:
    character: Character
    pool: str
    total: int
    # The total that its author means to replace. With None, any.
    seen: int | None = None

    @property
    def key(self) -> str:
        return cell_key(self.character, self.pool)

    def objection(self, now: int) -> str | None:
        if self.seen is None or now == self.seen:
            return None
        return f"This went from {self.seen} to {now} meanwhile. Check it, and save again."


def cell_key(character: Character, pool_key: str) -> str:
    return f"{character.uuid}.{pool_key}"


def totals_of(characters: Sequence[Character], day: GameDay) -> dict[int, dict[str, Balance]]:
    """By character pk and pool key, the balances that each one has. It checks no rights."""
    balances = balances_of_all(characters, day)
    return {each.pk: _had_by(each, balances[each.pk]) for each in characters}


def _had_by(character: Character, balances: Balances) -> dict[str, Balance]:
    has = pools_by_caster(character)
    has |= {BONES: has[FATIGUE], FULL_MANA: has[MANA]}
    return {
        key: balance
        for key, balance in balances.items()
        if has.get(key, balance.limit != 0) and has_pool(character, balance.pool)
    }


@writing()
def set_totals(viewer: Viewer, totals: Sequence[NewTotal], reason: str) -> Campaign:
    """Adjust each to its new total, or none. Raises Invalid, with each problem under its key."""
    viewer.require(Role.STAFF)
    if not reason:
        raise Invalid.field("reason", "Say why. Players will see it in their history.")
    check_line("reason", reason, 200)
    ids = {each.character.pk for each in totals}
    characters = {each.pk: each for each in viewer.campaign.characters.filter(pk__in=ids)}
    batch = Batch(viewer, characters.values())
    now = {pk: _had_by(each, batch.balances(each)) for pk, each in characters.items()}
    problems: dict[str, list[str]] = {}
    changes: dict[tuple[int | None, str], tuple[NewTotal, Balance]] = {}
    for new in totals:
        balance = now.get(new.character.pk, {}).get(new.pool)
        if balance is None:
            problems[new.key] = [f"{new.character} has no such pool."]
            continue
        character = characters[new.character.pk]
        owner = character.player_id if balance.pool.belongs_to_player else character.pk
        if (owner, new.pool) in changes:
            problems[new.key] = ["This total is given twice."]
        elif objection := new.objection(balance.total):
            problems[new.key] = [objection]
        changes[owner, new.pool] = new, balance
    for new, _ in sorted(changes.values(), key=lambda change: _turn(*change)):
        try:
            batch.set_total(characters[new.character.pk], new.pool, new.total, reason)
        except Conflict as refusal:
            problems.setdefault(new.key, [refusal.message])
    if problems:
        raise Invalid(problems)
    batch.save()
    if changes:
        viewer.audit("ledger.set", None, f"Set {counted(len(changes), 'total')}: {reason}")
    return viewer.campaign


def _turn(new: NewTotal, balance: Balance) -> int:
    """Fatigue is lowered before bones are, and any other daily pool is set after its limit."""
    if balance.pool.kind == Pool.Kind.BUILDING and new.total < balance.total:
        return 0
    return 2 if balance.pool.is_daily else 1
