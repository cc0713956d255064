from django.db import models

from larp.campaigns.models import AccessKey, Event, Member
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

    @property
    def is_on_site(self) -> bool:
        return self.checked_out_at is None


class Handover(models.Model):
    """A paper crossed the desk. The newest row for a paper says what its player holds.

    Undoing a check-in deletes its rows, which leaves them holding what they came with.
    """

    attendance = models.ForeignKey(Attendance, models.CASCADE, related_name="handovers")
    character = models.ForeignKey(Character, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=16)
    key = models.CharField(max_length=60)
    label = models.CharField(max_length=120)
    # Empty when the paper was taken back.
    fingerprint = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"{self.label} of {self.character}"


class SignInCode(Addressable):
    """A short code that stands for a sign-in link once, and so is revoked with it."""

    link = models.ForeignKey(AccessKey, models.PROTECT, related_name="codes")
    code_hash = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"code {self.uuid}"
