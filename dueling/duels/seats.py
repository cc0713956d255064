"""What a character brings to a duel, read from their sheet. The sheet is never written to."""

from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal

from dueling import rules
from dueling.duels.terms import Terms
from larp.base.refusals import Invalid
from larp.campaign.characters.models import Character
from larp.campaign.events.days import current_day
from larp.campaign.formulas.models import Formula
from larp.campaign.ledger.balances import Balances, balances_of
from larp.campaign.ledger.models import BONES, FULL_MANA

DRAWS_ON = ("bones", "mana")


@dataclass(frozen=True)
class Seat:
    character: Character
    # "bones" or "mana". Empty for one who casts nothing.
    draws_on: str
    # Before levelling, and before the tradition's base.
    pool: int


def seat(character: Character, draws_on: str = "", field: str = "draws_on") -> Seat:
    """Seat a character with the chosen pool, or else the larger. A refusal names `field`."""
    campaign = character.campaign
    balances = balances_of(character, current_day(campaign))
    pools = possible_pools(character, balances, campaign.mana_rate)
    if draws_on and draws_on not in pools:
        raise Invalid.field(field, f"{character} has no {draws_on} to duel with.")
    kind = draws_on or max(pools, key=pools.__getitem__, default="")
    return Seat(character, kind, pools.get(kind, 0))


def possible_pools(character: Character, balances: Balances, mana_rate: Decimal) -> dict[str, int]:
    """The pool that each kind of magic would give, however tired the character is."""
    pools = {}
    if character.is_ritualist:
        pools["bones"] = balances[BONES].total
    if character.is_mana_caster:
        pools["mana"] = int(balances[FULL_MANA].total * mana_rate)
    return pools


def duelist(pool: int, formulas: Collection[Formula], terms: Terms) -> rules.Duelist:
    grimoire = {
        each.code: rules.Formula(
            each.code, rules.Movement.parse(each.movement), each.cost, each.limit, each.name
        )
        for each in formulas
    }
    return rules.Duelist(pool, grimoire, frozenset(f.code for f in formulas if terms.bans(f)))
