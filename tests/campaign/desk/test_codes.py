from datetime import timedelta

from django.test import Client
from django.utils import timezone

from larp.base.refusals import Refusal
from larp.campaign.desk.access import issue_code
from larp.campaign.desk.codes import redeem_code, text_of
from larp.campaign.people import keys
from tests.helpers import race, stored_data


def code_for(cast, viewer):
    return text_of(issue_code(cast.staff, viewer.member))


def type_code(code, client=None):
    return (client or Client()).post("/sign-in/code/", {"code": code})


def test_a_code_works_once_however_it_is_typed_and_is_stored_hashed(cast, client):
    code = code_for(cast, cast.player)
    assert not any(each in str(stored_data()) for each in (code, code.replace("-", "")))
    sloppy = f" {code.replace('-', ' ').replace('0', 'O').replace('1', 'L').lower()} "
    assert type_code(sloppy, client).status_code == 302
    assert client.get(cast.url("history", cast.ysolde)).status_code == 200
    again = type_code(code)
    assert (again.status_code, code in again.text) == (403, True)


def test_a_code_gives_a_players_rights_in_one_campaign(cast, client):
    type_code(code_for(cast, cast.organiser), client)
    paths = [cast.url("more"), cast.url("desk"), "/password/", "/c/elsewhere/more/"]
    assert [client.get(path).status_code for path in paths] == [200, 403, 403, 404]


def test_a_code_ends_with_time_or_with_the_next_one(cast, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    replaced, fresh, late = (code_for(cast, each) for each in [cast.player] * 2 + [cast.rival])
    assert type_code(replaced).status_code == 403
    time_machine.shift(timedelta(minutes=14))
    assert type_code(fresh).status_code == 302
    time_machine.shift(timedelta(minutes=1))
    assert type_code(late).status_code == 403


def test_revoking_ends_codes_and_the_sessions_that_they_started(cast, client):
    type_code(code_for(cast, cast.player), client)
    unused = code_for(cast, cast.player)
    keys.revoke_links(cast.staff, cast.player.member)
    assert client.get(cast.url("more")).url.startswith("/sign-in/")
    assert type_code(unused).status_code == 403


def test_ten_misses_stop_that_browser_and_no_other_at_its_address(cast, client, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    pats, rileys = code_for(cast, cast.player), code_for(cast, cast.rival)
    assert [type_code(f"UU{n}U-UUUU", client).status_code for n in range(10)] == [403] * 10
    assert "Wait five minutes" in type_code(pats, client).text
    assert type_code(rileys).status_code == 302
    time_machine.shift(timedelta(minutes=5))
    assert type_code(pats, client).status_code == 302


def test_fresh_browsers_get_no_more_guesses_at_one_code(cast):
    code = code_for(cast, cast.player)
    assert [type_code(f"{code[:3]}U-UUU{n}").status_code for n in range(10)] == [403] * 10
    assert type_code(code).status_code == 429


def test_two_phones_cannot_share_a_code(racing_cast):
    code = code_for(racing_cast, racing_cast.player)
    results = race(lambda: redeem_code(code, "one"), lambda: redeem_code(code, "another"))
    assert [each.code for each in results if isinstance(each, Refusal)] == ["bad_code"]
