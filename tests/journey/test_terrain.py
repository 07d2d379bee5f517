"""Journeys with costs, against SciPy's `dijkstra`."""

from decimal import Decimal
from itertools import count, product
from math import comb, inf, nextafter, sqrt
from random import Random

import numpy as np
import pytest
import terrain_oracle as oracle

from leaper import (
    Board,
    InputError,
    Journey,
    audit,
    census,
    check,
    count_solutions,
    distances,
    solutions,
    solve,
    solve_many,
)

from engine import TIERS, solver

HEURISTICS = ["none", "manhattan", "open-board", "landmarks"]


def cases(seed, number, most=9, kinds=tuple(oracle.KINDS), pieces=oracle.PIECES):
    """Random journeys, each with its costs, its ends as indices and the oracle's field."""
    random = Random(seed)
    for _ in range(number):
        costs, piece = (
            oracle.random_costs(random, random.choice(kinds), most),
            random.choice(pieces),
        )
        start, goal = random.choices([*map(tuple, np.argwhere(np.isfinite(costs)).tolist())], k=2)
        board = Board.from_costs(costs)
        journey = Journey(board.square(*start), board.square(*goal), board=board, piece=piece)
        yield journey, costs, (start, goal), oracle.field(costs, piece, start)


def assert_cost(result, expected):
    assert result.status == ("solved" if expected < inf else "unsolvable")
    if result:
        assert result.cost == pytest.approx(expected, rel=1e-12, abs=0)
        assert len(result.moves) + 1 == len(list(result.path))


@pytest.mark.parametrize("algorithm", ["auto", "dijkstra", "bidirectional", "table"])
def test_blind_searches_in_plain_python(algorithm):
    for journey, _, (_, goal), field in cases(algorithm, 60):
        assert_cost(solver(algorithm, tier="plain")(journey), field[goal])


@pytest.mark.parametrize("heuristic", HEURISTICS)
@pytest.mark.parametrize("algorithm", ["astar", "beam", "idastar"])
def test_informed_searches_in_plain_python(algorithm, heuristic):
    small = {"most": 4, "kinds": ["ones", "digits", "floats"], "pieces": ["wazir", "octile"]}
    limits = small if algorithm == "idastar" else {}
    for journey, _, (_, goal), field in cases(heuristic, 25, **limits):
        assert_cost(solver(algorithm, heuristic, tier="plain")(journey), field[goal])


@pytest.mark.parametrize(
    ("algorithm", "heuristic", "kinds", "pieces"),
    [
        ("dijkstra", "none", ["digits", "even"], ["wazir", "knight", "horse", "king"]),
        ("dijkstra", "none", ["wide floats"], ["queen", "octile+rook", "rook+horse", "nightrider"]),
        ("astar", "landmarks", ["ones", "digits"], ["octile"]),
        ("bidirectional", "none", ["digits"], ["octile", "horse", "queen"]),
    ],
)
def test_the_kernels(algorithm, heuristic, kinds, pieces):
    for journey, _, (_, goal), field in cases(1, 30, 25, kinds, pieces):
        assert_cost(solver(algorithm, heuristic, tier="compiled")(journey), field[goal])


def test_distances_and_the_census():
    for journey, _, _, field in cases(2, 40, kinds=["ones", "digits", "floats"], most=6):
        for max_cost in None, 4.3:
            within = field < (max_cost or inf)
            found = distances(journey, max_cost=max_cost)
            assert found == pytest.approx(np.where(within, field, -1), rel=1e-12)
            counted = census(journey, max_cost=max_cost)
            assert counted.counts == np.bincount((field[within] + 1e-9).astype(int)).tolist()
            assert counted.complete == (within == (field < inf)).all()


def test_a_census_at_a_limit_has_only_finished_costs():
    journey = Journey("a1", board=Board.from_costs(np.full((12, 12), 1.25)), piece="octile")
    whole, part = census(journey), census(journey, max_nodes=60)
    assert (part.complete, len(part.counts) > 3) == (False, True)
    assert part.counts == whole.counts[: len(part.counts)]


