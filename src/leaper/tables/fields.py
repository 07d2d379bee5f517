"""Distance fields: a journey's complete table, with an entry for each square."""

import sys
from array import array
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

from leaper.errors import InputError, Stopped
from leaper.model.board import Board, area, free_squares, require_searchable, shape
from leaper.model.journey import piece_for
from leaper.model.knight import rectangle_distance
from leaper.model.pieces import Piece
from leaper.notation.squares import Square
from leaper.runtime.context import Context, Steps
from leaper.search.traversal import layers
from leaper.spaces.journey.grid import Grid, grid_of
from leaper.spaces.space import FORWARD


class Field(NamedTuple):
    """Distances by `[row, column]`, -1 where not reached. `corner` is the bottom left square.

    `complete` says that no reachable square is missing; `reason` names a limit that came first.
    """

    array: Any
    corner: Square
    complete: bool
    reason: str | None = None


class PlainFieldSearch:
    """The plain twin of the kernels' `FieldSearch`."""

    def __init__(self, grid: Grid, source: int, context: Context, side: int) -> None:
        context.budget.memory.require(5 * len(grid.free))
        # A ride ends before a square that was reached, whose own ride covers the rest of the line.
        self._unreached = bytearray(grid.free)
        self._layers = layers([source], grid.moves(side, self._unreached), context)
        self.field: Any = array("i", [-1]) * len(grid.free)
        self.depth = -1

    def run(self, target: int, limit: float) -> Steps[None]:
        """FieldSearch until `target` (or none, if -1) is reached, or all within `limit`."""
        for layer in self._layers:
            self.depth += 1
            for square in layer:
                self.field[square], self._unreached[square] = self.depth, 0
            if self.depth + 1 > limit or (target >= 0 and self.field[target] >= 0):
                return
            yield self.depth + 1
        self.depth += 1


def field_is_compiled(squares: float) -> bool:
    """Whether a flood of this many squares is worth a kernel."""
    return squares > (2000 if "numba" in sys.modules else 250_000)


def field_search(
    grid: Grid, source: Square, context: Context, compiled: bool, side: int = FORWARD
) -> Any:
    """A flood from `source` or, if `side` is backward, of the ways to it."""
    if not compiled:
        return PlainFieldSearch(grid, grid.number(source), context, side)
    with context.budget.paused():
        from leaper.kernels.builders.field import FieldSearch
    return FieldSearch(grid, grid.number(source), context, side)


def has_formula(board: Board, piece: Piece) -> bool:
    """Whether the knight's closed form for rectangles holds."""
    if board.width is None or board.height is None or free_squares(board):
        return False
    return piece.is_knight and min(board.width, board.height) >= 4


def distance_field(board: Board, piece: Piece, source: Square, context: Context) -> Field:
    """The distance from `source` to every square within `max_cost`."""
    with context.budget.paused():
        import numpy as np
    max_cost, piece = context.bounds.max_cost, piece_for(board, piece.name)
    if has_formula(board, piece) and context.counters.limit == inf:
        with suppress(Stopped, MemoryError):  # The flood then stops too, but leaves whole layers.
            return _by_formula(board, source, context)
    grid = grid_of(board, piece) if area(board) < inf else _window(piece, source, max_cost)
    compiled = field_is_compiled(len(grid.free))
    flood, reason, last = field_search(grid, source, context, compiled), None, max_cost // 1
    try:
        # On a finite board one more layer tells whether anything lies beyond.
        context.finish(flood.run(-1, inf if max_cost == inf else last + (area(board) < inf)))
    except (Stopped, MemoryError) as error:
        reason = context.budget.reason_for(error)
    field = np.asarray(flood.field).reshape(grid.height, grid.stride)[:, : grid.width]
    complete = reason is None and area(board) < inf
    if reason or max_cost < inf:
        complete &= _cut(field, min(flood.depth, int(min(max_cost, 2**31))))
    return Field(field, grid.corner, complete, reason)


def _window(piece: Piece, source: Square, max_cost: float) -> Grid:
    """The part of the infinite board that `max_cost` moves can reach."""
    if max_cost == inf:
        raise InputError("the board is infinite, so this needs a max_cost (--max-cost)")
    radius = int(max_cost) * piece.reach
    require_searchable((2 * radius + 1) ** 2)
    return Grid(
        Board(2 * radius + 1, 2 * radius + 1), piece, (source[0] - radius, source[1] - radius)
    )


def _by_formula(board: Board, source: Square, context: Context) -> Field:
    import numpy as np

    width, height = shape(board)
    require_searchable(width * height)
    context.budget.memory.require(4 * width * height)
    field = np.empty((height, width), np.int32)
    columns, rows = min(width, 2**15), max(1, 2**15 // width)  # Small tiles stay in the cache.
    for top in range(0, height, rows):
        ys = height - 1 - np.arange(top, min(top + rows, height), dtype=np.int32)[:, None]
        for left in range(0, width, columns):
            xs = np.arange(left, min(left + columns, width), dtype=np.int32)
            tile = rectangle_distance(width, height, *source, xs, ys)
            field[top : top + rows, left : left + columns] = tile
            context.budget.check()
    return Field(
        field, (0, 0), context.bounds.max_cost >= 2**31 or _cut(field, int(context.bounds.max_cost))
    )


def _cut(field: Any, last: int) -> bool:
    """Forget the distances above `last`, and say whether there were none."""
    beyond = field > last
    field[beyond] = -1
    return not beyond.any()
