"""What an automaton skips is never the only shortest way to a position."""

import pytest

from leaper import Puzzle
from leaper.kernels.idastar.general import SKIP_NOTHING
from leaper.puzzle.accelerators import duplicates
from leaper.puzzle.layout import layout_of
from leaper.runtime.context import Context
from leaper.runtime.limits import Limits

import oracle


def unskipped(layout, automaton, depth):
    """The positions that the automaton's sequences end in, by length, with repeats."""
    layer = [(layout.goal.cells, 0, None)]
    for _ in range(depth + 1):
        yield [layout.decode(cells) for cells, _, _ in layer]
        layer = [
            (swapped(cells, source, target), then, (target, source))
            for cells, history, undo in layer
            for target, sources in enumerate(layout.graph.links)
            for source in sources
            if cells[source] and not cells[target] and (source, target) != undo
            if (then := automaton.transitions[history + automaton.numbers[target << 8 | source]])
            >= 0
        ]


def swapped(cells, a, b):
    moved = bytearray(cells)
    moved[a], moved[b] = cells[b], cells[a]
    return bytes(moved)


@pytest.mark.parametrize(
    ("goal", "piece", "depth"),
    [
        ("123/4.5/678", "wazir", 14),
        ("12/34/5.", "king", 7),
        ("1#2/3.4/56#", "king", 7),
        ("12./3../4.5", "wazir", 5),
        ("1.2/.../3.4", "knight", 6),
    ],
)
def test_every_position_keeps_a_shortest_sequence_and_repeats_are_fewer(goal, piece, depth):
    layout = layout_of(puzzle := Puzzle(goal, goal, piece=piece))
    links, distances = tuple(layout.graph.links), oracle.puzzle_distances(puzzle)
    automaton = duplicates.commuting(links)
    if layout.gaps == 1:
        automaton, _ = Context.under(Limits()).finish(duplicates.learn(links, 3000))
    layers = list(unskipped(layout, automaton, depth))
    for length, ends in enumerate(layers):
        assert {board for board, cost in distances.items() if cost == length} <= set(ends)
    assert len(layers[-1]) < len(list(unskipped(layout, SKIP_NOTHING, depth))[-1])
