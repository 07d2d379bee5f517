"""The searches that need not find a cheapest path: their order, their bounds and their reports."""

import runpy
import warnings
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import inf
from pathlib import Path
from random import Random

import pytest

from leaper import (
    Board,
    InputError,
    Journey,
    Problem,
    Puzzle,
    Stopped,
    compare,
    count_solutions,
    solve,
    solve_many,
    trace,
)
from leaper.model.result import result_keys
from leaper.render.html import pages
from leaper.render.svg import sheet
from leaper.render.text import solution as text
from leaper.render.text.comparison import comparison

import oracle
from engine import solver

ROADS = runpy.run_path(str(Path(__file__).parents[2] / "examples/roads.py"))["problem"]
WAYS = [
    {"algorithm": "dfs"},
    {"algorithm": "bfs"},
    {"algorithm": "greedy"},
    {"algorithm": "astar", "weight": 1.5},
    {"algorithm": "idastar", "weight": 1.5},
    {"weight": 4},
]


def initials(towns):
    return "".join(town[0] for town in towns)


# Worked on paper. The estimates are A 13, B 11, C 8, D 11, E 9, F 4, G 8, H 5, I 4 and J 0.
@pytest.mark.parametrize(
    ("options", "order", "path", "cost", "bound"),
    [
        ({"algorithm": "bfs"}, "ABCDEF", "ACFJ", 22, 8),
        ({"algorithm": "dfs"}, "ABEHFCGDI", "ABEHFCGIJ", 41, 4),
        ({"algorithm": "ucs"}, "ADBCGEFIH", "ADGIJ", 19, 19),
        ({"algorithm": "greedy"}, "ACF", "ACFJ", 22, 13),
        ({"algorithm": "astar"}, "ACFDBGI", "ADGIJ", 19, 19),
        ({"algorithm": "astar", "weight": 2}, "ACF", "ACFJ", 22, 13),
        ({"algorithm": "idastar", "weight": 2}, "ACFH", "ACFHJ", 24, 13),
        ({"algorithm": "idastar"}, "A AC ACFD ABCFD ABCFDG ABCFDGI ABECFGDGI", "ADGIJ", 19, 19),
    ],
)
def test_the_order_of_expansion_on_the_road_map(options, order, path, cost, bound):
    expanded = (each.state for each in trace(ROADS, **options) if each.kind == "expand")
    assert initials(expanded) == order.replace(" ", "")
    result = solve(ROADS, **options)
    assert (initials(result.best.path), result.best.cost, result.lower_bound) == (path, cost, bound)
    ending = ("solved", None, cost) if bound == cost else ("stopped", "found", None)
    assert (result.status, result.reason, result.cost, result.assumes) == (*ending, ())


def test_iterative_deepening_ignores_the_heuristic_and_repeats_each_depth():
    tree = {"s": "ab", "a": "c", "b": "t", "c": "", "t": ""}
    problem = Problem("s", goal="t", neighbors=tree.get, heuristic=lambda state: 1 / 0)
    expanded = [each.state for each in trace(problem, "iddfs") if each.kind == "expand"]
    assert "".join(expanded) == "s" + "sab" + "sacb"
    result = solve(problem, algorithm="IDDFS")
    assert (result.cost, result.algorithm, result.heuristic) == (2, "idastar", "none")


def test_a_weight_bounds_the_cost_where_the_estimate_at_the_start_says_nothing():
    graph = {"s": {"a": 1, "t": 9}, "a": {"t": 5}, "t": {}}
    problem = Problem.from_graph(graph, "s", "t", heuristic={"s": 0, "a": 5, "t": 0})
    result = solve(problem, weight=2)
    assert (result.best.cost, result.lower_bound, result.weight) == (9, 4.5, 2)
    assert solve(problem, weight=2, confirm=False).assumes == ("heuristic",)
    assert solve(problem, algorithm="dfs", confirm=False).assumes == ()
    assert (solve(problem, weight=1).cost, solve(problem, weight=2, heuristic="none").cost) == (
        6,
        6,
    )


