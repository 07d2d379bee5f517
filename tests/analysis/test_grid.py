"""`Grid`, against SciPy's `dijkstra` on the explicit graph."""

import pickle
import re
from itertools import count, pairwise
from math import inf
from random import Random

import numpy as np
import pytest
import terrain_oracle as oracle
from scipy.ndimage import distance_transform_cdt

from leaper import Grid, InputError, Stopped

FREE = np.array([[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]], bool)


def assert_is_a_route(result, arcs, start, goals, cost):
    if cost == inf:
        assert (result.status, result.path) == ("unsolvable", None)
        return
    cells = list(map(tuple, result.path.tolist()))
    assert result.path.dtype.kind == "i"
    assert cells[0] == start
    assert cells[-1] in goals
    assert result.cost == pytest.approx(cost)
    assert sum(arcs[step] for step in pairwise(cells)) == pytest.approx(cost)
    assert [(move["from"], move["to"]) for move in result.moves] == list(pairwise(cells))


@pytest.mark.parametrize("piece", ["wazir", "octile", "knight", "horse", "rook"])
@pytest.mark.parametrize("kind", ["ones", "digits", "floats"])
def test_routes_and_distances_on_random_arrays(piece, kind):
    random = Random(piece + kind)
    for _ in range(5):
        costs = np.array(oracle.random_costs(random, kind, 8), float)
        grid = Grid(costs < inf if kind == "ones" else costs, piece)
        arcs = oracle.arcs(costs, piece)
        squares = list(map(tuple, np.argwhere(costs < inf).tolist()))
        fields = {square: oracle.field(costs, piece, square) for square in squares}
        goals = random.choices(squares, k=3)
        to_goals = np.full(costs.shape, inf)
        for square in squares:
            to_goals[square] = min(fields[square][goal] for goal in goals)
        assert grid.distances(goals=goals) == pytest.approx(to_goals)
        for start in random.choices(squares, k=3):
            assert grid.distances(start=start) == pytest.approx(fields[start])
            assert_is_a_route(grid.route(start, goals=goals), arcs, start, goals, to_goals[start])
            for goal, result in zip(goals, grid.routes((start, g) for g in goals), strict=True):
                assert_is_a_route(result, arcs, start, [goal], fields[start][goal])


@pytest.mark.parametrize("dearest", [1, 9, 10**6])
@pytest.mark.parametrize("every", [20_000, 7])
def test_a_large_array_with_few_goals_or_with_thousands(dearest, every):
    random = np.random.default_rng(dearest)
    costs = random.integers(1, dearest + 1, (510, 500))
    goals = np.argwhere(random.integers(every, size=costs.shape) == 0)
    grid = Grid(costs)
    found = grid.distances(goals=goals)
    # The distances are the one solution of Bellman's equation.
    onward = np.pad(found + costs, 1, constant_values=inf)
    best = np.min([onward[2:, 1:-1], onward[:-2, 1:-1], onward[1:-1, 2:], onward[1:-1, :-2]], 0)
    best[tuple(goals.T)] = 0
    assert np.isfinite(found).all()
    assert np.array_equal(found, best)
    assert grid.route((3, 4), goals=goals).cost == found[3, 4]


def test_distances_to_goals_match_a_distance_transform():
    away = np.random.default_rng(1).random((30, 20)) > 0.02
    found = Grid(np.ones(away.shape, bool), "king").distances(goals=np.argwhere(~away))
    assert np.array_equal(found, distance_transform_cdt(away, "chessboard"))


@pytest.mark.parametrize(
    "array",
    [
        FREE,
        FREE.tolist(),
        np.asfortranarray(FREE),
        np.where(FREE, 1, inf),
        np.where(FREE, 1, inf).tolist(),
        np.ma.masked_array(np.ones(FREE.shape, int), ~FREE),
        np.ma.masked_array(np.ones(FREE.shape, bool), ~FREE),
    ],
)
def test_each_way_to_give_holes(array):
    path = Grid(array).route(np.array([2, 1], np.uint8), [2, 3]).path
    assert path.tolist() == [[2, 1], [2, 0], [1, 0], [0, 0], [0, 1], [0, 2], [0, 3], [1, 3], [2, 3]]


