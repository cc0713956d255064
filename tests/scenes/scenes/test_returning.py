"""Coming back to a scene, by being added again or by an undo, under the real systems."""

from datetime import timedelta

import pytest
from django.utils import timezone

from larp.campaign.backups.verification import verify
from larp.scenes.scenes import services
from larp.scenes.scenes.models import Scene
from larp.scenes.scenes.view import view_scene
from larp.scenes.traits.care import take_care
from larp.scenes.traits.edits import set_traits
from larp.scenes.traits.rulesets import set_rules
from larp.scenes.traits.summaries import get_trait_summary
from tests.cast import browser_of
from tests.helpers import refused


class Table:
    """Ysolde is p1, Marrow p2, and a stock NPC p3."""

    def __init__(self, cast, key, stock, **opening):
        self.cast, self.key, self.referee = cast, key, cast.referee
        set_rules(cast.organiser, key, is_on=True)
        self.scene = services.open_scene(cast.referee, "The ford", key, values=opening)
        services.add_characters(cast.referee, self.scene, [cast.ysolde, cast.marrow])
        services.add_extras(cast.referee, self.scene, name=stock)

    @property
    def number(self):
        return Scene.objects.get(pk=self.scene.pk).number

    def act(self, who, kind, faces=None, /, after=None, **values):
        after = self.number if after is None else after
        services.act(self.referee, self.scene, after, who, kind, values, faces)

    def press(self, name, **sent):
        url = self.cast.url(name, self.scene)
        return browser_of(self.referee).post(url, {"after": self.number} | sent, follow=True)

    def take_out(self):
        self.press("leave-scene", who=self.seat.who)

    def add_back(self):
        self.press("scene-cast", adding="characters", character=self.cast.ysolde.uuid)

    @property
    def seat(self):
        seats = view_scene(self.referee, self.scene).seats
        return next((each for each in seats if each.name == "Ysolde"), None)

    @property
    def harms(self):
        trait_summary = get_trait_summary(self.referee, self.cast.ysolde, self.key)
        return [(each.name, each.severity) for each in trait_summary.harms]


def steps_out_and_back_unchanged(table):
    before = table.seat
    table.take_out()
    assert table.seat is None
    table.add_back()
    assert (table.seat.who, table.seat.card) == (before.who, before.card)
    assert verify().differences == []


def test_negligible_damage_and_unconsciousness_come_back_with_them(cast):
    table = Table(cast, "mage-blade", "Troll")
    table.act("p1", "harm", damage=5, level="negligible")
    table.act("p1", "spread", damage={"wits": 5})
    table.act("p1", "resist", [20])
    assert "Unconscious" in table.seat.card.tags
    steps_out_and_back_unchanged(table)


def test_complications_come_back_and_a_spent_plot_point_does_not(cast):
    table = Table(cast, "cortex", "Troll")
    table.act("p1", "correct", plot_points=0)
    table.act("p1", "grant", name="Webbed")
    steps_out_and_back_unchanged(table)


def test_the_vanquished_stay_out_of_the_conflict(cast):
    table = Table(cast, "ripples", "Troll")
    table.act("", "begin", [9] * 7 + [8] * 7 + [7] * 7)
    table.act("p1", "correct_track", standing="vanquished")
    steps_out_and_back_unchanged(table)


def test_one_who_was_away_when_a_conflict_began_comes_back_as_a_latecomer(cast):
    table = Table(cast, "ripples", "Troll")
    table.act("", "begin", [9] * 7 + [8] * 7 + [7] * 7)
    table.act("p1", "correct_track", standing="vanquished")
    table.take_out()
    table.act("p2", "yield")
    table.act("", "begin", [9] * 7 + [8] * 7)
    table.add_back()
    assert not table.seat.card.is_out


def test_they_come_back_with_new_traits_under_their_own_name(cast):
    table = Table(cast, "ripples", "Troll")
    table.take_out()
    set_traits(cast.staff, cast.ysolde, "ripples", {"dice": 9})
    services.add_extras(cast.referee, table.scene, name="Ysolde")
    table.add_back()
    assert (table.seat.who, table.seat.card.private[0].text) == ("p1", "9d10")


def test_several_returns_are_undone_one_by_one(cast):
    table = Table(cast, "cortex", "Troll")
    for die in ("d6", "d8", "d10"):
        table.act("p1", "correct", physical_stress=die)
        table.take_out()
        table.add_back()
    for _ in range(9):
        services.undo(cast.referee, table.scene, table.number)
    assert (table.seat.who, table.harms, verify().differences) == ("p1", [], [])


def test_undoing_a_return_does_not_unlock_the_leaving_before_it(cast):
    table = Table(cast, "cortex", "Troll")
    table.take_out()
    take_care(cast.referee, cast.ysolde, "cortex", "correct", {"mental_stress": "d8"})
    table.add_back()
    services.undo(cast.referee, table.scene, table.number)
    with refused("changed_since"):
        services.undo(cast.referee, table.scene, table.number)
    assert (table.seat, table.harms) == (None, [("Mental stress", "d8")])


@pytest.fixture
def bruised(cast):
    set_rules(cast.organiser, "mage-blade", is_on=True)
    bruise = {"attribute": "body", "level": "subduing", "points": 3}
    take_care(cast.referee, cast.ysolde, "mage-blade", "add_damage", bruise)
    return Table(cast, "mage-blade", "Troll")


@pytest.mark.parametrize("button", ["close-scene", "leave-scene"])
def test_no_undo_brings_back_harm_that_has_healed(bruised, time_machine, button):
    bruised.press(button, who="p1")
    time_machine.move_to(timezone.now() + timedelta(hours=5))
    page = bruised.press("undo-scene")
    assert "Ysolde has healed since" in page.text
    assert 'id="undo"' not in page.text
    assert bruised.harms == []


def test_reopening_asks_first_and_works_until_someone_heals(bruised, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=3))
    assert 'data-confirm="Reopen the scene?' in bruised.press("close-scene").text
    time_machine.move_to(timezone.now() + timedelta(minutes=50))
    assert "Reopened the scene." in bruised.press("undo-scene").text
    assert bruised.harms == [("Subduing damage", "3 points")]


def test_a_correction_is_stale_once_a_figure_on_its_form_has_changed(cast):
    table = Table(cast, "cortex", "Troll")
    table.act("p1", "correct", physical_stress="d8")
    seen = table.number
    table.act("", "rest")
    with refused("stale"):
        table.act("p1", "correct", after=seen, physical_stress="d8", plot_points=3)


def test_a_wound_is_not_dated_by_a_clock_that_has_fallen_behind(cast, time_machine):
    table, right = Table(cast, "cortex", "Troll"), timezone.now()
    time_machine.move_to(right - timedelta(days=400))
    table.act("p1", "correct", physical_stress="d8")
    services.close_scene(cast.referee, table.scene, table.number)
    take_care(cast.referee, cast.ysolde, "cortex", "correct", {"mental_trauma": "d6"})
    time_machine.move_to(right + timedelta(hours=1))
    assert table.harms == [("Physical stress", "d8"), ("Mental trauma", "d6")]
