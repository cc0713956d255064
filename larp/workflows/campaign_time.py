"""Skipping days of campaign time, and taking them back."""

from larp.campaigns.models import Campaign
from larp.campaigns.services import skip_days
from larp.campaigns.viewer import Viewer
from larp.core.transactions import writing
from larp.traits.rewinding import rewind_harm


@writing()
def skip_campaign_time(viewer: Viewer, days: int) -> Campaign:
    """A negative number takes a skip back, and with it the healing that was saved in those days."""
    campaign = skip_days(viewer, days)
    if days < 0:
        viewer.campaign.days_skipped = campaign.days_skipped
        rewind_harm(viewer)
    return campaign
