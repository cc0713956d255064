"""The duels and challenges that call for a character, for their sheet."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import Q, QuerySet

from dueling.challenges.models import Challenge
from dueling.challenges.queries import challenges_of
from dueling.duels.models import Duel
from dueling.rules.status import IN_PROGRESS
from larp.base.prepared import prepared
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.games import Alert, AlertKind

# A duel's clock may be running.
_DUEL = AlertKind("duel", "duel", place=0)
_CHALLENGE = AlertKind("challenge", "duel", place=2)


def alerts_for(campaign: Campaign, character: Character) -> Iterator[Alert]:
    for duel_id, white_id, white, black, in_recess in _running(character.pk):
        rival = black if white_id == character.pk else white
        detail = "In recess" if in_recess else "Go to the board"
        yield Alert(_DUEL, duel_id, "Dueling", rival, detail)
    for challenge in challenges_of(character.pk):
        yield _to_challenge(campaign, character, challenge)


def _to_challenge(campaign: Campaign, character: Character, challenge: Challenge) -> Alert:
    if character not in challenge.parties:
        detail = f"Asked to assist in their {campaign.praxis_term}"
        return Alert(_CHALLENGE, challenge.uuid, "The duel of", str(challenge), detail, True)
    rival = challenge.black if character == challenge.white else challenge.white
    words = "Challenge to" if character == challenge.issuer else "Challenged by"
    if challenge.is_arranged:
        words = "Paired with"
    if challenge.is_agreed:
        detail, is_urgent = f"Open it with the {campaign.praxis_term}", True
    elif not challenge.revision:
        is_urgent = character == challenge.white
        detail = "Set the terms, or decline" if is_urgent else "Waiting for their terms"
    else:
        is_urgent = not (challenge.accepted_by(character) and not challenge.accepted_by(rival))
        detail = "Read the terms" if is_urgent else "Waiting for them to accept"
    return Alert(_CHALLENGE, challenge.uuid, words, rival.name, detail, is_urgent)


@prepared
def _running(character_id: int) -> QuerySet[Duel, tuple[UUID, int, str, str, bool]]:
    theirs = Q(white=character_id) | Q(black=character_id)
    duels = Duel.objects.filter(theirs, status__in=IN_PROGRESS)
    return duels.values_list("uuid", "white", "white__name", "black__name", "in_recess")
