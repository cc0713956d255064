"""Which duelist counts as the challenged, and so plays White and sets the terms."""

import secrets

from dueling.challenges.models import Challenge
from dueling.ladder.queries import ranks
from larp.campaign.characters.models import Character


def settle_precedence(challenge: Challenge) -> None:
    """Decide who counts as the challenged: if ranked, the higher rank, or else the lot."""
    challenge.is_by_lot = False
    if not challenge.terms.is_ranked:
        if challenge.is_turned:
            challenge.turn_about()
        return
    ladder = ranks(challenge.campaign)
    white, black = (ladder.get(each.pk, float("inf")) for each in challenge.parties)
    if white == black:
        challenge.is_by_lot = True
        challenge.lot_winner = challenge.lot_winner or _draw_lot(challenge)
    if challenge.lot_winner == challenge.black if challenge.is_by_lot else black < white:
        challenge.turn_about()


def _draw_lot(challenge: Challenge) -> Character:
    """Draw one of the pair. A lot stands until it opens a duel, so asking again gains nothing."""
    pair = challenge.parties
    earlier = Challenge.objects.filter(challenger__in=pair, challenged__in=pair)
    last = earlier.exclude(lot_winner=None).first()
    if last and last.lot_winner and not (last.duel_id and last.is_by_lot):
        return last.lot_winner
    return secrets.choice(pair)