def test_counting():
    for journey, costs, ends, _ in cases(3, 80, kinds=["ones", "even", "floats"], most=7):
        assert count_solutions(journey) == oracle.cheapest_paths(costs, journey.piece, *ends)


@pytest.mark.parametrize("board", [Board.infinite(), Board(41, 41), Board(41, 41, ["a40"])])
def test_octile_ties_are_exact(board):
    journey = Journey((0, 0), (40, 17), board=board, piece="octile")
    assert count_solutions(journey) == comb(40, 17)
    assert (
        next(solutions(journey)).cost == solve(journey).cost == float(23 + 17 * Decimal(2).sqrt())
    )


@pytest.mark.parametrize("algorithm", ["auto", "astar", "bidirectional", "table"])
@pytest.mark.parametrize(
    ("straight", "diagonal"), [(15_994_428, 22_619_537), (38_613_965, 54_608_393)]
)
def test_octile_costs_that_differ_in_the_sixteenth_digit(algorithm, straight, diagonal):
    # One diagonal step costs straight * √2, and the way round the corner costs `diagonal`.
    board = Board.from_costs([[10**8, straight], [1, diagonal - straight]])
    journey = Journey("a1", "b2", board=board, piece="octile")
    moves = 1 if 2 * straight**2 < diagonal**2 else 2
    assert (len(solve(journey, algorithm=algorithm).moves), count_solutions(journey)) == (moves, 1)


def test_integers_past_a_floats_digits_stay_exact():
    board = Board.from_costs([[1, 2**55 + 1, 1], [1, inf, 1], [1, 2**55 - 4, 1]])
    journey = Journey("a3", "c3", board=board, piece="wazir")
    assert solve(journey).cost == distances(journey)[0, 2] == 2**55 + 1


@pytest.mark.parametrize("algorithm", ["auto", "astar", "table"])
def test_costs_that_vanish_beside_the_sum(algorithm):
    board = Board.from_costs([[1, 1e30, 0.5, 0.5, 0.5]])
    journey = Journey("a1", "e1", board=board, piece="wazir")
    assert solve(journey, algorithm=algorithm).cost == 1e30


@pytest.mark.parametrize("algorithm", ["auto", "astar", "bidirectional", "beam", "table"])
def test_max_cost_is_decided_by_the_cost_that_is_reported(algorithm):
    for journey, *_ in cases(4, 40, kinds=["ones", "digits", "floats"], pieces=["octile", "king"]):
        if cost := solve(journey, algorithm=algorithm).cost:
            assert solve(journey, algorithm=algorithm, max_cost=cost).cost == cost
            rounded = solve(journey, algorithm=algorithm, max_cost=nextafter(cost, 0))
            assert rounded.status == ("too-far" if cost % 1 == 0 else "solved")
            short = solve(journey, algorithm=algorithm, max_cost=cost * (1 - 1e-10))
            assert (short.status, short.lower_bound) == ("too-far", pytest.approx(cost, abs=1e-9))


@pytest.mark.parametrize("tier", TIERS)
def test_a_node_limit_leaves_a_true_bound(tier):
    costs = np.random.default_rng(1).integers(1, 10, (30, 30))
    journey = Journey("a1", (29, 29), board=Board.from_costs(costs), piece="wazir")
    stopped = solver("dijkstra", tier=tier, max_nodes=200)(journey)
    assert (stopped.reason, stopped.expanded) == ("nodes", 200)
    assert 20 < stopped.lower_bound < oracle.field(costs, "wazir", (29, 0))[0, 29]


@pytest.mark.parametrize("heuristic", HEURISTICS[1:])
def test_the_heuristics_pass_an_audit(heuristic):
    for journey, *_ in cases(heuristic, 20, most=6):
        found = audit(journey, heuristic=heuristic)
        assert (found.admissible, found.consistent) == (True, True)


