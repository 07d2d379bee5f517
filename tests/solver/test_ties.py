"""`ties="first"`, and the order of `solutions`, against a brute force."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from random import Random

import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle, solutions, solve, solve_many
from leaper.solver.batch import answer_lines
from leaper.solver.families import family_of

import drawn_oracle
import oracle
from engine import ALGORITHMS, TIERS, UNPROVED, applies, solver, without


def optimal_paths(starts, edges, is_goal, cost):
    """Every path of this cost that visits no state twice, in the order of the moves."""

    def extend(path, g):
        if is_goal(path[-1]):
            yield from [path] if abs(g - cost) < 1e-9 else []
            return
        for child, step in edges(path[-1]):
            if child not in path and g + step <= cost + 1e-9:
                yield from extend([*path, child], g + step)

    return (path for start in starts for path in extend([start], 0))


def first_on_a_board(problem, cost):
    family = family_of(problem)
    with without("all"):
        space = family.space
    path = next(optimal_paths(space.starts, space.edges(), space.is_goal, cost))
    return list(map(family.show, path))


def random_graph(random, costs):
    return {
        state: [(random.randrange(9), random.choice(costs)) for _ in range(random.randint(1, 4))]
        for state in range(9)
    }


def graph_problem(graph, costs, **more):
    def into(state):
        return [(a, cost) for a in graph for b, cost in graph[a] if b == state]

    if costs != [1]:
        return Problem(0, goal=8, edges=graph.get, predecessors=into, **more)
    return Problem(
        0,
        goal=8,
        neighbors=lambda state: [child for child, _ in graph[state]],
        predecessors=lambda state: [parent for parent, _ in into(state)],
        **more,
    )


@pytest.fixture(scope="module")
def boards():
    random = Random(5)
    journeys = [oracle.random_journey(random, most=6) for _ in range(25)]
    puzzles = [oracle.random_puzzle(random) for _ in range(45)]
    costs = [oracle.journey_cost(each) for each in journeys]
    costs += [oracle.puzzle_distances(each).get(each.start) for each in puzzles]
    return [
        (problem, first_on_a_board(problem, cost))
        for problem, cost in zip(journeys + puzzles, costs, strict=True)
        if cost is not None and cost <= 5
    ]


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("algorithm", [*ALGORITHMS, *UNPROVED])
def test_every_algorithm_gives_the_first_solution_on_a_board(boards, algorithm, tier):
    solved = 0
    for problem, first in boards:
        if applies(algorithm, problem):
            result = solver(algorithm, tier=tier, ties="first", workers=2)(problem)
            assert result.reason == "found" or list(result.path) == first, problem
            solved += bool(result)
    assert solved > 5


def test_solutions_on_a_board_begin_with_the_first(boards):
    for problem, first in boards:
        assert list(next(solutions(problem)).path) == first


@pytest.mark.parametrize("costs", [[1], [1, 2, 3], [0, 1, 2]])
@pytest.mark.parametrize("algorithm", [name for name in ALGORITHMS + UNPROVED if name != "table"])
def test_every_algorithm_gives_the_first_solution_in_a_graph(algorithm, costs):
    random = Random(6)
    for _ in range(40):
        graph = random_graph(random, costs)
        problem = graph_problem(graph, costs)
        cost = oracle.graph_costs(graph, 0).get(8)
        if cost is not None and applies(algorithm, problem):
            result = solve(problem, algorithm=algorithm, ties="first")
            first = next(optimal_paths([0], graph.get, (8).__eq__, cost))
            assert result.reason == "found" or result.path == first, graph


@pytest.mark.parametrize("costs", [[1], [1, 2]])
def test_solutions_come_in_the_order_of_the_moves(costs):
    random = Random(7)
    for _ in range(100):
        graph = random_graph(random, costs)
        cost = oracle.graph_costs(graph, 0).get(8, -1)
        expected = dict.fromkeys(map(tuple, optimal_paths([0], graph.get, (8).__eq__, cost)))
        assert [tuple(each.path) for each in solutions(graph_problem(graph, costs))] == [*expected]


def test_an_overestimate_does_not_hide_the_first_solution():
    graph = {"s": {"a": 1, "b": 1}, "a": {"t": 1}, "b": {"t": 1}, "t": {}}
    problem = Problem.from_graph(graph, "s", "t", heuristic={"s": 0, "a": 9, "b": 0, "t": 0})
    result = solve(problem, ties="first")
    assert (result.path, result.assumes) == (["s", "a", "t"], ())


def test_batches_and_executors_give_the_first_solution():
    puzzle = Puzzle("WW./.../.BB", "BB./.../.WW", piece="king")
    starts = [".../BB./WW.", "..B/B.W/W..", ".../WBW/.B.", "B../BW./..W"]
    puzzles = [Puzzle(start, "BB./.../.WW", piece="king") for start in starts]
    firsts = [first_on_a_board(each, solve(each).cost) for each in puzzles]
    lines = answer_lines(puzzle, starts * 3, detailed=True, algorithm="table", ties="first")
    assert [list(result.path) for _, result in lines] == firsts * 3
    with ThreadPoolExecutor(2) as executor:
        assert [
            list(r.path) for r in solve_many(puzzles, ties="first", executor=executor)
        ] == firsts
        assert list(solve(puzzles[1], ties="first", executor=executor).path) == firsts[1]


def test_a_limit_that_comes_before_the_first_solution_leaves_another_as_the_best():
    def neighbors(n):
        return range(2, 40) if n == 0 else [-1] if n == 39 else [100 * n]

    problem = Problem(0, goal=-1, neighbors=neighbors, predecessors={-1: [39], 39: [0]}.get)
    result = solve(problem, ties="first", max_nodes=5)
    assert (result.status, result.reason, result.cost) == ("stopped", "nodes", None)
    assert (result.lower_bound, result.best.path) == (2, [0, 39, -1])


def test_bad_requests_for_ties():
    with pytest.raises(InputError, match=r"ties.*'last'"):
        solve(Journey("a1", "h8"), ties="last")
    with pytest.raises(InputError, match="at most 100,000"):
        solve(Journey((0, 0), (10**9, 0), board=Board.infinite()), ties="first")


def test_drawn_moves_come_in_the_order_written():
    moves = {"C": [1, 0, 2, 3], "A": [1, 2, 3, 0], "B": [3, 2, 1, 0]}
    words = [word for length in range(6) for word in product(moves, repeat=length)]
    first = {}
    for word in words:
        cells = "abcd"
        for name in word:
            cells = "".join(cells[source] for source in moves[name])
        first.setdefault(cells, word)
    assert len(first) == 24
    for algorithm in "bidirectional", "astar", "table":
        for goal, word in first.items():
            puzzle = Puzzle("abcd", goal, shape=(4, 1), moves=moves)
            result = solver(algorithm, tier="plain", ties="first")(puzzle)
            assert tuple(move["name"] for move in result.moves) == word


@pytest.mark.parametrize("kind", ["sliders", "mover", "one-way mover"])
def test_algorithms_agree_on_the_first_solution_of_drawn_rules(kind):
    for seed in range(6):
        puzzle = drawn_oracle.game_of(kind, seed).puzzle()
        first = [each.moves for each in islice(solutions(puzzle), 1)] or [None]
        for algorithm in "auto", "bfs", "astar":
            assert [solver(algorithm, tier="plain", ties="first")(puzzle).moves] == first


@pytest.mark.parametrize("piece", ["wazir", "octile", "knight", "rook"])
@pytest.mark.parametrize("dearest", [1, 2])
def test_the_first_route_over_terrain(piece, dearest):
    random = Random(8)
    for _ in range(5):
        costs = [[random.randint(1, dearest) for _ in range(4)] for _ in range(3)]
        journey = Journey("a1", "d3", board=Board.from_costs(costs), piece=piece)
        first = first_on_a_board(journey, solve(journey).cost)
        assert list(next(solutions(journey)).path) == first
        for algorithm in "auto", "dijkstra", "bidirectional":
            assert list(solve(journey, algorithm=algorithm, ties="first").path) == first
