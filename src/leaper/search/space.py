"""What the plain algorithms know about a problem."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import repeat
from math import inf
from typing import Any, NamedTuple

from leaper.runtime.sides import FORWARD

State = Any
Path = list[State]
Neighbors = Callable[[State], Iterable[State]]
Edges = Callable[[State], Iterable[tuple[State, float]]]


class Space(NamedTuple):
    """A start, goals and moves.

    `moves[FORWARD]` gives a state's successors, and `moves[BACKWARD]`, if known, its
    predecessors: as `(state, cost)` when `weighted`, else as states at cost 1. `goals` is empty
    if only `is_goal` knows them. `parity` is every solution's cost modulo 2, if that is fixed.
    A cost is finite, at least 0, and an `int`, a `float` or a `Fraction`.

    Checking that on every call of a user's function would slow the tightest loops by a tenth. So
    those call the `unchecked` functions inside `explaining`, and test each cost themselves.
    """

    start: State
    goals: Sequence[State]
    is_goal: Callable[[State], object]
    moves: Sequence[Callable[[State], Iterable[Any]]]
    weighted: bool = False
    parity: int | None = None
    other_starts: Sequence[State] = ()
    unchecked: Sequence[Callable[[State], Iterable[Any]]] = ()

    @property
    def starts(self) -> list[State]:
        """The states at which a path may begin."""
        return [self.start, *self.other_starts]

    @property
    def two_way(self) -> bool:
        """Whether it can be searched backwards from the goal."""
        return bool(self.goals) and len(self.moves) == 2

    def neighbors(self, side: int = FORWARD) -> Neighbors:
        """The states one move away, whatever the move costs."""
        edges = self.moves[side]
        return (lambda state: [child for child, _ in edges(state)]) if self.weighted else edges

    def edges(self, side: int = FORWARD) -> Edges:
        """The states one move away, each with the move's cost."""
        return self.moves[side] if self.weighted else _at_cost_1(self.moves[side])

    def unchecked_neighbors(self, side: int = FORWARD) -> Neighbors:
        """`neighbors` as the user wrote it. Moves must cost 1."""
        return (self.unchecked or self.moves)[side]

    def unchecked_edges(self, side: int = FORWARD) -> Edges:
        """`edges` as the user wrote it, so a cost may be anything."""
        moves = (self.unchecked or self.moves)[side]
        return moves if self.weighted else _at_cost_1(moves)

    @contextmanager
    def explaining(self, expanding: Callable[[], tuple[State, int]]) -> Iterator[None]:
        """Turn an error that a malformed move causes in the block into a clear `InputError`.

        `expanding` gives the state and the side that the search was working on.
        """
        if self.unchecked and not self.is_goal(self.start):
            list(self.moves[FORWARD](self.start))
        try:
            yield
        except (TypeError, ValueError):
            if self.unchecked:
                state, side = expanding()
                list(self.moves[side](state))
            raise


def _at_cost_1(neighbors: Neighbors) -> Edges:
    ones = repeat(1)
    return lambda state: zip(neighbors(state), ones)  # noqa: B905


class PlainHeuristic(NamedTuple):
    """A heuristic: `of(state)`, and `after(h, state, child)` when `h` is known for `state`."""

    of: Callable[[State], float]
    after: Callable[[float, State, State], float]


def afresh(heuristic: Callable[[State], float]) -> PlainHeuristic:
    """A heuristic that evaluates each state in full, with no use of its parent's estimate."""
    return PlainHeuristic(heuristic, lambda h, state, child: heuristic(child))


ZERO = PlainHeuristic(lambda state: 0, lambda h, state, child: 0)


def total(g: float, h: float) -> Any:
    """f = g + h, with no rounding unless g is a float. An h below 0, or NaN, counts as 0."""
    if not h > 0:
        return g
    f = g + h
    if type(h) is not float or type(g) is float or (type(g) is int and f < 2.0**53) or h == inf:
        return f
    from fractions import Fraction

    return g + Fraction(h)


def path_to(state: State, parents: Mapping[State, State]) -> Path:
    """The path from a root, which is its own parent, to `state`."""
    path = [state]
    while (parent := parents[state]) != state:
        path.append(state := parent)
    return path[::-1]
