"""Gathering the casters of the Praxis. Nobody counts without their consent, or a referee's word."""

from collections.abc import Sequence
from uuid import UUID

from dueling.challenges.access import require_acts_for, require_sides
from dueling.challenges.agreement import standing_of
from dueling.challenges.models import Caster, Challenge
from dueling.challenges.queries import get_challenge
from dueling.challenges.services.common import announce
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.events.days import current_day
from larp.campaign.paper.checks import check_fatigue
from larp.campaign.rituals.queries import ritualists

# Each caster, with the Fatigue that their paper card shows.
Cards = Sequence[tuple[Character, int]]


@writing()
def ask(viewer: Viewer, challenge: Challenge, character: Character) -> Challenge:
    """Ask a ritualist to assist. The request shows on their sheet."""
    challenge = get_challenge(viewer, challenge.uuid)
    require_sides(viewer, challenge)
    standing_of(challenge).require_accepted()
    character = _ritualist(viewer, character)
    if character in challenge.parties:
        raise Invalid.field("character", f"{character} is a duelist, and needs no asking.")
    _, is_new = Caster.objects.get_or_create(challenge=challenge, character=character)
    deed = f"asked {character} to assist"
    return announce(viewer, challenge, "asked", deed) if is_new else challenge


@writing()
def release(viewer: Viewer, challenge: Challenge, character: Character) -> Challenge:
    """An assistant declines or leaves, or is let go by a duelist or a referee."""
    challenge = get_challenge(viewer, challenge.uuid)
    if character in challenge.parties:
        require_acts_for(viewer, challenge, character)
    elif not plays(viewer, character):
        require_sides(viewer, challenge)
    challenge.require_pending()
    if not challenge.casters.filter(character=character).delete()[0]:
        return challenge
    publish(challenge.campaign_id, character.uuid)
    return announce(viewer, challenge, "released", f"{character} is not casting")


@writing()
def confirm(viewer: Viewer, challenge: Challenge, cards: Cards, game_day: UUID) -> Challenge:
    """Join the Praxis for the day on which the cards were read. A card never lowers a sheet."""
    challenge, today = get_challenge(viewer, challenge.uuid), current_day(viewer.campaign)
    for character, _ in cards:
        require_acts_for(viewer, challenge, character)
    standing_of(challenge).require_accepted()
    if game_day != today.uuid:
        raise Conflict("new_day", "A new game day has begun. Check the card again.")
    for character, card in cards:
        difference = check_fatigue(viewer, _ritualist(viewer, character), today, card)
        values = {"confirmed_on": today, "card_was_lower": difference < 0}
        Caster.objects.update_or_create(values, challenge=challenge, character=character)
        deed = f"{character}'s card shows {card} {viewer.campaign.fatigue_term}"
        if difference:
            outcome = (
                "more, now recorded" if difference > 0 else "less than the sheet, which stands"
            )
            deed += f" ({abs(difference)} {outcome})"
        announce(viewer, challenge, "confirmed", deed)
    return challenge


def _ritualist(viewer: Viewer, character: Character) -> Character:
    fresh = ritualists(viewer).filter(pk=character.pk).first()
    if fresh is None:
        raise Invalid.field("character", "Choose an active ritualist of this campaign.")
    return fresh
