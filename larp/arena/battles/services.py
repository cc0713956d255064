"""Agreeing on a battle, starting one that needs no challenge, and acting in one.

A challenge's battle opens as soon as both have accepted the same terms, each with a team.
Nothing here, or anywhere, takes an action back.
"""

from collections.abc import Mapping
from dataclasses import replace
from random import SystemRandom

from larp.arena.battles.action_log import begin, record, record_action, settle
from larp.arena.battles.lineups import muster
from larp.arena.battles.loaded import LoadedBattle
from larp.arena.battles.models import (
    LONGEST_GUEST_NAME,
    MOST_BATTLES_ALONE,
    MOST_CHALLENGES,
    Battle,
    BattleChallenge,
    Seat,
)
from larp.arena.battles.queries import (
    characters_in,
    fielders,
    get_challenge,
    require_acts_for,
    require_impartial,
    require_sides,
    sides_of,
    visible_battles,
    voices,
)
from larp.arena.battles.steps import CONCEDE, END
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.rules import actions
from larp.arena.rules.opponent import build_team
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Team
from larp.arena.stables.house import arena_settings, require_arena
from larp.arena.topics import ARENA
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.tabletop.fields import Text
from larp.base.tabletop.refusals import refusing
from larp.base.tabletop.serialization import to_json
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.matches.invitations import require_challengeable, share_a_player

COMPUTER = "The computer"
_GUEST_NAME = Text("guest_name", "The guest's name", longest=LONGEST_GUEST_NAME)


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


def settings_for(viewer: Viewer, terms: Terms) -> Settings:
    """The campaign's house numbers, once the arena is known to be on and the terms sound."""
    require_arena(viewer.campaign)
    settings = arena_settings(viewer.campaign)
    terms.check(settings)
    return settings


@writing()
def start_against_computer(
    viewer: Viewer, character: Character | None, terms: Terms, lineup: Lineup | None = None
) -> Battle:
    """Open a battle with the computer. With no character, the fighters are ready-made."""
    settings = settings_for(viewer, terms)
    own = _own_side(viewer, character, terms, settings, lineup)
    rival = Seat(is_computer=True), _computers_team(terms, settings, len(own[1].runes))
    return begin(viewer, Battle.Way.COMPUTER, terms, settings, [own, rival]).battle


@writing()
@refusing()
def start_with_guest(
    viewer: Viewer,
    character: Character | None,
    terms: Terms,
    lineup: Lineup | None = None,
    guest_name: str = "",
    guest_lineup: Lineup | None = None,
) -> Battle:
    """Open a battle on the viewer's device. A lineup that is left out is the suggested one."""
    settings = settings_for(viewer, terms)
    own = _own_side(viewer, character, terms, settings, lineup)
    name = _GUEST_NAME.clean(guest_name) or "Guest"
    guest = _side(None, name, terms, settings, guest_lineup, "guest_")
    return begin(viewer, Battle.Way.GUEST, terms, settings, [own, guest]).battle


@writing()
def seat_both(
    viewer: Viewer,
    first: Character,
    second: Character,
    terms: Terms,
    first_lineup: Lineup | None = None,
    second_lineup: Lineup | None = None,
) -> Battle:
    """Open a battle on an impartial referee's device, who vouches that both are at the table."""
    settings = settings_for(viewer, terms)
    viewer.require(Role.REFEREE)
    first, second = (
        require_challengeable(viewer, first, "first"),
        require_challengeable(viewer, second, "second"),
    )
    require_impartial(viewer, (first, second))
    if share_a_player(first, second):
        raise Invalid.field("second", "One player cannot take both sides.")
    for character, lineup in ((first, first_lineup), (second, second_lineup)):
        # Else each refusal would tell a referee what the stable lacks.
        if lineup is not None and character.player_id and not viewer.is_staff:
            raise Forbidden(f"Only staff may choose {character}'s team. Leave it out.")
    sides = [
        _side(first, first.name, terms, settings, first_lineup, "first_"),
        _side(second, second.name, terms, settings, second_lineup, "second_"),
    ]
    battle = begin(viewer, Battle.Way.SHARED, terms, settings, sides).battle
    viewer.audit("arena.seated", battle, f"In the arena, {battle}: seated both")
    return battle


