"""Each thing that a solver can ask of a puzzle, with what is remembered of it."""

from collections.abc import Sequence
from uuid import UUID

from dueling.duels.queries import Json
from dueling.fair_play import require_no_real_duel
from dueling.puzzles import services
from dueling.puzzles.board import PuzzleBoard
from dueling.puzzles.descriptions import describe_terms
from dueling.puzzles.queries import get_puzzle
from dueling.table.study_board import WrongAction
from larp.campaign.campaigns.viewer import Viewer


def open_puzzle(viewer: Viewer, puzzle_id: UUID) -> PuzzleBoard:
    seen = get_puzzle(viewer, puzzle_id)
    require_no_real_duel(viewer.member)
    return PuzzleBoard(seen)


def answer(viewer: Viewer, board: PuzzleBoard, action: str) -> None:
    try:
        is_right = board.answer(action)
    except WrongAction:
        services.note_help(viewer, board.puzzle)
        raise
    if not is_right:
        services.note_help(viewer, board.puzzle)
    elif board.is_solved:
        services.note_solved(viewer, board.puzzle)


def hint(viewer: Viewer, board: PuzzleBoard, line: Sequence[str]) -> None:
    board.follow(line)
    board.hint()
    services.note_help(viewer, board.puzzle)


def give_up(viewer: Viewer, board: PuzzleBoard, line: Sequence[str]) -> None:
    board.follow(line)
    board.play_solution()
    services.note_given_up(viewer, board.puzzle)


def state(board: PuzzleBoard) -> Json:
    """The board. Its duel would give the solution away, so that is named only at the end."""
    puzzle, is_solved = board.puzzle, board.is_solved
    duel = puzzle.duel if is_solved else None
    return board.state() | {
        "mate_in": puzzle.mate_in,
        "terms": describe_terms(puzzle.posed),
        "progress": "finished" if is_solved else "solving" if board.sides else "refuted",
        "duel": duel and {"id": str(duel.uuid), "name": str(duel)},
    }
