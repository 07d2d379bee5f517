"""Users' own problems, against exact arithmetic on random graphs."""

import random
from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest

from leaper import (
    Board,
    InputError,
    Journey,
    Problem,
    audit,
    census,
    count_solutions,
    distances,
    optimal_states,
    solutions,
    solve,
)

import oracle
from engine import SEARCHES, applies

INTEGERS = sorted({np.dtype(code).type for code in np.typecodes["AllInteger"]}, key=str)
FLOATS = [np.dtype(code).type for code in np.typecodes["Float"]]
NODES = range(7)


def random_graph(random, costs):
    return {n: [(m, random.choice(costs)) for m in random.choices(NODES, k=2)] for n in NODES}


def reverse(graph):
    return {n: [(m, cost) for m in graph for to, cost in graph[m] if to == n] for n in graph}


def nearest(graph, roots):
    costs = oracle.graph_costs(graph | {"root": [(root, 0) for root in roots]}, "root")
    return {state: cost for state, cost in costs.items() if state != "root"}


def algorithms(problem):
    return ["auto", *(name for name in SEARCHES if applies(name, problem))]


def near_the_top(kind):
    """Costs whose sums the type cannot hold, though a Python number can."""
    if kind in FLOATS:
        return [kind(cost) for cost in (0, 0.125, 1, 2048, 65504)]
    if kind in INTEGERS:
        return [kind(np.iinfo(kind).max - less) for less in (0, 1, 30)] + [kind(0), kind(1)]
    return [kind(text) for text in ("0", "0.1", "0.2", "0.3", "7")]


def true_value(number):
    return int(number) if type(number) in INTEGERS else Fraction(*number.as_integer_ratio())


@pytest.mark.parametrize("kind", [*INTEGERS, *FLOATS, Decimal, Fraction])
def test_every_number_type_counts_at_its_true_value(kind):
    seeded = random.Random(1)
    for _ in range(8):
        graph = random_graph(seeded, near_the_top(kind))
        exact = {n: [(m, true_value(cost)) for m, cost in graph[n]] for n in graph}
        costs, goal = nearest(exact, [0]), seeded.choice(NODES)
        problem = Problem(
            0,
            goal=goal,
            edges=graph.get,
            predecessors=reverse(graph).get,
            heuristic=lambda n, g=graph, goal=goal: (
                kind(0) if n == goal else min(c for _, c in g[n])
            ),
        )
        for algorithm in algorithms(problem):
            assert solve(problem, algorithm=algorithm).cost == costs.get(goal), algorithm
        assert distances(problem) == costs
        assert audit(problem).admissible
        assert (goal in optimal_states(problem)) == (goal in costs)


@pytest.mark.parametrize(
    ("cost", "goal", "total"),
    [(np.uint8(100), 3, 300), (np.int16(20000), 3, 60000), (np.float16(1), 3000, 3000),
     (np.True_, 3, 3), (np.array(200, np.uint8), 2, 400), (Decimal("0.1"), 3, Decimal("0.3"))],
)  # fmt: skip
def test_a_sum_neither_wraps_nor_rounds(cost, goal, total):
    problem = Problem(0, goal=goal, edges=lambda n: [(n + 1, cost)] if n < goal else [])
    result = solve(problem)
    assert (result.cost, result.lower_bound, count_solutions(problem)) == (total, total, 1)
    assert isinstance(result.cost, Decimal) == isinstance(cost, Decimal)


def test_limits_and_built_in_problems_take_narrow_types_too():
    line = Problem(0, goal=2049, edges=lambda n: [(n + 1, 1)])
    assert solve(line, max_cost=np.float16(2048)).status == "too-far"
    assert solve(line, max_nodes=np.uint8(255)).expanded == 255
    assert len(distances(line, max_cost=np.uint8(255))) == 256
    assert census(line, max_cost=np.uint8(255)).total == 256
    far = Journey((0, 0), (299, 0), board=Board(300, 1), piece="wazir")
    assert solve(far, heuristic=lambda square: np.uint8(min(255, 299 - square[0]))).cost == 299


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "beam"])
def test_a_float_estimate_rounds_no_large_integer(algorithm):
    big = 2**60 + 200  # The nearest float is 56 more.
    graph = {"s": [("t", big + 5), ("a", big)], "a": [("t", 1)], "t": []}
    problem = Problem("s", goal="t", edges=graph.get, heuristic=lambda s: 0.5 * (s == "a"))
    assert solve(problem, algorithm=algorithm).cost == big + 1


def optimal_walks(graph, starts, goals, most):
    """The cheapest walks of up to `most` states. Each ends at the first goal that it meets."""
    to_goal = nearest(reverse(graph), goals)
    best = min(to_goal.get(start, inf) for start in starts)
    walks, growing = set(), {(start,): 0 for start in starts if best < inf}
    for _ in range(most):
        growing = {walk: g for walk, g in growing.items() if g + to_goal.get(walk[-1], inf) == best}
        walks |= {walk for walk in growing if walk[-1] in goals}
        growing = {
            (*walk, child): g + cost
            for walk, g in growing.items()
            if walk[-1] not in goals
            for child, cost in sorted(graph[walk[-1]], reverse=True)
        }
    return best, walks


