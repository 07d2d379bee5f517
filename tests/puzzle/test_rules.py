"""Random mixes of the puzzle rules, and journeys of riders and horses, against a brute force."""

from collections import Counter
from functools import cache
from itertools import pairwise
from math import factorial
from random import Random

import pytest

from leaper import (
    Board,
    InputError,
    Journey,
    Puzzle,
    audit,
    census,
    count_solutions,
    distances,
    solutions,
    solve,
)
from leaper.solver.families import family_of
from leaper.solver.session import Session

import rules_oracle
from engine import INFORMED, SEARCHES, TIERS, applies, heuristics_of, heuristics_to_try, solver
from oracle import breadth_first

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SLOW_TO_COMPILE = {"idastar", "beam"}


def puzzle_of(case):
    return Puzzle(case.text(case.start), case.text(case.goal), blocks=False, **case.rules)


def journey_of(case):
    height = len(case.start) // case.width
    places = (board.index("A") for board in (case.start, case.goal))
    ends = [(place % case.width, height - 1 - place // case.width) for place in places]
    board = Board.parse(case.text(case.start).replace("A", "."))
    return Journey(*ends, board=board, **case.rules)


@cache
def problems():
    """Puzzles and journeys, each with its cost and its number of optimal solutions."""
    random = Random(14)
    puzzles = [rules_oracle.random_case(random) for _ in range(100)]
    journeys = [rules_oracle.random_journey(random) for _ in range(30)]
    return [(puzzle_of(case), *case.solved()) for case in puzzles] + [
        (journey_of(case), *case.solved()) for case in journeys
    ]


def is_usual(family):
    """Whether the rules came to nothing here, so that the other tests' kernels would run."""
    return (
        family.layout.is_exact_pebble_motion
        if isinstance(family.problem, Puzzle)
        else family.states.piece.is_leaper
    )


def small_cases(seed, count):
    random = Random(seed)
    return [rules_oracle.random_case(random, [(3, 2), (2, 3), (7, 1)]) for _ in range(count)]


def test_the_cases_are_worth_solving():
    costs = Counter(cost if cost is None else min(cost, 4) for _, cost, _ in problems())
    assert costs[None] > 8
    assert costs[4] > 15


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("name", SEARCHES)
def test_every_algorithm_and_heuristic_finds_the_cost(name, tier):
    tried = 0
    for problem, cost, _ in problems():
        if not applies(name, problem) or is_usual(family_of(problem)):
            continue
        if tier == "compiled" and name in SLOW_TO_COMPILE and isinstance(problem, Journey):
            continue
        heuristics = ["none", *heuristics_to_try(name, problem)] if name in INFORMED else ["none"]
        for heuristic in heuristics:
            # Iterative deepening takes too long on long solutions, so it proves a bound there.
            cap = 4 if name == "idastar" else None
            result = solver(name, heuristic, tier=tier, max_cost=cap)(problem)
            within = cost is not None and (cap is None or cost <= cap)
            assert result.cost == (cost if within else None), (problem, heuristic)
            assert result.status != ("stopped" if cost is None else "unsolvable")
            tried += 1
    assert tried > 10


@pytest.mark.parametrize("name", ["auto", "table"])
def test_auto_and_tables_find_the_cost(name):
    for problem, cost, _ in problems()[:: 1 if name == "auto" else 3]:
        assert solve(problem, algorithm=name).cost == cost, problem


def test_solutions_are_counted_and_listed():
    for problem, _, ways in problems():
        assert count_solutions(problem) == ways, problem
        if ways < 10:
            assert len({tuple(each.path) for each in solutions(problem)}) == ways


@pytest.mark.parametrize("tier", TIERS)
def test_a_table_counts_from_the_nearest_goal(tier):
    for case in small_cases(2, 25):
        expected = case.distances()
        family = family_of(puzzle_of(case))
        session = Session("table", tier=tier)
        session.solve(family.problem)
        if table := session.shared(family.layout).table:
            states = {board: family.packing.pack(family.layout.encode(board)) for board in expected}
            found = {board: table.distance(state) for board, state in states.items()}
            assert found == expected, case
            assert sum(table.counts) == len(expected), case


def test_a_census_counts_from_the_nearest_goal():
    for case in small_cases(3, 25):
        counts = census(puzzle_of(case)).counts
        assert +Counter(dict(enumerate(counts))) == Counter(case.distances().values()), case


def test_every_heuristic_is_consistent():
    journeys = [problem for problem, _, _ in problems() if isinstance(problem, Journey)]
    for problem in [*map(puzzle_of, small_cases(4, 25)), *journeys]:
        for heuristic in heuristics_of(problem):
            assert audit(problem, heuristic).consistent, (problem, heuristic)


@pytest.mark.parametrize("compiled", [False, True])
def test_a_riders_or_horses_distances(compiled, monkeypatch):
    monkeypatch.setattr("leaper.journey.distances.field_is_compiled", lambda squares: compiled)
    random = Random(5)
    for case in (rules_oracle.random_journey(random) for _ in range(40)):
        journey = journey_of(case)
        expected = [-1] * len(case.start)
        for (board, _), distance in breadth_first([(case.start, 0)], case.children).items():
            expected[board.index("A")] = distance
        assert distances(journey).ravel().tolist() == expected, case
        tier = "compiled" if compiled else "plain"
        assert solver("table", tier=tier)(journey).cost == case.solved()[0], case


def test_boards_of_several_words():
    start, goal = "RNBqk" + "." * 251, "?" * 254 + "RN"
    start, goal = ("/".join(b[i : i + 16] for i in range(0, 256, 16)) for b in (start, goal))
    case = rules_oracle.Case(*(b.replace("/", "") for b in (start, goal)), 16, {"piece": "chess"})
    plays = Puzzle(start, goal, piece="chess", metric="plays")
    for tier in TIERS:
        assert solver("astar", tier=tier)(plays).cost == 2  # One play for each of the two.
        first = solver("bfs", tier=tier, max_nodes=1)(puzzle_of(case))
        assert first.generated == len(case.children((case.start, 0)))


@pytest.mark.parametrize(
    ("name", "cost", "ways"),
    [
        ("lodging-house", 17, 2),
        ("black-knight", 18, 1),
        ("bishops", 36, 307_570),
        ("four-frogs", 7, 8),
    ],
)
def test_dudeneys_puzzles_and_the_black_knight(name, cost, ways):
    puzzle = Puzzle.load(name)
    assert (solve(puzzle).cost, count_solutions(puzzle)) == (cost, ways)


def test_the_motor_garage_takes_dudeneys_43_plays():
    result = solve(Puzzle.load("motor-garage"), algorithm="bidirectional")
    assert result.cost == 43
    for move in result.moves:
        squares = [move["from"], *move["via"], move["to"]]
        assert {abs(x - u) + abs(y - v) for (u, v), (x, y) in pairwise(squares)} == {1}


@pytest.mark.parametrize(
    ("rules", "cost", "ways"),
    [({"no_attack": True, "turns": "W,B"}, 22, 8), ({"piece": "horse"}, 20, 122_444)],
)
def test_six_knights_under_other_rules(rules, cost, ways):
    puzzle = Puzzle("BBB/.../.../WWW", "WWW/.../.../BBB", **rules)
    assert (solve(puzzle).cost, count_solutions(puzzle)) == (cost, ways)


def test_stored_tables_are_keyed_by_the_rules():
    start, goal = "A.B...B.A", "B.A...A.B"
    variants = [
        {"piece": "wazir"},
        {"piece": "wazir", "metric": "plays"},
        {"piece": "wazir", "no_attack": True},
        {"piece": "rook"},
        {"piece": "wazir+dabbaba"},
        {"piece": "wazir", "pieces": {"A": "rook"}},
        {"piece": "wazir", "pieces": {"B": "rook"}},
    ]
    cases = [rules_oracle.Case(start, goal, 3, rules) for rules in variants]
    cases += [cases[0]._replace(goal=goal) for goal in ("B.A...??B", "?.A...A?B")]
    for case in cases:
        assert solve(puzzle_of(case), algorithm="table").cost == case.solved()[0], case


def test_tiles_that_the_goal_does_not_name_are_searched_as_one():
    start, top_row = "5 1 7 3/9 2 11 4/13 6 15 8/. 10 14 12", "1234/????/????/????"
    case = rules_oracle.Case("x1x3x2x4xxxx.xxx", top_row.replace("/", ""), 4, {"piece": "wazir"})
    result = solve(Puzzle(start, top_row, piece="wazir"))
    assert result.cost == case.solved()[0]
    assert (
        sorted(result.path[-1]) == sorted(result.path[0]) == sorted(start.replace("/", " ").split())
    )


def test_what_cannot_hold_says_that_it_does_not_apply():
    puzzle = Puzzle.load("black-knight")
    with pytest.raises(InputError, match=r"bidirectional does not apply.*10,000 positions"):
        solve(puzzle, algorithm="bidirectional")
    with pytest.raises(InputError, match="patterns does not apply"):
        solve(Puzzle.load("peg-solitaire"), heuristic="patterns")
    with pytest.raises(InputError, match="census does not apply"):
        census(Puzzle("ABCD/EFGH/IJKL/MNO.", "????/????/????/???A", piece="wazir"))


def test_a_goal_that_breaks_no_attack_is_out_of_reach():
    with pytest.warns(UserWarning, match="in the goal W on a3 attacks B on c2"):
        puzzle = Puzzle("W../.../..B", "W../..B/...", no_attack=True)
    result = solve(puzzle, algorithm="idastar")
    assert (result.status, result.expanded, census(puzzle).total) == ("unsolvable", 0, 0)


def test_a_census_needs_no_list_of_the_goals():
    counts = census(Puzzle("ABC/DEF/GH.", "???/???/??A", piece="rook")).counts
    assert (counts[0], sum(counts)) == (factorial(8), factorial(9))


@pytest.mark.parametrize(
    ("puzzle", "proof"),
    [
        (Puzzle("B../.../..N", ".B./.../..N", piece="chess"), "component"),
        (Puzzle("B../.../...", "?B?/???/???", piece="bishop"), "component"),
        (Puzzle("AB../####", "BA../####", piece="wazir", metric="plays"), "order"),
        (Puzzle("213/456/78.", "123/456/78.", piece="wazir", metric="plays"), "parity"),
        (Puzzle("BACD/EFGH/IJKL/MNO.", "ABCD/EFGH/IJKL/MNO.", piece="rook"), "parity"),
        (Puzzle("BAC/DEF/GH.", "ABC/DEF/GH.", piece="wazir", pieces={"E": "rook"}), "parity"),
        (Puzzle("BAC/DEF/GH.", "ABC/DEF/GH.", piece="horse+wazir"), "parity"),
        (Puzzle("BAC#./DEF#Z/GH.#.", "ABC#./DEF#Z/GH.#.", piece="rook"), "parity"),
        (Puzzle("BAC/DEF/GH.", goals=["ABC/DEF/GH.", "ABC/DEF/G.H"], piece="wazir"), "parity"),
        (Puzzle("ABC./####", "BAC./####", links="a2-b2-c2-d2>a2"), "order"),
        (Puzzle("AA./...", "???/AA?", piece="car"), "component"),
        (Puzzle("../P./..", "??/??/P?", piece="chess"), "component"),
    ],
)
def test_proofs_that_hold_under_the_rules_need_no_search(puzzle, proof):
    result = solve(puzzle)
    assert (result.status, result.proof, result.expanded) == ("unsolvable", proof, 0)
