import re
from collections.abc import Mapping
from typing import NamedTuple

import chess

from dueling.rules import fields
from dueling.rules.formula import CODE

WIZARD = "wizard"
PAWN = "pawn"

_PIECE = re.compile(f"(white|black) ({WIZARD}|{PAWN}|{CODE.pattern})")


class Piece(NamedTuple):
    """A piece on the board. `kind` is "wizard", "pawn" or the code of a formula."""

    color: chess.Color
    kind: str

    @property
    def is_summon(self) -> bool:
        return self.kind not in (WIZARD, PAWN)

    def __str__(self) -> str:
        return f"{chess.COLOR_NAMES[self.color]} {self.kind}"


def pieces_to_json(pieces: Mapping[chess.Square, Piece]) -> dict[str, str]:
    return {chess.square_name(square): str(piece) for square, piece in sorted(pieces.items())}


def pieces_from_json(value: object, field: str) -> dict[chess.Square, Piece]:
    pieces = {}
    for name, text in fields.read_object(value, field).items():
        square = fields.read_square(name, field)
        match = _PIECE.fullmatch(text) if isinstance(text, str) else None
        if match is None:
            wanted = 'a piece such as "white wizard", "black pawn" or "white STE"'
            raise fields.unexpected(f"{field}.{name}", wanted, text)
        pieces[square] = Piece(match[1] == "white", match[2])
    return pieces
