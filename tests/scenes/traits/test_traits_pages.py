from uuid import uuid4

from larp.campaign.campaigns.services import skip_days
from larp.campaign.events.days import current_day
from larp.campaign.live.admission import admit
from larp.campaign.npcs.services import create_template
from larp.campaign.paper.folders import changed_since_printed
from larp.campaign.paper.runs import print_pack
from larp.scenes.rules.systems import SYSTEMS
from larp.scenes.traits.care import clear_condition, take_care
from larp.scenes.traits.edits import set_traits
from larp.scenes.traits.profiles import hold
from larp.scenes.traits.rulesets import set_rules
from larp.scenes.traits.summaries import trait_summaries_of
from tests.cast import Script, browser_of
from tests.effort import rows_loaded
from tests.helpers import form_values, refused

KEY = "scratches"


def test_traits_and_harm_show_only_while_a_system_is_on(cast, game):
    game.cut(3)
    create_template(cast.staff, {"name": "Cultist"})
    run = print_pack(cast.staff, cast.event(), "card")
    staff, player = browser_of(cast.staff), browser_of(cast.player)

    def pages():
        return {
            "sheet": staff.get(cast.url("sheet", cast.ysolde)).text,
            "phone": player.get(cast.url("sheet-snapshot")).json()["page"],
            "card": staff.get(cast.url("print-run", run)).text,
            "harms": staff.get(cast.url("harms")).text,
            "npcs": staff.get(cast.url("npcs")).text,
            "more": staff.get(cast.url("more")).text,
        }

    def having(*words):
        return [name for name, text in shown.items() if any(each in text for each in words)]

    shown = pages()
    assert having("3 deep") == ["sheet", "phone", "card", "harms"]
    assert having("A &lt;scar&gt;") == ["card", "harms"]
    assert having("Scratches", "Lasting harm") == list(shown)
    set_rules(cast.organiser, KEY, is_on=False)
    shown = pages()
    assert having("3 deep", "Scratches", "Lasting harm", "Traits") == []


def test_a_sheet_reads_every_system_in_one_query(cast, game, django_assert_num_queries):
    set_rules(cast.organiser, "ripples", is_on=True)
    game.cut(3)
    game.cut(7, cast.marrow)
    today = current_day(cast.campaign)
    with django_assert_num_queries(1):
        ripples, scratches = trait_summaries_of(cast.player, cast.ysolde, today)
        assert (ripples.is_blank, scratches.harms[0].severity) == (True, "3 deep")


def test_a_card_is_out_of_date_when_what_it_shows_has_changed(cast, game):
    event = cast.event()

    def changed():
        names = [each.character.name for each in changed_since_printed(cast.staff, event)]
        print_pack(cast.staff, event)
        return names

    changed()
    set_traits(cast.staff, cast.marrow, KEY, {"grit": 2})
    assert changed() == ["Marrow"]
    game.cut(3)
    assert changed() == ["Ysolde"]
    assert changed() == []
    game.skip(1)
    assert changed() == ["Ysolde"]


def test_staff_in_a_scene_get_no_rivals_traits_from_the_sheet_or_the_printer(cast, game):
    scene, staff = uuid4(), browser_of(cast.staff)
    set_traits(cast.staff, cast.ysolde, KEY, {"motto": "SECRET"})
    run = print_pack(cast.staff, cast.event(), "card")
    addresses = cast.url("sheet", cast.ysolde), cast.url("print-run", run)
    assert all("SECRET" in staff.get(each).text for each in addresses)
    for character in (cast.ysolde, cast.character("Sunniva", cast.staff)):
        hold(character, KEY, scene)
    assert not any("SECRET" in staff.get(each).text for each in addresses)


def test_a_stale_form_comes_back_with_both_peoples_changes(cast, game):
    staff, url = browser_of(cast.staff), game.url("traits-edit")
    form = form_values(staff.get(url))
    set_traits(cast.organiser, cast.ysolde, KEY, {"grit": 4})
    refusal = staff.post(url, form | {"v-motto": "Onward"})
    assert (refusal.status_code, game.trait_summary().person.traits["motto"]) == (409, "")
    assert "someone changed Grit" in refusal.text
    assert staff.post(url, form_values(refusal)).status_code == 302
    assert game.trait_summary().person.traits == {"grit": 4, "motto": "Onward"}


