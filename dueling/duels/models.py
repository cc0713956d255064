from uuid import uuid4

from django.db import models

from dueling.rules.status import IN_PROGRESS, Status
from dueling.table.descriptions import describe_result
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.matches.models import Match

FORMAT_VERSION = 1


class Duel(Match):
    """A stored duel between two characters.

    `settings` holds the rules' frozen `setup`, the `cards` of both grimoires, the `terms`, and the
    kind of magic that each side `draws_on`.
    """

    white = models.ForeignKey(Character, models.PROTECT, related_name="+")
    black = models.ForeignKey(Character, models.PROTECT, related_name="+")
    # Copied from the log, so that lists need not read it.
    tradition = models.CharField(max_length=200)
    status = models.CharField(max_length=16, db_index=True)
    winner = models.CharField(max_length=5, blank=True)
    is_ranked = models.BooleanField(default=False)
    in_recess = models.BooleanField(default=False)
    # When it ended. A ruling that overturns the result leaves this as it is.
    ended_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # Set while a call for a referee is unanswered.
    called_at = models.DateTimeField(null=True, blank=True)
    # The uptime at which the running clock falls.
    flag_at = models.BigIntegerField(null=True, blank=True, db_index=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.white} against {self.black}"

    @property
    def is_over(self) -> bool:
        return self.status not in IN_PROGRESS

    def duelist(self, side: str) -> Character:
        return self.white if side == "white" else self.black

    @property
    def summary(self) -> str:
        if self.in_recess:
            return "In recess"
        if not self.is_over:
            return "Mustering" if self.status == Status.MUSTER else "In play"
        victor = {"white": self.white.name, "black": self.black.name}.get(self.winner)
        return describe_result(self.status, victor)


class ResultsMark(models.Model):
    """A token that changes with a campaign's ranked results, so ratings can stay in memory."""

    campaign = models.OneToOneField(Campaign, models.PROTECT, related_name="+")
    # Random, since a count could come round again after a rollback or a restore.
    value = models.UUIDField()

    def __str__(self) -> str:
        return str(self.value)

    @classmethod
    def renew(cls, campaign_id: int) -> None:
        cls.objects.update_or_create(campaign_id=campaign_id, defaults={"value": uuid4()})
