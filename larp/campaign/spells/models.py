from collections.abc import Sequence
from typing import Any

from django.core.validators import MaxValueValidator
from django.db import models

from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.learning.models import Ability
from larp.campaign.ledger.balances import pools_by_caster
from larp.campaign.ledger.models import Pool

HIGHEST_COST = 999


class Spell(Ability):
    kind = "spell"
    CARD = (*Ability.CARD, "cost", "pool")
    BOOK = "spell book"
    RELATED = ("pool",)

    cost = models.PositiveSmallIntegerField(validators=[MaxValueValidator(HIGHEST_COST)])
    pool = models.ForeignKey(Pool, models.PROTECT, related_name="spells", verbose_name="paid in")

    class Meta:
        ordering = ["cost", "sort_key"]

    def card(self) -> dict[str, Any]:
        return super().card() | {"pool": self.pool.key}

    def suits(self, character: Character) -> bool:
        return pools_by_caster(character).get(self.pool.key, True)

    def terms(self, campaign: Campaign) -> str:
        return f"Costs {self.cost} {self.pool}." if self.cost else "Costs nothing."

    def problems(self, catalogue: Sequence[Any]) -> dict[str, list[str]]:
        if spell_pools(self.campaign).filter(pk=self.pool_id or 0).exists():
            return {}
        return {"pool": ["Choose a pool that players may spend."]}


def spell_pools(campaign: Campaign) -> models.QuerySet[Pool]:
    """The pools that a spell may be paid from."""
    open_to_players = campaign.pools.filter(is_hidden=False, players_may_spend=True)
    return open_to_players.exclude(kind=Pool.Kind.LIMIT)
