"""Agreeing on a battle. It opens as soon as both have accepted the same terms, each with a team."""

from larp.arena.battles.access import require_acts_for, voices
from larp.arena.battles.action_log import begin
from larp.arena.battles.lineups import muster
from larp.arena.battles.models import MOST_CHALLENGES, Battle, BattleChallenge, Seat
from larp.arena.battles.queries import get_challenge
from larp.arena.battles.services.new_battles import settings_for
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Team
from larp.arena.topics import ARENA
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.tabletop.serialization import to_json
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.matches.invitations import require_challengeable, share_a_player


@writing()
def issue(
    viewer: Viewer,
    challenger: Character,
    challenged: Character,
    terms: Terms,
    is_shared: bool = False,
    lineup: Lineup | None = None,
) -> BattleChallenge:
    """Challenge a character. With a `lineup`, the challenger has accepted already."""
    settings = settings_for(viewer, terms)
    challenge = BattleChallenge(
        campaign=viewer.campaign,
        challenger=require_challengeable(viewer, challenger, "challenger"),
        challenged=require_challengeable(viewer, challenged, "challenged"),
        stored_terms=to_json(terms.settled(settings)),
        is_shared=is_shared,
    )
    require_acts_for(viewer, challenge, challenge.challenger)
    challenge.require_new("Arena")
    waiting = BattleChallenge.objects.filter(state=BattleChallenge.State.PENDING)
    if waiting.filter(challenger=challenger).count() >= MOST_CHALLENGES:
        message = f"{challenger} has {MOST_CHALLENGES} challenges waiting. Withdraw one first."
        raise Conflict("too_many_challenges", message)
    challenge.revise()
    if lineup is not None:
        _bring(challenge, challenge.challenger, lineup, settings)
    return _announce(viewer, challenge, "issued", f"{challenger} issued the challenge")


@writing()
def set_terms(
    viewer: Viewer, challenge: BattleChallenge, terms: Terms, is_shared: bool
) -> BattleChallenge:
    """Change the terms, as either party. After a change, both must accept again."""
    challenge = get_challenge(viewer, challenge.uuid)
    if not voices(viewer, challenge):
        raise Forbidden("Only the two sides may change the terms.", "not_your_side")
    challenge.require_pending()
    terms = terms.settled(settings_for(viewer, terms))
    if (terms, is_shared) == (challenge.terms, challenge.is_shared):
        return challenge
    challenge.stored_terms, challenge.is_shared = to_json(terms), is_shared
    challenge.revise()
    return _announce(viewer, challenge, "terms_set", "changed the terms")


@writing()
def accept(
    viewer: Viewer, challenge: BattleChallenge, character: Character, version: str, lineup: Lineup
) -> BattleChallenge:
    """Accept the `version` that was shown. Until the other does, it also changes the team."""
    challenge = get_challenge(viewer, challenge.uuid)
    require_acts_for(viewer, challenge, character)
    challenge.require_pending()
    if version != challenge.version:
        raise Conflict("terms_changed", "The terms changed after you looked. Read them again.")
    for party in challenge.parties:
        if not party.is_active:
            raise Conflict("not_active", f"{party} is no longer in play. Call the challenge off.")
    if share_a_player(*challenge.parties):
        raise Conflict("one_player", "One player now has both characters. Call the challenge off.")
    settings = settings_for(viewer, challenge.terms)
    character = challenge.challenger if character == challenge.challenger else challenge.challenged
    _bring(challenge, character, lineup, settings)
    if challenge.is_agreed:
        _open(viewer, challenge, settings)
    return _announce(viewer, challenge, "accepted", f"{character} accepted the terms")


@writing()
def call_off(viewer: Viewer, challenge: BattleChallenge) -> BattleChallenge:
    """End a challenge: the challenger withdraws, the challenged declines, a referee cancels."""
    # It is found only for the two and for referees.
    challenge = get_challenge(viewer, challenge.uuid)
    challenge.require_pending()
    challenge.call_off(viewer, voices(viewer, challenge))
    return _announce(viewer, challenge, challenge.state, challenge.state)


def _bring(
    challenge: BattleChallenge, party: Character, lineup: Lineup, settings: Settings
) -> None:
    challenge.bring(party, lineup)
    _team_of(challenge, party, settings)
    challenge.accept(party, challenge.consent_of(party))


def _team_of(challenge: BattleChallenge, party: Character, settings: Settings) -> Team:
    return muster(party, challenge.terms, settings).team(party.name, challenge.lineup_of(party))


def _open(viewer: Viewer, challenge: BattleChallenge, settings: Settings) -> None:
    sides = []
    for party in (challenge.challenger, challenge.challenged):
        try:
            sides.append((Seat(character=party), _team_of(challenge, party, settings)))
        except Invalid:
            # A fighter has retired or outgrown the budget since. Why is their secret.
            challenge.accept(party, "")
            return
    way = Battle.Way.SHARED if challenge.is_shared else Battle.Way.PHONES
    challenge.battle = begin(viewer, way, challenge.terms, settings, sides).battle
    challenge.state = BattleChallenge.State.OPENED


def _announce(
    viewer: Viewer, challenge: BattleChallenge, action: str, deed: str
) -> BattleChallenge:
    challenge.save()
    sheets = (each.uuid for each in challenge.parties)
    publish(challenge.campaign_id, ARENA, challenge.topic, *sheets)
    viewer.audit(f"arena.{action}", challenge, f"In the arena, {challenge}: {deed}")
    return challenge
