"""What a user says about a problem is confirmed or withdrawn, or else the verdict assumes it."""

import json
import random
import subprocess
import sys
import warnings
from dataclasses import replace
from math import inf
from pathlib import Path
from zlib import crc32

import pytest

from leaper import (
    InputError,
    Journey,
    Problem,
    Puzzle,
    audit,
    check,
    compare,
    count_solutions,
    distances,
    optimal_states,
    solutions,
    solve,
    solve_many,
)
from leaper.model.reports import best_rows, is_faulty
from leaper.render.html import pages
from leaper.render.text import solution as text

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


def test_a_large_search_is_confirmed_within_its_budget_and_says_what_is_left():
    calls = []

    def around(square):
        calls.append(square)
        x, y = square
        return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)

    problem = Problem((0, 0), goal=(90, 90), neighbors=around, reversible=True)
    result = solve(problem, confirm=False)
    assert (len(calls), result.assumes) == (result.expanded + result.cost, ("backward-moves",))
    calls.clear()
    assert solve(problem).assumes == ("backward-moves",)
    assert result.expanded + result.cost < len(calls) < 1.5 * result.expanded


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


DETOUR = {"s": {"a": 1, "t": 5}, "a": {"t": 1}, "t": {}}
ONE_WAY = {0: [(1, 1), (2, 1)], 1: [(0, 1)], 2: [(0, 1), (3, 5)], 3: []}


def detour(at_start=0, as_graph=True):
    """From s to t costs 2, by way of a, which is estimated at 9."""
    estimates = {"s": at_start, "a": 9, "t": 0}
    if as_graph:
        return Problem.from_graph(DETOUR, "s", "t", heuristic=estimates)
    return Problem("s", goal="t", edges=lambda s: DETOUR[s].items(), heuristic=estimates.get)


def plane(square):
    x, y = square
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def far_across_the_plane():
    """A problem with a true heuristic, which a blind search is too slow to confirm."""
    return Problem(
        (0, 0), goal=(300, 0), neighbors=plane, heuristic=lambda s: abs(300 - s[0]) + abs(s[1])
    )


def test_the_contest_heuristic_is_caught():
    goal = "111110111100.110000100000"

    def differences(state):
        return sum(cell != target for cell, target in zip(state, goal, strict=True))

    puzzle = Puzzle("10111/11111/00011/00.00/00100", Puzzle.load("scoi2005").goal)
    with pytest.warns(UserWarning, match=r"gives \d+ for ([01.]{5}/){4}.* given too-far"):
        result = solve(puzzle, algorithm="astar", heuristic=differences, max_cost=15)
    assert (result.cost, result.assumes) == (15, ())


@pytest.mark.parametrize("at_start", [0, 9])
@pytest.mark.parametrize("as_graph", [True, False])
@pytest.mark.parametrize(
    ("verb", "right"),
    [
        (lambda problem: solve(problem).cost, 2),
        (lambda problem: check(problem, ["s", "t"]).optimal_cost, 2),
        (lambda problem: bool(check(problem, ["s", "a", "t"])), True),
        (lambda problem: [each.path for each in solutions(problem)], [["s", "a", "t"]]),
        (lambda problem: [each.cost for each in solve_many([problem] * 3)], [2, 2, 2]),
        (count_solutions, 1),
        (optimal_states, {"s", "a", "t"}),
    ],
)
def test_every_verb_withdraws_a_heuristic_that_hides_the_optimum(verb, right, as_graph, at_start):
    with pytest.warns(UserWarning, match="overestimates") as caught:
        assert verb(detour(at_start, as_graph)) == right
    assert len(caught) == 1


def test_the_warning_gives_the_counterexample_and_what_the_claim_would_have_given():
    said = "gives 9 for 'a', from which a solution costs 1; .* would have given a cost of 5"
    with pytest.warns(UserWarning, match=said):
        solve(detour())


def test_a_heuristic_that_hides_one_of_two_optimal_solutions_does_not_change_the_count():
    arcs = {"s": "ab", "a": "t", "b": "t", "t": ""}
    problem = Problem("s", goal="t", neighbors=arcs.get, heuristic=lambda s: 9 * (s == "b"))
    assert count_solutions(problem) == 2


@pytest.mark.parametrize(("goal", "max_cost", "cost"), [("h8", 6, 6), ("d7", None, 3)])
def test_a_knight_with_manhattan_distance(goal, max_cost, cost):
    journey = Journey("a1", goal)

    def manhattan(square):
        return abs(square[0] - journey.goal[0]) + abs(square[1] - journey.goal[1])

    with pytest.warns(UserWarning, match="overestimates"):
        result = solve(journey, heuristic=manhattan, max_cost=max_cost)
    assert (result.cost, result.assumes) == (cost, ())


