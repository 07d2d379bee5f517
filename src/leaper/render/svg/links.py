"""The lines along which pieces move, as curves that keep clear of the squares on their way."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import pairwise, product
from math import atan2, ceil, degrees, dist
from operator import mul
from typing import NamedTuple

from leaper.family.picture import Line
from leaper.render.svg.viewport import Point, Viewport

# In squares.
_CLEARANCE = 0.4
_BOW = 0.5
_HEAD_ROOM = 0.2
_PIECE_RADIUS = 0.3

_HEADS = (0.5, 0.56, 0.44, 0.62, 0.38, 0.68, 0.32, 0.75, 0.25)
"""The places along a line that are tried for its arrowhead."""


class Curve(NamedTuple):
    """A line as a quadratic Bézier curve, which is straight if `control` lies halfway.

    A one-way line has its arrowhead a share `head` of the way along.
    """

    start: Point
    control: Point
    end: Point
    both_ways: bool
    head: float = 0.5

    def at(self, t: float) -> Point:
        """The point a share `t` of the way along."""
        weights = (1 - t) ** 2, 2 * t * (1 - t), t**2
        x, y = (sum(map(mul, weights, values)) for values in zip(*self[:3], strict=True))
        return Point(round(x, 1), round(y, 1))

    @property
    def angle(self) -> float:
        """The direction at its arrowhead, in degrees."""
        behind, ahead = self.at(self.head - 0.1), self.at(self.head + 0.1)
        return degrees(atan2(ahead.y - behind.y, ahead.x - behind.x))


def curves(viewport: Viewport, lines: Sequence[Line]) -> list[Curve]:
    """A curve for each line. It is straight unless it would seem to stop at another square."""
    stops = spots(viewport) if lines else []
    found = [_curve(viewport, line, stops) for line in lines]
    return _with_clear_heads(found, stops, viewport.cell.x)


def _with_clear_heads(found: list[Curve], stops: Sequence[Point], cell: float) -> list[Curve]:
    """The curves, with each arrowhead as near its middle as it can be, clear of all the rest."""
    if all(curve.both_ways for curve in found):
        return found
    room = _HEAD_ROOM * cell
    # Points along the curves, by the square of side `room` that they lie in.
    points: defaultdict[tuple[float, float], list[tuple[int, Point]]] = defaultdict(list)
    for i, curve in enumerate(found):
        count = ceil(4 * dist(curve.start, curve.end) / room)
        for point in (curve.at(k / count) for k in range(count + 1)):
            points[point.x // room, point.y // room].append((i, point))

    def clearance(i: int, share: float) -> float:
        head = found[i].at(share)
        column, row = head.x // room, head.y // room
        around = product((column - 1, column, column + 1), (row - 1, row, row + 1))
        lines = (dist(head, point) for key in around for j, point in points[key] if j != i)
        pieces = (dist(head, stop) - _PIECE_RADIUS * cell for stop in stops)
        return min(room, *lines, *pieces)

    return [
        curve if curve.both_ways else curve._replace(head=max(_HEADS, key=partial(clearance, i)))
        for i, curve in enumerate(found)
    ]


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
