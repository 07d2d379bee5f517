"""The lines along which pieces move, as curves that keep clear of the squares on their way."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, degrees, dist
from operator import mul
from typing import NamedTuple

from leaper.family.picture import Line
from leaper.render.svg.viewport import Point, Viewport

_CLEARANCE, _BOW = 0.4, 0.5  # In squares.


class Curve(NamedTuple):
    """A line as a quadratic Bézier curve, which is straight if `control` lies halfway."""

    start: Point
    control: Point
    end: Point
    both_ways: bool

    def at(self, t: float) -> Point:
        """The point a share `t` of the way along."""
        weights = (1 - t) ** 2, 2 * t * (1 - t), t**2
        x, y = (sum(map(mul, weights, values)) for values in zip(*self[:3], strict=True))
        return Point(round(x, 1), round(y, 1))

    @property
    def angle(self) -> float:
        """The direction at its middle, in degrees."""
        return degrees(atan2(self.end.y - self.start.y, self.end.x - self.start.x))


def curves(viewport: Viewport, lines: Sequence[Line]) -> list[Curve]:
    """A curve for each line. It is straight unless it would seem to stop at another square."""
    stops = spots(viewport) if lines else []
    return [_curve(viewport, line, stops) for line in lines]


def following(links: Sequence[Curve], points: Sequence[Point]) -> list[Point]:
    """The points, with more between any two that a curve joins, so that a line can follow it."""
    shares = [i / 6 for i in range(1, 6)]
    between = {(link.start, link.end): [*map(link.at, shares)] for link in links}
    between = {(b, a): way[::-1] for (a, b), way in between.items()} | between
    return [points[0], *(p for a, b in pairwise(points) for p in (*between.get((a, b), ()), b))]


def spots(viewport: Viewport) -> list[Point]:
    """The middle of every square that is not a hole."""
    squares = (square for row in viewport.squares() for square in row)
    return [viewport.point(square) for square in squares if square in viewport.board]


def _curve(viewport: Viewport, line: Line, stops: Sequence[Point]) -> Curve:
    a = viewport.point(line.source)
    b = viewport.point(line.target)
    cell = viewport.cell.x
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
    return Curve(a, control, b, line.both_ways)
