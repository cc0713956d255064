import pytest

from dueling import rules
from dueling.traditions.descriptions import describe_pawns


@pytest.mark.parametrize(
    ("white", "black", "words"),
    [
        ("a2 b2", "a7", "Pawns may step two from their second rank."),
        (
            "a2 b3",
            "a7 b6",
            "Pawns may step two from their second or third rank, even if they have moved.",
        ),
        ("a2 b6", "a7", "Pawns may step two from their second rank."),
        ("b6", "a3", "Pawns never step two."),
        (
            "a2",
            "a8",
            "White's pawns may step two from their second rank. "
            "Black's pawns may step two from their back rank.",
        ),
    ],
)
def test_the_double_step_is_told_by_the_ranks_that_allow_it(white, black, words):
    start = {"h1": "white wizard", "h8": "black wizard"}
    start |= dict.fromkeys(white.split(), "white pawn") | dict.fromkeys(black.split(), "black pawn")
    tradition = rules.Tradition.from_json(rules.TRADITIONS["running"].to_json() | {"start": start})
    assert describe_pawns(tradition)[0] == words
