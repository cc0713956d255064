"""The camp address is checked as it is saved, and again before it is printed."""

import pytest

from larp.campaign.campaigns.models import Campaign
from tests.cast import Script, browser_of


def save(cast, **changes):
    return Script(cast.organiser).patch(cast.url("api-campaign"), changes)


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("192.168.8.2", "Add the port"),
        ("http://camp.test/", "Add the port"),
        ("192.168.8.2:80000", "from 1 to 65535"),
        ("192.168.8.2:0", "from 1 to 65535"),
        ("192.168.8.2.8000", "four numbers"),
        ("192.168.8.300:8000", "four numbers"),
    ],
)
def test_an_address_that_would_lead_nowhere_is_refused(cast, typed, saying):
    reply = save(cast, camp_address=typed)
    assert reply.status_code == 400
    assert saying in reply.json()["fields"]["camp_address"][0]


@pytest.mark.parametrize("typed", ["http://192.168.8.2:80", "https://larp.example.org", ""])
def test_a_whole_address_is_saved(cast, typed):
    assert save(cast, camp_address=typed).json()["camp_address"] == typed


def test_one_saved_with_no_port_holds_up_no_other_setting(cast):
    Campaign.objects.update(camp_address="http://192.168.8.2")
    assert save(cast, name="Fen", camp_address="http://192.168.8.2").status_code == 200


@pytest.mark.parametrize(
    ("camp", "laptop", "saying"),
    [
        ("http://192.168.8.2", "", "has no port"),
        ("http://192.168.8.2", "http://192.168.8.2:80", None),
        ("http://192.168.8.2:8000", "http://10.0.0.7:8000", "this computer is at"),
        ("http://192.168.8.2:8000", "http://192.168.8.2:8000", None),
    ],
)
def test_the_print_pages_check_it_against_the_laptop(cast, settings, camp, laptop, saying):
    cast.event()
    settings.LAN_URL = laptop
    Campaign.objects.update(camp_address=camp)
    for page in (cast.url("event-pack"), cast.url("print-character", cast.ysolde)):
        text = browser_of(cast.staff).get(page).text
        assert saying in text if saying else "The QR codes" not in text
