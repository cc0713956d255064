"""What each side has shown on the board."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from dueling.rules.piece import PAWN, WIZARD
from dueling.table.kinds import PLAY, POSITION, START
from dueling.table.sides import SIDES
from larp.campaign.matches.steps import Step

if TYPE_CHECKING:
    from dueling.table.board import Board


def may_add_pieces(action: Step) -> bool:
    """Whether the action is a summon, a promotion, a correction or the start."""
    if action.kind == PLAY:
        return "@" in action.data["action"] or "=" in action.data["action"]
    return action.kind in (POSITION, START)


def summons_on_board(action: Step) -> list[tuple[str, str]]:
    """The side and code of each summon that stands on the board after the action."""
    pieces = (piece.partition(" ") for piece in action.effects["position"]["pieces"].values())
    return [(side, kind) for side, _, kind in pieces if kind not in (WIZARD, PAWN)]


def shown_by(actions: Iterable[Step]) -> dict[str, set[str]]:
    """The codes that each side has revealed, even if they were taken back."""
    shown: dict[str, set[str]] = {side: set() for side in SIDES}
    for action in filter(may_add_pieces, actions):
        for side, code in summons_on_board(action):
            shown[side].add(code)
        for side, cast in action.effects["position"]["cast"].items():
            shown[side].update(cast)
    return shown


def revealed_cards(game: "Board") -> dict[str, Any]:
    """The cards of all that has stood on the board, even if it was taken back."""
    seen = {code for codes in shown_by(game.log.actions).values() for code in codes}
    # Sorted, since the stored order would tell whose grimoire each came from.
    cards = game.settings["cards"]
    return {code: cards[code] for code in sorted(seen) if code in cards}
