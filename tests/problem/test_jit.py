"""A user's problem, compiled."""

from collections import namedtuple
from dataclasses import replace
from math import inf
from types import SimpleNamespace

import numpy as np
import pytest

from leaper import InputError, Problem, census, distances, solve

import oracle
from engine import without

SEARCHES = ["bfs", "bidirectional", "astar", "idastar"]
STATES = 60
HEADINGS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
Place = namedtuple("Place", "x y z")
RANDOM = np.random.default_rng(1)
TARGETS = RANDOM.integers(-STATES, STATES, (2 * STATES, 2))
COSTS = RANDOM.integers(1, 30, (2 * STATES, 2))


def around(n):
    yield n + 1
    yield n - 1
    yield -n
    yield n + 10
    yield n - 10


def tenths(n):
    return abs(abs(n) - 57) // 10


def graph(scale):
    def edges(n):
        for i in range(2):
            yield TARGETS[n, i], COSTS[n, i] * scale

    def predecessors(n):
        for m in range(-STATES, STATES):
            for i in range(2):
                if TARGETS[m, i] == n:
                    yield m, COSTS[m, i] * scale

    return edges, predecessors


@pytest.mark.parametrize("algorithm", SEARCHES)
def test_negative_states_and_helpers(algorithm):
    problem = Problem(3, goal=-57, neighbors=around, heuristic=lambda n: tenths(n), reversible=True)
    result = solve(replace(problem, jit=True), algorithm=algorithm)
    assert (result.compiled, result.path[-1]) == (True, -57)
    assert result.cost == solve(problem, algorithm="bfs").cost == 6


@pytest.mark.parametrize("scale", [1, 0.25])
def test_weighted_graphs_agree_with_a_brute_force(scale):
    edges, predecessors = graph(scale)
    costs = oracle.graph_costs({n: list(edges(n)) for n in range(-STATES, STATES)}, 0)
    for goal in range(-STATES, STATES, 3):
        problem = Problem(0, goal=goal, edges=edges, predecessors=predecessors, jit=True)
        for algorithm in SEARCHES[1:]:
            result = solve(problem, algorithm=algorithm)
            assert (result.cost, result.status == "unsolvable") == (
                costs.get(goal),
                goal not in costs,
            )


def test_the_ends_of_the_64_bit_range():
    problem = Problem(-(2**63), goal=2**63 - 1, neighbors=lambda n: (~n, n >> 1), jit=True)
    assert solve(problem).path == [-(2**63), 2**63 - 1]


def test_a_goal_test_and_thousands_of_moves_from_one_state():
    problem = Problem(
        0, is_goal=lambda n: n > 9000, neighbors=lambda n: range(n, n + 5000), jit=True
    )
    assert solve(problem).cost == 2


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
def test_an_infinite_estimate_marks_a_dead_end(algorithm):
    problem = Problem(
        3, goal=-57, neighbors=around, heuristic=lambda n: inf * (n != 3) if n != 3 else 0, jit=True
    )
    result = solve(problem, algorithm=algorithm, max_nodes=100, confirm=False)
    assert (result.status, result.assumes) == ("unsolvable", ("heuristic",))


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ({"max_nodes": 10**4}, "nodes"),
        ({"time_limit": 1}, "time"),
        ({"memory_limit": 2**22}, "memory"),
    ],
)
def test_each_limit_stops_a_compiled_search_where_it_should(limit, reason, fake_clock):
    fake_clock(0.02 if reason == "time" else 0)
    result = solve(Problem(0, goal=2**62, neighbors=around, jit=True), **limit)
    assert (result.status, result.reason, result.compiled) == ("stopped", reason, True)
    used = {
        "nodes": result.expanded / 10**4,
        "time": result.seconds,
        "memory": result.peak_stored * 8 / 2**22,
    }
    assert (0.05 if reason == "memory" else 1) <= used[reason] < 1.2


def test_code_that_cannot_compile_names_its_function_and_line():
    def opens(n):
        yield n + 1
        yield len(open(str(n)).read())  # noqa: SIM115

    line = opens.__code__.co_firstlineno + 2
    with pytest.raises(InputError, match=f"line {line}: Numba cannot compile opens") as error:
        solve(Problem(0, goal=1, neighbors=opens, jit=True))
    assert "\n" not in str(error.value)


def test_a_state_that_is_not_an_integer_is_refused():
    with pytest.raises(InputError, match="must yield integers"):
        solve(Problem(0, goal=1, neighbors=lambda n: (n / 2,), jit=True))
    with pytest.raises(InputError, match="64-bit integer"):
        Problem(2**63, goal=1, neighbors=around, jit=True)


