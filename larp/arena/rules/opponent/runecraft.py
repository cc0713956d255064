"""A rune works once, so it is played when it improves the turn by enough, and no sooner."""

from larp.arena.rules import movement, turns
from larp.arena.rules.opponent.appraisal import worth
from larp.arena.rules.opponent.missions import route
from larp.arena.rules.opponent.planner import Plan, best_plan
from larp.arena.rules.opponent.threats import dangers
from larp.arena.rules.state import Battle, Fighter

# The least gain for which each is played, in multiples of a team-mate's mean worth.
_PRICES = {
    "fury": 0.2,
    "haste": 0.2,
    "reach": 0.2,
    "leap": 0.15,
    "fortune": 0.1,
    "might": 0.08,
    "edge": 0.06,
    "stone": 0.04,
    "ward": 0.03,
}
# These wait until the fighter stands where it will use them.
_BEFORE_ATTACKING = {"edge", "might", "fortune"}
_BEFORE_ENDING = {"ward", "stone"}
_MEAN_FACE = 3.5
_GRAVE_DANGER = 0.5


def worthwhile_rune(battle: Battle, plan: Plan) -> str | None:
    fighter, playable = battle.actor, turns.playable_runes(battle)
    if not playable:
        return None
    if "mend" in playable and _needs_mending(battle, fighter):
        return "mend"
    if "leap" in playable and _leap_gets_relic_past(battle, fighter):
        return "leap"
    scale = _price_scale(battle, fighter.side)
    for rune, price in _PRICES.items():
        if rune in playable and _is_time_for(rune, battle, plan):
            gain = best_plan(_with_rune(battle, fighter, rune)).value - plan.value
            if gain > price * scale:
                return rune
    return None


def _is_time_for(rune: str, battle: Battle, plan: Plan) -> bool:
    if rune == "fury":
        # The other attacks may leave it nothing to do.
        return battle.turn.attacks > 0 and plan.action.kind != "attack"
    if rune in _BEFORE_ATTACKING:
        return plan.action.kind == "attack"
    return rune not in _BEFORE_ENDING or plan.action.kind in ("defend", "end")


def _with_rune(battle: Battle, fighter: Fighter, rune: str) -> Battle:
    trial = battle.copy()
    trial.fighters[fighter.id].runes = (*fighter.runes, rune)
    return trial


def _price_scale(battle: Battle, side: int) -> float:
    """What runes' prices are multiplied by. It falls near the end, when a kept rune is wasted."""
    settings = battle.setup.settings
    health = min(
        sum(each.hp for each in battle.standing(team))
        / sum(each.card.hp for each in battle.fighters if each.side == team)
        for team in (0, 1)
    )
    friends = battle.standing(side)
    return health * sum(worth(each.card, settings) for each in friends) / len(friends)


def _needs_mending(battle: Battle, fighter: Fighter) -> bool:
    """Whether to heal: little would be wasted, or half would and the fighter may not last."""
    missing, usual = fighter.card.hp - fighter.hp, battle.setup.settings.mend_dice * _MEAN_FACE
    if missing >= usual:
        return True
    cell = fighter.place
    return 2 * missing >= usual and dangers(battle, fighter, [cell])[0][cell] > _GRAVE_DANGER


def _leap_gets_relic_past(battle: Battle, fighter: Fighter) -> bool:
    if battle.carrier != fighter.id:
        return False
    away = route(battle, fighter, battle.setup.board.home(fighter.side))
    lost = len(battle.setup.board.cells)
    walking, leaping = (
        min(away.get(cell, lost) for cell in (fighter.place, *movement.reachable(each)))
        for each in (battle, _with_rune(battle, fighter, "leap"))
    )
    return leaping < walking
