import pytest

from larp.arena.stables.collection import collection_of
from larp.arena.stables.house import set_house_numbers
from larp.arena.stables.services import buy, change_fighter, equip, recruit, train
from larp.arena.stables.upgrades import offers_for
from larp.base.refusals import Refusal
from tests.cast import browser_of
from tests.helpers import race, refused


def entry_of(cast):
    return collection_of(cast.ysolde).classics[0]


def test_the_shop_shows_what_a_purchase_then_does(cast, soldier):
    buy(cast.player, soldier, "long_sword")
    offer = offers_for(entry_of(cast))["mail"]
    changes = [(each.label, each.before, each.after, each.is_better) for each in offer.changes]
    assert changes == [("MP", "13", "11", False), ("Armour", "0", "2", True)]
    assert buy(cast.player, soldier, "mail").coins == 15
    card = entry_of(cast).card
    assert card == offer.card
    assert (card.hp, card.move, card.attack_cost) == (26, 11, 6)


def test_what_is_owned_or_too_dear_is_not_sold(cast, soldier):
    buy(cast.player, soldier, "plate")
    with refused("owned"):
        buy(cast.player, soldier, "plate")
    with refused("cannot_afford", "5 more"):
        buy(cast.player, soldier, "buckler")
    with refused("not_owned"):
        equip(cast.player, soldier, "buckler")
    assert buy(cast.player, soldier, "dagger").coins == 10


def test_a_shield_and_a_two_handed_weapon_are_never_held_together(cast, soldier):
    buy(cast.player, soldier, "buckler")
    with refused("hands_full", "Put the buckler away"):
        buy(cast.player, soldier, "spear")
    equip(cast.player, soldier, "buckler", False)
    buy(cast.player, soldier, "spear")
    with refused("hands_full", "Put the spear away"):
        equip(cast.player, soldier, "buckler")
    equip(cast.player, soldier, "spear", False)
    assert equip(cast.player, soldier, "buckler").coins == 35
    assert entry_of(cast).card.gear == ("fists", "buckler")


def test_the_shop_warns_of_gear_that_leaves_no_attack(cast, earn):
    fighter = recruit(cast.player, cast.ysolde, "Borri", "dwarf", "soldier", moved=2)
    buy(cast.player, fighter, "axe")
    set_house_numbers(cast.organiser, {"plate_load": 4})
    offers = offers_for(entry_of(cast))
    assert (offers["plate"].leaves_no_attack, offers["mail"].leaves_no_attack) == (True, False)

    def shop():
        return browser_of(cast.player).get(cast.url("classic", fighter)).text

    assert "on plate? With it, Borri could not attack." in shop()
    assert "they cannot attack" not in shop()
    earn(fighter, coins=offers["plate"].item.coins)
    buy(cast.player, fighter, "plate")
    assert "they cannot attack" in shop()


def test_each_ten_experience_buys_one_point_up_to_the_most(cast, earn):
    fighter = recruit(cast.player, cast.ysolde, "Borri", "dwarf", "soldier", moved=2)
    earn(fighter, experience=39, coins=20)
    for _ in range(2):
        train(cast.player, fighter, "con")
    with refused("at_most", "18"):
        train(cast.player, fighter, "con")
    train(cast.player, fighter, "dex")
    with refused("too_green", "1 more"):
        train(cast.player, fighter, "dex")
    entry = entry_of(cast)
    assert (entry.card.con, entry.card.dex, entry.card.hp, entry.row.coins) == (18, 11, 36, 120)


def test_only_the_player_spends_but_staff_do_for_an_npc(cast, soldier):
    with refused("forbidden"):
        buy(cast.staff, soldier, "dagger")
    guard = recruit(cast.staff, cast.character("Innkeeper"), "Guard", "elf", "guardian")
    assert buy(cast.staff, guard, "dagger").weapon == "dagger"
    change_fighter(cast.staff, soldier, is_retired=True)
    with refused("retired"):
        buy(cast.player, soldier, "dagger")


def test_a_fighter_outlasts_stricter_house_numbers(cast):
    fighter = recruit(cast.player, cast.ysolde, "Lirael", "elf", "duellist", moved=-2)
    set_house_numbers(cast.organiser, {"most_shift": 1, "dagger_coins": 30})
    assert buy(cast.player, fighter, "dagger").coins == 70
    with refused("invalid", "At most 1"):
        recruit(cast.player, cast.ysolde, "Fenna", "elf", "duellist", moved=-2)


@pytest.mark.django_db(transaction=True)
def test_two_phones_cannot_spend_the_same_coins_or_experience(cast, soldier, earn):
    earn(soldier, experience=10)
    outcomes = race(
        lambda: buy(cast.player, soldier, "plate"),
        lambda: buy(cast.player, soldier, "axe"),
        lambda: train(cast.player, soldier, "con"),
        lambda: train(cast.player, soldier, "dex"),
    )
    codes = [each.code for each in outcomes if isinstance(each, Refusal)]
    assert codes == ["cannot_afford", "too_green"]
    entry = entry_of(cast)
    assert entry.row.coins + entry.row.purchases.get().coins == 100
    assert entry.card.con + entry.card.dex == 27
