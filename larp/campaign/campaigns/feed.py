"""The change feed. It says only what changed; a page that cares fetches it with its own rights."""

from collections.abc import Callable, Iterable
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
# Up to this many are told one by one, so that the rest of the camp fetches nothing.
_FEW = 50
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
    names = [str(topic) for topic in topics]
    if len(names) <= 2:
        numbers = [insert(connection, _INSERT, [campaign_id, name]) for name in names]
    else:
        changes = (Change(campaign_id=campaign_id, topic=name) for name in names)
        numbers = [change.pk for change in Change.objects.bulk_create(changes)]
    for number in numbers:
        if number % _KEPT == 0:
            Change.objects.filter(pk__lt=number - _KEPT).delete()
    if nudges:
        news = [(number, campaign_id, name) for number, name in zip(numbers, names, strict=True)]
        transaction.on_commit(partial(_nudge, news))


def publish_all(campaign_id: int, topics: Iterable[str | UUID]) -> None:
    """Publish any number of ids. If they are many, tell everyone instead."""
    if distinct := dict.fromkeys(topics):
        publish(campaign_id, *(distinct if len(distinct) <= _FEW else [EVERYONE]))


def _nudge(news: list[News]) -> None:
    # The server's loop may have closed, which must not fail a write that has been saved.
    with suppress(RuntimeError):
        for nudge in nudges:
            nudge(news)


@prepared
def _newest() -> QuerySet[Change, int]:
    return Change.objects.order_by("-id").values_list("id", flat=True)[:1]
