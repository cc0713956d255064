from collections.abc import Callable
from random import Random

from larp.arena.battles import services
from larp.arena.battles.action_log import begin, record_action
from larp.arena.battles.lineups import muster
from larp.arena.battles.models import Battle, Seat
from larp.arena.battles.terms import Terms
from larp.arena.rules.bogle_types import TYPES
from larp.arena.rules.bogles import type_values
from larp.arena.rules.opponent import choose_action
from larp.arena.rules.state import Battle as State
from larp.arena.stables import services as stables
from larp.arena.stables import unlockables
from larp.arena.stables.collection import collection_of
from larp.arena.stables.house import arena_settings, switch_arena
from larp.arena.stables.models import ClassicFighter, Fighter
from larp.base.tabletop.dice import Dice
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character

# What each starter has done so far: battles, wins, knockouts dealt, knockouts suffered.
_RECORDS = {
    "Ysolde Varrow": [(14, 9, 12, 4), (9, 5, 2, 1), (11, 6, 8, 6), (5, 2, 2, 2), (3, 1, 1, 2)],
    "Brannoch": [(6, 3, 4, 3), (16, 10, 6, 2), (2, 0, 0, 2), (7, 3, 5, 3)],
    "Tamsin Vey": [(2, 1, 0, 1), (3, 1, 1, 0), (8, 4, 5, 5)],
    "Hask": [],
}
# Keeper, name, race, class, points moved to Con, gear, record.
_CLASSICS = (
    ("Ysolde Varrow", "Aldith Crow", "human", "soldier", 0, "long_sword mail", (6, 3, 4, 2)),
    ("Ysolde Varrow", "Lirael", "elf", "duellist", -2, "dagger leather buckler", (2, 1, 1, 1)),
    ("Ysolde Varrow", "Borri Stonehand", "dwarf", "guardian", 1, "short_sword", (0, 0, 0, 0)),
    ("Brannoch", "Grim Tolliver", "dwarf", "soldier", 0, "axe", (3, 2, 3, 1)),
    ("Brannoch", "Fenna Reed", "elf", "duellist", 0, "bow leather", (0, 0, 0, 0)),
    ("Brannoch", "Osric Pike", "human", "guardian", 0, "spear mail", (0, 0, 0, 0)),
)


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    switch_arena(crew[Role.ORGANISER], True)
    for viewer in crew.values():
        viewer.campaign.refresh_from_db(fields=["arena_is_on"])
    _add_stables(crew)
    _add_battles(crew)


def _add_stables(crew: dict[Role, Viewer]) -> None:
    """The demo's stables: Bogles of each level, runes, an unlockable type and Classic fighters."""
    staff = crew[Role.STAFF]
    keepers = staff.campaign.characters.filter(name__in=_RECORDS).select_related("player")
    cast = {character.name: character for character in keepers}
    for name, records in _RECORDS.items():
        stables.adopt_starters(_player(cast[name]), cast[name])
        for entry, record in zip(collection_of(cast[name]).bogles, records, strict=False):
            _give_a_past(entry.row, *record)
    for keeper, name, race, calling, moved, gear, record in _CLASSICS:
        player = _player(cast[keeper])
        fighter = stables.recruit(player, cast[keeper], name, race, calling, moved)
        for item in gear.split():
            fighter = stables.buy(player, fighter, item)
        _give_a_past(fighter, *record)

    ysolde, brannoch = cast["Ysolde Varrow"], cast["Brannoch"]
    stables.award_runes(staff, [ysolde, brannoch], ["might", "haste"])
    stables.award_runes(staff, [ysolde], ["fury", "fortune", "edge"])
    details = {"name": "Fenlight", "role": "lure", "look": "wisp"}
    fenlight = unlockables.add_type(staff, type_values(TYPES["cinder"]) | details)
    stables.grant_type(staff, fenlight, [ysolde])
    stables.adopt(_player(ysolde), ysolde, str(fenlight.uuid), "Ninth Glimmer")


def _player(character: Character) -> Viewer:
    assert character.player is not None
    return Viewer.of(character.player)


def _give_a_past(fighter: Fighter, battles: int, wins: int, dealt: int, suffered: int) -> None:
    """Set outright, since to play so many battles would take far too long."""
    fighter.experience = battles + wins + dealt
    fighter.battles, fighter.wins = battles, wins
    fighter.knockouts_dealt, fighter.knockouts_suffered = dealt, suffered
    if isinstance(fighter, ClassicFighter):
        fighter.coins += 10 * (battles + wins)
    fighter.save()


def _add_battles(crew: dict[Role, Viewer]) -> None:
    """The demo's arena: a battle in full swing, a finished one, and a challenge to the player."""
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
