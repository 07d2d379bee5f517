"""The sentences that the text, the pictures and the pages share."""

import shlex
import warnings
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from leaper import Board, Journey, Problem, Puzzle, Result, Solution, Status, compare, solve
from leaper.model.display import details_of
from leaper.model.reports import Comparison, ComparisonDetails, best_rows, is_faulty
from leaper.render.words import comparisons, searches
from leaper.render.words.problems import picture_of
from leaper.render.words.results import explanation, verdict
from leaper.render.words.rules import rules

from engine import SEARCHES, UNPROVED, heuristics_of

CORNERS = Journey("a1", "h8")
with warnings.catch_warnings(action="ignore"):
    FULL = Puzzle("WB/WB", "BW/WB", empty=".")
    AT_WAR = Puzzle("W./.B", "WB/..", piece="rook", no_attack=True)


def stopped(reason, lower_bound, cost=None, **more):
    best = None if cost is None else Solution(cost, range(89), None)
    keys = {"reason": reason, "lower_bound": lower_bound, "best": best, **more}
    return Result(status=Status.STOPPED, algorithm="beam", **keys)


@pytest.mark.parametrize(
    ("problem", "proof", "said"),
    [
        (Puzzle("213/456/78.", "123/456/78.", piece="wazir"), "parity", "odd number of swaps"),
        (Puzzle("W.W/.../B.B", "W.B/.../B.W"), "order", "no piece can pass another"),
        (Puzzle("W../.../...", ".../.W./..."), "component", "could take the W on a3 to a square"),
        (FULL, "no-move", "no square is empty"),
        (Puzzle("WB./#.#", ".B./#W#", piece="wazir", turns="W"), "exhausted", "tried every"),
        (AT_WAR, "exhausted", "could be captured"),
        (Journey("a1", "a2", piece="ferz"), "component", "squares of one colour"),
        (Journey("a1", "b2", piece="2,4"), "component", "by multiples of 2, but the goal is 1"),
        (Journey("a1", "a3", piece="2,2"), "component", "a multiple of 4 columns and rows"),
        (Journey("a1", "b2", board=Board(3, 3)), "exhausted", "tried every square"),
        (Problem(0, goal=1, neighbors=lambda n: []), "exhausted", "tried every state"),
    ],
)
def test_each_proof_is_named_and_explained(problem, proof, said):
    text, flag = explanation(picture_of(problem), solve(problem))
    assert text.startswith(f"Proof ({proof}): ")
    assert (said in text, flag) == (True, "")


