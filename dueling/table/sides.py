"""The two sides, by the names that they have in JSON."""

import chess

SIDES = {"white": chess.WHITE, "black": chess.BLACK}


def other(side: str) -> str:
    return "black" if side == "white" else "white"
