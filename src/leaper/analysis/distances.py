"""`distances`: the cost from the start to every state."""

from typing import TYPE_CHECKING, Any, TypeVar, Unpack, overload

from leaper.model.journey import Journey
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.notation.cells import Position
from leaper.runtime.context import Context, memory_as_a_limit
from leaper.runtime.keywords import check_keywords
from leaper.runtime.limits import LimitOptions, Limits
from leaper.solver.families import family_of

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
def distances(problem: Any, **limits: Unpack[LimitOptions]) -> Any:
    """The cost from the start to each state within `max_cost`. Another limit raises `Stopped`.

    A journey gives an array by `[row, column]`, with -1 where there is no way. A puzzle or a
    problem gives a dict of the reachable states, nearest first.

    >>> from leaper import Board
    >>> distances(Journey("a1", board=Board(3, 3))).tolist()
    [[2, 1, 4], [3, -1, 1], [0, 3, 2]]
    >>> distances(Problem(1, goals=(), edges=lambda n: [(2 * n, n)]), max_cost=10)
    {1: 0, 2: 1, 4: 3, 8: 7}
    """
    check_keywords(distances, limits)
    context = Context.under(Limits(**limits))
    with memory_as_a_limit():
        return family_of(problem).distances(context)
