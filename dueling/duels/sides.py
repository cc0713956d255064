import chess

SIDES = {"white": chess.WHITE, "black": chess.BLACK}


def other(side: str) -> str:
    return "black" if side == "white" else "white"
