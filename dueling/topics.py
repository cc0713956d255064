"""The live topics of the duel."""

from uuid import UUID

# A duel, a challenge or a tournament has changed in a way that lists show.
DUELS = "duels"
# Anything has happened on any board.
BOARDS = "duels-boards"


def duel_topic(duel_id: UUID) -> str:
    return f"{DUELS}-{duel_id.hex}"
