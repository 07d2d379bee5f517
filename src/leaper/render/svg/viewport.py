"""The part of a board that a picture shows, and where its squares fall."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple, Self

from leaper.family.picture import board_name
from leaper.model.board import Board
from leaper.notation.squares import Square, square_name

CLOSE_SIDE = 32
"""The longest side at which squares are drawn one by one."""

_LARGEST_CELL = 100
_FLATTEST = 5
_LONGEST_TICK = 6


class Point(NamedTuple):
    """A point in pixels from a picture's top left."""

    x: float
    y: float


@dataclass(frozen=True)
class Viewport:
    """The part of a board that a picture shows, drawn about `size` pixels wide.

    It has `columns` by `rows` squares from `corner`, the bottom left. Squares stay integers until
    they are relative to the corner, so 10^18 loses no precision.
    """

    board: Board
    corner: Square
    columns: int
    rows: int
    size: float
    least_cell: float = 0

    @classmethod
    def around(cls, board: Board, squares: Iterable[Square], size: float, margin: int = 2) -> Self:
        """The smallest viewport with the squares and a margin inside it."""
        xs, ys = zip(*squares, strict=True)
        longest = max(max(xs) - min(xs), max(ys) - min(ys))
        x, columns = _span(min(xs), max(xs), board.width, margin, longest)
        y, rows = _span(min(ys), max(ys), board.height, margin, longest)
        return cls(board, (x, y), columns, rows, size)

    @classmethod
    def showing(cls, board: Board, squares: Iterable[Square], size: float) -> Self:
        """The whole of a small board, or else the part around the squares."""
        if board.width and board.height and max(board.width, board.height) <= CLOSE_SIDE:
            return cls(board, (0, 0), board.width, board.height, size)
        return cls.around(board, squares, size)

    @property
    def close(self) -> bool:
        """Whether single squares are large enough to draw."""
        return self.least_cell > 0 or max(self.columns, self.rows) <= CLOSE_SIDE

    @cached_property
    def cell(self) -> Point:
        """A square's sides in pixels. A long strip is stretched so that it can be seen."""
        side = max(self.least_cell, min(_LARGEST_CELL, self.size / max(self.columns, self.rows)))
        if self.close:
            return Point(side, side)
        least = self.size / _FLATTEST
        return Point(max(side, least / self.columns), max(side, least / self.rows))

    @property
    def width(self) -> float:
        """The width in pixels."""
        return self.columns * self.cell.x

    @property
    def height(self) -> float:
        """The height in pixels."""
        return self.rows * self.cell.y

    def __contains__(self, square: Square) -> bool:
        x, y = self.corner
        return 0 <= square[0] - x < self.columns and 0 <= square[1] - y < self.rows

    def point(self, square: Square) -> Point:
        """The centre of a square."""
        column, row = square[0] - self.corner[0], self.corner[1] + self.rows - 1 - square[1]
        return Point(round((column + 0.5) * self.cell.x, 1), round((row + 0.5) * self.cell.y, 1))

    def squares(self) -> list[list[Square]]:
        """The squares of a close-up viewport, top row first."""
        x, y = self.corner
        return [[(x + i, y + j) for i in range(self.columns)] for j in reversed(range(self.rows))]

    def edges(self) -> str:
        """An SVG path along the sides where the board really ends."""
        x, y = self.corner
        w = f"{self.width:.1f}"
        h = f"{self.height:.1f}"
        sides = {
            f"M0 0V{h}": x == 0,
            f"M0 {h}H{w}": y == 0,
            f"M{w} 0V{h}": x + self.columns == self.board.width,
            f"M0 0H{w}": y + self.rows == self.board.height,
        }
        return "".join(side for side, real in sides.items() if real and self.board.width)

    def ticks(self) -> tuple[list[tuple[float, str]], list[tuple[float, str]]]:
        """The names of columns and of rows, with their places; none where they are too long."""
        (x, y), (right, top) = self.corner, self._far_corner
        length = max(len(str(n)) for n in (x, y, right, top))
        if length > _LONGEST_TICK:
            return [], []
        lettered = (self.board.width or inf) <= 26
        xs = _spaced(x, right, (10 if lettered else 8 * length + 10) / self.cell.x)
        ys = _spaced(y + lettered, top + lettered, (13 if self.close else 36) / self.cell.y)
        return (
            [(self.point((n, y)).x, chr(ord("a") + n) if lettered else str(n)) for n in xs],
            [(self.point((x, n - lettered)).y, str(n)) for n in ys],
        )

    def notes(self) -> list[str]:
        """What a reader should know about the crop and the scale."""
        notes = []
        if (self.columns, self.rows) != (self.board.width, self.board.height):
            low, high = (square_name(s, self.board.width) for s in (self.corner, self._far_corner))
            notes.append(f"Only part of {board_name(self.board)} is drawn: {low} to {high}.")
        if self.cell.x != self.cell.y:
            notes.append("The short side is stretched.")
        return notes

    @property
    def _far_corner(self) -> Square:
        return self.corner[0] + self.columns - 1, self.corner[1] + self.rows - 1


def _span(low: int, high: int, side: int | None, margin: int, longest: int) -> tuple[int, int]:
    """The first index and the length of one side, padded so that the viewport is not a sliver."""
    margin = max(margin, longest // 20, (longest // 2 - (high - low)) // 2)
    low, high = low - margin, high + margin
    if side is not None:
        low, high = max(low, 0), min(high, side - 1)
    return low, high - low + 1


def _spaced(low: int, high: int, gap: float) -> range:
    """Round numbers from `low` to `high`, at least `gap` apart."""
    step = next(m * 10**e for e in range(20) for m in (1, 2, 5) if m * 10**e >= gap)
    return range(low + -low % step, high + 1, step)
