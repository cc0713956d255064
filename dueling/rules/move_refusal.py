"""Why a move is illegal. The checks run in the order in which their codes take precedence."""

import chess

from dueling.rules import movegen
from dueling.rules.action import Move
from dueling.rules.movement import PAWN_MOVEMENT, UNMOVED_PAWN_MOVEMENT, WIZARD_MOVEMENT
from dueling.rules.narration import describe_check, formula_label, piece_on, the_pieces
from dueling.rules.piece import PAWN, WIZARD
from dueling.rules.ray import ANY_SCREEN, Path, is_open
from dueling.rules.reach import CAPTURES, MOVES, Reach, reach_table
from dueling.rules.refusal import NotInGrimoire, Refusal
from dueling.rules.state import DuelState
from dueling.rules.words import quote, side_name

_LINE_CODES = ("blocked", "needs_screen", "move_only", "capture_only")


def move_refusal(state: DuelState, move: Move) -> Refusal | None:
    """Returns the first reason why the side to act may not make this move in play."""
    return (
        movement_refusal(state, move)
        or _promotion_refusal(state, move)
        or _safety_refusal(state, move)
        or _salute_refusal(state, move)
    )


def movement_refusal(state: DuelState, move: Move) -> Refusal | None:
    """Returns why the piece cannot go there, whatever becomes of it or of the wizards."""
    return _ownership_refusal(state, move) or _reach_refusal(state, move)


def _ownership_refusal(state: DuelState, move: Move) -> Refusal | None:
    origin, target = move.from_square, move.to_square
    pieces = state.board.pieces
    if origin not in pieces:
        return Refusal("no_piece", f"There is no piece on {chess.square_name(origin)}", [origin])
    if pieces[origin].color != state.turn:
        owner, side = side_name(not state.turn), side_name(state.turn)
        return _refuse(state, "not_yours", f"is {owner}'s, and it is {side}'s turn", origin)
    if target == origin:
        return _refuse(state, "own_piece", "cannot move to its own square", origin)
    if target in pieces and pieces[target].color == state.turn:
        fault = f"cannot take its own side's {piece_on(state, target)}"
        return _refuse(state, "own_piece", fault, origin, target)
    return None


def _reach_refusal(state: DuelState, move: Move) -> Refusal | None:
    origin, target = move.from_square, move.to_square
    refusals, blockers = [], set()
    for path, use in _reach(state, origin).paths_to(target):
        refusal = _path_refusal(state, move, path) or _use_refusal(state, move, use)
        if refusal is None:
            return None
        refusals.append(refusal)
        if refusal.code == "blocked" and not path.screen:
            blockers.add(_first_in_the_way(state, path))
    if len(blockers) > 1:
        first, *others = sorted(blockers)
        fault = (
            f"is blocked by the {piece_on(state, first)} and, going another way, "
            f"by {the_pieces(state, int(chess.SquareSet(others)))}"
        )
        return _refuse(state, "blocked", fault, origin, first, *others)
    if refusals:
        return min(refusals, key=lambda refusal: (_LINE_CODES.index(refusal.code), refusal.squares))
    fault = f"has no move that reaches {chess.square_name(target)}"
    return _refuse(state, "cannot_reach", fault, origin, target)


def _reach(state: DuelState, square: chess.Square) -> Reach:
    color, kind = state.board.pieces[square]
    if kind == WIZARD:
        return reach_table(WIZARD_MOVEMENT, color)[square]
    if kind == PAWN:
        unmoved = chess.BB_SQUARES[square] & state.hands[color].double_step_squares
        return reach_table(UNMOVED_PAWN_MOVEMENT if unmoved else PAWN_MOVEMENT, color)[square]
    return state.board.reach(square)


def _path_refusal(state: DuelState, move: Move, path: Path) -> Refusal | None:
    between, screen, _ = path
    if is_open(between, screen, state.board.occupied):
        return None
    origin, target = move.from_square, move.to_square
    in_the_way = between & state.board.occupied
    if not in_the_way:
        fault = f"needs a piece to hop over on its way to {chess.square_name(target)}"
        return _refuse(state, "needs_screen", fault, origin, target)
    nearest = _first_in_the_way(state, path)
    if not screen:
        fault = f"is blocked by the {piece_on(state, nearest)}"
        return _refuse(state, "blocked", fault, origin, nearest)
    if screen != ANY_SCREEN and in_the_way.bit_count() == 1:
        fault = f"must land just behind the {piece_on(state, nearest)}"
        return _refuse(state, "blocked", fault, origin, nearest)
    fault = f"hops only one piece, but {the_pieces(state, in_the_way)} are in its way"
    return _refuse(state, "blocked", fault, origin, *chess.scan_forward(in_the_way))


def _first_in_the_way(state: DuelState, path: Path) -> chess.Square:
    return next(square for square in path.in_order if square in state.board.pieces)


def _use_refusal(state: DuelState, move: Move, use: int) -> Refusal | None:
    origin, target = move.from_square, move.to_square
    victim = state.victim(move)
    if victim is not None and not use & CAPTURES:
        fault = f"moves that way but does not capture, so cannot take the {piece_on(state, victim)}"
        return _refuse(state, "move_only", fault, origin, victim)
    if victim is None and not use & MOVES:
        fault = f"goes that way only to capture, and {chess.square_name(target)} is empty"
        return _refuse(state, "capture_only", fault, origin, target)
    return None


def _promotion_refusal(state: DuelState, move: Move) -> Refusal | None:
    origin, target, code = move.from_square, move.to_square, move.promotion
    hand, square = state.hands[state.turn], chess.square_name(target)
    is_pawn = state.board.pieces[origin].kind == PAWN
    promotes = is_pawn and chess.BB_SQUARES[target] & hand.promotion_squares
    if code is None:
        fault = f"must become a formula on {square}: name one, as in {move}=CODE"
        return _refuse(state, "promotion_needed", fault, origin, target) if promotes else None
    if not promotes:
        fault = f"is not promoted by moving to {square}"
    elif code in hand.promotions():
        return None
    elif code not in hand.duelist.grimoire:
        fault = f"cannot become {quote(code)}, which is not in {side_name(state.turn)}'s grimoire"
        message = f"The {piece_on(state, origin)} {fault}"
        return NotInGrimoire("bad_promotion", message, [origin, target])
    elif code in hand.duelist.banned:
        fault = f"cannot become the {formula_label(state, code)}, which is banned in this duel"
    else:
        label, side = formula_label(state, code), side_name(state.turn)
        fault = f"cannot become the {label}, which {side} has not summoned in this duel"
    return _refuse(state, "bad_promotion", fault, origin, target)


def _safety_refusal(state: DuelState, move: Move) -> Refusal | None:
    color = state.turn
    with state.after(move):
        check = describe_check(state, color)
    if check is None:
        return None
    attack, squares = check
    return Refusal("wizard_attacked", f"That would leave {attack}", [move.from_square, *squares])


def _salute_refusal(state: DuelState, move: Move) -> Refusal | None:
    if not movegen.breaks_salute(state, move):
        return None
    victim = state.victim(move)
    if victim is None:
        deed, squares = "give check", [move.to_square, state.board.wizard(not state.turn)]
    else:
        deed, squares = f"take the {piece_on(state, victim)}", [victim]
    fault = f"may not {deed}, because {side_name(state.turn)}'s first move is a salute"
    return _refuse(state, "salute", fault, move.from_square, *squares)


def _refuse(
    state: DuelState, code: str, fault: str, origin: chess.Square, *others: chess.Square
) -> Refusal:
    return Refusal(code, f"The {piece_on(state, origin)} {fault}", [origin, *others])
