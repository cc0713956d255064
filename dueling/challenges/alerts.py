"""What a character's sheet says of their challenges."""

from collections.abc import Iterator
from dataclasses import dataclass

from dueling.challenges.agreement import Standing, standing_of
from dueling.challenges.models import Challenge
from dueling.challenges.queries import challenges_of
from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.models import Character
from larp.campaign.games import Alert, AlertKind

_CHALLENGE = AlertKind("challenge", "duel", place=2)


@dataclass(frozen=True)
class ChallengeAlert(Alert):
    # Set if the sheet itself takes the answer.
    offer: Standing | None = None


def challenge_alerts(campaign: Campaign, character: Character) -> Iterator[Alert]:
    """One for each pending challenge. Only the newest offer is worked out, whatever the number."""
    challenges = list(challenges_of(character.pk))
    newest = next((each for each in challenges if each.is_offered_to(character)), None)
    for challenge in challenges:
        challenge.campaign = campaign
        offer = _standing_offer(challenge, character) if challenge is newest else None
        yield _alert(challenge, character, offer)


def _standing_offer(challenge: Challenge, character: Character) -> Standing | None:
    standing = standing_of(challenge)
    waits_for = [challenge.duelist(side) for side in standing.undecided]
    return standing if waits_for == [character] and not standing.problem else None


def _alert(challenge: Challenge, character: Character, offer: Standing | None) -> Alert:
    praxis = challenge.campaign.praxis_term
    if character not in challenge.parties:
        detail = f"Asked to assist in their {praxis}"
        return Alert(_CHALLENGE, challenge.uuid, "The duel of", str(challenge), detail, True)
    rival = challenge.black if character == challenge.white else challenge.white
    words = "Challenge to" if character == challenge.issuer else "Challenged by"
    if challenge.is_arranged:
        words = "Paired with"
    if challenge.is_agreed:
        detail, is_urgent = f"Open it with the {praxis}", True
    elif not challenge.revision:
        is_urgent = character == challenge.white
        detail = "Set the terms, or decline" if is_urgent else "Waiting for their terms"
    else:
        is_urgent = not (challenge.accepted_by(character) and not challenge.accepted_by(rival))
        detail = "Read the terms" if is_urgent else "Waiting for them to accept"
    return ChallengeAlert(_CHALLENGE, challenge.uuid, words, rival.name, detail, is_urgent, offer)
