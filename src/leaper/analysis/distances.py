"""`distances`: the cost from the start to every state."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, overload

from leaper.errors import Stopped
from leaper.families import Family, ProblemFamily, family_of
from leaper.model.board import shape
from leaper.model.journey import Journey
from leaper.model.pieces import parse_piece
from leaper.model.problem import Missing, Problem
from leaper.model.puzzle import Puzzle
from leaper.notation.cells import Position
from leaper.runtime.context import Context, memory_as_a_limit
from leaper.runtime.limits import LimitOptions, Limits
from leaper.search.traversal import cheapest_first, layers
from leaper.spaces.space import Space
from leaper.tables.fields import distance_field

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

State = TypeVar("State")


@overload
def distances(problem: Journey, **limits: Unpack[LimitOptions]) -> "NDArray[np.int32]": ...
@overload
def distances(problem: Puzzle, **limits: Unpack[LimitOptions]) -> dict[Position, int]: ...
@overload
def distances(problem: Problem[State], **limits: Unpack[LimitOptions]) -> dict[State, float]: ...
@overload
def distances(*, journey: Journey) -> "NDArray[np.int32]": ...
def distances(problem: Any = None, *, journey: Any = None, **limits: Unpack[LimitOptions]) -> Any:
    """The cost from the start to each state within `max_cost`. Another limit raises `Stopped`.

    A journey gives an array by `[row, column]`, with -1 where there is no way. A puzzle or a
    problem gives a dict of the reachable states, nearest first.

    >>> from leaper import Board
    >>> distances(Journey("a1", board=Board(3, 3))).tolist()
    [[2, 1, 4], [3, -1, 1], [0, 3, 2]]
    >>> distances(Problem(1, goals=(), edges=lambda n: [(2 * n, n)]), max_cost=10)
    {1: 0, 2: 1, 4: 3, 8: 7}
    """
    problem, context = journey or problem, Context.under(Limits(**limits))
    with memory_as_a_limit():
        if isinstance(problem, Journey):
            return _field(problem, context)
        if isinstance(problem, Problem):
            return _of_states(ProblemFamily(_without_a_goal(problem)), context)
        return _of_positions(family_of(problem), context)


def _field(journey: Journey, context: Context) -> Any:
    shape(journey.board)
    field = distance_field(journey.board, parse_piece(journey.piece), journey.start, context)
    if field.reason:
        raise Stopped(field.reason)
    return field.array


def _without_a_goal(problem: Problem[State]) -> Problem[State]:
    return replace(problem, goal=Missing.GOAL, goals=(), is_goal=None, predecessors=None)


def _of_states(family: ProblemFamily, context: Context) -> dict[Any, float]:
    if not family.compilable:
        return dict(_flood(family.space, context))
    with context.budget.paused():
        compiled = family.compiled()
    return compiled.distances(context)


def _of_positions(family: Family, context: Context) -> dict[Position, float]:
    """With `turns`, a position counts on whichever turn it is first reached."""
    found: dict[Position, float] = {}
    for state, cost in _flood(family.space, context):
        found.setdefault(family.show(state), cost)
        if len(found) % 1024 == 0:  # A whole layer is shown between two expansions.
            context.budget.check()
    return found


def _flood(space: Space, context: Context) -> Iterator[tuple[Any, float]]:
    max_cost = context.bounds.max_cost
    if space.weighted:
        for state, g, _ in cheapest_first(space.starts, space.edges(), context):
            if g > max_cost:
                return
            yield state, g
        return
    for depth, layer in enumerate(layers(space.starts, space.neighbors(), context)):
        yield from ((state, depth) for state in layer)
        if depth + 1 > max_cost:
            return
