"""A journey's heuristics. Each is a function of the square alone, which the memo holds."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import inlined, methods
from leaper.journey.grid import NumberedGrid
from leaper.model.knight import open_distance
from leaper.notation.squares import Square

inlined(open_distance)


class SquareHeuristic(Protocol):
    """A `KernelHeuristic` that can also be asked about any square."""

    def at_square(self, square: int) -> Any:
        """A lower bound on the cost from the square to the goal."""


def _of_squares(cls: Any) -> Any:
    """Make a class with `at_square` a `KernelHeuristic`."""
    cls.memo_size, cls.begin, cls.after = _memo_size, _begin, _after
    return methods(cls)


def _memo_size(self: Any) -> int:
    return 1


def _begin(self: Any, domain: Any, state: Array, memo: Array) -> Any:
    memo[0] = state[0]
    return self.at_square(state[0])


def _after(
    self: Any, domain: Any, state: Array, move: int, h: Any, memo: Array, row: int, new: int
) -> Any:
    child = memo[u(new)] = i64(memo[u(row)]) ^ move
    return self.at_square(child)


@_of_squares
class NoEstimate(NamedTuple):
    """0 everywhere."""

    zero: int

    def at_square(self, square: int) -> Any:
        return 0


@inlined
def _apart(square: int, stride: int, goal_row: int, goal_column: int) -> tuple[int, int]:
    """How many rows and columns lie between a square and the goal."""
    row = i64(u(square) // u(stride))
    return abs(row - goal_row), abs(i64(square) - row * stride - goal_column)


@_of_squares
class FewestMoves(NamedTuple):
    """A lower bound on the number of moves, times the cost of the cheapest move.

    The bound is the knight's open-board distance if `knight`, else the Manhattan distance over
    `span` if that is positive, else `moves_table[rows, columns]`.
    """

    stride: int
    goal_row: int
    goal_column: int
    cheapest: Any
    knight: bool
    span: int
    moves_table: Array

    def at_square(self, square: int) -> Any:
        rows, columns = _apart(square, self.stride, self.goal_row, self.goal_column)
        if self.knight:
            moves = i64(open_distance(columns, rows))
        elif self.span:
            moves = (columns + rows + self.span - 1) // self.span
        else:
            moves = max(0, i64(self.moves_table[rows, columns]))
        return moves * self.cheapest


@_of_squares
class OctileDistance(NamedTuple):
    """Diagonal steps until the goal is in line, and then straight ones, at these costs."""

    stride: int
    goal_row: int
    goal_column: int
    straight: Any
    diagonal: Any

    def at_square(self, square: int) -> Any:
        rows, columns = _apart(square, self.stride, self.goal_row, self.goal_column)
        return abs(rows - columns) * self.straight + min(rows, columns) * self.diagonal


@_of_squares
class LandmarkBounds(NamedTuple):
    """The largest of another heuristic and some `LandmarkBound`s, which are held as columns."""

    other: Any
    landmark_fields: Array
    rows: Array
    signs: Array
    at_goal: Array

    def at_square(self, square: int) -> Any:
        h, fields = self.other.at_square(square), self.landmark_fields
        for i in range(len(self.rows)):
            h = max(h, self.at_goal[i] - self.signs[i] * fields[u(self.rows[i]), u(square)])
        return h


def place_of(grid: NumberedGrid, goal: Square) -> tuple[int, int, int]:
    """The grid's stride, and the goal's row and column."""
    return grid.stride, *divmod(grid.number(goal), grid.stride)


def fewest_moves(
    grid: NumberedGrid,
    goal: Square,
    *,
    knight: bool = False,
    span: int = 0,
    table: Array | None = None,
) -> Any:
    """The `FewestMoves` towards `goal`."""
    moves = np.zeros((0, 0), np.int32) if table is None else np.ascontiguousarray(table, np.int32)
    return FewestMoves(*place_of(grid, goal), grid.cheapest_move, knight, span, moves)
