from django.db import models

from larp.campaign.campaigns.models import Member


class Progress(models.Model):
    """How far a member has come in one lesson."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    # A basic lesson's key, or a formula's code.
    lesson = models.CharField(max_length=16)
    # The formula's, when the lesson was taken. After errata to it, the lesson starts afresh.
    movement = models.CharField(max_length=64, blank=True)
    steps_done = models.PositiveSmallIntegerField()
    is_finished = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "lesson"], name="one_progress_per_lesson")
        ]

    def __str__(self) -> str:
        return f"{self.member} in the lesson {self.lesson}"
