from collections import Counter
from itertools import accumulate
from random import Random

import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle, census, solve
from leaper.model.display import details_of

import oracle

# OEIS A089473, A090034, A089484 (sliding puzzles, empty corner), A018842 and A018839 (leapers).
EIGHT = [1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529]
EIGHT += [10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2]
FIVE = [1, 2, 3, 5, 6, 7, 10, 12, 12, 16, 23, 25, 28, 39, 44, 40, 29, 21, 18, 12, 6, 1]
FIFTEEN = [1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544, 30821, 60842, 119000]
KNIGHT = [1, 8, 32, 68, 96, 120, 148, 176, 204, 232, 260]
ZEBRA = [1, 8, 32, 88, 192, 304, 372, 416, 472, 540, 608]


def histogram(distances):
    found = Counter(distances.values())
    return [found[distance] for distance in range(max(found) + 1)]


def farthest(distances):
    last = max(distances.values())
    return [state for state, distance in distances.items() if distance == last]


def test_journeys_match_a_brute_force():
    random = Random(1)
    for _ in range(100):
        journey = oracle.random_journey(random)
        board = journey.board
        expected = oracle.square_distances(
            journey.start, board.width, board.height, journey.piece, board.holes
        )
        found = census(journey)
        assert (found.counts, found.total) == (histogram(expected), len(expected))
        assert found.complete
        assert found.farthest == sorted(farthest(expected))


def test_puzzles_match_a_brute_force_with_and_without_a_cap():
    random = Random(2)
    for _ in range(60):
        puzzle = oracle.random_puzzle(random)
        everything = oracle.puzzle_distances(puzzle)
        for cap in (None, random.randint(0, 8), max(everything.values())):
            expected = {s: d for s, d in everything.items() if cap is None or d <= cap}
            found = census(puzzle, max_cost=cap)
            assert found.counts == histogram(expected)
            assert found.complete == (expected == everything)
            boards = {oracle.one_line(board, puzzle.board.width) for board in farthest(expected)}
            assert set(found.farthest) <= boards
            assert len(set(found.farthest)) == min(len(boards), 100)


@pytest.mark.parametrize(("piece", "counts"), [("knight", KNIGHT), ("zebra", ZEBRA)])
def test_the_infinite_board_has_the_published_counts(piece, counts):
    found = census(Journey((5, -7), board=Board.infinite(), piece=piece), max_cost=10)
    assert (found.counts, found.complete) == (counts, False)
    assert len(found.farthest) == 100
    for square in found.farthest[::20]:
        assert solve(Journey((5, -7), square, board=Board.infinite(), piece=piece)).cost == 10


def test_the_half_plane_has_the_published_totals():
    found = census(Journey((0, 20), board=Board(30, 41)), max_cost=7)
    assert list(accumulate(found.counts)) == [1, 5, 23, 60, 110, 172, 248, 338]  # OEIS A098498


def test_the_infinite_board_needs_a_cap():
    with pytest.raises(InputError, match="max_cost"):
        census(Journey((0, 0), board=Board.infinite()))


@pytest.mark.parametrize("sides", [(300_000, 4), (4, 300_000)])
def test_the_farthest_squares_are_found_past_the_first_chunk(sides):
    board = Board(*sides)
    found = census(Journey((0, 0), board=board))
    assert found.total == 1_200_000
    costs = {solve(Journey((0, 0), square, board=board)).cost for square in found.farthest}
    assert costs == {len(found.counts) - 1}


def test_sliding_puzzles_have_the_published_counts():
    assert census(Puzzle("123/45.", "123/45.", piece="wazir")).counts == FIVE
    found = census(Puzzle.load("eight"))
    assert (found.counts, found.total, found.complete) == (EIGHT, 181_440, True)
    assert found.farthest == ["647/85./321", "867/254/3.1"]


def test_a_puzzle_too_large_for_a_table_is_counted_to_the_cap():
    found = census(Puzzle.load("fifteen"), max_cost=16)
    assert (found.counts, found.complete) == (FIFTEEN, False)
    assert details_of(found).reason is None


def test_the_knights_have_the_published_totals_and_a_stored_table_changes_nothing():
    # Tim Morrow gives the 67,603,900 positions; knights_census.cpp gives the rest.
    puzzle = Puzzle.load("scoi2005")
    before = census(puzzle, max_cost=15)
    found = census(puzzle)
    assert (found.total, len(found.counts), len(found.farthest)) == (67_603_900, 40, 62)
    assert "0.000/10000/01010/11101/11111" in found.farthest
    assert (before.total, before.complete) == (1_671_855, False)
    assert census(puzzle, max_cost=15).counts == before.counts == found.counts[:16]


@pytest.mark.parametrize("cap", [None, 100])
def test_a_search_that_outgrows_its_memory_gives_way_to_the_table(cap, fake_clock):
    fake_clock(0)
    puzzle = Puzzle("12345/6789.", "12345/6789.", piece="wazir")
    found = census(puzzle, max_cost=cap, memory_limit=10**7)
    assert (found.total, len(found.counts), found.complete) == (1_814_400, 56, True)


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        ({"max_nodes": 500}, "nodes"),
        ({"memory_limit": 100_000}, "memory"),
        ({"time_limit": 0}, "time"),
    ],
)
def test_a_limit_leaves_the_finished_layers(limit, reason):
    found = census(Puzzle.load("fifteen"), **limit)
    assert found.counts == FIFTEEN[: len(found.counts)]
    assert (found.total, found.complete) == (sum(found.counts), False)
    assert found.farthest
    assert details_of(found).reason == reason


def test_a_stopped_journey_has_only_whole_layers():
    found = census(Journey((20, 20), board=Board(41, 41)), max_nodes=120)
    assert found.counts == KNIGHT[:5]
    assert (found.complete, details_of(found).reason) == (False, "nodes")


def test_a_problem_is_counted_from_its_start_and_needs_no_order():
    moves = {None: [1, "a"], 1: [(2,), None], "a": [2.5], (2,): [], 2.5: []}
    found = census(Problem(None, goal=1, neighbors=moves.get))
    assert (found.counts, found.farthest, found.complete) == ([1, 2, 2], [(2,), 2.5], True)


def test_a_compiled_problem_matches_a_brute_force():
    def neighbors(n):
        yield (3 * n + 1) % 5003
        yield (n + 7) % 5003

    found = census(Problem(0, goal=1, neighbors=neighbors, jit=True))
    assert found.counts == histogram(oracle.breadth_first([0], neighbors))


def test_weighted_problems_match_a_brute_force():
    random = Random(3)
    for _ in range(50):
        graph = {n: [(random.randrange(9), random.randint(1, 6)) for _ in "ab"] for n in range(9)}
        everything, cap = oracle.graph_costs(graph, 0), random.choice([None, 5])
        expected = {s: d for s, d in everything.items() if cap is None or d <= cap}
        found = census(Problem(0, goal=8, edges=graph.get), max_cost=cap)
        assert (found.counts, found.complete) == (histogram(expected), expected == everything)
        assert sorted(found.farthest) == sorted(farthest(expected))


@pytest.mark.parametrize("cost", [0.5, 10**12])
def test_a_distance_that_cannot_index_the_counts_is_refused(cost):
    with pytest.raises(InputError, match="whole-number distances"):
        census(Problem(0, goal=3, edges=lambda n: [(n + 1, cost)]))
