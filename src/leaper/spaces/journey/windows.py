"""The parts of a large board that a short journey can cover."""

from collections.abc import Iterator
from typing import NamedTuple

from leaper.model.board import Board, area, free_squares, shape
from leaper.model.journey import Journey, goal_of
from leaper.model.pieces import parse_piece
from leaper.notation.squares import Square


class Window(NamedTuple):
    """A journey on a part of a board, which holds every path of up to `most` moves."""

    journey: Journey
    corner: Square
    most: int

    def outside(self, square: Square) -> Square:
        """The square on the whole board."""
        return square[0] + self.corner[0], square[1] + self.corner[1]


def windows(journey: Journey) -> Iterator[Window]:
    """Ever larger windows, for as long as they are a small part of the finite board."""
    piece, ends = parse_piece(journey.piece), (journey.start, goal_of(journey))
    most = 2 * max(abs(a - b) for a, b in zip(*ends, strict=True)) // piece.reach + 8
    while not piece.rides:
        spans = [
            range(
                max(0, (a + b - most * piece.reach) // 2),
                min(side, (a + b + most * piece.reach) // 2 + 1),
            )
            for a, b, side in zip(*ends, shape(journey.board), strict=True)
        ]
        columns, rows = spans
        if 4 * len(columns) * len(rows) > area(journey.board):
            return
        start, goal = ((x - columns.start, y - rows.start) for x, y in ends)
        part = Journey(start, goal, board=_cropped(journey.board, *spans), piece=journey.piece)
        yield Window(part, (columns.start, rows.start), most)
        most *= 2


def _cropped(board: Board, columns: range, rows: range) -> Board:
    if not (free := free_squares(board)):
        return Board(len(columns), len(rows))
    import numpy as np

    width, height = shape(board)
    mask = np.frombuffer(free, np.bool_).reshape(height, width)
    return Board.from_mask(
        mask[height - rows.stop : height - rows.start, columns.start : columns.stop]
    )
