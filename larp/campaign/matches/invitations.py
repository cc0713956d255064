from collections.abc import Collection

from django.db import models

from larp.base.models import UUIDModel
from larp.base.refusals import Conflict, Invalid
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters
from larp.campaign.notices.services import notify


class Invitation(UUIDModel):
    """Who challenges whom, and who has accepted what. Each game adds its own terms."""

    class State(models.TextChoices):
        PENDING = "pending"
        OPENED = "opened"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        # By a referee.
        CANCELLED = "cancelled"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    challenger = models.ForeignKey(Character, models.PROTECT, related_name="+")
    challenged = models.ForeignKey(Character, models.PROTECT, related_name="+")
    state = models.CharField(max_length=16, choices=State, default=State.PENDING, db_index=True)
    # A pairing that a referee made, on terms that need no acceptance.
    is_arranged = models.BooleanField(default=False)
    # Counts the times that terms were set. 0 until they first are.
    revision = models.PositiveIntegerField(default=0)
    # The version of the terms that each has accepted. Any other version needs accepting again.
    challenger_accepted = models.CharField(max_length=32, blank=True)
    challenged_accepted = models.CharField(max_length=32, blank=True)
    issued_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.challenger}'s challenge to {self.challenged}"

    @property
    def is_pending(self) -> bool:
        return self.state == self.State.PENDING

    @property
    def is_agreed(self) -> bool:
        """Whether both accepted one version. Only its game knows if that is still the newest."""
        return self.is_arranged or "" != self.challenger_accepted == self.challenged_accepted

    @property
    def parties(self) -> tuple[Character, Character]:
        return self.challenged, self.challenger

    @property
    def issuer(self) -> Character:
        return self.challenger

    def require_new(self, section: str) -> None:
        """Check a challenge before it is first saved. `section` is the menu's name for its game."""
        pair = first, second = self.challenger, self.challenged
        if share_a_player(first, second):
            raise Invalid.field("challenged", "Nobody can challenge a character of their own.")
        pending = type(self)._default_manager.filter(state=self.State.PENDING, is_arranged=False)
        if pending.filter(challenger__in=pair, challenged__in=pair).exists():
            raise Conflict(
                "already_challenged",
                f"A challenge between {first} and {second} is already waiting, under {section}.",
            )

    def require_pending(self) -> None:
        if not self.is_pending:
            raise Conflict("not_pending", f"That challenge has already been {self.state}.")

    def accepted_by(self, party: Character) -> str:
        is_challenger = party.pk == self.challenger_id
        return self.challenger_accepted if is_challenger else self.challenged_accepted

    def accept(self, party: Character, version: str) -> None:
        if party.pk == self.challenger_id:
            self.challenger_accepted = version
        else:
            self.challenged_accepted = version

    def revise(self) -> None:
        self.revision += 1
        self.challenger_accepted = self.challenged_accepted = ""

    def call_off(self, viewer: Viewer, speaking_for: Collection[Character]) -> None:
        """End a challenge: its issuer withdraws, the other declines, and a referee cancels."""
        if not speaking_for:
            self.state, deed = self.State.CANCELLED, f"{viewer.member} cancelled"
        elif self.issuer in speaking_for:
            self.state, deed = self.State.WITHDRAWN, f"{self.issuer} withdrew"
        else:
            self.state, deed = self.State.DECLINED, f"{next(iter(speaking_for))} declined"
        # A tournament takes its own pairings back, and shows the new ones.
        if not self.is_arranged:
            news = f"{deed} the challenge between {self.challenger} and {self.challenged}."
            for party in self.parties:
                notify(viewer, party, f"challenge.{self.state}", news)


def share_a_player(first: Character, second: Character) -> bool:
    return first == second or (first.player_id is not None and first.player_id == second.player_id)


def opponents(viewer: Viewer) -> models.QuerySet[Character]:
    return fellow_characters(viewer).exclude(player=viewer.member)


def require_challengeable(viewer: Viewer, character: Character, field: str) -> Character:
    """The character, read afresh, if the viewer may name them in a challenge."""
    fresh = fellow_characters(viewer).filter(pk=character.pk).first()
    if fresh is None:
        raise Invalid.field(field, "Choose an active character of this campaign.")
    return fresh
