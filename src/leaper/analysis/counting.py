"""Counting and listing all optimal solutions."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, Unpack, overload

from leaper.analysis.solving import Solver
from leaper.errors import Stopped
from leaper.family.optimal import Optimal
from leaper.family.plan import HeuristicLike
from leaper.model.claims import proviso
from leaper.model.journey import Journey
from leaper.model.numbers import exact
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem, Result
from leaper.runtime.context import Context, memory_as_a_limit
from leaper.runtime.keywords import check_keywords
from leaper.runtime.limits import LimitOptions
from leaper.search.space import Path
from leaper.search.traversal import layers
from leaper.solver.families import family_of
from leaper.solver.session import Session
from leaper.solver.ties import optimal_in_order

State = TypeVar("State")


class CountOptions(LimitOptions, total=False):
    """The keywords of the verbs that find every optimal solution."""

    algorithm: str
    heuristic: HeuristicLike
    confirm: bool


def count_solutions(
    problem: AnyProblem,
    *,
    algorithm: str = "auto",
    heuristic: HeuristicLike = "auto",
    confirm: bool = True,
    **limits: Unpack[LimitOptions],
) -> int:
    """How many optimal paths there are: 0 if none is within `max_cost`. A limit raises `Stopped`.

    >>> count_solutions(Journey("a1", "h8"))
    108
    """
    check_keywords(count_solutions, limits, Session)
    optimal = solved(problem, algorithm, heuristic, confirm, limits)
    if confirm:
        _say_what_is_assumed("the count", optimal.result)
    return optimal.count()


@overload
def solutions(
    problem: Problem[State], **options: Unpack[CountOptions]
) -> Iterator[Result[State]]: ...
@overload
def solutions(problem: Journey | Puzzle, **options: Unpack[CountOptions]) -> Iterator[Result]: ...
def solutions(
    problem: AnyProblem,
    *,
    algorithm: str = "auto",
    heuristic: HeuristicLike = "auto",
    confirm: bool = True,
    **limits: Unpack[LimitOptions],
) -> Iterator[Result]:
    """A result for each optimal path, worked out when it is asked for. A limit raises `Stopped`.

    They come in the order in which moves are listed, so the first is that of `ties="first"`.

    >>> sorted(result.path for result in solutions(Journey("a1", "d4")))
    [[(0, 0), (1, 2), (3, 3)], [(0, 0), (2, 1), (3, 3)]]
    """
    check_keywords(solutions, limits, Session)
    yield from solved(problem, algorithm, heuristic, confirm, limits).each()


@overload
def optimal_states(problem: Problem[State], **options: Unpack[CountOptions]) -> set[State]: ...
@overload
def optimal_states(problem: Journey | Puzzle, **options: Unpack[CountOptions]) -> set[Any]: ...
def optimal_states(
    problem: AnyProblem,
    *,
    algorithm: str = "auto",
    heuristic: HeuristicLike = "auto",
    confirm: bool = True,
    **limits: Unpack[LimitOptions],
) -> set[Any]:
    """The states on any optimal path, both ends included. A limit raises `Stopped`.

    >>> sorted(optimal_states(Journey("a1", "d4")))
    [(0, 0), (1, 2), (2, 1), (3, 3)]
    """
    check_keywords(optimal_states, limits, Session)
    optimal = solved(problem, algorithm, heuristic, confirm, limits)
    if confirm:
        _say_what_is_assumed("the set of states", optimal.result)
    return optimal.states()


def _say_what_is_assumed(answer: str, result: Result) -> None:
    """Warn of the claims that an answer rests on, since a number or a set cannot list them."""
    if result.assumes:
        remedy = "the problem is too large to confirm that, and confirm=False takes it on trust"
        warnings.warn(f"{answer} is right{proviso(result.assumes)}; {remedy}", stacklevel=3)


def solved(
    problem: AnyProblem,
    algorithm: str,
    heuristic: HeuristicLike,
    confirm: bool,
    limits: LimitOptions,
) -> "OptimalSolutions":
    """A problem's optimal solutions, after one search for their cost."""
    session = Session(algorithm, heuristic, confirm=confirm, **limits)
    result = session.solve(problem)
    if result.reason:
        raise Stopped(result.reason)
    return OptimalSolutions(problem, session, result, result.seconds)


class OptimalSolutions:
    """All the optimal solutions of a problem, given the `result` that `session` found for it.

    `spent` seconds of the session's time limit are used up already.
    """

    def __init__(
        self, problem: AnyProblem, session: Session, result: Result, spent: float = 0
    ) -> None:
        self.result = result
        self._family = family_of(problem)
        self._heuristic = session.request.heuristic
        self.context = Context.under(replace(session.limits, max_cost=result.cost))
        self.context.budget.deadline -= spent
        self.context.bounds.lower = self._cost = exact(result.cost or 0)

    def count(self) -> int:
        """How many optimal solutions there are."""
        with memory_as_a_limit():
            return self.optimal.count() if self.result else 0

    def each(self) -> Iterator[Result]:
        """A result for each optimal solution, which is first checked against the rules."""
        family, budget = self._family, self.context.budget
        with memory_as_a_limit():
            for path in self.optimal.paths() if self.result else ():
                budget.check()
                best = family.replay(self._shown(path))
                with budget.paused():
                    yield replace(
                        self.result, cost=best.cost, path=best.path, moves=best.moves, best=best
                    )

    def states(self) -> set[Any]:
        """The states that any optimal solution passes through."""
        states: set[Any] = set()
        with memory_as_a_limit():
            if self.result:
                walking = Context.within(self.context.budget)
                for layer in layers(self.optimal.starts, self.optimal.onward, walking):
                    states.update(self._shown(layer))
        return states

    def _shown(self, states: Path) -> Path:
        return states if self.optimal.shown else [*map(self._family.show, states)]

    @cached_property
    def optimal(self) -> Optimal:
        """The graph of their moves."""
        cost_of = Solver(self.context, self._cost).cost
        return optimal_in_order(
            self._family, self._cost, self._heuristic, self.result.assumes, cost_of, self.context
        )
