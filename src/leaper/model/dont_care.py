"""Don't-care pieces: those whose labels no goal names.

Those that obey the same rules can share one label. That changes no solution's moves, and leaves
far fewer positions: 524,160 of the 15-puzzle's 16! when only its top row is named.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise

from leaper.model.blocks import blocks_in
from leaper.model.board import shape
from leaper.model.drawn import drawings
from leaper.model.puzzle import Puzzle, with_start
from leaper.model.rules import has_open_goal
from leaper.notation.cells import EMPTY, HOLE, Position, shaped


def with_dont_cares_alike(puzzle: Puzzle, role_of: Callable[[str], Hashable]) -> Puzzle | None:
    """The puzzle with one label for each sort of don't-care piece; `None` if it has that already.

    Labels are of one sort if they have the same role in the rules. A label in a drawing is kept.
    So are those of blocks, which hold them together; their layout counts them as alike instead.
    """
    if puzzle.blocks or not has_open_goal(puzzle):
        return None
    kept = {EMPTY, HOLE}.union(*puzzle.goals)
    for drawing in drawings(puzzle).values():
        kept.update(*drawing.before, *drawing.after)
    first: dict[object, str] = {}
    names = {}
    for label in sorted({*puzzle.start} - kept):
        names[label] = first.setdefault(role_of(label), label)
    if len(first) == len(names):
        return None
    return with_start(puzzle, tuple(names.get(cell, cell) for cell in puzzle.start))


def with_own_labels(puzzle: Puzzle, path: Sequence[Position]) -> list[Position]:
    """The positions that the path's moves lead to from the puzzle's start.

    In `path`, alike pieces may share a label, and alike blocks may exchange theirs at any move.
    """
    width = shape(puzzle.board).width
    cells = list(puzzle.start)
    positions = [puzzle.start]
    for before, after in pairwise([_pieces(puzzle, position) for position in path]):
        [(left, old)] = before - after
        [(arrived, new)] = after - before
        label = cells[left[0]] if old == new else new
        for index in left:
            cells[index] = EMPTY
        for index in arrived:
            cells[index] = label
        positions.append(shaped(cells, width))
    return positions


def _pieces(puzzle: Puzzle, position: Position) -> set[tuple[tuple[int, ...], str]]:
    """Each piece's squares, with its label unless it is a block."""
    if puzzle.blocks:
        return {(squares, "") for squares in blocks_in(position).values()}
    return {((i,), cell) for i, cell in enumerate(position) if cell != EMPTY}
