"""The generator of legal actions.

Pins, as chess knows them, do not survive hoppers, lame leapers and riders that leap: adding a
piece to a line can open it, and one piece can stand on several. So the lines that bear on the
wizard are listed once, and only the actions that touch one, or are made in check, are retested.
"""

from collections.abc import Iterator
from functools import lru_cache

import chess
from chess import BB_PAWN_ATTACKS, BB_SQUARES, scan_reversed

from dueling.rules.action import DONE, Action, Move, Summon
from dueling.rules.board import Threat, attackers
from dueling.rules.reach import reach_table
from dueling.rules.state import DuelState

# Actions are immutable, and looking one up is several times faster than making it.
_MOVES = [[Move(origin, target) for target in chess.SQUARES] for origin in chess.SQUARES]


@lru_cache(maxsize=512)
def _summons_of(code: str) -> list[Summon]:
    return [Summon(code, square) for square in chess.SQUARES]


def legal_actions(state: DuelState) -> list[Action]:
    """Returns every legal action once, taking no notice of the endings that are draws."""
    actions = _actions_but_for_salute(state)
    if state.turn in state.salute and not state.muster:
        return [action for action in actions if not _is_hostile(state, action)] or actions
    return actions


def has_legal_action(state: DuelState) -> bool:
    if state.muster or state.board.safe_steps(state.turn):
        return True
    threats = state.board.threats(state.turn)
    if _legal_moves(state, threats, every_promotion=False):
        return True
    codes = state.hands[state.turn].castable() if state.summons_in_play else []
    return any(squares for _, squares in _placements(state, codes, threats))


def has_legal_en_passant(state: DuelState) -> bool:
    if state.en_passant is None:
        return False
    captures = _en_passant_moves(state, state.en_passant, state.board.threats(state.turn))
    return any(not breaks_salute(state, capture) for capture in captures)


def summon_squares(state: DuelState, code: str) -> list[chess.Square]:
    """Returns where the side to act could place a formula, whatever its hand and the salute."""
    return next(_placements(state, [code], state.board.threats(state.turn)))[1]


def breaks_salute(state: DuelState, action: Action) -> bool:
    """Whether the salute forbids an action in play that is otherwise legal."""
    return (
        state.turn in state.salute
        and _is_hostile(state, action)
        and not all(_is_hostile(state, other) for other in _actions_but_for_salute(state))
    )


def perft(state: DuelState, depth: int) -> int:
    if depth == 0:
        return 1
    actions = legal_actions(state)
    if depth == 1:
        return len(actions)
    total = 0
    for action in actions:
        with state.after(action):
            total += perft(state, depth - 1)
    return total


def _actions_but_for_salute(state: DuelState) -> list[Action]:
    threats = state.board.threats(state.turn)
    actions: list[Action] = [DONE] if state.muster else _legal_moves(state, threats)
    if state.is_summoning(state.turn):
        for code, squares in _placements(state, state.hands[state.turn].castable(), threats):
            summons = _summons_of(code)
            actions += [summons[square] for square in squares]
    return actions


def _is_hostile(state: DuelState, action: Action) -> bool:
    """Whether an action captures or gives check."""
    if isinstance(action, Move) and state.victim(action) is not None:
        return True
    with state.after(action):
        return bool(state.board.checkers(state.turn))


