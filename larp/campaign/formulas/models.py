from django.db import models

from larp.base.bidi import isolated
from larp.base.names import SortKeyField
from larp.base.validation import validate_one_line
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.characters.models import Character

CARD_FIELDS = ("code", "name", "movement", "cost", "limit", "type", "rarity", "icon", "flavour")


class Formula(models.Model):
    """A summon that can be fielded in a duel."""

    class Rarity(models.TextChoices):
        COMMON = "common"
        UNCOMMON = "uncommon"
        RARE = "rare"
        LEGENDARY = "legendary"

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

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def is_common(self) -> bool:
        return self.rarity == self.Rarity.COMMON

    def card(self) -> dict[str, object]:
        """All that is printed on it."""
        return {name: getattr(self, name) for name in CARD_FIELDS}


class Version(models.Model):
    """A formula as staff made or changed it. A starter's first version has no row."""

    formula = models.ForeignKey(Formula, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    # The card that it replaced. Empty for the first version.
    before = models.JSONField(default=dict)
    card = models.JSONField()
    note = models.CharField(max_length=200, blank=True)
    made_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["formula", "number"], name="one_version_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.card['name']}, version {self.number}"

    @property
    def changes(self) -> list[tuple[str, object, object]]:
        """The name, the old value and the new value of each field that the erratum changed."""
        pairs = ((name, self.before[name], self.card[name]) for name in CARD_FIELDS)
        return [each for each in pairs if each[1] != each[2]] if self.before else []


class Grant(models.Model):
    """A character has learned a formula. Common formulas need no grant."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="grants")
    formula = models.ForeignKey(Formula, models.PROTECT, related_name="grants")
    source = models.CharField("where it came from", max_length=120, validators=[validate_one_line])
    granted_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "formula"], name="one_grant_per_formula")
        ]

    def __str__(self) -> str:
        return f"{self.character} knows {self.formula}"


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