def random_graph(random):
    nodes = range(random.randint(2, 14))
    costs = random.choice([[1], [1, 2, 7], [0, 0.5, 3.25], [Fraction(1, 3), 1]])
    graph = {
        node: [(random.choice(nodes), random.choice(costs)) for _ in range(random.randint(0, 3))]
        for node in nodes
    }
    left = {node: oracle.graph_costs(graph, node).get(1, inf) for node in nodes}
    estimates = {node: left[node] * random.choice([Fraction(1, 2), 1]) for node in nodes}
    moves = {"edges": graph.get}
    if costs == [1]:
        moves = {"neighbors": lambda node: [child for child, _ in graph[node]]}
    return Problem(0, goal=1, heuristic=estimates.get, **moves), left[0]


def random_board(random):
    if random.random() < 0.5:
        journey = oracle.random_journey(random, most=6)
        cost = oracle.journey_cost(journey)
        return journey, inf if cost is None else cost
    while True:
        puzzle = oracle.random_puzzle(random)
        if sum(cell not in ".#" for cell in puzzle.start) <= 3:
            return puzzle, oracle.puzzle_distances(puzzle).get(puzzle.start, inf)


def random_terrain(random):
    costs = [[random.randint(1, 5) for _ in range(5)] for _ in range(4)]
    piece = random.choice(["wazir", "octile"])
    journey = Journey("a1", "e4", board=Board.from_costs(costs), piece=piece)
    return journey, solve(journey, algorithm="dijkstra").cost


@pytest.mark.parametrize("draw", [random_graph, random_board, random_terrain])
@pytest.mark.parametrize("options", WAYS, ids=str)
def test_no_bound_or_verdict_is_false(draw, options):
    random = Random(32)
    for _ in range(150 if draw is random_graph else 30):
        problem, cost = draw(random)
        limit = random.choice([None, None, random.randint(0, 8)])
        result = solve(problem, max_cost=limit, max_nodes=3000, confirm=False, **options)
        if result.status == "unsolvable":
            assert cost == inf, problem
        elif result.status == "too-far":
            assert limit < result.lower_bound <= cost + 1e-9, problem
        elif result.reason != "nodes":
            assert result.lower_bound - 1e-9 <= cost <= result.best.cost + 1e-9, problem
            if weight := options.get("weight"):
                assert result.best.cost <= weight * result.lower_bound + 1e-6, problem
            if limit is not None and options.get("algorithm") in ("dfs", "greedy"):
                assert result.best.cost <= limit + 1e-9


def test_bfs_on_costs_makes_the_fewest_moves():
    random = Random(3)
    for _ in range(100):
        problem, cost = random_graph(random)
        if problem.edges and cost < inf:
            moves = oracle.breadth_first([0], lambda n, p=problem: [m for m, _ in p.edges(n)])
            assert len(solve(problem, algorithm="bfs").best.path) - 1 == moves[1]


def test_dfs_under_a_cost_limit_is_depth_limited_search():
    endless = Problem(0, goal=-3, neighbors=lambda n: (n + 1, n - 1))
    assert solve(endless, algorithm="dfs", max_nodes=500).reason == "nodes"
    assert solve(endless, algorithm="dfs", max_cost=3).best.path == [0, -1, -2, -3]
    assert solve(endless, algorithm="dfs", max_cost=2).status == "too-far"


@pytest.mark.parametrize("options", [{"algorithm": "greedy"}, {"weight": 2}])
def test_a_heuristic_that_overestimates_loses_its_bound_and_keeps_its_solution(options):
    problem = Problem(
        0, goal=5, neighbors=lambda n: (n - 1, n + 1), heuristic=lambda n: 9 * (5 - n)
    )
    with pytest.warns(UserWarning, match="overestimates"):
        results = list(solve_many([problem] * 2, **options))
    for result in results:
        assert (result.reason, result.lower_bound, result.assumes) == ("found", 0, ())
        assert (result.best.cost, result.expanded) == (5, 5)