def _legal_moves(
    state: DuelState, threats: list[Threat], *, every_promotion: bool = True
) -> list[Action]:
    board, color = state.board, state.turn
    hand = state.hands[color]
    occupied, enemies = board.occupied, board.occupied_co[not color]
    empty = chess.BB_ALL ^ occupied
    landings = (chess.BB_EMPTY, empty, enemies, empty | enemies)
    pawns = board.base.pawns & board.occupied_co[color]
    delicate = _delicate_squares(threats, occupied)
    tables, pieces = board.tables, board.pieces

    wizard = board.wizard(color)
    moves: list[Action] = [_MOVES[wizard][step] for step in scan_reversed(board.safe_steps(color))]
    for origin in scan_reversed(board.occupied_co[color] ^ BB_SQUARES[wizard]):
        mask = BB_SQUARES[origin]
        if mask & pawns:
            targets = (mask << 8 if color else mask >> 8) & empty
            if mask & hand.double_step_squares:
                targets |= (targets << 8 if color else targets >> 8) & empty
            targets |= BB_PAWN_ATTACKS[color][origin] & enemies
        else:
            reach = tables[pieces[origin]][origin]
            targets = reach.leap_moves & empty | reach.leap_captures & enemies
            for ray, ray_mask, use in reach.rays:
                targets |= ray[occupied & ray_mask] & landings[use]

        if doubtful := targets if mask & delicate else targets & delicate:
            targets ^= _exposing(threats, occupied ^ mask, doubtful)
        if mask & pawns and targets & hand.promotion_squares:
            codes = hand.promotions() if every_promotion else hand.promotions()[:1]
            moves += [Move(origin, to, code) for to in scan_reversed(targets) for code in codes]
            continue
        from_origin = _MOVES[origin]
        while targets:
            target = targets.bit_length() - 1
            moves.append(from_origin[target])
            targets ^= BB_SQUARES[target]

    if state.en_passant is not None:
        moves += _en_passant_moves(state, state.en_passant, threats)
    return moves


def _en_passant_moves(state: DuelState, target: chess.Square, threats: list[Threat]) -> list[Move]:
    board, color = state.board, state.turn
    victim = BB_SQUARES[target - 8 if color == chess.WHITE else target + 8]
    occupied = board.occupied ^ victim | BB_SQUARES[target]
    capturers = BB_PAWN_ATTACKS[not color][target] & board.base.pawns & board.occupied_co[color]
    return [
        _MOVES[origin][target]
        for origin in scan_reversed(capturers)
        if not attackers(threats, occupied ^ BB_SQUARES[origin]) & ~victim
    ]


def _placements(
    state: DuelState, codes: list[str], threats: list[Threat]
) -> Iterator[tuple[str, list[chess.Square]]]:
    """Yields each code with its legal squares: in the zone or, failing that, the overflow."""
    if not codes:
        return
    board, color = state.board, state.turn
    hand, occupied = state.hands[color], board.occupied
    free = (hand.zone | hand.overflow) & ~occupied
    free ^= _exposing(threats, occupied, free & _delicate_squares(threats, occupied))
    if not state.muster:
        squares = list(scan_reversed(free & hand.zone or free))
        yield from ((code, squares) for code in codes)
        return

    free ^= _exposing(board.threats(not color), occupied, free)
    enemy_wizard = board.wizard(not color)
    for code in codes:
        # Seen from the other seat, a movement leads back to the squares it could come from.
        movement = hand.duelist.grimoire[code].movement
        in_line = reach_table(movement, not color)[enemy_wizard].capture_span
        table = reach_table(movement, color)
        for zone in (hand.zone, hand.overflow):
            squares = [
                square
                for square in scan_reversed(free & zone)
                if not BB_SQUARES[square] & in_line
                or not table[square].attacks(occupied) & BB_SQUARES[enemy_wizard]
            ]
            if squares:
                break
        yield code, squares


def _delicate_squares(threats: list[Threat], occupied: chess.Bitboard) -> chess.Bitboard:
    """Returns the squares where a piece that comes or goes may leave the wizard attacked."""
    if attackers(threats, occupied):
        return chess.BB_ALL
    delicate = chess.BB_EMPTY
    for _, between, screen in threats:
        # One move takes at most one piece off a line.
        if (between & occupied).bit_count() <= (2 if screen else 1):
            delicate |= between
    return delicate


def _exposing(
    threats: list[Threat], occupied: chess.Bitboard, targets: chess.Bitboard
) -> chess.Bitboard:
    """Returns the targets on which a piece may land and the wizard still be attacked."""
    exposing = chess.BB_EMPTY
    for target in scan_reversed(targets):
        mask = BB_SQUARES[target]
        if attackers(threats, occupied | mask) & ~mask:
            exposing |= mask
    return exposing
