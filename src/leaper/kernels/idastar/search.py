"""Iterative-deepening A*, on one core or several."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from math import inf
from threading import Lock
from typing import Any

from leaper.jit.interface import EXHAUSTED, FOUND, FULL, PAUSED, KernelHeuristic, KernelSpace
from leaper.jit.pacing import Pace, collect
from leaper.kernels.idastar.expander import Expansion, Recipe
from leaper.kernels.idastar.general import general_expansion
from leaper.kernels.idastar.worker import PEAK, Worker
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps
from leaper.runtime.subtrees import ROUNDING, RemainingWork, Subtrees, next_bound, stray

_SHARED_AFTER_SECONDS = 0.008
"""Less work than this is not worth waking a thread for."""

_SMALLEST_JOB, _LONG_JOB = 32, 4
"""A job has at least 1/32 of one thread's nodes in a round, and is long from 1/4 of them."""


def idastar(
    space: KernelSpace,
    context: Context,
    heuristic: KernelHeuristic,
    h: float,
    remaining: RemainingWork | None = None,
) -> Steps[list[Any] | None]:
    """A cheapest path. `h` is the starts' least estimate.

    All workers search within one bound, and every smaller bound has failed, so whichever
    solution one of them finds is optimal.
    """
    remaining = remaining or RemainingWork()
    starts = [[space.show(start)] for start in space.starts]
    work = remaining.given or Subtrees(next_bound(space, h), inf, starts)
    if unknown := {path[0] for path in work.paths} - {path[0] for path in starts}:
        raise stray(unknown.pop())
    if h - work.bound > ROUNDING:  # The subtrees come from a search with a weaker heuristic.
        work = work._replace(least_cut=min(work.least_cut, h), paths=[])
    budget = context.budget
    with ThreadPoolExecutor(budget.cores) as pool:
        threads = _ThreadPool(pool, context)
        preparation = None
        while work.bound < inf:
            iteration = _SharedIteration(space, work, context)
            remaining.read = iteration.unfinished
            yield work.bound
            space.require_small(work.bound)
            recipe = _recipe(space, heuristic, work.effort, budget)
            if recipe.preparation != preparation:
                preparation = recipe.preparation
                expansion = yield from recipe.make(*preparation)
                Worker(space, expansion, 0).load_kernel(budget)
            if found := (yield from threads.search(iteration, expansion)):
                return found.path()
            if remaining.last:
                break
            effort = work.effort + iteration.expanded
            work = Subtrees(next_bound(space, iteration.least_cut), inf, starts, effort)
    return None


def _recipe(space: KernelSpace, heuristic: KernelHeuristic, effort: int, budget: Budget) -> Recipe:
    """The expansion that the family chooses after `effort` nodes, or else the general one."""

    def general() -> Steps[Expansion]:
        yield from ()
        return general_expansion(space, heuristic)

    choose = space.choose_expansion
    chosen: Recipe | None = choose(space, heuristic, effort, budget) if choose else None
    return chosen or Recipe(general, ())


