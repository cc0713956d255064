"""Battles that need no challenge."""

from dataclasses import replace
from random import SystemRandom

from larp.arena.battles.access import require_impartial, sides_of
from larp.arena.battles.action_log import begin
from larp.arena.battles.lineups import muster
from larp.arena.battles.models import LONGEST_GUEST_NAME, MOST_BATTLES_ALONE, Battle, Seat
from larp.arena.battles.queries import fielders, visible_battles
from larp.arena.battles.terms import Lineup, Terms
from larp.arena.rules.opponent import build_team
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Team
from larp.arena.stables.house import arena_settings, require_arena
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.tabletop.fields import Text
from larp.base.tabletop.refusals import refusing
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.matches.invitations import require_challengeable, share_a_player

COMPUTER = "The computer"
_GUEST_NAME = Text("guest_name", "The guest's name", longest=LONGEST_GUEST_NAME)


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
