from django.db import models

from dueling import rules
from larp.base.bidi import isolated
from larp.base.models import UUIDModel
from larp.base.validation import validate_one_line
from larp.campaign.campaigns.models import Campaign


class HouseTradition(UUIDModel):
    """A tradition that staff made. It is never deleted, since terms may name it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="traditions")
    name = models.CharField(max_length=60, validators=[validate_one_line])
    description = models.CharField(max_length=200, blank=True, validators=[validate_one_line])
    # The judge's tradition object, less its name.
    definition = models.JSONField()
    is_retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def tradition(self) -> rules.Tradition:
        return rules.Tradition.from_json(self.definition | {"name": self.name})
