"""The live topics of the arena."""

from uuid import UUID

# A battle or its challenge has changed in a way that lists show.
ARENA = "arena"
# Anything has happened in any battle.
ARENA_BOARDS = "arena-boards"


def arena_topic(battle_or_challenge_id: UUID) -> str:
    return f"{ARENA}-{battle_or_challenge_id.hex}"
