from dueling.challenges.access import (
    check_proposal,
    own_sides,
    referees,
    require_acts_for,
    require_sides,
)
from dueling.challenges.agreement import standing_of
from dueling.challenges.models import Challenge
from dueling.challenges.queries import get_challenge
from dueling.challenges.services.common import announce, settle_precedence
from dueling.duels.seats import seat
from dueling.duels.terms import Terms
from dueling.traditions.queries import require_current
from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character


@writing()
def set_terms(viewer: Viewer, challenge: Challenge, terms: Terms) -> Challenge:
    """Set the terms, as the challenged. A change cancels acceptances, and may swap sides."""
    challenge = get_challenge(viewer, challenge.uuid)
    require_terms_right(viewer, challenge)
    check_proposal(viewer, terms)
    before = challenge.terms
    if terms.tradition != before.tradition:
        require_current(viewer.campaign, terms.tradition)
    if challenge.revision and terms == before:
        return challenge
    challenge.stored_terms = terms.to_json()
    challenge.revise()
    if terms.is_ranked != before.is_ranked:
        settle_precedence(challenge)
    return announce(viewer, challenge, "terms_set", "set the terms")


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
        _require_unarranged(challenge, "Ask a referee to change your pool.")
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
            "The terms, the tradition or a pool changed after you looked. Read them again.",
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
