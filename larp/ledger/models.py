from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone

from larp.campaigns.models import Campaign, GameDay, Member
from larp.characters.models import Character
from larp.core.models import Addressable, AppendOnly
from larp.core.validation import validate_one_line

LARGEST_TOTAL = 1_000_000

BONES = "bones"
FATIGUE = "fatigue"
FULL_MANA = "full-mana"
MANA = "mana"


class Pool(models.Model):
    """Something that characters have an amount of.

    A lasting pool is the sum of all its entries. A daily pool counts only today's, and stays
    between nought and its limit, which is a lasting pool: Fatigue under bones, mana under full
    mana.
    """

    class Kind(models.TextChoices):
        LASTING = "lasting", "Lasts, and players spend it (like silver)"
        DRAINING = "draining", "Refills each game day (like mana)"
        BUILDING = "building", "Builds up, and clears each game day (like Fatigue)"
        LIMIT = "limit", "Bounds a daily pool, and is never spent (like bones)"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="pools")
    key = models.SlugField()
    name = models.CharField(max_length=40, validators=[validate_one_line])
    kind = models.CharField(max_length=16, choices=Kind)
    limit = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="bounded"
    )
    starting_amount = models.PositiveIntegerField(
        default=0, validators=[MaxValueValidator(LARGEST_TOTAL)]
    )

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_pool_per_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_daily(self) -> bool:
        return self.limit_id is not None

    @property
    def spend_sign(self) -> int:
        """Which way a spend moves the total."""
        return 1 if self.kind == self.Kind.BUILDING else -1


class Entry(Addressable, AppendOnly):
    class Kind(models.TextChoices):
        SPEND = "spend"
        ADJUSTMENT = "adjustment"
        REVERSAL = "reversal"

    character = models.ForeignKey(Character, models.PROTECT, related_name="entries")
    pool = models.ForeignKey(Pool, models.PROTECT, related_name="+", db_index=False)
    game_day = models.ForeignKey(GameDay, models.PROTECT, related_name="+", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.IntegerField()
    reason = models.CharField(max_length=200, blank=True, validators=[validate_one_line])
    actor = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    reverses = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="reversal"
    )

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["character", "pool", "game_day", "amount"])]
        constraints = [
            models.CheckConstraint(condition=~models.Q(amount=0), name="entry_changes_something")
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} {self.pool}"

    @property
    def is_reversed(self) -> bool:
        return hasattr(self, "reversal")
