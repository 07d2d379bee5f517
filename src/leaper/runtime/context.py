"""What a search is given besides its problem, and what it may yield."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from math import inf
from typing import TypeVar

from leaper.errors import Stopped
from leaper.model.numbers import largest_sum_within
from leaper.model.trace import Trace
from leaper.runtime.bounds import Bounds, Found
from leaper.runtime.budget import Budget, SavedLayers
from leaper.runtime.clock import Clock
from leaper.runtime.counters import Counters
from leaper.runtime.limits import Limits

T = TypeVar("T")

Steps = Generator[float | Found | None, None, T]
"""Work that can pause, and returns a `T`.

It yields `None` wherever it may be paused, a number when it has proved that no solution costs
less, and each solution that it finds on the way.
"""

_STRIDE_SECONDS, _LONGEST_STRIDE = 0.01, 1024
"""A plain search expands up to this many nodes between pauses, if they take less than this long."""


class Context:
    """One search's `counters` and `budget`, and the `bounds` that all searches share.

    A search that raises its bound very often need report only those past `report_above`.
    """

    def __init__(self, counters: Counters, bounds: Bounds, budget: Budget) -> None:
        self.counters = counters
        self.bounds = bounds
        self.budget = budget
        self.report_above: float = -1
        self._stride = 1
        self._granted_at = 0.0
        budget.reporter.counters.append(counters)

    @classmethod
    def under(
        cls, limits: Limits, clock: Clock | None = None, gap: float | None = None
    ) -> "Context":
        """The context of a new piece of work."""
        max_cost = None if limits.max_cost is None else largest_sum_within(limits.max_cost)
        bounds = Bounds(max_cost, gap)
        counters = Counters(inf if limits.max_nodes is None else limits.max_nodes)
        return cls(counters, bounds, Budget(limits, clock, bounds))

    @classmethod
    def within(cls, budget: Budget, max_nodes: float = inf) -> "Context":
        """A context for preparation, which shares only a budget."""
        return cls(Counters(max_nodes), Bounds(), budget.beside())

    def beside(self, trace: Trace | None = None) -> "Context":
        """A context for another search of the same problem, with the node limit to itself."""
        return Context(Counters(self.counters.limit, trace), self.bounds, self.budget.beside())

    @property
    def saved_layers(self) -> SavedLayers | None:
        """Where it saves its layers. One with bounds of its own is not the checkpoint's work."""
        saved = self.budget.saved_layers
        return saved if saved and saved.bounds is self.bounds else None

    def proceed(self) -> None:
        """At a pause: raise if a limit is reached, or else allow the next stride of expansions."""
        counters, budget = self.counters, self.budget
        counters.update_peak()
        self.check()
        if counters.state_size:
            budget.memory.require(counters.peak_stored * counters.state_size)
            budget.memory.measure()
        # The user's moves may take a microsecond or a second, so the stride follows the clock.
        # It doubles only if twice the last one would still end before the deadline.
        now = budget.clock.seconds
        quick = now - self._granted_at < min(_STRIDE_SECONDS, (budget.deadline - now) / 2)
        self._stride = min(2 * self._stride, _LONGEST_STRIDE) if quick else 1
        self._granted_at = now
        counters.grant(self._stride)

    def check(self, nodes: int = 1) -> None:
        """Raise unless there is time left, and `nodes` more expansions are within the limit."""
        if self.counters.expanded + nodes > self.counters.limit:
            raise self.budget.stopped("nodes")
        self.budget.check()

    def expand(self, state: object) -> None:
        """Count one expansion, unless a limit forbids it."""
        while not self.counters.may_expand(state):
            self.proceed()

    def finish(self, steps: Steps[T]) -> T:
        """Run the steps to their end, and give what they return."""
        try:
            while True:
                try:
                    report = next(steps)
                except StopIteration as end:
                    value: T = end.value
                    return value
                if report is None:
                    self.proceed()
                elif not isinstance(report, Found):
                    self.bounds.prove(report)
                    self.report_above = report
        finally:
            steps.close()

    @contextmanager
    def attempt(
        self, nodes: float = inf, seconds: float = inf, size: float = inf
    ) -> Iterator[None]:
        """A block with tighter limits and fresh counters, which is left quietly at those limits."""
        counters = self.counters
        budget = self.budget
        memory = self.budget.memory
        limit = counters.limit
        deadline = budget.deadline
        held = memory.held
        counters.limit = min(limit, nodes)
        memory.most = size
        budget.deadline = min(deadline, budget.clock.seconds + seconds)
        ours = {"nodes": nodes < limit, "time": budget.deadline < deadline, "memory": size < inf}
        counters.restart()
        try:
            with budget.until_limit() as met:
                yield
        finally:
            counters.limit = limit
            budget.deadline = deadline
            memory.most = inf
        if met.reason and not ours.get(met.reason):
            raise budget.stopped(met.reason)
        if met.reason:
            counters.restart()
            memory.held = held


@contextmanager
def memory_as_a_limit() -> Iterator[None]:
    """Turn running out of memory into `Stopped`, as the public functions promise."""
    try:
        yield
    except MemoryError:
        raise Stopped("memory") from None
