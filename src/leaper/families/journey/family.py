"""A journey behind the family interface."""

from collections.abc import Sequence
from contextlib import closing
from copy import copy
from dataclasses import replace
from functools import cached_property
from math import inf, prod
from typing import TYPE_CHECKING, Any

from leaper.errors import InputError
from leaper.families import heuristic as heuristics
from leaper.families.base import TINY_SPACE, Answer, CostOf, Family, Start
from leaper.families.heuristic import Heuristic
from leaper.families.journey.formula import by_formula
from leaper.families.journey.plan import LARGE_BOARD, plan
from leaper.families.plan import HeuristicLike, Plan, Request, Search
from leaper.limits import MAX_SEARCHED_SQUARES
from leaper.model.board import area, require_searchable
from leaper.model.journey import Journey, goal_of
from leaper.model.replay import JourneyMoves, check_journey
from leaper.model.result import Proof, Solution
from leaper.runtime.bounds import Found
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.spaces.journey.states import JourneyStates
from leaper.spaces.journey.windows import windows
from leaper.spaces.space import BACKWARD, ZERO, Space, State
from leaper.tables.fields import field_search, has_formula

if TYPE_CHECKING:
    from leaper.families.optimal import Optimal
    from leaper.families.picture import Picture
    from leaper.model.attempt import Attempt
    from leaper.model.reports import Census


