"""What a character brings to a duel, read from their sheet. The sheet is never written to."""

from collections.abc import Iterable
from decimal import Decimal

from dueling import rules
from larp.characters.models import Character
from larp.core.refusals import Invalid
from larp.grimoire.models import Formula
from larp.ledger.balances import Balances
from larp.ledger.models import BONES, FULL_MANA

DRAWS_ON = ("bones", "mana")


def possible_pools(character: Character, balances: Balances, mana_rate: Decimal) -> dict[str, int]:
    """The pool that each kind of magic would give, however tired the character is."""
    pools = {}
    if character.is_ritualist:
        pools["bones"] = balances[BONES].total
    if character.is_mana_caster:
        pools["mana"] = int(balances[FULL_MANA].total * mana_rate)
    return pools


def chosen_pool(character: Character, pools: dict[str, int], choice: str, field: str) -> int:
    """With no choice made, the larger. Someone who casts nothing has none."""
    if choice and choice not in pools:
        raise Invalid.field(field, f"{character} has no {choice} to duel with.")
    return pools[choice] if choice else max(pools.values(), default=0)


def duelist(pool: int, formulas: Iterable[Formula]) -> rules.Duelist:
    grimoire = {
        each.code: rules.Formula(
            each.code, rules.Movement.parse(each.movement), each.cost, each.limit, each.name
        )
        for each in formulas
    }
    return rules.Duelist(pool, grimoire)
