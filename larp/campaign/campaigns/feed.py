"""The change feed. It says only what changed; a page that cares fetches it with its own rights."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from uuid import UUID

from django.db import connection, transaction
from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import Refusal
from larp.base.statements import insert
from larp.campaign.campaigns.models import Change

# A topic is one of these, one of a game's own, or the id of what changed.
EVERYONE = "campaign"
ACCESS = "access"

# After a character's id: only what they have left has changed, and their history.
TOTALS = "/sum"

# A change's position, campaign and topic.
News = tuple[int, int, str]
# Called after each commit, so that streams in this process need not wait for their next poll.
nudges: list[Callable[[list[News]], None]] = []
_KEPT = 2000
# Every write runs this, most of them twice, and the ORM took longer to build it than SQL to run it.
_INSERT = "INSERT INTO campaigns_change (campaign_id, topic) VALUES (%s, %s)"


def id_in_topic(text: str) -> UUID:
    """Read the id that a topic names, or raise a Refusal."""
    try:
        return UUID(text)
    except ValueError:
        raise Refusal("invalid", "There is no such topic.") from None


def position() -> int:
    """The number of the newest change."""
    return next(iter(_newest()), 0)


@prepared
def news_after(seen: int) -> QuerySet[Change, News]:
    changes = Change.objects.filter(id__gt=seen).order_by("id")
    return changes.values_list("id", "campaign_id", "topic")


def publish(campaign_id: int, *topics: str | UUID) -> None:
    """Call it inside `writing()`: with one write at a time, ids commit in order."""
    news = []
    for topic in map(str, topics):
        number = insert(connection, _INSERT, [campaign_id, topic])
        news.append((number, campaign_id, topic))
        if number % _KEPT == 0:
            Change.objects.filter(pk__lt=number - _KEPT).delete()
    if nudges:
        transaction.on_commit(partial(_nudge, news))


def _nudge(news: list[News]) -> None:
    # The server's loop may have closed, which must not fail a write that has been saved.
    with suppress(RuntimeError):
        for nudge in nudges:
            nudge(news)


@prepared
def _newest() -> QuerySet[Change, int]:
    return Change.objects.order_by("-id").values_list("id", flat=True)[:1]
