from django.db import models

from larp.base.models import AppendOnly, UUIDModel
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.matches import steps


class Match(UUIDModel):
    """A game stored as a log, with the settings that it froze when it began."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    # Of the JSON in `settings` and in each action.
    format_version = models.PositiveSmallIntegerField()
    settings = models.JSONField()
    started_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return str(self.uuid)


class Action(AppendOnly):
    """One step: what was asked for, and what came of it under the rules of that day."""

    UNDO = steps.UNDO

    match = models.ForeignKey(Match, models.PROTECT, related_name="actions", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    data = models.JSONField()
    effects = models.JSONField()
    # Said at the table, such as an offer. It changes no position, and is never undone.
    is_aside = models.BooleanField(default=False)
    actor = models.ForeignKey(Member, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    # For a game whose state is too large to keep in `effects`, which are all read with the log.
    # It is JSON kept as text, since PostgreSQL would reorder the keys.
    state = models.TextField(blank=True, default="")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_action_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.kind}"


class Uptime(models.Model):
    """The one row that game clocks are read from. See `larp.campaign.matches.uptime`."""

    milliseconds = models.BigIntegerField(default=0)
    ticked_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.milliseconds} ms"
