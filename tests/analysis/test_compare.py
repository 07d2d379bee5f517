from decimal import Decimal

import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle, Status, compare
from leaper.model.display import details_of
from leaper.model.reports import is_faulty

from engine import UNPROVED


def disagree(found):
    return any(is_faulty(found, row) for row in found.results)


def rows(comparison):
    return [(result.algorithm, result.heuristic) for result in comparison.results]


def proving(comparison):
    return [row for row in comparison.results if row.algorithm not in UNPROVED and not row.weight]


def counters(comparison):
    return [(row.expanded, row.generated, row.peak_stored) for row in comparison.results]


def test_a_journey_has_each_row_once_and_the_counters_repeat():
    found = compare(Journey("a1", "h8"), heuristic="Manhattan")
    assert rows(found) == [
        ("bfs", None),
        ("dfs", None),
        ("bidirectional", None),
        ("greedy", "open-board"),
        ("astar", "landmarks"),
        ("astar", "manhattan"),
        ("astar", "open-board"),
        ("astar", "open-board"),
        ("bidirectional-astar", "open-board"),
        ("idastar", "none"),
        ("idastar", "landmarks"),
        ("idastar", "manhattan"),
        ("idastar", "open-board"),
        ("beam", "open-board"),
    ]
    assert {(row.cost, row.compiled) for row in proving(found)} == {(6, False)}
    assert [row.weight for row in found.results if row.weight] == [2]
    assert counters(found) == counters(compare(Journey("a1", "h8")))
    assert not disagree(found)


def test_a_puzzle_runs_every_built_in_heuristic():
    found = compare(Puzzle(".23/145", "123/45.", piece="wazir"))
    names = {"misplaced", "distance", "matching", "patterns"}
    assert {h for algorithm, h in rows(found) if algorithm == "astar"} == names
    assert {h for algorithm, h in rows(found) if algorithm == "idastar"} == {"none", *names}
    assert {row.cost for row in proving(found)} == {3}


def test_rows_that_a_proof_settles_keep_their_names():
    found = compare(Puzzle("W.W/.../B.B", "W.B/.../B.W"), heuristic=lambda state: 0)
    assert {row.status for row in found.results} == {Status.UNSOLVABLE}
    named = {(row.algorithm, row.heuristic, row.weight) for row in found.results}
    assert len(named) == len(found.results) == 20


def test_a_hopeless_row_stops_and_the_rest_still_finish():
    found = compare(Journey((0, 0), (20, 20), board=Board(21, 21)), max_nodes=2000)
    by_row = dict(zip(rows(found), found.results, strict=True))
    assert by_row["idastar", "none"].status is Status.STOPPED
    assert by_row["bfs", None].cost == by_row["idastar", "open-board"].cost == 14
    assert not disagree(found)


def test_large_work_is_compiled_in_every_row_unless_a_function_is_plain():
    journey = Journey((0, 0), (299, 299), board=Board(300, 300))
    assert {row.compiled for row in proving(compare(journey, max_nodes=1000))} == {True}
    found = compare(journey, heuristic=lambda square: 0, max_nodes=1000)
    assert {row.compiled for row in found.results} == {False}


def test_only_the_algorithms_that_apply_are_run():
    weighted = Problem(0, goal=3, edges=lambda n: [(n + 1, 2)])
    assert [a for a, _ in rows(compare(weighted))] == ["bfs", "dfs", "dijkstra", "idastar"]
    two_way = Problem(0, goal=3, neighbors=lambda n: [n - 1, n + 1], reversible=True)
    assert [a for a, _ in rows(compare(two_way, max_nodes=99))] == [
        "bfs",
        "dfs",
        "bidirectional",
        "astar",
        "idastar",
    ]


def test_an_overestimate_makes_the_rows_disagree():
    graph = {"s": [("a", 1), ("t", 5)], "a": [("t", 1)], "t": []}

    def modest(state):
        return int(state != "t")

    def greedy(state):
        return 9 * (state == "a")

    problem = Problem("s", goal="t", edges=graph.get, heuristic=modest)
    assert rows(compare(problem, heuristic=modest)).count(("idastar", "modest")) == 1
    found = compare(problem, heuristic=greedy)
    assert {(row.heuristic, row.cost) for row in proving(found) if row} == {
        (None, 2),
        ("none", 2),
        ("modest", 2),
        ("greedy", 5),
    }
    assert disagree(found)


def test_a_heuristic_for_another_kind_of_problem_is_refused():
    with pytest.raises(InputError, match="misplaced"):
        compare(Journey("a1", "h8"), heuristic="misplaced")


@pytest.mark.parametrize("number", [float, Decimal])
def test_a_sound_heuristic_is_never_blamed(number):
    roads = {"s": {"a": "0.1", "b": "0.3"}, "a": {"t": "0.1"}, "b": {"t": "0.05"}, "t": {}}

    def edges(town):
        return [(other, number(cost)) for other, cost in roads[town].items()]

    found = compare(Problem("s", goal="t", edges=edges, heuristic=lambda town: 0))
    assert {row.best.cost for row in proving(found)} == {number("0.2")}
    profiles = (details_of(row).profile for row in found.results)
    assert max(float(bound) for profile in profiles for bound, _ in profile) == 0.2
    assert not disagree(found)


def test_several_heuristics_get_rows_under_their_own_names():
    problem = Problem.from_graph({"s": {"a": 1, "t": 5}, "a": {"t": 1}, "t": {}}, "s", "t")
    exact = {"s": 2, "a": 1, "t": 0}
    named = compare(problem, heuristic={"zero": lambda town: 0, "exact": exact}, weight=3)
    astar = [(row.heuristic, row.weight) for row in named.results if row.algorithm == "astar"]
    assert astar == [("zero", None), ("exact", None), ("zero", 3), ("exact", 3)]
    listed = compare(problem, heuristic=[lambda town: 0, exact])
    assert [h for a, h in rows(listed) if a == "greedy"] == ["custom", "custom 2"]
    assert ("greedy", "custom") in rows(compare(problem, heuristic=exact))
