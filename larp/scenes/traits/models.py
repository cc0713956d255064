from django.db import models
from django.db.models import Q

from larp.base.models import AppendOnly, UUIDModel, Versioned
from larp.campaign.campaigns.models import Campaign, Member
from larp.campaign.characters.models import Character
from larp.campaign.npcs.models import Template


class Ruleset(Versioned):
    """A campaign's use of one dice system. With no row, the system is off."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="rulesets")
    system = models.CharField(max_length=16)
    is_on = models.BooleanField(default=False)
    settings = models.JSONField(default=dict)
    # Counts the changes of settings, so that a stale form overwrites nothing.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "system"], name="one_ruleset_per_system")
        ]

    def __str__(self) -> str:
        return self.system


class Profile(Versioned):
    """A character in one dice system."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="profiles")
    ruleset = models.ForeignKey(Ruleset, models.PROTECT, related_name="profiles")
    # Empty until someone gives them traits.
    traits = models.JSONField(default=dict)
    # As of `written_at`, in campaign time. Reading heals it up to the present.
    condition = models.JSONField(default=dict)
    written_at = models.DateTimeField(null=True, blank=True)
    # Counts every change, so that a stale move or a late undo overwrites nothing.
    revision = models.PositiveIntegerField(default=0)
    # Counted apart, so that a wound does not make the traits form stale.
    traits_revision = models.PositiveIntegerField(default=0)
    # The open scene that they are in. Until they leave, it alone writes the condition.
    held_by = models.UUIDField(null=True, blank=True, db_index=True)
    # What undoing their death in this system gives back.
    status_in_life = models.CharField(max_length=16, choices=Character.Status, blank=True)
    # Copied from the condition, so that every page of a referee's can count those who wait.
    awaits_referee = models.BooleanField(default=False, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "ruleset"], name="one_profile_per_system")
        ]

    def __str__(self) -> str:
        return f"{self.character} in {self.ruleset}"


class TemplateTraits(Versioned):
    template = models.ForeignKey(Template, models.PROTECT, related_name="traits")
    ruleset = models.ForeignKey(Ruleset, models.PROTECT, related_name="template_traits")
    traits = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "template traits"
        constraints = [
            models.UniqueConstraint(fields=["template", "ruleset"], name="one_template_per_system")
        ]

    def __str__(self) -> str:
        return f"{self.template} in {self.ruleset}"


class Care(UUIDModel, Versioned, AppendOnly):
    """A move made between scenes, or the undoing of one."""

    profile = models.ForeignKey(Profile, models.PROTECT, related_name="history")
    actor = models.ForeignKey(Member, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    story_date = models.DateField()
    kind = models.CharField(max_length=20)
    label = models.TextField()
    values = models.JSONField(default=dict)
    faces = models.JSONField(default=list)
    is_typed = models.BooleanField(default=False)
    lines = models.JSONField(default=list)
    # The profile's condition and `written_at` as they were, for undoing.
    before = models.JSONField()
    before_written_at = models.DateTimeField(null=True, blank=True)
    after = models.JSONField()
    undoes = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="undoing"
    )

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "care"

    def __str__(self) -> str:
        return self.label

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undoing")


class HealingQuerySet(models.QuerySet["Healing"]):
    def standing(self) -> "HealingQuerySet":
        """Those that are still part of the profile's condition."""
        is_not_ended = Q(ended_by=None) | Q(ended_by__undoing__isnull=False)
        return self.filter(is_not_ended, care__undoing=None)


class Healing(Versioned):
    """What time had healed when a condition was saved, in case that time proves false."""

    profile = models.ForeignKey(Profile, models.PROTECT, related_name="healings")
    before = models.JSONField()
    after = models.JSONField()
    # In campaign time.
    until = models.DateTimeField()
    # The move that saved it, if one did. Undoing that takes it back too.
    care = models.ForeignKey(Care, models.PROTECT, null=True, blank=True, related_name="+")
    # What took it back, or wiped the harm that it was about.
    ended_by = models.ForeignKey(
        Care, models.PROTECT, null=True, blank=True, related_name="healings_ended"
    )

    objects = HealingQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"The healing of {self.profile}"
