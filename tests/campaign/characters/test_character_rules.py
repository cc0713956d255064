"""However a character is made or changed, its numbers fit its kind of caster."""

import pytest

from larp.campaign.characters.roster import edit_character
from larp.campaign.npcs.models import Template
from larp.campaign.npcs.services import create_template, update_template
from larp.campaign.npcs.stamping import stamp
from larp.campaign.spreadsheets.roster.file import read_roster
from larp.campaign.spreadsheets.roster.plan import plan_import
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused, stored_data

pytestmark = pytest.mark.any_database
WREN = {"name": "Wren", "new_player": "Alex"}


def fill_in(cast, url, **typed):
    desk = browser_of(cast.staff)
    return desk.post(url, form_values(desk.get(url)) | typed)


def wren(cast):
    character = cast.campaign.characters.get(name="Wren")
    return character.caster, cast.total("bones", character), cast.total("full-mana", character)


@pytest.mark.parametrize(
    ("numbers", "made"),
    [
        ({"full_mana": 9}, ("mana", 0, 9)),
        ({"bones": 0, "full_mana": 9}, ("mana", 0, 9)),
        ({"bones": 12}, ("ritualist", 12, 0)),
        ({"bones": 12, "full_mana": 9}, ("both", 12, 9)),
    ],
)
@pytest.mark.parametrize("way", ["walk-in", "api-walk-in", "api-characters"])
def test_the_numbers_say_what_kind_of_caster_it_is(cast, way, numbers, made):
    url = cast.url(way, cast.event()) if "walk-in" in way else cast.url(way)
    if way == "walk-in":
        fill_in(cast, url, **WREN, **numbers)
    else:
        Script(cast.staff).post(url, WREN | numbers)
    assert wren(cast) == made


def test_a_walk_in_with_no_numbers_is_asked_for_one(cast):
    url = cast.url("walk-in", cast.event())
    assert "Not a caster”" in fill_in(cast, url, **WREN).context["form"].errors["bones"][0]
    fill_in(cast, url, **WREN, caster="none")
    assert wren(cast) == ("none", 0, 0)


def test_a_script_may_send_a_name_alone_and_the_numbers_later(cast):
    script = Script(cast.staff)
    made = script.post(cast.url("api-characters"), WREN).json()
    script.patch(cast.url("api-character", made["id"]), {"bones": 12})
    assert wren(cast) == ("ritualist", 12, 0)


@pytest.mark.parametrize(
    ("values", "faults"),
    [
        ({"caster": "ritualist", "full_mana": 9}, {"bones", "full_mana"}),
        ({"caster": "mana"}, {"full_mana"}),
        ({"caster": "both", "bones": 12}, {"full_mana"}),
        ({"caster": "none", "bones": 12}, {"bones"}),
    ],
)
def test_pages_and_scripts_are_refused_the_same_numbers(cast, values, faults):
    script, event = Script(cast.staff), cast.event()
    for url in (cast.url("new-character"), cast.url("walk-in", event)):
        assert set(fill_in(cast, url, **WREN, **values).context["form"].errors) == faults
    before = stored_data()["characters.Character"]
    for url in (cast.url("api-characters"), cast.url("api-walk-in", event)):
        assert set(script.post(url, WREN | values).json()["fields"]) == faults
    assert stored_data()["characters.Character"] == before


def test_an_edit_keeps_numbers_and_kind_in_step(cast):
    url = cast.url("edit-character", cast.marrow)
    for typed in ({"caster": "mana"}, {"full_mana": 5}):
        assert list(fill_in(cast, url, **typed).context["form"].errors) == ["full_mana"]
    assert fill_in(cast, url, caster="mana", full_mana=5).status_code == 302
    # Their bones wait for them, and a script may send back what it read.
    edit_character(cast.staff, cast.marrow, {"name": "Marrow Ash", "bones": 28})
    edit_character(cast.staff, cast.marrow, {"caster": "ritualist"})
    assert cast.total("bones", cast.marrow) == 28


def test_the_service_itself_bounds_the_numbers(cast):
    with refused("invalid", "0 to 999"):
        edit_character(cast.staff, cast.marrow, {"bones": 1000})


def test_a_known_player_and_a_new_one_are_not_both_named(cast):
    page = fill_in(cast, cast.url("edit-character", cast.marrow), new_player="Riley Roe")
    assert "To rename a player" in page.context["form"].errors["new_player"][0]


def test_a_roster_gives_nobody_a_number_that_they_cannot_use(cast):
    rows = b"character,player,caster,bones,mana\nWren,Al,ritualist,,9\nMarrow,Riley,ritualist,,4\n"
    plan = plan_import(cast.staff, read_roster(cast.staff, rows + b"Ysolde,Pat,mana,20,8\n"))
    assert [errors[0].partition(":")[0] for errors in plan.errors.values()] == ["mana", "mana"]
    assert list(plan.errors) == [2, 3]


def test_a_templates_numbers_fit_its_kind(cast):
    with refused("invalid", "full_mana"):
        create_template(cast.staff, {"name": "Mage", "caster": "ritualist", "full_mana": 9})
    mage = create_template(cast.staff, {"name": "Mage", "full_mana": 9})
    assert mage.caster == "mana"
    assert update_template(cast.staff, mage, {"caster": "none"}).full_mana == 0


def test_a_stored_template_that_disagrees_with_itself_is_mended_before_it_is_stamped(cast):
    mage = Template.objects.create(campaign=cast.campaign, name="Mage", full_mana=9)
    with refused("bad_template", "Edit the template"):
        stamp(cast.staff, mage, 2)
    stamp(cast.staff, update_template(cast.staff, mage, {"caster": "mana"}), 2)
    assert cast.total("full-mana", cast.campaign.characters.get(name="Mage 2")) == 9


def test_a_player_is_told_when_staff_change_their_characters_status(cast):
    for status in ("dead", "dead", "active"):
        edit_character(cast.staff, cast.ysolde, {"status": status})
    assert [notice.text for notice in cast.ysolde.notices.all()] == [
        "Stan marked Ysolde as active.",
        "Stan marked Ysolde as dead.",
    ]
