"""Every shortcut for journeys equals breadth-first search."""

import tracemalloc
from itertools import count, islice, pairwise, product
from random import Random

import numpy as np
import pytest

from leaper import Board, InputError, Journey, distances, solve
from leaper.runtime.accelerators import is_on

import oracle
from engine import TIERS, solver

INFINITE = Board.infinite()


@pytest.mark.parametrize("sides", [(4, 4), (4, 7), (5, 5), (3, 8), (2, 9), (1, 3), (30, 4)])
def test_paths_stay_on_narrow_boards(sides):
    squares = list(product(*map(range, sides)))
    for start in squares[:: 1 + len(squares) // 30]:
        costs = oracle.square_distances(start, *sides)
        for goal in squares:
            assert solve(Journey(start, goal, board=Board(*sides))).cost == costs.get(goal)


@pytest.mark.parametrize(
    ("board", "goal"),
    [
        (INFINITE, (10**18, -(10**18))),
        (INFINITE, (-(10**18), 7)),
        (Board(10**18, 4), (10**18 - 1, 2)),
        (Board(5, 10**18), (4, 10**18 - 1)),
        (Board(10**9, 10**9), (10**9 - 1, 10**9 - 1)),
    ],
)
def test_huge_paths_are_lazy(board, goal):
    result = solve(Journey((0, 0), goal, board=board))
    assert (len(result.moves), result.path[0], result.moves[-1]["to"]) == (
        result.cost,
        (0, 0),
        goal,
    )
    middle = result.cost // 2
    for (u, v), (x, y) in [
        *pairwise(islice(result.path, 9)),
        *pairwise(result.path[middle : middle + 9]),
    ]:
        assert abs((x - u) * (y - v)) == 2
        assert (x, y) in board


@pytest.mark.parametrize("seed", range(12))
def test_random_leapers_on_the_infinite_board(seed):
    random = Random(seed)
    piece = "+".join(f"{random.randint(0, 7)},{random.randint(1, 7)}" for _ in range(1 + seed % 3))
    costs = oracle.square_distances((90, 90), 181, 181, piece)
    for _ in range(25):
        x, y = (random.randint(-span, span) for span in random.choices([3, 70], k=2))
        result = solve(Journey((5, -9), (5 + x, y - 9), board=INFINITE, piece=piece))
        assert result.cost == costs.get((90 + x, 90 + y)), (piece, x, y)


@pytest.mark.parametrize("piece", ["zebra", "camel", "king", "0,3+1,1"])
def test_far_targets_where_most_steps_are_taken_in_bulk(piece):
    field = distances(Journey((6, 6), board=Board(3000, 400), piece=piece))[::-1]
    random = Random(1)
    for _ in range(30):
        x, y = random.randint(1500, 2980), random.choice([0, 1, 2, random.randint(0, 380)])
        cost = solve(Journey((0, 0), (-y, x), board=INFINITE, piece=piece)).cost
        assert (-1 if cost is None else cost) == field[6 + y, 6 + x]


def test_the_longest_leaper():
    assert solve(Journey((0, 0), (1, 0), board=INFINITE, piece="99,100")).cost == 199


def test_a_zebra_a_long_way():
    far = solve(Journey((0, 0), (3 * 10**17, 0), board=INFINITE, piece="zebra"))
    assert (far.cost, far.path[-1]) == (10**17, (3 * 10**17, 0))


@pytest.mark.parametrize("algorithm", ["auto", "bfs", "idastar"])
def test_a_square_off_the_lattice_is_unsolvable_at_once(algorithm):
    result = solve(Journey((0, 0), (10**9, 1), board=INFINITE, piece="camel"), algorithm=algorithm)
    assert (result.status, result.expanded) == ("unsolvable", 0)


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional", "astar", "idastar"])
def test_named_algorithms_on_the_infinite_board(algorithm, tier):
    result = solver(algorithm, tier=tier)(Journey((0, 0), (-20, 1), board=INFINITE, piece="zebra"))
    assert result.cost == oracle.square_distances((40, 40), 81, 81, "zebra")[20, 41]


def test_distance_fields():
    random = Random(2)
    for most in [8] * 40 + [90] * 10:
        journey = oracle.random_journey(random, most)
        board = journey.board
        expected = np.full((board.height, board.width), -1)
        found = oracle.square_distances(
            journey.start, board.width, board.height, journey.piece, board.holes
        )
        for square, cost in found.items():
            expected[board.index(square)] = cost
        assert distances(journey).tolist() == expected.tolist()


def test_the_infinite_board_has_no_array():
    with pytest.raises(InputError, match="infinite"):
        distances(Journey("a1", board=INFINITE))


def test_a_large_map_gives_one_cost_every_way():
    free = np.random.default_rng(1).random((600, 700)) > 0.2
    free[:3, -3:] = free[-3:, :3] = True
    journey = Journey((0, 0), (699, 599), board=Board.from_mask(free))
    cost = oracle.journey_cost(journey)
    for algorithm in ("auto", "bfs", "bidirectional", "astar", "table"):
        assert solve(journey, algorithm=algorithm).cost == cost
    assert distances(journey)[0, -1] == cost


@pytest.mark.skipif(not is_on("windows"), reason="it tests what that accelerator gains")
@pytest.mark.parametrize("algorithm", ["auto", "bfs", "astar", "table"])
def test_a_short_journey_on_a_large_board_takes_little_memory(algorithm):
    journey = Journey((5000, 5000), (5002, 5003), board=Board(10**4, 10**4), piece="zebra")
    tracemalloc.start()
    try:
        result = solver(algorithm, tier="plain")(journey)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (result.path, peak < 2**24) == ([(5000, 5000), (5002, 5003)], True)


def test_windows_give_the_whole_boards_answer():
    random = Random(3)
    for _ in range(25):
        x, y = random.choice([(0, 0), (300, 300), (597, 3)])
        start, goal = (x, y), (x + random.randint(0, 2), y + random.randint(1, 3))
        near = product(range(max(0, x - 12), min(600, x + 12)), range(max(0, y - 12), y + 12))
        holes = [s for s in near if s not in (start, goal) and random.random() < 0.45]
        piece = random.choice(["wazir", "knight", "zebra"])
        journey = Journey(start, goal, board=Board(600, 600, holes), piece=piece)
        # No cheapest path goes far past the holes, so the oracle needs only their surroundings.
        left, bottom = max(0, min(x - 40, 520)), max(0, y - 40)
        ends, holes = ([(u - left, v - bottom) for u, v in each] for each in ((start, goal), holes))
        expected = oracle.journey_cost(Journey(*ends, board=Board(80, 80, holes), piece=piece))
        assert solver(tier="plain")(journey).cost == expected


@pytest.mark.parametrize(("limit", "status"), [(2**24, "stopped"), (2**27, "solved")])
def test_a_union_of_long_leaps_keeps_within_the_memory_limit(limit, status):
    journey = Journey((0, 0), (1000, 7), board=INFINITE, piece="50,49+48,3+47,1")
    tracemalloc.start()
    try:
        result = solve(journey, memory_limit=limit)
        ends = result.path and result.path[-1]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (result.status, ends, peak < limit) == (status, journey.goal if result else None, True)


def test_preparing_a_large_union_looks_at_the_clock_from_the_first():
    piece = "+".join(f"{a},{a // 2}" for a in range(80, 100))
    journey = Journey((0, 0), (10**4, 3), board=INFINITE, piece=piece)
    looks = count()
    solve_one = solver(time_limit=5, memory_limit="64G", now=looks.__next__)
    assert solve_one(journey).reason == "time"
    assert next(looks) < 20
