import re
from datetime import UTC, datetime
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.test import Client

from larp.campaign.campaigns.models import Campaign
from larp.campaign.characters.roster import edit_character
from larp.campaign.desk.access import issue_code
from larp.campaign.desk.codes import text_of
from larp.campaign.desk.models import Attendance
from larp.campaign.desk.services import check_in, undo_check_in
from larp.campaign.people import keys
from tests.cast import Script, browser_of, follow
from tests.desk import due, mark_printed
from tests.helpers import form_values, stored_data


@pytest.fixture
def desk(cast):
    return browser_of(cast.staff)


def button(client, page, words):
    """Returns a function that presses the button, as the page held it."""
    form = next(each for each in re.findall(r"<form.*?</form>", page.text, re.S) if words in each)
    values = form_values(SimpleNamespace(text=form))
    return lambda: client.post(re.search(r'action="(.*?)"', form)[1], values, follow=True)


def test_enter_opens_a_badge_or_the_only_match(cast, desk):
    pat = cast.url("desk-person", cast.player.member)
    for text in ("yso", f"http://camp.test/b/{cast.ysolde.uuid}/"):
        assert desk.get(cast.url("desk"), {"q": text, "open": 1}).url == pat
    assert "1 match." in desk.get(cast.url("desk"), {"q": "yso"}).text
    for text in ("http://camp.test/in/#PRIVATE", f"http://camp.test/b/{uuid4()}/"):
        page = desk.get(cast.url("desk"), {"q": text, "open": 1}).text
        assert ("no badge of this campaign" in page, "camp.test" in page) == (True, False)


def test_a_badge_tells_strangers_and_other_players_nothing(cast, desk):
    real, unknown = f"/b/{cast.ysolde.uuid}/", f"/b/{uuid4()}/"
    assert desk.get(real).url == cast.url("desk-person", cast.player.member)
    assert browser_of(cast.player).get(real).url == cast.url("sheet", cast.ysolde)
    assert all(Client().get(path).url.startswith("/sign-in/?next=") for path in (real, unknown))
    for viewer in (cast.rival, cast.referee, cast.outsider):
        client = browser_of(viewer)
        assert (client.get(real).status_code, client.get(real).text) == (
            404,
            client.get(unknown).text,
        )


def test_check_in_records_only_what_is_printed_and_double_taps_count_once(cast, desk):
    event = cast.event()
    mark_printed(cast, event, cast.ysolde)
    edit_character(cast.staff, cast.ysolde, {"bones": 21})
    page = desk.get(cast.url("desk-person", cast.player.member))
    assert page.text.count("Needs printing") == 1
    assert cast.url("print-character", cast.ysolde) in page.text
    tap = button(desk, page, "Check in as Ysolde")
    tap()
    page = tap()
    assert "Checked in Pat." in page.text
    assert due(cast, event) == ["Hand over Character card"]
    assert "No papers to hand over" in button(desk, page, "written by hand")().text
    undo = button(desk, page, "Undo the check-in")
    undo()
    assert "Undid the check-in" in undo().text
    assert len(due(cast, event)) == 3


def test_stale_buttons_say_so_and_change_nothing(cast, desk):
    event, screen = cast.event(), cast.url("desk-person", cast.player.member)
    stale_check_in = button(desk, desk.get(screen), "Check in as")
    check_in(cast.organiser, event, cast.player.member, cast.ysolde)
    stale_undo = button(desk, desk.get(screen), "Undo the check-in")
    undo_check_in(cast.organiser, Attendance.objects.get().uuid)
    check_in(cast.organiser, event, cast.player.member, None)
    before = stored_data()
    assert "already checked in" in stale_check_in().text
    assert "undone since" in stale_undo().text
    assert stored_data() == before


def test_times_are_as_the_clocks_read_at_the_event(cast, time_machine):
    time_machine.move_to(datetime(2031, 5, 3, 2, tzinfo=UTC))
    check_in(cast.staff, cast.event(time_zone="America/New_York"), cast.player.member, None)
    assert "in Fri 2 May, 22:00" in browser_of(cast.staff).get(cast.url("on-site")).text


def test_the_walk_in_form_uses_the_campaigns_words_and_keeps_what_was_typed(cast, desk):
    Campaign.objects.update(bones_term="Runes")
    values = {"new_player": "Pat", "name": "<Wren>", "caster": "both"}
    page = desk.post(cast.url("walk-in", cast.event()), values)
    assert (page.status_code, "Runes" in page.text) == (400, True)
    assert values.items() <= form_values(page).items()


def test_a_lost_phone_is_revoked_and_replaced_in_one_step(cast, desk):
    old, phone = keys.issue_link(cast.staff, cast.player.member), Client()
    follow(phone, old)
    page = desk.post(cast.url("replace-link", cast.player.member), follow=True)
    assert phone.get(cast.url("more")).status_code == 302
    assert follow(phone, old).status_code == 403
    assert phone.post("/sign-in/code/", {"code": page.context["code"]}).status_code == 302
    secret = page.context["link_url"].partition("#")[2]
    assert Client().post("/in/", {"secret": secret}).status_code == 302


@pytest.mark.parametrize(
    ("laptop", "warns"),
    [
        ("", True),
        ("http://192.168.8.77:8000", True),
        ("http://192.168.8.2:8001", True),
        ("http://192.168.8.2:8000", False),
    ],
)
def test_links_use_the_camp_address_and_warn_of_another(cast, desk, settings, laptop, warns):
    settings.LAN_URL = laptop
    Campaign.objects.update(camp_address="http://192.168.8.2:8000")
    page = desk.post(cast.url("sign-in-link", cast.player.member), follow=True)
    reply = Script(cast.staff).post(cast.url("api-link", cast.player.member)).json()
    assert reply["url"].startswith("http://192.168.8.2:8000/in/#")
    assert reply["url"] in page.text
    for text in (page.text, desk.get(cast.url("desk")).text):
        assert ("Phones will not find it" in text) == warns


def test_a_duelist_gets_no_link_code_or_paper_of_their_rival(cast, desk):
    pat, script, event = cast.player.member, Script(cast.staff), cast.event()
    code, retry = issue_code(cast.staff, pat), {"Idempotency-Key": str(uuid4())}
    script.post(cast.url("api-link", pat), headers=retry)
    cast.duel(black=cast.character("Sunniva", cast.staff))
    before = stored_data()
    replies = [
        desk.get(cast.url("sign-in-link", pat)),
        desk.post(cast.url("sign-in-link", pat)),
        desk.post(cast.url("replace-link", pat)),
        script.post(cast.url("api-link", pat)),
        script.post(cast.url("api-link", pat), headers=retry),
        script.post(cast.url("api-code", pat)),
    ]
    assert [(each.status_code, "dueling Pat" in each.text) for each in replies] == [(403, True)] * 6
    assert stored_data() == before
    seen = desk.get(cast.url("desk-person", pat) + "?qr").text
    seen += script.get(cast.url("api-papers-due", event, pat)).text
    assert not any(
        each in seen for each in (keys.secret_of(code.link), text_of(code), "Salamander")
    )
