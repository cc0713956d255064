"""What the first lessons take from a campaign: its common formulas, its words and traditions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dueling import rules
from dueling.rules.chess_pieces import moves_as
from dueling.table.views import Json

# One row of a hand on a narrow phone.
_LARGEST_HAND = 6
_TOWER: Json = {
    "code": "TWR",
    "name": "Tower",
    "movement": "R",
    "cost": 10,
    "limit": 2,
    "type": "construct",
    "rarity": "common",
    "icon": "summon",
    "flavour": "It is lent for the lessons, and is in nobody's grimoire.",
}


@dataclass(frozen=True)
class Kit:
    # The cards of the common formulas, cheapest first.
    commons: Sequence[Json]
    # What a dueling budget is made of, in the campaign's words.
    budget: str
    # Those that a new duel may follow, by name.
    traditions: Mapping[str, rules.Tradition]

    @property
    def slider(self) -> Json:
        """A common formula that moves as a rook, or else a piece that is lent for the lessons."""
        return next(
            (c for c in self.commons if moves_as(rules.Movement.parse(c["movement"]), "rook")),
            _TOWER,
        )

    @property
    def hand(self) -> dict[str, Json]:
        """A few common formulas to summon, by code."""
        return {card["code"]: card for card in self.commons[:_LARGEST_HAND] or [_TOWER]}

    def position(self, white: str, black: str, **details: object) -> rules.Position:
        """Read each side's pieces from words such as `Ke1 Ra2 b4`, where `R` is the slider."""
        kinds = {"K": "wizard", "R": self.slider["code"], "": "pawn"}
        pieces = {
            word[-2:]: f"{side} {kinds[word[:-2]]}"
            for side, words in (("white", white), ("black", black))
            for word in words.split()
        }
        return rules.Position.from_json({"pieces": pieces, **details})
