"""A user's own problem behind the family interface."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property, reduce
from math import inf
from operator import add
from typing import TYPE_CHECKING, Any, TypeVar

from leaper.errors import InputError
from leaper.families.base import CostOf, Family, Start
from leaper.families.checks.backward import WrongBackwardMoves
from leaper.families.checks.moves import Refuted
from leaper.families.checks.search import ProblemChecks
from leaper.families.heuristic import Heuristic
from leaper.families.plan import HeuristicLike, Plan, Request, Search, finder
from leaper.model.problem import Missing, Problem, require_function, starting_at
from leaper.model.result import Solution
from leaper.runtime.bounds import Found
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.runtime.saved import saved_layers
from leaper.spaces.problem.doubts import doubt_about
from leaper.spaces.problem.moves import as_given, checked_estimate, replay, with_data
from leaper.spaces.space import ZERO, Space

if TYPE_CHECKING:
    from leaper.families.checks.compiled import CompiledCheck
    from leaper.families.optimal import Optimal
    from leaper.families.picture import Picture
    from leaper.model.attempt import Attempt
    from leaper.model.reports import Census

T = TypeVar("T")


class ProblemFamily(Family):
    """A user's `Problem`."""

    problem: Problem[Any]

    def __init__(self, problem: Problem[Any]) -> None:
        super().__init__()
        self.problem, self.compilable = problem, problem.jit and not _jit_is_disabled()
        self._latest: tuple[Sequence[Any], tuple[list[float], list[Any] | None]] | None = None

    @cached_property
    def space(self) -> Space:
        return self._checks.space

    @cached_property
    def _checks(self) -> ProblemChecks:
        return ProblemChecks(self.problem)

    def doubt(self) -> str | None:
        return doubt_about(self.problem)

    def kernel_space(self, budget: Budget) -> Any:
        with budget.paused():
            return self._compiled().compiled.space()

    def cost(self, path: Sequence[Any]) -> float:
        try:
            cost = reduce(add, self.move_costs(path), 0)
        except InputError:
            self._checks.path(path, inf)  # It may find what made the search take a false move.
            raise
        self._checks.path(path, cost)
        return cost

    def move_costs(self, path: Sequence[Any]) -> Sequence[float]:
        return self._replayed(path)[0]

    def replay(self, path: Sequence[Any]) -> Solution:
        costs, names = self._replayed(path)
        return Solution(as_given(reduce(add, costs, 0), self.problem, path), path, names)

    def _compiled(self) -> "CompiledCheck":
        """The compiled functions with their check. They are compiled on the first call."""
        from leaper.families.checks.compiled import CompiledCheck

        checks = self._checks
        checks.compiled = checks.compiled or CompiledCheck(self.problem, self.space)
        return checks.compiled

    def _replayed(self, path: Sequence[Any]) -> tuple[list[float], list[Any] | None]:
        """The moves' costs and names. One replay serves for a path's cost and for the result."""
        if not self._latest or self._latest[0] is not path:
            self._latest = path, replay(self.problem, path)
        return self._latest[1]

    def _own(self, name: str, function: Callable[..., Any] | None) -> Heuristic:
        estimate, data = ZERO, self.problem.data
        if function:
            require_function("heuristic", function, data)
            estimate = checked_estimate(with_data(function, data))

        def compiled() -> Any:
            return self._compiled().heuristic(function, estimate)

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
            on_disk = [Search(self.blind_algorithm)] if request.disk else []  # If A* fills memory.
            provers = [Search("astar", request.heuristic), *on_disk]
            return Plan([], [*provers, finder(request.heuristic)])
        return Plan([], [Search(self.blind_algorithm)])

    def search(
        self, start: Start, search: Search, request: Request, context: Context
    ) -> Steps[None]:
        """The search under its checks. If one fails, the search begins again without that claim."""
        while True:
            search = search if self.compilable else search._replace(tier="plain")
            steps = start(self, search, context)
            steps = self._checks.around(steps, context, search.algorithm == "bidirectional")
            try:
                with closing(steps):
                    for report in steps:
                        if isinstance(report, Found) and not (
                            report.optimal or callable(report.path)
                        ):
                            self.cost(report.path)
                        yield report
                        if search.tier == "compiled" and not self.compilable:
                            break  # A check has failed in another search.
                    else:
                        return
            except Refuted as refuted:
                self._withdraw(refuted, context)
                if isinstance(refuted, WrongBackwardMoves):
                    search = search._replace(algorithm="dijkstra" if self.weighted else "bfs")

    def _withdraw(self, refuted: Refuted, context: Context) -> None:
        """Warn of a failed check, and forget all that was proved before it."""
        context.bounds.lower, context.horizon = 0, -1
        if saved := saved_layers(context):
            saved.forget()
        if not isinstance(refuted, WrongBackwardMoves):
            self.compilable, self._checks.compiled = False, None
            if self.remaining and not self.remaining.last:
                self.remaining.given, self.remaining.read = None, lambda: None
        refuted.warn()

    def space_for_analysis(self, budget: Budget) -> Space:
        """The space, less its backward moves if a check of the first states refutes them."""
        try:
            check = self._checks.backward
            return check.checked_space(budget.check) if check else self.space
        except WrongBackwardMoves as refuted:
            refuted.warn()
            return self.space._replace(moves=self.space.moves[:1], unchecked=())

    def _checked(self, work: Callable[[], T], context: Context) -> T:
        """What the work gives, in plain Python if a compiled function fails its check."""
        try:
            result = work()
            self._checks.before_verdict(context.bounds.max_cost, context, found=True)
        except Refuted as refuted:
            self._withdraw(refuted, context)
            context.counters.restart()
            return work()
        return result

    @cached_property
    def picture(self) -> "Picture":
        from leaper.families.problem.picture import ProblemPicture

        return ProblemPicture(self.problem)

    def census(self, context: Context) -> "Census":
        from leaper.families.problem.census import census

        return self._checked(lambda: census(self, context), context)

    def distances(self, context: Context) -> dict[Any, float]:
        no_goal: Any = {"goal": Missing.GOAL, "goals": (), "is_goal": None, "predecessors": None}
        family = ProblemFamily(replace(self.problem, **no_goal))
        return family._checked(lambda: family._distances(context), context)

    def _distances(self, context: Context) -> dict[Any, float]:
        from leaper.families.distances import nearest_first

        if not self.compilable:
            return dict(nearest_first(self.space, context))
        with context.budget.paused():
            compiled = self._compiled().compiled
        return compiled.distances(context)

    def optimal_moves(
        self, cost: float, heuristic: HeuristicLike, cost_of: CostOf, context: Context
    ) -> "Optimal":
        from leaper.families.optimal import by_search

        estimate = self.heuristic(heuristic, context.budget).plain().of
        space = self.space if self.weighted else self.space_for_analysis(context.budget)
        return by_search(space, cost, estimate, context)

    def attempt(self, moves: object) -> "Attempt":
        from leaper.families.problem.attempt import attempt

        return attempt(self.problem, moves)

    def starting_at(self, state: Any, cost: float) -> Problem[Any]:
        return starting_at(self.problem, state)


def _jit_is_disabled() -> bool:
    from leaper.kernels.plumbing.jit import DISABLED

    return DISABLED
