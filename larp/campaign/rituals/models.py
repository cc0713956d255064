from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone

from larp.base.models import UUIDModel
from larp.base.validation import validate_one_line
from larp.base.words import counted
from larp.campaign.campaigns.models import Campaign, GameDay, Member
from larp.campaign.characters.models import Character
from larp.campaign.learning.models import Ability
from larp.campaign.ledger.models import Entry

MOST = 999


class Ritual(Ability):
    kind = "ritual"
    CARD = (*Ability.CARD, "bones_needed", "fatigue_cost", "activations", "is_cooperative")
    BOOK = "rituals"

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
        ordering = ["bones_needed", "sort_key"]

    def suits(self, character: Character) -> bool:
        return character.is_ritualist

    def terms(self, campaign: Campaign) -> str:
        gives = f", gives {counted(self.activations, 'activation')}" if self.activations else ""
        return (
            f"Needs {self.bones_needed} {campaign.bones_term}, "
            f"costs {self.fatigue_cost} {campaign.fatigue_term}{gives}."
            f"{' Others may assist.' if self.is_cooperative else ''}"
        )


class Casting(UUIDModel):
    class State(models.TextChoices):
        ASKED = "asked", "Waiting for consent"
        RECORDED = "recorded"
        CANCELLED = "cancelled"
        UNDONE = "undone"
        # Its game day ended first. It is stored as asked until someone clears it away.
        LAPSED = "lapsed"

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

    @property
    def lapse_in_words(self) -> str:
        ending = f"{self.game_day} ended" if self.game_day.event else "the first event opened"
        return f"{self}, lapsed when {ending}. Nobody was charged."

    def state_on(self, today: GameDay) -> "Casting.State":
        has_lapsed = self.state == self.State.ASKED and self.game_day_id != today.pk
        return self.State.LAPSED if has_lapsed else self.State(self.state)


class Share(models.Model):
    """One caster's part of the Fatigue, and whether they have agreed to it."""

    casting = models.ForeignKey(Casting, models.PROTECT, related_name="shares")
    character = models.ForeignKey(Character, models.PROTECT, related_name="shares")
    fatigue = models.PositiveSmallIntegerField()
    is_agreed = models.BooleanField(default=False)
    # The author of the Fatigue's entry.
    agreed_by = models.ForeignKey(
        Member, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["casting", "character"], name="one_share_per_caster")
        ]

    def __str__(self) -> str:
        return f"{self.character}: {self.fatigue}"
