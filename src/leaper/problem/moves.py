"""A user's problem in the plain tier.

Whatever the user's functions give is checked here, so that the algorithms need check nothing.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from math import inf
from operator import eq, itemgetter
from typing import Any

from leaper.errors import InputError, quote
from leaper.family.heuristic import with_data
from leaper.model.display import StateText
from leaper.model.numbers import exact, exact_cost
from leaper.model.problem import Problem, goals_of, graph_of, starts_of
from leaper.runtime.sides import FORWARD
from leaper.search.space import Edges, Neighbors, Space, State

Move = tuple[object, State, float]
"""A move's name or `None`, the state that it leads to, and its cost."""

_SHAPES = {
    "neighbors": "states",
    "edges": "(state, cost) pairs",
    "moves": "(name, state) or (name, state, cost)",
}


def problem_space(problem: Problem[Any]) -> Space:
    """The space of a user's problem."""
    start, *other_starts = starts_of(problem)
    goals = goals_of(problem)
    functions = move_functions(problem)
    weighted = problem.edges is not None or (problem.moves is not None and _have_costs(problem))
    is_goal: Callable[[State], object]
    if problem.is_goal is not None:
        is_goal = with_data(problem.is_goal, problem.data)
    else:
        is_goal = partial(eq, goals[0]) if len(goals) == 1 else frozenset(goals).__contains__
    moves = [function.checked(weighted) for function in functions]
    unchecked = [function.unchecked(weighted) for function in functions]
    return Space(start, goals, is_goal, moves, weighted, None, other_starts, unchecked)


class MoveFunction:
    """A user's function that lists moves. `kind` is the keyword whose shape it has."""

    def __init__(self, problem: Problem[Any], name: str, kind: str) -> None:
        self.function = getattr(problem, name)
        self.name = name
        self.kind = kind
        self._data = problem.data
        # A graph that is read with `weight=None` gives dicts whose costs are meant to be dropped.
        self._is_graph = graph_of(problem) is not None
        self._inspected: set[type] = set()

    def checked(self, weighted: bool) -> Neighbors | Edges:
        """The function as a `Space` has it."""
        if self.kind == "moves":
            return self._edges_of_moves if weighted else self._neighbors_of_moves
        return self._edges if weighted else self.listed

    def unchecked(self, weighted: bool) -> Neighbors | Edges:
        """The same without the checks, where they can be left out."""
        return (
            self.checked(weighted) if self.kind == "moves" else with_data(self.function, self._data)
        )

    def listed(self, state: State) -> Iterable[Any]:
        """What the function gives, if that can be iterated."""
        function, data = self.function, self._data
        found: Iterable[Any] = function(state) if data is None else function(state, data)
        if type(found) not in self._inspected and not self._is_graph:
            self._inspect(found, state)
            if not isinstance(found, Mapping):  # The next dict may hold costs.
                self._inspected.add(type(found))
        return found

    def named(self, state: State) -> Iterator[Move]:
        """The moves from a state, whichever shape the function gives them in."""
        if self.kind == "neighbors":
            return ((None, child, 1) for child in self.listed(state))
        if self.kind == "edges":
            return ((None, child, cost) for child, cost in self._edges(state))
        moves = (self._triple(move, state) for move in self.listed(state))
        return (move for move in moves if move[2] < inf)

    def _edges(self, state: State) -> Iterator[tuple[State, float]]:
        for edge in self.listed(state):
            try:
                child, cost = edge
            except (TypeError, ValueError):
                raise self._misshapen(edge, state) from None
            if (type(cost) is int and cost >= 0) or (type(cost) is float and 0.0 <= cost < inf):
                yield edge
            elif (cost := exact_cost(cost, self.name, state)) < inf:
                yield child, cost

    def _edges_of_moves(self, state: State) -> Iterator[tuple[State, float]]:
        for move in self.listed(state):
            if type(move) is tuple and len(move) == 3 and type(move[2]) is int and move[2] >= 0:
                yield move[1], move[2]
            elif (triple := self._triple(move, state))[2] < inf:
                yield triple[1:]

    def _neighbors_of_moves(self, state: State) -> Iterator[State]:
        for move in self.listed(state):
            if not (type(move) is tuple and len(move) == 2) and self._triple(move, state)[2] != 1:
                found = f"{self.name} gave {quote(move)} for {quote(state)}"
                raise InputError(f"{found}, but no costs for the start; give every move a cost")
            yield move[1]

    def _triple(self, move: object, state: State) -> Move:
        if not (isinstance(move, tuple | list) and len(move) in (2, 3)):
            raise self._misshapen(move, state)
        return move[0], move[1], exact_cost(move[2], self.name, state) if len(move) == 3 else 1

    def _inspect(self, found: object, state: State) -> None:
        if not (isinstance(found, Iterable) or hasattr(found, "__getitem__")):
            raise self._misshapen(found, state, "; where there are no moves, give an empty list")
        made_by, name = type(found).__module__, type(found).__name__
        if self.kind == "moves":
            return
        if made_by.startswith("networkx") and "Edge" in name:
            misread = "networkx's (node, neighbor) edges"
            remedy = "use Problem.from_graph"
        elif isinstance(found, Mapping) and self._drops_costs(found):
            misread = "a dict of costs"
            remedy = "use Problem.from_graph, or give its items() to edges="
        else:
            return
        gave = f"{self.name} gave {misread} for {quote(state)}, expected {_SHAPES[self.kind]}"
        raise InputError(f"{gave}; {remedy}. If that is what it lists, wrap it in list()")

    def _drops_costs(self, found: Mapping[object, object]) -> bool:
        """Whether a dict's values seem to be costs, which reading its keys alone would lose."""
        if self.kind == "edges":
            return any(found.values())
        costs = (v.get("weight") if isinstance(v, Mapping) else v for v in found.values())
        return any(exact(cost) is not None and not isinstance(cost, bool) for cost in costs)

    def _misshapen(self, found: object, state: State, hint: str = "") -> InputError:
        gave = f"{self.name} gave {quote(found)} for {quote(state)}"
        return InputError(f"{gave}, expected {_SHAPES[self.kind]}{hint}")


