"""The generator against two independent ones: Fairy-Stockfish and a plain reference."""

import random

import pytest

from dueling.rules import DONE, Duel, Formula, Movement
from larp.site.bench.moves import FairyVariant
from tests.dueling.rules.boards import legal, make_setup
from tests.dueling.rules.chance import random_duel, random_rules, wander
from tests.dueling.rules.reference import DIAGONAL_WORDS, OBLIQUE_WORDS, STRAIGHT_WORDS

DRAWS_BY_RULE = ("bare_wizards", "repetition", "fifty_moves")

# pyffish cannot express (x,y), riders of D, A, H, C, Z and G, pinwheels, or most lines that bend.
# These it can, in another spelling.
RESPELLED = {"afsW": "nN", "fK": "fWfF", "fsQ": "fsRfB", "fbsN": "fNbsN", "lfrbB": "flBbrB"}
MOVEMENTS = [
    *"WFDNAHCZGKRBQ",
    *["WW", "FF", "NN", "N0", "R2", "B3", "Q2", "W4", "nN", "nA", "nD", "pR", "pB", "pQ", "gR"],
    *["gB", "gQ", "mRcpR", "mBcpB", "mNcB", "mQcK", "fRbB", "fFW", "WAD", "ZW", "RN", "fhNN"],
    *(f"{word}{atom}" for word in STRAIGHT_WORDS for atom in "WR"),
    *(f"{word}{atom}" for word in DIAGONAL_WORDS for atom in "FB"),
    *(f"{word}{atom}" for word in OBLIQUE_WORDS if word[0] != "h" for atom in "NC"),
    *["nZ", *RESPELLED],
]
ARMIES = [MOVEMENTS[start :: len(MOVEMENTS) // 6] for start in range(len(MOVEMENTS) // 6)]


def setup_of(tradition, army):
    grimoire = {
        letter * 2: Formula(letter * 2, Movement.parse(text), cost=1, limit=1)
        for letter, text in zip("ABCDEFGH", army, strict=False)
    }
    return make_setup(tradition, grimoire=grimoire, salute=False)


@pytest.mark.parametrize("tradition", ["arcane", "running"])
@pytest.mark.parametrize("army", ARMIES, ids=" ".join)
def test_random_games_agree_with_pyffish(tradition, army):
    rng = random.Random(f"{tradition} {army}")
    duel = Duel(setup_of(tradition, army))
    while duel.status == "muster":
        duel.push(
            rng.choice([action for action in duel.legal_actions() if action != DONE] or [DONE])
        )
    variant = FairyVariant(setup_of(tradition, [RESPELLED.get(text, text) for text in army]))

    for _ in wander(rng, duel, 80):
        if duel.status not in DRAWS_BY_RULE:
            ours = sorted(map(variant.uci, duel.legal_actions()))
            assert ours == sorted(variant.listing(duel)()), duel.position.to_json()


@pytest.mark.parametrize(
    "seed", [*range(40), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(40, 120))]
)
def test_random_rules_agree_with_the_reference(seed):
    rng = random.Random(seed)
    setup, reference = random_rules(rng)

    for duel in wander(rng, random_duel(rng, setup), 10):
        position = duel.position
        assert duel.is_check() == reference.is_attacked(position.pieces, position.to_act)
        if duel.status not in DRAWS_BY_RULE:
            expected = reference.legal(position)
            assert legal(duel) == expected, (setup.to_json(), position.to_json())
            assert duel.is_over == (not expected)
