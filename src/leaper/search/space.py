"""What the plain algorithms know about a problem."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import repeat
from math import inf
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from leaper.runtime.sides import FORWARD

if TYPE_CHECKING:  # A bare `Space` stays a valid annotation. Python 3.11 has no such default.
    import typing_extensions

    S = typing_extensions.TypeVar("S", default=Any)
else:
    S = TypeVar("S")

State = Any
"""A state of whichever family is at hand. Code that serves one space at a time calls it `S`."""
Path = list[State]
Neighbors = Callable[[State], Iterable[State]]
Edges = Callable[[State], Iterable[tuple[State, float]]]


class Space(NamedTuple, Generic[S]):
    """A start, goals and moves.

    `moves[FORWARD]` gives a state's successors, and `moves[BACKWARD]`, if known, its
    predecessors: as `(state, cost)` when `weighted`, else as states at cost 1. `goals` is empty
    if only `is_goal` knows them. `parity` is every solution's cost modulo 2, if that is fixed.
    A cost is finite, at least 0, and an `int`, a `float` or a `Fraction`.

    Checking that on every call of a user's function would slow the tightest loops by a tenth. So
    those call the `unchecked` functions, through `search/bookkeeping.py`.
    """

    start: S
    goals: Sequence[S]
    is_goal: Callable[[S], object]
    moves: Sequence[Callable[[S], Iterable[Any]]]
    weighted: bool = False
    parity: int | None = None
    other_starts: Sequence[S] = ()
    unchecked: Sequence[Callable[[S], Iterable[Any]]] = ()

    @property
    def starts(self) -> list[S]:
        """The states at which a path may begin."""
        return [self.start, *self.other_starts]

    @property
    def two_way(self) -> bool:
        """Whether it can be searched backwards from the goal."""
        return bool(self.goals) and len(self.moves) == 2

    def neighbors(self, side: int = FORWARD) -> Callable[[S], Iterable[S]]:
        """The states one move away, whatever the move costs."""
        edges = self.moves[side]
        return (lambda state: [child for child, _ in edges(state)]) if self.weighted else edges

    def edges(self, side: int = FORWARD) -> Callable[[S], Iterable[tuple[S, float]]]:
        """The states one move away, each with the move's cost."""
        return self.moves[side] if self.weighted else _at_cost_1(self.moves[side])


def _at_cost_1(neighbors: Neighbors) -> Edges:
    ones = repeat(1)
    return lambda state: zip(neighbors(state), ones)  # noqa: B905


class PlainHeuristic(NamedTuple, Generic[S]):
    """A heuristic: `of(state)`, and `after(h, state, child)` when `h` is known for `state`.

    `unchecked` is a user's function as it was written, which may give something else than a number.
    """

    of: Callable[[S], float]
    after: Callable[[float, S, S], float]
    unchecked: Callable[[S], Any] | None = None


def afresh(heuristic: Callable[[S], float]) -> PlainHeuristic[S]:
    """A heuristic that evaluates each state in full, with no use of its parent's estimate."""
    return PlainHeuristic(heuristic, lambda h, state, child: heuristic(child))


ZERO: PlainHeuristic = PlainHeuristic(lambda state: 0, lambda h, state, child: 0)


def total(g: float, h: float) -> Any:
    """f = g + h, with no rounding unless g is a float. An h below 0, or NaN, counts as 0."""
    if not h > 0:
        return g
    f = g + h
    if type(h) is not float or type(g) is float or (type(g) is int and f < 2.0**53) or h == inf:
        return f
    from fractions import Fraction

    return g + Fraction(h)


def path_to(state: S, parents: Mapping[S, S]) -> list[S]:
    """The path from a root, which is its own parent, to `state`."""
    path = [state]
    while (parent := parents[state]) != state:
        path.append(state := parent)
    return path[::-1]