@pytest.mark.parametrize("shape", [(4, 4), (3, 3), (3, 2), (4, 2), (2, 4), (4, 3), (5, 4)])
@pytest.mark.parametrize("empty_first", [False, True])
def test_the_other_usual_goal_is_offered_just_when_it_is_reachable(shape, empty_first):
    tiles, random = [str(n) for n in range(1, shape[0] * shape[1])], Random(10)
    goal, other = [[".", *tiles], [*tiles, "."]][:: 1 if empty_first else -1]

    def is_solvable(start, end):
        """The classic rule: count inversions, and on an even width the empty square's row too."""

        def parity(cells):
            order = [int(cell) for cell in cells if cell != "."]
            inversions = sum(a > b for i, a in enumerate(order) for b in order[i:])
            return (inversions + (shape[0] + 1) * (cells.index(".") // shape[0])) % 2

        return parity(start) == parity(end)

    start = next(
        s for s in iter(lambda: random.sample(goal, len(goal)), 0) if not is_solvable(s, goal)
    )
    puzzle = Puzzle(" ".join(start), " ".join(goal), piece="wazir", shape=shape)
    text, flag = explanation(picture_of(puzzle), solve(puzzle))
    assert bool(flag) == is_solvable(start, other)
    if flag:
        assert f"empty square {'last' if empty_first else 'first'}" in text
        assert list(Puzzle(puzzle.start, shlex.split(flag)[1]).goal) == other


@pytest.mark.parametrize(
    ("reason", "opening"),
    [
        ("time", "Stopped at the time limit."),
        ("gap", "Stopped within the allowed gap."),
        ("interrupt", "Interrupted."),
        ("disk", "Stopped at the disk limit, or on a full disk."),
    ],
)
def test_a_best_solution_is_given_with_the_bound(reason, opening):
    said = verdict(picture_of(CORNERS), stopped(reason, 84, 88))
    assert said == f"{opening} Best found: 88 moves; none shorter than 84."


def test_a_bound_on_weights_is_never_worded_as_one_on_moves():
    problem = Problem(0, goal=1, edges=lambda n: [])
    said = verdict(picture_of(problem), stopped("time", Fraction(5, 2), 88))
    assert said.endswith("Best found: cost 88; none cheaper than 2.5.")


@pytest.mark.parametrize(
    ("problem", "said"),
    [
        (CORNERS, "The piece moves as a knight (two squares one way and one across)."),
        (
            Journey("a1", "b1", board=Board(9, 9, holes=["c3"]), piece="2,5+alfil+0,3"),
            "The piece moves 5 squares one way and two across, as an alfil (two squares "
            "diagonally) or three squares up, down, left or right, and never lands on a hole.",
        ),
        (
            Journey("a1", "b2", board=Board.from_costs([[1, 2], [3, 4]]), piece="octile"),
            "The piece moves one square in any direction. Each square has a cost, which the piece "
            "pays on landing there. A diagonal step costs √2 times as much, and needs both squares "
            "beside it free.",
        ),
        (
            Puzzle.load("pawn-to-queen"),
            "Each piece moves as in chess, to an empty square. Nothing is captured or in check. "
            "A white pawn steps one square up. On the last row it becomes a queen, rook, bishop "
            "or knight. A square marked ? in the goal may hold anything, or nothing.",
        ),
        (
            Puzzle.load("bishops"),
            "Each piece moves as a bishop (any distance along a clear diagonal), to an empty "
            "square. White and Black take turns. No piece may stand where one of the other colour "
            "could capture it.",
        ),
        (
            Puzzle(
                "AB/C.", "AB/.C", pieces=dict.fromkeys("AB", "king"), piece="wazir", metric="plays"
            ),
            "A and B move as a king (one square in any direction) and any other piece moves one "
            "square up, down, left or right, to an empty square. Any run of moves by one piece "
            "counts as one play.",
        ),
        (
            Puzzle("AA./B..", ".AA/B..", blocks=True, turns="A,A,B"),
            "Each block moves as a whole, one square up, down, left or right, onto empty squares. "
            "The turns repeat in this order: A, A, B.",
        ),
        (
            Puzzle("AA./...", ".AA/...", piece="car"),
            "Each car moves forwards or backwards along its length, as far as the way is clear.",
        ),
        (
            Puzzle("A./..", goals=[".A/..", "../.A"], links="a2>b2 b2-b1"),
            "Each piece moves along a line, to an empty square. A line with an arrow goes one way "
            "only. Any one of the 2 goals will do.",
        ),
    ],
)
def test_the_rules_are_in_a_players_words(problem, said):
    assert rules(picture_of(problem)) == said


@pytest.mark.parametrize(
    ("problem", "options", "said"),
    [
        (
            Journey((0, 0), (40, 7), board=Board.infinite()),
            {},
            ": a formula gives the fewest moves",
        ),
        (CORNERS, {"algorithm": "bfs"}, "every shorter sequence of moves before it came to this"),
        (CORNERS, {"algorithm": "bidirectional"}, "until the two sides met"),
        (CORNERS, {"algorithm": "astar"}, "an estimate of what is left that is never too high"),
        (CORNERS, {"algorithm": "astar", "heuristic": lambda square: 0}, "has confirmed that"),
        (Problem(0, goal=1, edges=lambda n: [(n + 1, 2)]), {}, "No cheaper solution exists: "),
    ],
)
def test_a_solution_is_said_to_be_optimal_with_the_reason(problem, options, said):
    text, _ = explanation(picture_of(problem), solve(problem, **options))
    assert (text.startswith("No "), said in text) == (True, True)


def test_every_search_and_every_heuristic_is_explained():
    for name in (*SEARCHES, *UNPROVED):
        result = Result(status=Status.STOPPED, algorithm=name, heuristic="h")
        assert searches.description(result).idea
    for problem in (CORNERS, Puzzle.load("guarini")):
        assert {*heuristics_of(problem)} <= {*picture_of(problem).heuristics}


def test_many_winners_are_counted_and_an_optimal_one_is_explained():
    found = compare(Journey("a1", "h8"))
    winners = best_rows(found)
    assert winners[0].algorithm == "greedy"
    assert f"and {len(winners) - 2} more did the least" in comparisons.least_work(found, winners)
    assert comparisons.why_least(found, winners).startswith("A* ")


def test_a_comparison_states_every_limit():
    limits = {"time_limit": 2, "max_nodes": 50, "memory_limit": "2G", "max_cost": 9}
    assert comparisons.allowance(compare(CORNERS, **limits))[:2] == [
        "Each search was allowed 2 seconds, 50 nodes and 2.0 GiB of memory.",
        "None looked past cost 9.",
    ]


def test_a_stopped_row_gives_its_limit_and_its_bound_in_their_own_units():
    row = stopped("time", 10)
    comparison = Comparison([row], ComparisonDetails(CORNERS, time_limit=2.0))
    assert comparisons.table_rows(comparison)[0].outcome == "stopped after 2 s; at least 10 moves"
    assert comparisons.allowance(comparison)[0] == "Each search was allowed 2 seconds."


def test_neither_a_stopped_row_nor_a_faulty_one_is_the_best():
    sound = replace(solve(CORNERS), expanded=50)
    wrong = replace(sound, cost=8, lower_bound=8, best=None, expanded=8)
    comparison = Comparison([stopped("time", 2, expanded=1), wrong, sound])
    assert best_rows(comparison) == [sound]
    assert [is_faulty(comparison, row) for row in comparison.results] == [False, True, False]


@pytest.mark.filterwarnings("ignore:the heuristic overestimates")
def test_a_row_that_overestimates_is_faulty_even_where_its_cost_is_right():
    comparison = compare(CORNERS, heuristic=lambda square: 14 - sum(square))
    lucky = next(r for r in comparison.results if (r.algorithm, r.heuristic) == ("astar", "custom"))
    assert (lucky.cost, is_faulty(comparison, lucky)) == (6, True)
    assert "put the cost at 14 or more, but a solution costs 6" in comparisons.fault(
        comparison, lucky
    )


def test_built_in_heuristics_are_never_called_faulty():
    for problem in (CORNERS, Puzzle.load("guarini"), Puzzle.load("four-frogs")):
        comparison = compare(problem, max_nodes=500)
        assert not any(is_faulty(comparison, row) for row in comparison.results)


def test_a_comparison_says_that_building_tables_is_not_counted():
    rows = [replace(solve(CORNERS), heuristic=name) for name in ("patterns", "open-board")]
    comparison = compare(CORNERS, max_nodes=1)
    for row, is_said in zip(rows, (True, False), strict=True):
        sentences = comparisons.allowance(Comparison([row], details_of(comparison)))
        assert any("leave out the work of building" in each for each in sentences) == is_said