def test_a_false_dead_end_does_not_make_a_problem_unsolvable():
    chain = {0: [1], 1: [2], 2: []}
    problem = Problem(0, goal=2, neighbors=chain.get, heuristic={0: 0, 1: inf, 2: 0}.get)
    with pytest.warns(UserWarning, match="gives inf for 1.* would have given unsolvable"):
        assert solve(problem).cost == 2


def test_a_limit_leaves_a_true_bound():
    with pytest.warns(UserWarning, match="overestimates"):
        result = solve(Journey("a1", "h8"), heuristic=lambda s: 14 - sum(s), max_nodes=1)
    assert (result.lower_bound, result.assumes) == (6, ())


@pytest.mark.parametrize("limits", [{}, {"max_nodes": 1}])
def test_compare_shows_the_heuristic_as_it_is_and_marks_its_rows(limits):
    found = compare(detour(), **limits)
    wrong = [row for row in found.results if row.lower_bound > 2]
    assert {row.algorithm for row in wrong} >= {"astar"}
    assert all(is_faulty(found, row) and row.assumes == ("heuristic",) for row in wrong)
    assert not any(row in wrong for row in best_rows(found))
    assert not any(row.assumes for row in found.results if row not in wrong)


def test_a_one_way_move_beyond_the_cost_limit_is_too_far_in_a_checkpoint_too(tmp_path):
    problem = Problem(0, goal=3, edges=ONE_WAY.get, reversible=True)
    options = {"checkpoint": tmp_path / "work.json", "max_cost": 3}
    with pytest.warns(UserWarning, match="cannot be undone"):
        assert solve(problem, **options).status == "too-far"
    assert solve(problem, algorithm="dijkstra", **options).status == "too-far"
    assert solve(problem, checkpoint=options["checkpoint"]).cost == 6


@pytest.mark.parametrize(
    ("side", "door", "goal", "cost"), [(45, (44, 44), (99, 99), 89), (48, (30, 30), (47, 47), 61)]
)
def test_a_one_way_move_far_from_the_start(side, door, goal, cost):
    def neighbors(square):
        inside = [s for s in plane(square) if min(s) >= 0 and max(s) < side]
        return [*inside, goal] if square == door else inside

    with pytest.warns(UserWarning, match="cannot be undone"):
        result = solve(Problem((0, 0), goal=goal, neighbors=neighbors, reversible=True))
    assert (result.cost, result.assumes) == (cost, ())


def test_without_confirming_the_verdict_says_what_it_assumes():
    result = solve(detour(), confirm=False)
    assert (result.cost, result.assumes) == (5, ("heuristic",))
    said = "in 1 move, which is optimal, assuming that your heuristic never overestimates."
    assert said in " ".join(text.solution(detour(), result))
    journey = Journey("a1", "h8")
    result = solve(journey, heuristic=lambda s: 14 - sum(s), max_cost=6, confirm=False)
    assert "at least 14, assuming that your heuristic" in pages.solution(journey, result, None)


def test_every_verb_says_what_it_could_not_confirm():
    problem = far_across_the_plane()
    result = solve(problem)
    assert (result.cost, result.assumes) == (300, ("heuristic",))
    assert check(problem, result.path).assumes == ("heuristic",)
    with pytest.warns(UserWarning, match="the count is right, assuming that your heuristic"):
        assert count_solutions(problem) == 1
    assert count_solutions(problem, confirm=False) == 1
    assert audit(replace(problem, reversible=True), max_cost=3).assumes == ("backward-moves",)


def test_a_played_solution_refutes_a_heuristic_that_no_search_could():
    def neighbors(square):
        return [*plane(square), (300, 0)] if square == (0, 60) else plane(square)

    problem = replace(far_across_the_plane(), neighbors=neighbors)
    with pytest.warns(UserWarning, match="overestimates"):
        assert check(problem, [*((0, y) for y in range(61)), (300, 0)]).optimal_cost == 61


def test_a_checkpoint_keeps_what_its_bound_assumes(tmp_path):
    problem, path = far_across_the_plane(), tmp_path / "work.json"
    assert solve(problem, checkpoint=path, max_nodes=5).assumes == ("heuristic",)
    assert json.loads(path.read_text())["work"]["assumes"] == ["heuristic"]
    assert solve(problem, checkpoint=path, max_nodes=5).assumes == ("heuristic", "checkpoint")


