"""A user's own problem behind the family interface."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property, reduce
from math import inf
from operator import add
from typing import TYPE_CHECKING, Any, TypeVar

from leaper.errors import InputError
from leaper.family.base import CostOf, Family
from leaper.family.claims import Refuted
from leaper.family.heuristic import Heuristic, checked_estimate, with_data
from leaper.family.plan import (
    Algorithm,
    HeuristicLike,
    Plan,
    Request,
    Search,
    blind_algorithm,
    finder,
)
from leaper.model.problem import Missing, Problem, require_function, starting_at
from leaper.model.result import Solution
from leaper.problem.backward import BackwardCheck
from leaper.problem.claims import ProblemClaims
from leaper.problem.doubts import doubt_about
from leaper.problem.moves import as_given, problem_space, replay, state_text
from leaper.runtime.bounds import Found
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.search.space import ZERO, Space

if TYPE_CHECKING:
    from leaper.family.optimal import Optimal
    from leaper.family.picture import Picture
    from leaper.jit.interface import KernelSpace
    from leaper.model.attempt import Attempt
    from leaper.model.reports import Census
    from leaper.problem.compiled.checks import CheckedProblem

T = TypeVar("T")

_BOUNDS_REPORTED_SINGLY = 50
"""A problem can have thousands of bounds, so a kernel reports those after these at its pauses."""


class ProblemFamily(Family):
    """A user's `Problem`."""

    problem: Problem[Any]

    def __init__(self, problem: Problem[Any]) -> None:
        super().__init__()
        self.problem = problem
        self.state_as_text = state_text(problem)
        self.compilable = problem.jit and not _jit_is_disabled()
        self._latest: tuple[Sequence[Any], tuple[list[float], list[Any] | None]] | None = None
        self.compiled_problem: CheckedProblem | None = None

    @cached_property
    def space(self) -> Space:
        return problem_space(self.problem)

    def doubt(self) -> str | None:
        return doubt_about(self.problem)

    def kernel_space(self, budget: Budget) -> "KernelSpace":
        with budget.paused():
            return self._compiled().space()

    def cost(self, path: Sequence[Any]) -> float:
        try:
            cost = reduce(add, self.move_costs(path), 0)
        except InputError:  # Look for what made the search take a move that does not exist.
            if self.compiled_problem:
                self.compiled_problem.check_path(path, inf)
            if self.claims.has_backward_moves:
                BackwardCheck(self.problem, self.space).path(path, len(path) + 1)
            raise
        if self.compiled_problem:
            self.compiled_problem.check_path(path, cost)
        return cost

    def move_costs(self, path: Sequence[Any]) -> Sequence[float]:
        return self._replayed(path)[0]

    def replay(self, path: Sequence[Any]) -> Solution:
        costs, names = self._replayed(path)
        return Solution(as_given(reduce(add, costs, 0), self.problem, path), path, names)

    def _compiled(self) -> "CheckedProblem":
        """The compiled functions with their check. They are compiled on the first call."""
        from leaper.problem.compiled.checks import CheckedProblem

        self.compiled_problem = self.compiled_problem or CheckedProblem(self.problem, self.space)
        return self.compiled_problem

    def _check_start(self) -> None:
        """Raise `Refuted` if a compiled function differs from the plain one at the start."""
        if self.compiled_problem:
            self.compiled_problem.check_state(self.space.start)

    def _replayed(self, path: Sequence[Any]) -> tuple[list[float], list[Any] | None]:
        """The moves' costs and names. One replay serves for a path's cost and for the result."""
        if not self._latest or self._latest[0] is not path:
            self._latest = path, replay(self.problem, path)
        return self._latest[1]

    def _own(self, name: str, function: Callable[..., Any] | None, budget: Budget) -> Heuristic:
        estimate = ZERO
        data = self.problem.data
        if function:
            require_function("heuristic", function, data)
            estimate = checked_estimate(with_data(function, data))

        def compiled() -> Any:
            with budget.paused():
                return self._compiled().checked_heuristic(function, estimate)

        return Heuristic(name, lambda: estimate, compiled if self.compilable else None)

    def _named(self, name: str, budget: Budget) -> Heuristic:
        own: Callable[..., Any] | None = self.problem.heuristic
        if own and name == "auto":
            return self.heuristic(own, budget)
        return self._own("none", None, budget)

    def plan(self, request: Request) -> Plan:
        """A* if there is a heuristic, and otherwise from both ends if that can be done."""
        if request.algorithm != "auto":
            return Plan([], [Search(request.algorithm, request.heuristic)])
        if self.claims.users_heuristic(request):
            on_disk = [Search(blind_algorithm(self))] if request.disk else []  # If A* fills memory.
            provers = [Search("astar", request.heuristic), *on_disk]
            return Plan([], [*provers, finder(request.heuristic)])
        return Plan([], [Search(blind_algorithm(self))])

    def search(
        self, algorithm: Algorithm, search: Search, request: Request, context: Context
    ) -> Steps[None]:
        steps = algorithm.steps(self, search, context)
        return self._replaying(steps, context) if search.tier == "compiled" else steps

    def _replaying(self, steps: Steps[None], context: Context) -> Steps[None]:
        """A compiled search, with each solution that it finds replayed in plain Python."""
        with closing(steps):
            for number, report in enumerate(steps):
                if number == 0:  # By now the search has compiled what it needs.
                    self._check_start()
                if isinstance(report, Found) and not (report.optimal or callable(report.path)):
                    self.cost(report.path)
                yield report
                has_many = len(context.counters.profile) >= _BOUNDS_REPORTED_SINGLY
                if has_many and isinstance(report, int | float):
                    context.report_above = max(report, context.bounds.max_cost)

    @property
    def claims(self) -> ProblemClaims:
        return ProblemClaims(self)

    def _checked(self, work: Callable[[], T], context: Context) -> T:
        """What a walk from the start gives, in plain Python if a compiled function is refuted."""
        try:
            result = work()
            self._check_start()
        except Refuted as refuted:
            self.claims.withdraw(refuted.claim)
            refuted.warn()
            context.bounds.lower = 0
            context.report_above = -1
            context.counters.restart()
            if saved := context.budget.saved_layers:
                saved.forget()
            return work()
        return result

    @cached_property
    def picture(self) -> "Picture":
        from leaper.problem.picture import ProblemPicture

        return ProblemPicture(self.problem)

    def census(self, context: Context) -> "Census":
        from leaper.family.census import census_from_the_start

        return self._checked(lambda: census_from_the_start(self, context), context)

    def distances(self, context: Context) -> dict[Any, float]:
        no_goal: Any = {"goal": Missing.GOAL, "goals": (), "is_goal": None, "predecessors": None}
        family = ProblemFamily(replace(self.problem, **no_goal))
        return family._checked(lambda: family._distances(context), context)

    def _distances(self, context: Context) -> dict[Any, float]:
        from leaper.distance.hashed import distances_from_the_start

        if not self.compilable:
            return distances_from_the_start(self.space, context)
        with context.budget.paused():
            compiled = self._compiled()
        return compiled.distances(context)

    def optimal_moves(
        self, cost: float, heuristic: HeuristicLike, cost_of: CostOf, context: Context
    ) -> "Optimal":
        from leaper.family.optimal import by_search

        estimate = self.heuristic(heuristic, context.budget).plain().of
        space = self.space

        def moves_left(state: Any) -> int:
            """Enough of an estimate to spare a blind search its last and largest layer."""
            return 0 if space.is_goal(state) else 1

        if heuristic == "none" and not (space.weighted or space.two_way):
            estimate = moves_left
        return by_search(space, cost, estimate, context)

    def attempt(self, moves: object) -> "Attempt":
        from leaper.problem.attempt import attempt

        return attempt(self.problem, moves)

    def starting_at(self, state: Any, cost: float) -> Problem[Any]:
        return starting_at(self.problem, state)


def _jit_is_disabled() -> bool:
    from leaper.jit.compiler.callbacks import is_disabled

    return is_disabled()
