"""`bidirectional-astar`, and the beam that shares its layers, against brute forces."""

import json
from random import Random

import pytest

from leaper import Board, InputError, Journey, Problem, Puzzle, audit, solve
from leaper.puzzle.layout import layout_of
from leaper.puzzle.symmetry import exchanging, fixing

import oracle
import rules_oracle
from engine import TIERS, heuristics_of, solver

NAME = "bidirectional-astar"
SIX = "111111/111111/11111./000000/000000/000000"
SEVEN = "1111111/0111111/0011111/000.111/0000011/0000001/0000000"
SWAP = Puzzle.load("seven-by-seven")


def cost(problem, tier, algorithm=NAME, heuristic="auto"):
    result = solver(algorithm, heuristic, tier=tier)(problem)
    assert result.status in ("solved", "unsolvable")
    return result.cost


def from_each(goal, piece, chosen):
    """Puzzles with this goal and their costs, for the starts that `chosen` picks."""
    costs = oracle.puzzle_distances(Puzzle(goal, goal, piece=piece))
    width = goal.index("/")
    for start in chosen(sorted(costs)):
        rows = ("".join(start[i : i + width]) for i in range(0, len(start), width))
        yield Puzzle("/".join(rows), goal, piece=piece), costs[start]


@pytest.mark.parametrize("tier", TIERS)
def test_random_rules(tier):
    random = Random(12)
    for _ in range(120):
        case = rules_oracle.random_case(random)
        puzzle = Puzzle(case.text(case.start), case.text(case.goal), blocks=False, **case.rules)
        heuristic = random.choice(["none", "misplaced", "distance", "matching"])
        if (
            tier == "compiled" and layout_of(puzzle).is_pebble_motion
        ):  # Each pairing is one more kernel.
            heuristic = "distance"
        assert cost(puzzle, tier, heuristic=heuristic) == case.solved()[0], (case, heuristic)


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("piece", ["knight", "king", "zebra", "horse", "rook"])
def test_journeys_among_holes(tier, piece):
    random, squares = Random(5), [(x, y) for x in range(14) for y in range(14)]
    for heuristic in ["none", "manhattan", "open-board"] * 4:
        start, goal, *holes = random.sample(squares, random.randint(2, 90))
        journey = Journey(start, goal, board=Board(14, 14, holes), piece=piece)
        assert cost(journey, tier, heuristic=heuristic) == cost(journey, "plain", "bfs", "none")


def test_a_long_detour_takes_few_passes():
    walls = [(x, y) for x in range(1, 30, 2) for y in range(30) if y != (x % 4 == 1) * 29]
    journey = Journey((0, 0), (30, 0), board=Board(31, 30, walls), piece="wazir")
    result = solver(NAME, tier="compiled")(journey)
    assert result.cost == oracle.journey_cost(journey) > 400
    assert result.expanded < 20 * 31 * 30


@pytest.mark.parametrize("algorithm", [NAME, "beam"])
@pytest.mark.parametrize(
    ("goal", "piece"),
    [("AAAA/AB.B/BBBA", "knight"), ("ABA/B.B/ABA", "wazir"), ("AAA/#.#/BBB/ABA", "wazir")],
)
def test_two_labels(algorithm, goal, piece):
    for puzzle, expected in from_each(goal, piece, lambda starts: Random(1).sample(starts, 25)):
        assert cost(puzzle, "compiled", algorithm) == expected, puzzle


