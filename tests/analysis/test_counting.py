from collections import Counter
from fractions import Fraction
from itertools import count, islice
from math import comb, sqrt
from random import Random

import pytest

from leaper import (
    Board,
    InputError,
    Journey,
    Problem,
    Puzzle,
    Stopped,
    count_solutions,
    solutions,
    solve,
)
from leaper.runtime.clock import Clock
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits
from leaper.solver.families import family_of

import oracle


def shortest_walks(start, is_goal, neighbors, cost):
    """How many walks of exactly `cost` moves end at a goal."""
    ways = Counter([start])
    for _ in range(cost):
        before, ways = ways, Counter()
        for state, paths in before.items():
            ways.update(dict.fromkeys(neighbors(state), paths))
    return sum(paths for state, paths in ways.items() if is_goal(state))


def journey_count(journey):
    steps = oracle.steps(journey.piece)

    def neighbors(square):
        return [s for dx, dy in steps if (s := (square[0] + dx, square[1] + dy)) in journey.board]

    cost = oracle.journey_cost(journey)
    return (
        0 if cost is None else shortest_walks(journey.start, journey.goal.__eq__, neighbors, cost)
    )


def puzzle_count(puzzle):
    width, turns, steps = puzzle.board.width, puzzle.turns or (None,), oracle.steps(puzzle.piece)

    def neighbors(state):
        board, turn = state
        for a, label in enumerate(board):
            for b, cell in enumerate(board):
                leap = (a % width - b % width, a // width - b // width) in steps
                if leap and cell == "." and label not in ".#" and turns[turn] in (None, label):
                    cells = list(board)
                    cells[a], cells[b] = cell, label
                    yield tuple(cells), (turn + 1) % len(turns)

    cost = oracle.puzzle_distances(puzzle).get(puzzle.start)
    if cost is None:
        return 0
    return shortest_walks((puzzle.start, 0), lambda s: s[0] == puzzle.goal, neighbors, cost)


def cheapest_paths(graph, goals):
    """Every cheapest path from 0, by trying all those that repeat no state."""
    found, paths = {}, [((0,), 0)]
    for path, cost in paths:
        if path[-1] in goals:
            found.setdefault(cost, set()).add(path)
        paths += [((*path, s), cost + c) for s, c in graph[path[-1]] if s not in path]
    return found[min(found)] if found else set()


def check(problem, expected, **options):
    assert count_solutions(problem, **options) == expected
    paths = [tuple(result.path) for result in islice(solutions(problem, **options), 200)]
    assert len(paths) == len(set(paths)) == min(expected, 200)


@pytest.mark.parametrize("by_field", [False, True])
def test_journeys_match_a_brute_force(by_field, fake_clock):
    fake_clock(1 if by_field else 0)  # A slow search gives way to exact distances.
    random = Random(1)
    for _ in range(120):
        journey = oracle.random_journey(random, most=12)
        check(journey, journey_count(journey))


@pytest.mark.parametrize("by_field", [False, True])
def test_the_infinite_board_has_the_published_counts(by_field, fake_clock):
    fake_clock(1 if by_field else 0)  # A slow search gives way to exact distances.
    goals = [(-n, k) for n in range(6) for k in range(n + 1)]
    found = [count_solutions(Journey((0, 0), goal, board=Board.infinite())) for goal in goals]
    # OEIS A242591
    assert found == [1, 12, 2, 2, 1, 54, 6, 2, 9, 2, 2, 6, 1, 3, 32, 6, 28, 6, 24, 3, 8]


def test_counts_are_exact_big_integers_and_solutions_are_lazy():
    journey = Journey((0, 0), (399, 299), board=Board(400, 300), piece="wazir")
    assert count_solutions(journey) == comb(698, 299)
    assert len(next(solutions(journey)).moves) == 698


def test_a_long_solution_needs_no_recursion():
    (only,) = solutions(Journey((0, 0), (4000, 0), board=Board(4001, 2)))
    assert len(only.path) == 2001


def test_a_journey_across_too_many_squares_is_refused():
    with pytest.raises(InputError, match=r"10\^8"):
        count_solutions(Journey((0, 0), (10**9, 7), board=Board.infinite()))
    assert count_solutions(Journey("a1", "d4", board=Board(10**9, 10**9))) == 2


@pytest.mark.parametrize(("algorithm", "step"), [("bfs", 0), ("bfs", 1), ("table", 1)])
def test_puzzles_match_a_brute_force(algorithm, step, fake_clock):
    fake_clock(step)
    random = Random(2)
    for _ in range(35):
        puzzle = oracle.random_puzzle(random)
        check(puzzle, puzzle_count(puzzle), algorithm=algorithm)


def test_the_seventh_guest_has_the_published_1200_solutions():
    puzzle = Puzzle.load("seventh-guest")  # The figure is Tim Morrow's.
    assert count_solutions(puzzle) == 1200
    results = list(solutions(puzzle))
    assert len({tuple(result.path) for result in results}) == 1200
    assert {(result.cost, len(result.moves)) for result in results} == {(36, 36)}


def test_a_puzzle_too_large_for_a_table_is_counted_by_one_search_or_by_one_for_each_state():
    goal = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 ."
    # Six moves turn three tiles half way round a 2x2 block, in either direction.
    puzzle = Puzzle("1 2 3 4/5 6 7 8/9 10 . 15/13 14 12 11", goal, piece="wazir")
    check(puzzle, expected := puzzle_count(Puzzle(".3/21", "12/3.", piece="wazir")))
    slow, solved = Context.under(Limits(), Clock(count().__next__)), []
    graph = family_of(puzzle).optimal_moves(
        6, "auto", lambda each: solved.append(each) or solve(each).cost, slow
    )
    assert (graph.count(), len(solved) > 6) == (expected, True)


def test_random_graphs_match_a_brute_force():
    random = Random(3)
    for _ in range(300):
        costs = random.choice([[1], [1, 2, 3], [0.5, 1.0], [Fraction(1, 3), Fraction(2, 3)]])
        graph = {n: [(random.randrange(7), random.choice(costs)) for _ in "abcd"] for n in range(7)}
        backward = {n: [(p, c) for p in graph for s, c in graph[p] if s == n] for n in graph}
        goals = random.choice([{6}, {6}, {4, 5, 6}, {0}])
        ends = {"is_goal": goals.__contains__} if len(goals) > 1 else {"goal": min(goals)}
        forward, kind = graph, "edges"
        if costs == [1]:
            forward, backward = ({n: [s for s, _ in g[n]] for n in g} for g in (graph, backward))
            kind = "neighbors"
        predecessors = random.choice([None, backward.get])
        problem = Problem(0, **ends, **{kind: forward.get}, predecessors=predecessors)
        expected = cheapest_paths(graph, goals)
        assert count_solutions(problem) == len(expected)
        assert sorted(tuple(result.path) for result in solutions(problem)) == sorted(expected)


def test_rounding_does_not_split_equal_float_costs():
    def edges(square):
        x, y = square
        return [((x + 1, y), 0.1), ((x + 1, y + 1), sqrt(2) / 10)]

    assert count_solutions(Problem((0, 0), goal=(20, 9), edges=edges)) == comb(20, 9)


def test_an_inconsistent_heuristic_loses_no_solution():
    graph = {"s": [("a", 1), ("b", 4), ("c", 1)], "a": [("b", 1)], "c": [("b", 1)]}
    graph |= {"b": [("t", 7)], "t": []}
    problem = Problem("s", goal="t", edges=graph.get, heuristic=lambda state: 8 * (state == "a"))
    check(problem, 2)


def test_an_overestimate_that_hides_every_solution_is_withdrawn():
    graph = {"s": [("a", 1)], "a": [("t", 1)], "t": []}
    problem = Problem("s", goal="t", edges=graph.get, heuristic=lambda state: 9 * (state == "a"))
    with pytest.warns(UserWarning, match="overestimates"):
        assert count_solutions(problem, algorithm="astar") == 1
    with pytest.raises(InputError, match="overestimates"):
        count_solutions(problem, algorithm="astar", confirm=False)
    assert count_solutions(problem, heuristic="none") == 1


def test_there_is_no_solution_beyond_the_cap():
    check(Journey("a1", "h8"), 0, max_cost=5)


def test_a_limit_raises():
    with pytest.raises(Stopped, match="node"):
        count_solutions(Journey((0, 0), (60, 60), board=Board(61, 61)), max_nodes=20)
    with pytest.raises(Stopped, match="node"):
        next(solutions(Puzzle.load("seventh-guest"), max_nodes=20))
    with pytest.raises(Stopped, match="time"):
        for _ in solutions(Journey((0, 0), (200, 200), board=Board(201, 201)), time_limit=0.2):
            pass
