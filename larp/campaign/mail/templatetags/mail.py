from django import template

from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.mail import destinations, opt_outs
from larp.campaign.mail.queries import failed_messages

register = template.Library()
register.simple_tag(destinations.offers_email)
register.filter(opt_outs.wants_email)


@register.filter
def failures_to_see(viewer: Viewer) -> int:
    return failed_messages(viewer).count() if destinations.is_sending_site() else 0