@pytest.mark.parametrize(
    ("goal", "piece"),
    [
        ("AAB/A.B/ABB", "wazir"),
        ("AAA/A.A/BBB/BBB", "knight"),
        ("A.A/.../B.B", "knight"),
        ("ABA/.../C.C", "king"),
    ],
)
def test_ends_that_a_symmetry_fixes_or_exchanges(goal, piece):
    layout = layout_of(Puzzle(goal, goal, piece=piece))

    def chosen(starts):
        fixed = [s for s in starts if len(fixing(layout, layout.encode(s))) > 1]
        exchanged = [s for s in starts if exchanging(layout, layout.encode(s))]
        assert min(len(fixed), len(exchanged)) > 1
        return fixed[:: 1 + len(fixed) // 12] + exchanged[:: 1 + len(exchanged) // 12]

    heuristic = "matching" if layout.gaps == 1 else "distance"
    for puzzle, expected in from_each(goal, piece, chosen):
        assert cost(puzzle, "compiled", heuristic=heuristic) == expected, puzzle


def test_wide_states_with_a_symmetry_in_memory_and_in_files(tmp_path):
    random, goal = Random(4), "ABCCBABAAAABCB..BCAACCAABCBBCBCCAACC"
    start, empty = list(goal), 14
    for _ in range(14):  # A move on the left half, and its reflection.
        row, column = divmod(empty, 6)
        sources = (
            6 * (row + dy) + column + dx
            for dx, dy in oracle.steps("knight")
            if 0 <= column + dx < 3
        )
        source = random.choice(sorted(square for square in sources if 0 <= square < 36))
        for a, b in (empty, source), (empty + 5 - 2 * column, source + 5 - 2 * (source % 6)):
            start[a], start[b] = start[b], start[a]
        empty = source
    puzzle = Puzzle("".join(start), goal, shape=(6, 6))
    assert cost(puzzle, "compiled") == cost(puzzle, "plain", "astar") >= 6
    on_disk = solver(NAME, tier="compiled", disk=tmp_path, memory_limit="6K", workers=1)
    assert on_disk(puzzle, checkpoint=tmp_path / "work.json").cost == cost(puzzle, "compiled")


@pytest.mark.parametrize(
    ("start", "goal", "expected"),
    [  # The costs are those of benchmarks/baselines/knights_two_sided.cpp.
        ("100001/100.01/011011/010011/000110/011011", SIX, 39),
        ("100000/01010./110000/111100/101110/011101", SIX, 49),
        ("1111101/00111.0/1000001/1101110/1011001/0001011/0000001", SEVEN, 36),
        ("1111000/1000110/0110100/0011111/1100011/011100./0011000", SEVEN, 51),
    ],
)
def test_auto_solves_crowded_boards(start, goal, expected):
    result = solve(Puzzle(start, goal))
    assert result.cost == expected
    assert result.algorithm in (NAME, "beam")


def test_the_built_in_board_takes_39_moves_on_any_number_of_workers():
    one, two = (solve(Puzzle.load("six-by-six"), algorithm=NAME, workers=n) for n in (1, 2))
    assert one.cost == two.cost == 39
    assert one.path == two.path


def test_the_colour_swap_is_searched_by_classes_and_only_halfway(tmp_path):
    result = solver(NAME, tier="compiled", max_cost=80)(SWAP, checkpoint=tmp_path / "work")
    (only,) = json.loads((tmp_path / "work").read_text())["work"]["passes"]
    counts = only["streamed"]["counts"]
    assert (result.lower_bound, len(counts) - 1) == (82, 80 // 2)
    assert counts[:2] == [1, 4]  # A half turn with the colours exchanged pairs the eight moves.


def test_a_memory_limit_keeps_the_bounds_and_the_best_solution():
    result = solve(SWAP, memory_limit="4MB")
    assert (result.status, result.reason, result.lower_bound) == ("stopped", "memory", 82)
    assert 88 <= result.best.cost == len(result.best.moves) <= 96


def test_a_node_limit_is_met_exactly():
    result = solver(NAME, tier="compiled", max_nodes=12_345)(SWAP)
    assert (result.reason, result.expanded) == ("nodes", 12_345)


@pytest.mark.parametrize("tier", TIERS)
def test_a_heuristic_that_may_be_inconsistent_is_refused(tier):
    with pytest.raises(InputError, match="does not take your own heuristic"):
        solver(NAME, lambda position: 0, tier=tier)(Puzzle.load("guarini"))


def test_a_problem_is_refused():
    problem = Problem(0, goal=3, neighbors=lambda n: [n - 1, n + 1], reversible=True)
    with pytest.raises(InputError, match="does not apply to a Problem"):
        solve(problem, algorithm=NAME)


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle("54/32/1.", "12/34/5.", piece="wazir"),
        Puzzle("CBA/A../D#B", "ABC/D../A#B", piece="king"),
        Puzzle("AB./.../.BA", "BA./.../.AB", piece="horse"),
        Puzzle("AB./.#./.CA", "??B/?#?/A??", piece="wazir", pieces={"C": "rook"}, metric="plays"),
    ],
)
def test_every_built_in_heuristic_is_consistent_and_so_gives_the_cost(puzzle):
    expected = cost(puzzle, "plain", "bfs", "none")
    for heuristic in heuristics_of(puzzle):
        assert audit(puzzle, heuristic).consistent, heuristic
        assert cost(puzzle, "plain", heuristic=heuristic) == expected
