from typing import Any

from rest_framework.request import Request

from larp.api.base import CampaignEndpoint
from larp.campaigns.roles import Role
from larp.stables.house import require_arena


class ArenaEndpoint(CampaignEndpoint):
    """An endpoint that does not exist while the campaign's arena is off."""

    readers = writers = Role.PLAYER

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        require_arena(self.viewer.campaign)
