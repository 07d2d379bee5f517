"""Telling the user how far the work has come."""

from collections.abc import Callable
from typing import NamedTuple, Self

from leaper.runtime.bounds import Bounds
from leaper.runtime.counters import Counters

_REPORT_SECONDS = 0.2


class _Unpacked(NamedTuple):
    expanded: int
    lower_bound: float
    seconds: float


class LayerProgress(NamedTuple):
    """The attributes of `Progress` that a search in sorted layers adds."""

    layer: int | None = None
    states: int | None = None
    disk: int | None = None


class Progress(_Unpacked):
    """How far a running search has come. It unpacks into `expanded, lower_bound, seconds`.

    `upper_bound` is the cost of the best solution so far, or `None`. A search in sorted layers
    also gives the depth of the `layer` that it is expanding, the `states` that this side has
    reached and, if it has a folder, the bytes in use on `disk`. Otherwise these are `None`.
    """

    upper_bound: float | None = None
    layer: int | None = None
    states: int | None = None
    disk: int | None = None

    def __new__(
        cls, expanded: int, lower_bound: float, seconds: float, upper_bound: float | None = None
    ) -> Self:
        progress = super().__new__(cls, expanded, lower_bound, seconds)
        progress.upper_bound = upper_bound
        return progress

    def __repr__(self) -> str:
        more = "".join(f", {name}={value!r}" for name, value in vars(self).items())
        return f"{super().__repr__()[:-1]}{more})"


class Reporter:
    """Calls the user's function a few times a second.

    `counters` are those of every search. One that works in sorted layers sets `layers`.
    """

    def __init__(self, callback: Callable[[Progress], object] | None, bounds: Bounds) -> None:
        self._callback = callback
        self._bounds = bounds
        self._reported = 0.0
        self.counters: list[Counters] = []
        self.layers: Callable[[], LayerProgress] | None = None

    def report(self, now: float) -> None:
        """Report, if a report is due."""
        if self._callback and now - self._reported >= _REPORT_SECONDS:
            self._reported = now
            bounds = self._bounds
            expanded = sum(counters.expanded for counters in self.counters)
            progress = Progress(expanded, bounds.lower, now, bounds.best and bounds.upper)
            vars(progress).update(self.layers()._asdict() if self.layers else {})
            self._callback(progress)
