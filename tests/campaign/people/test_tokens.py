"""API tokens: who sees them, and what ends them."""

import io
from argparse import Namespace
from uuid import uuid4

import pytest

from larp.campaign.campaigns.models import AccessKey, Member
from larp.site.cli import password
from tests.cast import PASSWORD, Script, browser_of

NEW = "a phrase of my own"


def role_of(cast, script):
    reply = script.get(cast.url("api-campaign"))
    return reply.json()["role"] if reply.status_code == 200 else reply.status_code


def edit(cast, viewer, **changes):
    reply = Script(cast.organiser).patch(cast.url("api-member", viewer.member), changes)
    assert reply.status_code == 200


@pytest.mark.parametrize("is_revoked", [False, True])
def test_reloading_the_page_of_a_new_token_does_not_show_it_again(cast, is_revoked):
    client, form = browser_of(cast.staff), {"name": "Scores", "operation_id": uuid4()}
    first = client.post(cast.url("tokens"), form).context
    if is_revoked:
        client.post(cast.url("revoke-token", first["token"]))
    again = client.post(cast.url("tokens"), form, follow=True)
    assert first["secret"] not in again.text
    assert "is shown only once" in again.text
    assert AccessKey.objects.filter(name="Scores").count() == 1


def test_an_organiser_sees_and_revokes_every_token_of_their_campaign(cast):
    script, foreign = Script(cast.referee), Script(cast.outsider)
    revoke, organiser = cast.url("revoke-token", script.token), browser_of(cast.organiser)
    assert revoke not in browser_of(cast.staff).get(cast.url("tokens")).text
    assert browser_of(cast.staff).post(revoke).status_code == 404
    page = organiser.get(cast.url("tokens")).text
    assert (revoke in page, "Remy" in page, str(foreign.token.uuid) in page) == (True, True, False)
    assert organiser.post(cast.url("revoke-token", foreign.token)).status_code == 404
    organiser.post(revoke)
    assert role_of(cast, script) == 401


@pytest.mark.parametrize("way", ["an organiser", "the command", "their own page"])
def test_a_new_password_ends_the_accounts_tokens_and_no_others(cast, way, monkeypatch):
    script, other = Script(cast.staff), Script(cast.referee)
    if way == "an organiser":
        edit(cast, cast.staff, password=NEW)
    elif way == "the command":
        monkeypatch.setattr("sys.stdin", io.StringIO(NEW))
        password.run(Namespace(username="staff"))
    else:
        browser_of(cast.staff).post("/password/", {"current": PASSWORD, "password": NEW})
    assert (role_of(cast, script), role_of(cast, other)) == (401, "referee")


@pytest.mark.parametrize(("lowered_to", "left"), [("referee", "referee"), ("player", 401)])
def test_a_promotion_gives_a_token_nothing_back(cast, lowered_to, left):
    script = Script(cast.staff)
    for role in (lowered_to, "organiser"):
        edit(cast, cast.staff, role=role)
        assert role_of(cast, script) == left


def test_nor_after_a_demotion_that_an_earlier_release_stored(cast):
    script = Script(cast.staff)
    Member.objects.filter(pk=cast.staff.member.pk).update(role="player")
    edit(cast, cast.staff, role="staff")
    assert role_of(cast, script) == 401
