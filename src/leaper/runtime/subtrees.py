"""The unfinished part of an IDA* iteration as plain data, to be stored or sent elsewhere."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil, inf
from typing import Any, NamedTuple, Protocol, Self

from leaper.errors import InputError, quote

ROUNDING = 1e-9
"""Rounding in a float estimate must not add a whole move."""


class Subtrees(NamedTuple):
    """What is left to search within `bound`, and the least f that the rest was cut at.

    A subtree is the path from a start to its root, as users see states. `effort` is the nodes
    that smaller bounds took, which tells a search how much preparation will pay.
    """

    bound: float
    least_cut: float
    paths: list[list[Any]]
    effort: int = 0


class RemainingWork:
    """IDA*'s unfinished subtrees, which pass from one run of it to the next, or to a checkpoint.

    A run begins with the `given` subtrees, if any, and keeps `read` pointed at what is left of its
    iteration. If the given ones are the `last`, it ends with them, and returns `None` if they hold
    no solution. `show` turns a plain tier's state into what users see.
    """

    def __init__(self, given: Subtrees | None = None, *, last: bool = False) -> None:
        self.given = given
        self.last = last
        self.show: Callable[[Any], Any] = lambda state: state
        self.read: Callable[[], Subtrees | None] = lambda: self.given

    def unfinished(self) -> Subtrees | None:
        """What is left of the current iteration. No run may be in mid-step."""
        self.given = self.read()
        return self.given

    def forget(self) -> None:
        """Give up work that rested on a false claim. Subtrees that are the `last` are kept."""
        if not self.last:
            self.given = None
        self.read = lambda: self.given

    @contextmanager
    def resumed(self, show: Callable[[Any], Any]) -> Iterator[Self]:
        """A block in which a new run goes on from where the last one paused."""
        self.unfinished()
        self.show = show
        try:
            yield self
        except (Exception, KeyboardInterrupt):
            self.read = lambda: self.given  # The run may have left a node half expanded.
            raise


class _Costs(Protocol):
    """What the spaces of both tiers know about the costs of their solutions."""

    @property
    def weighted(self) -> bool: ...
    @property
    def parity(self) -> int | None: ...


def next_bound(space: _Costs, least_cut: float) -> float:
    """The least cost from `least_cut` up that a solution could have, in either tier's space."""
    if space.weighted or least_cut == inf:
        return least_cut
    moves = ceil(least_cut - ROUNDING if isinstance(least_cut, float) else least_cut)
    return moves if space.parity is None else moves + (moves + space.parity) % 2


def stray(state: object) -> InputError:
    """The error for a subtree whose path leaves the problem's moves at `state`."""
    return InputError(f"the saved search passes through {quote(state)}, which no move leads to")
