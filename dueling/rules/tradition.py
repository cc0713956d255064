import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

import chess

from dueling.rules import fields
from dueling.rules.formula import LARGEST_NUMBER
from dueling.rules.frozen import FrozenMap
from dueling.rules.piece import PAWN, WIZARD, Piece, pieces_from_json, pieces_to_json
from dueling.rules.position import Position
from dueling.rules.words import side_name

MOST_SUMMONS = 9

Summoning = Literal["muster", "play"]
Promotion = Literal["grimoire", "cast", "none"]
Stalemate = Literal["draw", "loss", "win"]


@dataclass(frozen=True, kw_only=True)
class Tradition:
    """A way of dueling. Ranks are counted from 1, from each side's own seat.

    Raises `ValueError`, naming the field at fault, for one that the rules cannot start from.
    `playability.check_playable` finds those that start but make no duel.
    """

    name: str
    start: Mapping[chess.Square, Piece]
    """Wizards and pawns only."""
    summoning: Summoning
    """In a muster before play, or during play in place of a move."""
    summon_ranks: tuple[int, ...]
    overflow_ranks: tuple[int, ...] = ()
    """Open to a formula only while it has no legal square on `summon_ranks`."""
    cap: int = MOST_SUMMONS
    base_pool: int = 0
    """For whoever works out the pools to add: a `Duelist`'s pool is final."""
    salute: bool = False
    double_step: bool = True
    promotion: Promotion = "grimoire"
    """To any unbanned formula, only to one that the side has cast, or not at all."""
    stalemate: Stalemate = "draw"
    """The result for the side that cannot act."""

    def __post_init__(self) -> None:
        if not fields.read_name(self.name, "name").strip():
            raise fields.FieldError("name", "a tradition needs a name")
        fields.read_choice(self.summoning, "summoning", get_args(Summoning))
        fields.read_number(self.cap, "cap", MOST_SUMMONS)
        fields.read_number(self.base_pool, "base_pool", LARGEST_NUMBER)
        fields.read_flag(self.salute, "salute")
        fields.read_flag(self.double_step, "double_step")
        fields.read_choice(self.promotion, "promotion", get_args(Promotion))
        fields.read_choice(self.stalemate, "stalemate", get_args(Stalemate))
        for field in ("summon_ranks", "overflow_ranks"):
            object.__setattr__(self, field, _read_ranks(getattr(self, field), field))
        if self.cap and not self.summon_ranks:
            raise fields.FieldError("summon_ranks", "summons need at least one rank")
        object.__setattr__(self, "start", FrozenMap(self.start))
        with fields.inside("start"):
            _check_start(self.start)

    def starting_position(self) -> Position:
        both = frozenset(chess.COLORS)
        return Position(
            self.start,
            muster=both if self.summoning == "muster" else frozenset(),
            salute=both if self.salute else frozenset(),
        )

    def double_step_ranks(self, color: chess.Color) -> list[int]:
        """Returns the ranks, from that side's seat, from which any of its pawns may step two."""
        pawn = Piece(color, PAWN)
        rows = {chess.square_rank(square) for square, piece in self.start.items() if piece == pawn}
        ranks = (row + 1 if color == chess.WHITE else 8 - row for row in rows)
        # A double step onto the far rank would leave no pawn to take en passant.
        return sorted(rank for rank in ranks if self.double_step and rank < 6)

    def to_json(self) -> fields.Json:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)} | {
            "start": pieces_to_json(self.start),
            "summon_ranks": list(self.summon_ranks),
            "overflow_ranks": list(self.overflow_ranks),
        }

    @classmethod
    def from_json(cls, value: object) -> "Tradition":
        """Reads what `to_json` wrote; fields with a default may be left out.

        Raises `ValueError`, naming the field at fault.
        """
        data = fields.read_object(value, keys=[field.name for field in dataclasses.fields(cls)])
        for field in dataclasses.fields(cls):
            if field.default is dataclasses.MISSING:
                fields.required(data, field.name)
        return cls(**data | {"start": pieces_from_json(data["start"], "start")})


def ranks_mask(ranks: Iterable[int], color: chess.Color) -> chess.Bitboard:
    """Returns the squares of distinct ranks, counted from 1 from that side's seat."""
    return sum(chess.BB_RANKS[rank - 1 if color == chess.WHITE else 8 - rank] for rank in ranks)


def _read_ranks(value: object, field: str) -> tuple[int, ...]:
    ranks = fields.read_list(value, field)
    return tuple(sorted({fields.read_number(rank, field, 8, least=1) for rank in ranks}))


def _check_start(start: Mapping[chess.Square, Piece]) -> None:
    board = chess.BaseBoard.empty()
    for square, piece in start.items():
        name = chess.square_name(square)
        if piece.is_summon:
            raise ValueError(f"a side starts with only a wizard and pawns, but {name} is neither")
        if piece.kind == PAWN and chess.BB_SQUARES[square] & ranks_mask([8], piece.color):
            raise ValueError(f"the pawn on {name} starts on its far rank")
        piece_type = chess.PAWN if piece.kind == PAWN else chess.KING
        board.set_piece_at(square, chess.Piece(piece_type, piece.color))
    for color in chess.COLORS:
        wizard = board.king(color)
        if wizard is None:
            raise ValueError(f"{side_name(color)} needs exactly one wizard")
        if board.is_attacked_by(not color, wizard):
            raise ValueError(f"{side_name(color)}'s wizard starts under attack")


def _start(*, pawn_rank: int) -> dict[chess.Square, Piece]:
    pawns = {
        square: Piece(color, PAWN)
        for color in chess.COLORS
        for square in chess.scan_forward(ranks_mask([pawn_rank], color))
    }
    return pawns | {chess.E1: Piece(chess.WHITE, WIZARD), chess.E8: Piece(chess.BLACK, WIZARD)}


TRADITIONS: Mapping[str, Tradition] = FrozenMap(
    (tradition.name, tradition)
    for tradition in (
        Tradition(
            name="arcane",
            start=_start(pawn_rank=1),
            summoning="muster",
            summon_ranks=(2,),
            overflow_ranks=(3,),
            salute=True,
        ),
        Tradition(
            name="running",
            start=_start(pawn_rank=2),
            summoning="play",
            summon_ranks=(1,),
            base_pool=10,
        ),
    )
)
