import re
from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.arena.battles.terms import Terms
from larp.arena.stables import services, unlockables
from larp.arena.stables.collection import collection_of
from larp.arena.stables.house import arena_settings, set_house_numbers, switch_arena
from larp.arena.stables.models import HouseNumbers
from larp.arena.stables.services import adopt, adopt_starters
from larp.campaign.campaigns.models import AuditRecord, Change
from tests.cast import browser_of
from tests.helpers import form_values, refused


def queries_for(client, url):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return [each["sql"] for each in queries]


def test_switching_off_hides_everything_and_loses_nothing(cast, soldier):
    player, organiser = browser_of(cast.player), browser_of(cast.organiser)
    stable, sheet = cast.url("stable", cast.ysolde), cast.url("sheet", cast.ysolde)
    organiser.post(cast.url("arena-off"))
    assert stable not in player.get(sheet).text
    others = ("my-stable", "stables", "api-arena-settings")
    for url in (stable, cast.url("api-classic", soldier), *map(cast.url, others)):
        assert player.get(url).status_code == 404, url
    assert organiser.get(cast.url("api-arena-settings")).json()["is_on"] is False
    organiser.post(cast.url("arena-on"))
    assert stable in player.get(sheet).text
    assert "Aldith" in player.get(stable).text


def test_the_sheets_link_costs_no_query_and_a_stable_none_per_bogle(cast):
    player = browser_of(cast.player)
    stable, sheet = cast.url("stable", cast.ysolde), cast.url("sheet", cast.ysolde)
    assert not [sql for sql in queries_for(player, sheet) if "stables_" in sql]
    few = len(queries_for(player, stable))
    adopt_starters(cast.player, cast.ysolde)
    assert len(queries_for(player, stable)) == few


def test_house_numbers_are_saved_audited_and_restored_by_section(cast):
    organiser, url = browser_of(cast.organiser), cast.url("arena-numbers", "bogles")
    form = form_values(organiser.get(url))
    refusal = organiser.post(url, form | {"v-level_2": "40"})
    assert (refusal.status_code, form_values(refusal)["v-level_2"]) == (400, "40")
    assert "Usually" not in refusal.text
    organiser.post(url, form | {"v-level_2": "5"})
    assert f"Usually {form['v-level_2']}." in organiser.get(url).text
    assert AuditRecord.objects.latest("id").summary.endswith("Experience for level 2 to 5")
    set_house_numbers(cast.organiser, {"round_limit": 9})
    with refused("stale"):
        set_house_numbers(cast.organiser, {"budget": 9}, revision=1)
    assert arena_settings(cast.campaign).level_2 == 5
    organiser.post(cast.url("usual-arena-numbers", "bogles"))
    assert HouseNumbers.objects.get().settings == {"round_limit": 9}


def test_a_refused_change_leaves_the_switch_alone(cast):
    switch_arena(cast.organiser, False)
    organiser, url = browser_of(cast.organiser), cast.url("api-arena-settings")
    reply = organiser.patch(url, {"is_on": True, "settings": {"budget": 0}}, "application/json")
    assert (reply.status_code, organiser.get(url).json()["is_on"]) == (400, False)


def test_the_usual_budget_is_one_that_a_battle_may_have(cast):
    set_house_numbers(cast.organiser, {"budget": 60})
    Terms().check(arena_settings(cast.campaign))
    with refused("invalid"):
        set_house_numbers(cast.organiser, {"budget": 61})


def test_a_locked_type_is_unknown_to_those_without_it(cast):
    row = unlockables.add_type(cast.staff, {"name": "Fenlight"})
    services.grant_type(cast.staff, row, [cast.ysolde])
    player, rival = browser_of(cast.player), browser_of(cast.rival)
    for name in ("stable", "adopt", "api-stable"):
        assert "Fenlight" in player.get(cast.url(name, cast.ysolde)).text
        assert "Fenlight" not in rival.get(cast.url(name, cast.marrow)).text


def test_a_bogles_page_says_what_the_next_level_brings(cast, earn):
    set_house_numbers(cast.organiser, {"moss_hp_1": 51, "moss_hp_2": 62})
    bogle = adopt(cast.player, cast.ysolde, "moss", "<Mote>")
    told = Change.objects.filter(topic=str(cast.ysolde.uuid)).count()
    earn(bogle, experience=4)
    assert Change.objects.filter(topic=str(cast.ysolde.uuid)).count() == told + 1
    text = browser_of(cast.player).get(cast.url("bogle", bogle)).text
    for expected in ("&lt;Mote&gt;", "4 of 10 ", "At level 2", "<b>62</b>", "#moss-2"):
        assert expected in text


def test_recruiting_previews_without_saving(cast):
    player, url = browser_of(cast.player), cast.url("recruit", cast.ysolde)
    chosen = {"v-name": "", "v-race": "elf", "v-calling": "duellist", "v-moved": "-2"}
    assert "Con 10 · Dex 16" in player.post(url, chosen | {"preview": "1"}).text
    assert form_values(player.post(url, chosen))["v-moved"] == "-2"
    assert collection_of(cast.ysolde).classics == []
    player.post(url, chosen | {"v-name": "Lirael"})
    assert collection_of(cast.ysolde).classics[0].card.hp == 20


def test_a_double_tap_trains_once(cast, soldier, earn):
    earn(soldier, experience=20)
    player, form = browser_of(cast.player), {"operation_id": uuid4()}
    for _ in range(2):
        player.post(cast.url("train-fighter", soldier, "con"), form)
    assert collection_of(cast.ysolde).classics[0].raises_left == 1


def test_staff_award_and_take_back_from_one_form(cast):
    staff, url = browser_of(cast.staff), cast.url("award-runes")
    form = form_values(staff.get(url, {"to": cast.ysolde.uuid})) | {"runes": "leap"}
    staff.post(url, form)
    assert "leap" in collection_of(cast.ysolde).runes
    staff.post(url, form | {"take": "1", "operation_id": uuid4()})
    assert "leap" not in collection_of(cast.ysolde).runes


def test_a_table_of_numbers_is_headed_by_each_owner_once(cast):
    page = browser_of(cast.organiser).get(cast.url("arena-numbers", "thump")).text
    headings = re.findall('"questions-heading">([^<]*)', page)
    assert headings == [f"Level {level} Thump" for level in (1, 2, 3)]
