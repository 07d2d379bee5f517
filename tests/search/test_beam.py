"""The beam has a solution early, and calls it shortest only with a proof."""

from itertools import pairwise
from random import Random

import pytest

from leaper import Board, Journey, Problem, Puzzle, solve

import oracle
from engine import TIERS, solver

TWENTY_FOUR = "/".join(" ".join(map(str, range(n, n + 5))) for n in range(0, 25, 5))
# Korf and Felner (2002), position 40: 82 moves.
KORF_40 = Puzzle(
    "2 17 4 13 7 12 10 3 0 16 21 24 8 5 18 20 15 19 14 9 22 11 6 1 23", TWENTY_FOUR, piece="wazir"
)


def is_a_way(puzzle, path):
    width, steps = puzzle.board.width, oracle.steps(puzzle.piece)
    for before, after in pairwise(path):
        a, b = (i for i, cell in enumerate(before) if cell != after[i])
        swapped = (before[a], before[b]) == (after[b], after[a]) and "." in (before[a], before[b])
        if not swapped or (a % width - b % width, a // width - b // width) not in steps:
            return False
    return (path[0], path[-1]) == (puzzle.start, puzzle.goal)


@pytest.mark.parametrize("tier", TIERS)
def test_a_stopped_beam_brackets_the_optimum(tier):
    result = solver("beam", "distance", tier=tier, max_nodes=60_000)(KORF_40)
    assert (result.status, result.cost, result.path, result.moves) == ("stopped", None, None, None)
    assert result.lower_bound <= 82 <= result.best.cost == len(result.best.moves)
    assert is_a_way(KORF_40, result.best.path)


@pytest.mark.parametrize("tier", TIERS)
def test_bounds_hold_wherever_a_beam_is_stopped(tier):
    random, eight = Random(1), Puzzle.load("eight")
    for board, cost in random.sample(sorted(oracle.puzzle_distances(eight).items()), 20):
        puzzle = Puzzle(board, eight.goal, piece="wazir")
        result = solver("beam", tier=tier, max_nodes=random.randrange(4000))(puzzle)
        assert result.lower_bound <= cost <= (result.best.cost if result.best else cost)
        assert result.cost in (None, cost)


def test_a_gap_ends_the_search_with_a_solution_that_near():
    result = solve(KORF_40, heuristic="distance", gap=0.75)
    assert (result.status, result.reason) == ("stopped", "gap")
    assert result.lower_bound <= 82 <= result.best.cost <= 1.75 * result.lower_bound


def test_bounds_that_meet_are_solved_whatever_the_gap():
    result = solve(Puzzle("1.3/425/786", "123/456/78.", piece="wazir"), gap=0.5)
    assert (result.status, result.reason, result.cost, result.best.cost) == ("solved", None, 3, 3)


@pytest.mark.parametrize(
    ("problem", "cost", "nodes"),
    [
        (KORF_40, 82, 50_000),
        (Journey((0, 0), (299, 299), board=Board(300, 300, ["d4"]), piece="wazir"), 598, 6000),
        (
            Problem(
                (0, 0),
                goal=(90, 90),
                edges=lambda s: [((s[0] + 1, s[1]), 2), ((s[0], s[1] + 1), 2)],
                heuristic=lambda s: abs(s[0] - 90) + abs(s[1] - 90),
            ),
            360,
            2000,
        ),
    ],
)
def test_auto_has_a_solution_when_a_limit_stops_the_proof(problem, cost, nodes):
    result = solver(
        heuristic="distance" if problem is KORF_40 else "auto", tier="plain", max_nodes=nodes
    )(problem)
    assert result.lower_bound <= cost <= result.best.cost
    assert result.expanded <= nodes


def test_a_narrow_beam_that_is_lost_in_an_endless_space_widens():
    problem = Problem(0, goal=-40, neighbors=lambda n: range(n + 9, n - 2, -1))
    assert solve(problem, algorithm="beam").cost == 40


@pytest.mark.parametrize("tier", TIERS)
def test_a_solution_past_max_cost_is_not_offered(tier):
    result = solver("beam", tier=tier, max_cost=29)(Puzzle.load("eight"))
    assert (result.status, result.lower_bound, result.best) == ("too-far", 31, None)


def test_a_large_sliding_puzzle_gets_a_solution_in_stages():
    random, tiles = Random(2), list(range(49))
    goal = [tiles[n : n + 7] for n in range(0, 49, 7)]
    for _ in range(200):  # Rotating three tiles keeps it solvable.
        a, b, c = random.sample(range(1, 49), 3)
        tiles[a], tiles[b], tiles[c] = tiles[b], tiles[c], tiles[a]
    puzzle = Puzzle(tiles, goal, piece="wazir")
    result = solver("beam", "distance", tier="compiled", gap=9, max_nodes=10**6)(puzzle)
    assert (result.reason, result.lower_bound > 100) == ("gap", True)
    assert is_a_way(puzzle, result.best.path)
