import pytest

from larp.arena.rules import movement
from larp.arena.rules.boards import boards, open_board
from larp.arena.rules.hexes import CENTRE, cells_within, distance
from larp.arena.rules.settings import Settings
from tests.arena.rules.sparring import PIP, USUAL, do, dots, fight, move, refused

every_board = pytest.mark.parametrize("board", boards(USUAL).values(), ids=lambda each: each.key)
RING = [cell for cell in cells_within(1) if cell != CENTRE]


def test_the_usual_board_has_91_cells_and_two_home_rows():
    board = boards(USUAL)["open"]
    assert len(board.cells) == 91
    assert [{r for _, r in board.home(side)} for side in (0, 1)] == [{4, 5}, {-4, -5}]
    assert len(boards(Settings(board_radius=9))["open"].cells) == 271
    assert len(open_board(2, 1).home(0)) == 3


@every_board
def test_a_board_is_the_same_from_both_ends_with_clear_homes_and_hill(board):
    assert {(-q, -r) for q, r in board.obstacles} == board.blocked <= set(board.cells)
    assert board.blocked.isdisjoint(cells_within(1))
    assert not any(board.is_home(side, cell) for side in (0, 1) for cell in board.obstacles)


@every_board
def test_every_free_cell_can_be_walked_to(board):
    seen, waiting = set(board.blocked), [CENTRE]
    while waiting:
        if (cell := waiting.pop()) not in seen:
            seen.add(cell)
            waiting += board.neighbours[cell]
    assert seen == set(board.cells)


def test_on_open_ground_steps_are_distance():
    battle = fight({CENTRE: PIP}, {(5, 0): PIP})
    assert movement.reachable(battle) == {
        cell: distance(cell, CENTRE) for cell in cells_within(3) if cell != CENTRE
    }


def test_friends_are_passed_through_but_not_stopped_on():
    battle = fight({CENTRE: PIP, (1, 0): PIP}, {(5, 0): PIP}, obstacles=set(RING) - {(1, 0)})
    assert refused(battle, move(1, 0)).code == "occupied"
    assert do(battle, move(2, 0)).events[0]["path"] == [[0, 0], [1, 0], [2, 0]]


def test_enemies_and_obstacles_bar_the_way():
    battle = fight({CENTRE: PIP}, {(1, 0): PIP}, obstacles=set(RING) - {(1, 0)})
    assert dots(battle) == set()
    assert refused(battle, move(2, 0)).code == "no_path"


def test_the_way_round_is_what_counts():
    battle = fight({CENTRE: PIP}, {(1, 0): PIP}, obstacles=[(-1, 0)])
    assert movement.reachable(battle)[(2, 0)] == 3
    assert refused(battle, move(3, 0)).message == "That takes 4 steps, and Pip has 3 left."
    assert refused(battle, move(-1, 0)).code == "obstacle"
    assert refused(battle, move(3, 3)).code == "off_board"
