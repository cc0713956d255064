"""The generator of legal actions.

Pins, as chess knows them, do not survive hoppers, riders that leap and lines that bend: adding a
piece to a line can open it, and one piece can stand on several. So the lines that bear on the
wizard are listed once, and only the actions that touch one, or are made in check, are retested.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

import chess
from chess import BB_PAWN_ATTACKS, BB_SQUARES, scan_reversed

from dueling.rules.action import DONE, Action, Move, Summon
from dueling.rules.board import attackers
from dueling.rules.ray import is_open
from dueling.rules.reach import Threat, reach_table
from dueling.rules.state import DuelState


# Actions are immutable, and looking one up is several times faster than making it.
@cache
def moves_from(origin: chess.Square) -> list[Move]:
    """Returns a move to every square, legal or not, by its target."""
    return [Move(origin, target) for target in chess.SQUARES]


@lru_cache(maxsize=1024)
def _promotions_on(origin: chess.Square, target: chess.Square, *codes: str) -> list[Move]:
    return [Move(origin, target, code) for code in codes]


@lru_cache(maxsize=512)
def _summons_on(codes: tuple[str, ...], squares: chess.Bitboard) -> list[Summon]:
    scanned = list(scan_reversed(squares))
    return [summons[square] for summons in map(_summons_of, codes) for square in scanned]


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
    codes = state.hands[state.turn].castable() if state.summons_in_play else ()
    return any(squares for _, squares in _placements(state, codes, threats))


def has_legal_en_passant(state: DuelState) -> bool:
    if state.en_passant is None:
        return False
    captures = _en_passant_moves(state, state.en_passant, state.board.threats(state.turn))
    return any(not breaks_salute(state, capture) for capture in captures)


def summon_squares(state: DuelState, code: str) -> list[chess.Square]:
    """Returns where the side to act could place a formula, whatever its hand and the salute."""
    _, squares = next(_placements(state, (code,), state.board.threats(state.turn)))
    return list(scan_reversed(squares))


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
        for codes, squares in _placements(state, state.hands[state.turn].castable(), threats):
            actions += _summons_on(codes, squares)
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
    pawn_attacks, double_step = BB_PAWN_ATTACKS[color], hand.double_step_squares
    delicate = _delicate_squares(threats, occupied)
    reaches = board.reaches[color]

    wizard = board.wizard(color)
    moves: list[Action] = []
    # The scans of bits are written out, since a generator is slower.
    from_origin, targets = moves_from(wizard), board.safe_steps(color)
    while targets:
        target = targets.bit_length() - 1
        moves.append(from_origin[target])
        targets ^= BB_SQUARES[target]

    others = board.occupied_co[color] ^ BB_SQUARES[wizard]
    while others:
        origin = others.bit_length() - 1
        mask = BB_SQUARES[origin]
        others ^= mask
        reach = reaches.get(origin)
        if reach is None:
            targets = (mask << 8 if color else mask >> 8) & empty
            if targets and mask & double_step:
                targets |= (targets << 8 if color else targets >> 8) & empty
            targets |= pawn_attacks[origin] & enemies
        else:
            targets = reach.leap_moves & empty | reach.leap_captures & enemies
            for fan, fan_mask, use in reach.fans:
                targets |= fan[occupied & fan_mask] & landings[use]

        if not targets:
            continue
        if delicate and (mask | targets) & delicate:
            targets &= ~_exposing(threats, occupied ^ mask)
        if reach is None and targets & hand.promotion_squares:
            codes = hand.promotions() if every_promotion else hand.promotions()[:1]
            for target in scan_reversed(targets):
                moves += _promotions_on(origin, target, *codes)
            continue
        from_origin = moves_from(origin)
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
        Move(origin, target)
        for origin in scan_reversed(capturers)
        if not attackers(threats, occupied ^ BB_SQUARES[origin]) & ~victim
    ]


def _placements(
    state: DuelState, codes: tuple[str, ...], threats: list[Threat]
) -> Iterator[tuple[tuple[str, ...], chess.Bitboard]]:
    """Yields codes with their legal squares: in the zone or, failing that, the overflow."""
    if not codes:
        return
    board, color = state.board, state.turn
    hand, occupied = state.hands[color], board.occupied
    free = (hand.zone | hand.overflow) & ~occupied
    free &= ~_exposing(threats, occupied)
    if not state.muster:
        yield codes, free & hand.zone or free
        return

    free &= ~_exposing(board.threats(not color), occupied)
    enemy_wizard = board.wizard(not color)
    for code in codes:
        # Seen from the other seat, a movement leads back to the squares it could come from.
        movement = hand.duelist.grimoire[code].movement
        in_line = reach_table(movement, not color)[enemy_wizard].capture_span
        table = reach_table(movement, color)
        for zone in (hand.zone, hand.overflow):
            squares = free & zone
            for square in scan_reversed(squares & in_line):
                if table[square].attacks(occupied) & BB_SQUARES[enemy_wizard]:
                    squares ^= BB_SQUARES[square]
            if squares:
                break
        yield (code,), squares


def _delicate_squares(threats: list[Threat], occupied: chess.Bitboard) -> chess.Bitboard:
    """Returns the squares where a piece that comes or goes may leave the wizard attacked."""
    delicate = chess.BB_EMPTY
    for _, between, screen in threats:
        if is_open(between, screen, occupied):
            return chess.BB_ALL
        # One move takes at most one piece off a line.
        if (between & occupied).bit_count() <= (2 if screen else 1):
            delicate |= between
    return delicate


def _exposing(threats: list[Threat], occupied: chess.Bitboard) -> chess.Bitboard:
    """Returns the squares on which a piece may land and the wizard still be attacked."""
    exposing = chess.BB_EMPTY
    for attacker, between, screen in threats:
        if is_open(between, screen, occupied):
            # Only taking the attacker, or one more piece in its way, closes an open line.
            exposing |= chess.BB_ALL ^ (attacker | between & ~occupied)
        elif not between & occupied:
            exposing |= between & screen
    return exposing
