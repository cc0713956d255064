"""Whatever goes wrong on the night, a referee can bring a tournament to its end."""

import random
from contextlib import suppress

import pytest

from dueling.duels.models import Duel
from dueling.tournaments import services
from larp.base.refusals import Conflict
from tests.cast import browser_of
from tests.dueling.tournaments.running import Running, names


def mishap(cup, luck):
    with suppress(Conflict):
        arrange = cup.swap if luck.random() < 0.9 else cup.keep_apart
        arrange(luck.sample([str(entry) for entry in cup.state.entries], 2))
    state = cup.state
    games = [each for each in state.pairings if each.black and not each.is_set_aside]
    game, deed = luck.choice(games), luck.random()
    if deed < 0.5:
        for each in (each for each in games if each.is_waiting and luck.random() < 0.8):
            result = luck.choice([*services.RESULTS, "white", "black", "draw"])
            services.enter_result(cup.referee, each, result, "Because")
        cup.pair()
    elif deed < 0.75 and game.duel:
        winner = luck.choice([*names(game), None, None])
        cup.rule(game, winner, "ruling" if winner else luck.choice(["ruling", "void"]))
    elif deed < 0.8:
        services.take_back_award(cup.referee, game)
    elif deed < 0.87:
        cup.withdraw(luck.choice(names(game)))
    elif deed < 0.94:
        cup.enter(luck.choice("ABZ"))
    else:
        cup.pair_again(even_played=luck.random() < 0.5)


@pytest.mark.parametrize(("kind", "seed"), [("round_robin", 1), ("swiss", 2), ("knockout", 3)])
def test_a_tournament_can_be_finished_after_any_mishaps(cast, kind, seed):
    luck = random.Random(seed)
    cup = Running(cast, kind, luck.randint(3, 7 if kind == "knockout" else 5))
    for _ in range(16):
        with suppress(Conflict):
            mishap(cup, luck)
    page = browser_of(cast.referee).get(cast.url("tournament", cup.tournament))
    assert page.status_code == 200
    for _ in range(20):
        with suppress(Conflict):
            cup.pair_again()
        for each in (each for each in cup.state.pairings if each.is_waiting):
            services.enter_result(cup.referee, each, "white")
        if cup.state.status == "finished":
            break
        with suppress(Conflict):
            cup.pair()
    state = cup.state
    assert state.status == "finished"
    assert {each.duel.pk for each in state.pairings if each.duel} == set(
        Duel.objects.values_list("pk", flat=True)
    )
    if kind != "knockout":
        seats = [(game.round, each) for game in cup.division.games for each in game.duelists]
        assert len(seats) == len(set(seats))
