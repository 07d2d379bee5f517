"""A user's own problem behind the family interface."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from leaper.families.base import CostOf, Family
from leaper.families.heuristic import Heuristic
from leaper.families.plan import HeuristicLike, Plan, Request, Search, finder
from leaper.model.problem import Missing, Problem, require_function, starting_at
from leaper.model.result import Solution
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context
from leaper.spaces.problem.moves import as_given, checked_estimate, problem_space, replay, with_data
from leaper.spaces.space import ZERO, Space

if TYPE_CHECKING:
    from leaper.families.optimal import Optimal
    from leaper.families.picture import Picture
    from leaper.kernels.callbacks.problem import CompiledProblem
    from leaper.model.attempt import Attempt
    from leaper.model.reports import Census


class ProblemFamily(Family):
    """A user's `Problem`."""

    problem: Problem[Any]

    def __init__(self, problem: Problem[Any]) -> None:
        super().__init__()
        self.problem, self.compilable = problem, problem.jit and not _jit_is_disabled()
        self._compiled: CompiledProblem | None = None
        self._latest: tuple[Sequence[Any], tuple[float, list[Any] | None]] | None = None

    @cached_property
    def space(self) -> Space:
        return problem_space(self.problem)

    def kernel_space(self, budget: Budget) -> Any:
        with budget.paused():
            return self.compiled().space()

    def cost(self, path: Sequence[Any]) -> float:
        cost, _ = self._replayed(path)
        if self._compiled and self.space.weighted:
            self._compiled.confirm(path, cost)
        return cost

    def replay(self, path: Sequence[Any]) -> Solution:
        cost, names = self._replayed(path)
        return Solution(as_given(cost, self.problem, path), path, names)

    def compiled(self) -> "CompiledProblem":
        """The problem with its functions compiled, which happens on the first call."""
        from leaper.kernels.callbacks.problem import CompiledProblem

        self._compiled = self._compiled or CompiledProblem(self.problem, self.space)
        return self._compiled

    def _replayed(self, path: Sequence[Any]) -> tuple[float, list[Any] | None]:
        """A path is priced and then returned, and one replay serves for both."""
        if not self._latest or self._latest[0] is not path:
            self._latest = path, replay(self.problem, path)
        return self._latest[1]

    def _own(self, name: str, function: Callable[..., Any] | None) -> Heuristic:
        estimate, data = ZERO, self.problem.data
        if function:
            require_function("heuristic", function, data)
            estimate = checked_estimate(with_data(function, data))

        def compiled() -> Any:
            return self.compiled().heuristic(function, estimate)

        return Heuristic(name, lambda: estimate, compiled if self.compilable else None)

    def _named(self, name: str, budget: Budget) -> Heuristic:
        own: Callable[..., Any] | None = self.problem.heuristic
        return self.heuristic(own, budget) if own and name == "auto" else self._own("none", None)

    @property
    def own_heuristic(self) -> HeuristicLike | None:
        return self.problem.heuristic

    def plan(self, request: Request) -> Plan:
        """A* if there is a heuristic, and otherwise from both ends if that can be done."""
        if request.algorithm != "auto":
            return Plan([], [Search(request.algorithm, request.heuristic)])
        if callable(request.heuristic) or (request.heuristic == "auto" and self.own_heuristic):
            return Plan([], [Search("astar", request.heuristic), finder(request.heuristic)])
        # A result names the blind search of a weighted problem `astar`, with `none`.
        return Plan([], [Search(self.blind_algorithm.replace("dijkstra", "astar"))])

    @cached_property
    def picture(self) -> "Picture":
        from leaper.families.problem.picture import ProblemPicture

        return ProblemPicture(self.problem)

    def census(self, context: Context) -> "Census":
        from leaper.families.problem.census import census

        return census(self, context)

    def distances(self, context: Context) -> dict[Any, float]:
        from leaper.families.distances import nearest_first

        aimless = replace(
            self.problem, goal=Missing.GOAL, goals=(), is_goal=None, predecessors=None
        )
        family = ProblemFamily(aimless)
        if not family.compilable:
            return dict(nearest_first(family.space, context))
        with context.budget.paused():
            compiled = family.compiled()
        return compiled.distances(context)

    def optimal_moves(
        self, cost: float, heuristic: HeuristicLike, cost_of: CostOf, context: Context
    ) -> "Optimal":
        from leaper.families.optimal import by_search

        estimate = self.heuristic(heuristic, context.budget).plain().of
        return by_search(self.space, cost, estimate, context)

    def attempt(self, moves: object) -> "Attempt":
        from leaper.families.problem.attempt import attempt

        return attempt(self.problem, moves)

    def starting_at(self, state: Any, cost: float) -> Problem[Any]:
        return starting_at(self.problem, state)


def _jit_is_disabled() -> bool:
    from leaper.kernels.plumbing.jit import DISABLED

    return DISABLED
