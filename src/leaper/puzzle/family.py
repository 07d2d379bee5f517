"""A puzzle behind the family interface."""

from collections.abc import Sequence
from functools import cached_property, partial
from math import inf
from typing import TYPE_CHECKING

from leaper.distance.table import Distances, walk_down
from leaper.errors import InputError
from leaper.family.base import Answer, BoardFamily, CostOf, Family
from leaper.family.heuristic import Heuristic, built_in, prepare
from leaper.family.plan import Algorithm, HeuristicLike, Plan, Request, Search, blind_algorithm
from leaper.model.dont_care import with_dont_cares_alike
from leaper.model.doubts import doubt_about_moves, doubt_about_unsolvable
from leaper.model.puzzle import Puzzle, with_start
from leaper.model.replay import replay
from leaper.model.result import Proof, Solution
from leaper.notation.cells import Position
from leaper.puzzle import accelerators, heuristics
from leaper.puzzle.costs import additive_heuristic
from leaper.puzzle.dead_squares import without_dead_moves
from leaper.puzzle.goal import MAX_LISTED_GOALS
from leaper.puzzle.layout import Layout, layout_of
from leaper.puzzle.packing import packing_of
from leaper.puzzle.plan import plan, uses_faster_layers
from leaper.puzzle.played import as_played
from leaper.puzzle.proofs import disproof
from leaper.puzzle.stages import in_stages, needs_stages
from leaper.runtime.bounds import Found
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.search.space import ZERO, Space

if TYPE_CHECKING:
    from leaper.distance.policy import Table
    from leaper.family.optimal import Optimal
    from leaper.family.picture import Picture
    from leaper.jit.interface import KernelSpace
    from leaper.layers.problem import BidirectionalProblem
    from leaper.model.attempt import Attempt
    from leaper.model.reports import Census


