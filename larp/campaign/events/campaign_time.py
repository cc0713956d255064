"""Skipping days of campaign time, and taking them back."""

from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.services import skip_days
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.games import games


@writing()
def skip_campaign_time(viewer: Viewer, days: int) -> Campaign:
    """A negative number takes a skip back, and with it the healing that was saved in those days."""
    campaign = skip_days(viewer, days)
    if days < 0:
        viewer.campaign.days_skipped = campaign.days_skipped
        for game in games():
            game.on_time_rewound(viewer)
    return campaign
