"""What each side may bring."""

from larp.arena.rules.boards import Board
from larp.arena.rules.modes import MODES, RULES
from larp.arena.rules.runes import RUNES
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import SIDES, Setup, Team
from larp.arena.rules.tables import require_known
from larp.base.tabletop.illegal import Illegal
from larp.base.words import counted


def check_setup(setup: Setup) -> None:
    require_known(setup.mode, MODES, "mode")
    for team in setup.teams:
        check_team(
            team,
            rules=setup.rules,
            board=setup.board,
            budget=setup.budget,
            is_draft=setup.is_draft,
            settings=setup.settings,
        )
    _require_each_once(*setup.teams)


def check_team(
    team: Team, *, rules: str, board: Board, budget: int, is_draft: bool, settings: Settings
) -> None:
    require_known(rules, RULES, "rules", "set of rules")
    is_classic = rules == "classic"
    if budget < 1 and not is_classic:
        raise Illegal.value("budget", "A budget must be at least 1 point.")
    _check_runes(team, is_classic, settings)
    if is_draft:
        if team.cards:
            raise _refuse("drafted", "In a draft, all fighters are picked from the line-up.")
        return
    if not team.cards:
        raise _refuse("no_fighters", "Choose at least one fighter.")
    for card in team.cards:
        if card.is_classic != is_classic:
            raise _refuse("wrong_rules", f"{card.name} cannot fight under {RULES[rules]} rules.")
    _require_each_once(team)
    size, points = len(team.cards), sum(card.points for card in team.cards)
    if is_classic and size > settings.classic_team:
        most = settings.classic_team
        raise _refuse("too_many", f"A Classic team is at most {most}, and this has {size}.")
    if not is_classic and points > budget:
        raise _refuse("over_budget", f"This team costs {points}, and the budget is {budget}.")
    if size > (room := home_size(board)):
        raise _refuse("no_room", f"A home zone here holds {room} fighters, and this has {size}.")


def home_size(board: Board) -> int:
    return min(len(board.home(side)) for side in SIDES)


def _require_each_once(*teams: Team) -> None:
    """Refuse a collected fighter that is listed twice, since it would earn twice."""
    seen = set()
    for card in (card for team in teams for card in team.cards if card.ref):
        if card.ref in seen:
            raise _refuse("fielded_twice", f"{card.name} can be fielded only once.")
        seen.add(card.ref)


def _check_runes(team: Team, is_classic: bool, settings: Settings) -> None:
    if team.runes and is_classic:
        raise Illegal("no_runes", "Classic rules have no runes.", field="runes")
    for key in team.runes:
        require_known(key, RUNES, "runes", "rune")
    if len(team.runes) > settings.runes_brought:
        message = f"Bring at most {counted(settings.runes_brought, 'rune')}, not {len(team.runes)}."
        raise Illegal("too_many_runes", message, field="runes")


def _refuse(code: str, message: str) -> Illegal:
    return Illegal(code, message, field="team")
