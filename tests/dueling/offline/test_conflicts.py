"""Duels that come back from a phone and cannot count as they are."""

from uuid import uuid4

import pytest

from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.offline import services
from dueling.offline.choices import Dispute
from dueling.offline.models import PhoneCopy
from dueling.offline.services import receiving
from dueling.tournaments import services as tournaments
from dueling.verification import duel_differences
from larp.campaign.characters.models import Character
from larp.campaign.formulas.models import Sighting
from larp.campaign.merging.queries import plan_merge
from larp.campaign.merging.services import merge
from tests.cast import browser_of
from tests.dueling.offline.phone import MATE, QUIET, SALAMANDER, Phone, actions_of, wins
from tests.helpers import race, stored_data
from tests.pages import press, words

DRAGON = {"name": "Wyrm", "movement": "Q", "cost": 9, "limit": 1}
NOT_GAME_DATA = ("PhoneCopy", "AuditRecord", "Change", "AccessKey")


def game_data():
    return {name: rows for name, rows in stored_data().items() if not name.endswith(NOT_GAME_DATA)}


def conflict(board, *steps, **changes):
    """Send it, and check that it is kept whole and changes nothing else."""
    before = game_data()
    assert board.send(*steps, **changes)["state"] == "conflict"
    assert game_data() == before
    assert len(PhoneCopy.objects.get(uuid=board.id).sent.steps) == len(steps)
    return board


@pytest.fixture
def diverged(cast, phone):
    duel = cast.duel("STE@b2")
    phone.take(duel=duel)
    board = phone.board(duel)
    cast.play(duel, "DRA@b7")
    return duel, conflict(board, *MATE)


def test_the_page_shows_both_sides_and_the_phones_can_be_used(cast, diverged):
    duel, board = diverged
    assert (board.faults, board.choices) == (["other_moves"], ["phone", "site", "friendly", "rule"])
    page = browser_of(cast.referee).get(cast.url("phone-copy", board.id))
    for said in ("differ from action 2", "Dragon", "White wins by checkmate", "back 1 action"):
        assert said in words(page)
    assert page.text.count('class="board diagram"') == 2
    assert "Counted" in words(press(page, "Use the phone's"))
    assert actions_of(duel) == MATE
    assert list(duel_differences(cast.campaign)) == []


def test_keeping_the_sites_keeps_the_copy_too_and_frees_the_duel(cast, phone, diverged):
    duel, board = diverged
    assert board.settle("site").json()["state"] == "settled"
    assert board.send(*MATE, revision=1)["state"] == "settled"
    assert (actions_of(duel), phone.held["taken"]) == (["STE@b2", "DRA@b7"], [])
    assert len(board.dispute()["phone"]["steps"]) == len(MATE)
    assert board.settle("phone").json()["code"] == "already_settled"


def test_a_ruling_needs_a_result_and_a_reason(cast, diverged):
    duel, board = diverged
    page = browser_of(cast.referee).get(cast.url("phone-copy", board.id))
    assert "Say who wins" in words(press(page, "Give a ruling", reason="Heard both"))
    assert "needs a reason" in words(press(page, "Give a ruling", verdict="black"))
    press(page, "Give a ruling", verdict="black", reason="Heard both")
    duel.refresh_from_db()
    assert (duel.status, duel.winner) == ("ruling", "black")


def test_a_choice_from_an_older_page_is_refused(cast, diverged):
    duel, board = diverged
    version = board.dispute()["version"]
    cast.play(duel, "done")
    assert board.settle("phone", version=version).json()["code"] == "stale"


def test_of_two_referees_at_once_one_settles_it(racing_cast):
    cast = racing_cast
    board = Phone(cast).new(cast.ysolde, cast.marrow).card("white", "DRA", DRAGON)
    board.send("DRA@b2", wins("white"))
    copy = PhoneCopy.objects.get()
    version = Dispute(cast.referee, copy).version
    referees = cast.referee, cast.staff
    results = race(*(lambda v=v: services.settle(v, copy, version, "friendly") for v in referees))
    assert sorted(getattr(each, "code", "done") for each in results) == ["already_settled", "done"]
    assert Duel.objects.count() == 1


def test_what_the_site_took_back_is_not_played_again(cast, phone):
    duel = cast.duel(*QUIET)
    phone.take(duel=duel)
    board = phone.board(duel)
    duels.take_back(cast.staff, duel, LoadedDuel(duel).log.number)
    assert conflict(board, *QUIET, "c4e5").faults == ["other_moves"]


def test_a_second_referees_other_result(cast, phone, cup):
    first, second = (each.board(cup.game("A")) for each in (phone, Phone(cast, cast.staff)))
    first.send(*QUIET, wins("white"))
    assert conflict(second, *QUIET, wins("black")).faults == ["other_result"]
    second.settle("phone")
    assert cup.game("A").outcome == "black"


