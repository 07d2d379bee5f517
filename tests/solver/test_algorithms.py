"""Every algorithm, in each tier, against a brute force."""

from functools import cache
from itertools import pairwise, product
from random import Random

import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle, solve

import oracle
from engine import ALGORITHMS, INFORMED, SEARCHES, TIERS, applies, heuristics_for, solver

BLIND = [(name, "auto") for name in ALGORITHMS if name not in INFORMED]
OWN_HEURISTIC = ["astar", "idastar", "beam"]
JOURNEY_WAYS = [*BLIND, *product(INFORMED, ["none", *heuristics_for(Journey)])]
PUZZLE_WAYS = [*BLIND, *product(INFORMED, ["none", *heuristics_for(Puzzle)])]


def verdict(result):
    assert result.status in ("solved", "unsolvable")
    assert not result or len(result.path) == result.cost + 1
    return result.cost


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional", "astar", "idastar"])
def test_all_4096_pairs_of_uva439(algorithm, tier):
    solve_one = solver(algorithm, tier=tier)
    for start in product(range(8), repeat=2):
        for goal, cost in oracle.square_distances(start, 8, 8).items():
            result = solve_one(Journey(start, goal))
            assert (result.cost, result.compiled) == (cost, tier == "compiled")


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize(("algorithm", "heuristic"), JOURNEY_WAYS)
def test_random_journeys(algorithm, heuristic, tier):
    random = Random(1)
    for _ in range(60):
        journey = oracle.random_journey(random, most=6 if algorithm == "idastar" else 12)
        result = solver(algorithm, heuristic, tier=tier)(journey)
        assert verdict(result) == oracle.journey_cost(journey), journey


@pytest.fixture(scope="module")
def puzzles():
    random = Random(2)
    made = [oracle.random_puzzle(random) for _ in range(120)]
    return [(puzzle, oracle.puzzle_distances(puzzle).get(puzzle.start)) for puzzle in made]


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize(("algorithm", "heuristic"), PUZZLE_WAYS)
def test_random_puzzles(puzzles, algorithm, heuristic, tier):
    chosen = [
        (puzzle, cost)
        for puzzle, cost in puzzles
        if applies(algorithm, puzzle)
        if not (algorithm == "idastar" and cost and cost > 6)
    ]
    assert len(chosen) > 60
    for puzzle, cost in chosen:
        assert verdict(solver(algorithm, heuristic, tier=tier)(puzzle)) == cost, puzzle


@cache
def three_moves_apart(side, labels, turns):
    """A puzzle that a breadth-first search over sets of pieces solves in three moves."""
    random, squares = Random(3), list(product(range(side), repeat=2))
    while True:
        start = frozenset(zip(random.sample(squares, len(labels)), labels, strict=False))
        seen = layer = {start}
        for mover in turns or [None] * 3:
            layer = {
                board - {((x, y), label)} | {((x + dx, y + dy), label)}
                for board in layer
                for (x, y), label in board
                for dx, dy in oracle.steps("knight")
                if mover in (None, label) and 0 <= x + dx < side and 0 <= y + dy < side
                if (x + dx, y + dy) not in dict(board)
            } - seen
            seen = seen | layer
        if layer:
            boards = dict(start), dict(min(layer, key=sorted))
            rows = (
                [[b.get((x, y), ".") for x in range(side)] for y in range(side)] for b in boards
            )
            return Puzzle(*rows, turns=turns)


@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional", "astar", "idastar", "beam"])
@pytest.mark.parametrize("turns", [None, ("A", "B", "B")])
@pytest.mark.parametrize(
    ("side", "labels"), [(5, "ABCDEFGHIJKLMNOPQRSTUVWB"), (16, "ABCB"), (9, "AB")]
)
def test_states_wider_than_64_bits(algorithm, turns, side, labels):
    heuristic = "distance" if algorithm in INFORMED else "auto"
    solve_one = solver(algorithm, heuristic, tier="compiled")
    result = solve_one(three_moves_apart(side, labels, turns))
    assert (result.status, result.cost, result.compiled) == ("solved", 3, True)