def _own_side(
    viewer: Viewer,
    character: Character | None,
    terms: Terms,
    settings: Settings,
    lineup: Lineup | None,
) -> tuple[Seat, Team]:
    if character is not None:
        character = fielders(viewer).filter(pk=character.pk).first()
        if character is None:
            raise Forbidden("Choose an active character of your own.", "not_your_character")
    ways = Battle.Way.COMPUTER, Battle.Way.GUEST
    opened = visible_battles(viewer, is_over=False).filter(host=viewer.member, way__in=ways)
    # One whose character has changed hands is no longer theirs to finish.
    if sum(bool(sides_of(viewer, battle)) for battle in opened) >= MOST_BATTLES_ALONE:
        raise Conflict(
            "too_many_battles",
            f"You have {MOST_BATTLES_ALONE} unfinished battles against the computer or a guest. "
            "Finish or concede one first.",
        )
    name = character.name if character else viewer.member.name
    return _side(character, name, terms, settings, lineup)


def _side(
    character: Character | None,
    name: str,
    terms: Terms,
    settings: Settings,
    lineup: Lineup | None,
    prefix: str = "",
) -> tuple[Seat, Team]:
    choices = muster(character, terms, settings)
    return Seat(character=character), choices.team(name, lineup or choices.suggested(), prefix)


def _computers_team(terms: Terms, settings: Settings, runes: int) -> Team:
    """Build the computer's team, with no more runes than its opponent's."""
    team = build_team(
        COMPUTER,
        SystemRandom(),
        rules=terms.rules,
        board=terms.board_under(settings),
        budget=terms.budget_under(settings),
        is_draft=terms.is_draft,
        settings=settings,
    )
    return replace(team, runes=team.runes[:runes])


@writing()
@refusing()
def act(
    viewer: Viewer,
    battle: Battle,
    after: int,
    action: Mapping[str, object],
    side: int | None = None,
) -> Battle:
    """Play an action, in the rules' JSON. `side` is needed only to concede on a shared device."""
    fight = LoadedBattle.seen_by(viewer, battle)
    sides = require_sides(viewer, fight.battle)
    fight.require_running()
    parsed = actions.parse(dict(action))
    if parsed.kind == CONCEDE:
        return record_action(viewer, fight, _named_side(sides, side), parsed)
    fight.log.require_at(after)
    acting = fight.battle.side_to_act
    if side is not None:
        sides = [_named_side(sides, side)]
    if acting is None or acting not in sides or fight.battle.awaits_computer:
        raise Conflict("not_your_turn", "It is not your turn.")
    return record_action(viewer, fight, acting, parsed)


@writing()
def place_rest(viewer: Viewer, battle: Battle, side: int | None = None) -> Battle:
    """Leave the rest of a side's deployment to the computer, which still takes turns."""
    fight = LoadedBattle.seen_by(viewer, battle)
    seat = fight.battle.sides[_named_side(require_sides(viewer, fight.battle), side)]
    fight.require_running()
    if fight.state.phase != "deploy":
        raise Conflict("wrong_phase", "Nobody is being deployed now.")
    seat.places_itself = True
    seat.save(update_fields=["places_itself"])
    return settle(fight)


@writing()
def end_abandoned(viewer: Viewer, battle: Battle, after: int, forfeit: int | None = None) -> Battle:
    """End a battle with no result, or as if `forfeit` had conceded. Stale if play has gone on."""
    fight = LoadedBattle.seen_by(viewer, battle)
    require_impartial(viewer, characters_in(fight.battle))
    fight.require_running()
    fight.log.require_at(after)
    if forfeit not in (None, 0, 1):
        raise Invalid.field("forfeit", "A side is 0 or 1.")
    battle = record(viewer, fight, END, {"forfeit": forfeit})
    viewer.audit("arena.ended", battle, f"In the arena, {battle}: ended. {battle.status}")
    return battle


def _named_side(sides: list[int], side: int | None) -> int:
    if side is None and len(sides) == 1:
        return sides[0]
    if side is None:
        raise Invalid.field("side", "This device plays both sides, so say which: 0 or 1.")
    if side not in sides:
        raise Forbidden("You do not play that side.", "not_your_side")
    return side
