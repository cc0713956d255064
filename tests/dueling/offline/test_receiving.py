"""Duels that come back from a phone and count."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.services import clocks
from dueling.duels.terms import Terms
from dueling.ladder.queries import decided_duels, ranks
from dueling.offline.models import PhoneCopy, TakenDuel
from dueling.verification import duel_differences
from larp.base.models import Site
from larp.campaign.formulas.models import Sighting
from tests.dueling.offline.phone import MATE, QUIET, SALAMANDER, Phone, actions_of, wins
from tests.helpers import race, stored_data

ENDGAME = {"pieces": {"e1": "white wizard", "e8": "black wizard", "a2": "white GAR"}}


def test_a_waiting_game_opens_and_counts_in_its_tournament_and_on_the_ladder(cast, phone, cup):
    pairing = cup.game("A")
    receipt = phone.board(pairing).send(*MATE)
    duel = cup.game("A").duel
    assert (receipt["state"], receipt["url"]) == ("counted", cast.url("duel", duel))
    assert "Cup" in receipt["message"]
    assert (duel.status, duel.winner, actions_of(duel)) == ("checkmate", "white", MATE)
    assert cup.points[str(pairing.white)] == 1
    assert ranks(cast.campaign)[duel.white_id] == 1
    assert phone.held["received"] == [receipt]
    assert list(duel_differences(cast.campaign)) == []


def test_a_typed_card_a_set_up_position_and_an_ending_are_all_judged(cast, phone):
    board = phone.new(cast.ysolde, cast.marrow, is_ranked=True)
    board.card("white", "SAL", SALAMANDER | {"name": "Newt", "movement": "cpRmR"})
    board.send("SAL@b2", "done", "done", {"position": ENDGAME}, "a2a7", wins("white"))
    duel = Duel.objects.get()
    assert actions_of(duel) == ["SAL@b2", "done", "done", "position", "a2a7", "resignation"]
    assert (duel.is_ranked, duel.winner) == (True, "white")
    assert Sighting.objects.get(code="SAL").card["name"] == "Salamander"
    assert list(duel_differences(cast.campaign)) == []


def test_a_repeat_or_an_older_revision_changes_nothing(cast, phone):
    board = phone.new(cast.ysolde, cast.marrow)
    first = board.send(*MATE, revision=5)
    before = stored_data()
    assert board.send(*MATE, revision=5) == board.send(*MATE[:3], revision=4) == first
    assert stored_data() == before
    board.phone = Phone(cast, cast.staff)
    assert board.post(*QUIET, revision=6).json()["code"] == "operation_reused"


def test_two_sendings_at_once_make_one_duel(racing_cast):
    cast = racing_cast
    body = Phone(cast).new(cast.ysolde, cast.marrow).request(*MATE)
    clients, url = [Phone(cast).client for _ in "ab"], cast.url("api-offline-duels")
    first, second = race(*(lambda c=c: c.post(url, body).json() for c in clients))
    assert first == second
    assert actions_of(Duel.objects.get()) == MATE


def test_an_unfinished_duel_is_taken_on_and_may_grow_or_shrink(cast, phone):
    board = phone.new(cast.ysolde, cast.marrow)
    receipt = board.send(*QUIET)
    assert [each["duel"] for each in phone.held["taken"]] == [receipt["duel"]]
    for steps in (QUIET[:4], [*QUIET[:4], "b2a4"], MATE, MATE[:-1], MATE):
        assert board.send(*steps)["state"] == "counted"
        assert actions_of(Duel.objects.get()) == steps
    assert not TakenDuel.objects.exists()
    assert list(duel_differences(cast.campaign)) == []


def test_a_move_from_before_it_was_taken_on_can_be_taken_back(cast, phone):
    duel = cast.duel(*QUIET)
    phone.take(duel=duel)
    assert phone.board(duel).send(*QUIET[:-1], "b7a5")["state"] == "counted"
    assert actions_of(duel)[-2:] == ["b2c4", "b7a5"]


def test_a_result_that_was_all_the_phone_had_can_be_taken_back(cast, phone, cup):
    board = phone.board(cup.game("A"))
    board.send(wins("white"))
    assert board.send(ended_at=None)["state"] == "counted"
    assert not Duel.objects.get().is_over
    assert [each["duel"] for each in phone.held["taken"]] == [str(Duel.objects.get().uuid)]
    assert board.dispute()["faults"] == []


@pytest.mark.parametrize("is_paired", [True, False])
def test_after_a_restore_it_counts_once_again(cast, phone, cup, is_paired):
    pairing = cup.game("A")
    with transaction.atomic():
        if is_paired:
            phone.take(pairing=pairing)
        board = phone.board(pairing) if is_paired else phone.new(cast.ysolde, cast.marrow)
        board.body["duel"] = board.send(*MATE)["duel"]
        transaction.set_rollback(True)
    assert phone.held["received"] == []
    for _ in "ab":
        assert board.send(*MATE, revision=1)["state"] == "counted"
    assert actions_of(Duel.objects.get()) == MATE
    assert (cup.game("A").outcome == "white") == is_paired


def test_a_second_referees_like_copy_counts_once(cast, phone, cup):
    boards = [each.board(cup.game("A")) for each in (phone, Phone(cast, cast.staff))]
    assert [board.send(*MATE)["state"] for board in boards] == ["counted"] * 2
    assert actions_of(Duel.objects.get()) == MATE


def test_a_site_that_has_gone_on_from_the_copy_is_left_alone(cast, phone):
    duel = cast.duel(*QUIET)
    assert phone.board(duel).send(*QUIET[:3])["state"] == "counted"
    assert (actions_of(duel), phone.held["taken"]) == (QUIET, [])


def test_the_moves_fill_in_a_result_that_was_reported_first(cast, phone, cup):
    board = phone.board(cup.game("A"))
    cup.result("A", "white")
    assert board.send(*MATE)["state"] == "counted"
    assert actions_of(Duel.objects.get()) == MATE


def test_a_flag_that_fell_on_the_site_gives_way(cast, phone):
    duel = cast.play(cast.duel_on(Terms(clock_seconds=60)), MATE[0])
    board = phone.board(duel)
    Duel.objects.update(flag_at=0)
    clocks.tick()
    assert actions_of(duel)[-1] == "time"
    assert board.send(*MATE)["state"] == "counted"
    assert actions_of(duel) == MATE


def test_a_stake_is_burned_once(cast, phone):
    duel = cast.duel_on(Terms(stake_amount=3))
    board = phone.board(duel)
    for _ in "ab":
        board.send(*MATE)
    assert cast.total("fatigue", cast.marrow) == 3


def test_the_ladder_orders_it_by_when_it_was_played_whatever_the_phones_clock_says(cast, phone):
    tavern = duels.end_duel(cast.referee, cast.duel(), 0, "reported", "white")
    wrong = timezone.now() + timedelta(days=400)

    def send(hours):
        ended = wrong - timedelta(hours=hours)
        times = {"started_at": ended - timedelta(hours=1), "ended_at": ended, "sent_at": wrong}
        return phone.new(cast.ysolde, cast.marrow).send(*MATE, **times)["duel"]

    earlier, unbelievable = send(2), send(24 * 365)
    decided = list(decided_duels(cast.campaign.pk))
    assert [str(each.uuid) for each in decided] == [earlier, str(tavern.uuid), unbelievable]
    assert decided[0].ended_at - decided[0].started_at == timedelta(hours=1)
    assert timedelta(hours=2) <= timezone.now() - decided[0].ended_at < timedelta(hours=3)


def test_a_read_only_site_gives_the_holdings_and_takes_no_duel(cast, phone):
    board = phone.new(cast.ysolde, cast.marrow)
    Site.objects.update(read_only_reason="The game is at camp.")
    assert phone.held["duelists"]
    reply = board.post(*MATE)
    assert (reply.status_code, reply.json()["code"]) == (503, "read_only")
    Site.objects.update(read_only_reason="")
    assert board.send(*MATE)["state"] == "counted"


@pytest.mark.parametrize(
    ("steps", "changes", "field"),
    [
        (["done"] * 1001, {}, "steps"),
        ([], {}, "steps"),
        ([wins("white"), "done"], {}, "steps"),
        ([wins(None)], {}, "winner"),
        ([{"position": {"pieces": 3}}], {}, "steps"),
        ([{"position": ENDGAME}] * 201, {}, "setup"),
        (["done"], {"setup": {"tradition": "arcane"}}, "setup"),
    ],
)
def test_what_no_phone_could_send_is_refused(cast, phone, steps, changes, field):
    reply = phone.new(cast.ysolde, cast.marrow).post(*steps, **changes)
    assert reply.status_code == 400
    assert field in reply.json()["message"]
    assert not PhoneCopy.objects.exists()
    assert not Duel.objects.exists()


def test_a_duel_that_is_handed_back_goes_on_at_the_site(cast, phone):
    duel = cast.duel()
    phone.take(duel=duel)
    board = phone.board(duel)
    board.send(*QUIET)
    phone.client.delete(cast.url("api-hand-back", duel))
    duels.play(cast.player, duel, LoadedDuel(duel).log.number, "c4e5")
    assert board.send(*QUIET)["state"] == "counted"
    assert (actions_of(duel), phone.held["taken"]) == ([*QUIET, "c4e5"], [])
