"""Proving a short mate. Unlike the search, it leaves out no action."""

from dueling import rules
from dueling.engine.cursor import Cursor
from dueling.rules import movegen


def mate_in_one(cursor: Cursor) -> rules.Action | None:
    state, lines = cursor.state, cursor.checking_lines()
    for action in movegen.legal_actions(state):
        if cursor.may_check(action, lines):
            state.push(action)
            is_mate = state.board.checkers(state.turn) and not movegen.has_legal_action(state)
            state.pop()
            if is_mate:
                return action
    return None


def mate_in_two(cursor: Cursor) -> rules.Action | None:
    defence = None
    for action in movegen.legal_actions(cursor.state):
        cursor.push(action, 0)
        replies = [] if cursor.is_drawn(3) else movegen.legal_actions(cursor.state)
        # What held against the last try will most often hold against this one.
        replies.sort(key=lambda reply: reply != defence)
        holding = next((reply for reply in replies if _holds(cursor, reply)), None)
        cursor.pop()
        if replies and holding is None:
            return action
        defence = holding or defence
    return None


def _holds(cursor: Cursor, reply: rules.Action) -> bool:
    cursor.push(reply, 0)
    holds = cursor.is_drawn(3) or mate_in_one(cursor) is None
    cursor.pop()
    return holds
