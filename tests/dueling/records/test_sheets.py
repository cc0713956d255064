import pytest

from dueling.duels import services
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.services.clocks import _call_flag
from dueling.duels.terms import Terms
from dueling.records.score_sheets import Paper, enter_duel, enter_sheet
from dueling.table.kinds import PLAY
from larp.base.transactions import writing
from larp.campaign.matches import uptime
from tests.cast import Script, browser_of
from tests.helpers import form_values, refused, stored_data


def actions(duel):
    return [each.data["action"] for each in LoadedDuel(duel).log.standing if each.kind == PLAY]


def enter(cast, terms=None, **paper):
    return enter_duel(cast.referee, cast.ysolde, cast.marrow, terms or Terms(), Paper(**paper))


def test_a_result_alone(cast):
    duel = enter(cast, Terms(is_ranked=True), result="black")
    assert (duel.status, duel.winner, duel.is_ranked) == ("reported", "black", True)
    with refused("invalid", "nothing new"):
        enter(cast)


def test_the_muster_is_dealt_out_from_its_two_tables(cast):
    duel = enter(
        cast,
        white_summons="1 steed @ B2 5 15",
        black_summons="dragon @ d7\r\nimp@a7\r\nwisp@b7\r\ndone",
        moves="1. E1-E2 e8 x e7 0-1",
        result="black_by_resignation",
    )
    assert " ".join(actions(duel)) == "STE@b2 DRA@d7 done IMP@a7 WIS@b7 done e1e2 e8e7"
    assert (duel.status, duel.winner) == ("resignation", "black")


def test_a_result_must_agree_with_the_moves(cast):
    repeated = "done done " + "e1e2 e8e7 e2e1 e7e8 " * 2
    assert enter(cast, moves=repeated, result="draw").status == "repetition"
    before = stored_data()
    with refused("invalid", "Drawn by repetition"):
        enter(cast, moves=repeated, result="white")
    with refused("invalid", "another result"):
        enter(cast, moves="done done 1-0", result="black")
    with refused("invalid", "no muster"):
        enter(cast, Terms(tradition="running"), white_summons="STE@a1")
    assert stored_data() == before


def test_the_first_illegal_move_is_shown_and_the_legal_part_can_be_kept(cast):
    client, url = browser_of(cast.referee), cast.url("enter-duel") + "?way=sheet"
    moves = "\n1. done done\n2. e1e2 e8e5 <b>\n3. e2e9"
    seats = {"white": f"{cast.ysolde.uuid} bones", "black": f"{cast.marrow.uuid} bones"}
    form = form_values(client.get(url)) | seats | {"moves": moves, "result": "white"}
    before = stored_data()
    page = client.post(url, form)
    assert (page.status_code, stored_data()) == (422, before)
    assert page.context["fault"].heading == 'Move 2 for Black, "e8e5" on line 3'
    assert page.context["fault"].position["pieces"]["e2"] == "white wizard"
    assert form_values(page)["moves"] == moves
    assert 'name="keep" value="3"' in page.text
    assert client.post(url, form | {"keep": 2}).status_code == 422
    assert client.post(url, form | {"keep": 3}).status_code == 302
    duel = Duel.objects.get()
    assert (actions(duel), duel.status) == (["done", "done", "e1e2"], "playing")


def test_a_whole_sheet_is_checked_against_what_is_stored(cast):
    duel = cast.duel("STE@b2", "done")
    with refused("differs", "The duel has STE@b2 here"):
        enter_sheet(cast.referee, duel, 2, Paper(moves="STE@c2 done done", keep=0))
    with refused("invalid", "stops after 1"):
        enter_sheet(cast.referee, duel, 2, Paper(moves="STE@b2"))
    enter_sheet(cast.referee, duel, 2, Paper(moves="steed@b2 done done"))
    with refused("stale"):
        enter_sheet(cast.referee, duel, 2, Paper(moves="e1e2"), from_start=False)
    enter_sheet(cast.referee, duel, 3, Paper(moves="7. e1e2"), from_start=False)
    assert actions(duel) == ["STE@b2", "done", "done", "e1e2"]


