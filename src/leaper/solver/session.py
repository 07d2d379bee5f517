"""`solve`, and the session that carries tables and time spent from one problem to the next.

A solve takes this route, with or without claims of the user's to confirm:

    Session.solve -> Inquiry.settle -> Scheduler.solve -> Run.advance -> the search's generator

`Scheduler.start` makes that generator. It looks the plan's algorithm up in `registry.py`, whose
entry names a function of `search/` or of `kernels/`, and `tiers.py` calls that function.
"""

import os
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cache, partial
from math import inf
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, overload

from leaper.errors import InputError, unknown
from leaper.family.base import Family, Shared
from leaper.family.disk import require_layers
from leaper.family.plan import Algorithm, HeuristicLike, Request
from leaper.model.journey import Journey
from leaper.model.problem import Problem
from leaper.model.puzzle import Puzzle
from leaper.model.result import AnyProblem, Result, Status
from leaper.model.trace import Event, Trace
from leaper.notation.cells import Position
from leaper.notation.squares import Square
from leaper.runtime.bounds import Found
from leaper.runtime.clock import Clock
from leaper.runtime.context import Context
from leaper.runtime.keywords import check_keywords
from leaper.runtime.limits import DiskOptions, Limits, amount
from leaper.runtime.subtrees import RemainingWork, Subtrees
from leaper.solver.confirming import Confirmer
from leaper.solver.families import family_of
from leaper.solver.registry import ON_DISK, SEARCHES, algorithms_for, for_problem, parse_request
from leaper.solver.scheduler import Scheduler
from leaper.solver.tiers import BatchState
from leaper.solver.verdicts import Inquiry, RefutedCode

if TYPE_CHECKING:
    from concurrent.futures import Executor

State = TypeVar("State")

_MOST_KEYS = 16
"""How many goals or boards a batch remembers the tables of, and how many refuted functions."""

TIES = "any", "first"
"""Which of several optimal solutions a user may ask for."""


class SolveOptions(DiskOptions, total=False):
    """The keywords of `solve`."""

    algorithm: str
    heuristic: HeuristicLike
    weight: float | None
    ties: str
    gap: float | None
    confirm: bool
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
    weight: float | None = None,
    ties: str = "any",
    gap: float | None = None,
    confirm: bool = True,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: "Executor | None" = None,
    **limits: Unpack[DiskOptions],
) -> Result[Any]:
    """A cheapest solution, a proof that there is none, or the bounds when a limit came first.

    `algorithm` is `auto` or a name that `leaper list` shows. `heuristic` is a name or a function
    of a state. `gap=0.05` ends once the best solution is proved within 5% of the optimum. The
    limits are `max_cost`, `max_nodes` (expansions), `time_limit` (seconds), `memory_limit`
    (bytes), `workers` and a `progress` callback. `checkpoint` names a file from which the same
    call goes on. `disk` is a folder for the layers that pass the memory limit, up to `disk_limit`
    bytes. `executor` shares out one IDA* search, or the work on those layers.

    `ties="first"` gives the first of the optimal solutions, in the order in which moves are listed.

    `dfs`, `greedy`, `bfs` on moves with costs, and A* or IDA* with a `weight` on the heuristic find
    a solution that need not be cheapest. Unless the bounds meet, the result is then `stopped` with
    the reason `found`, and has the solution in `best`.

    A verdict that used your heuristic or backward moves is confirmed by a search without them,
    unless `confirm=False`. The result's `assumes` lists what is still taken on trust.

    >>> solve(Puzzle("W.W/.../B.B", "B.B/.../W.W"), algorithm="astar").cost
    16
    """
    check_keywords(solve, limits, Session)
    session = Session(
        algorithm, heuristic, weight=weight, ties=ties, gap=gap, confirm=confirm, **limits
    )
    return session.solve(problem, eager=True, checkpoint=checkpoint, executor=executor)


