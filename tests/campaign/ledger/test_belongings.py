from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger import stocks
from larp.campaign.ledger.awards import award
from larp.campaign.ledger.exemptions import exempt, lift_exemption
from larp.campaign.ledger.services import adjust, reverse, spend
from tests.helpers import race, refused


def held(cast, character):
    return [(s.name, s.left) for s in stocks.held_by(character, current_day(cast.campaign))]


def test_an_item_changes_hands_with_the_charges_that_it_has(cast):
    wand = stocks.give_item(cast.staff, cast.ysolde, "Wand", capacity=3)
    stocks.use(cast.player, wand)
    stocks.hand_over(cast.player, wand, cast.marrow)
    assert (held(cast, cast.ysolde), held(cast, cast.marrow)) == ([], [("Wand", 2)])
    with refused("not_held"):
        stocks.use(cast.player, wand)
    with refused("out_of_bounds", match="2 of 3"):
        stocks.recharge(cast.staff, wand, 2, "Too much")
    stocks.take_away(cast.staff, wand)
    with refused("gone"):
        stocks.use(cast.rival, wand)
    assert held(cast, cast.marrow) == []


def test_an_item_with_no_charges_is_held_but_not_used(cast):
    key = stocks.give_item(cast.staff, cast.ysolde, "Key")
    with refused("out_of_bounds", match="no charges"):
        stocks.use(cast.player, key)
    assert held(cast, cast.ysolde) == [("Key", 0)]


def test_racing_uses_never_overdraw(racing_cast):
    cast = racing_cast
    wand = stocks.give_item(cast.staff, cast.ysolde, "Wand", capacity=2)
    race(*[lambda: stocks.use(cast.player, wand)] * 6)
    assert held(cast, cast.ysolde) == [("Wand", 0)]


def test_a_curse_carries_pools_over_until_the_day_after_it_is_lifted(cast):
    event = events.open_event(cast.staff, cast.event())
    first = spend(cast.player, cast.ysolde, "fatigue", 15)
    spend(cast.player, cast.ysolde, "mana", 3)
    spend(cast.rival, cast.marrow, "fatigue", 15)
    exempt(cast.staff, cast.ysolde, "The well")
    events.start_new_day(cast.staff, event, after=1)
    assert (cast.total("fatigue"), cast.total("mana")) == (15, 5)
    assert cast.total("fatigue", cast.marrow) == 0
    spend(cast.player, cast.ysolde, "fatigue", 5)
    with refused("out_of_bounds"):
        spend(cast.player, cast.ysolde, "fatigue", 1, made_on=first.game_day)
    lift_exemption(cast.staff, cast.ysolde)
    exempt(cast.staff, cast.ysolde, "Again")
    lift_exemption(cast.staff, cast.ysolde)
    reverse(cast.staff, first)
    assert cast.total("fatigue") == 5
    events.start_new_day(cast.staff, event, after=2)
    assert (cast.total("fatigue"), cast.total("mana")) == (0, 8)


def test_a_late_spend_belongs_to_its_own_day(cast):
    event = events.open_event(cast.staff, cast.event())
    friday = current_day(cast.campaign)
    events.start_new_day(cast.staff, event, after=1)
    assert spend(cast.player, cast.ysolde, "fatigue", 4, made_on=friday).game_day == friday
    assert cast.total("fatigue") == 0


def test_an_award_reaches_everyone_once_or_nobody(cast):
    both = [cast.marrow, cast.ysolde]
    award(cast.staff, [*both, cast.ysolde], "bones", 2, "Survived")
    with refused("out_of_bounds", match="Ysolde"):
        award(cast.staff, both, "bones", -25, "The price")
    assert [cast.total("bones", each) for each in both] == [30, 22]


def test_a_late_spend_under_a_curse_must_fit_todays_bones_too(cast):
    event = events.open_event(cast.staff, cast.event())
    friday = current_day(cast.campaign)
    exempt(cast.staff, cast.ysolde, "The well")
    events.start_new_day(cast.staff, event, after=1)
    adjust(cast.staff, cast.ysolde, "bones", -15, "Withered")
    with refused("out_of_bounds", match="5 of 5"):
        spend(cast.player, cast.ysolde, "fatigue", 6, made_on=friday)
