"""One IDA* search on an executor, as subtrees.

A job gets a few subtrees and a quota of nodes, and returns what it has not finished. Jobs are
therefore short and keep no state: a lost one is simply run again, and cancelling takes a moment.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from itertools import starmap
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from leaper.family.base import Family
from leaper.family.plan import HeuristicLike
from leaper.model.result import AnyProblem
from leaper.runtime.context import Context, Steps
from leaper.runtime.subtrees import RemainingWork, Subtrees, next_bound
from leaper.search.space import Path
from leaper.solver.cluster.jobs import Job, run_job
from leaper.solver.tiers import conclusion

if TYPE_CHECKING:
    from leaper.solver.session import Session

_SHORTEST_JOB, _LONGEST_JOB = 0.05, 1.5
"""A job's seconds: long beside the cost of sending it, and short beside anyone's patience."""
_FIRST_JOB_NODES = 20_000
"""The nodes a second that a worker is taken to manage until it has shown more."""
_POLL_SECONDS = 0.1


class Report(NamedTuple):
    """What a job did: a `path` within the bound, or else what is `left` and the limit it met."""

    path: Path | None
    left: Subtrees
    reason: str | None
    expanded: int
    generated: int
    peak_stored: int
    seconds: float


Share = tuple[AnyProblem, Subtrees, int, float]
"""What a job is given: a problem, some subtrees, a quota of nodes and a time limit."""
Submitted = Future[tuple[list[Report], float]]
Submit = Callable[[Subtrees, int, float], Submitted]
"""Starts a job on these subtrees, with a quota of nodes and a time limit."""


def shared_idastar(
    job: Job[Share, Report], family: Family, heuristic: HeuristicLike, context: Context
) -> Steps[None]:
    """IDA* on the budget's executor, whose workers prepare the heuristic for themselves."""
    executor = context.budget.executor

    def submit(subtrees: Subtrees, nodes: int, seconds: float) -> Submitted:
        assert executor
        items = [(family.problem, subtrees, nodes, seconds)]
        return executor.submit(run_job, replace(job, items=items))

    estimate = family.heuristic(heuristic, context.budget).plain().of
    yield max(0, min(map(estimate, family.space.starts)))
    with (family.remaining or RemainingWork()).resumed(family.show) as remaining:
        path = yield from _iterate(submit, family, context, remaining)
    yield conclusion(family, path, context)


def search_subtrees(session: "Session", shares: Sequence[Share]) -> Iterator[Report]:
    """The work of a job, which runs on a worker."""
    for result, left in starmap(session.search_subtrees, shares):
        counts = result.expanded, result.generated, result.peak_stored, result.seconds
        yield Report(list(result.path or ()) or None, left, result.reason, *counts)


def _iterate(
    submit: Submit, family: Family, context: Context, remaining: RemainingWork
) -> Steps[Path | None]:
    """A cheapest path. All jobs search within one bound, so any solution is optimal."""
    starts = [[family.show(start)] for start in family.space.starts]
    work = remaining.given or Subtrees(next_bound(family.space, context.bounds.lower), inf, starts)
    jobs = _Jobs(submit, context, work)
    remaining.read = jobs.unfinished
    try:
        while jobs.work.bound < inf:
            yield jobs.work.bound
            if path := (yield from jobs.finish_bound()):
                return path
            bound = next_bound(family.space, jobs.work.least_cut)
            jobs.work = Subtrees(bound, inf, starts, context.counters.expanded + work.effort)
        return None
    finally:
        jobs.cancel()


class _Jobs:
    """The jobs under way. `work` has the subtrees that none of them has been given."""

    def __init__(self, submit: Submit, context: Context, work: Subtrees) -> None:
        self.work = work
        self._submit = submit
        self._context = context
        self._running: dict[Submitted, tuple[list[Path], int]] = {}
        self._nodes_a_second: float = _FIRST_JOB_NODES
        self._slots = 4
        self._job_seconds = self._began = 0.0

    def unfinished(self) -> Subtrees:
        """What is left, counting every job under way as not begun."""
        given = [path for paths, _ in self._running.values() for path in paths]
        return self.work._replace(paths=[*given, *self.work.paths])

    def finish_bound(self) -> Steps[Path | None]:
        """A path within the bound, if there is one."""
        counters = self._context.counters
        self._job_seconds = 0.0
        self._began = self._context.budget.clock.seconds
        while self.work.paths or self._running:
            self._submit_jobs()
            for job in wait(self._running, _POLL_SECONDS, FIRST_COMPLETED).done:
                if path := self._collect(job):
                    return path
            if (self.work.paths and not self._running) or counters.allowed:
                yield None
        return None

    def cancel(self) -> None:
        """Cancel the jobs that have not started. The others end with their quota."""
        for job in self._running:
            job.cancel()

    def _submit_jobs(self) -> None:
        """Give each job every nth subtree, since large and small ones lie in runs."""
        budget, paths = self._context.budget, self.work.paths
        now = budget.clock.seconds
        # Short jobs at first split a new bound quickly.
        seconds = min(max((now - self._began) / 4, _SHORTEST_JOB), _LONGEST_JOB)
        spare = self._context.counters.allowed - sum(quota for _, quota in self._running.values())
        jobs = min(self._slots - len(self._running), len(paths), spare)
        if jobs > 0:
            quota = max(1, min(int(self._nodes_a_second * seconds), spare // jobs))
            for first in range(jobs):
                share = self.work._replace(least_cut=inf, paths=paths[first::jobs])
                job = self._submit(share, quota, max(0, budget.deadline - now))
                self._running[job] = share.paths, quota
            self.work = self.work._replace(paths=[])

    def _collect(self, job: Submitted) -> Path | None:
        (report,), _ = job.result()
        counters = self._context.counters
        del self._running[job]
        least_cut = min(self.work.least_cut, report.left.least_cut)
        self.work = self.work._replace(
            least_cut=least_cut, paths=report.left.paths + self.work.paths
        )
        counters.expanded += report.expanded
        counters.generated += report.generated
        counters.peak_stored = max(counters.peak_stored, report.peak_stored)
        if report.reason == "memory":
            raise MemoryError
        if report.reason == "nodes":
            measured = report.expanded / max(report.seconds, 1e-6)
            self._nodes_a_second = min(measured, 16 * self._nodes_a_second)
        # An executor does not tell its size, but the work that it gets through does.
        self._job_seconds += report.seconds
        elapsed = max(self._context.budget.clock.seconds - self._began, 1e-6)
        self._slots = max(self._slots, 2 * round(self._job_seconds / elapsed) + 1)
        return report.path
