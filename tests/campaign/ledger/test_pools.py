import pytest

from larp.base.edits import Edit
from larp.campaign.campaigns import feed
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.roster import edit_character
from larp.campaign.ledger import pools
from larp.campaign.ledger.awards import award
from larp.campaign.ledger.pools import add_pool, get_pool, update_pool
from larp.campaign.ledger.queries import get_entry, history, newest_entries
from larp.campaign.ledger.services import adjust, reverse, spend
from larp.campaign.people.members import add_member
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused

pytestmark = pytest.mark.usefixtures("verified")


@pytest.fixture
def tokens(cast):
    return add_pool(cast.staff, "Tokens", "lasting", 5, belongs_to="player")


def test_a_players_pool_is_shared_started_once_and_outlives_a_character(cast, tokens):
    spent = spend(cast.player, cast.ysolde, "tokens", 2)
    edit_character(cast.staff, cast.ysolde, {"status": "dead"})
    heir = cast.character("Heir", cast.player)
    assert cast.total("tokens", heir) == 3
    assert spent in history(cast.player, heir)
    assert spent in newest_entries(cast.player, heir, 5)
    with refused("out_of_bounds", match="only 3"):
        spend(cast.player, heir, "tokens", 4)


def test_it_stays_with_the_player_when_a_character_changes_hands(cast, tokens):
    spent, other = spend(cast.player, cast.ysolde, "tokens", 2), cast.character("B", cast.player)
    edit_character(cast.staff, cast.ysolde, {"player": cast.rival.member})
    cast.ysolde.refresh_from_db()
    assert (cast.total("tokens"), cast.total("tokens", other)) == (5, 3)
    assert spent not in history(cast.rival, cast.ysolde)
    with refused("not_found"):
        get_entry(cast.rival, spent.uuid)
    assert browser_of(cast.player).post(cast.url("undo", spent)).url == cast.url("my-sheet")
    assert (cast.total("tokens"), cast.total("tokens", other)) == (5, 5)


def test_a_player_whose_first_character_is_handed_to_them_gets_the_starting_amount(cast, tokens):
    newcomer = Viewer.of(add_member(cast.staff, "Noor"))
    marrow = edit_character(cast.staff, cast.marrow, {"player": newcomer.member})
    assert cast.total("tokens", marrow) == 5


def test_an_npc_has_no_players_pool(cast, tokens):
    npc = cast.character("Ferryman")
    with refused("out_of_bounds", match="has no player"):
        adjust(cast.staff, npc, "tokens", 1, "Why")
    assert "Tokens" not in browser_of(cast.staff).get(cast.url("sheet", npc)).text


def test_each_of_the_players_sheets_hears_of_a_spend(cast, tokens):
    other = cast.character("B", cast.player)
    seen = feed.position()
    spend(cast.player, cast.ysolde, "tokens", 1)
    topics = {topic for _, _, topic in feed.news_after(seen)}
    assert topics == {f"{each.uuid}{feed.TOTALS}" for each in (cast.ysolde, other)}


def test_an_award_to_many_reaches_a_player_once(cast, tokens):
    award(cast.staff, [cast.ysolde, cast.character("B", cast.player)], "tokens", 1, "Why")
    assert cast.total("tokens") == 6


def test_only_staff_take_from_a_pool_that_they_keep(cast):
    add_pool(cast.staff, "Points", "lasting", 10, players_may_spend=False)
    with refused("staff_only_pool"):
        spend(cast.player, cast.ysolde, "points", 1)
    spend(cast.staff, cast.ysolde, "points", 1)
    page = browser_of(cast.player).get(cast.url("sheet", cast.ysolde)).text
    assert "Kept by staff" in page
    assert "Spend Points" not in page


def test_changing_whose_a_pool_is_moves_the_totals_both_ways(cast):
    silver, newer = add_pool(cast.staff, "Silver", "lasting", 5), cast.character("B", cast.player)
    spent = spend(cast.player, cast.ysolde, "silver", 2)
    update_pool(cast.staff, silver, {"belongs_to": "player"})
    assert (cast.total("silver"), cast.total("silver", newer)) == (8, 8)
    reverse(cast.staff, spent)
    update_pool(cast.staff, silver, {"belongs_to": "character"})
    assert [cast.total("silver", each) for each in (cast.ysolde, newer, cast.marrow)] == [0, 10, 5]


def test_a_daily_pools_limit_follows_its_name_and_its_secrecy(cast):
    luck = add_pool(cast.staff, "Luck", "draining", 2)
    update_pool(cast.staff, luck, {"name": "Fate", "is_hidden": True, "starting_amount": 3})
    limit = get_pool(cast.staff, "full-luck")
    assert (limit.name, limit.is_hidden) == ("Full Fate", True)
    assert (cast.total("luck"), cast.total("luck", cast.character("New"))) == (2, 3)


@pytest.mark.parametrize(
    ("key", "changes", "code"),
    [
        ("mana", {"is_payable": True}, "standard_pool"),
        ("full-luck", {"is_payable": True}, "limit_pool"),
        ("luck", {"is_payable": True}, "invalid"),
        ("luck", {"belongs_to": "player"}, "invalid"),
        ("luck", {"name": "mana"}, "invalid"),
        ("luck", {"name": ""}, "invalid"),
        ("luck", {"kind": "lasting"}, "invalid"),
        ("luck", Edit({"name": "Fate"}, {"name": "Fortune"}), "stale"),
    ],
)
def test_changes_that_are_refused(cast, key, changes, code):
    add_pool(cast.staff, "Luck", "draining", 2)
    with refused(code):
        update_pool(cast.staff, get_pool(cast.staff, key), changes)


@pytest.mark.parametrize("change", [{"is_hidden": True}, {"players_may_spend": False}])
def test_a_pool_that_spells_cost_stays_open_to_players(cast, change):
    luck = add_pool(cast.staff, "Luck", "draining", 2)
    luck.spells.create(campaign=cast.campaign, name="Jinx", cost=1)
    with refused("invalid", match="Spells are paid in Luck"):
        update_pool(cast.staff, luck, change)


def test_there_is_a_limit_to_the_pools(cast, monkeypatch):
    monkeypatch.setattr(pools, "MOST_ADDED_POOLS", 1)
    add_pool(cast.staff, "Luck", "draining")
    with refused("too_many_pools"):
        add_pool(cast.staff, "Silver", "lasting")


def test_a_pool_is_added_and_changed_on_the_pages(cast):
    client = browser_of(cast.staff)
    client.post(cast.url("pools"), form_values(client.get(cast.url("pools"))) | {"name": "Silver"})
    silver = get_pool(cast.staff, "silver")
    assert (silver.players_may_spend, silver.is_payable, silver.is_hidden) == (True, False, False)
    url = cast.url("edit-pool", "silver")
    client.post(url, form_values(client.get(url)) | {"name": "Gold", "is_payable": "on"})
    shown = Script(cast.player).get(cast.url("api-pool", "silver")).json()
    assert (shown["name"], shown["is_payable"], shown["players_may_spend"]) == ("Gold", True, True)
