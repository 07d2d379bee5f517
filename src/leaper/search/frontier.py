"""The frontier of A*: a priority queue of nodes by f = g + h."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from math import inf
from operator import itemgetter
from typing import Generic, TypeAlias

from leaper.model.numbers import exact, require_no_overflow
from leaper.runtime.context import Context
from leaper.search.bookkeeping import ascending, tracing
from leaper.search.space import ZERO, PlainHeuristic, S, total

Node: TypeAlias = tuple[float, float, S, S]
"""f, g, a state, and the state from which it was reached. A start is its own parent.

It does not link to its parent's node, since the garbage collector is slow over millions of links.
"""

_BY_G = itemgetter(1)


class Frontier(Generic[S]):
    """The nodes that wait to be expanded.

    It begins with the states in `reached`. The nodes of one f share a bucket, and a heap has each f
    once, so the heap is small if many nodes tie. Ties go to the larger g, and then to the newest.
    """

    def __init__(
        self, reached: Mapping[S, float], heuristic: PlainHeuristic[S], context: Context
    ) -> None:
        self._reached = reached
        self._heuristic = heuristic
        self._estimate = None if heuristic is ZERO else heuristic.unchecked or heuristic.of
        self._buckets: dict[float, list[Node[S]]] = {}
        self._heap: list[float] = []
        self._sorted_up_to = inf if heuristic is ZERO else -1  # With no estimate, g is f.
        for state, g in reached.items():
            self.add(state, g, state)
        context.counters.storing(reached.__len__, overhead=400)
        tracing(context, self._waiting, heuristic)

    def add(self, state: S, g: float, parent: S) -> None:
        """Let a state wait, which has been reached from `parent` at a cost of `g` in all."""
        f = g
        if self._estimate:
            h = self._estimate(state)
            if type(h) is type(g) and h > 0:  # The usual case needs no check.
                f = g + h
            else:  # Of something that is no number, the checked heuristic says what is wrong.
                number = h if type(h) in (int, float) else exact(h)
                f = total(g, self._heuristic.of(state) if number is None else number)
        if (bucket := self._buckets.get(f)) is not None:
            bucket.append((f, g, state, parent))
        else:
            self._buckets[f] = [(f, g, state, parent)]
            heappush(self._heap, f)

    def __iter__(self) -> Iterator[Node[S]]:
        """Take out the node with the least f, again and again, until only dead ends are left."""
        buckets, heap = self._buckets, self._heap
        while heap and (f := heap[0]) < inf:
            bucket = buckets[f]
            if f > self._sorted_up_to:
                self._sorted_up_to = f
                bucket.sort(key=_BY_G)
            while bucket and heap[0] == f:  # An inconsistent heuristic can add a smaller f.
                yield bucket.pop()
            if heap[0] == f:
                del buckets[heappop(heap)]
        require_no_overflow(max(self._reached.values()))

    def _waiting(self, side: int) -> Iterator[S]:
        """For a trace: the states in the order in which they would be taken, less outdated ones."""
        for f in ascending(self._heap):
            if f < inf:
                bucket = self._buckets[f]
                tied = bucket if f <= self._sorted_up_to else sorted(bucket, key=_BY_G)
                yield from (state for _, g, state, _ in reversed(tied) if g <= self._reached[state])
