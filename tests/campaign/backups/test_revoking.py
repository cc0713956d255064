"""A restore revives nothing that was revoked."""

from itertools import count

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from larp.base.transactions import writing
from larp.campaign.accounts.models import User
from larp.campaign.accounts.passwords import NewPassword
from larp.campaign.backups import databases
from larp.campaign.backups.restoring import checked_copy
from larp.campaign.backups.rows import replace_rows
from larp.campaign.backups.snapshots import write_backup
from larp.campaign.campaigns import founding
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.ownership import appoint_owner
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.desk import codes
from larp.campaign.desk.access import issue_code, replace_link
from larp.campaign.people import displays, keys
from larp.campaign.people.members import add_member, update_member
from larp.site.cli import restore as command
from larp.site.cli.arguments import build_parser
from tests.cast import PASSWORD, Script, browser_of, follow
from tests.helpers import refused

NEW, NEWER = "a phrase of my own", "yet another phrase"


@pytest.fixture
def cast(racing_cast):
    """Committed, since a backup reads through a connection of its own."""
    return racing_cast


@pytest.fixture
def back_up(tmp_path):
    numbers = count()

    def run():
        write_backup(file := tmp_path / f"{next(numbers)}.sqlite3")
        return file

    return run


def restore(file, flags="--yes"):
    assert command.run(build_parser().parse_args(["restore", str(file), *flags.split()])) == 0


def be_the_computer_that_holds(file):
    site = databases.current()
    with checked_copy(file) as copy, databases.opened(copy) as source, databases.as_default(site):  # noqa: SIM117
        with writing(even_if_read_only=True):
            replace_rows(apps, source)


def signs_in(username, password):
    reply = Client().post("/sign-in/", {"username": username, "password": password})
    return reply.status_code == 302


def slip_works(link):
    return follow(Client(), link).status_code == 302


def role_of(cast, client):
    reply = client.get(cast.url("api-campaign"))
    return reply.json()["role"] if reply.status_code == 200 else None


def reset(cast, viewer, password):
    update_member(cast.organiser, viewer.member, password=NewPassword.choose(password))


def test_slips_tokens_display_links_and_their_sessions_stay_revoked(cast, back_up, capsys):
    lost, safe = (keys.issue_link(cast.staff, each.member) for each in (cast.rival, cast.player))
    follow(phone := Client(), lost)
    script, display = Script(cast.staff), displays.issue_display(cast.staff)
    file = back_up()
    keys.revoke_links(cast.staff, cast.rival.member)
    keys.revoke_token(cast.staff, script.token.uuid)
    displays.revoke_displays(cast.staff)
    restore(file)
    assert (slip_works(lost), slip_works(safe)) == (False, True)
    assert (role_of(cast, phone), role_of(cast, script)) == (None, None)
    assert Client().post("/display/", {"secret": keys.secret_of(display)}).status_code == 403
    said = capsys.readouterr().out.partition("stay revoked")[2]
    assert all(each in said for each in ("link of Riley", "token test of Stan", "display link"))


def test_the_slip_that_replaced_a_revoked_one_goes_on_working(cast, back_up):
    lost, file = keys.issue_link(cast.staff, cast.rival.member), back_up()
    follow(phone := Client(), new := replace_link(cast.staff, cast.rival.member).link)
    restore(file)
    assert (slip_works(lost), slip_works(new), role_of(cast, phone)) == (False, True, "player")


def test_a_typed_code_stays_used_or_replaced(cast, back_up):
    viewers = (cast.player, cast.rival, cast.referee)
    used, replaced, waiting = (codes.text_of(issue_code(cast.staff, v.member)) for v in viewers)
    file = back_up()
    codes.redeem_code(used, "a phone")
    issue_code(cast.staff, cast.rival.member)
    restore(file)
    replies = [Client().post("/sign-in/code/", {"code": c}) for c in (used, replaced, waiting)]
    assert [reply.status_code for reply in replies] == [403, 403, 302]


@pytest.mark.parametrize("is_on_record", [True, False], ids=["this release", "an earlier one"])
def test_an_old_password_and_its_sessions_stay_out(cast, back_up, is_on_record):
    thief, file = browser_of(cast.staff), back_up()
    if is_on_record:
        reset(cast, cast.staff, NEW)
    else:
        User.objects.filter(username="staff").update(password=NewPassword.choose(NEW).hashed)
    desk = browser_of(cast.staff)
    for _ in range(2):
        restore(file)
        assert (signs_in("staff", PASSWORD), signs_in("staff", NEW)) == (False, True)
        assert (role_of(cast, thief), role_of(cast, desk)) == (None, "staff")


