import pytest

from larp.campaign.characters.roster import edit_character
from larp.campaign.npcs.services import create_template
from larp.scenes.scenes import services
from larp.scenes.scenes.queries import possible_characters
from larp.scenes.traits.edits import set_template_traits, set_traits
from tests.helpers import refused, stored_data


def status_of(character):
    character.refresh_from_db()
    return character.status


def test_extras_come_from_templates_stock_or_typed_traits_and_are_told_apart(cast, brawl):
    template = create_template(cast.staff, {"name": "Cultist"})
    set_template_traits(cast.staff, template, "toy", {"secret": "doubts"})
    for details in (
        {"template": template, "count": 2},
        {"template": template, "traits": {"secret": "leads"}},
        {"stock": "Thug"},
        {"name": "ysolde"},
    ):
        services.add_extras(cast.referee, brawl.scene, **details)
    assert [(seat.name, seat.card.private[0].label) for seat in brawl.view().seats[3:]] == [
        ("Cultist 1", "doubts"),
        ("Cultist 2", "doubts"),
        ("Cultist 3", "leads"),
        ("Thug 2", "afraid"),
        ("ysolde 2", "none"),
    ]


@pytest.mark.parametrize(
    ("details", "code", "reason"),
    [
        ({}, "invalid", "Name"),
        ({"stock": "Dragon"}, "invalid", "Choose from Thug"),
        ({"name": "Imp", "traits": {"wings": 2}}, "invalid", "wings"),
        ({"name": "Imp", "count": 0}, "invalid", "1 to 24"),
        ({"name": "Imp", "count": 22}, "too_many_participants", "24 at once"),
    ],
)
def test_bad_extras_are_explained(cast, brawl, details, code, reason):
    with refused(code, reason):
        services.add_extras(cast.referee, brawl.scene, **details)


def test_only_the_living_join_and_only_one_scene_at_a_time(cast, brawl):
    other = services.open_scene(cast.referee, "Elsewhere", "toy")
    free, retired = cast.character("Free"), cast.character("Old")
    edit_character(cast.staff, retired, {"status": "retired"})
    assert list(possible_characters(cast.referee, other)) == [free]
    before = stored_data()
    for scene, character, code in (
        (other, cast.ysolde, "in_scene"),
        (brawl.scene, cast.ysolde, "already_present"),
        (other, retired, "not_active"),
    ):
        with refused(code):
            services.add_characters(cast.referee, scene, [free, character])
    assert stored_data() == before


def test_harm_reaches_the_profile_at_once_and_follows_them_to_the_next_scene(cast, brawl):
    brawl.hit()
    assert (brawl.wounds, brawl.profile().held_by) == (1, brawl.scene.uuid)
    brawl.close()
    assert (brawl.wounds, brawl.profile().held_by) == (1, None)
    brawl.scene = services.open_scene(cast.referee, "Next", "toy")
    services.add_characters(cast.referee, brawl.scene, [cast.ysolde])
    assert brawl.view().seats[0].card.facts[0].text == "1"


def test_everything_is_undone_step_by_step_from_the_closing_through_a_death(cast, brawl):
    def facts():
        return brawl.wounds, status_of(cast.ysolde), brawl.profile().held_by, brawl.told()

    history = []
    for step in (
        brawl.hit,
        lambda: services.remove_participant(cast.referee, brawl.scene, "p1"),
        lambda: services.add_characters(cast.referee, brawl.scene, [cast.ysolde]),
        lambda: brawl.hit("p1"),
        lambda: services.narrate(cast.player, brawl.scene, "Not like this."),
        lambda: brawl.act("p1", "slay"),
        brawl.close,
    ):
        history.append(facts())
        step()
    assert facts()[:3] == (2, "dead", None)
    while history:
        assert brawl.undo().is_open
        assert facts() == history.pop()
    brawl.undo()
    brawl.undo()
    assert (brawl.profile().held_by, brawl.view().seats) == (None, [])
    with refused("nothing_to_undo"):
        brawl.undo()


def test_a_scene_that_ended_by_its_rules_reopens_with_one_undo(brawl):
    assert not brawl.act("", "end").is_open
    assert brawl.profile().held_by is None
    assert brawl.undo().is_open
    assert brawl.profile().held_by == brawl.scene.uuid


@pytest.mark.parametrize("ending", ["closing", "leaving"])
def test_an_undo_never_overwrites_what_has_happened_to_them_since(cast, brawl, ending):
    if ending == "closing":
        brawl.close()
    else:
        services.remove_participant(cast.referee, brawl.scene, "p1")
    other = services.open_scene(cast.referee, "Next", "toy")
    other = services.add_characters(cast.referee, other, [cast.ysolde])
    with refused("in_scene"):
        brawl.undo()
    services.close_scene(cast.referee, other, other.number)
    set_traits(cast.staff, cast.ysolde, "toy", {"secret": "changed"})
    before = stored_data()
    with refused("changed_since", "Ysolde"):
        brawl.undo()
    assert stored_data() == before


def test_one_who_has_left_is_not_written_to_again(cast, brawl):
    services.remove_participant(cast.referee, brawl.scene, "p1")
    other = services.open_scene(cast.referee, "Next", "toy")
    other = services.add_characters(cast.referee, other, [cast.ysolde])
    services.act(cast.referee, other, other.number, "p1", "slay")
    brawl.hit("p2")
    brawl.close()
    assert (status_of(cast.ysolde), brawl.profile().held_by) == ("dead", other.uuid)
