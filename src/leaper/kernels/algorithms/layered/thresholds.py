"""How far each side of a bidirectional A* goes in a pass. No choice here can change a verdict."""

from math import log
from typing import NamedTuple

from leaper.spaces.space import BACKWARD, FORWARD

_LEAST_GROWTH, _USUAL_GROWTH, _MOST_GROWTH = 0.001, 1.25, 1.5
"""The logarithm of a side's growth with one more of reach. Its first passes overstate that."""

_TELLING = 20
"""A side with fewer states than this says little about its next size."""

_TOO_LITTLE, _ENOUGH = 1.5, 4
"""Passes start afresh, so each should be well larger than the last, but not overshoot by far."""


class Split(NamedTuple):
    """The side that is to stream, and the two sides' reaches."""

    side: int
    reach: int
    stored_reach: int


class Thresholds:
    """Learns how fast the sides grow. Sides that mirror each other are `alike`.

    The next pass covers `skipped` costs besides the lower bound.
    """

    def __init__(self, alike: bool) -> None:
        self.skipped, self._alike, self._last_total = 0, alike, 1
        self._sizes: list[dict[int, float]] = [{}, {}]

    def split(self, cost: int) -> Split:
        """The reaches, adding up to `2 * cost - 1`, that should keep the larger side smallest."""

        def sizes(forward: int) -> list[float]:
            return [self._size(FORWARD, forward), self._size(BACKWARD, 2 * cost - 1 - forward)]

        forward = cost
        for change in () if self._alike else (2, -2):
            while max(sizes(forward + change)) < max(sizes(forward)) - _LEAST_GROWTH:
                forward += change
        reaches = forward, 2 * cost - 1 - forward
        side = max(FORWARD, BACKWARD, key=sizes(forward).__getitem__)
        return Split(side, reaches[side], reaches[1 - side])

    def note(self, side: int, reach: int, size: int) -> None:
        """Remember how many states a side had within a reach."""
        if size >= _TELLING:
            self._sizes[side][reach - side] = log(size)

    def note_pass(self, total: int) -> None:
        """Remember how many states a whole pass had."""
        growth, self._last_total = total / self._last_total, total
        if growth < _TOO_LITTLE:
            self.skipped = 2 * self.skipped + 1
        elif growth > _ENOUGH:
            self.skipped //= 2

    def _size(self, side: int, reach: int) -> float:
        """The logarithm of the size to expect. A side not yet seen is taken to be like the other.

        Priorities usually rise in twos, and then the odd one in the backward reach adds nothing.
        """
        seen, reach = sorted((self._sizes[side] or self._sizes[1 - side]).items()), reach - side
        growth = _USUAL_GROWTH
        if len(seen) > 1:
            (low, smaller), (high, larger) = seen[-2:]
            growth = min(max((larger - smaller) / (high - low), _LEAST_GROWTH), _MOST_GROWTH)
        nearest, size = min(seen, key=lambda each: abs(each[0] - reach), default=(0, 0))
        return size + growth * (reach - nearest)
