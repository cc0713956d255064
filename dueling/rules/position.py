from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import chess

from dueling.rules import fields
from dueling.rules.formula import read_code
from dueling.rules.frozen import FrozenMap
from dueling.rules.piece import Piece, pieces_from_json, pieces_to_json
from dueling.rules.refusal import Refusal

FIFTY_MOVES = 100
"""The quiet plies that end a duel."""

_MOST_CAST = 64
_KEYS = ("pieces", "to_act", "muster", "salute", "cast", "en_passant", "quiet_plies")


@dataclass(frozen=True)
class Position:
    """Everything about a duel that actions change, apart from the count of repetitions.

    `muster` holds the sides that are still mustering, and `salute` those whose salute is still
    to come. `cast` counts each side's summons by code; for a side left out, it counts those on
    the board. Whether a position is possible depends on the setup, so `Duel` decides that.
    """

    pieces: Mapping[chess.Square, Piece]
    to_act: chess.Color = chess.WHITE
    muster: frozenset[chess.Color] = frozenset()
    salute: frozenset[chess.Color] = frozenset()
    cast: Mapping[chess.Color, Mapping[str, int]] = FrozenMap()
    en_passant: chess.Square | None = None
    quiet_plies: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "pieces", FrozenMap(self.pieces.items()))
        object.__setattr__(self, "muster", frozenset(self.muster))
        object.__setattr__(self, "salute", frozenset(self.salute))
        cast = FrozenMap((color, self._cast_by(color)) for color in chess.COLORS)
        object.__setattr__(self, "cast", cast)

    def _cast_by(self, color: chess.Color) -> Mapping[str, int]:
        counts = self.cast.get(color)
        if counts is None:
            own = (piece for piece in self.pieces.values() if piece.color == color)
            counts = Counter(piece.kind for piece in own if piece.is_summon)
        return FrozenMap((code, times) for code, times in sorted(counts.items()) if times)

    def to_json(self) -> fields.Json:
        return {
            "pieces": pieces_to_json(self.pieces),
            "to_act": chess.COLOR_NAMES[self.to_act],
            "muster": _sides_to_json(self.muster),
            "salute": _sides_to_json(self.salute),
            "cast": {chess.COLOR_NAMES[color]: dict(self.cast[color]) for color in chess.COLORS},
            "en_passant": None if self.en_passant is None else chess.square_name(self.en_passant),
            "quiet_plies": self.quiet_plies,
        }

    @classmethod
    def from_json(cls, value: object) -> "Position":
        """Reads what `to_json` wrote, of which only `pieces` is required.

        Raises `Refusal` (`bad_position`), naming the field at fault.
        """
        try:
            data = fields.read_object(value, keys=_KEYS)
            passed = data.get("en_passant")
            return cls(
                pieces_from_json(fields.required(data, "pieces"), "pieces"),
                fields.read_color(data.get("to_act", "white"), "to_act"),
                _sides_from_json(data.get("muster", ()), "muster"),
                _sides_from_json(data.get("salute", ()), "salute"),
                _cast_from_json(data.get("cast", {})),
                None if passed is None else fields.read_square(passed, "en_passant"),
                fields.read_number(data.get("quiet_plies", 0), "quiet_plies", FIFTY_MOVES),
            )
        except fields.FieldError as error:
            raise Refusal("bad_position", f"The position cannot be read ({error})") from None


def _sides_to_json(sides: frozenset[chess.Color]) -> list[str]:
    return [chess.COLOR_NAMES[color] for color in chess.COLORS if color in sides]


def _sides_from_json(value: object, field: str) -> frozenset[chess.Color]:
    return frozenset(fields.read_color(side, field) for side in fields.read_list(value, field))


def _cast_from_json(value: object) -> dict[chess.Color, dict[str, int]]:
    cast = {}
    for side, counts in fields.read_object(value, "cast").items():
        color, field = fields.read_color(side, "cast"), f"cast.{side}"
        cast[color] = {
            read_code(code, field): fields.read_number(times, f"{field}.{code}", _MOST_CAST)
            for code, times in fields.read_object(counts, field).items()
        }
    return cast
