"""The time, memory and cores that one piece of work may use."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from math import inf
from typing import TYPE_CHECKING, Any

from leaper.errors import Stopped
from leaper.runtime import machine
from leaper.runtime.bounds import Bounds
from leaper.runtime.clock import Clock
from leaper.runtime.limits import Limits, parse_size
from leaper.runtime.memory import Memory
from leaper.runtime.progress import Reporter

if TYPE_CHECKING:
    from concurrent.futures import Executor


class LimitMet:
    """The limit that ended a block: `time`, `nodes`, `memory` or `disk`, or `None` if none did."""

    reason: str | None = None


class SavedLayers:
    """What a search in sorted layers keeps in a checkpoint.

    The search sets these as JSON, and calls `save`, which says whether the file was written.
    `layers` names the files from which an unfinished search goes on. `passes` has the count in
    each layer of every pass of `bidirectional-astar` that ruled out a cost. `bounds` are those
    that the checkpoint keeps.
    """

    def __init__(self, save: Callable[[], bool], bounds: Bounds) -> None:
        self.save = save
        self.bounds = bounds
        self.layers: dict[str, Any] | None = None
        self.passes: list[dict[str, Any]] = []

    def forget(self) -> None:
        """Give up layers that cannot be trusted. The next search in their folder deletes them."""
        if self.layers:
            self.layers = self.layers | {"sides": {}, "notes": {}}


class Budget:
    """The limits on one piece of work, and how much of them it has used.

    A limit ends work in one way: it raises, and `until_limit` catches that. A search pauses, and
    the limits are checked then. Work that cannot pause calls `check` itself.
    """

    executor: "Executor | None" = None
    """Where jobs run that can be shared out, if not on this machine's threads."""

    saved_layers: SavedLayers | None = None
    """The part of the checkpoint that is for sorted layers, if there is a checkpoint."""

    def __init__(
        self, limits: Limits, clock: Clock | None = None, bounds: Bounds | None = None
    ) -> None:
        self.limits = limits
        self.clock = clock or Clock()
        self.deadline = inf if limits.time_limit is None else limits.time_limit
        size = None if limits.memory_limit is None else parse_size(limits.memory_limit)
        self.memory = Memory(size, self.clock)
        self.reporter = Reporter(limits.progress, bounds or Bounds())

    @property
    def cores(self) -> int:
        """How many threads may work at once."""
        present = machine.available_cores()
        return min(self.limits.workers or present, present)

    def on_all_cores(self, seconds: float) -> float:
        """About how long a table takes that one core would build in `seconds`."""
        return seconds / (0.25 + 0.75 * self.cores)

    def paused(self) -> AbstractContextManager[None]:
        """A block whose time does not count, for imports and compiling."""
        return self.clock.paused()

    def out_of_time(self, grace: float = 0) -> bool:
        """Whether the deadline has passed. Progress is reported from here."""
        now = self.clock.seconds
        self.reporter.report(now)
        return now > self.deadline + grace

    def check(self, grace: float = 0) -> None:
        """Raise `Stopped` if the deadline passed more than `grace` seconds ago."""
        if self.out_of_time(grace):
            raise self.stopped("time")

    def limit_for(self, reason: str | None) -> float | None:
        """The seconds, nodes or bytes that were allowed, of what the reason names."""
        limits = self.limits
        if size := {"memory": limits.memory_limit, "disk": limits.disk_limit}.get(reason or ""):
            return parse_size(size)
        return {"time": limits.time_limit, "nodes": limits.max_nodes}.get(reason or "")

    def stopped(self, reason: str) -> Stopped:
        """The exception with which this work ends at a limit."""
        stop = Stopped(reason)
        vars(stop)["_work"] = id(self.reporter)
        return stop

    @contextmanager
    def until_limit(self) -> Iterator[LimitMet]:
        """A block that is left quietly at a limit. `Stopped` from the user's own code passes."""
        limit = LimitMet()
        try:
            yield limit
        except MemoryError:
            limit.reason = "memory"
        except Stopped as stop:
            if vars(stop).get("_work") != id(self.reporter):
                raise
            limit.reason = stop.reason

    def beside(self) -> "Budget":
        """The same budget, with a memory account of its own."""
        other = copy(self)
        other.memory = self.memory.beside()
        return other
