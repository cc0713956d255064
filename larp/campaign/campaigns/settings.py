from collections.abc import Mapping
from typing import Any

from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.services import update_campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.ledger.pools import rename_standard_pools


@writing()
def change_settings(viewer: Viewer, changes: Mapping[str, Any]) -> Campaign:
    """Change the campaign's settings. A renamed term renames its pool, but not its key."""
    campaign = update_campaign(viewer, changes)
    rename_standard_pools(campaign)
    return campaign
