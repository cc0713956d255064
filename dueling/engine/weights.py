"""What each feature of a position is worth, in hundredths of a bone.

A weight is a pair, held as one complex number so that both halves add at once. Its real part
counts with every summon on the board, and its imaginary part with none. weights.json is written
by scripts/fit_evaluation.py.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Table = Sequence[complex]
FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, eq=False)
class Weights:
    """A table by rank starts at its owner's first. One by a count stops growing at its end."""

    # Once each, for each bone of its worth, and for each bone if it hops.
    summon: Table
    # Its power from its square, the squares that it attacks, and its nearness to the enemy wizard.
    placement: Table
    summon_rank: Table
    pawn_rank: Table
    # By the distance from the edge.
    pawn_file: Table
    # Doubled, isolated, guarded by a pawn, and beside a pawn.
    pawn_shape: Table
    passed_rank: Table
    # For each ten bones that it would become: of a passed pawn by rank, and last of any pawn.
    prize: Table
    # Of a passed pawn, more as it advances: its own wizard's distance, the other's, its way being
    # occupied, its way being attacked, and its being out of the other's reach.
    escort: Table
    wizard_rank: Table
    wizard_file: Table
    # By the pawns next to the wizard.
    shelter: Table
    # No pawn ahead of the wizard on its file, and the enemy pawns that the wizard attacks.
    wizard_pawns: Table
    # By the attacks on the enemy wizard's ring, the summons that make them, the summons that can
    # check in safety, and the enemy wizard's safe steps while it is harried.
    pressure: Table
    attackers: Table
    checks: Table
    flights: Table
    # A summon attacked by a cheaper piece, an unguarded summon, and an unguarded pawn: for the
    # side that waits, and then for the side to act.
    threats: Table
    # Being to act, and having no pawn.
    side: Table


FITTED = Weights(
    **{
        name: tuple(complex(*pair) for pair in table)
        for name, table in json.loads(FILE.read_text(encoding="utf-8")).items()
    }
)
