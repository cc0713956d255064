"""How many uses a stock has left. Like a pool's total, it is summed from the ledger."""

from typing import Any

from django.db.models import Case, F, Q, QuerySet, Sum, When

from larp.campaign.campaigns.models import GameDay
from larp.campaign.ledger.models import Stock


def with_left(stocks: QuerySet[Stock], day_id: int) -> QuerySet[Any]:
    """Give each stock its `left`: a skill's on that game day, and any other's now.

    A skill's is below 0 if it has lost uses since they were spent, or a day was taken back.
    """
    parts = GameDay.objects.filter(Q(pk=day_id) | Q(joined_to=day_id)).values("pk")
    that_day = Sum("entries__amount", filter=Q(entries__game_day__in=parts), default=0)
    daily = When(kind=Stock.SKILL, then=F("capacity") + that_day)
    return stocks.annotate(left=Case(daily, default=Sum("entries__amount", default=0)))


def uses_left(stock: Stock, day: GameDay) -> int:
    left: int = with_left(Stock.objects.filter(pk=stock.pk), day.pk).get().left
    return left
