"""The camp's Wi-Fi is printed on slips, and its password is nowhere that a slip is not."""

import pytest

from larp.campaign.campaigns.models import AuditRecord, Campaign
from larp.campaign.campaigns.wifi import wifi_code
from larp.campaign.events.services import get_event
from larp.campaign.paper import runs
from larp.campaign.paper.folders import changed_since_printed
from larp.campaign.web.tags import qr_code
from tests.cast import Script, browser_of

PASSWORD = "tallow and bone"


def save(cast, **changes):
    return Script(cast.organiser).patch(cast.url("api-campaign"), changes)


def test_the_code_escapes_what_would_end_a_field():
    assert wifi_code('A;b:"c"', "d\\e,f;;;") == r"WIFI:T:WPA;S:A\;b\:\"c\";P:d\\e\,f\;\;\;;;"
    assert wifi_code("Tavern", "") == "WIFI:T:nopass;S:Tavern;;"


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"wifi_name": "é" * 17}, "wifi_name"),
        ({"wifi_password": PASSWORD}, "wifi_name"),
        ({"wifi_name": "Tavern", "wifi_password": "short"}, "wifi_password"),
    ],
)
def test_what_no_router_would_take_is_refused(cast, changes, field):
    assert list(save(cast, **changes).json()["fields"]) == [field]


def test_slips_carry_it_and_nothing_else_does(cast):
    event, staff = cast.event(), browser_of(cast.staff)
    runs.print_pack(cast.staff, event)
    saved = save(cast, wifi_name="Tavern", wifi_password=PASSWORD)
    assert saved.json()["wifi_name"] == "Tavern"
    cast.staff.campaign.refresh_from_db()
    changed = changed_since_printed(cast.staff, get_event(cast.staff, event.uuid))
    assert {each.paper.kind for folder in changed for each in folder.outdated} == {"slip"}

    slips, badges = (
        staff.post(cast.url("event-pack"), {"part": part}, follow=True).text
        for part in ("slip", "badge")
    )
    assert PASSWORD in slips
    assert qr_code(Campaign.objects.get(slug="camp").wifi_code, "Wi-Fi code") in slips
    read = Script(cast.player).get(cast.url("api-campaign")).text
    log = " ".join(AuditRecord.objects.values_list("summary", flat=True))
    assert "wifi_password" in log
    assert not any(PASSWORD in text for text in (badges, saved.text, read, log))