@pytest.mark.parametrize("costs", [[1], [0, 1, 2], [0, 0, 0.5]])
def test_several_starts_and_goals_with_named_moves(costs):
    seeded, infinite = random.Random(2), 0

    def named(links):
        return lambda n, graph: [
            (f"to {m}", m, c)[: 2 + (costs != [1])] for m, c in links(graph)[n]
        ]

    for _ in range(60):
        graph = random_graph(seeded, costs)
        starts, goals = (seeded.sample(NODES, seeded.randint(1, 2)) for _ in range(2))
        problem = Problem(
            starts=starts, goals=goals, moves=named(dict), predecessors=named(reverse), data=graph
        )
        best, walks = optimal_walks(graph, starts, goals, most=2 * len(NODES))
        for algorithm in algorithms(problem):
            result = solve(problem, algorithm=algorithm)
            assert result.cost == (best if walks else None), algorithm
            if walks:
                assert tuple(result.path) in walks
                assert result.moves == [f"to {m}" for m in result.path[1:]]
        assert distances(problem) == nearest(graph, starts)
        assert optimal_states(problem) == {state for walk in walks for state in walk}
        if any(len(set(walk)) < len(walk) for walk in walks):
            infinite += 1
            for verb in count_solutions, lambda problem: next(solutions(problem)):
                with pytest.raises(InputError, match="infinite"):
                    verb(problem)
        else:
            assert count_solutions(problem) == len(walks)
            assert sorted(tuple(each.path) for each in solutions(problem)) == sorted(walks)
    assert bool(infinite) == (0 in costs)


def test_of_parallel_moves_the_cheapest_is_named():
    moves = {0: [("taxi", 1, 9), ("walk", 1, 2), ("swim", 1, inf)], 1: [("hop", 2)]}
    result = solve(Problem(0, goal=2, moves=moves.get))
    assert (result.cost, result.moves) == (3, ["walk", "hop"])


def test_a_heuristic_given_to_solve_gets_the_data_too():
    problem = Problem(
        0, is_goal=lambda n, end: n == end, neighbors=lambda n, _: [n - 1, n + 1], data=5
    )
    assert solve(problem, heuristic=lambda n, end: abs(end - n)).expanded == 5


def test_a_census_counts_from_the_nearest_start():
    problem = Problem(starts=[0, 4], goals=(), neighbors=lambda n: [min(n + 1, 6)])
    assert census(problem).counts == [2, 2, 2, 1]


@pytest.mark.parametrize(
    ("functions", "message"),
    [
        ({"edges": {"s": [("a", None)]}.get}, "edges gave the cost None for a move from 's'"),
        ({"edges": {"s": [("a", "3")]}.get}, "edges gave the cost '3'"),
        ({"edges": {"s": [("a", -1)]}.get}, "cost -1 .* at least 0"),
        ({"edges": {"s": [("a", 1.0), ("b", nan)]}.get}, "cost nan"),
        ({"edges": {"s": [("a", 1)]}.get}, "edges gave None for 'a'"),
        ({"edges": {"s": [3]}.get}, r"edges gave 3 for 's', expected \(state, cost\)"),
        ({"neighbors": {"s": ["a"]}.get}, "neighbors gave None for 'a'"),
        ({"moves": {"s": [("go", "a")]}.get}, "moves gave None for 'a'"),
        ({"moves": {"s": ["ab"]}.get}, "moves gave 'ab' for 's'"),
        ({"moves": {"s": [("go", "a")], "a": [("on", "t", 5)]}.get}, "give every move a cost"),
    ],
)
def test_a_bad_answer_names_the_function_and_the_state(functions, message):
    problem = Problem("s", goal="t", **functions)
    for algorithm in algorithms(problem):
        with pytest.raises(InputError, match=message):
            solve(problem, algorithm=algorithm)
    for verb in distances, census, audit:
        with pytest.raises(InputError, match=message):
            verb(problem)


def test_the_other_functions_are_named_too():
    forward = {"s": [("a", 1), ("b", 1)], "a": [("t", 1)], "b": []}.get
    with pytest.raises(InputError, match="predecessors gave None for 't'"):
        solve(Problem("s", goal="t", edges=forward, predecessors={}.get))
    with pytest.raises(InputError, match="heuristic gave None for 's'"):
        solve(Problem("s", goal="t", edges=forward, heuristic={}.get))


def test_an_error_of_the_users_own_is_not_taken_for_bad_input():
    with pytest.raises(TypeError, match="unsupported operand"):
        solve(Problem(0, goal=1, neighbors=lambda n: [n + None]))


def test_dijkstras_algorithm_is_reported_under_its_name():
    result = solve(Problem(1, goal=4, edges=lambda n: [(n + 1, 2), (2 * n, 3)]))
    assert (result.cost, result.algorithm) == (5, "dijkstra")
