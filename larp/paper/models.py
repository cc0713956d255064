from django.db import models
from django.utils import timezone

from larp.characters.models import Character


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
