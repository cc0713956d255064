from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.members import add_member, update_member
from tests.cast import Script
from tests.helpers import refused


def password():
    return NewPassword.choose("a different phrase")


def test_staff_cannot_hand_out_roles_or_accounts(cast):
    attempts = [
        lambda: add_member(cast.staff, "Ann", "staff", "ann", password()),
        lambda: update_member(cast.staff, cast.staff.member, role="organiser"),
        lambda: update_member(cast.staff, cast.player.member, username="p", password=password()),
        lambda: update_member(cast.staff, cast.organiser.member, name="Nobody"),
    ]
    for attempt in attempts:
        with refused("forbidden"):
            attempt()


def test_a_promoted_player_needs_an_account(cast):
    with refused("invalid", match="need a username"):
        update_member(cast.organiser, cast.player.member, role="referee")
    member = update_member(cast.organiser, cast.player.member, None, "referee", "Pat", password())
    assert (member.role, member.username) == ("referee", "pat")
    record = AuditRecord.objects.latest("id")
    assert record.summary == "Changed Pat (player) to Pat (referee), with a new password"


def test_the_last_organiser_stays(cast):
    with refused("invalid", match="needs an organiser"):
        update_member(cast.organiser, cast.organiser.member, role="staff")
    assert cast.campaign.members.get(name="Olive").role == "organiser"


def test_two_people_do_not_share_a_name_by_accident(cast):
    with refused("invalid", match="Pat is already in this campaign"):
        add_member(cast.staff, "PAT ")


def test_only_the_site_owner_reaches_across_campaigns(cast):
    with refused("invalid", match="needs a password"):
        add_member(cast.outsider, "Stan", "player", "staff")
    owner_elsewhere = cast.outsider.campaign.members.get(user=cast.owner)
    with refused("forbidden"):
        update_member(cast.outsider, owner_elsewhere, password=password())
    shared = add_member(Viewer.of(owner_elsewhere), "Stan", "player", "staff")
    with refused("forbidden"):
        update_member(cast.outsider, shared, password=password())


def test_even_the_owners_token_stays_in_its_campaign(cast):
    body = {"name": "Otto", "role": "player", "username": "otto"}
    assert Script(cast.organiser).post(cast.url("api-members"), body).status_code == 400
