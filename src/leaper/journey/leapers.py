"""Exact distances for any leaper on the infinite board; docs/how-it-works.md has the argument.

Steps commute, so a path is just a count of each step. Write the counts in binary: the lowest bits
take each step at most once, and the rest are twice a path to about half the target. That gives a
recurrence over boxes no wider than the piece's steps laid end to end, however far the target is.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import permutations, starmap
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from leaper.model.pieces import Piece, Step
from leaper.model.route import Segment
from leaper.notation.squares import Square
from leaper.runtime.budget import Budget

if TYPE_CHECKING:
    from leaper.jit.bits import Array

Check = Callable[[], None]

_FAR = 2**29
_BAND, _SMALL = 2**18, 2**12
NEAR = 2**27
"""`open_field` takes coordinates up to this, so that its distances fit 32 bits."""


class Box(NamedTuple):
    """Distances by `[x, y]`, for the targets from `low` up."""

    low: Square
    costs: "Array"

    def at(self, x: int, y: int) -> int:
        """The distance to a target in the box."""
        return int(self.costs[x - self.low[0], y - self.low[1]])

    def near(self, target: Square, pairs: Sequence[Step]) -> "Box":
        """The part of the box from which `target` is within one use of each step in `pairs`."""
        across, up = sum(dx for dx, _ in pairs), sum(abs(dy) for _, dy in pairs)
        x, y = target[0] - across, target[1] - up
        part = self.costs[x - self.low[0] :, y - self.low[1] :]
        return Box((x, y), part[: 2 * across + 1, : 2 * up + 1])


class LeaperPath:
    """A shortest path from the origin to a reachable target, as a count of each step."""

    def __init__(self, piece: Piece, target: Square, budget: Budget) -> None:
        unit = piece.unit
        self._unit = unit
        self._steps = [(dx // unit, dy // unit) for dx, dy in piece.steps]
        self._certain_steps = _certain_steps(self._steps, (target[0] // unit, target[1] // unit))
        x, y = (
            t // unit - sum(s[i] * n for s, n in self._certain_steps) for i, t in enumerate(target)
        )
        self._rest = x, y
        self._boxes = list(_levels(self._steps, self._rest, self._rest, budget))
        self.cost = sum(n for _, n in self._certain_steps) + self._boxes[-1].at(x, y)

    def runs(self) -> list[Segment]:
        """The path as one run for each step. The counts are recovered from their lowest bit up."""
        counts = dict.fromkeys(self._steps, 0) | dict(self._certain_steps)
        x, y = self._rest
        pairs = _pairs(self._steps)
        for bit, coarse in enumerate(reversed(self._boxes[:-1])):
            doubled = _doubled(coarse, *_around((x, y), (x, y), _radius(pairs)))
            for dx, dy in _taken(doubled, pairs, (x, y)):
                counts[dx, dy] += 1 << bit
                x, y = x - dx, y - dy
            x, y = x // 2, y // 2
        return [Segment([(dx * self._unit, dy * self._unit)], n) for (dx, dy), n in counts.items()]


def open_field(piece: Piece, low: Square, high: Square, budget: Budget) -> "Array":
    """The distance to each `[x, y]` from `low` to `high`, or -1 where it cannot be reached."""
    for box in _levels(list(piece.steps), low, high, budget):
        costs = box.costs
    costs[costs >= _FAR] = -1
    return costs


def _proximity_bound(steps: list[Step]) -> int:
    """The most by which some shortest path's counts differ from the best fractional ones."""
    return 2 * (4 * max(steps)[0] + 1) ** 2


