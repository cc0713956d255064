"""People are told, on their sheet, of what others did to it."""

from dueling.challenges import services as challenges
from larp.campaign.demo.outbox import sent_by
from larp.campaign.downtime import projects
from larp.campaign.events import services as events
from larp.campaign.events.days import current_day
from larp.campaign.ledger.stocks import give_item, take_away
from larp.campaign.notices.models import Notice
from larp.campaign.outbox.services import dismiss_refused, receive, record_refused
from tests.cast import Script, browser_of
from tests.pages import press, words


def sheet(cast, viewer=None, character=None):
    return browser_of(viewer or cast.player).get(cast.url("sheet", character or cast.ysolde))


def test_a_notice_stays_until_its_player_clears_it_and_is_then_kept(cast):
    take_away(cast.staff, give_item(cast.staff, cast.ysolde, "Wand"))
    told = "Stan took your Wand out of play."
    assert told in words(sheet(cast))
    assert told not in words(press(sheet(cast), f"Clear all {cast.ysolde.notices.count()}"))
    assert told in words(browser_of(cast.player).get(cast.url("notices", cast.ysolde)))


def test_clearing_leaves_one_that_came_after_the_page_was_read(cast):
    Notice.objects.update(is_read=True)
    give_item(cast.staff, cast.ysolde, "Wand")
    page = sheet(cast)
    give_item(cast.staff, cast.ysolde, "Cup")
    shown = words(press(page, "Clear"))
    assert ("gave you Wand" in shown, "gave you Cup" in shown) == (False, True)


def test_only_its_player_reads_it(cast):
    give_item(cast.staff, cast.ysolde, "Wand")
    assert "gave you" not in words(sheet(cast, cast.organiser))
    for viewer in (cast.player, cast.rival, cast.organiser):
        found = Script(viewer).get(cast.url("api-notices")).json()["results"]
        assert ("Stan gave you Wand." in [n["text"] for n in found]) == (viewer is cast.player)


def test_nobody_is_told_of_their_own_deed_and_an_npc_is_told_nothing(cast):
    for character in (cast.character("Sunniva", cast.staff), cast.character("Pell")):
        give_item(cast.staff, character, "Wand")
        assert not character.notices.exists()


def test_a_player_is_told_what_became_of_a_refused_spend_on_any_later_day(cast):
    event = events.open_event(cast.staff, cast.event())
    day = current_day(cast.campaign)
    first, second = (
        receive(cast.player, sent_by(cast.player, cast.ysolde, "fatigue", amount, day))
        for amount in (21, 22)
    )
    events.start_new_day(cast.staff, event, after=1)
    dismiss_refused(cast.staff, first)
    record_refused(cast.staff, second, 4)
    shown = words(sheet(cast))
    assert "Stan dismissed your spend of 21 Fatigue, so it does not count." in shown
    assert "Stan recorded 4 of your refused spend of 22 Fatigue." in shown


def test_all_who_work_on_a_project_are_told_that_it_is_complete(cast):
    project = projects.start_project(
        cast.player, cast.ysolde, proposal={"name": "Strider", "movement": "C"}
    )
    roc = cast.campaign.formulas.get(code="ROC")
    projects.shape_project(cast.staff, project, {"subject": roc, "length": 3})
    projects.invite(cast.player, project, cast.marrow)
    projects.set_consent(cast.rival, project, cast.marrow, agrees=True)
    projects.add_find(cast.staff, project, cast.ysolde, "A nest", 3)
    assert "The research on the Roc is complete. It is in your grimoire." in words(sheet(cast))
    idler = words(sheet(cast, cast.rival, cast.marrow))
    assert "Your research project is complete. You added nothing to it" in idler
    assert "the Roc" not in idler


def test_a_challenger_is_told_of_a_decline(cast):
    challenges.call_off(cast.rival, challenges.issue(cast.player, cast.ysolde, cast.marrow))
    assert "Marrow declined the challenge between Ysolde and Marrow." in words(sheet(cast))
