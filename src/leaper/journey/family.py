"""A journey behind the family interface."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from math import inf, prod
from typing import TYPE_CHECKING, Any

from leaper.errors import InputError
from leaper.family.base import Answer, BoardFamily, CostOf
from leaper.family.heuristic import Heuristic, built_in, prepare
from leaper.family.plan import Algorithm, HeuristicLike, Plan, Request, Search
from leaper.journey import accelerators, heuristics, searches
from leaper.journey.formula import by_formula, is_closed_form
from leaper.journey.plan import plan, wants_landmarks
from leaper.journey.states import JourneyStates
from leaper.limits import MAX_SEARCHED_SQUARES
from leaper.model.array_path import ArrayPath
from leaper.model.board import area, free_squares, require_searchable
from leaper.model.journey import Journey, goal_of
from leaper.model.journey_rules import JourneyMoves, check_journey, path_cost
from leaper.model.result import Proof, Solution
from leaper.notation.squares import Square
from leaper.runtime.bounds import Found
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.search.space import ZERO, Space, State

if TYPE_CHECKING:
    from leaper.distance.policy import Table
    from leaper.family.optimal import Optimal
    from leaper.family.picture import Picture
    from leaper.jit.interface import KernelSpace
    from leaper.layers.problem import BidirectionalProblem
    from leaper.model.attempt import Attempt
    from leaper.model.reports import Census


class JourneyFamily(BoardFamily):
    """A `Journey`. Its searches add up users' costs or, if `exact`, the integers of `Units`."""

    problem: Journey

    def __init__(self, journey: Journey, exact: bool = False) -> None:
        super().__init__()
        self.problem = self.drawn = journey
        self.states = JourneyStates(journey, exact)
        self.size = area(journey.board)
        self.heuristics = built_in(heuristics)
        self._prepared: dict[str, Heuristic] = {}
        if self.states.infinite:
            fits = bool(journey.goal) and prod(self.states.bounding_box[1]) <= MAX_SEARCHED_SQUARES
            self.compilable = fits
            self.heuristics = [name for name in self.heuristics if name != "landmarks"]
        elif self.states.weighted or free_squares(journey.board):
            self.key = journey.board, journey.piece

    # The state space

    @cached_property
    def space(self) -> Space:
        return self.states.space()

    def kernel_space(self, budget: Budget) -> "KernelSpace":
        with budget.paused():
            from leaper.journey.compiled.domain import grid_space
        grid = self.states.grid
        space = grid_space(grid, self.problem.start, goal_of(self.problem), self.states.parity)
        with budget.paused():
            return space._replace(reached_set=accelerators.reached_set(grid))

    @property
    def weighted(self) -> bool:
        return self.states.weighted

    @property
    def two_way(self) -> bool:
        return self.problem.goal is not None

    def show(self, state: State) -> Square:
        return self.states.square(state)

    def cost(self, path: Sequence[Square]) -> float:
        return path_cost(self.problem, path)

    def replay(self, path: Sequence[Square]) -> Solution:
        check_journey(self.problem, path)
        cost = self.cost(path)
        path = list(path) if isinstance(path, ArrayPath) else path
        moves = JourneyMoves(self.problem.piece, path)
        return Solution(cost, path, list(moves) if len(moves) <= 10_000 else moves)

    # Answers without search

    def disproof(self) -> Proof | None:
        (u, v), (x, y) = self.problem.start, goal_of(self.problem)
        return None if self.states.piece.reaches(x - u, y - v) else "component"

    def prepare(self, request: Request, budget: Budget) -> None:
        journey = self.problem
        goal_of(journey)
        if MAX_SEARCHED_SQUARES < self.size < inf:
            has_formula = is_closed_form(journey.board, self.states.piece)
            if not (has_formula and request.allows_any_method):
                require_searchable(self.size)
        if request.algorithm == "table" and self.size == inf:
            raise InputError("table does not apply: the infinite board has no complete table")
        self.shared.asked += 1
        if self.shared.asked == 2:  # One journey alone repays no table, so none was listed for it.
            self.shared.schedule.list_again()

    def answer(self, request: Request, context: Context) -> Answer | None:
        if self.disproof():
            return Answer(None, None)
        found = by_formula(self.problem, context.budget) if request.allows_any_method else None
        return found and Answer("formula", found)

    def by_table(self, context: Context, compiled: bool) -> Steps[None]:
        return searches.by_table(self, context, compiled)

    # Heuristics

    def require(self, heuristic: HeuristicLike) -> None:
        if heuristic == "landmarks" and self.states.infinite:
            raise InputError("landmarks does not apply: the infinite board has no distance fields")
        super().require(heuristic)

    def _named(self, name: str, budget: Budget) -> Heuristic:
        name = "open-board" if name == "auto" else name
        if name not in self._prepared:
            self._prepared[name] = self._prepare(name, budget)
        return self._prepared[name]

    def _prepare(self, name: str, budget: Budget) -> Heuristic:
        if name == "none":
            return Heuristic(name, lambda: ZERO, _compiled_zero)
        if name != "landmarks":
            return prepare(heuristics, name, self.states, budget)
        with budget.paused():
            from leaper.journey.heuristics import landmarks
        return landmarks.prepare(self.states, budget, self.shared)

    def towards_start(self, heuristic: Heuristic, budget: Budget) -> Heuristic:
        journey = self.problem
        ends = goal_of(journey), journey.start
        back = JourneyFamily(
            Journey(*ends, board=journey.board, piece=journey.piece, origin="bottom-left")
        )
        back.shared = self.shared
        back.states = copy(self.states)  # The squares keep their numbers.
        back.states.journey = back.problem
        return back.heuristic(heuristic.name, budget)

    def bidirectional_problem(self, heuristic: Heuristic, budget: Budget) -> "BidirectionalProblem":
        with budget.paused():
            from leaper.layers.problem import BidirectionalProblem
        both = heuristic, self.towards_start(heuristic, budget)
        space = self.kernel_space(budget)
        to_goal, to_start = (each.compiled() for each in both if each.compiled)
        return BidirectionalProblem(
            space._replace(reversible=not self.states.piece.lame), (to_goal, to_start)
        )

    # The plan

    def plan(self, request: Request) -> Plan:
        nodes = 0 if self.size == inf else inf  # On the infinite board, `disproof` has decided.
        planned = plan(self.states, request, self.compilable, bool(self.shared.landmarks))
        return planned._replace(exhaustive_nodes=nodes)

    def tables(self, request: Request, context: Context) -> "list[Table[None]]":
        if self.shared.asked < 2 or not wants_landmarks(self.states, request):
            return []
        from leaper.journey.heuristics import landmarks

        return [landmarks.table(self.in_exact_units().states.grid, context.budget, self.shared)]

    def search(
        self, algorithm: Algorithm, search: Search, request: Request, context: Context
    ) -> Steps[None]:
        return searches.journey_search(self, algorithm, search, request, context)

    def found(self, total: float, moves: int, squares: Callable[[], Sequence[Square]]) -> Found:
        """The report of an optimal solution, whose sum is `total` in the family's units.

        Listing its squares can take longer than finding it, so a batch with exact costs leaves that
        until the path is read.
        """
        lazy = self.shared.asked > 1 and self.weighted and self.states.units.whole
        return Found(total, squares if lazy else squares(), optimal=True, moves=moves)

    def in_exact_units(self) -> "JourneyFamily":
        """The same journey, with costs that are integers even for `octile`."""
        if not self.states.piece.diagonals:
            return self
        twin = JourneyFamily(self.problem, exact=True)
        twin.shared = self.shared
        twin.remaining = self.remaining
        return twin

    # The other verbs

    @cached_property
    def picture(self) -> "Picture":
        from leaper.journey.picture import JourneyPicture

        return JourneyPicture(self.problem)

    def census(self, context: Context) -> "Census":
        with context.budget.paused():
            from leaper.journey.distances import census
        return census(self.problem, context)

    def distances(self, context: Context) -> Any:
        with context.budget.paused():
            from leaper.journey.distances import distances
        return distances(self.problem, context)

    def optimal_moves(
        self, cost: float, heuristic: HeuristicLike, cost_of: CostOf, context: Context
    ) -> "Optimal":
        from leaper.journey.optimal import optimal_moves

        return replace(optimal_moves(self.problem, cost, context), shown=True)

    def attempt(self, moves: object) -> "Attempt":
        from leaper.journey.attempt import attempt

        return attempt(self.problem, moves)

    def starting_at(self, state: Square, cost: float) -> Journey:
        journey = self.problem
        return Journey(
            state, journey.goal, board=journey.board, piece=journey.piece, origin="bottom-left"
        )


def _compiled_zero() -> Any:
    from leaper.journey.compiled.heuristics import NoEstimate

    return NoEstimate(0)