@pytest.mark.parametrize(
    ("array", "message"),
    [
        ([True, False], "shape (2,)"),
        (np.ones((4, 4, 3)), "shape (4, 4, 3)"),
        (np.ones((0, 3)), "shape (0, 3)"),
        ([[1, 2], [3]], "rows differ in length"),
        ("..#", "is '..#'"),
        ([[".", "#"]], "booleans or of costs"),
        (FREE.astype(int), "pass booleans"),
        ([[1, -1]], "above 0"),
        ([[1, np.nan]], "a hole is inf"),
    ],
)
def test_a_bad_array_is_refused(array, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Grid(array)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda g: g.route((1, 1), (0, 0)), "start (1, 1) is a hole"),
        (lambda g: g.route((0, 0), (3, 0)), "goal (3, 0) is off the array"),
        (lambda g: g.route((0, 0), (0, -1)), "goal (0, -1) is off the array"),
        (lambda g: g.route("a1", (0, 0)), "start is 'a1', expected (row, column)"),
        (lambda g: g.route((0, 0), (0.5, 1)), "two integers"),
        (lambda g: g.route((0, 0), [(0, 1), (0, 2)]), "two integers"),
        (lambda g: g.route((0, 0)), "either a goal or goals="),
        (lambda g: g.route((0, 0), (0, 1), goals=[(0, 2)]), "either a goal or goals="),
        (lambda g: g.route((0, 0), goals=[(0, 1), (2, 2)]), "goals[1] (2, 2) is a hole"),
        (lambda g: g.route((0, 0), goals=(0, 1)), "goals[0] is 0"),
        (lambda g: g.distances(goals=[]), "goals is empty"),
        (lambda g: g.distances(goals=FREE), "np.argwhere"),
        (lambda g: g.distances(goals=np.where(np.eye(2)[::-1])), "goals is a pair of arrays"),
        (lambda g: g.distances(), "either a start or goals="),
        (lambda g: g.distances((0, 4)), "start (0, 4) is off the array"),
        (lambda g: g.routes(3), "pairs is 3"),
        (lambda g: g.routes([], max_cost=-1), "max_cost is -1"),
        (lambda g: list(g.routes([(0, 0, 0, 1)])), "pairs[0] is (0, 0, 0, 1)"),
        (lambda g: list(g.routes([((0, 0), (1, 2))])), "pairs[0]: goal (1, 2) is a hole"),
    ],
)
def test_a_bad_end_is_refused(ask, message):
    with pytest.raises(InputError, match=re.escape(message)):
        ask(Grid(FREE))


@pytest.mark.parametrize("piece", ["wazir", "octile"])
@pytest.mark.parametrize("goal", [{"goal": (2, 3)}, {"goals": [(2, 3), (1, 3)]}])
def test_limits_on_a_route(piece, goal):
    grid = Grid(FREE, piece)
    cost = 8 if "goal" in goal else 7
    assert grid.route((2, 1), **goal, max_cost=cost).cost == cost
    too_far = grid.route((2, 1), **goal, max_cost=cost - 0.5)
    assert too_far.status == "too-far"
    assert cost - 0.5 < too_far.lower_bound <= cost
    stopped = grid.route((2, 1), **goal, max_nodes=1)
    assert (stopped.status, stopped.reason, stopped.path) == ("stopped", "nodes", None)
    assert stopped.lower_bound <= cost


def test_limits_on_distances():
    grid = Grid(FREE)
    assert grid.distances((0, 0), max_cost=1)[0].tolist() == [0, 1, inf, inf]
    with pytest.raises(Stopped, match="node limit"):
        grid.distances(goals=[(0, 0)], max_nodes=2)


def test_routes_reads_pairs_as_results_are_asked_for():
    columns = count()
    results = Grid(FREE).routes(((0, 0), (0, column)) for column in columns)
    assert [next(results).cost, next(results).cost, next(columns)] == [0, 1, 2]


def test_a_grid_is_not_changed_through_the_arrays_that_it_takes_or_gives():
    free = np.ones((60, 60), bool)
    grid = Grid(free)
    free[0] = False
    first, second, third = grid.routes([((0, 0), (0, 2)), ((0, 0), (2, 0)), ((5, 5), (5, 5))])
    grid.distances((0, 0))[:] = 0
    assert first.path.tolist() == [[0, 0], [0, 1], [0, 2]]
    assert second.path.tolist() == [[0, 0], [1, 0], [2, 0]]
    assert third.path.tolist() == [[5, 5]]
    assert grid.distances((0, 0))[0, 9] == 9


def test_a_used_grid_and_its_results_can_be_pickled():
    grid = Grid(np.full((60, 60), 2))
    result = grid.route((0, 0), (2, 0))
    assert pickle.loads(pickle.dumps(grid)).route((0, 0), (2, 0)).cost == 4
    assert pickle.loads(pickle.dumps(result)).moves == result.moves
    assert result._repr_html_() is None


def test_a_list_of_masked_rows_keeps_its_holes():
    rows = list(np.ma.array(np.ones((2, 3), bool), mask=[[0, 1, 0], [0, 0, 0]]))
    assert Grid(rows).route((0, 0), (0, 2)).cost == 4
