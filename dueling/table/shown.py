"""What each side has shown on the board."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from dueling.rules.piece import PAWN, WIZARD
from dueling.table.kinds import PLAY, POSITION, START
from dueling.table.sides import SIDES
from larp.campaign.matches.steps import Step

if TYPE_CHECKING:
    from dueling.table.board import Board


def may_add_pieces(action: Step) -> bool:
    """Whether the action is a summon, a promotion, a correction or the start."""
    if action.kind == PLAY:
        return _summons_or_promotes(action.raw_data)
    return action.kind in (POSITION, START)


@lru_cache(maxsize=4096)
def _summons_or_promotes(raw_data: str) -> bool:
    """Cached, since each move looks back over every play of its duel."""
    played = json.loads(raw_data)["action"]
    return "@" in played or "=" in played


class _Summons(NamedTuple):
    """Each as its side and code."""

    on_board: tuple[tuple[str, str], ...]
    cast: tuple[tuple[str, str], ...]


@lru_cache(maxsize=1024)
def _summons_in(effects: str) -> _Summons:
    """Cached, since each move looks back over every summon of its duel."""
    position = json.loads(effects)["position"]
    pieces = (piece.partition(" ") for piece in position["pieces"].values())
    return _Summons(
        tuple((side, kind) for side, _, kind in pieces if kind not in (WIZARD, PAWN)),
        tuple((side, code) for side, codes in position["cast"].items() for code in codes),
    )


def summons_on_board(action: Step) -> Sequence[tuple[str, str]]:
    """The side and code of each summon that stands on the board after the action."""
    return _summons_in(action.raw_effects).on_board


def shown_by(actions: Iterable[Step]) -> dict[str, set[str]]:
    """The codes that each side has revealed, even if they were taken back."""
    seen: set[tuple[str, str]] = set()
    for action in filter(may_add_pieces, actions):
        seen.update(*_summons_in(action.raw_effects))
    return {side: {code for owner, code in seen if owner == side} for side in SIDES}


def revealed_cards(game: "Board") -> dict[str, Any]:
    """The cards of all that has stood on the board, even if it was taken back."""
    seen = {code for codes in shown_by(game.log.actions).values() for code in codes}
    # Sorted, since the stored order would tell whose grimoire each came from.
    cards = game.settings["cards"]
    return {code: cards[code] for code in sorted(seen) if code in cards}
