"""Bystanders: pieces whose labels an open goal does not name.

Those that obey the same rules can share one label. That changes no solution's moves, and leaves
far fewer positions: 524,160 of the 15-puzzle's 16! when only its top row is named.
"""

from collections.abc import Sequence
from itertools import pairwise

from leaper.model.board import shape
from leaper.model.puzzle import Puzzle, with_start
from leaper.model.rules import has_open_goal, piece_of, side_of
from leaper.notation.cells import EMPTY, HOLE, Position, shaped


def with_dont_cares_alike(puzzle: Puzzle) -> Puzzle | None:
    """The puzzle with one label for each sort of bystander; `None` if it has that already."""
    if not has_open_goal(puzzle):
        return None
    first: dict[object, str] = {}
    names = {}
    for label in sorted({*puzzle.start} - {EMPTY, HOLE, *puzzle.goal, *(puzzle.turns or ())}):
        sort = piece_of(puzzle, label), puzzle.no_attack and side_of(puzzle, label)
        names[label] = first.setdefault(sort, label)
    if len(first) == len(names):
        return None
    return with_start(puzzle, tuple(names.get(cell, cell) for cell in puzzle.start))


def with_own_labels(puzzle: Puzzle, path: Sequence[Position]) -> list[Position]:
    """The positions that the path's moves lead to from the puzzle's start."""
    width, cells, positions = shape(puzzle.board).width, list(puzzle.start), [puzzle.start]
    for before, after in pairwise(path):
        a, b = (i for i, cell in enumerate(before) if cell != after[i])
        cells[a], cells[b] = cells[b], cells[a]
        positions.append(shaped(cells, width))
    return positions
