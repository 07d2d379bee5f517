"""What is known about the optimal cost, from below and from above."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, NamedTuple


class Found(NamedTuple):
    """A solution. Its `path` may be a function, which is called only if someone reads the path.

    `moves` is then the number of its moves, if that is not its cost.
    """

    cost: float
    path: Sequence[Any] | Callable[[], Sequence[Any]]
    optimal: bool = False
    moves: int | None = None


class Bounds:
    """The lower and upper bounds on a problem's cost, which all of its searches add to and use.

    `lower` is infinite once there is proved to be no solution. `parity` is every solution's cost
    modulo 2, if that is fixed. `assumes` has the user's claims on which `lower` rests, and
    `withdrawn` those that have been refuted.
    """

    def __init__(self, max_cost: float | None = None, gap: float | None = None) -> None:
        self.max_cost = inf if max_cost is None else max_cost
        self.gap = gap
        self.lower: float = 0
        self.upper: float = inf
        self.best: Found | None = None
        self.parity: int | None = None
        self.assumes: frozenset[str] = frozenset()
        self.withdrawn: frozenset[str] = frozenset()

    def prove(self, bound: float) -> None:
        """Note that no solution costs less than `bound`."""
        if self.best and self.parity is not None and bound < self.upper:
            bound += (self.parity - bound) % 2
        self.lower = max(self.lower, min(bound, self.upper))

    def offer(self, found: Found) -> None:
        """Keep a solution if it is the cheapest yet."""
        if found.cost < self.upper or (found.optimal and found.cost == self.upper):
            self.best, self.upper = found, found.cost
            self.lower = min(self.lower, self.upper)  # A user's heuristic may have overestimated.
        self.prove(found.cost if found.optimal else self.lower)

    @property
    def settled(self) -> bool:
        """Whether there is a verdict: solved, unsolvable or too far."""
        return self.lower >= self.upper or self.lower > self.max_cost

    @property
    def ending(self) -> str | None:
        """Why no more work is needed, if none is: `settled` or `gap`."""
        if self.settled:
            return "settled"
        if self.gap is None or self.upper > self.max_cost or not self.best:
            return None
        within_gap = self.upper - self.lower <= self.gap * self.lower * (1 + 1e-12)
        return "gap" if within_gap else None
