"""A challenge's writes. Each returns the challenge as it now is.

Nobody counts as a caster of the Praxis without their consent, or a referee's word. A duel opens
in one of three ways, and one that is already open is left as it is, at no cost.
"""

import secrets
from collections.abc import Sequence
from uuid import UUID

from dueling.challenges.agreement import Standing, standing_of
from dueling.challenges.models import Caster, Challenge
from dueling.challenges.praxis import circle_of, opening_items
from dueling.challenges.queries import (
    check_proposal,
    get_challenge,
    own_sides,
    referees,
    require_acts_for,
    require_sides,
)
from dueling.duels.queries import require_impartial
from dueling.duels.seats import seat
from dueling.duels.services import begin_duel
from dueling.duels.services.opening import seatable
from dueling.duels.terms import Terms, check_terms
from dueling.ladder.queries import ranks
from dueling.table.changes import check_reason
from dueling.topics import DUELS
from dueling.traditions.queries import require_current
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.events.days import current_day
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.services import append
from larp.campaign.matches.invitations import require_challengeable
from larp.campaign.paper.checks import check_fatigue
from larp.campaign.rituals.queries import ritualists

# Each caster, with the Fatigue that their paper card shows.
Cards = Sequence[tuple[Character, int]]


@writing()
def issue(
    viewer: Viewer,
    challenger: Character,
    challenged: Character,
    is_ranked: bool = False,
    draws_on: str = "",
) -> Challenge:
    """Challenge someone, as the challenger's player or an impartial referee.

    `draws_on` is the challenger's pool.
    """
    return _issue(viewer, challenger, challenged, is_ranked, draws_on, "")


@writing()
def offer(
    viewer: Viewer, challenger: Character, challenged: Character, draws_on: str = ""
) -> Challenge:
    """Challenge someone to a friendly on the usual terms, accept those, and join the Praxis.

    The challenged may still set other terms, which then need accepting.
    """
    challenge = _issue(viewer, challenger, challenged, False, draws_on, "")
    challenge.revise()
    challenge.accept(challenge.black, standing_of(challenge).version)
    _join(challenge, [challenge.black])
    return announce(viewer, challenge, "offered", f"{challenge.black} offered the usual terms")


@writing()
def record(
    viewer: Viewer,
    challenger: Character,
    challenged: Character,
    terms: Terms,
    challenger_draws_on: str = "",
    challenged_draws_on: str = "",
    is_accepted: bool = True,
) -> Challenge:
    """Record a challenge and its terms in one step, as they were spoken before a referee."""
    require_impartial(viewer, challenger, challenged)
    pools = challenger_draws_on, challenged_draws_on
    challenge = _issue(viewer, challenger, challenged, terms.is_ranked, *pools)
    challenge = set_terms(viewer, challenge, terms)
    return accept(viewer, challenge, standing_of(challenge).version) if is_accepted else challenge


@writing()
def arrange(
    viewer: Viewer,
    white: Character,
    black: Character,
    terms: Terms,
    white_draws_on: str = "",
    black_draws_on: str = "",
) -> Challenge:
    """Make a challenge with its colours and terms fixed, which waits only to be opened.

    The referee need not be impartial, since they may play in a tournament that they run.
    """
    viewer.require(Role.REFEREE)
    white, black = seatable(viewer, white, "white"), seatable(viewer, black, "black")
    if white == black:
        raise Invalid.field("black", f"{black} cannot play both sides.")
    check_terms(viewer.campaign, terms)
    challenge = _draft(viewer, white, black, terms, white_draws_on, black_draws_on)
    challenge.is_arranged = True
    challenge.revise()
    return announce(viewer, challenge, "arranged", "paired")


def _issue(
    viewer: Viewer,
    challenger: Character,
    challenged: Character,
    is_ranked: bool,
    challenger_draws_on: str,
    challenged_draws_on: str,
) -> Challenge:
    black = require_challengeable(viewer, challenger, "challenger")
    white = require_challengeable(viewer, challenged, "challenged")
    proposed = Challenge(challenger=black, challenged=white)
    require_acts_for(viewer, proposed, black)
    proposed.require_new("Duels")
    terms = Terms(is_ranked=is_ranked)
    challenge = _draft(viewer, white, black, terms, challenged_draws_on, challenger_draws_on)
    settle_precedence(challenge)
    return announce(viewer, challenge, "issued", f"{black} issued the challenge")


def _draft(
    viewer: Viewer,
    white: Character,
    black: Character,
    terms: Terms,
    white_draws_on: str,
    black_draws_on: str,
) -> Challenge:
    return Challenge(
        campaign=viewer.campaign,
        challenged=white,
        challenger=black,
        stored_terms=terms.to_json(),
        white_draws_on=white_draws_on and seat(white, white_draws_on).draws_on,
        black_draws_on=black_draws_on and seat(black, black_draws_on).draws_on,
    )


@writing()
def set_terms(viewer: Viewer, challenge: Challenge, terms: Terms) -> Challenge:
    """Set the terms, as the challenged. A change cancels acceptances, and may swap sides.

    A duelist who sets them accepts them too, unless that has swapped the sides.
    """
    challenge = get_challenge(viewer, challenge.uuid)
    require_terms_right(viewer, challenge)
    check_proposal(viewer, terms)
    before = challenge.terms
    if terms.tradition != before.tradition:
        require_current(viewer.campaign, terms.tradition)
    if not challenge.revision or terms != before:
        challenge.stored_terms = terms.to_json()
        challenge.revise()
        if terms.is_ranked != before.is_ranked:
            settle_precedence(challenge)
        announce(viewer, challenge, "terms_set", "set the terms")
    if plays(viewer, challenge.white) and not (standing := standing_of(challenge)).problem:
        return accept(viewer, challenge, standing.version)
    return challenge


