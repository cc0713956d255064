"""Proving a short mate. Unlike the search, it leaves out no action that could matter."""

from collections.abc import Iterator

import chess

from dueling import rules
from dueling.engine.cursor import Cursor
from dueling.rules import Summon, movegen
from dueling.rules.state import DuelState


def mate_in_one(cursor: Cursor) -> rules.Action | None:
    state = cursor.state
    for action in _may_mate(cursor):
        state.push(action)
        is_mate = state.board.checkers(state.turn) and not movegen.has_legal_action(state)
        state.pop()
        if is_mate:
            return action
    return None


def mate_in_two(cursor: Cursor) -> rules.Action | None:
    defence = None
    for action in movegen.legal_actions(cursor.state):
        cursor.push(action)
        replies = [] if cursor.is_drawn(3) else movegen.legal_actions(cursor.state)
        # What held against the last try will most often hold against this one.
        if defence is not None and defence in replies:
            replies.remove(defence)
            replies.insert(0, defence)
        holding = next((reply for reply in replies if _holds(cursor, reply)), None)
        cursor.pop()
        if replies and holding is None:
            return action
        defence = holding or defence
    return None


def _holds(cursor: Cursor, reply: rules.Action) -> bool:
    cursor.push(reply)
    holds = cursor.is_drawn(3) or mate_in_one(cursor) is None
    cursor.pop()
    return holds


def _may_mate(cursor: Cursor) -> Iterator[rules.Action]:
    """The actions that could mate. A summon must bear on every way out for the wizard."""
    state, lines = cursor.state, cursor.checking_lines()
    wizard = chess.BB_SQUARES[state.board.wizard(not state.turn)]
    flights = _flights(state) if state.summons_in_play else chess.BB_EMPTY
    able: dict[chess.Square, frozenset[str]] = {}
    for action in movegen.legal_actions(state):
        if isinstance(action, Summon):
            if action.square not in able:
                mask = chess.BB_SQUARES[action.square]
                needed = flights & ~mask | (chess.BB_EMPTY if mask & lines else wizard)
                able[action.square] = cursor.bearing_on(action.square, needed)
            if action.code in able[action.square]:
                yield action
        elif cursor.may_check(action, lines):
            yield action


def _flights(state: DuelState) -> chess.Bitboard:
    """The enemy wizard's safe steps, less those that a hopper might close with a new screen."""
    board, grimoire = state.board, state.hands[state.turn].duelist.grimoire
    flights = board.safe_steps(not state.turn)
    for square in chess.scan_forward(board.summons(state.turn)):
        if any(term.gait.hops for term in grimoire[board.pieces[square].kind].movement.terms):
            flights &= ~board.reach(square).capture_span
    return flights
