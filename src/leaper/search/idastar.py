"""Iterative-deepening A*."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from math import inf
from typing import Generic

from leaper.model.numbers import require_no_overflow
from leaper.model.trace import Trace
from leaper.runtime.context import Context, Steps
from leaper.runtime.counters import Counters
from leaper.runtime.subtrees import ROUNDING, RemainingWork, Subtrees, next_bound, stray
from leaper.search.bookkeeping import tracing
from leaper.search.space import PlainHeuristic, S, Space, total

Node = tuple[S, int, float, float]
"""A state with its depth, g and h."""


def idastar(
    space: Space[S],
    context: Context,
    heuristic: PlainHeuristic[S],
    remaining: RemainingWork | None = None,
) -> Steps[list[S] | None]:
    """Find a cheapest path, provided that the heuristic never exceeds the true remaining cost.

    It searches depth first, cuts every node whose f = g + h passes a bound, and starts again with
    the least f that was cut. Only the current path is stored, so it meets states again and again,
    and on a graph with cycles it cannot tell that there is no solution.

    `remaining` lets a checkpoint or a cluster take over the subtrees that are still to be searched,
    or hand some in. Otherwise the only subtrees are those of the starts.
    """
    remaining = remaining or RemainingWork()
    counters = context.counters
    starts = [[remaining.show(start)] for start in space.starts]
    h = min(total(0, heuristic.of(start)) for start in space.starts)
    work = remaining.given or Subtrees(next_bound(space, h), inf, starts)
    while work.bound < inf:
        iteration = _Iteration(space, heuristic, remaining, work)
        before = counters.expanded
        remaining.read = iteration.unfinished
        yield work.bound
        if trace := tracing(context, iteration.waiting, heuristic, stack=True):
            trace.add("bound", None, work.bound)
        while iteration.enter_next(trace):
            if path := (yield from iteration.search(counters)):
                return path
        if remaining.last:
            break
        if iteration.least_cut == inf:
            require_no_overflow(work.bound)
        effort = work.effort + counters.expanded - before
        work = Subtrees(next_bound(space, iteration.least_cut), inf, starts, effort)
    return None


class _Iteration(Generic[S]):
    """One depth-first search within a bound.

    `_stack` has the nodes still to try, the next one last, and `_path` leads to the current node.
    `least_cut` is the least f so far that passed the bound.
    """

    def __init__(
        self,
        space: Space[S],
        heuristic: PlainHeuristic[S],
        remaining: RemainingWork,
        work: Subtrees,
    ) -> None:
        self.least_cut = work.least_cut
        self._space = space
        self._heuristic = heuristic
        self._show = remaining.show
        self._work = work
        self._subtrees = deque(work.paths)
        self._starts = {remaining.show(start): start for start in space.starts}
        self._slack = 0 if space.weighted else ROUNDING
        self._path: list[S] = []
        self._stack: list[Node[S]] = []

    def search(self, counters: Counters) -> Steps[list[S] | None]:
        """Search the subtree on the stack for a path to a goal within the bound."""
        space = self._space
        path, stack = self._path, self._stack
        trace = counters.trace
        edges = space.edges()
        after = self._heuristic.after
        bound = self._work.bound
        while stack:
            state, depth, g, h = stack[-1]
            path[depth:] = [state]
            if space.is_goal(state):
                if trace:  # The goal is still on top of the stack.
                    trace.waiting = lambda side: islice(self.waiting(side), 1, None)
                return path
            while not counters.may_expand(state):
                yield None
            stack.pop()
            if len(path) + len(stack) > counters.peak_stored:
                counters.peak_stored = len(path) + len(stack)
            # Never undo the last move. With weights, a cheap cycle of any length is ruled out too.
            forbidden = path if space.weighted else path[-2:]
            children = []
            for child, cost in edges(state):
                if child in forbidden:
                    continue
                counters.generated += 1
                if trace:
                    trace.generate(child, cost)
                child_g, child_h = g + cost, after(h, state, child)
                f = total(child_g, child_h)
                if f <= bound or f - bound <= self._slack:
                    children.append((child, depth + 1, child_g, child_h))
                    continue
                if f < self.least_cut:
                    self.least_cut = f
                if trace:
                    trace.defer("cut", child, child_g)
            stack += reversed(children)
            if trace:
                trace.add("expand", state, g)
        return None

    def enter_next(self, trace: Trace | None) -> bool:
        """Put the next subtree's root on the stack, unless it is cut. False if there is none."""
        if not self._subtrees:
            return False
        self._path, g = self._follow(self._subtrees.popleft())
        h = self._heuristic.of(self._path[-1])
        if (f := total(g, h)) - self._work.bound <= self._slack:
            self._stack.append((self._path[-1], len(self._path) - 1, g, h))
        else:
            self.least_cut = min(self.least_cut, f)
            if trace:
                trace.add("cut", self._path[-1], g)
        return True

    def waiting(self, side: int) -> Iterator[S]:
        """For a trace: the states on the stack from its top, and then the subtrees' roots."""
        yield from (state for state, _, _, _ in reversed(self._stack))
        yield from (self._follow(shown)[0][-1] for shown in self._subtrees)

    def unfinished(self) -> Subtrees:
        """The subtrees that are still to be searched within this bound."""
        above = list(map(self._show, self._path))
        paths = [[*above[:depth], self._show(state)] for state, depth, _, _ in self._stack[::-1]]
        return self._work._replace(least_cut=self.least_cut, paths=[*paths, *self._subtrees])

    def _follow(self, shown: list[object]) -> tuple[list[S], float]:
        """The path whose states users see as `shown`, in the search's own states, and its cost."""
        if shown[0] not in self._starts:
            raise stray(shown[0])
        path = [self._starts[shown[0]]]
        edges = self._space.edges()
        g: float = 0
        for wanted in shown[1:]:
            ways = [edge for edge in edges(path[-1]) if self._show(edge[0]) == wanted]
            if not ways:
                raise stray(wanted)
            child, cost = min(ways, key=lambda edge: edge[1])
            path.append(child)
            g += cost
        return path, g
