"""Finds the one legal action that short notation means, or says why there is none."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import chess

from dueling.rules.action import Move, Summon
from dueling.rules.chess_pieces import CHESS_PIECES, moves_as
from dueling.rules.move_refusal import move_refusal
from dueling.rules.narration import piece_on
from dueling.rules.notation import ShortMove, ShortSummon, Spelling
from dueling.rules.piece import PAWN
from dueling.rules.refusal import Refusal
from dueling.rules.san import write_san
from dueling.rules.state import DuelState
from dueling.rules.summon_refusal import summon_refusal
from dueling.rules.words import join, quote, side_name

StandIns = Mapping[str, str]
"""The chess piece, such as "knight", that stands for each code of the side to act."""

# A move that fails late was probably the one meant. These fail early, and any other code later.
_UNLIKELY = (
    *("no_piece", "not_yours", "cannot_reach", "own_piece"),
    *("capture_only", "move_only", "needs_screen", "blocked"),
)


def fit_summon(state: DuelState, text: str, short: ShortSummon, stand_ins: StandIns) -> Summon:
    """Returns the one legal summon that fits. Raises `Refusal`."""
    summons = [Summon(code, short.square) for code in _codes(state, short.piece, stand_ins)]
    refusals = [summon_refusal(state, summon) for summon in summons]
    legal = [summon for summon, refusal in zip(summons, refusals, strict=True) if not refusal]
    if len(legal) > 1:
        raise _two_fit(text, legal, [short.square])
    if legal:
        return legal[0]
    raise next(filter(None, refusals), _no_formula(state, "unknown_formula", short.piece))


def fit_move(state: DuelState, text: str, readings: list[ShortMove], stand_ins: StandIns) -> Move:
    """Returns the one legal move that fits. Raises `Refusal`."""
    fits: dict[int, list[Move]] = {}
    for short in readings:
        # A pawn that lacks only its promotion still fits, or bxc8 could move a bishop.
        if moves := _legal(state, short, stand_ins, or_unpromoted=True):
            fits.setdefault(_doubt(state, short, stand_ins), []).extend(moves)
    if not fits:
        refusals = [(short, _refusal(state, short, stand_ins)) for short in readings]
        closest = min(short.spelling for short in readings)
        raise max(
            refusals,
            key=lambda pair: (
                pair[1].code != "no_piece" or pair[0].kind is None,
                pair[0].spelling == closest,
                _likelihood(pair[1]),
                len(pair[0].word),
            ),
        )[1]
    moves = list(dict.fromkeys(fits[min(fits)]))
    if len(moves) > 1:
        moves.sort(key=lambda move: move.from_square)
        raise _two_fit(text, moves, [*(move.from_square for move in moves), moves[0].to_square])
    if refusal := move_refusal(state, moves[0]):
        raise refusal
    return moves[0]


def _doubt(state: DuelState, short: ShortMove, stand_ins: StandIns) -> int:
    """A chess player names a rank only when they must, so otherwise B2c3 is b2c3."""
    if short.rank and not short.file and len(_legal(state, replace(short, rank=""), stand_ins)) < 2:
        return Spelling.LOOSE
    return short.spelling


def _legal(
    state: DuelState, short: ShortMove, stand_ins: StandIns, *, or_unpromoted: bool = False
) -> list[Move]:
    moves = []
    for move in _candidates(state, short, stand_ins):
        refusal = move_refusal(state, move)
        is_legal = refusal is None or (or_unpromoted and refusal.code == "promotion_needed")
        if is_legal and not (short.must_take and state.victim(move) is None):
            moves.append(move)
    return moves


def _candidates(state: DuelState, short: ShortMove, stand_ins: StandIns) -> list[Move]:
    codes = [None] if short.promotion is None else _codes(state, short.promotion, stand_ins)
    origins = _origins(state, short, stand_ins)
    return [Move(origin, short.target, code) for origin in origins for code in codes]


def _origins(state: DuelState, short: ShortMove, stand_ins: StandIns) -> list[chess.Square]:
    if short.kind is None:
        return [chess.parse_square(short.file + short.rank)]
    board, file = state.board, _file(short)
    return [
        square
        for square in chess.scan_forward(board.occupied_co[state.turn])
        if file in ("", chess.FILE_NAMES[chess.square_file(square)])
        and short.rank in ("", chess.RANK_NAMES[chess.square_rank(square)])
        and _is_meant(state, board.pieces[square].kind, short.kind, stand_ins)
    ]


def _file(short: ShortMove) -> str:
    return chess.square_name(short.target)[0] if _goes_straight(short) else short.file


def _goes_straight(short: ShortMove) -> bool:
    return short.kind == PAWN and not short.file and not short.must_take


def _codes(state: DuelState, meant: str, stand_ins: StandIns) -> list[str]:
    if meant not in CHESS_PIECES:
        return [meant]
    grimoire = state.setup.duelist(state.turn).grimoire
    return [code for code in sorted(grimoire) if _is_meant(state, code, meant, stand_ins)]


def _is_meant(state: DuelState, kind: str, meant: str, stand_ins: StandIns) -> bool:
    formula = state.setup.duelist(state.turn).grimoire.get(kind)
    if formula is None or meant not in CHESS_PIECES:
        return kind == meant
    return stand_ins.get(kind) == meant or moves_as(formula.movement, meant)


def _refusal(state: DuelState, short: ShortMove, stand_ins: StandIns) -> Refusal:
    """Says why the likeliest move of a reading that has no legal one is illegal."""
    target = chess.square_name(short.target)
    if _goes_straight(short) and (
        takes := _legal(state, replace(short, must_take=True), stand_ins)
    ):
        written = join((write_san(state, move) for move in takes), "or")
        message = f"A pawn that takes on {target} is written with its file: {written}"
        return Refusal("malformed", message, [takes[0].from_square, short.target])
    origins = _origins(state, short, stand_ins)
    if not origins:
        return _no_piece(state, short)
    moves = _candidates(state, short, stand_ins) or [Move(each, short.target) for each in origins]
    refusal = max((_fault(state, short, move) for move in moves), key=_likelihood)
    if short.kind is None or (len(origins) == 1 and short.kind != PAWN):
        return refusal
    nouns = join(dict.fromkeys(_noun(state, origin) for origin in origins), "or")
    if refusal.code == "cannot_reach":
        squares = join(map(chess.square_name, origins), "or")
        message = f"No {nouns} can reach {target} from {squares}"
    elif refusal.code == "own_piece" and len(origins) > 1:
        message = f"No {nouns} can take its own side's {piece_on(state, short.target)}"
    else:
        return refusal
    return Refusal(refusal.code, message, [*origins, short.target])


def _fault(state: DuelState, short: ShortMove, move: Move) -> Refusal:
    refusal = move_refusal(state, move)
    squares = [move.from_square, move.to_square]
    lacks_only_a_formula = refusal is None or refusal.code == "promotion_needed"
    if short.promotion and not move.promotion and lacks_only_a_formula:
        return _no_formula(state, "bad_promotion", short.promotion, squares)
    target = chess.square_name(move.to_square)
    message = f"The {piece_on(state, move.from_square)} has nothing to take on {target}"
    return refusal or Refusal("malformed", message, squares)


def _likelihood(refusal: Refusal) -> int:
    return _UNLIKELY.index(refusal.code) if refusal.code in _UNLIKELY else len(_UNLIKELY)


def _noun(state: DuelState, square: chess.Square) -> str:
    return piece_on(state, square).rpartition(" on ")[0]


def _no_piece(state: DuelState, short: ShortMove) -> Refusal:
    """It repeats the word that was typed, so it reads alike whatever the grimoire holds."""
    file, rank, side = _file(short), short.rank, side_name(state.turn)
    where = f"the {file}-file" if file else f"rank {rank}" if rank else "the board"
    where = file + rank if file and rank else where
    if short.kind == PAWN:
        target = chess.square_name(short.target)
        message = f"No pawn can reach {target}, since {side} has none on {where}"
    elif short.kind in CHESS_PIECES:
        message = f"{side} has no summon on {where} that is played as a {short.kind}"
    else:
        message = f"{side} has no {quote(short.word)} on {where}"
    return Refusal("no_piece", message, [short.target])


def _no_formula(
    state: DuelState, code: str, piece: str, squares: Iterable[chess.Square] = ()
) -> Refusal:
    message = f"No formula of {side_name(state.turn)}'s is played as a {piece}: write its code"
    return Refusal(code, message, squares)


def _two_fit(text: str, actions: Iterable[Move | Summon], squares: list[chess.Square]) -> Refusal:
    choices = join(map(str, actions), "or")
    return Refusal("malformed", f"{quote(text)} could be {choices}: write which", squares)
