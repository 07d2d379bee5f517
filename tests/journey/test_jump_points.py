"""Jump point search against SciPy's `dijkstra`, within limits, and the replay of its paths."""

from concurrent.futures import ThreadPoolExecutor
from math import inf, sqrt

import numpy as np
import pytest
import terrain_oracle as oracle

from leaper import Board, Grid, Journey
from leaper.model.array_path import ArrayPath
from leaper.model.journey_rules import check_journey, path_cost

from engine import solver

PIECES = ["octile", "wazir"]


def journey(free, piece, start, goal):
    board = Board.from_mask(free)
    return Journey(board.square(*start), board.square(*goal), board=board, piece=piece)


def winding(side):
    """A corridor that runs along every second row. An odd side ends it in a bottom corner."""
    free = np.ones((side, side), bool)
    free[1::4, :-1] = free[3::4, 1:] = False
    return free


def scattered(side):
    free = np.random.default_rng(side).random((side, side)) > 0.3
    free[0, :3] = free[:3, 0] = free[1, 1] = free[-1] = True
    return free


@pytest.mark.parametrize("piece", PIECES)
@pytest.mark.parametrize("density", [0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9])
def test_random_maps_of_every_density(piece, density):
    random = np.random.default_rng(int(100 * density))
    solve = solver(tier="compiled")
    for sides in (1, 12), (12, 1), (2, 2), *random.integers(3, 25, (4, 2)):
        free = random.random(sides) > density
        free[0, 0] = True
        squares = np.argwhere(free).tolist()
        start = squares[random.integers(len(squares))]
        field = oracle.field(np.where(free, 1, inf), piece, start)
        grid = Grid(free, piece)
        for goal in squares[:: len(squares) // 4 + 1]:
            result = solve(journey(free, piece, start, goal))
            assert (result.cost if result else inf) == pytest.approx(field[tuple(goal)])
            assert not result or len(result.path) == len(result.moves) + 1
        costs = [r.cost if r else inf for r in grid.routes((start, goal) for goal in squares)]
        assert costs == pytest.approx(field[free].tolist())


@pytest.mark.parametrize("piece", PIECES)
def test_a_path_may_be_far_longer_than_the_board_is_wide(piece):
    grid = Grid(winding(61), piece)
    assert grid.route((0, 0), (0, 5)).cost == 5
    result = grid.route((0, 0), (60, 60))
    assert result.cost == len(result.path) - 1 == 31 * 60 + 60


@pytest.mark.parametrize("piece", PIECES)
def test_an_enclosed_goal_exhausts_a_large_map(piece):
    free = scattered(200)
    free[-2, -2:] = free[-1, -2] = False
    result = solver(tier="compiled")(journey(free, piece, (0, 0), (199, 199)))
    assert (result.status, result.proof) == ("unsolvable", "exhausted")
    assert result.expanded > 2000


@pytest.mark.parametrize("piece", PIECES)
def test_limits_leave_true_bounds(piece):
    free = scattered(40)
    cost = oracle.field(np.where(free, 1, inf), piece, (0, 0))[39, 39]
    far = journey(free, piece, (0, 0), (39, 39))
    stopped = solver(tier="compiled", max_nodes=5)(far)
    assert (stopped.status, stopped.reason, stopped.expanded) == ("stopped", "nodes", 5)
    assert 39 < stopped.lower_bound <= cost < inf
    assert solver(tier="compiled", max_cost=cost)(far).cost == pytest.approx(cost)
    for most in 0, cost - 5, cost - 0.001:
        too_far = solver(tier="compiled", max_cost=most)(far)
        assert too_far.status == "too-far"
        assert most < too_far.lower_bound <= cost + 1e-9


def test_a_time_limit_and_an_interrupt_end_a_search_and_leave_the_board_usable():
    free = scattered(1500)
    free[-2, -2:] = free[-1, -2] = False
    grid = Grid(free)
    assert grid.route((0, 0), (1499, 1499), time_limit=0).reason == "time"

    def interrupt(progress):
        raise KeyboardInterrupt

    ticks = iter(range(10**6))
    solve = solver(tier="compiled", progress=interrupt, now=lambda: next(ticks) / 10)
    with pytest.raises(KeyboardInterrupt):
        solve(journey(free, "wazir", (0, 0), (1499, 1499)))
    assert grid.route((1499, 0), (1499, 1400)).cost == 1400


@pytest.mark.parametrize("piece", PIECES)
def test_with_too_little_memory_for_the_jumps_another_search_answers(piece):
    far = journey(winding(401), piece, (0, 0), (400, 400))
    assert solver(tier="compiled", memory_limit="2500K")(far).cost == 201 * 400 + 400


def test_threads_share_a_grid():
    free = scattered(120)
    grid = Grid(free, "octile")
    goals = np.argwhere(free)[::40]
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda goal: grid.route((0, 0), goal), goals))
    expected = grid.distances((0, 0))[tuple(goals.T)]
    assert [r.cost if r else inf for r in results] == expected.tolist()


ROOM = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1], [1, 1, 1]], bool)


@pytest.mark.parametrize(
    ("piece", "cells"),
    [
        ("wazir", [(0, 1), (1, 1), (2, 1)]),  # Through a hole.
        ("wazir", [(0, 0), (0, 2)]),
        ("wazir", [(0, 0), (0, 0), (0, 1)]),
        ("wazir", [(2, 0), (3, 1)]),
        ("wazir", [(0, 2), (1, 0)]),  # Round the edge, to the next square in reading order.
        ("wazir", [(0, 0), (-1, 0), (-1, 1), (0, 1)]),
        ("octile", [(0, 1), (1, 2)]),  # Past a corner, on either side.
        ("octile", [(1, 2), (0, 1)]),
        ("octile", [(2, 0), (3, 2)]),
        ("octile", [(2, 2), (2, 3), (3, 2)]),
    ],
)
def test_replay_refuses_an_illegal_array(piece, cells):
    with pytest.raises(RuntimeError, match="broke the rules"):
        check_journey(journey(ROOM, piece, cells[0], cells[-1]), ArrayPath(np.array(cells), 4))


def test_replay_costs_a_legal_array():
    path = ArrayPath(np.array([(1, 0), (2, 0), (3, 1), (2, 2)]), 4)
    legal = journey(ROOM, "octile", (1, 0), (2, 2))
    check_journey(legal, path)
    assert path_cost(legal, path) == pytest.approx(1 + 2 * sqrt(2))
    assert path == [(0, 2), (0, 1), (1, 0), (2, 1)]
