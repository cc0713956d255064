import pytest

from larp.campaign.accounts.models import User
from larp.campaign.campaigns.ownership import hand_over_site
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.keys import issue_token
from larp.site.cli.arguments import build_parser
from larp.site.cli.owner import run
from tests.cast import browser_of
from tests.helpers import form_values, refused


def owners():
    return list(User.objects.filter(is_site_owner=True))


@pytest.fixture
def heir(cast):
    cast.campaign.members.filter(pk=cast.staff.member.pk).update(role=Role.ORGANISER)
    return cast.campaign.members.get(pk=cast.staff.member.pk)


def test_the_owner_hands_the_site_to_an_organiser_who_can_hand_it_back(cast, heir):
    old, url = browser_of(cast.organiser), cast.url("hand-over-site")
    old.post(url, form_values(old.get(url)) | {"heir": heir.uuid, "is_sure": "on"})
    assert owners() == [heir.user]
    assert [old.get(each).status_code for each in (url, cast.url("backups"))] == [403, 403]

    body = {"heir": str(cast.organiser.member.uuid)}
    new = browser_of(Viewer.of(heir))
    assert new.post(cast.url("api-site-owner"), body, "application/json").json() == body
    assert owners() == [cast.organiser.member.user]


def test_only_the_present_owner_hands_it_over_and_only_to_an_organiser(cast, heir):
    for member in (cast.referee.member, cast.outsider.member, cast.organiser.member):
        with refused("invalid"):
            hand_over_site(cast.organiser, member)
    with refused("forbidden"):
        hand_over_site(Viewer.holding(issue_token(cast.organiser, "Script")), heir)
    hand_over_site(cast.organiser, heir)
    with refused("forbidden"):
        hand_over_site(cast.organiser, heir)


def test_a_command_appoints_an_owner_when_the_old_one_has_gone(cast, capsys):
    referee = cast.referee.member
    run(build_parser().parse_args(["owner", referee.user.username]))
    referee.refresh_from_db()
    assert (owners(), referee.role) == ([referee.user], Role.ORGANISER)
    run(build_parser().parse_args(["owner"]))
    assert capsys.readouterr().out.endswith(f"signs in as {referee.user}.\n")
