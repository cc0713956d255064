from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone

from larp.bidi import isolated
from larp.campaigns.models import Campaign, GameDay, Member
from larp.characters.models import Character
from larp.core.models import Addressable
from larp.core.validation import validate_one_line
from larp.ledger.models import Entry

MOST = 999


class Ritual(Addressable):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="rituals")
    name = models.CharField(max_length=80, validators=[validate_one_line])
    description = models.CharField(max_length=300, blank=True, validators=[validate_one_line])
    bones_needed = models.PositiveSmallIntegerField(
        validators=[MaxValueValidator(MOST)],
        help_text="What the casters must have available between them. It is not spent.",
    )
    fatigue_cost = models.PositiveSmallIntegerField(validators=[MaxValueValidator(MOST)])
    activations = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(MOST)],
        help_text="Uses that the leader can tick off later. 0 if it takes effect at once.",
    )
    is_cooperative = models.BooleanField("others may assist", default=False)

    class Meta:
        ordering = ["bones_needed", "name"]

    def __str__(self) -> str:
        return isolated(self.name)


class Casting(Addressable):
    class State(models.TextChoices):
        ASKED = "asked", "Waiting for consent"
        RECORDED = "recorded"
        CANCELLED = "cancelled"
        UNDONE = "undone"

    class Outcome(models.TextChoices):
        SUCCESS = "success"
        BACKLASH = "backlash"

    ritual = models.ForeignKey(Ritual, models.PROTECT, related_name="castings")
    leader = models.ForeignKey(Character, models.PROTECT, related_name="+")
    game_day = models.ForeignKey(GameDay, models.PROTECT, related_name="+")
    # As the ritual stood when it was cast, since consent may come after an edit.
    bones_needed = models.PositiveSmallIntegerField(default=0)
    activations = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField(max_length=8, choices=Outcome)
    note = models.CharField(max_length=100, blank=True, validators=[validate_one_line])
    state = models.CharField(max_length=9, choices=State, default=State.ASKED)
    entered_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    entries = models.ManyToManyField(Entry, related_name="+", blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.ritual}, led by {self.leader}"


class Share(models.Model):
    """One caster's part of the Fatigue, and whether they have agreed to it."""

    casting = models.ForeignKey(Casting, models.PROTECT, related_name="shares")
    character = models.ForeignKey(Character, models.PROTECT, related_name="shares")
    fatigue = models.PositiveSmallIntegerField()
    is_agreed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["casting", "character"], name="one_share_per_caster")
        ]

    def __str__(self) -> str:
        return f"{self.character}: {self.fatigue}"
