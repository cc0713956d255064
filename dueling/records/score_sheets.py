"""What a referee types in: a result alone, or a paper score sheet. Each is all or nothing.

`play_entry`, `correction` and `store` play written actions into a duel's log, for imports too.
Their callers have checked the rights.
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import chain, pairwise, zip_longest
from typing import Any

import chess

from dueling import rules
from dueling.duels.loaded import LoadedDuel, proceedings_after
from dueling.duels.models import Duel
from dueling.duels.queries import require_impartial
from dueling.duels.seats import seat
from dueling.duels.services import begin_duel, end_duel
from dueling.duels.services.action_log import record_step, record_undo, reload
from dueling.duels.services.opening import seatable
from dueling.duels.terms import Terms
from dueling.rules.fitting import StandIns
from dueling.rules.score_sheet import (
    SCORES,
    Sheet,
    SheetEntry,
    read_sheet,
    read_summons,
    take_action,
)
from dueling.rules.status import Status
from dueling.rules.words import quote
from dueling.table.board import Illegal
from dueling.table.changes import Change
from dueling.table.kinds import PLAY, POSITION
from dueling.table.lines import MOST_ACTIONS
from dueling.table.shown import may_add_pieces
from dueling.table.sides import SIDES
from dueling.table.snapshot import Snapshot, square_names
from larp.base.refusals import Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character

LONGEST_SHEET = 30_000
# How it ended and who won, by the word for both.
RESULTS: dict[str, tuple[str, str | None]] = {
    **{side: (Status.REPORTED, side) for side in SIDES},
    "draw": (Status.REPORTED, None),
    **{f"{side}_by_resignation": (Status.RESIGNATION, side) for side in SIDES},
    **{f"{side}_by_time": (Status.TIME, side) for side in SIDES},
    "draw_by_agreement": (Status.AGREEMENT, None),
}


class IllegalEntry(Illegal):
    """The first written action that cannot be played, with the board before it."""

    def __init__(
        self,
        cards: Mapping[str, Mapping[str, Any]],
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
        self.cards = cards

    def to_json(self) -> dict[str, object]:
        return super().to_json() | {"index": self.index, "position": self.position}


def play_entry(board: rules.Duel, entry: SheetEntry, stand_ins: StandIns | None = None) -> Change:
    """Play a written action. Raises the rules' Refusal, leaving the board as it was."""
    if entry.fault:
        raise rules.Refusal("malformed", entry.fault)
    action = board.parse_action(entry.text, stand_ins)
    sentence = board.describe(action)
    board.push(action)
    return Change(PLAY, {"action": str(action)}, Snapshot.of(board, f"{sentence}.", action))


def correction(board: rules.Duel) -> Change:
    snapshot = Snapshot.of(board, "The referee sets up the position.")
    return Change(POSITION, {"position": snapshot.position}, snapshot)


def store(viewer: Viewer, game: LoadedDuel, steps: list[Change]) -> None:
    """Append steps to the log. Clocks keep their last reading, and wait in a recess."""
    state = replace(proceedings_after(game.log.actions[-1]), offer=None)
    if state.clock:
        clock = replace(state.clock, running=None, since=game.moment)
        state = replace(state, clock=clock, in_recess=True)
    for step in steps:
        record_step(viewer, game, step.kind, step.data, step.snapshot, state)


@dataclass(frozen=True, kw_only=True)
class Paper:
    """A score sheet, as it was typed."""

    # A muster may be given side by side, as the printed sheet has it.
    white_summons: str = ""
    black_summons: str = ""
    moves: str = ""
    # A key of RESULTS, or empty to go by the moves.
    result: str = ""
    # If the first illegal action has this index, store those before it and no result.
    keep: int | None = None


@writing()
def enter_duel(
    viewer: Viewer,
    white: Character,
    black: Character,
    terms: Terms,
    paper: Paper,
    white_draws_on: str = "",
    black_draws_on: str = "",
) -> Duel:
    """Store a duel that was played away from the site, with today's pools and grimoires."""
    white, black = seatable(viewer, white, "white"), seatable(viewer, black, "black")
    require_impartial(viewer, white, black)
    seats = (
        seat(white, white_draws_on, "white_draws_on"),
        seat(black, black_draws_on, "black_draws_on"),
    )
    duel = begin_duel(viewer, *seats, terms, f"{viewer.member} enters it afterwards.")
    return _type_in(viewer, reload(viewer, duel), paper, from_start=True)


@writing()
def enter_sheet(
    viewer: Viewer, duel: Duel, after: int, paper: Paper, from_start: bool = True
) -> Duel:
    """Enter a sheet into an open duel. One `from_start` must begin with the stored actions."""
    game = reload(viewer, duel)
    require_impartial(viewer, game.duel.white, game.duel.black)
    game.log.require_at(after)
    if lost_on_time(game):
        record_undo(viewer, game, rewinding=True)
    game.require_running()
    return _type_in(viewer, game, paper, from_start=from_start)


def lost_on_time(game: LoadedDuel) -> bool:
    """Whether the server's clock ended the duel. It runs on when play moves to wood."""
    return "flagged" in game.log.standing[-1].data


