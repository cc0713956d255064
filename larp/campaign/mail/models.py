from uuid import UUID

from django.db import models
from django.utils import timezone

from larp.base.models import Site, UUIDModel
from larp.campaign.campaigns.models import Campaign, Member


class Reason(models.TextChoices):
    SIGN_IN = "sign_in", "Sign-in link"
    APPROVED = "approved", "Approval"
    GIVEN_A_PLACE = "given_a_place", "A place from the waiting list"
    ANSWERS_RELEASED = "answers_released", "Released answers"
    REGISTRATION_CLOSES = "registration_closes", "Reminder to register"
    BGAS_CLOSE = "bgas_close", "Reminder of a deadline"
    NEWS = "news", "News"
    TEST = "test", "Test"


class Channel(models.TextChoices):
    EMAIL = "email"
    DISCORD = "discord"


def present_generation() -> UUID:
    return Site.get().generation


class Message(UUIDModel):
    """An email or a post on Discord. A member's address is looked up only as it is sent."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"
        DISMISSED = "dismissed"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    channel = models.CharField(max_length=8, choices=Channel)
    reason = models.CharField(max_length=24, choices=Reason)
    member = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    # Where a test email goes, which has no member.
    test_address = models.EmailField(blank=True)
    # Public words: the news itself, or the name of what an email is about.
    text = models.TextField(blank=True)
    # The site's when it was queued. A restore replaces that, and so stops this being sent again.
    generation = models.UUIDField()
    state = models.CharField(max_length=9, choices=State, default=State.WAITING)
    queued_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=0)
    # Always in our own words, since a server's may repeat an address or a password.
    problem = models.CharField(max_length=200, blank=True)
    # When the sign-in link in it was followed.
    used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["state", "campaign"])]

    def __str__(self) -> str:
        return f"{self.channel} {self.uuid}"

    @property
    def can_retry(self) -> bool:
        is_worth_sending = self.reason != Reason.SIGN_IN and timezone.now() < self.expires_at
        return self.state == self.State.FAILED and is_worth_sending


class OptOut(models.Model):
    """The member wants no email. Twins who are merged may leave two rows."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"no email for {self.member}"


class LinkRequest(models.Model):
    """Someone asked for a sign-in link. What they typed, and from where, is kept only as hashes."""

    address_hash = models.CharField(max_length=64)
    caller_hash = models.CharField(max_length=64)
    generation = models.UUIDField()
    asked_at = models.DateTimeField(default=timezone.now)
    is_answered = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"a request at {self.asked_at}"