def test_they_stay_in_plain_python_and_leave_no_work_after_a_solution():
    puzzle = Puzzle.load("eight")
    for options in {"algorithm": "greedy"}, {"algorithm": "idastar", "weight": 3}:
        result = solver(tier="compiled", **options)(puzzle)
        assert (result.reason, result.compiled) == ("found", False)


def test_a_checkpoint_carries_their_bounds_to_a_search_that_proves(tmp_path):
    with warnings.catch_warnings(action="error"):
        for options in WAYS:
            assert solve(ROADS, checkpoint=tmp_path / "work.json", **options).lower_bound <= 19
        assert solve(ROADS, checkpoint=tmp_path / "work.json").cost == 19


def test_every_report_says_that_the_solution_is_not_proved():
    result = solve(ROADS, algorithm="greedy")
    sentence = "Found a solution of cost 22, which is not proved cheapest. None is cheaper than 13."
    assert sentence in text.solution(ROADS, result)
    assert sentence in pages.solution(ROADS, result)
    assert "Not proved cheapest" in sheet.solution(ROADS, result)
    keys = result_keys(result)
    assert (keys["reason"], keys["cost"], keys["best"]["cost"]) == ("found", None, 22)


def test_compare_shows_their_costs_and_calls_none_of_them_the_best_or_cut_short():
    found = compare(ROADS)
    lines = comparison(ROADS, found)
    rows = [line.split() for line in lines]
    assert ["dfs", "-", "~41", "9"] in [row[:4] for row in rows]
    assert ["astar", "w=2", "straight_line", "~22", "3"] in [row[:5] for row in rows]
    assert not any("~" in line and line.endswith("<") for line in lines)
    page = pages.comparison(ROADS, found)
    assert "cost 22, not proved cheapest; none under 13" in page
    assert "Weighted A* with straight_line" in page
    assert "partial figures" not in page
    assert "was not done" not in page + "".join(lines)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"weight": w}, "at least 1") for w in (0.5, -1, inf, float("nan"), "2", True)),
        ({"algorithm": "greedy", "weight": 2}, "greedy takes no weight"),
        ({"algorithm": "iddfs", "weight": 2}, "iddfs takes no weight"),
        ({"algorithm": "ucs", "heuristic": "manhattan"}, "ucs uses no heuristic"),
        ({"algorithm": "dfs", "heuristic": "manhattan"}, "dfs uses no heuristic"),
        ({"weight": 2, "disk": "layers"}, "cannot use disk"),
        ({"algorithm": "idastar", "weight": 2, "executor": ThreadPoolExecutor}, "shared out"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        solve(Journey("a1", "h8"), **options)


def test_counting_needs_a_proved_cost():
    with pytest.raises(Stopped, match="cannot prove shortest"):
        count_solutions(ROADS, algorithm="dfs")


@pytest.mark.parametrize("algorithm", ["beam", "dfs", "greedy"])
@pytest.mark.parametrize("goal", [(7, 7), (0, 1), (9, 9)])
def test_the_peak_does_not_depend_on_when_the_search_pauses(algorithm, goal, monkeypatch):
    def steps(square):
        x, y = square
        near = (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1), (x + 1, y + 1)
        return [each for each in near if min(each) >= 0 and max(each) < 8]

    problem = Problem((0, 0), goal=goal, neighbors=steps, heuristic=lambda square: 0)
    peaks = set()
    for stride in 1, 7, 1000:
        monkeypatch.setattr("leaper.runtime.context._LONGEST_STRIDE", stride)
        peaks.add(solve(problem, algorithm=algorithm, confirm=False).peak_stored)
    assert len(peaks) == 1