@pytest.mark.parametrize("is_on_record", [True, False], ids=["this release", "an earlier one"])
def test_a_role_stays_taken_away(cast, back_up, is_on_record):
    desk, script, file = browser_of(cast.staff), Script(cast.staff), back_up()
    if is_on_record:
        update_member(cast.organiser, cast.staff.member, role="referee")
    else:
        Member.objects.filter(pk=cast.staff.member.pk).update(role="referee")
    restore(file)
    assert role_of(cast, desk) == "referee"
    update_member(cast.organiser, cast.staff.member, role="staff")
    assert (role_of(cast, desk), role_of(cast, script)) == ("staff", "referee")


def test_a_role_that_was_given_back_stays_but_its_token_does_not_rise(cast, back_up):
    desk, script, file = browser_of(cast.staff), Script(cast.staff), back_up()
    for role in ("referee", "organiser"):
        update_member(cast.organiser, cast.staff.member, role=role)
    restore(file)
    assert (role_of(cast, desk), role_of(cast, script)) == ("staff", "referee")


@pytest.mark.parametrize("is_in_backup", [True, False])
def test_a_campaign_whose_organiser_stood_down_keeps_the_next_one(cast, back_up, is_in_backup):
    file = back_up()
    if is_in_backup:
        heir = update_member(cast.organiser, cast.staff.member, role="organiser")
    else:
        heir = add_member(cast.organiser, "Nia", "organiser", "nia", NewPassword.choose(PASSWORD))
    update_member(Viewer.of(heir), cast.organiser.member, role="player")
    restore(file)
    (desk := Client()).post("/sign-in/", {"username": heir.username, "password": PASSWORD})
    assert role_of(cast, desk) == "organiser"
    assert role_of(cast, browser_of(cast.organiser)) == "player"


def test_what_an_older_backup_lacks_is_still_revoked_in_the_next_restore(cast, back_up):
    oldest = back_up()
    nia = Viewer.of(add_member(cast.organiser, "Nia", "staff", "nia", NewPassword.choose(NEW)))
    code = issue_code(cast.staff, nia.member)
    later = back_up()
    keys.revoke_links(cast.staff, nia.member)
    reset(cast, nia, NEWER)
    update_member(cast.organiser, nia.member, role="referee")
    restore(oldest)
    restore(later)
    assert (slip_works(code.link), signs_in("nia", NEW)) == (False, False)
    assert Member.objects.get(name="Nia").role == "referee"


def test_the_site_owner_takes_a_campaign_whose_next_organiser_is_in_neither(cast, back_up):
    oldest = back_up()
    founder = founding.found_campaign(cast.owner, "Third", "Olive", "UTC")
    password = NewPassword.choose(NEW)
    nia = add_member(Viewer.of(founder), "Nia", "organiser", "nia", password)
    update_member(Viewer.of(nia), founder, role="player")
    later = back_up()
    add_member(Viewer.of(nia), "Noor", "organiser", "noor", password)
    update_member(Viewer.of(nia), nia, role="player")
    restore(oldest)
    restore(later)
    roles = Member.objects.filter(campaign__slug="third").values_list("name", "role")
    assert dict(roles) == {"Nia": "player", "Olive": "organiser"}


@pytest.mark.parametrize("is_on_record", [True, False], ids=["this release", "an earlier one"])
def test_what_changed_at_camp_comes_home(cast, back_up, is_on_record):
    at_home = back_up()
    restore(at_home)
    update_member(cast.organiser, cast.referee.member, role="staff")
    if is_on_record:
        reset(cast, cast.staff, NEW)
    else:
        User.objects.filter(username="staff").update(password=NewPassword.choose(NEW).hashed)
    from_camp = back_up()
    be_the_computer_that_holds(at_home)
    restore(from_camp)
    assert (signs_in("staff", PASSWORD), signs_in("staff", NEW)) == (False, True)
    assert role_of(cast, browser_of(cast.referee)) == "staff"