@pytest.mark.parametrize("algorithm", ["auto", "bidirectional", "dijkstra", *OWN_HEURISTIC])
def test_random_weighted_graphs_with_inconsistent_heuristics(algorithm):
    random = Random(4)
    for _ in range(300):
        states = range(random.randint(2, 9))
        graph = {
            s: [
                (random.choice(states), random.choice([1, 2, 5, 0.5, 40]))
                for _ in range(random.randint(0, 3))
            ]
            for s in states
        }
        reverse = {s: [(a, c) for a in states for b, c in graph[a] if b == s] for s in states}
        left = oracle.graph_costs(reverse, 1)
        guesses = {s: left.get(s, 99) * random.choice([0, 0.5, 1]) for s in states}
        problem = Problem(
            0, goal=1, edges=graph.get, predecessors=reverse.get, heuristic=guesses.get
        )
        result = solve(problem, algorithm=algorithm)
        assert (result.status, result.cost) == (
            "solved" if 0 in left else "unsolvable",
            left.get(0),
        )


@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional", "idastar"])
def test_counters_are_equal_in_both_tiers(algorithm):
    heuristic = "misplaced" if algorithm == "idastar" else "auto"
    for problem, name in [(Puzzle.load("scoi2005"), heuristic), (Journey("a1", "h8"), "none")]:
        results = [solver(algorithm, name, tier=tier, workers=1)(problem) for tier in TIERS]
        plain, compiled = ((r.expanded, r.generated, r.cost) for r in results)
        assert plain == compiled
        # Plain bidirectional search holds the meeting state once for each side.
        assert results[0].peak_stored - results[1].peak_stored == (algorithm == "bidirectional")


def test_idastar_generates_the_nodes_that_the_cpp_baseline_does():
    # benchmarks/baselines/knights_ida.cpp prints 2143 for this position and a cap of 15.
    puzzle = Puzzle("01011/110*1/01110/01010/00100", Puzzle.load("scoi2005").goal)
    result = solver("idastar", "misplaced", tier="compiled", max_cost=15)(puzzle)
    assert (result.status, result.generated) == ("too-far", 2143)


@pytest.mark.parametrize("workers", [1, 2, 4])
def test_idastar_finds_the_same_cost_on_any_number_of_workers(workers, monkeypatch):
    monkeypatch.setattr("leaper.runtime.machine.available_cores", lambda: 4)
    solve_one = solver("idastar", "matching", tier="compiled", workers=workers)
    result = solve_one(Puzzle.load("seventh-guest"))
    assert (result.cost, len(result.moves), result.compiled) == (36, 36, True)  # Tim Morrow's.


def test_workers_share_an_exhausted_bound_without_loss_or_repetition(monkeypatch):
    def work(workers):
        solve_one = solver("idastar", "misplaced", tier="compiled", max_cost=30, workers=workers)
        result = solve_one(Puzzle.load("seventh-guest"))
        return result.status, result.expanded, result.generated

    monkeypatch.setattr("leaper.runtime.machine.available_cores", lambda: 2)
    (status, expanded, _) = alone = work(1)
    assert (status, expanded > 10**5) == ("too-far", True)
    assert work(2) == alone


def weighted(text, **options):
    graph = {}
    for a, b, cost in map(str.split, text.split(",")):
        graph.setdefault(a, []).append((b, int(cost)))
        graph.setdefault(b, []).extend([(a, int(cost))] if options.get("reversible") else [])
    return Problem("s", goal="t", edges=graph.get, **options)


@pytest.mark.parametrize("algorithm", OWN_HEURISTIC)
def test_an_inconsistent_heuristic_reopens_a_state(algorithm):
    problem = weighted("s a 1, s b 4, a b 1, b t 7", heuristic=lambda state: 8 * (state == "a"))
    assert solve(problem, algorithm=algorithm).cost == 9


def test_bidirectional_does_not_stop_at_a_dear_first_contact():
    problem = weighted("s a 5, a t 5, s b 3, b c 3, c t 3", reversible=True)
    assert solve(problem, algorithm="bidirectional").path == ["s", "b", "c", "t"]


