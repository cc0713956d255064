"""Skipping days of campaign time, and taking them back."""

from larp.campaign.games import games
from larp.campaigns.models import Campaign
from larp.campaigns.services import skip_days
from larp.campaigns.viewer import Viewer
from larp.core.transactions import writing


@writing()
def skip_campaign_time(viewer: Viewer, days: int) -> Campaign:
    """A negative number takes a skip back, and with it the healing that was saved in those days."""
    campaign = skip_days(viewer, days)
    if days < 0:
        viewer.campaign.days_skipped = campaign.days_skipped
        for game in games():
            game.on_time_rewound(viewer)
    return campaign
