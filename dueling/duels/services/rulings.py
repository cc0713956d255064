"""What only an impartial referee does. Each goes in the audit log as well as the duel's."""

from collections.abc import Mapping
from dataclasses import replace

from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.queries import require_impartial
from dueling.duels.services.action_log import (
    record_aside,
    record_step,
    record_undo,
    reload,
)
from dueling.table import changes
from dueling.table.changes import check_reason
from dueling.table.descriptions import describe_seconds
from dueling.table.kinds import RESULT
from dueling.table.sides import SIDES
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer

TIME, RECESS, CLOCKS = "time", "recess", "clocks"
MOST_SECONDS = 3600


@writing()
def set_position(viewer: Viewer, duel: Duel, after: int, position: Mapping[str, object]) -> Duel:
    """Make the board match the table. Repetitions are counted afresh from here.

    Clocks that have not started are held, until `start_clocks` or a duelist's own action.
    """
    game = _at_table(viewer, duel, after)
    kind, data, snapshot = changes.set_position(game, position)
    state = replace(game.proceedings, offer=None)
    if not game.log.can_undo:
        state = state.with_clocks_held(True)
    if state.clocks_held and not snapshot.is_over:
        snapshot = replace(snapshot, text=f"{snapshot.text} The clocks wait.")
    record_step(viewer, game, kind, data, snapshot, state)
    return _audited(viewer, game)


@writing()
def end_duel(
    viewer: Viewer, duel: Duel, after: int, status: str, winner: str | None = None, reason: str = ""
) -> Duel:
    """Record how it ended at the table, or decide it. Only a ruling overturns a result."""
    game = _at_table(viewer, duel, after)
    change = changes.ending(game, str(viewer.member), status, winner, reason)
    record_step(viewer, game, *change, game.proceedings)
    return _audited(viewer, game)


@writing()
def take_back(viewer: Viewer, duel: Duel, after: int) -> Duel:
    """Cancel the last standing action, whether a move, a summon, a correction or a result."""
    game = _at_table(viewer, duel, after)
    # A result stopped the clocks where they should go on from, unless it was a flag's fall.
    rewinding = game.log.standing[-1].kind != RESULT or _flagged_side(game) is not None
    record_undo(viewer, game, rewinding=rewinding)
    return _audited(viewer, game)


@writing()
def add_time(
    viewer: Viewer, duel: Duel, after: int, side: str, seconds: int, reason: str = ""
) -> Duel:
    """Give a side time, or take some. Time for one that just lost on time reopens the duel."""
    game = _at_table(viewer, duel, after)
    check_reason(reason)
    if side not in SIDES:
        raise Invalid.field("side", "Say for which side: white or black.")
    if not 0 < abs(seconds) <= MOST_SECONDS:
        raise Invalid.field("seconds", f"Give or take from 1 to {MOST_SECONDS} seconds.")
    if _flagged_side(game) == side:
        record_undo(viewer, game, rewinding=False)
    game.require_running()
    state = game.proceedings
    if state.clock is None:
        raise Conflict("no_clock", "This duel has no clock.")
    clock = state.clock.granting(side, seconds * 1000)
    if clock.left[side] == 0:
        raise Invalid.field("seconds", "That leaves no time. To end the duel, give a ruling.")
    amount, name = describe_seconds(abs(seconds)), side.capitalize()
    deed = f"gives {name} {amount}" if seconds > 0 else f"takes {amount} from {name}"
    text = f"{viewer.member} {deed}{f': {reason}' if reason else '.'}"
    data = {"to": side, "seconds": seconds, "reason": reason}
    record_aside(viewer, game, TIME, data, text, state.with_clock(clock))
    return _audited(viewer, game)


@writing()
def start_clocks(viewer: Viewer, duel: Duel, after: int) -> Duel:
    """Release the clocks that `set_position` held. In a recess, they run once it ends."""
    game = _at_table(viewer, duel, after)
    game.require_running()
    if not game.proceedings.clocks_held:
        raise Conflict("clocks_not_held", "No clock in this duel is waiting to be started.")
    state = game.proceedings.with_clocks_held(False)
    record_aside(viewer, game, CLOCKS, {}, f"{viewer.member} starts the clocks.", state)
    return _audited(viewer, game)


@writing()
def set_recess(viewer: Viewer, duel: Duel, after: int, in_recess: bool) -> Duel:
    game = _at_table(viewer, duel, after)
    game.require_running()
    game.require_in_time()
    if game.proceedings.in_recess == in_recess:
        return game.duel
    text = f"{viewer.member} {'calls a recess' if in_recess else 'resumes the duel'}."
    state = replace(game.proceedings, in_recess=in_recess, offer=None)
    record_aside(viewer, game, RECESS, {"in_recess": in_recess}, text, state)
    return _audited(viewer, game)


def _at_table(viewer: Viewer, duel: Duel, after: int) -> LoadedDuel:
    game = reload(viewer, duel)
    require_impartial(viewer, game.duel.white, game.duel.black)
    game.log.require_at(after)
    return game


def _audited(viewer: Viewer, game: LoadedDuel) -> Duel:
    viewer.audit("duel.ruled", game.duel, f"{game.duel}: {game.log.actions[-1].effects['text']}")
    return game.duel


def _flagged_side(game: LoadedDuel) -> str | None:
    side: str | None = game.log.standing[-1].data.get("flagged")
    return side
