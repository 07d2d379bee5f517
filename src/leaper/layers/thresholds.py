"""How far each side of a bidirectional A* goes in a pass. No choice here can change a verdict."""

from math import log
from typing import NamedTuple

from leaper.runtime.sides import BACKWARD, FORWARD

_LEAST_GROWTH, _USUAL_GROWTH, _MOST_GROWTH = 0.001, 1.25, 1.5
"""The logarithm of a side's growth as its threshold rises by 1. Early passes overstate that."""

_FEWEST_TO_LEARN_FROM = 20
"""A side with fewer states than this says little about its next size."""

_SLOW_GROWTH, _FAST_GROWTH = 1.5, 4
"""Passes start afresh, so each should be well larger than the last, but not overshoot by far."""


class Split(NamedTuple):
    """The side that is to be streamed, and the two sides' thresholds."""

    side: int
    threshold: int
    stored_threshold: int


class Thresholds:
    """Chooses each pass's thresholds from how fast the sides have grown.

    Sides that mirror each other are `alike`. The next pass covers `skipped` costs besides the
    lower bound.
    """

    def __init__(self, alike: bool) -> None:
        self.skipped = 0
        self._alike = alike
        self._last_total = 1
        self._sizes: list[dict[int, float]] = [{}, {}]

    def split(self, cost: int) -> Split:
        """The thresholds, which add up to `2 * cost - 1`, that should balance the two sides."""

        def sizes(forward: int) -> list[float]:
            return [self._size(FORWARD, forward), self._size(BACKWARD, 2 * cost - 1 - forward)]

        forward = cost
        for change in () if self._alike else (2, -2):
            while max(sizes(forward + change)) < max(sizes(forward)) - _LEAST_GROWTH:
                forward += change
        thresholds = forward, 2 * cost - 1 - forward
        side = max(FORWARD, BACKWARD, key=sizes(forward).__getitem__)
        return Split(side, thresholds[side], thresholds[1 - side])

    def note(self, side: int, threshold: int, size: int) -> None:
        """Remember how many states a side had within a threshold."""
        if size >= _FEWEST_TO_LEARN_FROM:
            self._sizes[side][_effective(side, threshold)] = log(size)

    def note_pass(self, total: int) -> None:
        """Remember how many states a whole pass had."""
        growth = total / self._last_total
        self._last_total = total
        if growth < _SLOW_GROWTH:
            self.skipped = 2 * self.skipped + 1
        elif growth > _FAST_GROWTH:
            self.skipped //= 2

    def _size(self, side: int, threshold: int) -> float:
        """The logarithm of the size to expect. An unseen side is taken to be like the other."""
        seen = sorted((self._sizes[side] or self._sizes[1 - side]).items())
        threshold = _effective(side, threshold)
        growth = _USUAL_GROWTH
        if len(seen) > 1:
            (low, smaller), (high, larger) = seen[-2:]
            growth = min(max((larger - smaller) / (high - low), _LEAST_GROWTH), _MOST_GROWTH)
        nearest, size = min(seen, key=lambda each: abs(each[0] - threshold), default=(0, 0))
        return size + growth * (threshold - nearest)


def _effective(side: int, threshold: int) -> int:
    """The highest priority that a threshold is likely to admit, so that the sides can be compared.

    Priorities usually have the parity of the cost, and so does the forward threshold. The backward
    one has the other parity, and admits no more than the number below it.
    """
    return threshold - 1 if side == BACKWARD else threshold
