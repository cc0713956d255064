from functools import partial

from django.utils import timezone

from larp.campaign.campaigns.models import Event
from larp.campaign.events import services as events
from larp.campaign.events.closing import close_event
from larp.campaign.ledger.pools import add_pool
from tests.cast import Script, browser_of
from tests.helpers import form_values, race, refused


def open_event(cast):
    add_pool(cast.staff, "Points", "lasting", players_may_spend=False)
    add_pool(cast.staff, "Tokens", "lasting", belongs_to="player")
    event = events.open_event(cast.staff, cast.event())
    arrive(event, cast.player, cast.ysolde)
    return event


def arrive(event, viewer, character):
    came = {"character": character, "checked_in_at": timezone.now()}
    event.attendances.update_or_create(member=viewer.member, defaults=came)


def test_attendees_are_awarded_once_however_often_it_is_closed(cast):
    event, second = open_event(cast), cast.character("Second", cast.player)
    close_event(cast.staff, event, {"points": 2, "tokens": 1})
    events.open_event(cast.staff, event)
    arrive(event, cast.player, second)
    arrive(event, cast.rival, cast.marrow)
    close_event(cast.staff, event, {"points": 3, "tokens": 1})
    everyone = cast.ysolde, second, cast.marrow
    assert [cast.total("points", each) for each in everyone] == [2, 0, 3]
    assert [cast.total("tokens", each) for each in everyone] == [1, 1, 1]


def test_one_who_crewed_gets_only_their_own_pool(cast):
    event = open_event(cast)
    arrive(event, cast.rival, None)
    close_event(cast.staff, event, {"points": 2, "tokens": 1})
    assert (cast.total("points", cast.marrow), cast.total("tokens", cast.marrow)) == (0, 1)


def test_a_daily_pool_is_refused_and_the_event_stays_open(cast):
    event = open_event(cast)
    with refused("invalid"):
        close_event(cast.staff, event, {"points": 1, "mana": 1})
    assert events.get_event(cast.staff, event.uuid).state == Event.State.OPEN
    assert cast.total("points") == 0


def test_the_page_and_the_api_award_and_recall_it(cast):
    event, client, script = open_event(cast), browser_of(cast.staff), Script(cast.staff)
    url = cast.url("close-event", event)
    assert form_values(client.post(url, {"award-points": "-1"}))["award-points"] == "-1"
    client.post(url, {"award-points": "2"})
    assert form_values(client.get(url))["award-points"] == "2"
    script.post(cast.url("api-close-event", event), {"awards": {"points": 2, "tokens": 4}})
    assert (cast.total("points"), cast.total("tokens")) == (2, 4)
    awarded = script.get(cast.url("api-close-event", event)).json()["awarded"]
    assert awarded == {"points": 2, "tokens": 4}


def test_two_who_close_at_once_award_once(racing_cast):
    event = open_event(racing_cast)
    race(*[partial(close_event, racing_cast.staff, event, {"points": 2})] * 3)
    assert racing_cast.total("points") == 2