def _certain_steps(steps: list[Step], target: Square) -> list[tuple[Step, int]]:
    """Steps that some shortest path is sure to take: most of the best fractional solution."""
    x, y = target
    fractional = (
        (Fraction(p + q, area), (a, p // area), (b, q // area))
        for a, b in permutations(_hull(steps), 2)
        if (area := a[0] * b[1] - a[1] * b[0]) > 0
        and (p := x * b[1] - y * b[0]) >= 0
        and (q := a[0] * y - a[1] * x) >= 0
    )
    _, *best = min(fractional)
    return [(step, max(0, count - _proximity_bound(steps))) for step, count in best]


def _hull(steps: list[Step]) -> list[Step]:
    """The corners of the steps' convex hull. The best fractional solution needs no other step."""
    upper: list[Step] = []
    for x, y in sorted(steps):
        while len(upper) > 1:
            (a, b), (c, d) = upper[-2:]
            if (c - a) * (y - b) < (d - b) * (x - a):
                break
            upper.pop()
        upper.append((x, y))
    return sorted({*upper, *((-x, -y) for x, y in upper)})


def _pairs(steps: list[Step]) -> list[Step]:
    """One of each step and its opposite. No shortest path takes both."""
    return sorted((step for step in steps if step > (0, 0)), key=lambda s: -abs(s[0]) - abs(s[1]))


def _levels(steps: list[Step], low: Square, high: Square, budget: Budget) -> Iterator[Box]:
    """The boxes from the highest bit of the counts down; the last is from `low` to `high`."""
    pairs = _pairs(steps)
    radius = _radius(pairs)
    most = 2 * max(map(abs, (*low, *high))) // max(steps)[0] + 1 + _proximity_bound(steps)
    bounds = [(low, high)]
    for _ in range(most.bit_length()):
        (a, b), (c, d) = bounds[-1]
        bounds.append(
            (((a - radius) // 2, (b - radius) // 2), ((c + radius) // 2, (d + radius) // 2))
        )
    # Every level is kept, and the widest stage is held twice while a pair is taken.
    widest = max(_area(*_around(first, last, radius)) for first, last in bounds)
    budget.memory.require(4 * (sum(starmap(_area, bounds)) + 2 * widest))
    (a, b), (c, d) = bounds.pop()
    box = Box((a, b), _unreached(c - a + 1, d - b + 1, budget.check))
    box.costs[-a, -b] = 0
    yield box
    for first, last in reversed(bounds):
        box = _doubled(box, *_around(first, last, radius), budget.check)
        for pair in pairs:
            box = _with_pair(box, pair, budget.check)
        yield box


def _radius(pairs: Sequence[Step]) -> int:
    """How far along either axis a path can lead if it uses each step in `pairs` once."""
    return sum(dx for dx, _ in pairs)


def _around(low: Square, high: Square, margin: int) -> tuple[Square, Square]:
    return (low[0] - margin, low[1] - margin), (high[0] + margin, high[1] + margin)


def _area(low: Square, high: Square) -> int:
    return (high[0] - low[0] + 1) * (high[1] - low[1] + 1)


def _bands(check: Check, *arrays: "Array") -> Iterator[Sequence["Array"]]:
    """Arrays of one shape, a few rows at a time, with a check of the limits after each."""
    if arrays[0].size < _SMALL:
        yield arrays
        return
    rows = 1 + _BAND // arrays[0].shape[1]
    for first in range(0, len(arrays[0]), rows):
        yield [array[first : first + rows] for array in arrays]
        check()


def _unreached(width: int, height: int, check: Check) -> "Array":
    costs = np.empty((width, height), np.int32)
    for (band,) in _bands(check, costs):
        band.fill(_FAR)
    return costs


def _doubled(coarse: Box, low: Square, high: Square, check: Check = lambda: None) -> Box:
    """The box for paths that take every step an even number of times: `coarse`, doubled."""
    x, y = low
    costs = _unreached(high[0] - x + 1, high[1] - y + 1, check)
    even = costs[x % 2 :: 2, y % 2 :: 2]
    halves = coarse.costs[(x + 1) // 2 - coarse.low[0] :, (y + 1) // 2 - coarse.low[1] :]
    for band, half in _bands(check, even, halves[: even.shape[0], : even.shape[1]]):
        np.minimum(half + half, band, out=band)
    return Box(low, costs)


def _with_pair(box: Box, pair: Step, check: Check = lambda: None) -> Box:
    """The smaller box in which the step may be taken once more: forwards, backwards or not."""
    dx, dy = pair
    rise = abs(dy)
    width, height = box.costs.shape[0] - 2 * dx, box.costs.shape[1] - 2 * rise
    corners = (0, rise - dy), (dx, rise), (2 * dx, rise + dy)
    shifted = [box.costs[x : x + width, y : y + height] for x, y in corners]
    costs = np.empty((width, height), np.int32)
    for band, back, here, ahead in _bands(check, costs, *shifted):
        np.minimum(back, ahead, out=band)
        band += 1
        np.minimum(band, here, out=band)
    return Box((box.low[0] + dx, box.low[1] + rise), costs)


def _taken(box: Box, pairs: list[Step], target: Square) -> list[Step]:
    """The steps, at most one of each pair, that reach `target` most cheaply from `box`.

    It decides the later half of the pairs first, so that it never holds a box for every pair.
    """
    x, y = target
    if len(pairs) == 1:
        ((dx, dy),) = pairs
        sign = min((0, 1, -1), key=lambda s: box.at(x - s * dx, y - s * dy) + abs(s))
        return [(sign * dx, sign * dy)] if sign else []
    earlier, later = pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]
    steps = _taken(reduce(_with_pair, earlier, box.near(target, pairs)), later, target)
    rest = x - sum(dx for dx, _ in steps), y - sum(dy for _, dy in steps)
    return steps + _taken(box, earlier, rest)