def _type_in(viewer: Viewer, game: LoadedDuel, paper: Paper, *, from_start: bool) -> Duel:
    sheet = _read(game, paper, from_start=from_start)
    entries, ending = deque(sheet.entries), _ending(paper.result, sheet)
    skipped = _match_stored(game, entries) if from_start else 0
    board, wooden, count = game.resume(), game.wooden_pieces(), 0
    while entries:
        index, stand_ins = skipped + count, wooden[board.to_act]
        _require_room(index + 1)
        entry = take_action(entries, board, stand_ins)
        try:
            step = play_entry(board, entry, stand_ins)
        except rules.Refusal as refusal:
            if paper.keep != index or not count:
                cards = game.settings["cards"]
                raise IllegalEntry(cards, board, index, entry, refusal, count) from refusal
            ending = None
            break
        # Stored at once, since a summon has a stand-in only when it is in the log.
        store(viewer, game, [step])
        count += 1
        if may_add_pieces(game.log.actions[-1]):
            wooden = game.wooden_pieces()
    if not count and not ending:
        raise Invalid.field("moves", "There is nothing new here. Give moves, or a result.")
    if count:
        summary = f"{game.duel}: typed in {count} actions from a score sheet"
        viewer.audit("duel.entered", game.duel, summary)
    if ending and not game.now.is_over:
        return end_duel(viewer, game.duel, game.log.number, *ending)
    if ending and ending[1] != game.now.winner:
        raise Invalid.field("result", f"The moves end otherwise: {game.now.situation}")
    return game.duel


def _read(game: LoadedDuel, paper: Paper, *, from_start: bool) -> Sheet:
    texts = {name: getattr(paper, name) for name in ("white_summons", "black_summons", "moves")}
    for name, text in texts.items():
        if len(text) > LONGEST_SHEET:
            raise Invalid.field(name, f"Keep this to {LONGEST_SHEET:,} characters.")
    *musters, moves = (text.replace("\r\n", "\n").replace("\r", "\n") for text in texts.values())
    names = [card[key] for card in game.duel.settings["cards"].values() for key in ("code", "name")]
    sheet = read_sheet(moves, names)
    entries = sheet.entries
    if any(map(str.strip, musters)):
        if game.setup.tradition.summoning != "muster" or not from_start:
            message = "There is no muster to fill in here. Write each summon among the moves."
            raise Invalid.field("white_summons", message)
        turns = zip_longest(*(_until_done(read_summons(text, names)) for text in musters))
        entries = [*filter(None, chain.from_iterable(turns)), *entries]
    halves = sum(entry.may_continue for entry in entries)
    _require_room(max(len(entries) - halves, len(entries) // 2))
    return replace(sheet, entries=entries)


def _require_room(actions: int) -> None:
    if actions > MOST_ACTIONS:
        raise Invalid.field("moves", f"A sheet holds at most {MOST_ACTIONS:,} actions.")


def _until_done(summons: list[SheetEntry]) -> list[SheetEntry]:
    says_done = summons and summons[-1].text.lower() == "done"
    # Their lines are not those of the moves.
    return [replace(each, line=0) for each in summons] + (
        [] if says_done else [SheetEntry("done", 0)]
    )


def _ending(result: str, sheet: Sheet) -> tuple[str, str | None] | None:
    """How it ended and who won, from the result that was chosen and the one that was written."""
    if result and result not in RESULTS:
        raise Invalid.field("result", f"Choose one of {', '.join(RESULTS)}.")
    if sheet.score not in SCORES:
        return RESULTS.get(result)
    written = sheet.ending or Status.REPORTED, SCORES[sheet.score]
    how, winner = RESULTS.get(result, written)
    if winner != written[1] or (sheet.ending and how not in (Status.REPORTED, sheet.ending)):
        said = f"{sheet.score} by {sheet.ending}" if sheet.ending else sheet.score
        raise Invalid.field("result", f"The moves end in {said}, which is another result.")
    return sheet.ending or how, winner


def _match_stored(game: LoadedDuel, entries: deque[SheetEntry]) -> int:
    """Take off the actions that the duel has already, and count them.

    A sheet with no entries is only a result.
    """
    stored = [pair for pair in pairwise(game.log.standing) if pair[1].kind == PLAY]
    wooden = game.wooden_pieces()
    for index, (before, action) in enumerate(stored if entries else []):
        if not entries:
            message = f"The sheet stops after {index} actions, and the duel has {len(stored)}."
            raise Invalid.field("moves", message)
        board = rules.Duel(game.setup, rules.Position.from_json(before.effects["position"]))
        entry = take_action(entries, board, wooden[board.to_act])
        try:
            if play_entry(board, entry, wooden[board.to_act]).data != action.data:
                board.pop()
                message = f"The duel has {action.data['action']} here. If the sheet is right, "
                raise rules.Refusal("differs", message + "take that back on the board first")
        except rules.Refusal as refusal:
            raise IllegalEntry(game.settings["cards"], board, index, entry, refusal) from refusal
    return len(stored)
