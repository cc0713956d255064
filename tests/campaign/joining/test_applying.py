"""What a newcomer can do and see, and the limits on a stranger."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from larp.base.models import Operation
from larp.campaign.backups.snapshots import write_backup
from larp.campaign.fields.definitions import update_choice, update_field
from larp.campaign.fields.models import Field
from larp.campaign.joining import applying, deciding, limits, links
from larp.campaign.joining.contents import Contents
from larp.campaign.joining.models import Answer, Application
from larp.campaign.joining.web.applying import OWN_COOKIE
from tests.campaign.backups.test_revoking import restore
from tests.cast import Script, browser_of
from tests.fields import define
from tests.helpers import form_values, refused
from tests.joining import draft, join_secret, open_link, own_page, sent
from tests.pages import form_with, press, words


def fill_details(page, **typed):
    """By label, with _ for a space."""
    form = page.context["form"]
    names = {str(each.label).replace(" ", "_").replace("'", ""): each.name for each in form}
    values = {**form_values(page), **{names[label]: text for label, text in typed.items()}}
    return page.client.post(reverse("application-details"), values, follow=True)


def call(name, **body):
    return Client().post(reverse(name), body, content_type="application/json")


def test_a_newcomer_applies_comes_back_mends_it_and_signs_in(cast, school, race, allergy):
    skill = school.write("Tracking", "2, 4")
    page = press(open_link(join_secret(cast)), "Start my application", player_name="Nia")
    elf = race.options[0].uuid
    page = fill_details(page, Characters_name="Wren", Race=elf, Allergies="Nut")
    page = press(page, "Add Tracking for 2", pick=f"{skill.uuid}:1")
    assert "8 Character points left" in words(page)
    assert (Session.objects.count(), Operation.objects.count()) == (0, 0)

    own_url = page.client.get(reverse("own-application")).context["own_url"]
    page = press(open_link(own_url.partition("#")[2]), "Send it to staff")
    assert "waiting for staff" in words(page)
    application = Application.objects.get()
    deciding.send_back(cast.staff, application, application.revision, "No birds")
    page = page.client.get(reverse("application-details"))
    assert "No birds" in words(page)
    page = press(fill_details(page, Characters_name="Wrenna"), "Send it to staff")
    review = browser_of(cast.staff).get(cast.url("application", application))
    assert "Approved" in words(press(review, "Approve", bones=12))

    phone = press(page.client.get(reverse("own-application")), "Open my sheet").client
    member = cast.campaign.members.get(name="Nia")
    assert [each.name for each in member.characters.all()] == ["Wrenna"]
    assert "Nut" in phone.get(cast.url("player-private-fields", member)).text
    assert phone.get(reverse("own-application")).url == reverse("join")


def test_the_form_tells_of_nothing_that_is_not_common(cast, school, race):
    hidden = school.write("NECROMANCY", is_secret=True)
    school.write("Embalming", prerequisites="NECROMANCY")
    define(cast, "PLOTHOOK")
    define(cast, "DUESPAID", belongs_to="player", seen_by="player")
    cast.event(name="Spring")
    start = open_link(join_secret(cast))
    assert "Spring" in words(start)
    page = press(start, "Start my application", player_name="Nia")
    secret = links.secret_of(application := Application.objects.get())
    pages = [start, page, *map(page.client.get, ("/join/skills/", "/join/application/"))]
    seen = " ".join(each.text for each in [*pages, call("api-own-application", secret=secret)])
    assert "Embalming" in seen
    secrets = ("NECROMANCY", hidden.reference, "PLOTHOOK", "DUESPAID", "Ysolde", "Riley", "Olive")
    assert [each for each in secrets if each in seen] == []
    for key in (hidden.reference, str(uuid4())):
        with refused("cannot_buy", "^A skill that was chosen is not on offer.$"):
            applying.choose_skills(application, {key: 1})


def test_a_name_or_an_address_that_is_taken_is_treated_like_any_other(cast):
    cast.campaign.members.filter(name="Pat").update(email="pat@example.org")
    taken = sent(cast, "Pat", character_name="Ysolde", email="pat@example.org")
    free = sent(cast, "Sam", character_name="Wren", email="sam@example.org")
    told = words(own_page(taken)).replace("Pat", "Sam").replace("pat@", "sam@")
    assert told.replace("Ysolde", "Wren") == words(own_page(free))


def test_skills_follow_the_rules_of_buying(cast, school, race):
    bow = school.write("Bow", "4, 4, 4", price_changes="Race: Elf -1")
    volley = school.write("Volley", "1", "Bow 2")
    application = draft(cast)
    with refused("cannot_buy", "Needs .*Bow.* 2"):
        applying.choose_skills(application, {volley.reference: 1})
    with refused("cannot_buy", "more than the 2 .*Character points"):
        applying.choose_skills(application, {bow.reference: 3})
    application = draft(cast, "Eli", {race: "Elf"}, {volley: 1, bow: 3})
    assert Contents(application).skills.points == 0
    applying.change(application, {str(race.uuid): None})
    with refused("not_ready", "Bow.* 3 cannot be had"):
        applying.send(application)
    page = own_page(application).client.get(reverse("application-skills"))
    press(page, "Drop it", pick=page.context["faults"][0][0])
    assert applying.send(application).price == 9


def test_an_answer_that_its_field_has_left_behind_is_asked_again(cast, race):
    age = define(cast, "Age", seen_by="player")
    application = draft(cast, answers={race: "Elf", age: "Old"})
    update_field(cast.staff, age, {"kind": Field.Kind.NUMBER})
    update_choice(cast.staff, race.options[0], {"is_removed": True})
    with refused("not_ready", "Race.*no longer fits.*Age"):
        applying.send(application)
    page = own_page(application).client.get(reverse("application-details"))
    assert "You put “Old”" in words(page)
    fill_details(page, Age="80")
    assert list(Contents(applying.send(application)).values.values()) == [["80"]]


def test_two_tabs_lose_nothing_and_never_write_to_each_others_application(cast):
    define(cast, "Motto", seen_by="player")
    first, second = draft(cast, "Ann"), draft(cast, "Bea")
    phone = own_page(first).client
    one, two = (phone.get(reverse("application-details")) for _ in range(2))
    open_link(links.secret_of(second), phone)
    fill_details(one, Motto="Onward")
    assert "someone changed Motto meanwhile" in words(fill_details(two, Motto="Backward"))
    assert list(Answer.objects.values_list("application", "text")) == [(first.pk, "Onward")]


def test_a_second_tap_starts_no_second_draft(cast):
    address, values = form_with(open_link(join_secret(cast)), "Start my application")
    replies = [Client().post(address, values | {"player_name": "Nia"}) for _ in range(2)]
    assert len({reply.cookies[OWN_COOKIE].value for reply in replies}) == 1
    assert Application.objects.count() == 1


def test_a_closed_link_starts_nothing_and_drafts_carry_on(cast):
    old, application = join_secret(cast), draft(cast)
    links.open_link(cast.organiser)
    new = join_secret(cast)
    assert [open_link(each).status_code for each in (old, new)] == [403, 200]
    links.close_link(cast.organiser)
    assert call("api-start-application", secret=new, player_name="Al").json()["code"] == "bad_link"
    with refused("joining_closed"):
        applying.start_as_member(cast.player, None)
    assert applying.send(application).is_waiting


def test_a_restore_reopens_no_link(racing_cast, tmp_path):
    secret = join_secret(racing_cast)
    write_backup(file := tmp_path / "backup.sqlite3")
    restore(file)
    assert links.find_link(secret)
    links.open_link(racing_cast.organiser)
    restore(file)
    assert links.find_link(secret) is None


def test_one_address_can_start_and_ask_only_so_much(cast):
    secret = join_secret(cast)
    replies = [call("api-start-application", secret=secret, player_name="Al") for _ in range(31)]
    assert [reply.status_code for reply in replies] == [201] * 30 + [429]
    limits.VISITS.charge("127.0.0.1", 2 * limits.VISITS.most)
    assert Client().get(reverse("join")).status_code == 429
    assert call("api-own-application", secret="x").status_code == 429
    assert Client().get(reverse("join"), REMOTE_ADDR="192.0.2.1").status_code == 200


def test_drafts_the_queue_and_answers_are_capped(cast, monkeypatch):
    for name, most in (("MOST_DRAFTS", 1), ("MOST_OPEN", 1), ("MOST_CHARACTERS", 5)):
        monkeypatch.setattr(limits, name, most)
    motto, first, second = define(cast, "Motto", seen_by="player"), sent(cast), draft(cast, "Bea")
    with refused("too_many_drafts"):
        draft(cast, "Cy")
    with refused("queue_full"):
        applying.send(second)
    with refused("too_long"):
        applying.change(second, {str(motto.uuid): "Onward"})
    assert not Answer.objects.exists()
    assert applying.send(applying.take_back(first)).is_waiting
    deciding.erase_drafts(cast.organiser)
    assert list(Application.objects.all()) == [first]


@pytest.mark.parametrize(("days", "left"), [(29, "ABC"), (31, "BC"), (91, "C")])
def test_what_is_abandoned_lapses_and_what_waits_does_not(cast, time_machine, days, left):
    made = [draft(cast, "A"), applying.take_back(sent(cast, "B")), sent(cast, "C")]
    time_machine.move_to(timezone.now() + timedelta(days))
    opened = [each for each in made if links.find_application(links.secret_of(each))]
    assert "".join(each.player_name for each in opened) == left
    newer = draft(cast, "D")
    assert set(Application.objects.all()) == {*opened, newer}


def test_a_script_applies_and_a_refused_change_saves_none_of_itself(cast, school, race):
    bow = school.write("Bow", "4, 8")
    own = call("api-start-application", secret=join_secret(cast), player_name="Nia").json()
    values = {own["asked"][0]["id"]: next(iter(own["asked"][0]["choices"]))}
    body = {"secret": own["secret"], "character_name": "Wren", "values": values}
    assert call("api-own-application", **body, skills={bow.reference: 2}).status_code == 409
    assert not Answer.objects.exists()
    assert call("api-own-application", **body, skills={bow.reference: 1}).json()["points_left"] == 6
    call("api-send-application", secret=own["secret"])
    assert call("api-own-application", **body).json()["code"] == "sent"
    assert Script(cast.staff).get(cast.url("api-application", own["id"])).json()["values"] == values
    call("api-withdraw-application", secret=own["secret"])
    assert not Application.objects.exists()