def move_functions(problem: Problem[Any]) -> list[MoveFunction]:
    """The function for the moves from a state, and that for the moves into one if it is known."""
    kind = next(name for name in _SHAPES if getattr(problem, name) is not None)
    forward = MoveFunction(problem, kind, kind)
    if problem.predecessors is not None:
        return [forward, MoveFunction(problem, "predecessors", kind)]
    return [forward, forward] if problem.reversible else [forward]


def cheapest(moves: Iterable[tuple[State, float]]) -> dict[State, float]:
    """The least cost of a move to each state."""
    costs: dict[State, float] = {}
    for state, cost in moves:
        if cost < costs.get(state, inf):
            costs[state] = cost
    return costs


def moves_or_none(edges: Edges, state: State) -> dict[State, float] | None:
    """A state's moves, or `None` if the user's function fails there.

    A check may ask about a state that no search needs, and that the function was not written for.
    """
    try:
        return cheapest(edges(state))
    except Exception:
        return None


def replay(problem: Problem[Any], path: Sequence[State]) -> tuple[list[float], list[Any] | None]:
    """The cost and the name of each move of `path`, by the user's functions in plain Python."""
    moves = move_functions(problem)[FORWARD].named
    costs = []
    names = []
    for state, following in pairwise(path):
        ways = [move for move in moves(state) if move[1] == following]
        if not ways:
            cause = "the moves change from one call to the next"
            raise InputError(f"no move leads from {quote(state)} to {quote(following)}: {cause}")
        name, _, cost = min(ways, key=itemgetter(2))
        names.append(name)
        costs.append(cost)
    return costs, None if problem.moves is None else names


def as_given(cost: Any, problem: Problem[Any], path: Sequence[State]) -> Any:
    """A path's cost, as a `Decimal` again if that is what the user's costs are."""
    if not isinstance(cost, int | float):
        from decimal import Context, Decimal

        moves = (
            move for state in path[:-1] for move in move_functions(problem)[FORWARD].listed(state)
        )
        if any(isinstance([*move][-1], Decimal) for move in moves):
            digits = cost.numerator.bit_length() + cost.denominator.bit_length()
            return Context(prec=digits).divide(cost.numerator, cost.denominator)
    return cost


def _have_costs(problem: Problem[Any]) -> bool:
    """Whether named moves come with costs, as those at the two ends of the search show."""
    ends = zip(move_functions(problem), (starts_of(problem), goals_of(problem)), strict=False)
    moves = (move for function, states in ends for s in states for move in function.listed(s))
    return any(isinstance(move, tuple | list) and len(move) == 3 for move in moves)


def state_text(problem: Problem[Any]) -> StateText | None:
    """The problem's own way to write a state, if it has one."""
    return StateText(with_data(problem.show, problem.data)) if problem.show else None