class Session:
    """Solves problems under one set of options.

    `tier`, `most_events` (of a trace), `on_event` and `now` are for Leaper's use.
    """

    def __init__(
        self,
        algorithm: str = "auto",
        heuristic: HeuristicLike = "auto",
        *,
        weight: float | None = None,
        ties: str = "any",
        gap: float | None = None,
        confirm: bool = True,
        tier: str | None = None,
        most_events: int | None = None,
        on_event: Callable[[Event], object] | None = None,
        now: Callable[[], float] | None = None,
        **limits: Unpack[DiskOptions],
    ) -> None:
        request = parse_request(algorithm, heuristic, weight)
        if not isinstance(ties, str) or ties.lower() not in TIES:
            raise unknown("ties", ties, TIES)
        self.wants_first = ties.lower() == "first"
        self.limits = Limits(**limits)
        self._gap = amount("gap", gap)
        if self.limits.disk is not None and request.algorithm not in ("auto", *ON_DISK):
            others = ", ".join(ON_DISK)
            raise InputError(f"{request.algorithm} cannot use disk; {others} and auto can")
        self.request = request._replace(
            tier="plain" if most_events else tier,
            traced=bool(most_events),
            exposes_states=bool(most_events),
            may_stop=(self.limits.time_limit, self.limits.max_nodes, gap) != (None,) * 3,
            wants_gap=gap is not None,
            disk=self.limits.disk is not None,
        )
        self.batch = BatchState()
        self._most_events = most_events
        self._now = now
        self._on_event = on_event
        self._shared: dict[Hashable, Shared] = {}
        self.confirmer = Confirmer() if confirm else None
        self._refuted_code: RefutedCode = deque(maxlen=_MOST_KEYS)
        self._unfinished: Inquiry | None = None

    @classmethod
    def within(cls, context: Context, max_cost: float | None = None) -> "Session":
        """A session for searches that are parts of other work, and have that work's limits."""
        # A search's progress reports are where it meets the time limit of the whole work.
        limits = replace(
            context.budget.limits, max_cost=max_cost, progress=lambda _: context.budget.check()
        )
        return cls(**vars(limits))

    def solve(
        self,
        problem: AnyProblem,
        *,
        eager: bool = False,
        checkpoint: str | os.PathLike[str] | None = None,
        executor: "Executor | None" = None,
        known: Sequence[object] | None = None,
    ) -> Result:
        """The result. Unless `eager`, a path from a formula or table waits until it is read.

        `known` is the path of a solution from elsewhere, by which to test the user's claims.
        """
        family = family_of(problem)
        saved = None
        context = Context.under(self.limits, Clock(self._now), self._gap)
        exposes_states = (
            self.request.exposes_states or checkpoint is not None or executor is not None
        )
        request = for_problem(self.request._replace(exposes_states=exposes_states), family)
        family.require(request.heuristic)
        if request.disk:
            require_layers(family)
        if executor is not None:
            context.budget.executor = self._as_executor(executor)
        inquiry = Inquiry(
            family, request, context, self._scheduler, self.confirmer, self._refuted_code
        )
        if checkpoint is not None:
            from leaper.solver.checkpoints.file import Checkpoint

            saved = Checkpoint(checkpoint, family, request.heuristic, context, request.informed)
            family.remaining = saved.remaining
            inquiry.after_turn = saved.save_if_due
        self._unfinished = inquiry
        try:
            reason = inquiry.settle(known)
        finally:
            if saved:
                saved.save()
        self._unfinished = None
        bounds = context.bounds
        is_solved = bounds.best and bounds.upper <= min(bounds.lower, bounds.max_cost)
        if self.wants_first and is_solved and (limit := self._take_first(inquiry, context)):
            unsolved = replace(inquiry.result(reason, eager), cost=None, path=None, moves=None)
            return replace(unsolved, status=Status.STOPPED, reason=limit)
        return inquiry.result(reason, eager)

    def _take_first(self, inquiry: Inquiry, solved: Context) -> str | None:
        """Put the first optimal solution in place of the best, or name the limit that forbids."""
        with solved.budget.paused():
            from leaper.solver.ties import first_path
        bounds = solved.bounds
        cost = bounds.upper
        context = Context.within(solved.budget, solved.counters.limit)
        context.budget.executor = None
        others = cache(partial(Session.within, context, cost))

        def cost_of(problem: AnyProblem) -> float | None:
            others()._shared = self._shared
            if (result := others().solve(problem)).reason:
                raise context.budget.stopped(result.reason)
            return result.cost

        family, heuristic = inquiry.searched()
        with context.budget.until_limit() as limit:
            path = first_path(family, cost, heuristic, bounds.assumes, cost_of, context)
            bounds.best = Found(cost, path, optimal=True)
        return limit.reason

    def with_limits(self, **limits: Unpack[DiskOptions]) -> "Session":
        """A session for `auto` under other limits, which goes on with this one's tables."""
        other = Session(tier=self.request.tier, **limits)
        other.batch = self.batch
        other._shared = self._shared
        return other

    def search_subtrees(
        self, problem: AnyProblem, subtrees: Subtrees, nodes: int, seconds: float
    ) -> tuple[Result, Subtrees]:
        """A worker's share of another machine's IDA* search: the result, and what is left of it."""
        limits = replace(
            self.limits, max_nodes=nodes, time_limit=seconds if seconds < inf else None
        )
        context = Context.under(limits, Clock(self._now))
        family = family_of(problem)
        family.remaining = RemainingWork(subtrees, last=True)
        request = self.request._replace(exposes_states=True)
        inquiry = Inquiry(family, request, context, self._scheduler, None, deque())
        result = inquiry.result(inquiry.settle(), eager=False)
        return result, family.remaining.unfinished() or subtrees

    def so_far(self, reason: str) -> Result | None:
        """The bounds and the best solution of the work that an exception broke off, if one did."""
        return self._unfinished.result(reason, eager=False) if self._unfinished else None

    def shared(self, key: Hashable) -> Shared:
        """What the batch keeps for a `Family.key`. The keys used longest ago are forgotten."""
        self._shared[key] = shared = self._shared.pop(key, None) or Shared()
        if len(self._shared) > _MOST_KEYS:
            del self._shared[next(iter(self._shared))]
        return shared

    def _scheduler(self, family: Family, request: Request, context: Context) -> Scheduler:
        algorithms = algorithms_for(request)
        on_executor = context.budget.executor is not None
        if on_executor:
            algorithms = algorithms | self._on_executor(request)
        family = family.simplified(request)
        if family.key is not None:
            family.shared = self.shared(family.key)
        # A named search starts afresh when it changes tier, so that its counters tell all of it.
        if family.remaining is None and (request.algorithm == "auto" or on_executor):
            family.remaining = RemainingWork()
        trace = None
        if self._most_events and request.traced:
            trace = Trace(self._most_events, family.show, self._on_event)
        return Scheduler(family, request, context, algorithms, self.batch, trace)

    def _as_executor(self, executor: "Executor") -> "Executor":
        """The executor, provided that the algorithm can be shared out."""
        from leaper.solver.cluster.jobs import as_executor

        request = self.request
        if request.weight:
            raise InputError("a search with a weight cannot be shared out")
        if request.algorithm not in ("auto", "idastar") and not request.disk:
            remedy = "; idastar and auto can"
            if request.algorithm in ON_DISK:
                remedy = " in memory: it needs disk, a folder that every worker sees"
            raise InputError(f"{request.algorithm} cannot be shared out{remedy}")
        return as_executor(executor)

    def _on_executor(self, request: Request) -> dict[str, Algorithm]:
        """The algorithms that run differently on an executor. A job has one thread by default."""
        from leaper.solver.cluster.idastar import search_subtrees, shared_idastar
        from leaper.solver.cluster.jobs import Job

        limits = self.limits
        new_session = partial(
            Session,
            "idastar",
            request.heuristic,
            tier="compiled",
            workers=limits.workers or 1,
            memory_limit=limits.memory_limit,
        )
        tier = partial(shared_idastar, Job(new_session, search_subtrees))
        return {"idastar": SEARCHES["idastar"]._replace(plain=tier, compiled=tier)}
