import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dueling.tournaments.formats import knockout, round_robin, standings, swiss
from dueling.tournaments.formats.colours import Colours
from dueling.tournaments.formats.games import Game, GameOutcome

PLAYED = [GameOutcome.WHITE, GameOutcome.BLACK, GameOutcome.DRAW]
ANY = [
    *PLAYED * 4,
    GameOutcome.WHITE_AWARDED,
    GameOutcome.BLACK_AWARDED,
    GameOutcome.DOUBLE_FORFEIT,
]
SEEDS = st.integers(0, 10**6)


def decided(games, luck, outcomes=PLAYED):
    return [replace(g, outcome=luck.choice(outcomes)) if g.black else g for g in games]


def seated(games):
    return sorted(duelist for game in games for duelist in game.duelists)


def meetings(games):
    return Counter(frozenset(g.duelists) for g in games if g.was_played or not g.black)


def every_round(field):
    """Each way to pair a field, with a bye if it is odd."""
    if len(field) % 2:
        for bye in field:
            for rest in every_round([each for each in field if each != bye]):
                yield [(bye,), *rest]
    elif field:
        for other in field[1:]:
            for rest in every_round([each for each in field[1:] if each != other]):
                yield [(field[0], other), *rest]
    else:
        yield []


@pytest.mark.parametrize("size", range(3, 65))
def test_a_round_robin_table_has_every_pair_once_with_even_colours(size):
    rounds = list(round_robin.table(size))
    pairs = [pair for each in rounds for pair in each]
    assert len(rounds) == size - 1 + size % 2
    assert sorted(tuple(sorted(p)) for p in pairs) == list(combinations(range(1, size + 1), 2))
    assert all(len({d for pair in each for d in pair}) == size // 2 * 2 for each in rounds)
    for duelist in range(1, size + 1):
        had = "".join("wb"[pair.index(duelist)] for pair in pairs if duelist in pair)
        assert abs(had.count("w") - had.count("b")) <= 1
        assert "www" not in had
        assert "bbb" not in had


@settings(max_examples=15, deadline=None)
@given(st.integers(3, 24), SEEDS)
def test_a_round_robin_is_completed_through_late_entries_and_withdrawals(size, seed):
    luck, games, absent, number = random.Random(seed), [], set(), 1
    while paired := round_robin.pair(number, size, absent, games):
        assert len(set(seated(paired))) == 2 * len(paired)
        games += decided(paired, luck)
        if number <= 3:
            size += luck.random() < 0.4
            absent |= {luck.randint(1, size)} if luck.random() < 0.3 else set()
        number += 1
    met = meetings(games)
    assert set(met.values()) == {1}
    everyone = combinations(range(1, size + 1), 2)
    assert all(frozenset(pair) in met for pair in everyone if not absent.issuperset(pair))
    assert number - 1 <= size + 3


def test_a_swiss_opens_with_the_top_half_against_the_bottom():
    games = swiss.pair(1, range(1, 10), [], 4)
    assert [game.duelists for game in games] == [(1, 5), (6, 2), (3, 7), (8, 4), (9,)]


@settings(max_examples=8, deadline=None)
@given(st.integers(12, 62), SEEDS)
def test_a_large_swiss_has_no_repeats_and_even_colours(size, seed):
    luck, games, field = random.Random(seed), [], set(range(1, size + 1))
    rounds = swiss.usual_rounds(size)
    for number in range(1, rounds + 1):
        paired = swiss.pair(number, field, games, rounds)
        assert seated(paired) == sorted(field)
        games += decided(paired, luck, ANY)
        if number < 3:
            field.add(size + number)
        if luck.random() < 0.4:
            field.remove(luck.choice(sorted(field)))
    assert set(meetings(games).values()) == {1}
    assert all(abs(sum(Colours.of(duelist, games).had)) <= 2 for duelist in field)


@settings(max_examples=40, deadline=None)
@given(st.integers(3, 7), SEEDS)
def test_a_small_swiss_has_no_more_second_byes_and_repeats_than_brute_force(size, seed):
    luck, games, field = random.Random(seed), [], list(range(1, size + 1))
    for number in range(1, 9):
        met = meetings(games)

        def faults(pairs, met=met):
            return [sum(met[frozenset(p)] for p in pairs if len(p) == n) for n in (1, 2)]

        paired = swiss.pair(number, field, games, 8)
        assert seated(paired) == field
        assert faults([game.duelists for game in paired]) == min(map(faults, every_round(field)))
        games += decided(paired, luck, ANY)
        if number == 2:
            field.append(size + 1)
        if number == 4:
            field.remove(luck.choice(field))


@pytest.mark.parametrize("size", range(3, 11))
def test_a_small_swiss_never_pairs_itself_into_a_corner(size):
    rounds = size - 1 + size % 2
    for seed in range(6 if size < 9 else 1):
        luck, games = random.Random(seed), []
        for number in range(1, rounds + 1):
            games += decided(swiss.pair(number, range(1, size + 1), games, rounds), luck)
        assert set(meetings(games).values()) == {1}


def test_a_swiss_pairs_like_scores_and_gives_a_latecomer_a_game():
    games = [replace(g, outcome=GameOutcome.WHITE) for g in swiss.pair(1, range(1, 13), [], 4)]
    winners = {game.white for game in games}
    *paired, bye = swiss.pair(2, range(1, 14), games, 4)
    assert all((game.white in winners) == (game.black in winners) for game in paired)
    assert bye.white not in {13, *winners}


@pytest.mark.parametrize("size", range(3, 65))
def test_a_knockout_gives_byes_to_the_best_seeds_and_ends_with_one_unbeaten(size):
    luck, games = random.Random(size), []
    byes = sorted(game.white for game in knockout.pair(size, []) if not game.black)
    assert byes == list(range(1, 2 ** knockout.depth(size) - size + 1))
    while paired := knockout.pair(size, games):
        assert len(set(seated(paired))) == len(seated(paired))
        games += decided(paired, luck, [*PLAYED, GameOutcome.WHITE_AWARDED])
    ties = [tie for ties in knockout.bracket(size, games) for tie in ties]
    losers = [d for tie in ties for d in tie.places if d and d != tie.winner]
    assert sorted([*losers, ties[-1].winner]) == list(range(1, size + 1))
    assert not any(tie.is_miscast for tie in ties)


def test_the_two_best_seeds_meet_last():
    assert knockout.lines(3) == [1, 8, 4, 5, 2, 7, 3, 6]


def test_a_drawn_tie_is_replayed_and_then_a_draw_sends_the_better_seed_through():
    games = []
    while paired := [game for game in knockout.pair(4, games) if game.board == game.round == 1]:
        games.append(replace(paired[0], outcome=GameOutcome.DRAW))
    assert [game.duelists for game in games] == [(1, 4), (4, 1), (4, 1)]
    assert knockout.bracket(4, games)[0][0].winner == 1


def test_a_double_forfeit_gives_the_next_opponent_a_bye():
    games = [Game(1, 1, 1, 4, GameOutcome.DOUBLE_FORFEIT), Game(1, 2, 2, 3, GameOutcome.BLACK)]
    assert knockout.pair(4, games) == [Game.bye(2, 1, 3)]


def test_tie_breaks_are_as_stated():
    games = [
        Game(1, 1, 1, 2, GameOutcome.BLACK),
        Game(1, 2, 3, 4, GameOutcome.DRAW),
        Game.bye(1, 3, 5),
        Game(2, 1, 2, 5, GameOutcome.DRAW),
        Game(2, 2, 3, 1, GameOutcome.BLACK_AWARDED),
        Game(2, 3, 4, None, GameOutcome.BYE),
    ]
    rows = standings.standings(5, games, standings.SWISS)
    assert [(row.duelist, row.points, row.tie_breaks) for row in rows] == [
        (5, 1.5, (3, 2.25, 0)),
        (2, 1.5, (2.5, 1.75, 1)),
        (4, 1.5, (2, 1.75, 0)),
        (1, 1, (2.5, 1, 0)),
        (3, 0.5, (2, 0.75, 0)),
    ]


def test_head_to_head_comes_before_the_seed():
    wins = [(2, 1), (1, 3), (1, 4), (2, 3), (4, 2), (3, 4)]
    games = [Game(1, 1, *pair, GameOutcome.WHITE) for pair in wins]
    rows = standings.standings(4, games, standings.ROUND_ROBIN)
    assert [row.duelist for row in rows] == [2, 1, 3, 4]
