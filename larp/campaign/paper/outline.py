"""The shape of a tally sheet, by which a page finds its rows without working out the others."""

from collections import Counter
from typing import Any

from django.db.models import Q, QuerySet, Sum

from larp.base.prepared import prepared
from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.ledger.balances import pools_by_caster
from larp.campaign.ledger.models import Entry, Pool
from larp.campaign.paper.models import Tally
from larp.campaign.paper.purses import purses_to_tally
from larp.campaign.paper.tallies import may_have_card, on_sheet, sheet_of
from larp.campaign.paper.usage import stocks_to_tally
from larp.campaign.registrations.queries import expected_members


def outline_of(viewer: Viewer, day: GameDay, *, everyone: bool = True) -> dict[int, int]:
    """How many cells each row has, by its character's pk and in the sheet's order.

    Unless it is of `everyone`, it keeps to the players who are expected, and to cards entered.
    """
    pks = on_sheet(viewer, day).values_list("pk", flat=True)
    sheet, last_part = sheet_of(day), day.part_pks()[-1]
    casters = {pk: caster for pk, _, caster in sheet}
    has = {caster: pools_by_caster(Character(caster=caster)) for caster in Character.Caster.values}
    cells = Counter(pk for pk, _ in _stocks(day.campaign_id, day.pk, day.event_id or 0, last_part))
    cells.update(pk for pk, _ in purses_to_tally(day, {pk: player for pk, player, _ in sheet}))
    for pool in Pool.objects.filter(campaign=day.campaign_id, limit__isnull=False):
        if pool.key in has[Character.Caster.NONE]:
            holders = {pk for pk, caster in casters.items() if has[caster][pool.key]}
        else:
            limits = Entry.objects.filter(character__in=pks, pool=pool.limit_id)
            so_far = limits.filter(game_day__lte=last_part)
            sums = so_far.values_list("character").order_by()
            holders = {pk for pk, limit in sums.annotate(Sum("amount")) if limit}
        tallies = Tally.objects.filter(game_day=day, pool=pool)
        cells.update(holders.union(tallies.values_list("character", flat=True)))
    expected = None if everyone or day.event is None else expected_members(day.event)
    if expected is not None:
        tallied = Tally.objects.filter(game_day=day).values("character")
        pks = pks.filter(Q(player__in=expected) | Q(pk__in=tallied))
    return {pk: cells[pk] for pk in (casters if expected is None else pks) if cells[pk]}


@prepared
def _stocks(campaign_id: int, day_id: int, event_id: int, last_part: int) -> QuerySet[Any]:
    holders = Character.objects.filter(may_have_card(day_id, event_id), campaign=campaign_id)
    stocks = stocks_to_tally(day_id, last_part, holders.values_list("pk", flat=True))
    return stocks.order_by().values_list("holder", "pk")
