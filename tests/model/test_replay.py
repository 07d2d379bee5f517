"""Replaying rejects paths that break the rules."""

import pytest

from leaper import Board, Journey, Puzzle
from leaper.model.journey_rules import check_journey
from leaper.model.replay import puzzle_moves
from leaper.model.route import Route, Segment


@pytest.mark.parametrize(
    "path",
    [
        [(0, 0), (4, 0)],
        [(0, 0), (2, 1)],
        [(0, 0), (2, -1), (4, 0)],
        Route((0, 0), [Segment([(2, -1), (2, 1)], 1)]),
    ],
)
def test_an_illegal_journey(path):
    with pytest.raises(RuntimeError):
        check_journey(Journey((0, 0), (4, 0), board=Board(5, 5)), path)


def test_puzzle_moves_name_the_piece_and_keep_to_the_turns():
    path = [tuple("A..B"), tuple(".A.B"), tuple(".AB.")]
    moves = puzzle_moves(Puzzle("A..B", ".AB.", piece="wazir", turns="A,B"), path)
    assert moves[1] == {"piece": "B", "from": (3, 0), "to": (2, 0)}
    with pytest.raises(RuntimeError):
        puzzle_moves(Puzzle("A..B", ".AB.", piece="wazir", turns="B,A"), path)
