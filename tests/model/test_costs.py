"""Boards with costs, as users build them."""

import pickle
import shutil
from dataclasses import replace
from math import inf, nan
from pathlib import Path

import numpy as np
import pytest

from leaper import Board, InputError, Journey, Problem, census, count_solutions, distances, solve

ROWS = [[1, 7, inf], [300, 2, 5]]
MOVING_AI = "type octile\nheight 2\nwidth 3\nmap\n..T\n...\n"


@pytest.mark.parametrize(
    "costs",
    [
        np.array(ROWS),
        np.array(ROWS, np.float32),
        np.array(ROWS, object),
        np.asfortranarray(ROWS),
        np.ma.masked_equal([[1, 7, 0], [300, 2, 5]], 0),
        [np.array(row) for row in ROWS],
        ((1.0, 7.0, inf), (300.0, 2.0, 5.0)),
    ],
)
def test_every_form_of_the_same_costs_gives_one_board(costs):
    board = Board.from_costs(costs)
    assert board == Board.from_costs(ROWS) == pickle.loads(pickle.dumps(board))
    assert board.holes == {(2, 1)}
    entering = {"b2 a2": 1, "a2 b2": 7, "b1 a1": 300, "a1 b1": 2, "b1 c1": 5}
    for move, cost in entering.items():
        assert solve(Journey(*move.split(), board=board, piece="wazir")).cost == cost


def test_costs_of_1_are_no_costs():
    assert Board.from_costs([[1, inf], [1, 1]]) == Board(2, 2, holes=["b2"])
    assert Board.from_costs([[1, 2]]) != Board.from_costs([[2, 1]])


def test_a_board_does_not_follow_its_array():
    costs = np.full((2, 2), 3, np.uint8)
    board = Board.from_costs(costs)
    costs[:] = 9
    assert board == Board.from_costs([[3, 3], [3, 3]])


@pytest.mark.parametrize("form", [list, np.array])
@pytest.mark.parametrize(
    ("costs", "message"),
    [
        ([[1, 2], [3, 0]], r"costs\[1, 1\]: the cost is 0.*some libraries mean a wall"),
        ([[1, -1]], r"costs\[0, 1\]: the cost is -1"),
        ([[1, 2], [nan, 1]], r"costs\[1, 0\]: the cost is nan"),
        ([[-inf, 1]], "the cost is -inf"),
        ([[2**59, 2**59]], r"past the limit of 2\^60"),
        ([[1e308, 1e308]], r"past the limit of 10\^300"),
        ([[True, True]], "expected"),
        ([["1", "2"]], "expected"),
        ([1, 2], "expected"),
        ([], "expected"),
        ([[]], "expected"),
    ],
)
def test_bad_costs_are_named(form, costs, message):
    with pytest.raises(InputError, match=message):
        Board.from_costs(form(costs))


def test_a_ragged_list_is_refused():
    with pytest.raises(InputError, match=r"costs\[1\]: row has 1 cells, expected 2"):
        Board.from_costs([[1, 2], [3]])


def test_square_is_the_inverse_of_index():
    board = Board(4, 3)
    assert board.square(0, 1) == (1, 2)
    assert all(board.square(*board.index((x, y))) == (x, y) for x in range(4) for y in range(3))
    for row, column in (3, 0), (0, 4), (-1, 0):
        with pytest.raises(InputError, match="off the 4x3 board"):
            board.square(row, column)


def test_a_mask_of_different_numbers_points_to_from_costs():
    with pytest.raises(InputError, match=r"such as 1 and 9.*from_costs"):
        Board.from_mask([[1, 9], [0, 3]])


@pytest.mark.filterwarnings("error")
def test_what_is_unambiguous_gets_no_warning():
    Board.from_mask([[255, 0], [255, 255]])
    Journey("a1", "b2", board=Board.parse(MOVING_AI))
    board = Board.parse(MOVING_AI)
    Journey(board.square(0, 0), board.square(1, 2), board=board)


def test_numbers_on_a_moving_ai_map_need_an_origin_every_time():
    board = Board.parse(MOVING_AI)
    for start in (0, 0), "0,0", [0, 0]:
        board.square(0, 0)
        with pytest.raises(InputError, match=r"start: 0,0 is ambiguous.*origin="):
            Journey(start, "b1", board=board)


def test_the_origin_applies_to_bare_numbers_alone():
    board = Board.parse(MOVING_AI)
    meant = Journey("a2", "c1", board=board)
    assert Journey((0, 0), "2,1", board=board, origin="top-left") == meant
    assert Journey((0, 1), "2,0", board=board, origin="bottom-left") == meant
    assert Journey(board.square(0, 0), "c1", board=board, origin="top-left") == meant
    assert solve(replace(pickle.loads(pickle.dumps(meant)), piece="wazir")).cost == 3
    with pytest.raises(InputError, match="2,0 is a hole"):
        Journey((2, 0), board=board, origin="top-left")
    with pytest.raises(InputError, match="expected 'bottom-left' or 'top-left'"):
        Journey("a1", origin="top")


@pytest.mark.parametrize("form", [list, np.array])
@pytest.mark.parametrize("dear", [3e12, 1e17])
def test_large_whole_floats_are_exact(form, dear):
    board = Board.from_costs(form([[1, 1, inf], [2, 1, dear]]))
    journey = Journey("a2", "c1", board=board, piece="wazir")
    assert repr(solve(journey).cost) == repr(int(dear) + 2)
    assert count_solutions(journey) == 1


def test_large_whole_floats_do_not_tie_in_a_users_problem():
    graph = {0: [(1, 1.0), (2, 2.0)], 1: [(3, 3e12)], 2: [(3, 3e12)], 3: []}
    assert count_solutions(Problem(0, goal=3, edges=graph.get)) == 1


@pytest.mark.parametrize("algorithm", ["auto", "astar", "dijkstra", "idastar", "bidirectional"])
@pytest.mark.parametrize(("steps", "total"), [([0.1, 0.2], 0.3), ([0.1] * 30, 3)])
def test_a_sum_of_floats_meets_the_limit_that_it_adds_up_to(algorithm, steps, total):
    board = Board.from_costs([[1, *steps]])
    journey = Journey((0, 0), (len(steps), 0), board=board, piece="wazir")
    chain = {n: {n + 1: step} for n, step in enumerate(steps)} | {len(steps): {}}
    for problem in journey, Problem.from_graph(chain, 0, len(steps)):
        assert solve(problem, algorithm=algorithm, max_cost=total).status == "solved"
        assert solve(problem, algorithm=algorithm, max_cost=total - 1e-9).status == "too-far"
    assert (distances(journey, max_cost=total) >= 0).all()


def test_a_limit_on_whole_costs_is_exact():
    journey = Journey("a1", "b1", board=Board.from_costs([[1, 10**15 + 1]]), piece="wazir")
    assert solve(journey, max_cost=10**15).status == "too-far"


def test_ten_steps_of_a_tenth_reach_distance_1_in_a_census():
    counted = census(Journey("a1", board=Board.from_costs([[0.1] * 11]), piece="wazir"))
    assert (counted.counts, counted.farthest) == ([10, 1], [(10, 0)])


def test_an_earlier_checkpoint_that_kept_large_whole_costs_as_floats_resumes(tmp_path):
    costs = np.ones((6, 6))
    costs[2] = 3e12
    journey = Journey("a1", "f6", board=Board.from_costs(costs), piece="wazir")
    stored = Path(__file__).parents[1] / "solver" / "checkpoint-large-floats.json"
    assert solve(journey, checkpoint=shutil.copy(stored, tmp_path)).cost == 3 * 10**12 + 9
