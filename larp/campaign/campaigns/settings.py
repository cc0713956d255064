from collections.abc import Mapping
from typing import Any

from larp.campaigns.models import Campaign
from larp.campaigns.services import update_campaign
from larp.campaigns.viewer import Viewer
from larp.core.transactions import writing
from larp.ledger.pools import rename_standard_pools


@writing()
def change_settings(viewer: Viewer, changes: Mapping[str, Any]) -> Campaign:
    """Change the campaign's settings. A renamed term renames its pool, but not its key."""
    campaign = update_campaign(viewer, changes)
    rename_standard_pools(campaign)
    return campaign
