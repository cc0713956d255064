"""A log's actions in short notation, worked out from its stored positions."""

from functools import lru_cache

from dueling import rules
from dueling.table.board import Board
from dueling.table.kinds import PLAY
from larp.campaign.matches.steps import Step, Steps


def short_notation(game: Board) -> dict[int, str]:
    """Such as `STExf3+`, by the number of each action that was played, taken back or not."""
    known, written, log = _known(game.id), {}, Steps(())
    for action in game.log.actions:
        if action.kind == PLAY:
            before = log.standing[-1]
            key = hash(before.raw_effects), action.raw_data
            if key not in known:
                known[key] = _write(game.setup, before, action.data["action"])
            written[action.number] = known[key]
        log.take_in(action)
    return written


@lru_cache(maxsize=256)
def _known(duel_id: str) -> dict[tuple[int, str], str]:
    """What has been written for one duel, so that each new move costs only itself."""
    return {}


def _write(setup: rules.Setup, before: Step, canonical: str) -> str:
    try:
        board = rules.Duel(setup, rules.Position.from_json(before.effects["position"]))
        return board.san(board.parse_action(canonical))
    except rules.Refusal:
        # A corrected rule forbids it now.
        return canonical
