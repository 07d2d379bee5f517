"""Windows: searching only the part of a large board that a short journey can cover.

Preparing a board for a search takes time in proportion to its area, however short the journey is.
"""

from collections.abc import Iterator
from contextlib import closing
from copy import copy
from math import inf, nextafter
from typing import TYPE_CHECKING, NamedTuple

from leaper.model.board import area, cropped, shape, square_costs
from leaper.model.journey import Journey, goal_of
from leaper.model.pieces import parse_piece
from leaper.notation.squares import Square
from leaper.runtime.bounds import Found
from leaper.runtime.context import Context, Steps

if TYPE_CHECKING:
    from leaper.journey.accelerators import JourneySearch
    from leaper.journey.family import JourneyFamily


class Window(NamedTuple):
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


def in_windows(run: "JourneySearch", family: "JourneyFamily", context: Context) -> Steps[None]:
    """Search ever larger parts of the board, and at last all of it."""
    for window in _windows(family.problem):
        inner = copy(context)
        inner.bounds = copy(context.bounds)
        inner.bounds.max_cost = min(window.most, context.bounds.max_cost)
        with closing(run(type(family)(window.journey), inner)) as steps:
            for report in steps:
                if isinstance(report, Found):
                    assert not callable(report.path)
                    inner.bounds.offer(report)
                    path = list(map(window.outside, report.path))
                    proved = report.optimal and report.cost <= window.most
                    yield Found(family.cost(path), path, proved)
                elif report is not None and report > window.most:
                    break
                else:
                    yield report
                inner.report_above = context.report_above
        yield window.least_outside
    yield from run(family, context)


def _windows(journey: Journey) -> Iterator[Window]:
    """Ever larger windows, for as long as they are a small part of the finite board."""
    board = journey.board
    costs = square_costs(board)
    for moves, columns, rows in window_spans(journey):
        start, goal = ((x - columns[0], y - rows[0]) for x, y in (journey.start, goal_of(journey)))
        part = Journey(start, goal, board=cropped(board, columns, rows), piece=journey.piece)
        most = moves * (costs.cheapest if costs else 1)
        whole = isinstance(most, int) and not parse_piece(journey.piece).diagonals
        least_outside = most + 1 if whole else nextafter(most, inf)
        yield Window(part, (columns[0], rows[0]), most, least_outside)


def window_spans(journey: Journey) -> Iterator[tuple[int, range, range]]:
    """For each window, the most moves of the paths that it holds, and its values of x and y."""
    piece = parse_piece(journey.piece)
    ends = journey.start, goal_of(journey)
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