@pytest.mark.parametrize("had_opened", [False, True])
def test_a_forfeit_is_taken_back_only_by_choice(cast, phone, cup, had_opened):
    if had_opened:
        phone.take(pairing=cup.game("A"))
    board = phone.board(cup.game("A"))
    cup.result("A", "black_awarded", "Asleep")
    assert conflict(board, *MATE).faults[0] == "forfeited"
    assert "The award is taken back" in board.dispute()["choices"][0]["effects"]
    board.settle("phone")
    assert (cup.game("A").outcome, cup.game("A").award) == ("white", "")


def test_a_game_that_was_set_aside_can_count_as_its_successor(cast, phone, cup):
    board = phone.board(cup.game("A"))
    cup.swap("AB")
    conflict(board, *MATE)
    assert (board.faults, board.choices) == (["set_aside"], ["site", "friendly"])
    cup.swap("AB")
    assert board.settle("game").json()["state"] == "counted"
    assert cup.game("A").outcome == "white"


def test_a_game_of_a_stopped_tournament_is_kept_as_a_friendly_record(cast, phone, cup):
    board = phone.board(cup.game("A"))
    tournaments.stop(cast.referee, cup.tournament)
    assert (conflict(board, *MATE).faults, board.choices) == (["called_off"], ["site", "friendly"])
    board.settle("friendly")
    duel = Duel.objects.get()
    assert (actions_of(duel), duel.is_ranked, cup.game("A").duel) == (MATE, False, None)


@pytest.mark.parametrize(("choice", "outcome"), [("game", "white"), ("phone", "pending")])
def test_a_new_duel_of_two_who_are_paired_is_asked_about(cast, phone, cup, choice, outcome):
    pair = cup.game("A").characters
    assert phone.new(*pair).send(*MATE, is_separate=True)["state"] == "counted"
    board = conflict(phone.new(*pair), *MATE)
    assert board.faults == ["which_game"]
    board.settle(choice)
    assert (cup.game("A").outcome, Duel.objects.count()) == (outcome, 2)


def test_with_the_colours_reversed_a_ruling_goes_to_the_right_duelist(cast, phone, cup):
    board = conflict(phone.new(*reversed(cup.game("A").characters)), *MATE)
    assert "game" not in board.choices
    board.settle("rule", verdict="white", reason="Colours were swapped")
    assert cup.game("A").outcome == "black"


def test_a_game_that_a_restore_lost(cast, phone):
    board = conflict(phone.new(cast.ysolde, cast.marrow), *MATE, pairing=uuid4())
    assert board.faults == ["game_lost"]
    assert board.settle("phone").json()["state"] == "counted"


def test_a_duelist_who_has_died_since(cast, phone):
    board = phone.new(cast.ysolde, cast.marrow)
    Character.objects.filter(pk=cast.marrow.pk).update(status="dead")
    assert conflict(board, *MATE).faults == ["absent"]
    assert board.settle("phone").json()["state"] == "counted"


def test_a_duelist_who_was_merged_is_named_by_a_referee(cast, phone):
    twin = cast.character("Ysolda", cast.player)
    early, late = (phone.new(twin, cast.marrow) for _ in "ab")
    conflict(early.card("white", "SAL", SALAMANDER), "SAL@b2", wins("white"))
    merge(cast.staff, cast.ysolde, twin, plan_merge(cast.staff, cast.ysolde, twin).fingerprint)
    assert early.settle("phone").json()["state"] == "counted"

    assert (conflict(late, *MATE[:2]).faults, late.choices) == (["no_such_duelist"], ["site"])
    page = browser_of(cast.referee).get(cast.url("phone-copy", late.id))
    button = "Count it for them, if nothing else is amiss"
    assert "both sides" in words(press(page, button, white=cast.marrow.uuid))
    press(page, button, white=cast.ysolde.uuid)
    assert late.send(*MATE)["state"] == "counted"
    assert [each.white for each in Duel.objects.all()] == [cast.ysolde] * 2


def test_another_budget_can_be_overruled_only_if_the_real_one_suffices(cast, phone):
    modest, lavish = (phone.new(cast.ysolde, cast.marrow) for _ in "ab")
    for board in (modest, lavish):
        board.body["setup"]["white"]["pool"] = 40
    assert (conflict(modest, *MATE).faults, modest.choices[0]) == (["other_budget"], "phone")
    conflict(lavish, "GAR@a2", "done", "GAR@b2", "STE@c2")
    assert (lavish.faults, lavish.choices[0]) == (["other_budget", "illegal"], "site")


def test_a_mate_that_the_real_hand_could_block(cast, phone):
    pieces = {"a1": "white wizard", "h8": "black wizard", "a7": "white GAR", "b1": "white GAR"}
    board = phone.new(cast.ysolde, cast.marrow, "running")
    board.body["setup"]["black"]["pool"] = 0
    conflict(board, {"position": {"pieces": pieces}}, "b1b8")
    assert board.faults[-1] == "other_ending"


