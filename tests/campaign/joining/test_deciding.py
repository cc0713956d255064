"""Approving, sending back and turning down, and who reads what."""

from unittest.mock import patch

import pytest
from django.test import Client

from larp.campaign.campaigns.models import AuditRecord
from larp.campaign.fields.privacy import erase
from larp.campaign.joining import applying, deciding, links
from larp.campaign.joining.models import Answer
from larp.campaign.ledger.pools import update_pool
from larp.campaign.mail.queue import Reason
from larp.campaign.people.keys import revoke_links
from tests.cast import Script, browser_of
from tests.fields import define, put, text_of
from tests.helpers import refused, stored_data
from tests.joining import again, draft, join_secret, own_page, sent
from tests.pages import press, words
from tests.skills import POINTS


def approve(viewer, application, **terms):
    return deciding.approve(viewer, application, application.revision, {"bones": 12} | terms)


def signs_in(application):
    reply = Client().post("/join/sign-in/", {"secret": links.secret_of(application)})
    return reply.status_code == 302


def test_approval_makes_the_whole_sheet_even_during_an_event(cast, school, race, allergy):
    bow = school.write("Bow", "4 (+2 Bones), 4", price_changes="Race: Elf -1")
    volley = school.write("Volley", "1", "Bow 2")
    school.require_approval()
    cast.campaign.events.filter(pk=cast.event().pk).update(state="open")
    answers = {race: "Elf", allergy: "Nut"}
    application = sent(cast, "Nia", answers, {volley: 1, bow: 2}, email="nia@example.org")
    with patch.object(deciding, "queue_emails") as queue:
        wren = approve(cast.staff, application).character
    queue.assert_called_once_with([wren.player], Reason.APPROVED, "Wren")
    assert (wren.player.name, wren.player.email) == ("Nia", "nia@example.org")
    assert (cast.total("bones", wren), cast.total(POINTS, wren)) == (14, 3)
    ranks = wren.grants.values_list("skill__name", "rank")
    assert dict(ranks) == {"Bow": 2, "Volley": 1}
    assert (text_of(race, wren), text_of(allergy, wren.player)) == ("Elf", "Nut")
    assert (again(application).email, Answer.objects.count()) == ("", 0)
    assert signs_in(application)
    revoke_links(cast.staff, wren.player)
    assert not signs_in(application)


def test_staff_approve_only_the_version_that_they_saw(cast):
    application = sent(cast)
    page = browser_of(cast.staff).get(cast.url("application", application))
    applying.take_back(application)
    assert "now back with the applicant" in words(press(page, "Approve", bones=12))
    applying.send(applying.change(application, {"character_name": "Rude"}))
    with refused("changed"):
        deciding.send_back(cast.staff, application, application.revision, "Too plain")
    page = press(page, "Approve", bones=12)
    assert "changed it since you opened it" in words(page)
    assert not again(application).character
    assert "Approved Rude" in words(press(page, "Approve", bones=12))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"ranks": "5"}, "now cost 5 .*, and cost 4"),
        ({"ranks": "11"}, "more than the 10"),
        ({"prerequisites": "teacher"}, "Needs a teacher"),
        ({"is_secret": True}, "not on offer"),
    ],
)
def test_a_changed_rule_is_named_and_nothing_is_made(cast, school, change, reason):
    application = sent(cast, skills={(bow := school.write("Bow", "4")): 1})
    school.revise(bow, **change)
    before = stored_data()
    with refused("rules_changed", reason):
        approve(cast.staff, application)
    assert stored_data() == before


def test_a_refusal_at_the_last_step_undoes_the_first(cast, school):
    application = sent(cast, skills={school.write("Bow", "4"): 1})
    update_pool(cast.staff, cast.campaign.pools.get(key=POINTS), {"belongs_to": "player"})
    school.set_points(3)
    before = stored_data()
    with refused("rules_changed", "has only 3"):
        approve(cast.staff, application, player=cast.player.member)
    with refused("invalid", "bones"):
        approve(cast.staff, application, bones=None)
    assert stored_data() == before


def test_a_namesake_is_a_decision(cast):
    page = browser_of(cast.staff).get(cast.url("application", sent(cast, "pat")))
    assert "Pat is already in the campaign, playing Ysolde" in words(page)
    assert press(page, "Approve", bones=12).status_code == 409
    press(page, "Approve", bones=12, is_namesake="on")
    assert cast.campaign.members.filter(name_key="pat").count() == 2


