"""The games' calls for a character, at the top of their sheet."""

from dataclasses import dataclass

from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.games import Alert, games


@dataclass(frozen=True)
class SheetAlerts:
    first: Alert | None
    folded: list[Alert]

    @property
    def urgent_folded(self) -> int:
        return sum(each.is_urgent for each in self.folded)


def sheet_alerts(campaign: Campaign, character: Character) -> SheetAlerts:
    """Gather them, the most pressing first. The caller has checked the viewer's right."""
    found = [alert for game in games() for alert in game.alerts(campaign, character)]
    found.sort(key=lambda each: (each.kind.place > 0, not each.is_urgent, each.kind.place))
    return SheetAlerts(found[0] if found else None, found[1:])
