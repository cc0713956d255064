"""The calls for a character, at the top of their sheet."""

from dataclasses import dataclass

from larp.base.words import counted
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.games import Alert, AlertKind, games

_ANSWERS = AlertKind("character-downtime", "staff", place=9)


@dataclass(frozen=True)
class SheetAlerts:
    first: Alert | None
    folded: list[Alert]

    @property
    def all(self) -> list[Alert]:
        return [self.first, *self.folded] if self.first else []

    @property
    def urgent_folded(self) -> int:
        return sum(each.is_urgent for each in self.folded)


def sheet_alerts(campaign: Campaign, character: Character, unread: int = 0) -> SheetAlerts:
    """Gather them, the most pressing first. The caller has checked the viewer's right.

    `unread` is how many answers to BGAs the viewer has yet to read.
    """
    found = [alert for game in games() for alert in game.alerts(campaign, character)]
    if unread:
        words = f"{counted(unread, 'unread answer')} from staff"
        found.append(Alert(_ANSWERS, character.uuid, words, "", "", is_urgent=True))
    found.sort(key=lambda each: (each.kind.place > 0, not each.is_urgent, each.kind.place))
    return SheetAlerts(found[0] if found else None, found[1:])
