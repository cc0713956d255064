from django.db import models
from django.utils import timezone

from larp.base.models import UUIDModel
from larp.campaign.characters.models import Character


class Notice(UUIDModel):
    """A sentence or two for a character's player, about something that someone else did."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="notices")
    # Named as the audit log names its actions, such as `item.received`.
    kind = models.CharField(max_length=40)
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text
