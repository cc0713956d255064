from django.core.validators import MaxLengthValidator, MaxValueValidator
from django.db import models

from larp.base.bidi import isolated
from larp.base.models import UUIDModel
from larp.base.names import SortKeyField
from larp.base.validation import validate_one_line
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import LONGEST_NOTE, Character
from larp.campaign.formulas.models import Formula


class Template(UUIDModel):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="npc_templates")
    name = models.CharField(
        max_length=70, validators=[validate_one_line], help_text="Of one of them, such as Cultist."
    )
    sort_key = SortKeyField()
    caster = models.CharField(
        max_length=16, choices=Character.Caster, default=Character.Caster.RITUALIST
    )
    bones = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(999)])
    full_mana = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(999)])
    formulas = models.ManyToManyField(Formula, related_name="+", blank=True)
    staff_notes = models.TextField(blank=True, validators=[MaxLengthValidator(LONGEST_NOTE)])

    class Meta:
        ordering = ["sort_key"]

    def __str__(self) -> str:
        return isolated(self.name)

    @property
    def codes(self) -> list[str]:
        return [formula.code for formula in self.formulas.all()]
