from django.db import models

from larp.base.names import SortKeyField
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.learning.models import Learnable

CARD_FIELDS = ("code", "name", "movement", "cost", "limit", "type", "rarity", "icon", "flavour")


class Formula(Learnable):
    """A summon that can be fielded in a duel."""

    class Rarity(models.TextChoices):
        COMMON = "common"
        UNCOMMON = "uncommon"
        RARE = "rare"
        LEGENDARY = "legendary"

    kind = "formula"
    CARD = CARD_FIELDS
    COMMON = models.Q(rarity=Rarity.COMMON)
    BOOK = "grimoire"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="formulas")
    code = models.CharField(max_length=4)
    name = models.CharField(max_length=40)
    sort_key = SortKeyField()
    movement = models.CharField(max_length=64)
    cost = models.PositiveSmallIntegerField()
    limit = models.PositiveSmallIntegerField()
    type = models.CharField(max_length=30)
    rarity = models.CharField(max_length=16, choices=Rarity)
    icon = models.CharField(max_length=60)
    flavour = models.TextField(blank=True)

    class Meta:
        ordering = ["cost", "sort_key"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "code"], name="one_formula_per_code")
        ]

    @property
    def is_common(self) -> bool:
        return self.rarity == self.Rarity.COMMON

    @property
    def reference(self) -> str:
        return self.code

    @property
    def mention(self) -> str:
        return f"the {self}"


class Sighting(models.Model):
    """A character faced a formula in one duel. They know of it, but cannot cast it."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="+", db_index=False)
    opponent = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # The duel's uuid. Duels are a layer above.
    contest = models.UUIDField()
    code = models.CharField(max_length=4)
    # Empty for a formula that came in an imported record.
    formula = models.ForeignKey(Formula, models.PROTECT, null=True, related_name="+")
    # As it was met, whatever errata follow.
    card = models.JSONField()
    met_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["character", "contest", "code"], name="one_sighting_per_duel"
            )
        ]

    def __str__(self) -> str:
        return f"{self.character} faced {self.code}"