class JourneyFamily(Family):
    """A `Journey`."""

    problem: Journey

    def __init__(self, journey: Journey) -> None:
        super().__init__()
        self.problem = self.drawn = journey
        self.states, self.size = JourneyStates(journey), area(journey.board)
        self.heuristics = heuristics.names(Journey)
        self._prepared: dict[str, Heuristic] = {}
        if self.states.infinite:
            fits = bool(journey.goal) and prod(self.states.window[1]) <= MAX_SEARCHED_SQUARES
            self.compilable = fits

    # The state space

    @cached_property
    def space(self) -> Space:
        return self.states.space()

    def kernel_space(self, budget: Budget) -> Any:
        with budget.paused():
            from leaper.kernels.domains.grid import grid_space
        states = self.states
        return grid_space(states.grid, self.problem.start, goal_of(self.problem), states.parity)

    @property
    def weighted(self) -> bool:
        return False  # Asking `space` would lay out a large board that a window may spare.

    @property
    def two_way(self) -> bool:
        return self.problem.goal is not None

    def show(self, state: State) -> Any:
        return self.states.square(state)

    def replay(self, path: Sequence[Any]) -> Solution:
        check_journey(self.problem, path)
        moves = JourneyMoves(self.problem.piece, path)
        return Solution(len(moves), path, list(moves) if len(moves) <= 10_000 else moves)

    def require_goal(self) -> None:
        goal_of(self.problem)

    # Answers without search

    def disproof(self) -> Proof | None:
        (u, v), (x, y) = self.problem.start, goal_of(self.problem)
        return None if self.states.piece.reaches(x - u, y - v) else "component"

    def answer(self, request: Request, context: Context) -> Answer | None:
        journey = self.problem
        goal_of(journey)
        closed_form = request.is_free and has_formula(journey.board, self.states.piece)
        if self.size < inf and not closed_form:
            require_searchable(self.size)
        if request.algorithm == "table" and self.size == inf:
            raise InputError("table does not apply: the infinite board has no complete table")
        if self.disproof():
            return Answer(None, None)
        found = by_formula(journey, context.budget) if request.is_free else None
        return found and Answer("formula", Found(*found))

    def by_table(self, context: Context, compiled: bool) -> Steps[None]:
        """Fill the distance field from the goal as far as the start, and follow it back down."""
        grid, max_cost = self.states.grid, context.bounds.max_cost
        search = field_search(grid, goal_of(self.problem), context, compiled, BACKWARD)
        context.counters.peak_stored = int(self.size)
        path = [grid.number(self.problem.start)]
        yield from search.run(path[0], max_cost)
        field = memoryview(search.field)
        if field[path[0]] < 0:
            yield search.depth + 1 if search.depth + 1 > max_cost else inf
            return
        for left in reversed(range(field[path[0]])):
            path.append(next(each for each in grid.neighbors(path[-1]) if field[each] == left))
            if left % 4096 == 4095:
                context.budget.check()
        yield Found(len(path) - 1, list(map(grid.square, path)), optimal=True)

    # Heuristics

    def _named(self, name: str, budget: Budget) -> Heuristic:
        name = "open-board" if name == "auto" else name
        if name not in self._prepared:
            self._prepared[name] = (
                Heuristic(name, lambda: ZERO, self._compiled_zero)
                if name == "none"
                else heuristics.prepare(Journey, name, self.states, budget)
            )
        return self._prepared[name]

    def _compiled_zero(self) -> Any:
        from leaper.kernels.domains.grid import grid_heuristic

        return grid_heuristic(self.states.grid, goal_of(self.problem))

    def towards_start(self, heuristic: Heuristic, budget: Budget) -> Heuristic:
        journey = self.problem
        ends = goal_of(journey), journey.start
        back = JourneyFamily(Journey(*ends, board=journey.board, piece=journey.piece))
        back.states = copy(self.states)  # The squares keep their numbers.
        back.states.journey = back.problem
        return back.heuristic(heuristic.name, budget)

    def bidirectional_problem(self, heuristic: Heuristic, budget: Budget) -> Any:
        with budget.paused():
            from leaper.kernels.algorithms.layered.problem import BidirectionalProblem
        both, space = (heuristic, self.towards_start(heuristic, budget)), self.kernel_space(budget)
        to_goal, to_start = (each.compiled() for each in both if each.compiled)
        return BidirectionalProblem(space, (to_goal, to_start), not self.states.piece.lame)

    # The plan

    def plan(self, request: Request) -> Plan:
        return plan(self.problem, request, self.compilable)

    def watcher(self) -> Search | None:
        if self.size == inf:  # `disproof` decides whether there is a solution.
            return None
        watcher = super().watcher()
        return watcher._replace(tier=None) if watcher and self.size > TINY_SPACE else watcher

    def search(
        self, start: Start, search: Search, request: Request, context: Context
    ) -> Steps[None]:
        whole = request.exported or callable(request.heuristic)
        if LARGE_BOARD < self.size < inf and not whole:
            return self._in_windows(start, search, context)
        return start(self, search, context)

    def _in_windows(self, start: Start, search: Search, context: Context) -> Steps[None]:
        """Search ever larger parts of the board, and at last all of it."""
        for window in windows(self.problem):
            inner = copy(context)
            inner.bounds = copy(context.bounds)
            inner.bounds.max_cost = min(window.most, context.bounds.max_cost)
            with closing(start(JourneyFamily(window.journey), search, inner)) as steps:
                for report in steps:
                    if isinstance(report, Found):
                        assert not callable(report.path)
                        path = list(map(window.outside, report.path))
                        inner.bounds.offer(report)
                        yield Found(
                            report.cost, path, report.optimal and report.cost <= window.most
                        )
                    elif report is not None and report > window.most:
                        break
                    else:
                        yield report
                    inner.horizon = context.horizon
            yield window.most + 1
        yield from start(self, search, context)

    # The other verbs

    @cached_property
    def picture(self) -> "Picture":
        from leaper.families.journey.picture import JourneyPicture

        return JourneyPicture(self.problem)

    def census(self, context: Context) -> "Census":
        with context.budget.paused():
            from leaper.families.journey.census import census
        return census(self.problem, context)

    def distances(self, context: Context) -> Any:
        with context.budget.paused():
            from leaper.families.journey.census import distances
        return distances(self.problem, context)

    def optimal_moves(
        self, cost: float, heuristic: HeuristicLike, cost_of: CostOf, context: Context
    ) -> "Optimal":
        from leaper.families.journey.optimal import optimal_moves

        return replace(optimal_moves(self.problem, int(cost), context), shown=True)

    def attempt(self, moves: object) -> "Attempt":
        from leaper.families.journey.attempt import attempt

        return attempt(self.problem, moves)

    def starting_at(self, state: Any, cost: float) -> Journey:
        journey = self.problem
        return Journey(state, journey.goal, board=journey.board, piece=journey.piece)
