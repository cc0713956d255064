from collections.abc import Iterator
from datetime import datetime

from django.db import models

from larp.base.models import UUIDModel
from larp.campaign.campaigns.models import AccessKey, Event, Member
from larp.campaign.characters.models import Character


class AttendanceQuerySet(models.QuerySet["Attendance"]):
    def characters_between(self, start: datetime, end: datetime | None) -> set[int]:
        """The pks of the characters that were played on site at some time in that span."""
        stayed = self.exclude(checked_out_at__lte=start)
        # Most play one character throughout, and need not be loaded.
        simple = stayed.filter(successions=None, character__isnull=False)
        if end:
            simple = simple.filter(checked_in_at__lt=end)
        changed = stayed.filter(successions__isnull=False).prefetch_related("successions")
        return set(simple.values_list("character", flat=True)) | {
            character
            for attendance in changed
            for character, first, last in attendance.parts()
            if (end is None or first < end) and (last is None or last > start)
        }


class Attendance(UUIDModel):
    """A person at an event, with the character that they play there, or played last."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="attendances")
    member = models.ForeignKey(Member, models.PROTECT, related_name="attendances")
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="attendances")
    checked_in_at = models.DateTimeField()
    checked_out_at = models.DateTimeField(null=True)

    objects = AttendanceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "member"], name="one_attendance_per_event")
        ]

    def __str__(self) -> str:
        return f"{self.member} at {self.event}"

    @property
    def is_on_site(self) -> bool:
        return self.checked_out_at is None

    def parts(self) -> Iterator[tuple[int, datetime, datetime | None]]:
        """The pk of each character that they played, with when it came and when it left."""
        came: datetime | None = self.checked_in_at
        for succession in self.successions.all():
            yield succession.predecessor_id, came or succession.left_at, succession.left_at
            came = succession.joined_at
        if came and self.character_id:
            yield self.character_id, came, None


class Succession(models.Model):
    """A player stopped playing a character at an event.

    Its successor is the next row's predecessor or, for the last row, the check-in's character.
    """

    attendance = models.ForeignKey(Attendance, models.CASCADE, related_name="successions")
    predecessor = models.ForeignKey(Character, models.PROTECT, related_name="+")
    left_at = models.DateTimeField()
    # None until there is a successor. The check-in keeps the predecessor meanwhile.
    joined_at = models.DateTimeField(null=True)
    # Nobody chose the successor: it is their newest other character.
    is_presumed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.predecessor} left {self.attendance.event}"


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


class SignInCode(UUIDModel):
    """A short code that stands for a sign-in link once, and so is revoked with it."""

    link = models.ForeignKey(AccessKey, models.PROTECT, related_name="codes")
    code_hash = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"code {self.uuid}"
