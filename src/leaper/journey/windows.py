"""The parts of a large board that a short journey can cover."""

from collections.abc import Iterator
from math import inf, nextafter
from typing import NamedTuple

from leaper.model.board import area, cropped, shape, square_costs
from leaper.model.journey import Journey, goal_of
from leaper.model.pieces import parse_piece
from leaper.notation.squares import Square


class JourneyWindow(NamedTuple):
    """A journey on a part of a board, whose bottom left square is `corner` on the whole board.

    It holds every path that costs up to `most`. Any other costs at least `least_outside`.
    """

    journey: Journey
    corner: Square
    most: float
    least_outside: float

    def outside(self, square: Square) -> Square:
        """The square on the whole board."""
        return square[0] + self.corner[0], square[1] + self.corner[1]


def windows(journey: Journey) -> Iterator[JourneyWindow]:
    """Ever larger windows, for as long as they are a small part of the finite board."""
    costs, board = square_costs(journey.board), journey.board
    for moves, columns, rows in window_spans(journey):
        start, goal = ((x - columns[0], y - rows[0]) for x, y in (journey.start, goal_of(journey)))
        part = Journey(start, goal, board=cropped(board, columns, rows), piece=journey.piece)
        most = moves * (costs.cheapest if costs else 1)
        whole = isinstance(most, int) and not parse_piece(journey.piece).diagonals
        least_outside = most + 1 if whole else nextafter(most, inf)
        yield JourneyWindow(part, (columns[0], rows[0]), most, least_outside)


def window_spans(journey: Journey) -> Iterator[tuple[int, range, range]]:
    """For each window, the most moves of the paths that it holds, and its values of x and y."""
    piece, ends = parse_piece(journey.piece), (journey.start, goal_of(journey))
    moves = 2 * max(abs(a - b) for a, b in zip(*ends, strict=True)) // piece.reach + 8
    while not piece.rides:
        length = moves * piece.reach
        columns, rows = (
            range(max(0, (a + b - length) // 2), min(side, (a + b + length) // 2 + 1))
            for a, b, side in zip(*ends, shape(journey.board), strict=True)
        )
        if 4 * len(columns) * len(rows) > area(journey.board):
            return
        yield moves, columns, rows
        moves *= 2
