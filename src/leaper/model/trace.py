"""The events of a search in plain Python, and the object that records them."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, Literal, NamedTuple

Kind = Literal["expand", "cut", "bound", "meet", "goal"]

DEFAULT_LIMIT = 10_000
"""How many events a trace has at most, unless the user asks for another number."""
FRONTIER_LENGTH = 20
"""How many of the waiting states an event lists."""


class Event(NamedTuple):
    """One step of a search. Its `kind` says what happened to `state`.

    - `expand`: its successors were generated.
    - `cut`: it was discarded, for passing IDA*'s bound or for not being among a beam's best.
    - `bound`: IDA* or a beam starts again. There is no state, and `g` is the lower bound so far.
    - `meet`: both sides of a search have reached it, which gives the cheapest solution so far.
    - `goal`: it ends a solution that costs `g`.

    `side` is 0 for the search from the start, and 1 for the search from the goal. `g` is the cost
    from that end, and `h` the estimate of the rest, or `None` if no heuristic is used. `frontier`
    has the first 20 states that wait on that side after the step, the next to be taken first.
    """

    kind: Kind
    side: int
    state: Any
    g: float
    h: float | None
    frontier: tuple[Any, ...]


class Trace:
    """Records the first `limit` events of a search. `truncated` says whether more followed.

    `show` turns the search's states into those that users see. Each event is passed to `listener`
    or, if there is none, kept in `events`. The search sets `waiting`, which gives a side's frontier
    in order, and `estimates`, which has each side's heuristic if it uses any.
    """

    def __init__(
        self,
        limit: float,
        show: Callable[[Any], Any],
        listener: Callable[[Event], object] | None = None,
    ) -> None:
        self.events: list[Event] = []
        self.limit = limit
        self.truncated = False
        self.waiting: Callable[[int], Iterable[Any]] = lambda side: ()
        self.estimates: Sequence[Callable[[Any], float]] = ()
        self._listener = listener or self.events.append
        self._recorded = 0
        self._show = lru_cache(1024, typed=True)(show)  # A state waits through many events.
        self._deferred: list[tuple[Kind, Any, float]] = []

    @property
    def full(self) -> bool:
        """Whether no more events will be recorded."""
        return self._recorded >= self.limit

    def add(self, kind: Kind, state: Any, g: float, side: int = 0) -> None:
        """Record an event with the frontier as it is now, and then any that were deferred."""
        if self.full:
            self.truncated = True
            return
        steps = [(kind, state, g), *self._deferred]
        self._deferred = []
        frontier = tuple(map(self._show, islice(self.waiting(side), FRONTIER_LENGTH)))
        for kind, state, g in steps:
            if self.full:
                self.truncated = True
                return
            self._recorded += 1
            if kind == "bound":
                self._listener(Event(kind, side, None, g, None, frontier))
            else:  # As in the searches, an estimate below 0 counts as 0.
                h = max(0, self.estimates[side](state)) if self.estimates else None
                self._listener(Event(kind, side, self._show(state), g, h, frontier))

    def defer(self, kind: Kind, state: Any, g: float) -> None:
        """Hold back what happens to a child, so that it follows the expansion of its parent."""
        if not self.truncated:
            self._deferred.append((kind, state, g))
