import re
from datetime import date

from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.campaigns.founding import found_campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.settings import change_settings
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.roster import enrol_character
from larp.campaign.events import services as events
from larp.campaign.paper.runs import print_pack
from larp.campaign.people.members import add_member
from tests.cast import PASSWORD, browser_of


def test_a_new_campaigns_steps_tick_themselves_off_until_its_first_event(cast):
    organiser = Viewer.of(found_campaign(cast.owner, "Empty", "Olive", "UTC"))
    laptop = browser_of(organiser)

    def landing():
        return laptop.get("/c/empty/", follow=True).text

    def done():
        return re.findall(r"<strong>([^<]+)</strong>.*>Done<", landing())

    assert not organiser.campaign.arena_is_on
    assert "Before your first event" in landing()
    assert done() == []
    enrol_character(organiser, {"name": "Wren", "new_player": "Alex", "bones": 12, "full_mana": 0})
    assert done() == ["Add the players"]
    day = date(2031, 5, 2)
    event = events.create_event(organiser, {"name": "First", "starts_on": day, "ends_on": day})
    assert done()[1:] == ["Plan the event"]
    add_member(organiser, "Sam", Role.STAFF, "sam", NewPassword.choose(PASSWORD))
    assert done()[2:] == ["Add your volunteers"]
    change_settings(organiser, {"camp_address": "http://192.168.8.2:8000"})
    assert done()[3:] == ["Set the camp address"]
    print_pack(organiser, event)
    assert done()[4:] == ["Print the pack"]

    events.open_event(organiser, event)
    assert "Before your first event" not in landing()
    events.close_event(organiser, event)
    assert "Before your first event" not in landing()


def test_staff_are_given_no_step_that_takes_an_organiser(cast):
    laptop = browser_of(cast.staff)
    steps = laptop.get(cast.url("desk")).text.partition('id="first-steps"')[2]
    links = re.findall(r'href="([^"#]+)"', steps.partition("</details>")[0])
    assert {laptop.get(link).status_code for link in links} == {200}
