"""The change feed. It says only what changed; a page that cares fetches it with its own rights."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction

from larp.campaigns.models import Change

# A topic is one of these, one game's own from the functions below, or the id of what changed.
EVERYONE = "campaign"
ACCESS = "access"
# A duel, a challenge or a tournament has changed in a way that lists show.
DUELS = "duels"
# Anything has happened on any board.
BOARDS = "duels-boards"
# Anything has happened in any scene.
SCENES = "scenes"
# Anyone's traits or lasting harm have changed.
TRAITS = "traits"
# A battle or its challenge has changed in a way that lists show.
ARENA = "arena"
# Anything has happened in any battle.
ARENA_BOARDS = "arena-boards"

_KEPT = 2000
# Called after each commit, so that streams in this process need not wait for their next poll.
nudges: list[Callable[[], None]] = []


def duel_topic(duel_id: UUID) -> str:
    return f"{DUELS}-{duel_id.hex}"


def scene_topic(scene_id: UUID) -> str:
    return f"{SCENES}-{scene_id.hex}"


def arena_topic(battle_or_challenge_id: UUID) -> str:
    return f"{ARENA}-{battle_or_challenge_id.hex}"


def position() -> int:
    """The number of the newest change."""
    return Change.objects.order_by("id").values_list("id", flat=True).last() or 0


def publish(campaign_id: int, *topics: str | UUID) -> None:
    """Call it inside `writing()`: with one write at a time, ids commit in order."""
    for topic in topics:
        change = Change.objects.create(campaign_id=campaign_id, topic=str(topic))
        if change.pk % _KEPT == 0:
            Change.objects.filter(pk__lt=change.pk - _KEPT).delete()
    for nudge in nudges:
        transaction.on_commit(nudge, robust=True)
