"""`solve`, and the session that carries tables and time spent from one problem to the next."""

import os
from collections.abc import Callable
from dataclasses import replace
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, overload

from leaper.errors import Stopped
from leaper.families import (
    Family,
    HeuristicLike,
    JourneyFamily,
    ProblemFamily,
    PuzzleFamily,
    family_of,
)
from leaper.model.journey import Journey
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem, Result
from leaper.model.trace import Trace
from leaper.notation.cells import Position
from leaper.notation.squares import Square
from leaper.runtime.clock import Clock
from leaper.runtime.context import Context
from leaper.runtime.limits import LimitOptions, Limits, amount
from leaper.runtime.search import Outcome
from leaper.solver import tuning
from leaper.solver.auto.history import GoalHistory
from leaper.solver.auto.scheduler import Scheduler
from leaper.solver.handover import Handover
from leaper.solver.options import parse_choice
from leaper.solver.results import result_of
from leaper.solver.tiers import Tiers
from leaper.spaces.puzzle.layout import Layout, layout_of
from leaper.spaces.subtrees import Subtrees

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from leaper.tables.complete import CompleteTable

State = TypeVar("State")


class SolveOptions(LimitOptions, total=False):
    """The keywords of `solve`."""

    algorithm: str
    heuristic: HeuristicLike
    gap: float | None
    checkpoint: str | os.PathLike[str] | None
    executor: "Executor | None"


@overload
def solve(problem: Journey, **options: Unpack[SolveOptions]) -> Result[Square]: ...
@overload
def solve(problem: Puzzle, **options: Unpack[SolveOptions]) -> Result[Position]: ...
@overload
def solve(problem: Problem[State], **options: Unpack[SolveOptions]) -> Result[State]: ...
def solve(
    problem: AnyProblem,
    *,
    algorithm: str = "auto",
    heuristic: HeuristicLike = "auto",
    gap: float | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: "Executor | None" = None,
    **limits: Unpack[LimitOptions],
) -> Result[Any]:
    """A cheapest solution, a proof that there is none, or the bounds when a limit came first.

    `algorithm` is `auto` or a name that `leaper list` shows. `heuristic` is a name or a function
    of a state. `gap=0.05` ends once the best solution is proved within 5% of the optimum. The
    limits are `max_cost`, `max_nodes` (expansions), `time_limit` (seconds), `memory_limit`
    (bytes), `workers` and a `progress` callback. `checkpoint` names a file from which the same
    call goes on, and `executor` shares out one IDA* search.

    >>> solve(Puzzle("W.W/.../B.B", "B.B/.../W.W"), algorithm="astar").cost
    16
    """
    session = Session(algorithm, heuristic, gap=gap, **limits)
    return session.solve(problem, eager=True, checkpoint=checkpoint, executor=executor)


class Session:
    """Solves problems under one set of options. `tier`, `trace` and `now` are for Leaper's use."""

    def __init__(
        self,
        algorithm: str = "auto",
        heuristic: HeuristicLike = "auto",
        *,
        gap: float | None = None,
        tier: str | None = None,
        trace: int | None = None,
        now: Callable[[], float] = perf_counter,
        **limits: Unpack[LimitOptions],
    ) -> None:
        self.choice = parse_choice(algorithm, heuristic, traced=bool(trace))
        self.limits, self._gap = Limits(**limits), amount("gap", gap)
        self.tiers, self._trace, self._now = Tiers("plain" if trace else tier), trace, now
        self._histories: dict[Layout, GoalHistory] = {}
        self._broken_off: tuple[Family, Scheduler] | None = None

    def solve(
        self,
        problem: AnyProblem,
        *,
        eager: bool = False,
        checkpoint: str | os.PathLike[str] | None = None,
        executor: "Executor | None" = None,
    ) -> Result:
        """The result. Unless `eager`, a path from a formula or table waits until it is read."""
        family, scheduler = self._begin(problem, self.limits)
        # A named search starts afresh when it changes tier, so that its counters tell all of it.
        if self.choice.algorithm == "auto" or executor is not None:
            family.handover = Handover()
        if checkpoint is None:
            return self._run(family, scheduler, eager, executor)
        from leaper.solver.checkpoints.file import Checkpoint

        saved = Checkpoint(checkpoint, family, self.choice.heuristic, scheduler.context)
        family.handover, scheduler.after_turn = saved.handover, saved.save_if_due
        try:
            return self._run(family, scheduler, eager, executor)
        finally:
            saved.save()

    def search_subtrees(
        self, problem: AnyProblem, subtrees: Subtrees, nodes: int, seconds: float
    ) -> tuple[Result, Subtrees]:
        """Another machine's share of an IDA* search: the result, and what is left of it."""
        limits = replace(
            self.limits, max_nodes=nodes, time_limit=seconds if seconds < inf else None
        )
        family, scheduler = self._begin(problem, limits)
        family.handover = Handover(subtrees, last=True)
        return self._run(family, scheduler), family.handover.read() or subtrees

    def so_far(self, reason: str) -> Result | None:
        """The bounds and the best solution of the work that an exception broke off, if one did."""
        return result_of(*self._broken_off, reason, eager=False) if self._broken_off else None

    def table_for(self, puzzle: Puzzle) -> "CompleteTable | None":
        """The table that already answers this puzzle's goal, if any."""
        history = self._histories.get(layout_of(puzzle))
        return history.verified_table() if history else None

    def _begin(self, problem: AnyProblem, limits: Limits) -> tuple[Family, Scheduler]:
        family = family_of(problem)
        family.require(self.choice.heuristic)
        context = Context.under(limits, Clock(self._now), self._gap)
        trace = Trace(self._trace) if self._trace else None
        return family, Scheduler(context, self.tiers, self.choice.algorithm, trace)

    def _run(
        self,
        family: Family,
        scheduler: Scheduler,
        eager: bool = False,
        executor: "Executor | None" = None,
    ) -> Result:
        if executor is not None:
            from leaper.solver.batch.executors import share_idastar

            share_idastar(executor, family, self.choice, self.limits)
        self._broken_off = family, scheduler
        try:
            reason = scheduler.context.bounds.ending or self._dispatch(scheduler, family).reason
        except (Stopped, MemoryError) as error:
            reason = scheduler.context.budget.reason_for(error)
        finally:
            scheduler.close()
        self._broken_off = None
        return result_of(family, scheduler, reason, eager)

    def _dispatch(self, scheduler: Scheduler, family: Family) -> Outcome:
        paused = scheduler.context.budget.paused()
        if isinstance(family, JourneyFamily):
            with paused:
                from leaper.solver.auto.journeys import solve_journey
            return solve_journey(scheduler, family, self.choice)
        if isinstance(family, ProblemFamily):
            with paused:
                from leaper.solver.auto.problems import solve_problem
            return solve_problem(scheduler, family, self.choice)
        assert isinstance(family, PuzzleFamily)
        with paused:
            from leaper.solver.auto.puzzles import PuzzleSolver
        if self.choice.is_free and family.handover and not family.handover.is_exported:
            family.reduced.handover, family = family.handover, family.reduced
        return PuzzleSolver(scheduler, family, self.choice, self._history(family.layout)).solve()

    def _history(self, layout: Layout) -> GoalHistory:
        """The history of a goal. Those used longest ago are forgotten."""
        history = self._histories.pop(layout, None) or GoalHistory(layout, self.choice.looks_up)
        self._histories[layout] = history
        if len(self._histories) > tuning.MOST_GOALS:
            del self._histories[next(iter(self._histories))]
        return history
