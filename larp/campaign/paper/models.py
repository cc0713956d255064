from django.db import models
from django.utils import timezone

from larp.base.models import UUIDModel
from larp.campaign.campaigns.models import Event, GameDay, Member
from larp.campaign.characters.models import Character
from larp.campaign.ledger.models import Pool, Stock


class Printout(models.Model):
    """The version of one of a character's papers that was printed last."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="printouts")
    key = models.CharField(max_length=60)
    fingerprint = models.CharField(max_length=64)
    printed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "key"], name="one_printout_per_paper")
        ]

    def __str__(self) -> str:
        return f"{self.key} of {self.character}"


class PrintRun(UUIDModel):
    """What one press of a print button asked for, so that it can be opened again after a jam."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="+")
    title = models.CharField(max_length=200)
    parts = models.JSONField()
    # The keys of the papers, by the id of their character.
    papers = models.JSONField()
    made_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title


class Tally(models.Model):
    """What a card shows as used of a daily pool or a stock, or as left of a lasting pool.

    The ledger has what it changed.
    """

    class Side(models.TextChoices):
        PAPER = "paper"
        PHONE = "phone"
        # The card's number is the whole of it, staff's corrections included.
        TOTAL = "total"

    game_day = models.ForeignKey(GameDay, models.PROTECT, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="tallies")
    pool = models.ForeignKey(Pool, models.PROTECT, null=True, blank=True, related_name="+")
    stock = models.ForeignKey(Stock, models.PROTECT, null=True, blank=True, related_name="+")
    paper = models.PositiveIntegerField()
    # Empty until staff settle it. Meanwhile the higher of the two counts.
    stands = models.CharField(max_length=8, choices=Side, blank=True)
    counted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [
            models.UniqueConstraint(
                fields=["game_day", "character", "pool"], name="one_tally_per_pool_and_day"
            ),
            models.UniqueConstraint(
                fields=["game_day", "stock"], name="one_tally_per_stock_and_day"
            ),
            models.CheckConstraint(
                condition=models.Q(pool=None) ^ models.Q(stock=None), name="tally_has_one_subject"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.paper} {self.pool or self.stock} of {self.character}"
