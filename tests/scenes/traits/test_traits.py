from uuid import uuid4

from larp.campaign.campaigns.models import AuditRecord, Change
from larp.campaign.npcs.services import create_template
from larp.campaign.npcs.stamping import stamp
from larp.scenes.traits.campaign_time import moment
from larp.scenes.traits.edits import set_template_traits, set_traits
from larp.scenes.traits.profiles import hold, release
from larp.scenes.traits.rulesets import set_rules, systems_on
from larp.scenes.traits.summaries import get_trait_summary, harmed
from tests.helpers import refused

KEY = "scratches"


def test_changed_settings_and_switching_off_lose_no_trait(cast, game):
    set_traits(cast.staff, cast.ysolde, KEY, {"grit": 8, "motto": "Onward"})
    set_rules(cast.organiser, KEY, settings={"most_grit": 5})
    set_traits(cast.staff, cast.ysolde, KEY, {"motto": "Upward"})
    set_rules(cast.organiser, KEY, settings={"mottoes": False})
    assert game.trait_summary().person.traits == {"grit": 5}
    set_rules(cast.organiser, KEY, is_on=False)
    assert systems_on(cast.campaign) == []
    with refused("not_found"):
        game.trait_summary()
    set_rules(cast.organiser, KEY, is_on=True, settings={"most_grit": 9, "mottoes": True})
    assert game.trait_summary().person.traits == {"grit": 8, "motto": "Upward"}
    with refused("invalid", "Highest grit"):
        set_rules(cast.organiser, KEY, settings={"most_grit": 0})
    with refused("stale"):
        set_rules(cast.organiser, KEY, settings={"most_grit": 7}, revision=0)


def test_a_referee_sets_only_the_traits_that_a_table_needs(cast, game):
    own = cast.character("Sunniva", cast.referee)
    set_traits(cast.referee, cast.ysolde, KEY, {"grit": 2})
    for viewer, character in (
        (cast.referee, cast.ysolde),
        (cast.referee, own),
        (cast.rival, cast.marrow),
    ):
        with refused("forbidden"):
            set_traits(viewer, character, KEY, {"grit": 3})
    hold(cast.ysolde, KEY, uuid4())
    set_traits(cast.referee, cast.ysolde, KEY, {"grit": 3})
    assert AuditRecord.objects.latest("id").summary == "Changed Grit of Ysolde in Scratches"
    assert {"traits", str(cast.ysolde.uuid)} <= {each.topic for each in Change.objects.all()}


def test_an_edit_is_made_stale_by_another_edit_and_not_by_a_wound(cast, game):
    game.cut(2)
    set_traits(cast.staff, cast.ysolde, KEY, {"grit": 2}, revision=0)
    with refused("stale"):
        set_traits(cast.staff, cast.ysolde, KEY, {"grit": 3}, revision=0)


def test_staff_in_a_scene_see_only_their_own_traits_there(cast, game):
    own, scene = cast.character("Sunniva", cast.staff), uuid4()
    for character in (own, cast.ysolde):
        game.cut(1, character)
        hold(character, KEY, scene)
    with refused("own_scene"):
        get_trait_summary(cast.staff, cast.ysolde, KEY)
    assert [each.character for each in harmed(cast.staff, game.trait_summary().rules)] == [own]
    with refused("in_scene"):
        hold(own, KEY, uuid4())
    release(own, KEY, scene)
    assert get_trait_summary(cast.staff, cast.ysolde, KEY).harms


def test_stamped_npcs_inherit_traits_and_then_keep_them(cast, game):
    template = create_template(cast.staff, {"name": "Cultist"})
    set_template_traits(cast.staff, template, KEY, {"grit": 4})
    stamp(cast.staff, template, 1)
    set_template_traits(cast.staff, template, KEY, {"grit": 6}, revision=1)
    assert (
        game.trait_summary(cast.campaign.characters.get(name="Cultist 1")).person.traits["grit"]
        == 4
    )
    with refused("stale"):
        set_template_traits(cast.staff, template, KEY, {"grit": 7}, revision=1)


def test_skipped_days_heal_and_can_be_taken_back(cast, game):
    game.cut(5)
    first_day = moment(cast.campaign).game_day
    game.skip(3)
    assert game.cuts == 2
    assert moment(cast.campaign).game_day != first_day
    game.skip(-2)
    assert game.cuts == 4


def test_what_was_written_in_days_taken_back_heals_from_the_present(game):
    game.skip(30)
    game.cut(5)
    game.skip(-30)
    assert game.cuts == 5
    game.skip(2)
    assert game.cuts == 3


def test_new_traits_do_not_change_past_healing(cast, game):
    game.cut(9)
    game.skip(2)
    set_traits(cast.staff, cast.ysolde, KEY, {"grit": 3})
    assert game.cuts == 7
    game.skip(1)
    assert game.cuts == 4


def test_healing_waits_for_a_scene_and_then_catches_up(cast, game):
    scene = uuid4()
    game.cut(5)
    hold(cast.ysolde, KEY, scene)
    game.skip(2)
    assert game.cuts == 5
    release(cast.ysolde, KEY, scene)
    assert game.cuts == 3