def require_terms_right(viewer: Viewer, challenge: Challenge) -> None:
    require_acts_for(viewer, challenge, challenge.challenged)
    challenge.require_pending()
    _require_unarranged(challenge, "Its terms are fixed.")


@writing()
def choose_pool(viewer: Viewer, challenge: Challenge, side: str, draws_on: str) -> Challenge:
    """Choose a side's pool; both must accept again. In an arranged pairing, only once."""
    challenge = get_challenge(viewer, challenge.uuid)
    character = challenge.duelist(side)
    require_acts_for(viewer, challenge, character)
    challenge.require_pending()
    seat(character, draws_on)
    if challenge.draws_on(side) == draws_on:
        return challenge
    if challenge.draws_on(side) and not referees(viewer, challenge):
        _require_unarranged(challenge, "Ask a referee to change your budget.")
    setattr(challenge, f"{side}_draws_on", draws_on)
    return announce(viewer, challenge, "pool_chosen", f"{character} draws on {draws_on}")


@writing()
def accept(
    viewer: Viewer, challenge: Challenge, version: str, side: str | None = None
) -> Challenge:
    """Accept the `version` that was shown. With no side named, for all whom the viewer acts for."""
    challenge = get_challenge(viewer, challenge.uuid)
    sides = require_sides(viewer, challenge)
    if side:
        require_acts_for(viewer, challenge, challenge.duelist(side))
    standing = standing_of(challenge)
    standing.require_terms()
    if version != standing.version:
        raise Conflict(
            "terms_changed",
            "The terms, the tradition or a budget changed after you looked. Read them again.",
        )
    sides = [side] if side else sides
    accepting = [challenge.duelist(each) for each in standing.undecided if each in sides]
    if not accepting:
        return challenge
    for party in accepting:
        challenge.accept(party, version)
    names = " and ".join(party.name for party in accepting)
    return announce(viewer, challenge, "accepted", f"{names} accepted the terms")


@writing()
def accept_and_open(
    viewer: Viewer, challenge: Challenge, version: str, side: str | None = None
) -> Challenge:
    """Accept, join the Praxis with what the sheet shows, and open the duel if nothing is lacking.

    It uses no item, and speaks for no one but those whom `accept` does.
    """
    challenge = accept(viewer, challenge, version, side)
    sides = [side] if side else require_sides(viewer, challenge)
    if joined := _join(challenge, [challenge.duelist(each) for each in sides]):
        names = " and ".join(each.name for each in joined)
        announce(viewer, challenge, "confirmed", f"{names} joined with what the sheet shows")
    is_ready = not standing_of(challenge).undecided and not circle_of(challenge).shortfall
    return perform(viewer, challenge) if is_ready else challenge


def _join(challenge: Challenge, duelists: list[Character]) -> list[Character]:
    """Count these duelists in today's Praxis. Returns those who are ritualists, and so joined."""
    values = {"confirmed_on": current_day(challenge.campaign), "card_was_lower": False}
    joining = [each for each in duelists if each.is_ritualist]
    for character in joining:
        Caster.objects.update_or_create(values, challenge=challenge, character=character)
    return joining


@writing()
def call_off(viewer: Viewer, challenge: Challenge) -> Challenge:
    """End a pending challenge: its issuer withdraws, the other declines, a referee cancels."""
    challenge = get_challenge(viewer, challenge.uuid)
    require_sides(viewer, challenge)
    challenge.require_pending()
    _require_unarranged(challenge, "A referee changes that on the tournament's page.")
    return _end(
        viewer, challenge, [challenge.duelist(side) for side in own_sides(viewer, challenge)]
    )


@writing()
def cancel(viewer: Viewer, challenge: Challenge) -> Challenge:
    """Undo `arrange`, with the same rights. A challenge that is already off is left alone."""
    viewer.require(Role.REFEREE)
    challenge = get_challenge(viewer, challenge.uuid)
    if challenge.duel_id:
        challenge.require_pending()
    return _end(viewer, challenge, []) if challenge.is_pending else challenge


def _end(viewer: Viewer, challenge: Challenge, own: list[Character]) -> Challenge:
    challenge.call_off(viewer, own)
    return announce(viewer, challenge, challenge.state, challenge.state)


def _require_unarranged(challenge: Challenge, advice: str) -> None:
    if challenge.is_arranged:
        raise Conflict("arranged", f"A referee arranged this pairing. {advice}")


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


def announce(viewer: Viewer, challenge: Challenge, action: str, deed: str) -> Challenge:
    """Save it, log the deed, and tell its page and the sheet of everyone in it."""
    challenge.save()
    sheets = {each.uuid for each in challenge.parties}
    sheets.update(challenge.casters.values_list("character__uuid", flat=True))
    publish(challenge.campaign_id, DUELS, challenge.topic, *sheets)
    viewer.audit(f"challenge.{action}", challenge, f"{challenge}: {deed}")
    return challenge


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
