from django.db import models
from django.utils import timezone

from larp.campaigns.models import Event, GameDay, Member
from larp.characters.models import Character
from larp.core.models import Addressable
from larp.ledger.models import Pool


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


class PrintRun(Addressable):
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
    """How much of a daily pool a paper card shows as used. The ledger holds what that changed."""

    class Side(models.TextChoices):
        PAPER = "paper"
        PHONE = "phone"

    game_day = models.ForeignKey(GameDay, models.PROTECT, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.PROTECT, related_name="tallies")
    pool = models.ForeignKey(Pool, models.PROTECT, related_name="+")
    paper = models.PositiveIntegerField()
    # Empty until staff settle it. Meanwhile the higher of the two counts.
    stands = models.CharField(max_length=8, choices=Side, blank=True)
    counted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [
            models.UniqueConstraint(
                fields=["game_day", "character", "pool"], name="one_tally_per_pool_and_day"
            )
        ]

    def __str__(self) -> str:
        return f"{self.paper} {self.pool} of {self.character}"
