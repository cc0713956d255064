from django import template

from larp.campaign.campaigns.models import Campaign
from larp.campaign.learning.models import Ability

register = template.Library()


@register.filter
def terms(ability: Ability, campaign: Campaign) -> str:
    return ability.terms(campaign)
