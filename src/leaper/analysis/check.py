"""Checking somebody's moves: are they legal, do they solve the problem, and was any wasted?"""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Unpack

from leaper.analysis.solving import Solver
from leaper.errors import InputError
from leaper.model.attempt import Attempt
from leaper.model.claims import listed_claims
from leaper.model.numbers import exact
from leaper.model.problem import Problem
from leaper.model.result import AnyProblem, Result
from leaper.runtime.context import Context, memory_as_a_limit
from leaper.runtime.keywords import check_keywords
from leaper.runtime.limits import LimitOptions, Limits
from leaper.search.traversal import same_cost
from leaper.solver.families import family_of


@dataclass(frozen=True)
class Check:
    """What `check` found. It is true for an optimal solution. Moves are numbered from 1.

    `cost` and `hint` are for the moves before the first illegal one. A move is wasted if no
    optimal solution is left after it. `optimal_cost` is `None` if there is no solution at all.
    `assumes` is as in a `Result`.
    """

    legal: bool
    solved: bool
    cost: float
    optimal_cost: float | None
    first_illegal: int | None
    first_wasted: int | None
    hint: Any
    assumes: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.solved and self.first_wasted is None


class Review(NamedTuple):
    """A check, with an optimal move in place of the first wasted one, and the cost that is left."""

    check: Check
    better: Any
    remaining: float | None


def check(problem: AnyProblem, moves: object, **limits: Unpack[LimitOptions]) -> Check:
    """Play `moves` from the start, and hold them against the optimum. A limit raises `Stopped`.

    `moves` is what `solve` gives or prints: a list of moves, a report, one line or JSON. For a
    `Problem` it holds the moves' names, or the states.

    >>> from leaper import Journey
    >>> found = check(Journey("a1", "d4"), "a1-b3 b3-c1")
    >>> found.legal, found.solved, found.first_wasted
    (True, False, 2)
    """
    check_keywords(check, limits)
    return review(family_of(problem).attempt(moves), Limits(**limits)).check


@memory_as_a_limit()
def review(played: Attempt, limits: Limits) -> Review:
    """Solve from the start and the end, and from a few stages between if a move was wasted."""
    if limits.max_cost is not None:
        raise InputError("max_cost does not apply to check, which needs the optimum")
    stages = played.stages
    solved = played.solved
    solver = Solver(Context.under(limits))
    family = family_of(played.problem)
    first = solver.solve(played.problem, _known_solution(played))
    last = len(stages) - 1

    @cache
    def rest(index: int) -> Result:
        if index == 0 and first.path and first.path[0] == stages[0].state:
            return first
        return solver.solve(family.starting_at(stages[index].state, stages[index].cost))

    def is_past_optimum(index: int) -> bool:
        left = 0 if solved and index == last else rest(index).cost
        return left is None or not same_cost(stages[index].cost + exact(left), exact(optimum or 0))

    optimum = first.cost
    wasted = None
    if optimum is not None and is_past_optimum(last):
        # The best total that is still possible never falls, so the first rise can be bisected.
        wasted = bisect_left(range(last), True, key=is_past_optimum)
    hint = None if solved or optimum is None else _first_move(rest(last))
    better = _first_move(rest(wasted - 1)) if wasted else None
    remaining = 0 if solved else None if optimum is None else rest(last).cost
    found = Check(
        legal=not played.illegal,
        solved=solved,
        cost=stages[last].cost,
        optimal_cost=optimum,
        first_illegal=played.illegal.move if played.illegal else None,
        first_wasted=None if wasted is None else max(1, stages[wasted].move),
        hint=hint,
        assumes=listed_claims(solver.assumes),
    )
    return Review(found, better, remaining)


def _known_solution(played: Attempt) -> list[Any] | None:
    """The states of a solution to a user's problem, which may refute what the user claims of it."""
    if played.solved and isinstance(played.problem, Problem):
        return [stage.state for stage in played.stages]
    return None


def _first_move(result: Result) -> Any:
    """A solution's first move, or the state that it leads to where moves have no names."""
    if not result.path or len(result.path) < 2:
        return None
    return result.path[1] if result.moves is None else result.moves[0]
