"""A search problem that the user describes in Python."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum
from itertools import filterfalse
from typing import Any, Generic, TypeVar

from leaper.errors import InputError, quote
from leaper.model.graphs import GraphMoves, Weight, graph_moves

State = TypeVar("State")
Node = TypeVar("Node")
T = TypeVar("T")

OfState = Callable[[State], T] | Callable[[State, Any], T]
"""A function of a state, and of the problem's `data` if it has any."""

_FUNCTIONS = "is_goal", "neighbors", "edges", "moves", "heuristic", "predecessors"


class Missing(Enum):
    """Marks an omitted start or goal, since `None` can be a state."""

    START = "no start"
    GOAL = "no goal"


@dataclass(frozen=True)
class Problem(Generic[State]):
    """Your own states and moves. A state is anything hashable.

    Give `start` or `starts`; `goal`, `goals` or `is_goal`; and one of three functions of a state.
    `neighbors` yields states at cost 1, `edges` yields `(state, cost)`, and `moves` yields
    `(name, state)` or `(name, state, cost)`. No cost is negative.

    Searching backwards needs the goals themselves, and either `reversible=True` or
    `predecessors`, which has the shape of whichever you gave. Each function gets `data`, if there
    is any, as a second argument. `jit=True` compiles them with Numba; states are then integers,
    or tuples of integers. `show` gives a state as text, on one line or several, for reports, traces
    and pictures. It is never compiled.

    >>> problem = Problem(1, goal=100, neighbors=lambda n: (n + 1, n * 2))
    """

    start: State | Missing = Missing.START
    _: KW_ONLY
    starts: Iterable[State] | None = None
    goal: State | Missing = Missing.GOAL
    goals: Iterable[State] | None = None
    is_goal: OfState[State, object] | None = None
    neighbors: OfState[State, Iterable[State]] | None = None
    edges: OfState[State, Iterable[tuple[State, Any]]] | None = None
    moves: OfState[State, Iterable[tuple[Any, State] | tuple[Any, State, Any]]] | None = None
    heuristic: OfState[State, Any] | None = None
    reversible: bool = False
    predecessors: OfState[State, Iterable[Any]] | None = None
    data: Any = field(default=None, repr=False, hash=False)
    jit: bool = False
    show: OfState[State, str] | None = field(default=None, compare=False)
    _graph: GraphMoves | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.start is None and self.starts is not None:
            vars(self).update(start=Missing.START)
        if self.goal is None and (self.is_goal is not None or self.goals is not None):
            vars(self).update(goal=Missing.GOAL)
        _require_one(self, "start", "starts")
        _require_one(self, "goal", "is_goal", "goals")
        _require_one(self, "neighbors", "edges", "moves")
        for name in (*_FUNCTIONS, "show"):
            if getattr(self, name) is not None:
                require_function(name, getattr(self, name), self.data)
        _require_state("start", self.start)
        _require_state("goal", self.goal)
        vars(self).update(starts=_states("start", self.starts), goals=_states("goal", self.goals))
        if not starts_of(self):
            raise InputError("starts is empty, expected at least one state")
        if graph := graph_of(self):  # A node is a state, whatever it resembles.
            for name, nodes in (("start", starts_of(self)), ("goal", goals_of(self))):
                for node in filterfalse(graph.has_node, nodes):
                    raise InputError(f"{name} is {quote(node)}, expected a node of the graph")
        elif callable(self.goal) and not callable(starts_of(self)[0]):
            remedy = "for a test of a state, use is_goal=; if it is a state, give goals=[goal]"
            raise InputError(f"goal is a function, expected a state; {remedy}")
        if self.jit:
            _require_words([*starts_of(self), *goals_of(self)])

    @staticmethod
    def from_graph(
        graph: Any,
        start: Node,
        goal: Node,
        weight: Weight = "weight",
        *,
        heuristic: Callable[[Node], Any] | Mapping[Node, Any] | None = None,
        show: Callable[[Node], str] | None = None,
    ) -> "Problem[Node]":
        """The way between two nodes of a networkx graph, a dict or a SciPy sparse matrix.

        `weight` names the attribute that holds an edge's cost. With `None`, every edge costs 1.
        `heuristic` gives each node's estimated cost to the goal, as a function or a mapping.

        >>> problem = Problem.from_graph({"a": {"b": 2, "c": 9}, "b": {"c": 3}}, "a", "c")
        """
        moves = graph_moves(graph, weight)
        if isinstance(heuristic, Mapping):
            has_default = hasattr(heuristic, "__missing__")
            heuristic = heuristic.__getitem__ if has_default else heuristic.get
        return Problem(
            start, goal=goal, heuristic=heuristic, show=show, _graph=moves, **moves.functions
        )


