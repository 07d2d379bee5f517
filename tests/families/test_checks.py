"""What a user says about a problem is checked, and a false claim gives no false verdict."""

import random
import subprocess
import sys
import warnings
from dataclasses import replace

import pytest

from leaper import (
    InputError,
    Journey,
    Problem,
    Puzzle,
    audit,
    count_solutions,
    distances,
    solve,
)

import oracle

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def growing(n):
    return [m for m in (n + 1, 2 * n) if m <= 100]


GROWING = Problem(1, goal=100, neighbors=growing, reversible=True)


@pytest.mark.parametrize("algorithm", ["auto", "bidirectional"])
def test_a_false_reversible_gives_the_true_cost_and_names_the_move(algorithm):
    with pytest.warns(UserWarning, match=r"reversible=True is wrong: the move from \d+ to \d+"):
        result = solve(GROWING, algorithm=algorithm)
    assert (result.cost, result.algorithm) == (8, "bfs")  # 100 is 1100100 in binary.


def test_a_compiled_search_is_checked_too():
    with pytest.warns(UserWarning, match="reversible=True is wrong"):
        assert solve(replace(GROWING, jit=True)).cost == 8


def test_a_checkpoint_keeps_no_bound_from_a_false_claim(tmp_path):
    with pytest.warns(UserWarning, match="reversible=True is wrong"):
        solve(GROWING, checkpoint=tmp_path / "work.json")
    assert solve(GROWING, checkpoint=tmp_path / "work.json").cost == 8


def test_the_other_verbs_do_not_rely_on_it_either():
    honest = replace(GROWING, reversible=False)
    with pytest.warns(UserWarning, match="reversible=True is wrong"):
        assert count_solutions(GROWING) == count_solutions(honest)
    with pytest.warns(UserWarning, match="reversible=True is wrong"):
        assert audit(GROWING, lambda n: 100 - n).admissible is False


def test_grids_on_which_a_move_costs_the_square_entered():
    seeded = random.Random(1)
    for _ in range(60):
        costs = {(x, y): seeded.randint(1, 9) for x in range(6) for y in range(6)}
        graph = {
            (x, y): [(s, costs[s]) for s in costs if abs(s[0] - x) + abs(s[1] - y) == 1]
            for x, y in costs
        }
        with pytest.warns(UserWarning, match="but the move back costs"):
            result = solve(Problem((0, 0), goal=(5, 5), edges=graph.get, reversible=True))
        assert result.cost == oracle.graph_costs(graph, (0, 0))[5, 5]


@pytest.mark.parametrize("weights", [[1], [1, 2, 7]])
def test_one_wrong_predecessor_anywhere_in_a_small_graph_changes_no_verdict(weights):
    seeded, nodes, warned = random.Random(2), range(30), 0
    for _ in range(300):
        arcs = [(*seeded.sample(nodes, 2), seeded.choice(weights)) for _ in range(55)]
        graph = {n: [(b, cost) for a, b, cost in arcs if a == n] for n in nodes}
        cost = oracle.graph_costs(graph, 0).get(29)
        limit = seeded.choice([None, cost])
        a, b, weight = arcs.pop()
        arcs += seeded.choice([[], [(b, a, weight)], [(a, b, weight), (a, 29, 1)]])
        back = {n: [(a, cost) for a, b, cost in arcs if b == n] for n in nodes}
        problem = Problem(0, goal=29, edges=graph.get, predecessors=back.get)
        if weights == [1]:
            ahead, behind = ({n: [m for m, _ in g[n]] for n in g}.get for g in (graph, back))
            problem = Problem(0, goal=29, neighbors=ahead, predecessors=behind)
        with warnings.catch_warnings(record=True, action="always") as caught:
            assert solve(problem, max_cost=limit).cost == cost
        assert all("predecessors is wrong" in str(each.message) for each in caught)
        warned += len(caught)
    assert warned > 30


def test_a_large_search_is_checked_far_from_both_ends():
    def line(n):
        return [n - 1, n + 1, *([n + 2] if 3000 <= n < 9000 else [])]

    with pytest.warns(UserWarning, match="cannot be undone"):
        assert solve(Problem(0, goal=12_000, neighbors=line, reversible=True)).cost == 9000


def test_a_true_claim_costs_a_large_search_few_calls():
    calls = []

    def around(square):
        calls.append(square)
        x, y = square
        return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)

    result = solve(Problem((0, 0), goal=(90, 90), neighbors=around, reversible=True))
    assert result.expanded + result.cost < len(calls) < 1.01 * result.expanded + result.cost


@pytest.mark.parametrize("algorithm", ["auto", "idastar", "beam"])
def test_a_path_can_show_that_a_heuristic_overestimates(algorithm):
    arcs = {"s": [("t", 3), ("a", 1)], "a": [("t", 1)], "t": []}
    problem = Problem("s", goal="t", edges=arcs.get, heuristic={"s": 14, "a": 11, "t": 0}.get)
    with pytest.warns(UserWarning, match="overestimates: it gives 14 for 's'"):
        solve(problem, algorithm=algorithm)


@pytest.mark.parametrize("problem", [Journey("a1", "h8"), Puzzle.load("guarini")])
def test_so_can_a_path_on_a_board(problem):
    with pytest.warns(UserWarning, match="overestimates: it gives 99"):
        solve(problem, heuristic=lambda state: 99 * (state == problem.start))
    assert solve(problem, heuristic=lambda state: state == problem.start)


@pytest.mark.parametrize("algorithm", ["auto", "astar", "idastar", "beam"])
@pytest.mark.parametrize(
    "moves", [{"neighbors": lambda n: [n + 1]}, {"edges": lambda n: [(n + 1, 1)]}]
)
def test_rounding_in_an_estimate_makes_no_goal_too_far(algorithm, moves):
    problem = Problem(0, goal=3, heuristic=lambda n: (3 - n) * 0.1 * 10, **moves)
    assert solve(problem, algorithm=algorithm, max_cost=3).cost == 3
    assert solve(problem, algorithm=algorithm, max_cost=2).status == "too-far"


@pytest.mark.parametrize("algorithm", ["dijkstra", "bidirectional", "idastar", "beam"])
def test_a_sum_that_overflows_is_an_error(algorithm):
    problem = Problem.from_graph({0: {1: 1e308}, 1: {2: 1e308}}, 0, 2)
    with pytest.raises(InputError, match="overflow"):
        solve(problem, algorithm=algorithm)
    with pytest.raises(InputError, match="overflow"):
        distances(problem)
    assert solve(replace(problem, goal=1), algorithm=algorithm).cost == 1e308


def test_checking_a_small_problem_imports_neither_numba_nor_numpy(tmp_path):
    code = """
import sys
from leaper import Problem, solve
problem = Problem(0, goal=9, neighbors=lambda n: (n - 1, n + 1), reversible=True)
solve(problem, checkpoint=sys.argv[1])
solve(problem, heuristic=lambda n: abs(9 - n))
print({"numba", "numpy"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", code, tmp_path / "work.json"])
    assert printed.strip() == b"set()"
