"""The lines along which pieces move, as curves that keep clear of the squares on their way."""

from collections.abc import Sequence
from math import atan2, degrees, dist
from typing import NamedTuple

from leaper.families.picture import Line
from leaper.render.svg.viewport import Point, Viewport

_CLEARANCE, _BOW = 0.4, 0.5  # In squares.


class Curve(NamedTuple):
    """An SVG path. A one-way line has an `arrow`: the x, y and angle of its middle."""

    path: str
    arrow: tuple[float, float, float] | None


def curves(viewport: Viewport, lines: Sequence[Line]) -> list[Curve]:
    """A curve for each line. It is straight unless it would seem to stop at another square."""
    stops = spots(viewport) if lines else []
    return [_curve(viewport, line, stops) for line in lines]


def spots(viewport: Viewport) -> list[Point]:
    """The middle of every square that is not a hole."""
    squares = (square for row in viewport.squares() for square in row)
    return [viewport.point(square) for square in squares if square in viewport.board]


def _curve(viewport: Viewport, line: Line, stops: Sequence[Point]) -> Curve:
    a, b, cell = viewport.point(line.source), viewport.point(line.target), viewport.cell.x
    length = dist(a, b)
    along = Point((b.x - a.x) / length, (b.y - a.y) / length)
    middle = Point((a.x + b.x) / 2, (a.y + b.y) / 2)

    def offset(point: Point) -> float:
        """How far a point lies to the right of the line."""
        return (point.y - a.y) * along.x - (point.x - a.x) * along.y

    between = (stop for stop in stops if dist(stop, middle) < length / 2 - 1)
    near = [offset(stop) for stop in between if abs(offset(stop)) < _CLEARANCE * cell]
    # Away from the squares that are in the way, or else towards the middle of the board.
    side = -round(sum(near)) or offset(Point(viewport.width / 2, viewport.height / 2)) or 1
    bow = (_BOW if side > 0 else -_BOW) * cell if near else 0
    control = Point(middle.x - 2 * bow * along.y, middle.y + 2 * bow * along.x)
    arrow = middle.x - bow * along.y, middle.y + bow * along.x, degrees(atan2(along.y, along.x))
    path = f"M{a.x} {a.y}Q{control.x:.1f} {control.y:.1f} {b.x} {b.y}"
    return Curve(path, None if line.both_ways else arrow)
