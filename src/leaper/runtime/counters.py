"""The work that one search has done, and how much more it may do before it must pause."""

import sys
from collections.abc import Callable, Iterator
from math import inf
from operator import length_hint
from typing import TypeVar

from leaper.model.trace import Trace

T = TypeVar("T")

PROFILE_LENGTH = 1000
"""How many bounds a search's `profile` keeps."""


class Counters:
    """The nodes that one search has `expanded` and `generated`, and the most that it has stored.

    `expanded` never passes `limit`, and the search pauses when it gets to `turn_ends`. `profile`
    pairs each of the first lower bounds that were proved with the nodes expanded before it.
    `state_size` estimates the bytes that a stored state takes. A traced search has a `trace`.
    """

    def __init__(self, limit: float = inf, trace: Trace | None = None) -> None:
        self.limit = limit
        self.turn_ends = inf
        self.trace = trace
        self.restart()

    def restart(self) -> None:
        """Set every count to zero."""
        self.expanded = self.generated = self.peak_stored = 0
        self.profile: list[tuple[float, int]] = []
        self.state_size = 0
        self._granted = 0
        self._stored: Callable[[], int] = int
        self._overhead = 0

    @property
    def allowed(self) -> int:
        """How many more nodes may be expanded before the turn ends or the limit is reached."""
        return max(0, int(min(self.limit, self.turn_ends, 2**62)) - self.expanded)

    def may_expand(self, state: object) -> bool:
        """Count one expansion in plain Python, or return False if the search must pause first."""
        if self.expanded >= self._granted:
            self.state_size = self._overhead + sys.getsizeof(state)
            return False
        self.expanded += 1
        return True

    def batches(self, states: list[T]) -> Iterator[Iterator[T] | None]:
        """The states in batches, with `None` wherever the search must pause first.

        This is quicker than calling `may_expand` for each. Only the states that are read count as
        expanded. A trace needs that count to be exact at each step, so it gets batches of one.
        """
        done = 0
        while done < len(states):
            if not self.may_expand(states[done]):
                yield None
                continue
            more = 0 if self.trace and not self.trace.full else self._granted - self.expanded
            batch = states[done : done + 1 + more]
            done += len(batch)
            self.expanded += len(batch) - 1
            try:
                yield (unread := iter(batch))
            finally:
                self.expanded -= length_hint(unread)

    def grant(self, nodes: int) -> None:
        """Let the search expand this many more nodes before it pauses, or as many as `allowed`."""
        self._granted = self.expanded + min(nodes, self.allowed)

    def storing(self, count: Callable[[], int], overhead: int = 0) -> None:
        """From now on, read the number of stored states from `count`.

        In plain Python, storing a state takes `overhead` bytes more than the state itself.
        """
        self.update_peak()
        self._stored, self._overhead = count, overhead

    def let_go(self) -> None:
        """Drop all references to the search's states, so that their memory can be freed."""
        self.storing(int)
        if self.trace:
            self.trace.waiting = lambda side: ()

    def update_peak(self) -> None:
        """Bring `peak_stored` up to date.

        Every pause does, but pauses follow the clock. So that the peak does not depend on them, a
        search must also call this before the number of its stored states falls.
        """
        self.peak_stored = max(self.peak_stored, self._stored())
