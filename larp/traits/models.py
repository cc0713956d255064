from django.db import models

from larp.campaigns.models import Campaign
from larp.characters.models import Character
from larp.npcs.models import Template


class Ruleset(models.Model):
    """A campaign's use of one dice system. With no row, the system is off."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="rulesets")
    system = models.CharField(max_length=16)
    is_on = models.BooleanField(default=False)
    settings = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "system"], name="one_ruleset_per_system")
        ]

    def __str__(self) -> str:
        return self.system


class Profile(models.Model):
    """A character in one dice system."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="profiles")
    system = models.CharField(max_length=16)
    traits = models.JSONField()
    # As of the last write. Reading heals it up to the present.
    condition = models.JSONField()
    # Counts the changes, so that a stale form or a late undo overwrites nothing.
    revision = models.PositiveIntegerField(default=0)
    # The open scene that they are in. Until they leave, it alone writes the condition.
    held_by = models.UUIDField(null=True, blank=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "system"], name="one_profile_per_system")
        ]

    def __str__(self) -> str:
        return f"{self.character} in {self.system}"


class TemplateTraits(models.Model):
    template = models.ForeignKey(Template, models.PROTECT, related_name="traits")
    system = models.CharField(max_length=16)
    traits = models.JSONField()

    class Meta:
        verbose_name_plural = "template traits"
        constraints = [
            models.UniqueConstraint(fields=["template", "system"], name="one_template_per_system")
        ]

    def __str__(self) -> str:
        return f"{self.template} in {self.system}"
