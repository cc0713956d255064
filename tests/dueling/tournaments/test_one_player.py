"""Nobody meets themself in a game that counts."""

import pytest

from dueling.challenges import services as challenges
from dueling.duels import services as duels
from dueling.duels.models import Duel
from dueling.duels.terms import Terms
from dueling.ladder.queries import ranks
from dueling.tournaments import services
from larp.campaign.characters.roster import edit_character
from tests.cast import browser_of
from tests.dueling.tournaments.running import Running, names
from tests.helpers import refused


def give(cast, *characters):
    for character in characters:
        edit_character(cast.staff, character, {"player": cast.player.member})


def page(cast, cup, route="tournament"):
    return browser_of(cast.referee).get(cast.url(route, cup.tournament)).text


def test_a_player_s_second_entry_is_refused(cast):
    cup, second = Running(cast, "swiss", 3, start=False), cast.character("Second", cast.player)
    url, client = cast.url("enter-tournament", cup.tournament), browser_of(cast.player)
    assert client.post(url, {"characters": [cast.ysolde.uuid, second.uuid]}).status_code == 409
    assert len(cup.state.entries) == 3
    client.post(url, {"characters": [cast.ysolde.uuid]})
    assert "Ysolde has the same player" in client.post(url, {"characters": [second.uuid]}).text
    assert "Second" not in client.get(cast.url("tournament", cup.tournament)).text


def test_every_second_entry_is_named_at_once(cast):
    cup = Running(cast, "swiss", 3, start=False, players={"A": cast.player, "B": cast.rival})
    with refused("one_player", "Ysolde.*Marrow"):
        services.enter(cast.referee, cup.tournament, [cast.ysolde, cast.marrow])


def test_another_character_may_replace_one_who_left_and_bars_their_return(cast):
    cup = Running(cast, "swiss", 4, players={"A": cast.player})
    cup.withdraw("A")
    services.enter(cast.referee, cup.tournament, [cast.ysolde])
    with refused("one_player"):
        cup.enter("A")


def test_a_tournament_does_not_start_with_two_of_one_player(cast):
    cup = Running(cast, "swiss", 4, start=False)
    give(cast, cup.characters["A"], cup.characters["C"])
    assert "One player has A and C" in page(cast, cup)
    with refused("one_player"):
        cup.pair()
    cup.withdraw("C")
    cup.pair()


def test_a_swiss_under_way_keeps_them_apart(cast):
    cup = Running(cast, "swiss", 6)
    give(cast, cup.characters["A"], cup.characters["B"])
    cup.play_out()
    assert not {"AB", "BA"} & set(map(names, cup.state.pairings))


@pytest.mark.parametrize("kind", ["round_robin", "knockout"])
def test_a_game_that_they_cannot_avoid_waits_for_a_forfeit(cast, kind):
    cup = Running(cast, kind, 4, terms=Terms(is_ranked=True))
    give(cast, cup.characters["A"], cup.characters["D"])
    assert page(cast, cup).count("White won") == 1
    assert "One player has both" in page(cast, cup)
    services.waive_games(cast.referee, cup.tournament, cup.state.version, "It is late")
    with refused("cannot_be_played"):
        cup.win("A")
    cup.result("A", "white_awarded")
    assert Duel.objects.count() == 1


def test_a_challenge_does_not_open_once_one_player_has_both(cast):
    challenge = challenges.record(cast.referee, cast.ysolde, cast.marrow, Terms(is_ranked=True))
    give(cast, cast.marrow)
    with refused("cannot_be_played", "One player has both"):
        challenges.waive(cast.referee, challenge, "It is late")


def test_a_ranked_result_is_not_entered_between_two_of_one_player(cast):
    give(cast, cast.marrow)
    form = {
        "way": "result",
        "white": cast.ysolde.uuid,
        "black": cast.marrow.uuid,
        "result": "white",
    }
    client, url = browser_of(cast.referee), cast.url("enter-duel")
    assert "cannot be ranked" in client.post(url, form | {"is_ranked": "on"}).text
    assert client.post(url, form).status_code == 302


def test_a_duel_that_ends_in_one_player_s_hands_is_not_ranked(cast):
    duel = cast.duel_on(Terms(is_ranked=True))
    give(cast, cast.marrow)
    assert not duels.resign(cast.player, duel, 0, "black").is_ranked
    assert ranks(cast.campaign) == {}