def test_what_either_of_two_copies_revoked_stays_revoked(cast, back_up):
    here, there = (keys.issue_link(cast.staff, each.member) for each in (cast.player, cast.rival))
    common = back_up()
    keys.revoke_links(cast.staff, cast.rival.member)
    reset(cast, cast.referee, NEW)
    theirs = back_up()
    be_the_computer_that_holds(common)
    keys.revoke_links(cast.staff, cast.player.member)
    reset(cast, cast.staff, NEWER)
    update_member(cast.organiser, cast.staff.member, role="referee")
    restore(theirs)
    assert (slip_works(here), slip_works(there)) == (False, False)
    assert (signs_in("referee", NEW), signs_in("staff", NEWER)) == (True, True)
    assert role_of(cast, browser_of(cast.staff)) == "referee"


def test_a_site_that_was_handed_on_stays_with_its_new_owner(cast, back_up, capsys):
    file = back_up()
    add_member(cast.organiser, "Nia", "organiser", "nia", NewPassword.choose(NEW))
    User.objects.update(is_site_owner=False)
    User.objects.filter(username="nia").update(is_site_owner=True)
    restore(file)
    assert [user.username for user in User.objects.filter(is_site_owner=True)] == ["nia"]
    assert signs_in("nia", NEW)
    assert "it stays with nia" in capsys.readouterr().out


def test_an_owner_who_was_appointed_stays_an_organiser(cast, back_up):
    file = back_up()
    with writing():
        appoint_owner(cast.staff.member.user)
    restore(file)
    assert role_of(cast, browser_of(cast.staff)) == "organiser"


def empty_the_site():
    with writing(), connection.cursor() as cursor:
        for model in apps.get_models():
            if model.__module__.startswith(("larp", "dueling")):
                cursor.execute(f'DELETE FROM "{model._meta.db_table}"')


def test_another_sites_account_of_the_same_name_gains_nothing(cast, back_up):
    file = back_up()
    reset(cast, cast.staff, NEW)
    reset(cast, cast.referee, NEW)
    ours = back_up()
    empty_the_site()
    password = NewPassword.choose(NEWER)
    founding.set_up_site(founding.setup_secret(), "staff", password, "Camp", "Stan", "UTC")
    theirs = back_up()
    restore(ours)
    assert (signs_in("staff", NEW), signs_in("staff", NEWER)) == (True, False)
    restore(theirs)
    restore(file)
    assert (signs_in("staff", PASSWORD), signs_in("staff", NEWER)) == (False, False)


@pytest.mark.parametrize(
    ("flags", "answers", "is_revoked"),
    [
        ("", ["yes", "revoke"], True),
        ("", ["yes", ""], False),
        ("", ["yes", "yes"], False),
        ("--yes", [], False),
        ("--yes --revoke-all", [], True),
    ],
)
def test_a_computer_that_cannot_know_offers_to_revoke_all(
    cast, back_up, capsys, monkeypatch, flags, answers, is_revoked
):
    code, script = issue_code(cast.staff, cast.player.member), Script(cast.staff)
    file, typed = back_up(), iter(answers)
    empty_the_site()
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    restore(file, flags)
    assert ("cannot tell what was revoked" in capsys.readouterr().out) != ("all" in flags)
    by_code = Client().post("/sign-in/code/", {"code": codes.text_of(code)}).status_code == 302
    ways_in = [slip_works(code.link), by_code, signs_in("staff", PASSWORD), role_of(cast, script)]
    assert list(map(bool, ways_in)) == [not is_revoked] * 4


def test_so_does_a_spare_laptop_whose_copy_is_older_than_the_backup(cast, back_up, capsys):
    last_event = back_up()
    add_member(cast.staff, "Nia")
    restore(tonight := back_up())
    assert "cannot tell" not in capsys.readouterr().out
    be_the_computer_that_holds(last_event)
    restore(tonight)
    assert "cannot tell" in capsys.readouterr().out


def test_a_used_setup_link_stays_used(transactional_db, back_up):
    secret, file, password = founding.setup_secret(), back_up(), NewPassword.choose(NEW)
    founding.set_up_site(secret, "olive", password, "Camp", "Olive", "UTC")
    restore(file)
    with refused("bad_link"):
        founding.set_up_site(secret, "olive", password, "Camp", "Olive", "UTC")
