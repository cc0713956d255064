"""The ways to win."""

from larp.arena.rules.hexes import CENTRE, Cell, cells_within, distance
from larp.arena.rules.play import Play
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import SIDES, Battle, Fighter

RULES = {"bogle": "Bogle", "classic": "Classic"}
MODES = {"deathmatch": "Deathmatch", "hill": "Hill", "relic": "Relic", "chieftain": "Chieftain"}


def goal(mode: str, settings: Settings) -> str:
    return {
        "deathmatch": "Leave no enemy standing.",
        "hill": "Be the stronger on the hill as a round ends, to score 1. "
        f"A score of {settings.hill_target} wins.",
        "relic": "Fetch the relic from the centre, and bring it home.",
        "chieftain": "Knock out the enemy's chief, and guard your own.",
    }[mode]


def hill(battle: Battle) -> tuple[Cell, ...]:
    """The cells of the hill. Empty in the other modes."""
    setup = battle.setup
    if setup.mode != "hill":
        return ()
    cells = cells_within(min(setup.settings.hill_radius, setup.board.radius))
    return tuple(cell for cell in cells if cell not in setup.board.blocked)


def points_on_hill(battle: Battle, side: int) -> int:
    radius = battle.setup.settings.hill_radius
    return sum(
        each.card.points for each in battle.standing(side) if distance(each.place, CENTRE) <= radius
    )


def after_move(play: Play, mover: Fighter) -> None:
    battle = play.battle
    if mover.cell == battle.relic:
        battle.relic, battle.carrier = None, mover.id
        play.note("relic_taken", fighter=mover.id, cell=list(mover.place))
    if battle.carrier == mover.id and battle.setup.board.is_home(mover.side, mover.place):
        play.finish(mover.side, "relic", f"{mover.name} brought the relic home")


def after_knockout(play: Play, fallen: Fighter, cell: Cell) -> None:
    battle = play.battle
    if battle.carrier == fallen.id:
        battle.relic, battle.carrier = cell, None
        play.note("relic_dropped", fighter=fallen.id, cell=list(cell))
    if fallen.is_chief:
        play.finish(1 - fallen.side, "chief", f"the enemy's chief, {fallen.name}, is knocked out")
    elif not battle.standing(fallen.side):
        play.finish(1 - fallen.side, "knockout", "no enemy is left standing")


def after_round(play: Play) -> None:
    battle, settings = play.battle, play.battle.setup.settings
    if battle.setup.mode == "hill":
        holder = _leader([points_on_hill(battle, side) for side in SIDES])
        if holder is not None:
            battle.scores[holder] += 1
            play.note("score", side=holder, scores=list(battle.scores))
            if battle.scores[holder] >= settings.hill_target:
                play.finish(holder, "hill", f"the hill is held, {_tally(battle.scores)}")
                return
    if battle.round >= settings.round_limit:
        _judge(play)


def _judge(play: Play) -> None:
    battle = play.battle
    late = f"after round {battle.round}"
    surviving = [battle.points(side) for side in SIDES]
    counted = "fighters" if battle.setup.is_classic else "points"
    if (winner := _leader(battle.scores)) is not None:
        play.finish(winner, "rounds", f"the higher score {late}, {_tally(battle.scores)}")
    elif (winner := _leader(surviving)) is not None:
        play.finish(winner, "rounds", f"more {counted} standing {late}, {_tally(surviving)}")
    else:
        play.finish(None, "rounds", f"the sides are level {late}")


def _leader(figures: list[int]) -> int | None:
    return None if figures[0] == figures[1] else int(figures[1] > figures[0])


def _tally(figures: list[int]) -> str:
    return f"{max(figures)} to {min(figures)}"