def test_a_player_bandages_with_real_dice_and_taps_twice(cast, game):
    game.cut(1)
    player, url = browser_of(cast.player), game.url("care", "bandage")
    form = form_values(player.get(url)) | {"v-skill": "3", "typed": "on"}
    assert "2/3" in player.post(url, form | {"odds": "1"}).text
    step = form_values(player.post(url, form))
    assert "shows 1 to 6" in player.post(url, step | {"face": "9"}).text
    for _ in range(2):
        page = player.post(url, step | {"face": "3"}, follow=True).text
        assert "3 + 3" in page
        assert 'role="alert"' not in page
    assert game.cuts == 0
    assert "nothing to bandage" in player.get(url, follow=True).text
    late = player.post(url, {"v-skill": "4", "v-asked_before": "<three>"})
    assert (late.status_code, "nothing to bandage" in late.text) == (409, True)
    assert {"v-skill": "4", "v-asked_before": "<three>"}.items() <= form_values(late).items()
    game.cut(1)
    assert player.post(url, form_values(player.post(url, form_values(late)))).status_code == 302


def test_any_real_systems_move_that_is_illegal_keeps_what_was_typed(cast):
    referee, illegal = browser_of(cast.staff), 0
    for key, system in SYSTEMS.items():
        set_rules(cast.organiser, key, is_on=True)
        for move in system.care:
            url = cast.url("care", cast.ysolde, key, move.kind)
            if referee.get(url).status_code == 302:
                illegal += 1
                page = referee.post(url, {"v-story": "She crosses the bridge"})
                assert form_values(page)["v-story"] == "She crosses the bridge", move.kind
    assert illegal > len(SYSTEMS)


def test_each_real_systems_pages_open_and_its_defaults_can_be_saved(cast):
    organiser = browser_of(cast.organiser)
    for key, system in SYSTEMS.items():
        organiser.post(cast.url("system-on", key))
        settings = organiser.get(cast.url("system-settings", key)).text
        assert [each for each in system.settings if f'name="v-{each.name}' not in settings] == []
        url = cast.url("traits-edit", cast.ysolde, key)
        opened = form_values(organiser.get(url))["opened"]
        assert "Edit traits" in organiser.post(url, {"opened": opened}, follow=True).text


def test_skipping_three_weeks_rests_an_imbalance_from_24_to_18(cast):
    set_rules(cast.organiser, "ripples", is_on=True)
    take_care(cast.referee, cast.ysolde, "ripples", "give_imbalance", {"aggravation": 24})
    script = Script(cast.referee)
    for days, aggravation in (21, "18"), (-21, "24"):
        skip_days(cast.staff, days)
        (row,) = script.get(cast.url("api-harms")).json()["results"]
        assert aggravation in row["harms"][0]["severity"]


def test_only_referees_may_follow_everyones_traits(cast, settings):
    def follow(viewer):
        cookie = f"{settings.SESSION_COOKIE_NAME}={browser_of(viewer).session.session_key}"
        headers = [(b"host", b"testserver"), (b"cookie", cookie.encode())]
        scope = {"method": "GET", "path": "/", "query_string": b"topics=traits", "headers": headers}
        return admit(scope, "camp")[1]

    assert follow(cast.referee) == {"traits"}
    with refused("forbidden"):
        follow(cast.player)


def test_the_list_of_harms_loads_nobody_who_carries_nothing(cast):
    set_rules(cast.organiser, "ripples", is_on=True)
    for character in (cast.ysolde, cast.marrow):
        take_care(cast.referee, character, "ripples", "give_imbalance", {"aggravation": 24})
    clear_condition(cast.staff, cast.marrow, "ripples")
    script = Script(cast.referee)
    with rows_loaded() as loaded:
        assert script.get(cast.url("api-harms")).json()["count"] == 1
    assert loaded["Profile"] == 1