class PuzzleFamily(BoardFamily):
    """A `Puzzle`. `layout` has its rules and goal, and `cells` its start."""

    problem: Puzzle
    way_back = (
        f"a goal that at most {MAX_LISTED_GOALS:,} positions fit, and that has no '?' if there are"
        " blocks, or pieces that come, go or change"
    )

    def __init__(self, puzzle: Puzzle, layout: Layout | None = None) -> None:
        super().__init__()
        self.problem = self.drawn = puzzle
        self.key = self.layout = layout or layout_of(puzzle)
        self.packing = packing_of(self.layout)
        self.cells = self.layout.encode(puzzle.start)
        self.heuristics = [name for name in built_in(heuristics) if not self._needs(name)]
        self.size = self.layout.size

    # The state space

    @cached_property
    def space(self) -> Space[int]:
        return self.packing.space(self.cells)

    @property
    def listed_space(self) -> Space[int]:
        return self.space._replace(moves=self.packing.listed_moves)

    def kernel_space(self, budget: Budget) -> "KernelSpace":
        return accelerators.kernel_space(self.layout, self.cells, budget)

    def show(self, state: int) -> Position:
        return self.packing.position(state)

    def is_first_turn(self, state: int) -> bool:
        """Whether the first player is to move, which is what a board alone stands for."""
        return not self.packing.turn(state)

    def replay(self, path: Sequence[Position]) -> Solution:
        searched = self._merged if self._merged and {*path[0]} != {*self.problem.start} else self
        return replay(self.problem, as_played(searched.problem, path))

    def simplified(self, request: Request) -> Family:
        if request.exposes_states or not request.allows_any_method:
            return self
        family = self._merged or self
        layout = without_dead_moves(family.layout)
        return family if layout is family.layout else PuzzleFamily(family.problem, layout)

    @cached_property
    def _merged(self) -> "PuzzleFamily | None":
        """The puzzle with one label for each sort of don't-care piece, if that is another one."""
        layout = self.layout
        alike = with_dont_cares_alike(self.problem, layout.role_of) if layout.goal.open else None
        return PuzzleFamily(alike) if alike else None

    # Answers without search

    def disproof(self) -> Proof | None:
        simplest = self._merged or self
        return disproof(simplest.layout, simplest.cells)

    def doubt(self) -> str | None:
        return doubt_about_unsolvable(self.problem)

    def require_moves(self) -> None:
        """Refuse to count or list positions on a board that was probably misread."""
        if doubt := doubt_about_moves(self.problem):
            raise InputError(doubt)

    def prepare(self, request: Request, budget: Budget) -> None:
        shared = self.shared
        if not shared.asked and (request.allows_any_method or request.algorithm == "table"):
            with budget.paused():
                from leaper.puzzle.distances import stored_table
            shared.table = stored_table(self.layout)
            if not shared.table and len(self.layout.goal.options) > 1:
                with budget.paused():
                    from leaper.puzzle.alike import stored_distances
                shared.table = stored_distances(self.layout)
        shared.asked += 1

    def answer(self, request: Request, context: Context) -> Answer | None:
        if self.shared.table:
            return Answer("table", self._look_up())
        if self.disproof():
            return Answer(None, None)
        return Answer(None, Found(0, [self.problem.start])) if self.layout.is_frozen else None

    def by_table(self, context: Context, compiled: bool) -> Steps[None]:
        with context.budget.paused():
            from leaper.puzzle.distances import distance_table
        table = yield from distance_table(self.layout, self.cells, context, compiled)
        if self.layout.is_rankable:  # It serves every start.
            self.shared.table = table
        yield self._solution_in(table) or inf

    def _look_up(self) -> Found | None:
        """The solution in the complete table. A batch reads its path only if that is wanted."""
        table = self.shared.table
        in_a_batch = self.shared.asked > 1
        if in_a_batch:  # One position checks only the blocks that it reads.
            table.verify()
        return self._solution_in(table, lazily=in_a_batch)

    def _solution_in(self, table: Distances, lazily: bool = False) -> Found | None:
        start = self.space.start

        def path() -> list[Position]:
            return list(map(self.show, walk_down(table.distance, self.space.edges(), start)))

        cost = table.distance(start)
        return None if cost is None else Found(cost, path if lazily else path(), optimal=True)

    # Heuristics

    def require(self, heuristic: HeuristicLike) -> None:
        if needs := self._needs(heuristic):
            raise InputError(f"{heuristic} does not apply: it needs {needs}")
        super().require(heuristic)

    def _needs(self, heuristic: HeuristicLike) -> str | None:
        """What a built-in heuristic needs, if it does not hold under this puzzle's rules."""
        if heuristic in ("matching", "patterns") and not self.layout.conserves_pieces:
            return "pieces that stay on the board and keep their labels, as pawns do not"
        return None

    def _named(self, name: str, budget: Budget) -> Heuristic:
        if name == "auto":
            alike = self.layout.is_rankable and max(self.layout.counts[1:], default=0) > 1
            name = "matching" if alike else "distance"
        if name not in (prepared := self.shared.heuristics):
            if name == "none":
                free = [[0] * len(self.cells)] * len(self.layout.pieces.labels)
                zero = additive_heuristic(name, self.layout, [free])
                prepared[name] = zero._replace(plain=lambda: ZERO)
            else:
                prepared[name] = prepare(heuristics, name, self.layout, budget)
        return prepared[name]

    def towards_start(self, heuristic: Heuristic, budget: Budget) -> Heuristic:
        back = PuzzleFamily(self.problem)
        back.layout = self.layout.reversed_to(self.problem.start)
        # Patterns are not worth building for one start.
        return back.heuristic("auto" if heuristic.name == "patterns" else heuristic.name, budget)

    def bidirectional_problem(self, heuristic: Heuristic, budget: Budget) -> "BidirectionalProblem":
        with budget.paused():
            from leaper.puzzle.compiled.layered import puzzle_problem
        layout, name = self.layout, heuristic.name
        if faster := accelerators.faster_layered_problem(layout, self.cells, name, budget):
            return faster
        both = heuristic, self.towards_start(heuristic, budget)
        to_goal, to_start = (each.compiled() for each in both if each.compiled)
        # Patterns may tell a position from its image, so that one could not stand for the other.
        start = None if name == "patterns" else self.cells
        return puzzle_problem(layout, self.kernel_space(budget), (to_goal, to_start), start)

    # The plan

    def plan(self, request: Request) -> Plan:
        if request.algorithm == "table":
            from leaper.puzzle.distances import builds_compiled

            if not self.layout.is_rankable:  # Only trying shows how many positions there are.
                return Plan([Search("table")], [Search("table")])
            tier = "compiled" if builds_compiled(self.layout) else "plain"
            return Plan([], [Search("table", tier=request.tier or tier)])
        estimate = self._matching if uses_faster_layers(self.layout, request) else 0
        has_patterns = "patterns" in self.shared.heuristics
        return plan(self.layout, request, blind_algorithm(self), has_patterns, estimate)

    @cached_property
    def _matching(self) -> float:
        from leaper.puzzle.heuristics.matching import plain_matching

        return plain_matching(self.layout).of(self.space.start)

    def tables(self, request: Request, context: Context) -> "list[Table[None]]":
        with context.budget.paused():
            from leaper.puzzle.tables import candidates
        return list(candidates(self.layout, self.shared, request, context))

    def search(
        self, algorithm: Algorithm, search: Search, request: Request, context: Context
    ) -> Steps[None]:
        if search.algorithm == "beam" and needs_stages(self.layout) and not request.traced:
            return self._beam_after_stages(algorithm, search, context)
        if search.algorithm == "beam" and search.tier == "compiled":
            heuristic = self.heuristic(search.heuristic, context.budget)
            if beam := accelerators.faster_beam(self.layout, self.cells, heuristic.name):
                return beam(int(heuristic.plain().of(self.space.start)), context)
        return algorithm.steps(self, search, context)

    def _beam_after_stages(
        self, algorithm: Algorithm, search: Search, context: Context
    ) -> Steps[None]:
        def beam(stage: Puzzle, apart: Context) -> Steps[None]:
            return algorithm.steps(
                PuzzleFamily(stage), search._replace(heuristic="distance"), apart
            )

        yield max(0, self.heuristic(search.heuristic, context.budget).plain().of(self.space.start))
        if not context.bounds.best:
            yield from in_stages(beam, self.layout, self.cells, context)
        yield from algorithm.steps(self, search, context)

    # The other verbs

    @cached_property
    def picture(self) -> "Picture":
        from leaper.puzzle.picture import PuzzlePicture

        return PuzzlePicture(self.problem)

    def census(self, context: Context) -> "Census":
        self.require_moves()
        with context.budget.paused():
            from leaper.puzzle.census import census
        return census(self, self.layout, self.cells, context)

    def distances(self, context: Context) -> dict[Position, float]:
        """With `turns`, a position counts on whichever turn it is first reached."""
        from leaper.distance.hashed import distances_from_the_start

        self.require_moves()
        found: dict[Position, float] = {}
        has_free_moves = self.layout.rewrites.has_free_moves
        costs = distances_from_the_start(self.space, context)
        for number, (state, cost) in enumerate(costs.items()):
            for reached in self.packing.drawn.within_reach(state) if has_free_moves else [state]:
                found.setdefault(self.show(reached), cost)
            if number % 1024 == 1023:
                context.budget.check()
                context.budget.memory.measure()
        return found

    def optimal_moves(
        self, cost: float, heuristic: HeuristicLike, cost_of: CostOf, context: Context
    ) -> "Optimal":
        from leaper.puzzle.optimal import optimal_moves

        by_solving = partial(self.distance_by, cost_of)
        return optimal_moves(self, self.layout, int(cost), by_solving, context)

    def distance_by(self, cost_of: CostOf, state: int) -> int | None:
        """A plain state's cost to the goal, which `cost_of` finds by a search of its own."""
        cost = cost_of(self.starting_at(self.show(state), self.packing.turn(state)))
        return None if cost is None else int(cost)

    def attempt(self, moves: object) -> "Attempt":
        from leaper.puzzle.attempt import attempt

        return attempt(self.problem, moves)

    def starting_at(self, state: Position, cost: float) -> Puzzle:
        return with_start(self.problem, state, turn=int(cost))
