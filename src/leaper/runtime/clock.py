"""The time that one piece of work has taken."""

from collections.abc import Callable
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

    def paused(self) -> "_Pause":
        """A block whose time does not count, for imports and compiling."""
        return _Pause(self)

    def set(self, seconds: float) -> None:
        """Run on from this reading."""
        self._started = self._now() - seconds


class _Pause:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def __enter__(self) -> None:
        self._seconds = self._clock.seconds

    def __exit__(self, *raised: object) -> None:
        self._clock.set(self._seconds)