def test_bidirectional_grows_whole_layers():
    ring = {}
    for a, b in pairwise("saxctdbs"):
        ring.setdefault(a, []).append(b)
        ring.setdefault(b, []).append(a)
    problem = Problem("s", goal="t", neighbors=ring.get, reversible=True)
    assert solve(problem, algorithm="bidirectional").cost == 3


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("algorithm", SEARCHES)
def test_pitfalls_of_journeys(algorithm, tier):
    solve_one = solver(algorithm, tier=tier)
    assert solve_one(Journey((0, 0), (2100, 0), board=Board(2101, 2))).cost == 1050
    assert solve_one(Journey("b1", "c3")).path == [(1, 0), (2, 2)]
    assert solve_one(Journey("f6", "f6")).moves == []
    for goal, cost in {(1, 0): 3, (2, 2): 4, (-1, -1): 2, (0, 2): 2}.items():
        assert solve_one(Journey((0, 0), goal, board=Board.infinite())).cost == cost


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("heuristic", ["misplaced", "distance", "matching"])
def test_the_empty_square_is_not_counted(heuristic, tier):
    puzzle = Puzzle("10111/11111/00011/00*00/00100", Puzzle.load("scoi2005").goal)
    assert solver("idastar", heuristic, tier=tier, max_cost=15)(puzzle).cost == 15


def test_idastar_agrees_with_bfs_on_random_8_puzzles():
    eight = Puzzle.load("eight")
    for board, cost in Random(5).sample(sorted(oracle.puzzle_distances(eight).items()), 15):
        assert solve(Puzzle(board, "123/456/78.", piece="wazir"), algorithm="idastar").cost == cost


@pytest.mark.parametrize("algorithm", ["bidirectional", *OWN_HEURISTIC])
def test_states_need_no_order(algorithm):
    middle = [None, "a", 1j, object(), (1,), frozenset()]
    problem = Problem(
        0,
        goal=9,
        edges=lambda s: [(m, 1) for m in middle] if s in (0, 9) else [(0, 1), (9, 1)],
        reversible=True,
    )
    assert solve(problem, algorithm=algorithm).cost == 2


def test_a_negative_estimate_at_the_goal_does_not_end_the_search_early():
    problem = weighted("s t 5, s a 1, a t 1", heuristic=lambda state: -9 * (state == "t"))
    assert [solve(problem, algorithm=name).cost for name in OWN_HEURISTIC] == [2, 2, 2]


@pytest.mark.parametrize(
    ("problem", "options", "message"),
    [
        (weighted("s t 1"), {"algorithm": "bidirectional"}, "reversible"),
        (weighted("s t 1"), {"algorithm": "table"}, "does not apply"),
        (weighted("s t -1"), {"algorithm": "idastar"}, "at least 0"),
        (Journey("a1", "h8"), {"algorithm": "bfs", "heuristic": "manhattan"}, "no heuristic"),
        (Journey("a1", "h8"), {"heuristic": "matching"}, "open-board"),
        (Journey("a1", "h8"), {"algorithm": "sideways"}, "unknown algorithm"),
        (Journey("a1", "h8"), {"workers": 0}, "at least 1"),
        (Journey("a1", "h8"), {"time_limit": float("nan")}, "at least 0"),
        (Journey("a1"), {}, "no goal"),
        (Journey("a1", "b3", board=Board(10**5, 10**5)), {"algorithm": "bfs"}, "10\\^8"),
        ("a1 h8", {}, "expected a Journey"),
    ],
)
def test_what_does_not_apply_is_an_input_error(problem, options, message):
    with pytest.raises(InputError, match=message):
        solve(problem, **options)


def test_a_false_claim_of_reversibility_is_caught():
    problem = Problem(0, goal=2, neighbors={0: [1, 5], 1: [], 5: [], 2: [1]}.get, reversible=True)
    with pytest.warns(UserWarning, match="the move from 0 to 1 cannot be undone"):
        assert solve(problem).status == "unsolvable"


def test_a_function_of_the_users_sees_their_states():
    seen = []
    result = solve(Puzzle.load("guarini"), heuristic=lambda state: seen.append(state) or 0)
    assert (result.cost, result.algorithm, result.compiled) == (16, "astar", False)
    assert seen[0] == tuple("W.W...B.B")
