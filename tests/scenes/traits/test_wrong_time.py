"""Harm that was saved while campaign time ran ahead."""

from datetime import timedelta

import pytest
from django.utils import timezone

from larp.campaign.backups.verification import verify
from larp.campaign.campaigns.models import Campaign
from larp.scenes.scenes import services as scenes
from larp.scenes.traits.care import clear_condition, history_of, take_care, undo_care
from larp.scenes.traits.edits import set_traits
from larp.scenes.traits.rulesets import set_rules
from larp.scenes.traits.summaries import get_trait_summary
from tests.cast import Script, browser_of

HURT = {
    "mage-blade": ("add_damage", {"attribute": "wits", "points": 4}),
    "ripples": ("give_imbalance", {"aggravation": 30}),
    "cortex": ("correct", {"physical_stress": "d10", "mental_trauma": "d8"}),
}
AWARD = {
    "mage-blade": ("experience", {"points": 3}),
    "ripples": ("correct", {"experience": 3}),
    "cortex": ("correct", {"plot_points": 3}),
}
every_system = pytest.mark.parametrize("key", list(HURT))


class Ward:
    def __init__(self, cast, clock):
        self.cast, self._clock, self._start = cast, clock, timezone.now()
        for key in HURT:
            set_rules(cast.organiser, key, is_on=True)

    def day(self, days):
        self._clock.move_to(self._start + timedelta(days=days, minutes=5))

    def care(self, key, moves):
        return take_care(self.cast.referee, self.cast.ysolde, key, *moves[key])

    def trait_summary(self, key):
        self.cast.staff.campaign.refresh_from_db()
        return get_trait_summary(self.cast.staff, self.cast.ysolde, key)

    def harms(self, key):
        return self.trait_summary(key).harms

    def take_back(self):
        return browser_of(self.cast.staff).post(self.cast.url("rewind-harm"), follow=True)

    @property
    def is_asked(self):
        page = browser_of(self.cast.staff).get(self.cast.url("harms"))
        return "Take back that healing" in page.text


@pytest.fixture
def ward(cast, time_machine):
    return Ward(cast, time_machine)


@every_system
@pytest.mark.parametrize("ahead", [16, 100])
def test_false_healing_is_taken_back_and_true_healing_and_awards_stay(ward, key, ahead):
    ward.care(key, HURT)
    ward.day(15)
    later = ward.harms(key)
    ward.day(8)
    true = ward.harms(key)
    ward.day(ahead)
    ward.care(key, AWARD)
    ward.day(8)
    assert ward.is_asked
    ward.take_back()
    assert (ward.harms(key), ward.is_asked) == (true, False)
    assert "3" in [each.text for each in ward.trait_summary(key).facts]
    ward.day(15)
    assert ward.harms(key) == later


@every_system
def test_harm_taken_under_the_wrong_clock_heals_from_when_it_is_put_right(ward, key):
    ward.day(100)
    ward.care(key, HURT)
    fresh = ward.harms(key)
    ward.day(108)
    after_a_week = ward.harms(key)
    ward.day(0)
    ward.take_back()
    assert ward.harms(key) == fresh
    ward.day(8)
    assert ward.harms(key) == after_a_week


def test_a_scene_and_an_edit_of_traits_keep_no_false_healing(cast, ward):
    for key in HURT:
        ward.care(key, HURT)
    before = [ward.harms(key) for key in HURT]
    ward.day(100)
    set_traits(cast.staff, cast.ysolde, "ripples", {"dice": 8})
    scene = scenes.open_scene(cast.referee, "The ford", "cortex")
    scene = scenes.add_characters(cast.referee, scene, [cast.ysolde])
    ward.day(0)
    assert "1 such character is in a scene" in ward.take_back().text
    scenes.close_scene(cast.referee, scene, scene.number)
    assert ward.is_asked
    assert Script(cast.staff).post(cast.url("api-rewind-harm")).status_code == 200
    assert [ward.harms(key) for key in HURT] == before
    assert verify().differences == []


def test_taking_skipped_days_back_takes_back_what_was_saved_in_them(cast, ward):
    ward.care("mage-blade", HURT)
    before, script = ward.harms("mage-blade"), Script(cast.staff)
    script.post(cast.url("api-skip-time"), {"days": 300})
    cast.referee.campaign.refresh_from_db()
    ward.care("mage-blade", AWARD)
    script.post(cast.url("api-skip-time"), {"days": -300})
    assert Campaign.objects.get(slug="camp").days_skipped == 0
    assert ward.harms("mage-blade") == before


def test_healing_is_given_back_once_whatever_is_undone(cast, ward):
    def undo(entry):
        undo_care(cast.staff, cast.ysolde, "mage-blade", entry.uuid)

    ward.care("mage-blade", HURT)
    before = ward.harms("mage-blade")
    ward.day(100)
    undo(ward.care("mage-blade", AWARD))
    ward.care("mage-blade", AWARD)
    ward.day(0)
    ward.take_back()
    undo(history_of(ward.trait_summary("mage-blade")).first())
    assert ward.harms("mage-blade") == ()
    ward.take_back()
    assert ward.harms("mage-blade") == before
    ward.day(3)
    ward.care("mage-blade", AWARD)
    ward.day(0)
    ward.take_back()
    assert ward.harms("mage-blade") == before


def test_what_was_wiped_on_purpose_stays_wiped(cast, ward):
    ward.care("cortex", HURT)
    ward.day(100)
    ward.care("cortex", AWARD)
    clear_condition(cast.staff, cast.ysolde, "cortex")
    ward.day(0)
    ward.take_back()
    assert ward.harms("cortex") == ()


def test_a_clock_that_is_behind_changes_nothing_unless_staff_say_that_it_is_right(cast, ward):
    ward.care("cortex", HURT)
    before = ward.harms("cortex")
    ward.day(-400)
    assert "Lasting harm was saved" in browser_of(cast.staff).get(cast.url("desk")).text
    ward.care("cortex", AWARD)
    ward.day(0)
    assert (ward.harms("cortex"), ward.is_asked) == (before, False)


def test_someone_who_was_never_hurt_hears_nothing_of_it(cast, ward):
    ward.day(100)
    award = ward.care("cortex", AWARD)
    ward.day(0)
    ward.take_back()
    assert (list(history_of(ward.trait_summary("cortex"))), ward.is_asked) == ([award], False)
