"""The events of a search in plain Python, and the object that records them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from operator import attrgetter
from typing import Any, Literal, NamedTuple

Kind = Literal["expand", "cut", "bound", "meet", "goal"]

DEFAULT_LIMIT = 10_000
"""How many events a trace has at most, unless the user asks for another number."""
FRONTIER_LENGTH = 20
"""How many of the waiting states an event lists."""
_MOST_STEPS = 1000
"""How many events a trace keeps the search tree of. No picture has room for more."""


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
    `parent` is the state from which `state` was generated, and `None` for a root.
    """

    kind: Kind
    side: int
    state: Any
    g: float
    h: float | None
    frontier: tuple[Any, ...]
    parent: Any = None


@dataclass(eq=False)
class Node:
    """A node of the search tree. `state` is the search's own, and `cost` that of the move to it."""

    state: Any
    side: int
    g: float
    cost: float = 0
    parent: "Node | None" = field(default=None, repr=False)


class Step(NamedTuple):
    """An event in the search tree: its node, the children that it added, and the nodes that wait.

    A `bound` has no node. Nor has a `goal` after a `meet`, whose path lies in two trees.
    """

    event: Event
    node: Node | None
    children: Sequence[Node]
    frontier: Sequence[Node]


class Trace:
    """Records the first `limit` events of a search. `truncated` says whether more followed.

    `show` turns the search's states into those that users see. Each event is passed to `listener`
    or, if there is none, kept in `events`. `steps` has the first ones with their places in the
    tree.

    The search sets `waiting`, which gives a side's frontier in order, and `estimates`, which has
    each side's heuristic if it uses any. `weights` are those of g and h in its f. With `stack` it
    is depth first, so that of several nodes for one state it takes the newest and not the cheapest.
    """

    def __init__(
        self,
        limit: float,
        show: Callable[[Any], Any],
        listener: Callable[[Event], object] | None = None,
    ) -> None:
        self.events: list[Event] = []
        self.steps: list[Step] = []
        self.limit = limit
        self.recorded = 0
        self.truncated = False
        self.show = lru_cache(1024, typed=True)(show)  # A state waits through many events.
        self.waiting: Callable[[int], Iterable[Any]] = lambda side: ()
        self.estimates: Sequence[Callable[[Any], float]] = ()
        self.weights: tuple[float, float] = 1, 1
        self.stack = False
        self._has_met = False
        self._listener = listener or self.events.append
        self._deferred: list[tuple[Kind, Any, float]] = []
        self._generated: list[tuple[Any, float]] = []
        self._open: dict[tuple[int, Any], list[Node]] = {}  # By side and state, oldest first.

    @property
    def full(self) -> bool:
        """Whether no more events will be recorded."""
        return self.recorded >= self.limit

    def h(self, state: Any, side: int) -> float | None:
        """The estimate for one of the search's states. As in the searches, below 0 counts as 0."""
        return max(0, self.estimates[side](state)) if self.estimates else None

    def f(self, g: float, h: float | None) -> float:
        """The value by which the search ranks or cuts a node."""
        of_g, of_h = self.weights
        return of_g * g + of_h * (h or 0)

    def generate(self, child: Any, cost: float) -> None:
        """Note a child of the state whose expansion is added next."""
        if not self.full:
            self._generated.append((child, cost))

    def defer(self, kind: Kind, state: Any, g: float) -> None:
        """Hold back what happens to a child, so that it follows the expansion of its parent."""
        if not self.truncated:
            self._deferred.append((kind, state, g))

    def add(self, kind: Kind, state: Any, g: float, side: int = 0) -> None:
        """Record an event with the frontier as it is now, and then any that were deferred."""
        if self.full:
            self.truncated = True
            return
        happened = [(kind, state, g), *self._deferred]
        self._deferred = []
        if kind == "bound":
            self._open.clear()
        # The cut children leave the tree's open nodes before the frontier is looked up in them.
        placed = [self._place(*each, side) for each in happened]
        waiting = self._nodes(islice(self.waiting(side), FRONTIER_LENGTH), side)
        frontier = tuple(self.show(node.state) for node in waiting)
        for (kind, _, g), (node, children) in zip(happened, placed, strict=True):
            event = Event(kind, side, None, g, None, frontier)
            if node:
                parent = self.show(node.parent.state) if node.parent else None
                h = self.h(node.state, side)
                event = event._replace(state=self.show(node.state), h=h, parent=parent)
            self._record(Step(event, node, children, waiting))

    def finish(self, path: Sequence[Any], cost: float) -> None:
        """Record the goal of the path that the search returns."""
        goal = path[-1]
        if self.full or not self._has_met:
            self.add("goal", goal, cost)
            return
        waiting = self._nodes(islice(self.waiting(0), FRONTIER_LENGTH), 0)
        frontier = tuple(self.show(node.state) for node in waiting)
        parent = self.show(path[-2])
        event = Event("goal", 0, self.show(goal), cost, self.h(goal, 0), frontier, parent)
        self._record(Step(event, None, (), waiting))

    def _record(self, step: Step) -> None:
        if self.full:
            self.truncated = True
            return
        self.recorded += 1
        if len(self.steps) < _MOST_STEPS:
            self.steps.append(step)
        self._listener(step.event)

    def _place(self, kind: Kind, state: Any, g: float, side: int) -> tuple[Node | None, list[Node]]:
        """The node that an event is about, and the children that it adds to the tree."""
        if kind == "bound":
            return None, []
        nodes = self._open_nodes(state, side)
        node = next((each for each in nodes if each.g == g), nodes[0])
        if kind == "meet":
            self._has_met = True
        elif kind != "goal":
            others = (each for each in self._open.pop((side, state)) if each is not node)
            if still_open := [each for each in others if self.stack or each.g < node.g]:
                self._open[side, state] = still_open
        children = []
        if kind == "expand":
            children = [Node(child, side, g + cost, cost, node) for child, cost in self._generated]
            self._generated = []
            for child in reversed(children) if self.stack else children:
                self._open.setdefault((side, child.state), []).append(child)
        return node, children

    def _open_nodes(self, state: Any, side: int) -> list[Node]:
        """The nodes that wait with this state, the next first. A state that has none is a root."""
        nodes = self._open.setdefault((side, state), [Node(state, side, 0)])
        return nodes[::-1] if self.stack else sorted(nodes, key=attrgetter("g"))

    def _nodes(self, states: Iterable[Any], side: int) -> list[Node]:
        """The nodes for a frontier's states. A stack may hold one state several times."""
        listed: Counter[Any] = Counter()
        found = []
        for state in states:
            nodes = self._open_nodes(state, side)
            found.append(nodes[min(listed[state], len(nodes) - 1)])
            listed[state] += 1
        return found
