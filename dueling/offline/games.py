"""The games that a referee could take to a wooden board: those that wait, and those that run."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q

from dueling.duels.models import Duel
from dueling.duels.queries import campaign_duels
from dueling.rules.status import IN_PROGRESS
from dueling.tournaments.formats.games import GameOutcome
from dueling.tournaments.models import Pairing
from dueling.tournaments.queries import campaign_tournaments, states_of
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays, rivals_of
from larp.campaign.matches.invitations import Invitation


@dataclass(frozen=True)
class OpenGame:
    white: Character
    black: Character
    # None outside a tournament.
    pairing: Pairing | None
    # None while it waits to be opened.
    duel: Duel | None

    @property
    def title(self) -> str:
        return self.pairing.title if self.pairing else ""


class Impartiality:
    """`require_impartial` for a list, in one query."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.rivals = viewer, rivals_of(viewer)

    def holds(self, characters: Iterable[Character]) -> bool:
        return not any(plays(self.viewer, each) or each.pk in self.rivals for each in characters)


def open_pairings(campaign: Campaign) -> list[Pairing]:
    """The tournament games that are running, or that could be opened now."""
    is_open = Q(challenge__state=Invitation.State.PENDING) | Q(
        challenge__duel__status__in=IN_PROGRESS
    )
    busy = Pairing.objects.filter(is_open).values("tournament")
    return [
        pairing
        for state in states_of(campaign_tournaments(campaign).filter(pk__in=busy))
        for pairing in state.pairings
        if pairing.outcome == GameOutcome.PENDING and not (pairing.is_set_aside or pairing.hold_up)
    ]


def open_games(campaign: Campaign) -> list[OpenGame]:
    """The `open_pairings`, and then every other running duel. Each duel has its settings."""
    pairings = open_pairings(campaign)
    running = {duel.pk: duel for duel in campaign_duels(campaign, running=True).defer(None)}
    games = []
    for pairing in pairings:
        duel = running.pop(pairing.duel.pk, None) if pairing.duel else None
        # It may have ended between the queries.
        if duel or pairing.is_waiting:
            white, black = pairing.characters
            games.append(OpenGame(white, black, pairing, duel))
    return games + [OpenGame(duel.white, duel.black, None, duel) for duel in running.values()]
