from django.db import models

from larp.arena.rules.classic import Build
from larp.base.bidi import isolated
from larp.base.models import AppendOnly, UUIDModel, Versioned
from larp.base.validation import validate_one_line
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character

LONGEST_NAME = 30


class HouseNumbers(Versioned):
    """The arena's numbers in one campaign. With no row, all are the usual ones."""

    campaign = models.OneToOneField(Campaign, models.PROTECT, related_name="+")
    # Only those that differ from the usual.
    settings = models.JSONField(default=dict)
    # Counts the changes, so that a stale form overwrites nothing.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = "set of arena numbers"
        verbose_name_plural = "sets of arena numbers"

    def __str__(self) -> str:
        return f"The arena of {self.campaign}"


class UnlockableType(UUIDModel, Versioned):
    """A type of Bogle that staff made, which only those who are granted it may adopt."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="unlockable_types")
    # Its name, role, look and figures, by the names of `unlockables.FIELDS`.
    details = models.JSONField()
    revision = models.PositiveIntegerField(default=0)
    holders = models.ManyToManyField(Character, related_name="unlocked_types")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return isolated(str(self.details["name"]))


class RuneHolding(models.Model):
    """The copies of one rune that staff have awarded to a character."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="rune_holdings")
    rune = models.CharField(max_length=16)
    copies = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "rune"], name="one_holding_per_rune")
        ]

    def __str__(self) -> str:
        return f"{self.copies} {self.rune}"


class Fighter(UUIDModel):
    """What Bogles and Classic fighters share: an owner, a name and a record."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="fighters")
    name = models.CharField(max_length=LONGEST_NAME, validators=[validate_one_line])
    is_retired = models.BooleanField(default=False)
    experience = models.PositiveIntegerField(default=0)
    battles = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    knockouts_dealt = models.PositiveIntegerField(default=0)
    knockouts_suffered = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return isolated(self.name)


class Bogle(Fighter):
    # The key of a built-in type, or else empty.
    built_in = models.CharField(max_length=16, blank=True)
    unlockable = models.ForeignKey(
        UnlockableType, models.PROTECT, null=True, blank=True, related_name="bogles"
    )


class ClassicFighter(Fighter):
    race = models.CharField(max_length=16)
    calling = models.CharField("class", max_length=16)
    # Points moved from Dex to Con, or the other way if negative.
    moved = models.SmallIntegerField(default=0)
    con_raises = models.PositiveSmallIntegerField(default=0)
    dex_raises = models.PositiveSmallIntegerField(default=0)
    coins = models.PositiveIntegerField(default=0)
    weapon = models.CharField(max_length=16, default="fists")
    armour = models.CharField(max_length=16, blank=True)
    shield = models.CharField(max_length=16, blank=True)

    @property
    def build(self) -> Build:
        raises, gear = (self.con_raises, self.dex_raises), (self.weapon, self.armour, self.shield)
        return Build(self.race, self.calling, self.moved, *raises, *gear)


class Purchase(AppendOnly):
    fighter = models.ForeignKey(ClassicFighter, models.PROTECT, related_name="purchases")
    item = models.CharField(max_length=16)
    coins = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fighter", "item"], name="one_of_each_item")]

    def __str__(self) -> str:
        return self.item


class Credit(AppendOnly):
    """What one battle earned one fighter."""

    fighter = models.ForeignKey(Fighter, models.PROTECT, related_name="credits")
    # Battles belong to `larp.arena.battles`, which is above this app.
    battle = models.UUIDField()
    experience = models.PositiveIntegerField()
    coins = models.PositiveIntegerField()
    # A Classic fighter has no levels, and stays at 1.
    level_before = models.PositiveSmallIntegerField(default=1)
    level_after = models.PositiveSmallIntegerField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["battle", "fighter"], name="one_credit_per_battle")
        ]

    def __str__(self) -> str:
        return f"{self.experience} experience for {self.fighter}"
