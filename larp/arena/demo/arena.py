"""The demo's arena: a battle in full swing, a finished one, and a challenge to the player."""

from collections.abc import Callable
from random import Random

from larp.arena.battles import services
from larp.arena.battles.action_log import begin, record_action
from larp.arena.battles.lineups import muster
from larp.arena.battles.models import Battle, Seat
from larp.arena.battles.terms import Terms
from larp.arena.rules.opponent import choose_action
from larp.arena.rules.state import Battle as State
from larp.arena.stables.house import arena_settings
from larp.base.tabletop.dice import Dice
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    campaign = crew[Role.STAFF].campaign
    names = "Ysolde Varrow", "Brannoch", "Tamsin Vey", "Hask"
    ysolde, brannoch, tamsin, hask = (campaign.characters.get(name=name) for name in names)
    _play(hask, tamsin, Terms(board="pit", budget=1), until=lambda state: False)
    hill = Terms(mode="hill", board="pillars", budget=6)
    _play(brannoch, tamsin, hill, until=lambda state: state.round > 2)

    terms = Terms(mode="relic", board="ruins", budget=6)
    lineup = muster(hask, terms, arena_settings(campaign)).suggested()
    services.issue(_player(hask), hask, ysolde, terms, lineup=lineup)


def _play(
    first: Character, second: Character, terms: Terms, until: Callable[[State], bool]
) -> None:
    """Below the services, whose dice cannot be seeded."""
    settings, chance = arena_settings(first.campaign), Random(7)
    players, sides = [_player(first), _player(second)], []
    for character in (first, second):
        choices = muster(character, terms, settings)
        sides.append((Seat(character=character), choices.team(character.name, choices.suggested())))
    fight = begin(players[1], Battle.Way.PHONES, terms, settings, sides, Dice(generator=chance))
    while (side := fight.state.side) is not None and not until(fight.state):
        action = choose_action(fight.state, chance)
        record_action(players[side], fight, side, action, Dice(generator=chance))


def _player(character: Character) -> Viewer:
    assert character.player is not None
    return Viewer.of(character.player)
