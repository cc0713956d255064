"""What becomes of paper when a game day is taken back.

Players who were never told of a new day go on in the same row of their card. So a count of a
daily pool that was taken during it includes the day before, and is not added to that day's use.
Where days add up anyway, as for an item or under a curse, each day's count is of that day alone.
What is left of a lasting pool is as the later count has it.
"""

from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.ledger.exemptions import cursed_into
from larp.campaign.ledger.models import Entry
from larp.campaign.paper.models import Tally
from larp.campaign.paper.tallies import absorb_late_spend, absorb_late_use
from larp.campaign.paper.usage import stock_usage_on, usage_on


def join_paper(viewer: Viewer, day: GameDay, earlier: GameDay) -> None:
    """Move the day's tallies to the earlier one. Call it before the two are joined."""
    cursed = cursed_into(day)
    counts = Entry.objects.filter(
        character__campaign=viewer.campaign,
        game_day__in=day.part_pks(),
        kind__in=(Entry.Kind.PAPER, Entry.Kind.CARD_CHECK),
    )
    counted = viewer.campaign.characters.filter(pk__in=counts.values("character"))
    for row in usage_on(earlier, list(counted.exclude(pk__in=cursed))).values():
        for key, usage in row.items():
            absorb_late_spend(viewer, usage.character, key, day, usage.spent)
    for usage in stock_usage_on(earlier, list(counted)):
        if usage.stock and usage.stock.is_daily:
            absorb_late_use(viewer, usage.stock, day, None, usage.spent)

    def cell(tally: Tally) -> tuple[int | None, ...]:
        return (tally.stock_id,) if tally.stock_id else (tally.character_id, tally.pool_id)

    before = {cell(tally): tally for tally in Tally.objects.filter(game_day=earlier)}
    for tally in Tally.objects.filter(game_day=day):
        if other := before.get(cell(tally)):
            if not (tally.pool and tally.pool.is_lasting):
                adds_up = not tally.stock.is_daily if tally.stock else tally.character_id in cursed
                both = (tally.paper, other.paper)
                tally.paper = sum(both) if adds_up else max(both)
            other.delete()
        tally.game_day, tally.stands = earlier, ""
        tally.save()
