from datetime import datetime, timedelta

from django.core.validators import MaxLengthValidator
from django.db import models
from django.utils import timezone

from larp.base.bidi import isolated
from larp.base.models import UUIDModel
from larp.base.validation import name_key, validate_one_line
from larp.campaign.campaigns.models import AccessKey, Campaign, Member
from larp.campaign.characters.models import Character
from larp.campaign.fields.models import Field

LONGEST_NOTE = 2000
# What an applicant types, beside the campaign's own fields.
DETAILS = ("player_name", "email", "character_name", "caster")
# How long an application outlasts its last change. One that waits for staff is always kept.
DRAFT_LIFE, SENT_LIFE = timedelta(days=30), timedelta(days=90)


class JoinLink(UUIDModel):
    """Whoever has its secret may apply. A `Revocation` with its id closes it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    secret_hash = models.CharField(max_length=64, unique=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"join link {self.uuid}"


def _lapsed() -> models.Q:
    now, state = timezone.now(), Application.State
    abandoned = models.Q(state=state.DRAFT, changed_at__lt=now - DRAFT_LIFE)
    return abandoned | (models.Q(changed_at__lt=now - SENT_LIFE) & ~models.Q(state=state.WAITING))


class ApplicationQuerySet(models.QuerySet["Application"]):
    def kept(self) -> "ApplicationQuerySet":
        return self.exclude(_lapsed())

    def lapsed(self) -> "ApplicationQuerySet":
        return self.filter(_lapsed())


class Application(UUIDModel):
    """A character that someone asks to play. Until it is approved, nothing else knows of it."""

    class State(models.TextChoices):
        DRAFT = "draft", "Not sent yet"
        WAITING = "waiting", "Waiting for staff"
        # Sent back by staff, or taken back by its applicant.
        RETURNED = "returned", "Back with the applicant"
        APPROVED = "approved"
        TURNED_DOWN = "turned_down", "Turned down"

    # Those that have been sent, and are not decided.
    OPEN = (State.WAITING, State.RETURNED)

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    secret_hash = models.CharField(max_length=64, unique=True)
    state = models.CharField(max_length=16, choices=State, default=State.DRAFT)
    # Rises with every change, so that staff decide only on what they saw.
    revision = models.PositiveIntegerField(default=0)
    # Set if a member who was signed in applied. They are asked only about the character.
    member = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    player_name = models.CharField(max_length=80, blank=True, validators=[validate_one_line])
    # Private, as a member's is.
    email = models.EmailField(blank=True)
    character_name = models.CharField(max_length=80, blank=True, validators=[validate_one_line])
    caster = models.CharField(
        max_length=16, choices=Character.Caster, default=Character.Caster.RITUALIST
    )
    # Pairs of a skill's id and a rank, in the order in which they were chosen.
    skills = models.JSONField(default=list, blank=True)
    # What they cost when it was sent.
    price = models.PositiveIntegerField(default=0)
    note = models.TextField(blank=True, validators=[MaxLengthValidator(LONGEST_NOTE)])
    changed_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, blank=True)
    character = models.ForeignKey(
        Character, models.PROTECT, null=True, blank=True, related_name="+"
    )
    # The sign-in link that the applicant's own link opens. Only a new player's has one.
    key = models.ForeignKey(AccessKey, models.SET_NULL, null=True, blank=True, related_name="+")

    objects = ApplicationQuerySet.as_manager()

    class Meta:
        ordering = ["sent_at", "id"]

    def __str__(self) -> str:
        return isolated(self.character_name) if self.character_name else "An application"

    @property
    def player_key(self) -> str:
        return name_key(self.player_name)

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING

    @property
    def is_editable(self) -> bool:
        return self.state in (self.State.DRAFT, self.State.RETURNED)

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN

    @property
    def is_decided(self) -> bool:
        return self.state in (self.State.APPROVED, self.State.TURNED_DOWN)

    @property
    def kept_until(self) -> datetime | None:
        if self.state == self.State.WAITING:
            return None
        return self.changed_at + (DRAFT_LIFE if self.state == self.State.DRAFT else SENT_LIFE)

    def mark_changed(self) -> None:
        self.revision += 1
        self.changed_at = timezone.now()


class Answer(models.Model):
    """What an applicant put in one of the campaign's fields."""

    application = models.ForeignKey(Application, models.CASCADE, related_name="answers")
    field = models.ForeignKey(Field, models.PROTECT, related_name="+")
    # As `kinds.clean` gives it for the kind that the field had then, and in words.
    kind = models.CharField(max_length=16)
    value = models.JSONField()
    text = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["application", "field"], name="one_answer_per_field")
        ]

    def __str__(self) -> str:
        return f"An answer to {self.field}"
