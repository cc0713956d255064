"""Playing written actions into a duel's log. Callers have checked the rights."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import chess

from dueling import rules
from dueling.duels.loaded import PLAY, POSITION, Illegal, LoadedDuel, proceedings_after
from dueling.duels.services.action_log import record_step
from dueling.duels.snapshot import Snapshot, square_names
from dueling.rules.score_sheet import SheetEntry
from dueling.rules.words import quote
from larp.campaign.campaigns.viewer import Viewer

MOST_ACTIONS = 1000


class IllegalEntry(Illegal):
    """The first written action that cannot be played, with the board before it."""

    def __init__(
        self,
        game: LoadedDuel,
        board: rules.Duel,
        index: int,
        entry: SheetEntry,
        refusal: rules.Refusal,
        keepable: int = 0,
    ) -> None:
        side = chess.COLOR_NAMES[board.to_act].capitalize()
        place = f"Action {index + 1}" if entry.number is None else f"Move {entry.number}"
        line = f" on line {entry.line}" if entry.line else ""
        self.heading = f"{place} for {side}, {quote(entry.text)}{line}"
        self.reason = f"{refusal.message}."
        squares = square_names(refusal.squares)
        super().__init__(refusal.code, f"{self.heading}: {self.reason}", squares=squares)
        self.index, self.line = index, entry.line
        # How many legal actions before it could be stored.
        self.keepable = keepable
        self.position = board.position.to_json()
        self.cards: Mapping[str, Mapping[str, Any]] = game.duel.settings["cards"]

    def to_json(self) -> dict[str, object]:
        return super().to_json() | {"index": self.index, "position": self.position}


@dataclass(frozen=True)
class TranscribedStep:
    kind: str
    data: Mapping[str, object]
    snapshot: Snapshot


def play_entry(board: rules.Duel, entry: SheetEntry) -> TranscribedStep:
    """Play a written action. Raises the rules' Refusal, leaving the board as it was."""
    if entry.fault:
        raise rules.Refusal("malformed", entry.fault)
    action = board.parse_action(entry.text)
    sentence = board.describe(action)
    board.push(action)
    return TranscribedStep(
        PLAY, {"action": str(action)}, Snapshot.of(board, f"{sentence}.", action)
    )


def correction(board: rules.Duel) -> TranscribedStep:
    snapshot = Snapshot.of(board, "The referee sets up the position.")
    return TranscribedStep(POSITION, {"position": snapshot.position}, snapshot)


def store(viewer: Viewer, game: LoadedDuel, steps: list[TranscribedStep]) -> None:
    """Append steps to the log. Clocks keep their last reading, and wait in a recess."""
    state = replace(proceedings_after(game.log.actions[-1]), offer=None)
    if state.clock:
        clock = replace(state.clock, running=None, since=game.moment)
        state = replace(state, clock=clock, in_recess=True)
    for step in steps:
        record_step(viewer, game, step.kind, step.data, step.snapshot, state)
