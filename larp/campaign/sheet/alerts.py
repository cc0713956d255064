"""The games' calls for a character, at the top of their sheet."""

from collections import Counter
from dataclasses import dataclass

from larp.base.words import counted
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.games import Alert, games

_ROWS = 2


@dataclass(frozen=True)
class SheetAlerts:
    shown: list[Alert]
    folded: list[Alert]

    @property
    def urgent_folded(self) -> int:
        return sum(each.is_urgent for each in self.folded)

    @property
    def folded_in_words(self) -> str:
        # One line, or the gauges leave a phone's first screen.
        counts = Counter(each.kind.noun for each in self.folded)
        return "Also " + ", ".join(counted(n, noun) for noun, n in counts.items())


def sheet_alerts(campaign: Campaign, character: Character) -> SheetAlerts:
    """Gather them, the most pressing first. The caller has checked the viewer's right."""
    found = [alert for game in games() for alert in game.alerts(campaign, character)]
    found.sort(key=lambda each: (each.kind.place > 0, not each.is_urgent, each.kind.place))
    # The fold takes a row itself.
    shown = _ROWS if len(found) <= _ROWS else _ROWS - 1
    return SheetAlerts(found[:shown], found[shown:])
