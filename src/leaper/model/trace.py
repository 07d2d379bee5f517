"""The record of a plain search, node by node."""

from typing import Any, Literal, NamedTuple

Kind = Literal["expand", "cut", "bound"]


class Event(NamedTuple):
    """A node that was expanded or cut, or a new bound (`g` holds it, and there is no state).

    `h` is `None` where the algorithm uses no heuristic. `side` is 1 for a node reached from
    the goal, and its `g` then counts from the goal.
    """

    kind: Kind
    state: Any
    g: float
    h: float | None
    side: int


class Trace:
    """The first `cap` events of a search. `truncated` says whether more followed."""

    def __init__(self, cap: int = 10_000) -> None:
        self.cap = cap
        self.events: list[Event] = []
        self.truncated = False

    def add(self, kind: Kind, state: Any, g: float, h: float | None = None, side: int = 0) -> bool:
        """Record an event, and say whether there was room for it."""
        self.truncated = len(self.events) >= self.cap
        if not self.truncated:
            self.events.append(Event(kind, state, g, h, side))
        return not self.truncated