def test_a_chess_players_sheet_is_counted_in_actions(cast):
    duel = cast.duel("STE@b2", "done", "done", "e1e2")
    moves = "1. N@b2 done 2. done\n1. e1 e2 a6\n2. h3 a6 a5\n3. Nc4 h4"
    with refused(
        "cannot_reach", 'Move 3 for Black, "h4" on line 4: No pawn can reach h4'
    ) as caught:
        enter_sheet(cast.referee, duel, 4, Paper(moves=moves))
    assert (caught.value.index, caught.value.keepable, len(actions(duel))) == (8, 4, 4)
    enter_sheet(cast.referee, duel, 4, Paper(moves=moves, keep=8))
    assert actions(duel)[3:] == ["e1e2", "a8a6", "h1h3", "a6a5", "b2c4"]


def test_a_sheet_may_call_a_summon_by_its_stand_in(cast):
    assert actions(enter(cast, white_summons="imp@a2", moves="Bb3 Kd7"))[3:] == ["a2b3", "e8d7"]


def test_a_sheet_of_too_many_actions_is_refused(cast):
    with refused("invalid", "at most 1,000"):
        enter(cast, moves="e1 e2 " * 1001)


def test_typing_in_charges_no_clock_and_lifts_a_flag(cast, monkeypatch):
    for has_flagged in (False, True):
        duel = cast.play(cast.duel_on(Terms(clock_seconds=60, increment_seconds=5)), "done")
        later = uptime.read() + 10**7
        with monkeypatch.context() as patch:
            patch.setattr(uptime, "tick", lambda later=later: later)
            if has_flagged:
                with writing():
                    _call_flag(LoadedDuel(duel), later)
            after = LoadedDuel(duel).log.number
            duel = enter_sheet(cast.referee, duel, after, Paper(moves="done done e1e2"))
        assert (duel.status, duel.in_recess, duel.flag_at) == ("playing", True, None)
        assert LoadedDuel(duel).proceedings.clock.left == {"white": 60_000, "black": 60_000}


def test_a_finished_duel_takes_no_sheet(cast):
    duel = services.end_duel(cast.referee, cast.duel(), 0, "agreement")
    with refused("duel_over"):
        enter_sheet(cast.referee, duel, 1, Paper(moves="done"))


def test_the_api_says_where_a_sheet_fails(cast):
    body = {"white": cast.ysolde.uuid, "black": cast.marrow.uuid, "moves": "done done e1e3"}
    script, url = Script(cast.referee), cast.url("api-enter-duel")
    reply = script.post(url, body).json()
    assert (reply["code"], reply["index"], reply["squares"]) == ("cannot_reach", 2, ["e1", "e3"])
    assert script.post(url, body | {"keep": 2, "is_ranked": True}).json()["is_ranked"]


@pytest.mark.parametrize(
    ("words", "chosen", "status", "winner"),
    [
        ("1:0", "", "reported", "white"),
        ("0:1", "", "reported", "black"),
        ("White resigns", "", "resignation", "black"),
        ("Black resigns. 1-0", "white", "resignation", "white"),
        ("Draw agreed", "", "agreement", ""),
    ],
)
def test_the_last_words_of_a_sheet_are_its_result(cast, words, chosen, status, winner):
    client, url = browser_of(cast.referee), cast.url("enter-duel") + "?way=sheet"
    seats = {"white": f"{cast.ysolde.uuid} bones", "black": f"{cast.marrow.uuid} bones"}
    typed = {"moves": f"1. done done 2. e1e2 {words}", "result": chosen}
    client.post(url, form_values(client.get(url)) | seats | typed)
    assert Duel.objects.values_list("status", "winner").get() == (status, winner)


def test_a_resignation_is_not_stored_as_a_loss_on_time(cast):
    with refused("invalid", "another result"):
        enter(cast, moves="done done Black resigns", result="white_by_time")
