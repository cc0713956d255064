from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from larp.campaign.accounts.models import User
from larp.campaign.campaigns.founding import setup_secret
from larp.campaign.people import keys
from tests.cast import PASSWORD, Script, browser_of, follow
from tests.helpers import stored_data

SETUP = {
    "name": "Ammerlode",
    "time_zone": "Europe/Oslo",
    "organiser_name": "Olive",
    "username": "Olive",
    "password": PASSWORD,
}


def sign_in(client, username, password=PASSWORD, query=""):
    return client.post(f"/sign-in/{query}", {"username": username, "password": password})


@pytest.mark.django_db
def test_the_setup_link_works_once_and_a_guess_never(client):
    secret = setup_secret()
    for guess in ("", "x" * 22):
        assert client.post("/setup/", SETUP | {"secret": guess}).status_code == 403
    weak = client.post("/setup/", SETUP | {"secret": secret, "password": "password"})
    assert "too common" in weak.text
    assert secret in weak.text
    assert not User.objects.exists()

    page = client.post("/setup/", SETUP | {"secret": secret}, follow=True)
    assert page.request["PATH_INFO"] == "/c/ammerlode/desk/"
    again = Client().post("/setup/", SETUP | {"secret": secret, "username": "second"})
    assert again.status_code == 403
    assert list(User.objects.values_list("username", "is_site_owner")) == [("olive", True)]


@pytest.mark.parametrize(("username", "job"), [("Staff ", "desk"), ("referee", "duels")])
def test_signing_in_lands_on_your_own_job(cast, client, username, job):
    sign_in(client, username)
    assert client.get("/").url == cast.url(job)


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/c/camp/events/", "/c/camp/events/"), ("//example.invalid/", "/"), ("javascript:x", "/")],
)
def test_signing_in_goes_on_only_to_our_own_pages(cast, client, wanted, reached):
    assert sign_in(client, "staff", query=f"?next={wanted}").url == reached


def test_ten_wrong_passwords_make_that_name_wait_five_minutes(cast, client, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    statuses = [sign_in(client, name, "wrong").status_code for name in ["staff", "STAFF"] * 5]
    assert statuses == [400] * 9 + [429]
    assert "Wait five minutes" in sign_in(client, "staff").text
    assert sign_in(Client(), "referee").status_code == 302
    time_machine.shift(timedelta(minutes=5, seconds=1))
    assert sign_in(client, "staff").status_code == 302


def test_a_link_gives_a_players_rights_whatever_the_account_may_do(cast, client):
    follow(client, keys.issue_link(cast.staff, cast.organiser.member))
    assert client.get(cast.url("more")).status_code == 200
    for path in (cast.url("people"), cast.url("tokens"), "/password/", "/campaigns/new/"):
        assert client.get(path).status_code == 403
    assert client.get("/c/elsewhere/more/").status_code == 404


def test_revoking_a_link_signs_its_phones_out(cast, client):
    link = keys.issue_link(cast.staff, cast.player.member)
    assert keys.issue_link(cast.staff, cast.player.member) == link
    follow(client, link)
    assert client.get(cast.url("sheet", cast.ysolde)).status_code == 200
    keys.revoke_links(cast.staff, cast.player.member)
    assert client.get(cast.url("sheet", cast.ysolde)).url.startswith("/sign-in/")
    assert "Ask staff for a new one" in follow(client, link).text


def test_links_and_tokens_are_stored_hashed_and_do_not_stand_in_for_each_other(cast, client):
    link, token = keys.issue_link(cast.staff, cast.player.member), Script(cast.staff).token
    assert not any(keys.secret_of(key) in str(stored_data()) for key in (link, token))
    assert follow(client, token).status_code == 403
    headers = {"authorization": f"Bearer {keys.secret_of(link)}"}
    assert client.get(cast.url("api-campaign"), headers=headers).status_code == 401


def test_a_link_outlives_the_secret_key_that_made_it(cast, client, settings):
    link = keys.issue_link(cast.staff, cast.player.member)
    secret = keys.secret_of(link)
    settings.SECRET_KEY = "that of a second laptop"
    assert keys.secret_of(link) is None
    assert client.post("/in/", {"secret": secret}).status_code == 302
    assert keys.secret_of(keys.issue_link(cast.staff, cast.player.member))


def test_the_link_page_gives_the_address_that_phones_can_reach(cast, settings):
    settings.LAN_URL = "http://camp.test:8000"
    page = browser_of(cast.staff).post(cast.url("sign-in-link", cast.player.member), follow=True)
    secret = keys.secret_of(keys.current_link(cast.staff, cast.player.member))
    assert f"http://camp.test:8000/in/#{secret}" in page.text
    assert "only on this computer" not in page.text


def test_changing_a_password_needs_the_old_one_and_signs_other_devices_out(cast):
    here, there = browser_of(cast.staff), browser_of(cast.staff)
    new = {"password": "a different phrase"}
    assert here.post("/password/", new | {"current": "wrong"}).status_code == 400
    assert here.post("/password/", new | {"current": PASSWORD}).status_code == 302
    assert here.get(cast.url("more")).status_code == 200
    assert there.get(cast.url("more")).status_code == 302


def test_signing_out_ends_a_link_session(cast):
    phone = browser_of(cast.player)
    phone.post("/sign-out/")
    assert phone.get(cast.url("more")).status_code == 302


def test_a_password_that_the_organiser_resets_works_at_once(cast, client):
    assert [sign_in(client, "staff", "wrong").status_code for _ in range(10)][-1] == 429
    new = {"password": "a different phrase"}
    Script(cast.organiser).patch(cast.url("api-member", cast.staff.member), new)
    assert sign_in(client, "staff", new["password"]).status_code == 302
