"""Turning a search's path into the positions that a player would reach."""

from collections.abc import Sequence

from leaper.model.puzzle import Puzzle
from leaper.notation.cells import Position
from leaper.puzzle.layout import layout_of
from leaper.puzzle.packing import packing_of


def as_played(puzzle: Puzzle, path: Sequence[Position]) -> Sequence[Position]:
    """The puzzle's start, and the position after each counted move of the path.

    A position of `path` may stand for the others that free moves join to it.
    """
    layout = layout_of(puzzle)
    if not layout.facts.joins_positions:
        return path
    packing = packing_of(layout)
    states = [packing.pack(layout.encode(puzzle.start))]
    for position in path[1:]:
        end = packing.pack(layout.encode(position))
        group = {*packing.drawn.within_reach(end)}
        children = packing.drawn.after_a_step(states[-1])
        # If no move leads there, the position stays as it was given, for replay to refuse.
        states.append(next((child for child in children if child in group), end))
    return list(map(packing.position, states))
