from datetime import timedelta

from django.utils import timezone

from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.settings import change_settings
from larp.campaign.desk import services as desk
from larp.campaign.downtime import slots
from larp.campaign.downtime.answers import answer_bga, release_answers
from larp.campaign.downtime.bgas import rewrite_draft, take_back
from larp.campaign.downtime.models import Bga
from larp.campaign.downtime.summary import downtime_summary
from larp.campaign.events import services as events
from larp.campaign.events.closing import close_event
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused


def test_closing_grants_each_player_their_slots_once(cast, downtime):
    event, other = downtime.event, cast.character("Second", cast.player)
    outlook = downtime_summary(cast.campaign, cast.ysolde)
    assert (outlook.slots, outlook.closes_on) == (3, cast.campaign.today + timedelta(days=14))

    change_settings(cast.organiser, {"bgas_per_event": 2, "bga_window_days": 5})
    events.open_event(cast.staff, event)
    desk.undo_check_in(cast.staff, event.attendances.get(character=cast.ysolde).uuid)
    desk.check_in(cast.staff, event, cast.player.member, other)
    late = cast.character("Late", cast.referee)
    desk.check_in(cast.staff, event, cast.referee.member, late)
    for _ in range(2):
        close_event(cast.staff, event)
    assert [each.slots.count() for each in (cast.ysolde, other, cast.marrow, late)] == [3, 0, 3, 2]
    assert late.slots.first().closes_on == cast.campaign.today + timedelta(days=5)


def test_a_closed_window_keeps_the_words_until_staff_extend_it(cast, downtime):
    downtime.let_pass(14)
    downtime.send(cast.player, cast.ysolde)
    downtime.let_pass(1)
    body = {"kind": "lore", "text": "Who lit it?"}
    page = browser_of(cast.player).post(cast.url("new-bga", cast.ysolde), body, follow=True)
    assert "kept as a draft. The window closed" in page.text
    draft = Bga.objects.get(state="draft", text="Who lit it?")

    # Staff may still enter what came on paper.
    downtime.send(cast.staff, cast.ysolde)
    slots.extend_window(cast.staff, downtime.event, cast.campaign.today, cast.ysolde)
    assert rewrite_draft(cast.player, draft, {}).state == "sent"
    with refused("window_closed"):
        downtime.send(cast.rival, cast.marrow)
    with refused("no_slot"):
        downtime.send(cast.staff, cast.ysolde)


def test_an_answer_is_unseen_until_its_release_and_notes_for_ever(cast, downtime):
    bga, script = downtime.send(cast.player, cast.ysolde), Script(cast.player)
    browser = browser_of(cast.player)

    def seen():
        pages = [cast.url("sheet", cast.ysolde), cast.url("downtime"), cast.url("bga", bga)]
        return (
            "".join(browser.get(url).text for url in pages) + script.get(cast.url("api-bgas")).text
        )

    answer_bga(cast.staff, bga, {"verdict": "refused", "answer": "NEVER", "notes": "HUSH"})
    before = seen()
    assert [word for word in ("NEVER", "HUSH", "Refused", '"refused"') if word in before] == []
    assert "2 BGAs to send" in before

    downtime.let_pass(60)
    release_answers(cast.staff)
    after = seen()
    assert [word in after for word in ("NEVER", "1 unread answer", "HUSH")] == [True, True, False]
    assert "unread answer" not in seen()
    letters = browser_of(cast.staff).get(cast.url("bga-answers")).text
    assert ("NEVER" in letters, "HUSH" in letters) == (True, False)
    # The slot is back, though the window closed long ago.
    downtime.send(cast.player, cast.ysolde)
    with refused("window_closed"):
        downtime.send(cast.player, cast.ysolde)
    with refused("already_released"):
        downtime.answer(bga)


def test_stale_pages_release_and_answer_nothing_that_they_did_not_show(cast, downtime):
    first, second = (downtime.send(cast.player, cast.ysolde) for _ in range(2))
    downtime.answer(first)
    drawn_at = timezone.now()
    downtime.answer(second)
    assert list(release_answers(cast.staff, drawn_at).bgas.all()) == [first]
    with refused("nothing_to_release"):
        release_answers(cast.staff, drawn_at)

    staff = browser_of(cast.staff)
    opened = form_values(staff.get(cast.url("bga", second)))
    draft = take_back(cast.player, second)
    reply = staff.post(cast.url("bga", second), opened | {"answer": "Granted"})
    assert (reply.status_code, "Granted" in reply.text) == (404, True)
    rewrite_draft(cast.player, draft, {"text": "I seize the throne."})
    reply = staff.post(cast.url("bga", second), opened | {"answer": "Granted"})
    assert (reply.status_code, "Granted" in reply.text) == (409, True)
    assert Bga.objects.get(pk=second.pk).verdict == ""
    # Having seen the new words, they can save.
    assert staff.post(cast.url("bga", second), form_values(reply)).status_code == 302
    assert Bga.objects.get(pk=second.pk).verdict == "accepted"


def test_staff_answer_their_own_only_if_there_are_no_others(cast, downtime):
    own = slots.grant_slots(cast.organiser, cast.character("Sunniva", cast.staff), 1)
    bga, script = downtime.send(cast.staff, own), Script(cast.staff)
    answer_bga(cast.organiser, bga, {"verdict": "accepted", "answer": "SOON", "notes": "HUSH"})
    pages = [cast.url("bga", bga), cast.url("bga-queue"), cast.url("log"), cast.url("api-bgas")]
    seen = "".join(browser_of(cast.staff).get(url).text for url in pages)
    assert ("SOON" in seen, "HUSH" in seen) == (False, False)
    with refused("own_bga"):
        answer_bga(cast.staff, bga, {"notes": ""})

    Member.objects.filter(pk=cast.organiser.member.pk).update(role="referee")
    assert (
        script.patch(cast.url("api-answer-bga", bga), {"answer": "Now"}).json()["notes"] == "HUSH"
    )


def test_a_lesson_takes_one_from_each_side_and_a_teacher_who_knows(cast, downtime):
    dragon, lesson = downtime.formula("DRA"), {"kind": "teach", "partner": cast.ysolde}
    with refused("invalid", "that Marrow knows"):
        downtime.send(cast.staff, cast.marrow, subject=downtime.formula("ROC"), **lesson)
    teaching = downtime.send(cast.rival, cast.marrow, subject=dragon, **lesson)
    with refused("half_a_lesson"):
        downtime.answer(teaching)
    with refused("invalid", "have met"):
        downtime.send(cast.player, cast.ysolde, "learn", partner=cast.marrow, subject=dragon)
    learning = downtime.send(cast.player, cast.ysolde, "learn", partner=cast.marrow)
    downtime.answer(teaching)
    with refused("nothing_to_release"):
        release_answers(cast.staff)

    downtime.answer(learning)
    assert downtime.learned(cast.ysolde) == ["SAL"]
    release_answers(cast.staff)
    assert cast.ysolde.grants.get(formula=dragon).source == "Taught by Marrow"
    assert [downtime_summary(cast.campaign, each).slots for each in (cast.ysolde, cast.marrow)] == [
        2,
        2,
    ]
