"""Whether a character meets a prerequisite."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.campaign.campaigns.models import Campaign
from larp.campaign.fields.models import Choice
from larp.campaign.fields.queries import choices_for_prerequisites
from larp.campaign.skills.shapes import Row


@dataclass(frozen=True)
class Standing:
    """What a character has, by id: their skills' ranks, their choices, and what was taught."""

    ranks: Mapping[str, int]
    choices: Collection[str]
    taught: Collection[str]

    def meets(self, prerequisite: Row, skill_id: str) -> bool:
        """Whether they have any one of its alternatives. The skill is the one that needs it."""
        return any(self._has(need, skill_id) for need in prerequisite["any_of"])

    def _has(self, need: Row, skill_id: str) -> bool:
        if "skill" in need:
            return bool(self.ranks.get(need["skill"], 0) >= need["rank"])
        return need["choice"] in self.choices if "choice" in need else skill_id in self.taught


def choices_that_count(campaign: Campaign) -> dict[str, Choice]:
    """By id, the choices that can meet a prerequisite or change a price.

    A removed choice still counts for those who keep it. One of a field that has since been hidden
    does not, or a price would give its holders away.
    """
    offered = choices_for_prerequisites(campaign)
    fields = {choice.field_id for choice in offered}
    removed = [
        each for each in all_choices(campaign.pk) if each.is_removed and each.field_id in fields
    ]
    return {str(choice.uuid): choice for choice in (*offered, *removed)}


@prepared
def all_choices(campaign_id: int) -> QuerySet[Choice]:
    return Choice.objects.filter(field__campaign=campaign_id).select_related("field")
