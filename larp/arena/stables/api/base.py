from typing import Any

from rest_framework.request import Request

from larp.arena.stables.house import require_arena
from larp.campaign.api.base import CampaignEndpoint
from larp.campaign.campaigns.roles import Role


class ArenaEndpoint(CampaignEndpoint):
    """An endpoint that does not exist while the campaign's arena is off."""

    readers = writers = Role.PLAYER

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        require_arena(self.viewer.campaign)
