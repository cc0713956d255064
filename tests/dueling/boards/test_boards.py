import random
import re
from datetime import timedelta

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from dueling.duels import services
from dueling.duels.boards import glances
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.services.moves import call_stamp
from dueling.duels.terms import Terms
from larp.campaign.matches import uptime
from larp.campaign.matches.models import Action
from larp.campaign.people import displays, keys
from tests.cast import Script, browser_of
from tests.effort import rows_loaded


def screen_of(cast):
    screen = Client()
    screen.post("/display/", {"secret": keys.secret_of(displays.issue_display(cast.staff))})
    return screen


def test_a_glance_agrees_with_the_whole_log_through_take_backs_and_asides(cast, monkeypatch):
    monkeypatch.setattr(uptime, "read", lambda: 10**5)
    duel, rng = cast.duel_on(Terms(tradition="running", clock_seconds=600)), random.Random(3)
    cast.duel("done", "done")
    steps = "play play play undo call undo play play undo undo drop undo play"
    for step in steps.split():
        game = LoadedDuel(duel)
        if step == "play":
            cast.play(duel, rng.choice(sorted(map(str, game.resume().legal_actions()))))
        elif step == "undo":
            services.take_back(cast.referee, duel, game.log.number)
        else:
            (services.call_referee if step == "call" else services.drop_call)(cast.player, duel)
        glance, game = glances(cast.campaign)[0], LoadedDuel(duel)
        assert (glance.now, glance.proceedings) == (game.now, game.proceedings), step


def test_boards_take_three_queries_and_load_only_the_ends_of_logs(cast, monkeypatch):
    for _ in range(3):
        cast.duel("done", "done", "a1a2", "a8a7")
    loaded, load = [], Action.from_db
    monkeypatch.setattr(Action, "from_db", lambda *row: loaded.append(row) or load(*row))
    with CaptureQueriesContext(connection) as queries:
        assert len(glances(cast.campaign)) == 3
    assert (len(queries), len(loaded)) == (3, 3)


def test_no_page_asks_more_queries_for_more_boards_and_calls(cast):
    referee, counts = browser_of(cast.referee), []
    visits = [(referee, cast.url(name)) for name in ("boards", "api-boards")]
    visits.append((screen_of(cast), "/display/boards/"))
    referee.get(cast.url("boards"))
    for more in (1, 3):
        for _ in range(more):
            services.call_referee(cast.player, cast.duel("SAL@a2"))
            services.resign(cast.player, cast.duel_on(Terms(is_ranked=True)), 0)
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(url).status_code for client, url in visits} == {200}
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_board_shows_the_turn_the_last_move_check_clocks_and_a_recess(cast):
    duel = cast.duel_on(Terms(tradition="running", clock_seconds=600))
    cast.play(duel, "e2e4", "d7d5", "SYL@f1", "a7a6", "f1b5")
    client = browser_of(cast.rival)
    page = client.get(cast.url("boards")).text
    assert "Check! Black to move." in page
    marks = re.findall(r'class="cell \w+ (\w+)"', page)
    assert sorted(marks) == ["check", "last", "last"]
    assert re.search(r'to-act">\s*<span class="unseen">black:</span><bdi>Marrow', page)
    assert re.findall(r'data-counts="(\w*)"', page) == ["down", ""]
    services.set_recess(cast.referee, duel, 5, True)
    page = client.get(cast.url("boards")).text
    assert "In recess." in page
    assert re.findall(r'data-counts="(\w*)"', page) == ["", ""]


def test_calls_are_listed_for_referees_longest_first_even_on_a_finished_duel(cast):
    running, finished = cast.duel(), cast.duel()
    services.resign(cast.player, finished, 0)
    services.call_referee(cast.player, running, reason="A piece fell")
    services.call_referee(cast.rival, finished, reason="That was not mate")
    Duel.objects.filter(pk=finished.pk).update(called_at=timezone.now() - timedelta(minutes=3))
    page = browser_of(cast.referee).get(cast.url("boards"))
    assert [call["caller"].name for call in page.context["calls"]] == ["Marrow", "Ysolde"]
    assert re.search(r"That was not mate.*?>3:\d\d<.*A piece fell", page.text, re.DOTALL)
    assert len(page.context["cards"]) == 1
    assert "Answer the call" not in browser_of(cast.player).get(cast.url("boards")).text
    boards = Script(cast.player).get(cast.url("api-boards")).json()["results"]
    assert [board["call"]["by"] for board in boards] == ["white", "black"]


def test_a_stale_button_answers_no_later_call(cast):
    duel, client = cast.duel(), browser_of(cast.referee)
    button = cast.url("answer-call", duel, call_stamp(services.call_referee(cast.player, duel)))
    assert client.post(button).url == cast.url("duel", duel)
    assert LoadedDuel(duel).proceedings.call is None
    services.call_referee(cast.rival, duel)
    assert "answered or withdrawn already" in client.post(button, follow=True).text
    assert LoadedDuel(duel).proceedings.call.by == "black"


def test_a_referee_does_not_answer_the_call_in_their_own_duel(cast):
    duel = services.start_duel(cast.staff, cast.character("Sunniva", cast.referee), cast.marrow)
    stamp, client = call_stamp(services.call_referee(cast.rival, duel)), browser_of(cast.referee)
    page = client.post(cast.url("answer-call", duel, stamp), follow=True).text
    assert "someone else must referee" in page
    assert "another referee must answer" in page


def test_the_tavern_shows_boards_ladder_and_results_but_no_secret(cast):
    services.resign(cast.rival, cast.duel_on(Terms(is_ranked=True)), 0)
    cast.character("The Warden")
    duel = cast.duel("SAL@a2")
    services.call_referee(cast.player, duel, reason="Riley is cheating")
    dragon, screen = cast.campaign.formulas.get(code="DRA"), screen_of(cast)
    page = screen.get("/display/boards/").text
    assert all(words in page for words in ("Salamander on a2", "1605", "beat <bdi>Marrow"))
    secrets = ("Dragon", dragon.icon, "The Warden", "Riley", "/c/camp/")
    assert [secret for secret in secrets if secret in page] == []
    cast.play(duel, "DRA@a7")
    assert dragon.icon in screen.get("/display/boards/").text


def test_the_api_works_out_only_the_boards_on_its_page(cast):
    duels, script = [cast.duel() for _ in range(3)], Script(cast.player)
    with rows_loaded() as loaded:
        page = script.get(cast.url("api-boards"), {"page": 2, "page_size": 1}).json()
    assert [board["duel"]["id"] for board in page["results"]] == [str(duels[1].uuid)]
    assert (page["count"], loaded["Duel"]) == (3, 1)
