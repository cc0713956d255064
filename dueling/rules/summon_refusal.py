"""Why a summon is illegal. The checks run in the order in which their codes take precedence."""

import chess

from dueling.rules import movegen
from dueling.rules.action import Summon
from dueling.rules.narration import describe_check, formula_label, piece_on
from dueling.rules.refusal import NotInGrimoire, Refusal
from dueling.rules.state import DuelState
from dueling.rules.words import count, join, quote, side_name


def summon_refusal(state: DuelState, summon: Summon) -> Refusal | None:
    """Returns the first reason why the side to act may not cast this summon, phase apart."""
    return (
        hand_refusal(state, state.turn, summon.code)
        or _zone_refusal(state, summon)
        or _square_refusal(state, summon)
    )


def hand_refusal(state: DuelState, color: chess.Color, code: str) -> Refusal | None:
    """Returns why that side may not cast a formula, wherever it were placed."""
    hand, side = state.hands[color], side_name(color)
    formula = hand.duelist.grimoire.get(code)
    if formula is None:
        return NotInGrimoire("unknown_formula", f"{quote(code)} is not in {side}'s grimoire")
    if code in hand.duelist.banned:
        return Refusal("banned", f"The {formula.label} is banned in this duel")
    if hand.total >= hand.cap:
        most = count(hand.cap, "summon")
        return Refusal("cap_reached", f"{side} has reached this duel's cap of {most} a side")
    if hand.cast[code] >= formula.limit:
        message = f"{side} has reached the {formula.label}'s limit of {formula.limit} a side"
        return Refusal("limit_reached", message)
    if formula.cost > hand.pool_left:
        message = f"The {formula.label} costs {formula.cost}, and {side} has {hand.pool_left} left"
        return Refusal("cannot_afford", message)
    return None


def placement_refusal(state: DuelState, code: str) -> Refusal | None:
    """Returns why the side to act has no square for a formula that its hand allows."""
    hand, label = state.hands[state.turn], formula_label(state, code)
    ranks = hand.zone | hand.overflow
    empty = chess.scan_forward(ranks & ~state.board.occupied)
    refusals = []
    for summon in (Summon(code, square) for square in empty):
        refusal = summon_refusal(state, summon)
        if refusal is None:
            return None
        if refusal.code != "outside_zone":
            refusals.append(refusal)
    if not refusals:
        message = f"The {label} has no empty square on {_name_ranks(ranks)}"
        return Refusal("occupied", message, chess.scan_forward(ranks))
    first = refusals[0]
    return Refusal(first.code, f"The {label} has no legal square. {first.message}", first.squares)


def _zone_refusal(state: DuelState, summon: Summon) -> Refusal | None:
    hand, mask = state.hands[state.turn], chess.BB_SQUARES[summon.square]
    if mask & hand.zone:
        return None
    legal = movegen.summon_squares(state, summon.code)
    zone = hand.zone
    if not any(chess.BB_SQUARES[square] & zone for square in legal):
        if mask & hand.overflow:
            return None
        zone = hand.overflow if legal else zone
    reason = " while it has a legal square there" if mask & hand.overflow else ""
    return Refusal(
        "outside_zone",
        f"The {formula_label(state, summon.code)} cannot be summoned on "
        f"{chess.square_name(summon.square)}: it goes on {_name_ranks(zone)}{reason}",
        [summon.square],
    )


def _square_refusal(state: DuelState, summon: Summon) -> Refusal | None:
    color, square = state.turn, summon.square
    label = formula_label(state, summon.code)
    if square in state.board.pieces:
        message = f"The {piece_on(state, square)} is in the way of the {label}"
        return Refusal("occupied", message, [square])
    with state.after(summon):
        own_check, enemy_check = describe_check(state, color), describe_check(state, not color)
    deed = f"Summoning the {label} on {chess.square_name(square)} would leave"
    if own_check:
        return Refusal("wizard_attacked", f"{deed} {own_check[0]}", [square, *own_check[1]])
    if enemy_check is None:
        return None
    if state.muster:
        rule = "the muster"
    elif movegen.breaks_salute(state, summon):
        rule = "the salute"
    else:
        return None
    message = f"{deed} {enemy_check[0]}, which {rule} forbids"
    return Refusal("gives_check", message, [square, *enemy_check[1]])


def _name_ranks(squares: chess.Bitboard) -> str:
    ranks = zip(chess.RANK_NAMES, chess.BB_RANKS, strict=True)
    return "rank " + join((name for name, mask in ranks if mask & squares), "or")
