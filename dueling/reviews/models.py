from uuid import UUID

from django.db import models

from dueling.topics import DUELS
from larp.base.models import UUIDModel, Versioned
from larp.campaign.campaigns.models import Member
from larp.campaign.matches.models import Match


class Review(UUIDModel, Versioned):
    """What the engine made of a finished duel or practice, for those who may see certain hands.

    Two viewpoints never share one, even if they come to the same formulas: finding it ready
    would tell that the other side had held nothing more.
    """

    match = models.ForeignKey(Match, models.PROTECT, related_name="+", db_index=False)
    # The sides whose whole grimoires it uses, with a space between.
    open_hands = models.CharField(max_length=11, blank=True)
    # Of all that it was worked out from. A duel that has changed since no longer matches.
    digest = models.CharField(max_length=64)
    # One for each position done so far, from the last backwards, as `questions` gives them.
    findings = models.JSONField(default=list, blank=True)
    asked_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    # When its next step is to be taken. Empty once it is ready, or has been given up.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # How often its next step has been begun.
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "open_hands"], name="one_review_per_viewpoint")
        ]

    def __str__(self) -> str:
        return f"A review of {self.match}"

    @property
    def has_failed(self) -> bool:
        return self.due_at is None and self.tries > 0


def review_topic(match_id: UUID) -> str:
    # The feed stores 40 characters.
    return f"{DUELS}-r{match_id.hex}"
