from larp.campaign.skills.queries import settings_of
from tests.cast import Script, browser_of
from tests.helpers import form_values
from tests.pages import press, words


def test_a_campaign_is_offered_a_pool_of_character_points_once(cast):
    desk, url = browser_of(cast.staff), cast.url("skill-settings")
    page = desk.get(url)
    assert "A new pool, called Character points" in page.text
    desk.post(url, form_values(page) | {"needs_approval": "on"})
    settings = settings_of(cast.campaign)
    assert (settings.pool.name, settings.needs_approval) == ("Character points", True)
    assert "A new pool" not in desk.get(url).text


def test_what_can_be_bought_comes_first_and_the_rest_says_why_not(cast, school):
    school.write("Zeal", "2")
    school.write("Archery", "3", "Zeal", description="Shoot a bow.")
    phone, url = browser_of(cast.player), cast.url("buy-skills", cast.ysolde)
    assert "Can buy now ZealCosts 2 Not yet ArcheryNeeds Zeal.Costs 3" in words(phone.get(url))
    assert "Can buy now Nothing just now." in words(phone.get(url, {"q": "BOW"}))
    assert "No skill matches “wombat”" in words(phone.get(url, {"q": "wombat"}))


def test_a_stale_buy_button_shows_the_new_price(cast, school):
    skill = school.write("Zeal", "2")
    page = browser_of(cast.player).get(cast.url("buy-skill", cast.ysolde, skill))
    school.revise(skill, ranks="3")
    page = press(page, "Buy Zeal")
    assert "Zeal now costs 3 Character points. Nothing was bought." in words(page)
    assert "Bought Zeal, for 3 Character points." in words(press(page, "Buy Zeal"))


def test_a_refused_player_can_read_why_beside_the_skill(cast, school):
    school.require_approval()
    request = school.buy(skill := school.write("Zeal", "2"))
    page = browser_of(cast.staff).get(cast.url("refuse-purchase", request))
    assert "No request is waiting" in words(press(page, "Refuse", comment="Find a priest"))
    page = browser_of(cast.player).get(cast.url("buy-skill", cast.ysolde, skill))
    assert "Staff refused Zeal: Find a priest" in words(page)


def test_a_refund_takes_only_what_its_page_listed(cast, school):
    zeal = school.buy(school.write("Zeal", "2 (+1 Bones)"))
    page = browser_of(cast.staff).get(cast.url("refund-purchase", zeal))
    assert "Gives back 2 Character points. Lowers Bones by 1." in words(page)
    school.buy(school.write("Smite", "3", "Zeal"))
    page = press(page, "Refund")
    assert "would now take Smite with it" in words(page)
    assert "Refunded Zeal and Smite." in words(press(page, "Refund all of these"))
    assert school.points == 20


def test_a_script_buys_approves_and_refunds(cast, school):
    school.require_approval()
    skill, phone, desk = school.write("Zeal"), Script(cast.player), Script(cast.staff)
    bought = []
    for _ in range(2):
        (offer,) = phone.get(cast.url("api-skill-offers", cast.ysolde)).json()["offers"]
        terms = {name: offer[name] for name in ("skill", "rank", "price")}
        bought.append(phone.post(cast.url("api-purchases", cast.ysolde), terms).json()["id"])
    waiting = desk.get(cast.url("api-skill-requests")).json()["results"]
    assert [(each["title"], each["price"]) for each in waiting] == [("Zeal 1", 2), ("Zeal 2", 4)]
    for each in bought:
        assert desk.post(cast.url("api-approve-purchase", each)).json()["state"] == "held"
    refund = cast.url("api-refund-purchase", bought[0])
    assert [each["id"] for each in desk.get(refund).json()["results"]] == bought[1:]
    assert desk.post(refund, {}).json()["code"] == "dependants_changed"
    assert desk.post(refund, {"along_with": bought[1:]}).json()["state"] == "refunded"
    desk.post(cast.url("api-give-skill", cast.ysolde), {"skill": skill.reference, "rank": 3})
    assert (school.ranks(), school.points) == ({"Zeal": 3}, 20)