def graph_of(problem: Problem[Any]) -> GraphMoves | None:
    """The graph that `from_graph` read, unless the problem's moves have been replaced since."""
    graph = problem._graph
    if graph and (problem.edges or problem.neighbors) in graph.functions.values():
        return graph
    return None


def starts_of(problem: Problem[State]) -> Sequence[State]:
    """The start, or all of them."""
    return tuple(problem.starts or ()) if isinstance(problem.start, Missing) else (problem.start,)


def goals_of(problem: Problem[State]) -> Sequence[State]:
    """The goal, or all of them. There are none if only `is_goal` knows them."""
    return tuple(problem.goals or ()) if isinstance(problem.goal, Missing) else (problem.goal,)


def starting_at(problem: Problem[State], start: State) -> Problem[State]:
    """The same problem from another start."""
    return replace(problem, start=start, starts=None)


def require_function(name: str, function: object, data: object) -> None:
    """Raise unless `function` can be called with a state, and with `data` if there is any."""
    if not callable(function):
        hint = "; Problem.from_graph reads a dict" if isinstance(function, Mapping) else ""
        raise InputError(f"{name} is {quote(function)}, expected a function of a state{hint}")
    if data is not None and inspect.isfunction(function):
        try:
            inspect.signature(function, follow_wrapped=False).bind("state", data)
        except TypeError:
            raise InputError(f"with data=, {name} must take two arguments: state, data") from None


def _require_one(problem: Problem[Any], *names: str) -> None:
    if sum(getattr(problem, name) is not getattr(Problem, name) for name in names) != 1:
        others = "".join(f", or else {name}" for name in names[2:])
        raise InputError(f"a Problem needs exactly one of {names[0]} and {names[1]}{others}")


def _require_state(name: str, state: object) -> None:
    try:
        hash(state)
    except TypeError:
        hint = f"; for several, use {name}s=" if name in ("start", "goal") else ""
        raise InputError(f"{name} is {quote(state)}, expected a hashable state{hint}") from None


def _states(name: str, states: Iterable[State] | None) -> tuple[State, ...] | None:
    """A collection's states, once each."""
    if states is None:
        return None
    if isinstance(states, str | bytes) or not isinstance(states, Iterable):
        expected = f"a collection of states; for one, use {name}="
        raise InputError(f"{name}s is {quote(states)}, expected {expected}")
    listed = list(states)
    for state in listed:
        _require_state(f"one of {name}s", state)
    return tuple(dict.fromkeys(listed))


def _require_words(states: Sequence[object]) -> None:
    lengths = set()
    for state in states:
        items = state if isinstance(state, tuple) else [state]
        if not (items and all(map(_fits_a_word, items))):
            needs = "a 64-bit integer, or a tuple of them"
            raise InputError(f"found the state {quote(state)}; jit=True needs {needs}")
        lengths.add(len(state) if isinstance(state, tuple) else None)
        if len(lengths) > 1:
            found = f"{quote(states[0])} and {quote(state)}"
            raise InputError(f"found the states {found}; jit=True needs them of one length")


def _fits_a_word(item: Any) -> bool:
    return hasattr(item, "__index__") and -(2**63) <= int(item) < 2**63
