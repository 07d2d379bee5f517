"""The four statuses mean what they say."""

import pickle
from itertools import count

import pytest

from leaper import (
    Board,
    Journey,
    Problem,
    Puzzle,
    Stopped,
    audit,
    census,
    compare,
    count_solutions,
    distances,
    solve,
)

from engine import INFORMED, SEARCHES, TIERS, applies, solver

FIFTEEN = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 ."
HARD = Puzzle(". 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", FIFTEEN, piece="wazir")  # 80 moves.


def ticking(step):
    """A clock that moves on each time that it is read."""
    return count(0, step).__next__


def weak(algorithm):
    return "misplaced" if algorithm in INFORMED else "auto"


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("algorithm", [*SEARCHES, "table", "auto"])
@pytest.mark.parametrize(
    ("problem", "proof"),
    [
        (Puzzle("W.W/.../B.B", "W.B/.../B.W"), "order"),
        (Puzzle("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 .", FIFTEEN, piece="wazir"), "parity"),
        (Puzzle(".../.W./..B", "W../.../..B"), "component"),
        (Puzzle("WB/BW", "BW/WB", empty="."), "no-move"),
        (Puzzle("B###/...W/BW.#/..##", "W###/...B/WB.#/..##", turns="W,B"), "exhausted"),
        (Journey("a1", "a2", piece="camel"), "component"),
        (Journey("a1", "b2", board=Board(3, 3)), "exhausted"),
        (Journey((0, 0), (0, 1), board=Board(2, 8)), "exhausted"),
        (Journey("h8", "a1", board=Board(8, 8, holes=["b3", "c2"])), "exhausted"),
    ],
)
def test_no_solution_is_proved(problem, proof, algorithm, tier):
    if not applies(algorithm, problem):
        pytest.skip("it does not apply")
    result = solver(algorithm, tier=tier)(problem)
    assert (result.status, result.proof, bool(result)) == ("unsolvable", proof, False)
    assert (result.cost, result.lower_bound, result.best) == (None, None, None)


def test_idastar_ends_on_a_users_finite_graph_with_cycles():
    problem = Problem(0, is_goal=lambda n: n < 0, neighbors=lambda n: ((n + 1) % 500, n * 2 % 500))
    assert solve(problem, algorithm="idastar").status == "unsolvable"


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("algorithm", [*SEARCHES, "table", "auto"])
@pytest.mark.parametrize(
    ("problem", "cost"),
    [
        (Puzzle("1.3/425/786", "123/456/78.", piece="wazir"), 3),
        (Journey("a1", "h8", board=Board(8, 8, ["d4"])), 6),
    ],
)
def test_max_cost_is_inclusive(problem, cost, algorithm, tier):
    assert solver(algorithm, tier=tier, max_cost=cost)(problem).cost == cost
    short = solver(algorithm, tier=tier, max_cost=cost - 0.5)(problem)
    assert (short.status, short.lower_bound) == ("too-far", cost)


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("algorithm", SEARCHES)
@pytest.mark.parametrize("nodes", [0, 1, 5000])
def test_the_node_limit_is_exact(algorithm, tier, nodes):
    result = solver(algorithm, weak(algorithm), tier=tier, max_nodes=nodes)(HARD)
    assert (result.status, result.reason, result.expanded) == ("stopped", "nodes", nodes)
    # All 15 tiles are misplaced, so a blind search needs 15 layers and has proved far fewer.
    assert 15 <= result.lower_bound <= 80 if algorithm in INFORMED else result.lower_bound <= 25
    assert result.lower_bound >= {0: 0, 1: 1, 5000: 11}[nodes]


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("algorithm", [*SEARCHES, "auto"])
def test_the_time_limit_stops_a_search(algorithm, tier):
    solve_one = solver(algorithm, weak(algorithm), tier=tier, time_limit=0.1, now=ticking(0.001))
    result = solve_one(HARD)
    assert (result.status, result.reason, result.expanded > 0) == ("stopped", "time", True)
    assert 0.1 < result.seconds < 0.12


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional", "astar", "table"])
def test_the_memory_limit_stops_a_search(algorithm, tier):
    result = solver(algorithm, weak(algorithm), tier=tier, memory_limit="4M")(HARD)
    assert (result.status, result.reason) == ("stopped", "memory")


def test_with_no_limit_a_search_stops_at_half_the_available_memory(monkeypatch):
    monkeypatch.setattr("leaper.runtime.machine.available_memory", lambda: 64 * 2**20)
    result = solve(HARD, algorithm="bfs")
    assert (result.status, result.reason) == ("stopped", "memory")
    assert result.peak_stored * 16 < 32 * 2**20


def test_progress_is_reported_and_may_interrupt():
    reports = []

    def note(progress):
        reports.append(progress)
        if len(reports) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solver("idastar", "misplaced", tier="compiled", progress=note)(HARD)
    assert tuple(reports[0]) == (reports[0].expanded, reports[0].lower_bound, reports[0].seconds)
    assert reports[0].expanded < reports[1].expanded
    assert reports[0].seconds < reports[1].seconds


def test_slow_moves_do_not_outrun_the_time_limit():
    calls = []
    problem = Problem(0, goal=-1, neighbors=lambda n: calls.append(n) or [n + 1])
    result = solver(time_limit=0.1, now=lambda: 0.03 * len(calls))(problem)
    assert (result.reason, result.expanded) == ("time", 4)


def test_a_slow_heuristic_of_many_children_does_not_outrun_the_time_limit():
    calls = []
    problem = Problem(
        0,
        goal=-1,
        neighbors=lambda n: calls.append(n) or range(n + 1, n + 501),
        heuristic=lambda n: calls.append(n) or 0,
    )
    result = solver("idastar", time_limit=0.1, now=lambda: 0.01 * len(calls))(problem)
    assert result.reason == "time"
    assert result.seconds < 0.1 + 0.25


@pytest.mark.parametrize("verb", [solve, census, count_solutions, audit, compare, distances])
def test_stopped_from_the_users_own_function_reaches_the_caller(verb):
    def neighbors(n):
        raise own

    own = Stopped("time")
    with pytest.raises(Stopped) as raised:
        verb(Problem(0, goal=5, neighbors=neighbors))
    assert raised.value is own


def test_stopped_from_a_search_inside_the_users_function_reaches_the_caller():
    def neighbors(n):
        return [count_solutions(HARD, max_nodes=1, heuristic="misplaced", algorithm="astar")]

    with pytest.raises(Stopped):
        solve(Problem(0, goal=5, neighbors=neighbors))


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "beam"])
def test_bounds_stay_exact_past_the_precision_of_floats(algorithm):
    far = 10**18 - 1
    journey = Journey((0, 0), (far, 0), board=Board.infinite(), piece="wazir")
    result = solve(journey, algorithm=algorithm, heuristic="manhattan", max_cost=far, max_nodes=50)
    assert (result.status, result.lower_bound) == ("stopped", far)


def test_a_lazy_result_survives_pickling():
    result = solver()(Journey((0, 0), (10**17, 3), board=Board.infinite()))
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.cost, copy.moves[-1]) == (result.cost, result.moves[-1])


def test_a_full_board_of_256_labels_has_no_moves():
    tiles = [str(n) for n in range(1, 257)]
    goal = "/".join(" ".join(tiles[i : i + 16]) for i in range(0, 256, 16))
    assert census(Puzzle(goal, goal, empty="."), max_cost=2).counts == [1]
    assert solve(Puzzle(goal, goal)).cost == 0
    assert solve(Puzzle(tiles[::-1], goal, empty=".", piece="knight")).status == "unsolvable"