class _SharedIteration:
    """The search within one bound: `workers`, and then subtrees that no worker has entered yet.

    They are kept in the order that one thread would take them.
    """

    def __init__(self, space: KernelSpace, work: Subtrees, context: Context) -> None:
        self._space = space
        self._work = work
        self._context = context
        self._paths = deque(work.paths)
        self.workers: list[Worker] = []
        self.least_cut = work.least_cut
        self.expanded = 0

    def unfinished(self) -> Subtrees:
        """The subtrees that are still to be searched."""
        paths = [path for worker in self.workers for path in worker.subtrees()]
        least_cut = min([self.least_cut, *(worker.least_cut for worker in self.workers)])
        return self._work._replace(least_cut=least_cut, paths=[*paths, *self._paths])

    def has_work(self) -> bool:
        """Whether anything is left."""
        return bool(self.workers or self._paths)

    def enter(self, expansion: Expansion, workers: int) -> None:
        """Enter the next subtrees, until there are that many workers."""
        space, bound = self._space, self._work.bound
        for _ in range(min(workers - len(self.workers), len(self._paths))):
            rounded = space.real and not space.weighted
            worker = Worker(space, expansion, bound + ROUNDING if rounded else bound)
            worker.enter(self._paths[0], self._work.effort + self.expanded)
            self.workers.append(worker)
            self._paths.popleft()
            self.account(worker)

    def account(self, worker: Worker) -> int:
        """Account for what a worker has just done, and return how many nodes that was."""
        counters = self._context.counters
        self._space.check()
        self.expanded += (nodes := collect(counters, worker.scratch.tally))
        counters.peak_stored = max(counters.peak_stored, int(worker.progress[PEAK]))
        if worker.outcome == EXHAUSTED:
            self.workers.remove(worker)
            self.least_cut = min(self.least_cut, worker.least_cut)
        elif worker.outcome == FULL:
            self._context.budget.memory.require(2 * worker.size + sum(w.size for w in self.workers))
            worker.grow()
        return nodes

    def split(self, worker: Worker) -> None:
        """Give the end of a worker's part to a new worker, if there is room."""
        room = self._context.budget.memory.affords(3 * worker.size * (len(self.workers) + 1))
        if room and (other := worker.split()):
            self.workers.insert(self.workers.index(worker) + 1, other)


class _ThreadPool:
    """Threads that work through an iteration in rounds, each of a fixed number of nodes.

    A free thread takes the first idle worker, and a worker that outlasts a long job gives the end
    of its part to a new one. The threads thus stay near the front of the depth-first order, so n of
    them reach a solution about n times as soon. Jobs shrink through a round, to end together.
    """

    def __init__(self, pool: ThreadPoolExecutor, context: Context) -> None:
        self._pool = pool
        self._context = context
        self._pace = Pace()
        self._lock = Lock()
        self._busy: set[Worker] = set()
        self._found: Worker | None = None
        self._threads = 1
        self._nodes_left = 0
        self._seconds = 0.0

    def search(self, iteration: _SharedIteration, expansion: Expansion) -> Steps[Worker | None]:
        """The worker that reaches a goal, if any does."""
        while True:
            iteration.enter(expansion, 2 * self._threads)
            self._round(iteration)
            if self._found or not iteration.has_work():
                return self._found
            yield None

    def _round(self, iteration: _SharedIteration) -> None:
        budget = self._context.budget
        before = iteration.expanded
        began = budget.clock.seconds
        self._nodes_left = min(self._context.counters.allowed, self._pace.nodes)
        others = [self._pool.submit(self._work, iteration) for _ in range(self._threads - 1)]
        self._work(iteration)
        for other in others:
            other.result()
        seconds = budget.clock.seconds - began
        self._pace.learn(iteration.expanded - before, seconds)
        self._seconds += seconds
        if self._threads == 1 and self._seconds > _SHARED_AFTER_SECONDS:
            self._threads = budget.cores

    def _work(self, iteration: _SharedIteration) -> None:
        threads, nodes = self._threads, self._pace.nodes
        while True:
            with self._lock:
                worker = next(
                    (worker for worker in iteration.workers if worker not in self._busy), None
                )
                if not worker or self._found:
                    self._nodes_left = 0
                    return
                share = max(
                    self._nodes_left // (2 * threads - 1), nodes // (_SMALLEST_JOB * threads), 1
                )
                quota = min(self._nodes_left, share)
                self._nodes_left -= quota
                self._busy.add(worker)
            worker.advance(quota)
            with self._lock:
                self._nodes_left += quota - iteration.account(worker)
                self._busy.remove(worker)
                if worker.outcome == FOUND:
                    self._found = worker
                was_long = _LONG_JOB * threads * quota >= nodes
                should_split = threads > 1 and (was_long or len(iteration.workers) <= threads)
                if should_split and worker.outcome == PAUSED:
                    iteration.split(worker)
                if worker.outcome == PAUSED and not self._nodes_left:
                    return
