"""A* search."""

from typing import Any

import numpy as np

from leaper.jit.bits import Array, u
from leaper.jit.decorators import kernel
from leaper.jit.interface import (
    BOUND,
    EXHAUSTED,
    EXPANDED,
    FOUND,
    FULL,
    GENERATED,
    NO_MOVE,
    NODE,
    PAUSED,
    UNSEEN,
    Domain,
    KernelHeuristic,
    KernelSpace,
    Scratch,
    scratch_for,
)
from leaper.jit.pacing import Driver, Storage
from leaper.kernels.structures.frontier import LENGTH, Heap, frontier_for
from leaper.kernels.structures.reached import Nodes, reached_for
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import FORWARD


@kernel
def _expand_best(
    domain: Domain,
    heuristic: KernelHeuristic,
    reached: Nodes,
    frontier: Heap,
    scratch: Scratch,
    keys: Array,
    memo: Array,
    limit: Any,
    quota: int,
) -> int:
    """Expand up to `quota` nodes, and none whose f is above `limit`."""
    state, out, costs, tally = scratch
    while frontier.counts[LENGTH]:
        f, g, node = frontier.peek()
        if g > reached.costs[u(node)]:
            frontier.drop()
            continue
        if f > limit or f == np.inf:
            return BOUND
        reached.load(domain, node, state)
        if domain.is_goal(state):
            tally[NODE] = node
            return FOUND
        if tally[EXPANDED] >= quota:
            return PAUSED
        if not (reached.has_room(len(out)) & frontier.has_room(len(out))):
            return FULL
        frontier.drop()
        low, high = domain.moves(state, NO_MOVE, FORWARD, out, costs)
        tally[EXPANDED] += 1
        tally[GENERATED] += high - low
        for i in range(low, high):
            move = domain.pick(state, out, i)
            domain.play(state, move)
            keys[u(i - low)] = reached.key_of(domain, state, 0)
            domain.play(state, move)
        h = heuristic.begin(domain, state, memo)  # The slots that `key_of` prefetched arrive.
        for i in range(low, high):
            move = domain.pick(state, out, i)
            domain.play(state, move)
            child = reached.locate(domain, state, 0, keys[u(i - low)], True)
            domain.play(state, move)
            child_g = g + domain.cost(costs, i)
            known = reached.costs[u(child)]
            if known == UNSEEN or child_g < known:
                reached.record(child, child_g, node)
                child_h = heuristic.after(domain, state, move, h, memo, 0, heuristic.memo_size())
                frontier.push(child_g + child_h, child_g, child)
    return EXHAUSTED


class BestFirst:
    """A best-first search in progress. `h` is the least of the starts' estimates."""

    def __init__(
        self, space: KernelSpace, context: Context, heuristic: KernelHeuristic, h: float
    ) -> None:
        self._space = space
        self._context = context
        self._heuristic = heuristic
        self._scratch = scratch_for(space)
        storage = Storage(context.budget)
        self.reached = reached_for(space, storage)
        roots = self.reached.add_roots(space.starts, 0)
        self._frontier = frontier_for(space, storage, space.limit(h), roots)
        self._keys = np.zeros_like(self._scratch.out)
        self._memo = np.zeros(2 * heuristic.memo_size(), np.int32)
        context.counters.storing(self.reached.__len__)

    def cheapest_path(self) -> Steps[list[Any] | None]:
        """The path to a goal, or `None` if there is none."""
        space = self._space
        driver = self._driver()
        while (status := (yield from driver.run(self._make_room))) != EXHAUSTED:
            f, g, _ = self._frontier.queue.peek()
            space.require_small(g)
            if space.infinite(f):
                break
            if status == FOUND:
                return self.reached.path_to(int(self._scratch.tally[NODE]))
            yield f.item()
        return None

    def nodes_by_cost(self) -> Steps[tuple[Array, Array]]:
        """The nodes within `max_cost`, cheapest first, and their costs: Dijkstra's algorithm.

        The space must have no goal, and the heuristic must be 0.
        """
        self._context.report_above = max_cost = self._context.bounds.max_cost
        yield from self._driver().run(self._make_room)
        costs = self.reached.view.costs[: len(self.reached)]
        nodes = np.argsort(costs, kind="stable")[: np.sum(costs <= self._space.limit(max_cost))]
        self._space.require_small(costs[nodes[-1]])
        return nodes, costs[nodes]

    def _driver(self) -> Driver:
        tally = self._scratch.tally
        return Driver(_expand_best, self._arguments, tally, self._context, self._space.check)

    def _arguments(self) -> tuple[Any, ...]:
        structures = self.reached.view, self._frontier.queue, self._scratch, self._keys, self._memo
        return (
            self._space.domain,
            self._heuristic,
            *structures,
            self._space.limit(self._context.report_above),
        )

    def _make_room(self) -> None:
        self.reached.make_room()
        self._frontier.make_room()


def astar(
    space: KernelSpace, context: Context, heuristic: KernelHeuristic, h: float
) -> Steps[list[Any] | None]:
    """A cheapest path. `h` is the least of the starts' estimates."""
    return BestFirst(space, context, heuristic, h).cheapest_path()
