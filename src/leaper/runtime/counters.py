"""The work that one search has done, and how much more it may do."""

import sys
from collections.abc import Callable, Iterator
from math import inf
from operator import length_hint
from typing import Any

from leaper.model.trace import Trace

PROFILE_LENGTH = 1000


class Counters:
    """`expanded` never passes `limit`, nor `turn_ends` before the search has paused.

    `profile` pairs each of the first bounds that were proved with the nodes expanded before it.
    """

    def __init__(self, limit: float = inf, trace: Trace | None = None) -> None:
        self.limit, self.turn_ends, self.trace = limit, inf, trace
        self.restart()

    def restart(self) -> None:
        """Count from nothing."""
        self.expanded = self.generated = self.peak_stored = 0
        self.profile: list[tuple[float, int]] = []
        self.state_size = 0
        self._granted = self._due = 0
        self._stored: Callable[[], int] = int
        self._overhead = 0

    @property
    def allowed(self) -> int:
        """How many more nodes may be expanded before a pause."""
        return max(0, int(min(self.limit, self.turn_ends, 2**62)) - self.expanded)

    def may_expand(self, state: Any, g: float, h: float | None = None, side: int = 0) -> bool:
        """Count one expansion in plain Python, or say that the search must pause first."""
        if self.expanded >= self._due:
            if self.expanded >= self._granted:
                self.state_size = self._overhead + sys.getsizeof(state)
                return False
            if self.trace and not self.trace.truncated:
                self.trace.add("expand", state, g, h, side)
            else:
                self._due = self._granted
        self.expanded += 1
        return True

    def stretches(self, states: list[Any], g: float) -> Iterator[Iterator[Any] | None]:
        """The states, counted as by `may_expand` but many at a time. `None` asks for a pause."""
        done = 0
        while done < len(states):
            if not self.may_expand(states[done], g):
                yield None
                continue
            stretch = states[done : done + 1 + max(0, self._due - self.expanded)]
            done, self.expanded = done + len(stretch), self.expanded + len(stretch) - 1
            try:
                yield (unread := iter(stretch))
            finally:
                self.expanded -= length_hint(unread)

    def grant(self, nodes: int) -> None:
        """Let `may_expand` agree to this many more, if they are allowed."""
        self._granted, self._due = self.expanded + min(nodes, self.allowed), self.expanded

    def storing(self, count: Callable[[], int], overhead: int = 0) -> None:
        """Follow the number of states stored. A plain one takes `overhead` bytes beyond its own."""
        self.update_peak()
        self._stored, self._overhead = count, overhead

    def let_go(self) -> None:
        """Stop following the states, which would otherwise live as long as these counters."""
        self.storing(int)

    def update_peak(self) -> None:
        """Bring `peak_stored` up to date."""
        self.peak_stored = max(self.peak_stored, self._stored())
