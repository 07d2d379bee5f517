"""Running kernels in slices, within the limits on time and memory."""

import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.decorators import make_ready
from leaper.jit.interface import EXPANDED, FULL, GENERATED, PAUSED
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.runtime.counters import Counters

T = TypeVar("T")
R = TypeVar("R")

CHUNK = 2**22
"""How many items are copied or filled between two checks of the limits."""

_SHORTEST_SLICE, _LONGEST_SLICE = 0.01, 0.05


def prepare(budget: Budget, entry: Any, *arguments: Any) -> None:
    """Compile or load a kernel for arguments like these, with the clock stopped."""
    with budget.paused():
        make_ready(entry, *arguments)


class Pace:
    """How many nodes to expand in a slice, which is one call of a kernel.

    Slices lengthen as the search goes on.
    """

    def __init__(self) -> None:
        self.nodes = 1
        self._worked = 0.0

    def learn(self, nodes: int, seconds: float) -> None:
        """Adjust to a slice that expanded `nodes` in `seconds`."""
        self._worked += seconds
        wanted = min(max(self._worked / 40, _SHORTEST_SLICE), _LONGEST_SLICE)
        if nodes >= self.nodes or seconds > wanted:
            fitting = int(nodes * wanted / max(seconds, 1e-6))
            self.nodes = max(1, min(16 * self.nodes, fitting))


class Driver:
    """Runs a kernel whose last argument is a quota of nodes, and which returns why it ended.

    `arguments` gives the others, which change as arrays grow. `check` follows each slice.
    A search must not store its driver: that cycle would keep its arrays after it has ended.
    """

    def __init__(
        self,
        entry: Callable[..., int],
        arguments: Callable[[], tuple[Any, ...]],
        tally: Array,
        context: Context,
        check: Callable[[], None] = lambda: None,
    ) -> None:
        self._entry, self._arguments, self._check = entry, arguments, check
        self._tally, self._context, self._pace = tally, context, Pace()
        prepare(context.budget, entry, *arguments(), 0)

    def run(self, make_room: Callable[[], None]) -> Steps[int]:
        """Call the kernel until it returns a status other than PAUSED or FULL, and return that."""
        counters, clock = self._context.counters, self._context.budget.clock
        while True:
            began = clock.seconds
            status = self._entry(*self._arguments(), min(self._pace.nodes, counters.allowed))
            self._pace.learn(collect(counters, self._tally), clock.seconds - began)
            self._check()
            if status not in (PAUSED, FULL):
                return status
            yield None
            if status == FULL:
                make_room()


def collect(counters: Counters, tally: Array) -> int:
    """Move a kernel's counts to the counters, and return how many nodes it expanded."""
    expanded = int(tally[EXPANDED])
    counters.expanded += expanded
    counters.generated += int(tally[GENERATED])
    tally[EXPANDED] = tally[GENERATED] = 0
    return expanded


class Storage:
    """Allocates a search's arrays, and stops the search before they pass the memory limit."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._arrays: list[weakref.ref[Array]] = []

    def zeros(self, length: int, dtype: type | np.dtype) -> Array:
        """A new array."""
        live = [array for ref in self._arrays if (array := ref()) is not None]
        self.budget.memory.require(
            sum(array.nbytes for array in live) + length * np.dtype(dtype).itemsize
        )
        live.append(np.zeros(length, dtype))
        self._arrays = [weakref.ref(array) for array in live]
        return live[-1]

    def grown(self, array: Array, length: int) -> Array:
        """An array of `length` items that begins with those of `array`."""
        larger = self.zeros(length, array.dtype)
        for part in self.chunks(len(array)):
            larger[part] = array[part]
        return larger

    def chunks(self, length: int) -> Iterator[slice]:
        """Slices that cover `length` items, with a check of the limits between them."""
        for low in range(0, length, CHUNK):
            if low:
                self.budget.check()
            yield slice(low, min(low + CHUNK, length))


@contextmanager
def on_all_cores(budget: Budget) -> Iterator[Callable[[Callable[[T], R], Iterable[T]], list[R]]]:
    """A `map` that runs short jobs on threads, and checks the limits after each."""
    from concurrent.futures import ThreadPoolExecutor  # Most searches need no threads.

    pool = ThreadPoolExecutor(budget.cores)

    def run(job: Callable[[T], R], items: Iterable[T]) -> list[R]:
        jobs, results = list(items), []
        for result in pool.map(job, jobs) if len(jobs) > 1 else map(job, jobs):
            results.append(result)
            budget.check()
        return results

    try:
        yield run
    finally:
        pool.shutdown(cancel_futures=True)
