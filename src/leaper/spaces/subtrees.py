"""The unfinished part of an IDA* iteration as plain data, to be stored or sent elsewhere."""

from collections.abc import Callable
from math import ceil, inf
from typing import Any, NamedTuple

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
    """Gives IDA* its work, and reads what is left whenever it has paused or ended.

    The search begins with the `given` subtrees, if any. If they are the `last`, it ends with
    them, and then returns `None` if they hold no solution. `show` turns a plain tier's state into
    what users see. The search keeps `read` pointed at its current iteration.
    """

    def __init__(
        self,
        given: Subtrees | None = None,
        *,
        last: bool = False,
        show: Callable[[Any], Any] = lambda state: state,
    ) -> None:
        self.given, self.last, self.show = given, last, show
        self.read: Callable[[], Subtrees | None] = lambda: given


def next_bound(space: Any, least_cut: float) -> float:
    """The least cost from `least_cut` up that a solution could have, in either tier's space."""
    if space.weighted or least_cut == inf:
        return least_cut
    moves = ceil(least_cut - ROUNDING if isinstance(least_cut, float) else least_cut)
    return moves if space.parity is None else moves + (moves + space.parity) % 2


def stray(state: Any) -> InputError:
    """The error for a subtree whose path leaves the problem's moves at `state`."""
    return InputError(f"the saved search passes through {quote(state)}, which no move leads to")