def test_a_users_heuristic_is_in_the_users_costs():
    journey = Journey("a1", "h5", board=Board(8, 8, ["a8"]), piece="octile")

    def straight_line(square):
        return sqrt((square[0] - 7) ** 2 + (square[1] - 4) ** 2)

    guided = solve(journey, algorithm="astar", heuristic=straight_line)
    assert guided.cost == pytest.approx(3 + 4 * sqrt(2))
    assert guided.expanded < solve(journey, algorithm="dijkstra").expanded / 2
    assert audit(journey, heuristic=straight_line).admissible
    assert not audit(journey, heuristic=lambda square: 2 * straight_line(square)).admissible


def test_check_adds_up_the_costs():
    board = Board.from_costs([[1, 9, 1], [1, 2, 1], [1, inf, 1]])
    journey = Journey("a3", "c3", board=board, piece="octile")
    direct, blocked = check(journey, "a3-b3 b3-c3"), check(journey, "a3-a2 a2-a1 a1-b2")
    assert (direct.cost, direct.first_wasted) == (10, 1)
    assert direct.optimal_cost == pytest.approx(3 * sqrt(2))
    assert (blocked.cost, blocked.first_illegal) == (2, 3)
    assert check(journey, solve(journey).moves)


def test_a_search_that_counts_moves_refuses():
    with pytest.raises(InputError, match="counts moves, not costs"):
        solve(Journey("a1", "c2", piece="octile"), algorithm="bidirectional-astar")


def test_a_knight_on_terrain_takes_no_formula_or_parity():
    costs = np.full((8, 8), 2)
    costs[5, 1] = 50  # b3
    journey = Journey("a1", "c1", board=Board.from_costs(costs))
    assert solve(journey).cost == 8


def test_octile_far_away_needs_no_search():
    for board in Board.infinite(), Board(10**13, 10**13):
        result = solve(Journey((0, 0), (10**12, 10**9), board=board, piece="octile"))
        assert (len(result.moves), result.path[-1]) == (10**12, (10**12, 10**9))
        assert result.cost == pytest.approx(10**12 + 10**9 * (sqrt(2) - 1), rel=1e-15)


def test_octile_among_a_few_walls():
    random = Random(5)
    for _ in range(12):
        costs = np.ones((40, 50))
        for _ in range(random.randint(1, 6)):
            row, column, *sides = (random.randrange(n) for n in (40, 50, 25, 25))
            costs[
                row : row + 1 + sides[0] * random.randint(0, 1), column : column + sides[1] + 1
            ] = inf
        board, free = Board.from_costs(costs), np.argwhere(costs < inf).tolist()
        field = oracle.field(costs, "octile", start := random.choice(free))
        goals = random.sample(free, 25)
        ends = ((board.square(*start), board.square(*goal)) for goal in goals)
        results = solve_many(Journey(*pair, board=board, piece="octile") for pair in ends)
        for result, (row, column) in zip(results, goals, strict=True):
            assert_cost(result, field[row, column])


def test_a_short_journey_on_a_large_map_sees_the_cheap_way_round():
    costs = np.full((1100, 1100), 200, np.uint8)
    costs[500:540, [500, 503]] = costs[539, 500:504] = 1
    board = Board.from_costs(costs)
    journey = Journey(board.square(500, 500), board.square(500, 503), board=board, piece="wazir")
    assert solver(tier="plain")(journey).cost == 39 + 3 + 39


def test_one_journey_never_builds_landmarks():
    board = Board.from_costs(np.random.default_rng(2).integers(1, 10, (24, 24)))
    solve_one = solver(tier="plain", now=count().__next__)
    assert solve_one(Journey("a1", "x24", board=board, piece="wazir")).algorithm == "dijkstra"


def test_a_long_batch_on_one_board_gets_landmarks():
    costs = np.random.default_rng(2).integers(1, 10, (24, 24))
    board, field = Board.from_costs(costs), oracle.field(costs, "wazir", (0, 0))
    goals = list(product(range(12, 24), repeat=2))
    solve_one = solver(tier="plain", now=count(0, 0.001).__next__)
    results = [
        solve_one(Journey(board.square(0, 0), board.square(*goal), board=board, piece="wazir"))
        for goal in goals
    ]
    assert [result.cost for result in results] == [field[goal] for goal in goals]
    assert (results[0].heuristic != "landmarks", results[-1].heuristic) == (True, "landmarks")
