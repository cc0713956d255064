"""Posting a tournament's result. Call these in any write that may have decided one."""

from dueling.duels.models import Duel
from dueling.tournaments.models import Tournament
from dueling.tournaments.queries import states_of, tournament_of
from larp.campaign.campaigns.models import Campaign
from larp.campaign.mail.queue import queue_news, takes_news


def post_result(tournament: Tournament) -> None:
    """Post who has won, once it is over, and again only if a ruling changes that."""
    if not takes_news(tournament.campaign):
        return
    (state,) = states_of(Tournament.objects.filter(pk=tournament.pk))
    winners, posted = [each.pk for each in state.winners], state.tournament.posted_winners
    if state.status != "finished" or not winners or winners == posted:
        return
    opening = f"The result of {tournament} has changed." if posted else f"{tournament} is over."
    sentences = [
        f"{each.name}: {each.winner} has won." if each.name else f"{each.winner} has won."
        for each in state.divisions
        if each.winner
    ]
    queue_news(tournament.campaign, " ".join([opening, *sentences]))
    Tournament.objects.filter(pk=tournament.pk).update(posted_winners=winners)


def post_result_after(campaign: Campaign, duel: Duel) -> None:
    if takes_news(campaign) and (tournament := tournament_of(duel)):
        post_result(tournament)
