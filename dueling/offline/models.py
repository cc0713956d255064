from django.db import models

from dueling.duels.models import Duel
from dueling.offline.sent import SentDuel
from dueling.table.sides import SIDES
from larp.base.bidi import isolated
from larp.base.models import UUIDModel, Versioned
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.characters.models import Character


class TakenDuel(models.Model):
    """A referee has taken this duel on, so their phone may hold both hands while it runs."""

    duel = models.OneToOneField(Duel, models.PROTECT, related_name="taken")
    referee = models.ForeignKey(Member, models.PROTECT, related_name="+")
    # The duel's steps as the phone was given them.
    steps = models.JSONField()

    def __str__(self) -> str:
        return f"{self.duel}, on {self.referee}'s phone"


class PhoneCopy(UUIDModel, Versioned):
    """The newest revision of a duel that a phone has sent, kept whole. Its id is the phone's."""

    class State(models.TextChoices):
        COUNTED = "counted"
        CONFLICT = "conflict"
        # A referee chose something other than counting it.
        SETTLED = "settled"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    sender = models.ForeignKey(Member, models.PROTECT, related_name="+")
    # Whether the sender had no right to referee it, when it arrived.
    was_partial = models.BooleanField(default=False)
    revision = models.PositiveIntegerField()
    # A `SentDuel`, which may hold both hands.
    content = models.JSONField()
    # None if the site has no such character, as after a merge, until a referee says who it is.
    white = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    black = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    # By the site's clock. None if the phone's time could not be believed.
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    received_at = models.DateTimeField()
    state = models.CharField(max_length=8, choices=State, db_index=True)
    # It names no formula, so any referee may read it.
    message = models.TextField()
    # The duel that it went into, and its own steps when it last did.
    duel = models.ForeignKey(Duel, models.PROTECT, null=True, related_name="+")
    counted_steps = models.JSONField(null=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "phone copies"

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return " against ".join(isolated(self.name_of(side)) for side in SIDES)

    @property
    def sent(self) -> SentDuel:
        return SentDuel.from_json(self.content)

    @property
    def duelists(self) -> list[Character]:
        """Those whom the site has."""
        return [each for each in (self.white, self.black) if each]

    @property
    def is_conflict(self) -> bool:
        return self.state == self.State.CONFLICT

    def duelist(self, side: str) -> Character | None:
        return self.white if side == "white" else self.black

    def name_of(self, side: str) -> str:
        character = self.duelist(side)
        return character.name if character else str(self.content[side]["name"])
