"""What a referee's phone may hold, and taking duels on."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.terms import Terms
from dueling.offline import services
from larp.campaign.campaigns.models import AuditRecord
from tests.cast import browser_of
from tests.dueling.offline.phone import Phone
from tests.dueling.tournaments.running import Running
from tests.helpers import race, refused
from tests.pages import press, words


def holdings_text(phone):
    held = phone.held
    del held["csrf_token"]
    return str(held)


def test_a_phone_holds_a_secret_only_while_its_duel_is_taken_on(cast, phone):
    duel = cast.duel("STE@b2")
    assert set(phone.held["formulas"]) == {"WIS", "IMP", "STE", "GOL", "SYL", "GAR"}
    assert phone.held["games"][0]["has_moves"]
    assert "Dragon" not in holdings_text(phone)

    (taken,) = phone.take(duel=duel).json()["taken"]
    assert "DRA" in taken["settings"]["setup"]["black"]["grimoire"]
    assert [line["kind"] for line in taken["log"]] == ["start", "play", "phone"]
    other = Phone(cast, cast.staff)
    assert other.held["games"][0]["taken_by"] == "Remy"
    assert "Dragon" not in holdings_text(other)

    assert phone.client.delete(cast.url("api-hand-back", duel)).status_code == 204
    assert "Dragon" not in holdings_text(phone)
    audited = set(AuditRecord.objects.filter(subject=duel.uuid).values_list("action", flat=True))
    assert audited == {"duel.taken_on", "duel.handed_back"}


def test_the_hands_go_when_the_duel_ends_or_the_referee_becomes_a_rival(cast, phone):
    duel = services.take_on(cast.referee, cast.duel())
    own = duels.start_duel(cast.staff, cast.character("Usher", cast.referee), cast.marrow)
    assert phone.held["taken"] == []
    duels.end_duel(cast.staff, own, 0, "agreement")
    assert len(phone.held["taken"]) == 1
    duels.end_duel(cast.staff, duel, 1, "agreement")
    assert phone.held["taken"] == []


def test_only_one_impartial_referee_takes_a_duel_on(cast, phone):
    own = cast.duel_on(Terms(), cast.character("Usher", cast.organiser), cast.character("Beadle"))
    assert Phone(cast, cast.organiser).take(duel=own).json()["code"] == "own_duel"
    assert phone.take(duel=own).status_code == phone.take(duel=own).status_code == 200
    with refused("taken", "on Remy's phone"):
        services.take_on(cast.staff, own)
    with refused("own_duel"):
        services.hand_back(cast.organiser, own)
    services.hand_back(cast.staff, own)
    services.take_on(cast.staff, own)


def test_of_two_referees_at_once_one_takes_it_on(racing_cast):
    cast = racing_cast
    duel = cast.duel()
    results = race(*(lambda v=v: services.take_on(v, duel) for v in (cast.referee, cast.staff)))
    assert sorted(getattr(each, "code", "done") for each in results) == ["done", "taken"]


def test_the_sites_clock_waits_for_a_duel_on_wood(cast):
    duel = cast.play(cast.duel_on(Terms(clock_seconds=60)), "STE@b2")
    assert duel.flag_at is not None
    assert services.take_on(cast.referee, duel).flag_at is None
    assert cast.play(duel, "STE@b7").flag_at is None
    duel = services.hand_back(cast.referee, duel)
    assert duel.flag_at is None
    assert duels.start_clocks(cast.referee, duel, LoadedDuel(duel).log.number).flag_at is not None


def test_bans_of_secret_formulas_are_only_counted(cast):
    dragon = cast.campaign.formulas.filter(code="DRA")
    dragon.update(type="wyrmkin")
    cup = Running(cast, "swiss", 4, start=False)
    terms = Terms(banned_codes=("DRA", "IMP"), banned_types=("wyrmkin",))
    type(cup.tournament).objects.update(agreed=terms.to_json())
    cup.pair()
    phone = Phone(cast, cast.staff)
    phone.take(pairing=cup.game("A"))
    for game in phone.held["games"]:
        assert (game["terms"]["banned_codes"], game["secret_bans"]) == (["IMP"], 2)
        assert game["words"][-1] == "Banned: Imp, 2 that this phone does not hold"
    for secret in ("wyrmkin", "Dragon", "'DRA'"):
        assert secret not in holdings_text(phone)


def test_one_tap_opens_a_game_and_everyone_sees_where_it_is(cast, cup):
    client, url = browser_of(cast.referee), cast.url("tournament", cup.tournament)
    press(client.get(url), "Open it, and take it onto this phone")
    assert len(cup.waiting()) == 1
    for page in (url, cast.url("boards")):
        assert "On Remy's phone" in words(browser_of(cast.player).get(page))
    press(client.get(url), "Take the round on")
    assert (cup.waiting(), len(Phone(cast).held["taken"])) == ([], 2)
    assert "Take the round on" not in words(client.get(url))


def test_a_round_leaves_out_the_referees_own_game(cast, phone):
    cup = Running(cast, "swiss", 4, players={"A": cast.referee})
    assert len(phone.take(tournament=cup.tournament).json()["taken"]) == 1
    assert cup.game("A").is_waiting
    assert phone.take(tournament=cup.tournament).json()["code"] == "nothing_to_take"
    assert sorted(game["may_referee"] for game in phone.held["games"]) == [False, True]


def test_a_game_on_a_phone_cannot_be_swapped(cast, phone, cup):
    phone.take(pairing=cup.game("A"))
    with refused("cannot_swap", "on Remy's phone"):
        cup.swap("AB")
    services.hand_back(cast.referee, cup.game("A").duel)
    cup.swap("AB")


def test_a_decided_game_cannot_be_taken_on(cast, phone, cup):
    cup.result("A", "white_awarded")
    assert phone.take(pairing=cup.game("A")).json()["code"] == "not_open"
    assert len(phone.held["games"]) == 1
    assert not Duel.objects.exists()


def test_the_holdings_take_no_more_queries_with_more_games(cast, phone, cup):
    def count():
        with CaptureQueriesContext(connection) as queries:
            assert phone.held["taken"]
        return len(queries)

    phone.take(pairing=cup.game("A"))
    phone.board(cup.game("A")).send("STE@b2")
    before = count()
    for name in "EFGH":
        duel = cast.duel("STE@b2", white=cast.character(name))
        phone.take(duel=duel)
        phone.board(duel).send("STE@b2", "done")
    assert count() == before
