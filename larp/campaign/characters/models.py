from django.core.validators import MaxLengthValidator
from django.db import models

from larp.base.bidi import isolated
from larp.base.models import UUIDModel
from larp.base.names import SortKeyField
from larp.base.validation import validate_one_line
from larp.campaign.campaigns.models import Campaign, Member

LONGEST_NOTE = 10_000
# The fields of a character that staff set. The service, the form and the API all read this list.
# The API shows each of them, but for the notes, to anyone who may see the sheet.
DETAILS = ("name", "player", "caster", "status", "cabal", "may_lead", "player_notes", "staff_notes")


class Cabal(UUIDModel):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="cabals")
    name = models.CharField(max_length=80, validators=[validate_one_line])
    name_key = models.TextField(editable=False)
    sort_key = SortKeyField()
    is_secret = models.BooleanField(
        "secret", default=False, help_text="Known only to staff and to its own members."
    )

    class Meta:
        ordering = ["sort_key"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "name_key"], name="one_cabal_per_name")
        ]

    def __str__(self) -> str:
        return isolated(self.name)


class Character(UUIDModel):
    class Caster(models.TextChoices):
        RITUALIST = "ritualist"
        MANA = "mana", "Mana caster"
        BOTH = "both", "Ritualist and mana caster"
        NONE = "none", "Not a caster"

    class Status(models.TextChoices):
        ACTIVE = "active"
        RETIRED = "retired"
        DEAD = "dead"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="characters")
    # None for an NPC.
    player = models.ForeignKey(
        Member, models.PROTECT, null=True, blank=True, related_name="characters"
    )
    name = models.CharField(max_length=80, validators=[validate_one_line])
    name_key = models.TextField(editable=False)
    sort_key = SortKeyField()
    caster = models.CharField(max_length=16, choices=Caster, default=Caster.RITUALIST)
    status = models.CharField(max_length=16, choices=Status, default=Status.ACTIVE)
    cabal = models.ForeignKey(
        Cabal, models.PROTECT, null=True, blank=True, related_name="characters"
    )
    # False for one who may assist in a ritual but never lead it.
    may_lead = models.BooleanField(default=True)
    player_notes = models.TextField(blank=True, validators=[MaxLengthValidator(LONGEST_NOTE)])
    staff_notes = models.TextField(blank=True, validators=[MaxLengthValidator(LONGEST_NOTE)])

    class Meta:
        ordering = ["sort_key", "id"]
        # A page of the list then reads only its own rows.
        indexes = [models.Index(fields=["campaign", "sort_key", "id"], name="characters_by_name")]

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def player_name(self) -> str:
        return self.player.name if self.player else ""

    @property
    def cabal_name(self) -> str:
        return self.cabal.name if self.cabal else ""

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def is_ritualist(self) -> bool:
        return self.caster in (self.Caster.RITUALIST, self.Caster.BOTH)

    @property
    def is_mana_caster(self) -> bool:
        return self.caster in (self.Caster.MANA, self.Caster.BOTH)


def caster_labels(campaign: Campaign) -> dict[str, str]:
    """The kinds of caster, in the campaign's own word for mana."""
    mana = campaign.mana_term
    return {
        kind.value: kind.label.replace("Mana", mana).replace("mana", mana.lower())
        for kind in Character.Caster
    }


class DeathQuerySet(models.QuerySet["Death"]):
    def standing(self) -> "DeathQuerySet":
        """Those from which the character has not come back."""
        return self.filter(ended_at=None)

    def with_names(self) -> "DeathQuerySet":
        return self.select_related("character", "successor", "recorded_by")


class Death(UUIDModel):
    """A character left play, by dying or by retiring."""

    class Status(models.TextChoices):
        DEAD = "dead", "Died"
        RETIRED = "retired", "Retired"

    character = models.ForeignKey(Character, models.PROTECT, related_name="deaths")
    status = models.CharField(max_length=16, choices=Status)
    cause = models.CharField(
        max_length=200,
        blank=True,
        validators=[validate_one_line],
        help_text="It goes in the character's history, which their player can read.",
    )
    recorded_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    recorded_at = models.DateTimeField(auto_now_add=True)
    successor = models.ForeignKey(
        Character, models.PROTECT, null=True, blank=True, related_name="+"
    )
    # The successor was created in the same step.
    made_successor = models.BooleanField(default=False)
    # What went to the successor, for undoing it: `places` and `bequests`.
    passed_on = models.JSONField(default=dict, blank=True)
    # When the character came back into play, and whether that was because this was a mistake.
    ended_at = models.DateTimeField(null=True, blank=True)
    is_undone = models.BooleanField(default=False)

    objects = DeathQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"the {self.noun} of {self.character}"

    @property
    def noun(self) -> str:
        return "death" if self.status == self.Status.DEAD else "retirement"


class Engagement(models.Model):
    """A character faces a rival in a contest that is running now.

    It opens the character's sheet to referees, and hides the rival's grimoire from the
    character's player. Duels keep these rows, so that sheets need not know of duels.
    """

    contest = models.UUIDField(db_index=True)
    character = models.ForeignKey(Character, models.PROTECT, related_name="engagements")
    rival = models.ForeignKey(Character, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.character} against {self.rival}"
