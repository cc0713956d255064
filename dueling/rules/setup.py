from dataclasses import dataclass

import chess

from dueling.rules import fields
from dueling.rules.duelist import Duelist
from dueling.rules.tradition import MOST_SUMMONS, TRADITIONS, Tradition


@dataclass(frozen=True)
class Setup:
    """What a duel freezes when it starts. Raises `ValueError` unless `max_summons` is 0 to 9."""

    tradition: Tradition
    white: Duelist
    black: Duelist
    max_summons: int = MOST_SUMMONS

    def __post_init__(self) -> None:
        fields.read_number(self.max_summons, "max_summons", MOST_SUMMONS)

    @property
    def cap(self) -> int:
        """The most summons that a side may cast: the lower of the terms' and the tradition's."""
        return min(self.max_summons, self.tradition.cap)

    def duelist(self, color: chess.Color) -> Duelist:
        return self.white if color == chess.WHITE else self.black

    def to_json(self) -> fields.Json:
        """Writes the tradition out in full, so that retuning it never changes an old duel."""
        return {
            "tradition": self.tradition.to_json(),
            "max_summons": self.max_summons,
            "white": self.white.to_json(),
            "black": self.black.to_json(),
        }

    @classmethod
    def from_json(cls, value: object) -> "Setup":
        """Reads what `to_json` wrote, or the same with a shipped tradition given by name.

        Other keys are ignored. Raises `ValueError`, naming the field at fault.
        """
        data = fields.read_object(value)
        return cls(
            _read_tradition(fields.required(data, "tradition")),
            _read_duelist(fields.required(data, "white"), "white"),
            _read_duelist(fields.required(data, "black"), "black"),
            data.get("max_summons", MOST_SUMMONS),
        )


def _read_tradition(value: object) -> Tradition:
    if not isinstance(value, dict):
        return TRADITIONS[fields.read_choice(value, "tradition", TRADITIONS)]
    with fields.inside("tradition"):
        return Tradition.from_json(value)


def _read_duelist(value: object, side: str) -> Duelist:
    with fields.inside(side):
        return Duelist.from_json(value)
