"""The duels and challenges that call for a character, for their sheet."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import Q, QuerySet

from dueling.challenges.alerts import challenge_alerts
from dueling.duels.models import Duel
from dueling.rules.status import IN_PROGRESS
from larp.base.prepared import prepared
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.games import Alert, AlertKind

# A duel's clock may be running.
_DUEL = AlertKind("duel", "duel", place=0)


def alerts_for(campaign: Campaign, character: Character) -> Iterator[Alert]:
    for duel_id, white_id, white, black, in_recess in _running(character.pk):
        rival = black if white_id == character.pk else white
        detail = "In recess" if in_recess else "Go to the board"
        yield Alert(_DUEL, duel_id, "Dueling", rival, detail)
    yield from challenge_alerts(campaign, character)


@prepared
def _running(character_id: int) -> QuerySet[Duel, tuple[UUID, int, str, str, bool]]:
    theirs = Q(white=character_id) | Q(black=character_id)
    duels = Duel.objects.filter(theirs, status__in=IN_PROGRESS)
    return duels.values_list("uuid", "white", "white__name", "black__name", "in_recess")
