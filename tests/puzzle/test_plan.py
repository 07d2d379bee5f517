"""A puzzle's plan follows from its shape, as the table in the manual says."""

import pytest

from leaper import Puzzle, solve, solve_many
from leaper.family.plan import Request
from leaper.solver.families import family_of

TILES = "ABCD/EFGH/IJKL/MNO."


def provers(puzzle, **asked):
    searches = family_of(puzzle).plan(Request(**asked)).searches
    return [search.algorithm for search in searches if search.role == "prover"]


@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (Puzzle.load("guarini"), ["bidirectional"]),
        (Puzzle(TILES, TILES, piece="wazir"), ["idastar"]),
        (Puzzle.load("bishops"), ["bidirectional"]),
        (Puzzle.load("klotski"), ["bfs"]),
        (Puzzle.load("pocket-cube"), ["bidirectional", "idastar"]),
        (Puzzle.load("rotation-game"), ["astar"]),
        (Puzzle.load("peg-solitaire"), ["astar", "bidirectional"]),
        (Puzzle.load("six-by-six"), ["bidirectional-astar"]),
        (Puzzle("ABCDE/...../abcde", "abcde/...../ABCDE"), ["bidirectional-astar"]),
        (Puzzle(TILES, "ABCD/????/????/????", piece="wazir"), ["astar", "idastar"]),
    ],
)
def test_the_provers_suit_the_shape(puzzle, expected):
    assert provers(puzzle) == expected


def test_a_named_algorithm_is_the_only_search():
    plan = family_of(Puzzle.load("six-by-six")).plan(Request("astar", "distance"))
    assert [(search.algorithm, search.heuristic) for search in plan.searches] == [
        ("astar", "distance")
    ]


def test_a_users_heuristic_goes_to_a_search_that_can_take_it():
    assert provers(Puzzle.load("six-by-six"), heuristic=len)[0] == "astar"


def test_large_sliding_puzzles_begin_with_patterns_unless_a_gap_may_end_the_work():
    family = family_of(Puzzle(TILES, TILES, piece="wazir"))
    assert family.plan(Request()).table_first
    assert not family.plan(Request(wants_gap=True)).table_first


def test_a_search_from_both_ends_takes_no_patterns_but_on_sliding_puzzles():
    """Even stored ones make this swap several times as slow, since they hide its symmetry."""
    swap = Puzzle("ABCD/..../abcd", "abcd/..../ABCD")
    solve(swap, algorithm="astar", heuristic="patterns", max_nodes=1)
    batch = list(solve_many([swap] * 3, algorithm="bidirectional-astar"))
    assert {result.heuristic for result in batch} == {"distance"}