def test_an_exception_in_compiled_code_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        solve(Problem(5, goal=-9, neighbors=lambda n: (n - 1, n // n), jit=True))
    with pytest.raises(IndexError):
        solve(Problem(5, goal=-99, neighbors=lambda n: (n + 1, TARGETS[n, 0]), jit=True))


def test_a_cost_that_is_negative_is_refused():
    with pytest.raises(InputError, match="edges gave the cost -1 for a move from -1"):
        solve(Problem(5, goal=-9, edges=lambda n: ((n - 1, n),), jit=True))


def test_a_census_with_thousands_of_moves_from_one_state():
    problem = Problem(0, goal=1, neighbors=lambda n: range(3000 if n == 1 else 2), jit=True)
    assert census(problem).counts == [1, 1, 2998]


def drive(state, ground):
    x, y, heading = state
    yield "turn", (x, y, (heading + 1) % 4), ground.turning
    dx, dy = HEADINGS[heading]
    if 0 <= x + dx < ground.costs.shape[1] and 0 <= y + dy < len(ground.costs):
        yield "go", (x + dx, y + dy, heading), ground.costs[y + dy, x + dx]


def test_tuple_states_agree_with_the_plain_tier():
    for seed, turning in enumerate([0, 1, 300, 5000]):
        costs = np.random.default_rng(seed).integers(0, 256, (50, 40), np.uint8).T
        ends = {"starts": [(0, 0, 0), (3, 1, 2)], "goals": [(49, 39, h) for h in range(4)]}
        plain = Problem(**ends, moves=drive, data=SimpleNamespace(costs=costs, turning=turning))
        result = solve(replace(plain, jit=True))
        assert (result.compiled, result.cost) == (True, solve(plain).cost)
        assert (result.path[-1][:2], set(result.moves)) == ((49, 39), {"turn", "go"})
        assert distances(replace(plain, jit=True), max_cost=3000) == distances(plain, max_cost=3000)


@pytest.mark.parametrize("algorithm", SEARCHES)
def test_named_tuples_in_every_algorithm(algorithm):
    def steps(p, data):
        for x, y in (p.x + 1, p.y), (p.x - 1, p.y), (p.x, p.y + 1), (p.x, p.y - 1):
            if x != data["wall"] or y == -3:
                yield Place(x, y, p.z)

    goals = [Place(4, 0, -(2**63)), Place(-40, 0, 7)]
    starts = [Place(0, 0, 7), Place(0, 0, -(2**63))]
    problem = Problem(
        starts=starts, goals=goals, neighbors=steps, reversible=True, data={"wall": 2}
    )
    result = solve(replace(problem, jit=True), algorithm=algorithm)
    assert (result.cost, result.compiled, result.path[-1].x) == (10, True, 4)


def test_states_that_outgrow_box_after_box():
    def spread(n):
        return (n + 1, n - 1, 10**12 if n == 1500 else n)

    problem = Problem(0, goal=1, neighbors=spread)
    expected = distances(problem, max_cost=2400)
    assert distances(replace(problem, jit=True), max_cost=2400) == expected
    with without("boxed"):
        assert distances(replace(problem, jit=True), max_cost=2400) == expected


@pytest.mark.parametrize("kind", [np.uint8, np.uint64, np.float16])
def test_costs_in_data_count_at_their_true_values(kind):
    def edges(n, costs):
        yield n + 1, costs[n % 2]

    result = solve(Problem(0, goal=3000, edges=edges, data=np.array([255, 1], kind), jit=True))
    assert (result.cost, result.compiled) == (1500 * 256, True)


def test_a_sum_that_wraps_only_in_plain_python_is_refused():
    problem = Problem(
        0, goal=1, edges=lambda n, c: ((1, c[0] + c[0]),), data=np.array([200], np.uint8), jit=True
    )
    with pytest.raises(InputError, match="400 when compiled"), np.errstate(over="ignore"):
        solve(problem)


def test_data_that_cannot_be_compiled_is_refused():
    with pytest.raises(InputError, match="data holds 'text'"):
        solve(Problem(0, goal=1, neighbors=lambda n, _: (n + 1,), data=(1, "text"), jit=True))


def swapped(state, i):
    items = list(state)
    items[i], items[i + 1] = items[i + 1], items[i]
    return tuple(items)


def swaps_and_turns(state):
    for i in range(len(state) - 1):
        yield swapped(state, i)
    items = list(state)
    items.append(items.pop(0))
    items[1:3] = items[1:3][::-1]
    yield tuple(items)


def test_a_state_may_be_built_through_a_list():
    problem = Problem((0, 1, 2, 3, 4), goals=(), neighbors=swaps_and_turns, jit=True)
    expected = oracle.breadth_first([problem.start], swaps_and_turns)
    assert distances(problem) == expected
    result = solve(replace(problem, goals=[(4, 3, 2, 1, 0)]))
    assert (result.cost, result.compiled) == (expected[4, 3, 2, 1, 0], True)


def test_a_tuple_of_another_length_is_left_to_plain_python():
    def grow(state):
        items = list(state)
        items.append(1)
        yield tuple(items)

    problem = Problem((0,), is_goal=lambda state: len(state) == 3, neighbors=grow, jit=True)
    with pytest.warns(UserWarning, match="plain Python"):
        assert solve(problem).path[-1] == (0, 1, 1)


@pytest.mark.parametrize(
    ("start", "message"), [(0, "needs states that are tuples"), ((0,), "an array of integers")]
)
def test_a_tuple_that_can_be_no_state_is_refused(start, message):
    with pytest.raises(InputError, match=message):
        solve(Problem(start, is_goal=lambda s: False, neighbors=lambda s: [tuple([0.5])], jit=True))  # noqa: C409
