from django.db import models

from larp.campaigns.models import Event, Member
from larp.characters.models import Character
from larp.core.models import Addressable


class Attendance(Addressable):
    """A person at an event, with the character that they checked in with."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="attendances")
    member = models.ForeignKey(Member, models.PROTECT, related_name="attendances")
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="attendances")
    checked_in_at = models.DateTimeField()
    checked_out_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "member"], name="one_attendance_per_event")
        ]

    def __str__(self) -> str:
        return f"{self.member} at {self.event}"
