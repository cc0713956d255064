from larp.base.transactions import writing
from larp.campaign.backups.ledger_check import ledger_differences
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.events.take_back import take_back_day
from larp.campaign.ledger import stocks
from larp.campaign.ledger.models import Entry
from larp.campaign.ledger.queries import get_entry, history, newest_entries
from larp.campaign.ledger.services import append, append_reversal, reverse
from larp.campaign.paper.tallies import Count, record_tallies
from larp.campaign.paper.usage import stock_key
from tests.helpers import race, refused


def set_uses(cast, uses, stock=None, name="Parry"):
    with writing():
        return stocks.set_daily_uses(cast.staff, cast.ysolde, stock, name, uses)


def left(cast, viewer=None):
    held = stocks.shown_to(viewer or cast.player, cast.ysolde, current_day(cast.campaign))
    return {each.name: each.left for each in held}


def test_uses_come_back_each_day_and_a_late_one_counts_on_its_own(cast):
    event, parry = events.open_event(cast.staff, cast.event()), set_uses(cast, 2)
    first = stocks.use(cast.player, parry)
    assert left(cast) == {"Parry": 1}
    events.start_new_day(cast.staff, event, after=1)
    stocks.use(cast.player, parry, made_on=first.game_day)
    with refused("out_of_bounds", match="only 0 left"):
        stocks.use(cast.player, parry, made_on=first.game_day)
    reverse(cast.staff, first)
    assert left(cast) == {"Parry": 2}
    assert not list(ledger_differences(cast.campaign))


def test_days_that_are_joined_share_their_uses(cast):
    event, parry = events.open_event(cast.staff, cast.event()), set_uses(cast, 1)
    stocks.use(cast.player, parry)
    events.start_new_day(cast.staff, event, after=1)
    second = stocks.use(cast.player, parry)
    take_back_day(cast.staff, current_day(cast.campaign))
    assert left(cast) == {"Parry": 0}
    reverse(cast.staff, second)
    assert left(cast) == {"Parry": 0}
    assert not list(ledger_differences(cast.campaign))


def test_resizing_or_buying_again_refreshes_nothing(cast):
    parry = set_uses(cast, 3)
    stocks.use(cast.player, parry)
    stocks.use(cast.player, parry)
    set_uses(cast, 1, parry, "Riposte")
    assert left(cast) == {"Riposte": 0}
    assert set_uses(cast, 0, parry, "Riposte") is None
    assert left(cast) == {}
    set_uses(cast, 3, name="Riposte")
    assert left(cast) == {"Riposte": 1}


def test_a_card_and_a_phone_count_a_skill_once(cast):
    events.open_event(cast.staff, cast.event())
    parry = set_uses(cast, 3)
    stocks.use(cast.player, parry)
    record_tallies(cast.staff, current_day(cast.campaign), [Count(stock_key(parry), 2)])
    assert left(cast) == {"Parry": 1}


def test_a_referee_is_shown_neither_a_skill_nor_its_purchase(cast):
    cast.duel()
    parry, bones = set_uses(cast, 2), cast.campaign.pools.get(key="bones")
    use = stocks.use(cast.player, parry)
    with writing():
        bought = append(cast.player, cast.ysolde, bones, use.game_day, Entry.Kind.PURCHASE, 1)
    with refused("part_of_purchase"):
        reverse(cast.staff, bought)
    with writing():
        secret = {use, bought, append_reversal(cast.staff, bought)}
    assert secret <= set(history(cast.player, cast.ysolde))
    assert secret.isdisjoint(history(cast.referee, cast.ysolde))
    assert secret.isdisjoint(newest_entries(cast.referee, cast.ysolde, 5))
    assert left(cast, cast.referee) == {}
    with refused("not_found"):
        stocks.use(cast.referee, parry)
    for entry in secret:
        with refused("not_found"):
            get_entry(cast.referee, entry.uuid)


def test_racing_uses_of_a_skill_never_overdraw(racing_cast):
    parry = set_uses(racing_cast, 2)
    race(*[lambda: stocks.use(racing_cast.player, parry)] * 5)
    assert parry.entries.count() == 2
