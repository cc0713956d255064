from dataclasses import dataclass, field
from functools import lru_cache

from dueling.rules.betza import parse_terms
from dueling.rules.card import Mark, describe_terms, draw_terms, straighten
from dueling.rules.term import Step, Term


@dataclass(frozen=True, slots=True)
class Movement:
    """How a piece moves. Two movements are equal when they are written alike."""

    text: str
    terms: tuple[Term, ...] = field(compare=False, repr=False)

    @staticmethod
    @lru_cache(maxsize=512)
    def parse(text: str) -> "Movement":
        """Reads Betza notation, such as `mRcpR`.

        Raises `MovementError` unless every character has a meaning.
        """
        return Movement(text, parse_terms(text))

    def describe(self) -> str:
        """Returns the movement in plain words, a sentence for each term."""
        return _described(self.text)

    def diagram(self) -> dict[tuple[int, int], tuple[Mark, ...]]:
        """Returns the marks on each (right, forward) offset that the piece can reach.

        Offsets go out to 7, and each has one mark for every manner of getting there.
        """
        return draw_terms(self.terms)

    def outline(self) -> set[Step]:
        """Returns the offsets that it would reach if no line bent, to liken it to a chess piece."""
        return set(draw_terms(map(straighten, self.terms)))

    def __str__(self) -> str:
        return self.text


@lru_cache(maxsize=512)
def _described(text: str) -> str:
    return describe_terms(Movement.parse(text).terms)


WIZARD_MOVEMENT = Movement.parse("K")
PAWN_MOVEMENT = Movement.parse("mfWcfF")
UNMOVED_PAWN_MOVEMENT = Movement.parse("mfW2cfF")