def test_claiming_to_be_a_known_player_gains_nothing_of_theirs(cast, allergy):
    pat = cast.player.member
    put(cast.player, allergy, pat, "PATSOWN")
    application = sent(cast, "Pat", {allergy: "None"}, email="other@example.org")
    assert approve(cast.organiser, application, player=pat).character.player == pat
    pat.refresh_from_db()
    assert (pat.email, text_of(allergy, pat)) == ("", "PATSOWN")
    page = own_page(application)
    assert [each for each in ("Open my sheet", "PATSOWN", "Ysolde") if each in page.text] == []
    assert not signs_in(application)


def test_a_player_applies_with_a_further_character(cast, allergy):
    join_secret(cast)
    page = press(browser_of(cast.player).get(cast.url("apply-again")), "Start my application")
    assert "Allergies" not in page.text
    application = applying.change(page.context["application"], {"character_name": "Teal"})
    with refused("invalid", "email"):
        applying.change(application, {"email": "other@example.org"})
    application = applying.send(application)
    with refused("invalid", "so it is theirs"):
        approve(cast.staff, application, player=cast.rival.member)
    assert approve(cast.staff, application).character.player == cast.player.member
    assert not signs_in(application)


def test_staff_neither_approve_their_own_nor_adopt_private_answers(cast, allergy):
    fear = define(cast, "Fear", is_private=True, changed_by="player")
    application = sent(cast, answers={fear: "Moths"})
    with refused("own_character"):
        approve(cast.staff, application, player=cast.staff.member)
    with refused("not_a_reader"):
        approve(cast.staff, application, player=cast.rival.member)


def test_only_readers_see_private_answers_and_the_log_names_no_applicant(cast, allergy):
    application = sent(cast, "NIA", {allergy: "WASPS"}, email="hidden@example.org")

    def seen_by(viewer):
        urls = [cast.url(name, application) for name in ("application", "api-application")]
        urls += map(cast.url, ("applications", "api-applications"))
        texts = [browser_of(viewer).get(url).text for url in urls]
        return [("WASPS" in each) + ("hidden@" in each) for each in texts]

    assert (seen_by(cast.staff), seen_by(cast.organiser)) == ([0] * 4, [2, 2, 0, 0])
    deciding.send_back(cast.staff, application, application.revision, "More, NIA")
    assert not AuditRecord.objects.filter(summary__regex="NIA|Wren").exists()
    approve(cast.staff, applying.send(application))
    assert seen_by(cast.organiser) == [0] * 4
    assert not AuditRecord.objects.filter(summary__regex="WASPS|hidden@").exists()


def test_erasing_a_private_field_erases_it_in_applications(cast, allergy):
    fear = define(cast, "Fear", is_private=True, changed_by="player")
    draft(cast, answers={fear: "Moths", allergy: "Nut"})
    applying.change(applying.start_as_member(cast.player, None), {str(fear.uuid): "Owls"})
    erase(cast.organiser, fear, cast.player.member)
    assert sorted(Answer.objects.values_list("text", flat=True)) == ["Moths", "Nut"]
    erase(cast.organiser, fear, None)
    assert list(Answer.objects.values_list("text", flat=True)) == ["Nut"]


def test_turning_down_erases_what_was_typed(cast, allergy):
    spam = [sent(cast, f"SPAM {n}", {allergy: "SPAM"}, character_name="SPAM") for n in range(2)]
    kept = sent(cast, "Nia")
    page = browser_of(cast.staff).get(cast.url("applications"))
    press(page, "Turn down the ticked ones", applications=[each.uuid for each in spam])
    assert "SPAM" not in str(stored_data())
    assert "turned this application down" in words(own_page(spam[0]))
    with refused("decided"):
        applying.send(spam[0])
    approve(cast.staff, kept)
    with refused("decided", "approved meanwhile"):
        deciding.turn_down(cast.staff, [kept.uuid])


def test_an_applicant_is_in_no_table_but_its_own_and_a_draft_is_not_shown(cast):
    join_secret(cast)
    before = stored_data()
    unsent, _ = draft(cast, "Dee"), sent(cast)
    changed = {name for name, rows in stored_data().items() if rows != before[name]}
    assert changed == {"joining.Application"}
    script = Script(cast.organiser)
    assert script.get(cast.url("api-application", unsent)).status_code == 404
    assert script.get(cast.url("api-applications")).json()["count"] == 1


def test_staff_are_told_at_the_desk_that_some_wait(cast):
    desk = browser_of(cast.staff)
    draft(cast)
    assert "waiting for an answer" not in words(desk.get(cast.url("desk")))
    sent(cast)
    assert "1 application is waiting" in words(desk.get(cast.url("desk")))
