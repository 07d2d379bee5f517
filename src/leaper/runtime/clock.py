"""The time that one piece of work has taken."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter


class Clock:
    """A stopwatch that reads the time from `now`, or else from the system."""

    def __init__(self, now: Callable[[], float] | None = None) -> None:
        self._now = now or perf_counter
        self._started = self._now()

    @property
    def seconds(self) -> float:
        """The time worked so far."""
        return self._now() - self._started

    @contextmanager
    def paused(self) -> Iterator[None]:
        """A block whose time does not count, for imports and compiling."""
        seconds = self.seconds
        try:
            yield
        finally:
            self.set(seconds)

    def set(self, seconds: float) -> None:
        """Run on from this reading."""
        self._started = self._now() - seconds