def test_a_card_that_was_typed_wrongly_is_shown_without_the_real_one(cast, phone):
    board = phone.new(cast.marrow, cast.ysolde).card("white", "DRA", DRAGON | {"movement": "QN"})
    conflict(board, "DRA@b2", "done", "done", "b2c4")
    assert board.faults == ["card_differs", "illegal"]
    page = words(browser_of(cast.referee).get(cast.url("phone-copy", board.id)))
    assert "DRA has another movement and cost on the site" in page
    assert "Wyrm (DRA) · cost 9" in page
    assert "Dragon" not in page + str(board.dispute())

    assert conflict(board, "DRA@b2", "done", "done", "b2b4").faults == ["card_differs"]
    assert board.settle("phone").json()["state"] == "counted"


def test_a_card_that_is_corrected_on_the_phone_ends_its_conflict(cast, phone):
    board = conflict(phone.new(cast.marrow, cast.ysolde).card("white", "DRA", DRAGON), "DRA@b2")
    board.card("white", "DRA", DRAGON | {"cost": 19})
    assert board.send("DRA@b2", revision=1)["state"] == "counted"


def test_a_formula_that_is_lacking_reads_the_same_whether_or_not_it_exists(cast, phone):
    def fault(code):
        board = phone.new(cast.ysolde, cast.marrow).card("white", code, DRAGON)
        conflict(board, f"{code}@b2", wins("white"))
        assert board.choices == ["site", "friendly", "rule"]
        board.settle("friendly")
        assert Sighting.objects.get(code=code).formula is None
        return board

    for code in ("DRA", "ZZZ"):
        page = browser_of(cast.referee).get(cast.url("phone-copy", fault(code).id))
        assert "Dragon" not in page.text
        assert "#dragon" not in page.text


def test_a_friendly_record_goes_on_and_is_replaced_if_it_must_be(cast, phone):
    board = phone.new(cast.ysolde, cast.marrow).card("white", "ZZZ", DRAGON)
    conflict(board, "ZZZ@b2").settle("friendly")
    assert board.send("ZZZ@b2", "done")["state"] == "counted"
    conflict(board.card("white", "YYY", DRAGON), "ZZZ@b2", "done", "YYY@c2").settle("friendly")
    assert [duel.status for duel in Duel.objects.order_by("pk")] == ["void", "muster"]


def test_a_partial_referee_learns_nothing_from_a_guess_and_another_settles_it(cast, phone):
    usher, real = cast.character("Usher", cast.referee), DRAGON | {"cost": 19}
    answers = set()
    for code, card in (("BEH", DRAGON), ("DRA", DRAGON), ("DRA", real)):
        board = phone.new(cast.marrow, usher).card("white", code, card)
        receipt = board.send(f"{code}@b2", wins("white"))
        page = browser_of(cast.referee).get(receipt["url"])
        assert "another referee can settle it" in words(page)
        assert "Wyrm" not in page.text
        answers.add((receipt["state"], receipt["message"], board.dispute()["code"]))
    assert answers == {
        ("conflict", "Not counted yet. Another referee must look at it.", "own_duel")
    }
    assert board.settle("phone", Phone(cast, cast.staff)).json()["state"] == "counted"


def test_naming_other_duelists_opens_no_duel_of_ones_own(cast, phone):
    own = duels.start_duel(cast.staff, cast.character("Usher", cast.referee), cast.marrow)
    board = phone.new(cast.ysolde, cast.character("Beadle")).card("black", "DRA", DRAGON)
    conflict(board, "done", "DRA@b7", duel=own.uuid)
    assert (board.faults, board.choices) == (["other_duelists"], ["site", "friendly"])
    assert "Dragon" not in browser_of(cast.referee).get(cast.url("phone-copy", board.id)).text


def test_conflicts_are_called_out_until_they_are_settled(cast, diverged):
    _, board = diverged
    event, notice = cast.event(), "1 duel from a phone needs a referee"
    referee, staff = browser_of(cast.referee), browser_of(cast.staff)

    def ends():
        return staff.get(cast.url("api-close-event", event)).json()["phone_conflicts"]

    assert notice in words(referee.get(cast.url("boards")))
    assert notice not in words(browser_of(cast.player).get(cast.url("boards")))
    assert "The site has other moves" in words(referee.get(cast.url("phone-duels")))
    assert ends() == [str(board.id)]
    board.settle("site")
    assert notice not in words(referee.get(cast.url("boards")))
    assert ends() == []


def test_one_referee_cannot_fill_the_site_with_conflicts(cast, phone, diverged, monkeypatch):
    monkeypatch.setattr(receiving, "MOST_CONFLICTS", 1)
    board = phone.new(cast.ysolde, cast.marrow)
    assert board.post(*MATE, pairing=uuid4()).json()["code"] == "too_many_conflicts"
    assert board.send(*MATE)["state"] == "counted"
    assert diverged[1].send(*MATE[:4])["state"] == "conflict"
