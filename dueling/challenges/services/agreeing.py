"""Issuing a challenge, agreeing its terms, and calling it off."""

from dueling.challenges.agreement import standing_of
from dueling.challenges.models import Challenge
from dueling.challenges.queries import (
    check_proposal,
    get_challenge,
    own_sides,
    referees,
    require_acts_for,
    require_sides,
)
from dueling.challenges.services.announcing import announce
from dueling.challenges.services.precedence import settle_precedence
from dueling.duels.queries import require_impartial
from dueling.duels.seats import seat
from dueling.duels.services.opening import seatable
from dueling.duels.terms import Terms, check_terms
from dueling.traditions.queries import require_current
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.matches.invitations import require_challengeable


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