def without_assumes(path: Path):
    """Make a checkpoint like those that were written before they listed their claims."""
    content = json.loads(path.read_text())
    del content["work"]["assumes"], content["work"]["withdrawn"]
    content["crc32"] = crc32(json.dumps(content["work"], sort_keys=True).encode())
    path.write_text(json.dumps(content))


@pytest.mark.parametrize(
    ("problem", "claim", "cost"),
    [
        (detour(as_graph=False), "heuristic", 2),
        (Problem(0, goal=3, edges=ONE_WAY.get, reversible=True), "backward-moves", 6),
    ],
)
def test_a_checkpoint_that_lists_no_claims_is_read_as_assuming_them(problem, claim, cost, tmp_path):
    options = {"checkpoint": tmp_path / "work.json"}
    assert solve(problem, confirm=False, **options).cost != cost
    without_assumes(options["checkpoint"])
    assert solve(problem, confirm=False, **options).assumes == (claim, "checkpoint")
    with pytest.warns(UserWarning, match="overestimates|cannot be undone"):
        result = solve(problem, **options)
    assert (result.cost, result.assumes) == (cost, ())


def random_graph(seeded):
    """A problem, perhaps with a false `reversible`, its cost and its states."""
    nodes = range(seeded.randint(2, 40))
    weights = seeded.choice([[1], [1, 2, 7], [0, 0.5, 3.25]])
    arcs = [(*seeded.sample(nodes, 2), seeded.choice(weights)) for _ in nodes]
    arcs += [(b, a, cost) for a, b, cost in arcs if seeded.random() < 0.9]
    graph = {n: [(b, cost) for a, b, cost in arcs if a == n] for n in nodes}
    cost = oracle.graph_costs(graph, 0).get(1)
    if seeded.random() < 0.25:
        return Problem.from_graph(graph, 0, 1), cost
    moves = {"edges": graph.get}
    if weights == [1]:
        moves = {"neighbors": {n: [m for m, _ in graph[n]] for n in nodes}.get}
    return Problem(0, goal=1, reversible=seeded.random() < 0.7, **moves), cost


def random_journey(seeded):
    journey = oracle.random_journey(seeded)
    return journey, oracle.journey_cost(journey)


def random_puzzle(seeded):
    while True:
        puzzle = oracle.random_puzzle(seeded, turns=False)
        if sum(cell not in ".#" for cell in puzzle.start) <= 3:  # At most 1,320 positions.
            return puzzle, oracle.puzzle_distances(puzzle).get(puzzle.start)


def random_options(seeded, problem):
    """Limits, an algorithm and a heuristic that is too high at a random share of the states."""
    share, salt = seeded.choice([0, 0.05, 0.5]), seeded.random()

    def heuristic(state):
        drawn = random.Random(f"{salt}{state}")
        return drawn.choice([1, 2, 4, 9, inf]) if drawn.random() < share else 0

    options = {"algorithm": seeded.choice(["auto", "astar", "idastar", "beam", "greedy"])}
    if options["algorithm"] in ("astar", "idastar"):
        options["weight"] = seeded.choice([None, 1.5, 3])
    options["heuristic"] = heuristic
    if getattr(problem, "reversible", False) and seeded.random() < 0.5:
        options = {"algorithm": seeded.choice(["auto", "bidirectional"])}
    elif seeded.random() < 0.1:
        options = {"algorithm": seeded.choice(["dfs", "bfs"])}
    options["max_nodes"] = seeded.choice([0, 1, 3, 10, 50, 1000, 1000, 1000])
    options["max_cost"] = seeded.choice([None, None, seeded.randint(0, 8)])
    options["gap"] = seeded.choice([None, None, 0.5])
    return options


def is_true(result, cost):
    """Whether the verdict and the bound hold of a problem that has this cost, or no solution."""
    if result.status == "solved":
        return result.cost == cost
    return cost is None or (result.lower_bound is not None and result.lower_bound <= cost)


@pytest.mark.parametrize("draw", [random_graph, random_journey, random_puzzle])
def test_random_false_claims_and_limits_give_no_false_verdict(draw):
    seeded, false_on_trust = random.Random(28), 0
    for _ in range(600 if draw is random_graph else 160):
        problem, cost = draw(seeded)
        options = random_options(seeded, problem)
        with warnings.catch_warnings(action="ignore"):
            result = solve(problem, **options)
            on_trust = solve(problem, confirm=False, **options)
        assert is_true(result, cost), (problem, options)
        assert not result.assumes, (problem, options)
        assert is_true(on_trust, cost) or on_trust.assumes, (problem, options)
        false_on_trust += not is_true(on_trust, cost)
    assert false_on_trust >= 3
