"""How a practice duel ended, said to the one who played it."""

from dueling.practice.action_log import Bout
from dueling.rules.status import Status

_DRAWS: dict[str, str] = {
    Status.BARE_WIZARDS: "Only the wizards are left, and neither can checkmate the other.",
    Status.REPETITION: "The same position came up three times.",
    Status.FIFTY_MOVES: "Each side made fifty moves with no capture, pawn move or summon.",
}


def ending(bout: Bout) -> dict[str, str] | None:
    now, side = bout.now, bout.practice.side
    if not now.is_over:
        return None
    if now.winner is None:
        return {"headline": "It is a draw", "why": _why(bout)}
    return {"headline": "You won" if now.winner == side else "You lost", "why": _why(bout)}


def _why(bout: Bout) -> str:
    now, practice = bout.now, bout.practice
    is_members_turn = now.position["to_act"] == practice.side
    if now.status == Status.CHECKMATE:
        whose = "Your" if is_members_turn else f"{practice.partner_name}'s"
        return f"{whose} wizard is attacked and has no way out, which is checkmate."
    if now.status == Status.STALEMATE:
        who = "You are" if is_members_turn else f"{practice.partner_name} is"
        rule = " In this tradition it decides the duel." if now.winner else ""
        return f"{who} not in check but cannot move, which is stalemate.{rule}"
    # The partner never resigns.
    return "You resigned." if now.status == Status.RESIGNATION else _DRAWS[now.status]
