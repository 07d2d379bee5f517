from random import Random

import pytest

from leaper import Puzzle
from leaper.puzzle.layout import layout_of
from leaper.puzzle.symmetry import exchanging, fixing, symmetries

from oracle import puzzle_distances, random_puzzle

SWAP = "BBBBBBB/WBBBBBB/WWBBBBB/WWW.BBB/WWWWWBB/WWWWWWB/WWWWWWW"


@pytest.mark.parametrize(
    ("goal", "turns", "count"),
    [
        ("W.W/.../B.B", None, 4),
        ("W.W/.../B.B", "W,B", 2),
        ("A.B/.../D.C", None, 8),
        ("123/456/78.", None, 2),
        ("AAB/A../...", None, 1),
        ("####/#A.A/#.../#A.A", None, 8),
        ("A.B", None, 2),
    ],
)
def test_the_symmetries_of_a_goal_are_counted_once_with_the_identity_first(goal, turns, count):
    layout = layout_of(Puzzle(goal, goal, turns=turns))
    found = symmetries(layout)
    assert len(found) == count
    assert found[0] == (tuple(range(len(layout.squares))), tuple(range(len(layout.pieces.labels))))


def test_a_bound_that_ignores_turns_may_exchange_the_players():
    layout = layout_of(Puzzle("W.W/.../B.B", "W.W/.../B.B", turns="W,B"))
    assert len(symmetries(layout, turns=False)) == 4


def test_a_position_and_its_image_cost_the_same():
    random, mapped = Random(12), 0
    for _ in range(60):
        puzzle = random_puzzle(random)
        layout = layout_of(puzzle)
        if layout.size > 3000 or len(symmetries(layout)) == 1:
            continue
        costs = puzzle_distances(puzzle)
        for symmetry in symmetries(layout)[1:]:
            mapped += 1
            for position, cost in costs.items():
                assert costs[layout.decode(symmetry.image(layout.encode(position)))] == cost
    assert mapped >= 10


def test_the_colour_swap_is_fixed_by_a_half_turn_and_exchanged_by_its_colours():
    puzzle = Puzzle(SWAP, SWAP.translate(str.maketrans("WB", "BW")))
    layout = layout_of(puzzle)
    start = layout.encode(puzzle.start)
    assert [s.squares[0] for s in fixing(layout, start)] == [0, 48]
    assert exchanging(layout, start).image(start) == layout.goal.cells


@pytest.mark.parametrize(
    "puzzle",
    [Puzzle("W.W/.../B.B", "B.B/.../W.W", turns="W,B"), Puzzle("WW./.../B.B", "B.B/.../W.W")],
)
def test_nothing_exchanges_unlike_ends_or_the_ends_of_a_game_with_turns(puzzle):
    layout = layout_of(puzzle)
    assert exchanging(layout, layout.encode(puzzle.start)) is None
