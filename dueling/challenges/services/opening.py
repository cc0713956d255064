"""The three ways to open a duel. One that is already open is left as it is, at no cost."""

from uuid import UUID

from dueling.challenges.access import require_sides
from dueling.challenges.agreement import Standing, standing_of
from dueling.challenges.models import Challenge
from dueling.challenges.praxis import circle_of, opening_items
from dueling.challenges.queries import get_challenge
from dueling.challenges.services.casters import Cards, confirm
from dueling.challenges.services.common import announce
from dueling.duels.access import require_impartial
from dueling.duels.services import begin_duel
from dueling.duels.services.action_log import check_reason
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events.days import current_day
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.services import append


@writing()
def perform(viewer: Viewer, challenge: Challenge) -> Challenge:
    """Open the duel by the Praxis, with what the confirmed casters have. They spend nothing."""
    challenge, campaign = get_challenge(viewer, challenge.uuid), viewer.campaign
    require_sides(viewer, challenge)
    if challenge.duel_id:
        return challenge
    standing, circle = _accepted(challenge), circle_of(challenge)
    if circle.shortfall:
        message = f"The {campaign.praxis_term} is {circle.shortfall.words(campaign)} short."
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
