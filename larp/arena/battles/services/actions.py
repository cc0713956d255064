"""Acting in a battle. Nothing here, or anywhere, takes an action back."""

from collections.abc import Mapping

from larp.arena.battles.access import characters_in, require_impartial, require_sides
from larp.arena.battles.action_log import record, record_action, settle
from larp.arena.battles.loaded import LoadedBattle
from larp.arena.battles.models import Battle
from larp.arena.battles.steps import CONCEDE, END
from larp.arena.rules import actions
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.tabletop.refusals import refusing
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer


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
