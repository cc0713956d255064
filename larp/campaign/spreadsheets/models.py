from django.db import models

from larp.campaign.campaigns.models import Campaign


class RememberedMatch(models.Model):
    """What staff said in an import, so that the next one need not ask."""

    class Kind(models.TextChoices):
        # Where a heading's column goes.
        COLUMN = "column"
        # The answer to a question about a word.
        WORD = "word"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    key = models.CharField(max_length=400)
    answer = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "kind", "key"], name="one_match_per_key")
        ]

    def __str__(self) -> str:
        return f"{self.key}={self.answer}"
