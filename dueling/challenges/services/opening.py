"""Opening an agreed duel: by the Praxis, by an item, or by a referee's waiver.

Nobody counts as a caster of the Praxis without their consent, or a referee's word. A duel that is
already open is left as it is, at no cost.
"""

from collections.abc import Sequence
from uuid import UUID

from dueling.challenges.agreement import Standing, standing_of
from dueling.challenges.models import Caster, Challenge
from dueling.challenges.praxis import circle_of, opening_items
from dueling.challenges.queries import (
    get_challenge,
    require_acts_for,
    require_sides,
)
from dueling.challenges.services.announcing import announce
from dueling.duels.queries import require_impartial
from dueling.duels.services import begin_duel
from dueling.table.changes import check_reason
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.events.days import current_day
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.services import append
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


@writing()
def perform(viewer: Viewer, challenge: Challenge) -> Challenge:
    """Open the duel by the Praxis, with what the confirmed casters have. They spend nothing."""
    challenge, campaign = get_challenge(viewer, challenge.uuid), viewer.campaign
    require_sides(viewer, challenge)
    if challenge.duel_id:
        return challenge
    standing, circle = _accepted(challenge), circle_of(challenge)
    if circle.shortfall:
        message = f"The {campaign.praxis_term} needs {circle.shortfall.words(campaign)}."
        if circle.awaited:
            names = ", ".join(str(place.character) for place in circle.awaited)
            message += f" Yet to confirm today: {names}."
        raise Conflict("falls_short", message)
    # The duel's log is public, so it names no assistant, who may be an NPC.
    return _open(viewer, standing, f"The {campaign.praxis_term} opens the duel.")


@writing()
def confirm_and_perform(
    viewer: Viewer, challenge: Challenge, cards: Cards, game_day: UUID
) -> Challenge:
    """Confirm the cards, then open the duel. They stay confirmed if the Praxis falls short."""
    challenge = confirm(viewer, challenge, cards, game_day)
    return challenge if circle_of(challenge).shortfall else perform(viewer, challenge)


@writing()
def use_item(viewer: Viewer, challenge: Challenge, item: UUID) -> Challenge:
    """Open the duel with an item of a duelist whom the viewer acts for."""
    challenge = get_challenge(viewer, challenge.uuid)
    holders = [challenge.duelist(side) for side in require_sides(viewer, challenge)]
    if challenge.duel_id:
        return challenge
    standing = _accepted(challenge)
    stock = next((it for it in opening_items(viewer.campaign, holders) if it.uuid == item), None)
    if stock is None:
        raise Conflict(
            "cannot_use_item",
            "That cannot open this duel. It must be a duel-opening item with a charge left, "
            "held by a duelist whom you act for and who may use items.",
        )
    if stock.capacity is not None:
        today, reason = current_day(viewer.campaign), f"Opened the duel of {challenge}"
        append(viewer, stock.holder, stock, today, Entry.Kind.OPENING, -1, reason)
    return _open(viewer, standing, f"{stock.holder} opens the duel with {stock}.")


@writing()
def waive(viewer: Viewer, challenge: Challenge, reason: str) -> Challenge:
    challenge = get_challenge(viewer, challenge.uuid)
    require_impartial(viewer, *challenge.parties)
    check_reason(reason)
    if not reason.strip():
        raise Invalid.field("reason", "A waiver needs a reason.")
    if challenge.duel_id:
        return challenge
    opening = f"{viewer.member} waives the {viewer.campaign.praxis_term}: {reason}"
    return _open(viewer, _accepted(challenge), opening)


def _accepted(challenge: Challenge) -> Standing:
    standing = standing_of(challenge)
    standing.require_accepted()
    return standing


def _open(viewer: Viewer, standing: Standing, opening: str) -> Challenge:
    challenge, seats = standing.challenge, standing.seats
    challenge.duel = begin_duel(viewer, seats["white"], seats["black"], challenge.terms, opening)
    challenge.state = Challenge.State.OPENED
    return announce(viewer, challenge, "opened", opening)
