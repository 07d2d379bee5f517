"""A* and Dijkstra's algorithm on a grid, with buckets in place of a heap (Dial 1969).

Squares leave the queue in order of their bucket of f, and in no order within one. A square whose
cost falls later is simply queued again, so any width of bucket is correct. With no heuristic, and
buckets no wider than the cheapest move, that never happens.
"""

from collections.abc import Sequence
from math import ceil, floor, inf, log2
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import inlined, kernel, methods
from leaper.jit.interface import EXPANDED, FOUND, FULL, GENERATED, NODE, PAUSED, UNSEEN
from leaper.jit.pacing import Storage, collect, prepare
from leaper.journey.accelerators.bucket_queue import (
    RING_BUCKETS,
    Batch,
    BucketHeap,
    BucketRing,
    HeapFrontier,
    RingFrontier,
)
from leaper.journey.compiled.domain import ray_array, weight_array
from leaper.journey.compiled.heuristics import NoEstimate, SquareHeuristic
from leaper.journey.grid import NumberedGrid
from leaper.model.journey import goal_of
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import FORWARD

if TYPE_CHECKING:
    from leaper.family.plan import HeuristicLike
    from leaper.journey.family import JourneyFamily

_BLIND_BATCH, _GUIDED_BATCH = 32, 4
_GUIDED_BUCKETS_A_MOVE = 2
_MOVES_A_SLICE = 2**21
_BELOW_ROUNDING = 1 - 1e-15


@inlined
def _plus(g: Any, cost: Any) -> Any:
    """g + cost. A float always rises, however small the cost, so that paths can be read back."""
    if isinstance(g, float):
        return g + max(cost, g * 2.0**-52)
    return g + cost


@inlined
def _lowered(known: Any, g: Any, legal: bool) -> tuple[Any, bool]:
    """A square's entry after a move has offered it the cost `g`, and whether that was better."""
    if isinstance(g, float):
        better = legal & ((g < known) | (known < 0))
        return g if better else known, better
    # Without its sign, -1 is the largest number. So it loses as an entry, and as an illegal offer.
    offered, old = u(g | (i64(legal) - 1)), u(i64(known))
    return i64(min(offered, old)), offered < old


@methods
class SingleSteps(NamedTuple):
    """The moves of a piece that does not ride. `forward` is 1, or 0 in a search for ways back.

    The last square lies in the margin, and stands for everything above and below the board.
    """

    costs: Array
    rays: Array
    weights: Array
    forward: int

    def relax(self, field: Array, batch: Batch, count: int, improved: Batch) -> int:
        """Lower the costs of the batch's neighbours, and list those that fell.

        It never branches on a cost, since the processor could not predict that.
        """
        costs = self.costs
        outside = u(len(costs) - 1)
        found = 0
        for step in range(len(self.rays)):
            offset, leg, other_leg = self.rays[step, 0], self.rays[step, 1], self.rays[step, 2]
            weight = self.weights[step]
            landing = offset * self.forward
            for i in range(count):
                square = i64(batch.squares[u(i)])
                child = min(u(square + offset), outside)
                legal = costs[child] != 0
                if leg:
                    legal &= costs[min(u(square + leg), outside)] != 0
                    legal &= costs[min(u(square + other_leg), outside)] != 0
                g = _plus(batch.gs[u(i)], weight * costs[child if landing else u(square)])
                field[child], better = _lowered(field[child], g, legal)
                improved.squares[u(found)], improved.gs[u(found)] = child, g
                found += better
        return found


@methods
class Rides(NamedTuple):
    """The moves of a rider. A ride ends at a square whose own ride is at least as cheap."""

    costs: Array
    rays: Array
    weights: Array
    forward: int

    def relax(self, field: Array, batch: Batch, count: int, improved: Batch) -> int:
        costs, rays = self.costs, self.rays
        found = 0
        for i in range(count):
            square, g = i64(batch.squares[u(i)]), batch.gs[u(i)]
            for step in range(len(rays)):
                offset = rays[step, 0]
                weight = self.weights[step]
                child = square + offset
                while 0 <= child < len(costs) and costs[u(child)]:
                    if not (costs[square + rays[step, 1]] and costs[square + rays[step, 2]]):
                        break
                    child_g = _plus(g, weight * costs[u(child if self.forward else square)])
                    known = field[u(child)]
                    if child_g < known or known < 0:
                        field[u(child)] = improved.gs[u(found)] = child_g
                        improved.squares[u(found)] = child
                        found += 1
                    elif known + weight * costs[u(child)] * (1 - self.forward) <= (
                        g if self.forward else child_g
                    ):
                        break
                    if not rays[step, 3]:
                        break
                    child += offset
        return found


@kernel
def _expand_buckets(
    moves: SingleSteps | Rides,
    heuristic: SquareHeuristic,
    queue: BucketRing | BucketHeap,
    field: Array,
    batch: Batch,
    improved: Batch,
    tally: Array,
    width: float,
    target: int,
    limit: float,
    quota: int,
) -> int:
    """Expand up to `quota` squares. FOUND means that no f below the target's cost is left, nor any
    within `limit`. It first queues the `tally[NODE]` squares of `improved`.
    """
    per_cost = 1 / width
    found = tally[NODE]
    expanded = generated = 0
    while True:
        for i in range(found):
            child, g = improved.squares[u(i)], improved.gs[u(i)]
            queue.enqueue((g + heuristic.at_square(child)) * per_cost, g, child)
        bound = queue.least_key() * width * _BELOW_ROUNDING
        best = field[u(target)]
        if bound > limit or 0 <= best <= bound:
            outcome = FOUND
            break
        if expanded == quota or not queue.has_room(len(improved.squares)):
            outcome = PAUSED if expanded == quota else FULL
            break
        count = queue.dequeue(field, batch, min(len(batch.squares), quota - expanded))
        if best >= 0:  # Squares that can at most tie with the best path are dropped.
            taken, count = count, 0
            for i in range(taken):
                square, g = batch.squares[u(i)], batch.gs[u(i)]
                batch.squares[u(count)], batch.gs[u(count)] = square, g
                count += g + heuristic.at_square(square) < best
        found = moves.relax(field, batch, count, improved)
        expanded += count
        generated += found
    tally[EXPANDED], tally[GENERATED], tally[NODE] = expanded, generated, 0
    return outcome


@kernel
def _descend(costs: Array, rays: Array, weights: Array, field: Array, path: Array) -> int:
    """Go on from `path[0]` against the search's moves, until its source or the end of `path`."""
    length = 1
    while length < len(path) and field[u(path[length - 1])] > 0:
        square = i64(path[length - 1])
        cost = field[u(square)]
        step = 0
        parent = square + rays[step, 0]
        while True:
            free = 0 <= parent < len(costs) and costs[u(parent)] != 0
            free = free and costs[square + rays[step, 1]] and costs[square + rays[step, 2]]
            g = field[u(parent)] if free else cost
            if 0 <= g < cost and g + weights[step] * costs[u(square)] <= cost:
                break
            if not (free and rays[step, 3]):
                parent, step = square, step + 1
            parent += rays[step, 0]
        path[length] = parent
        length += 1
    return length


class BucketSearch:
    """A search from some squares, in the grid's units. `field` is -1 where no way is known."""

    def __init__(
        self,
        grid: NumberedGrid,
        sources: Sequence[int],
        context: Context,
        side: int = FORWARD,
        heuristic: SquareHeuristic | None = None,
    ) -> None:
        self._grid = grid
        self._context = context
        storage = Storage(context.budget)
        self._heuristic = heuristic or NoEstimate(0)
        guided = not isinstance(self._heuristic, NoEstimate)
        self.field = storage.zeros(grid.size, np.dtype(grid.sum_typecode))
        for part in storage.chunks(grid.size):
            self.field[part] = UNSEEN
        self.field[sources] = 0
        self._sources = sources
        weights = weight_array(grid)
        g_type = weights.dtype
        arrays = np.asarray(grid.costs), ray_array(grid)[side], weights
        self._moves = (Rides if grid.piece.rides else SingleSteps)(*arrays, int(side == FORWARD))

        fanout = max(1, grid.fanout)
        size = max(1, min(_GUIDED_BATCH if guided else _BLIND_BATCH, 1024 // fanout))
        self._batch = Batch(np.zeros(size, np.int32), np.zeros(size, g_type))
        self._slice = max(1, _MOVES_A_SLICE // fanout)
        room = size * fanout + 1
        self._improved = Batch(np.zeros(room, np.int32), np.zeros(room, g_type))
        self._tally = np.zeros(4, np.int64)

        narrowest = grid.cheapest_move / (_GUIDED_BUCKETS_A_MOVE if guided else 1)
        least = 1 if grid.units.whole else max(grid.dearest_path * 2.0**-900, 2.0**-1000)
        self._width = 2.0 ** floor(log2(max(narrowest, least)))
        # A move can raise f by its own cost and by as much again in the estimate.
        key_range = (1 + guided) * grid.dearest_move / self._width + 2
        key = min(map(self._heuristic.at_square, sources)) / self._width
        self._frontier = (
            RingFrontier(storage, room, g_type, key)
            if key_range < RING_BUCKETS
            else HeapFrontier(storage, room, g_type)
        )

    @property
    def bound(self) -> float:
        """No unfinished path has a lower f. So with no heuristic, all lower costs are final."""
        bound = self._frontier.queue.least_key() * self._width * _BELOW_ROUNDING
        return ceil(bound) if self._grid.units.whole and bound < inf else bound

    def run(self, target: int | None, limit: float) -> Steps[None]:
        """Search until the target's cost is final, or until the bound passes `limit`."""
        counters = self._context.counters
        frontier = self._frontier
        tally = self._tally
        end = self._grid.size - 1 if target is None else target  # Nothing reaches the margin.
        arrays = self.field, self._batch, self._improved, tally

        def arguments(quota: int) -> tuple[Any, ...]:
            search = self._moves, self._heuristic, frontier.queue, *arrays
            return *search, self._width, end, float(min(limit, 1e308)), quota

        prepare(self._context.budget, _expand_buckets, *arguments(0))
        room = len(self._improved.squares)
        for first in range(0, len(self._sources), room):
            sources = self._sources[first : first + room]
            while not frontier.queue.has_room(room):
                frontier.make_room()
            self._improved.squares[: len(sources)] = sources
            tally[NODE] = len(sources)
            _expand_buckets(*arguments(0))
        while True:
            outcome = _expand_buckets(*arguments(min(self._slice, counters.allowed)))
            collect(counters, tally)
            if outcome == FOUND:
                return
            yield self.bound
            yield None
            if outcome == FULL:
                frontier.make_room()

    def path_to(self, target: int) -> Array:
        """The squares of a cheapest path from the source of a forward search."""
        costs, _, weights, _ = self._moves
        arrays = costs, ray_array(self._grid)[1], weights, self.field
        parts = [np.array([target], np.int32)]
        prepare(self._context.budget, _descend, *arrays, parts[0])
        while self.field[last := parts[-1][-1]] > 0:
            part = np.empty(2**14, np.int32)
            part[0] = last
            parts.append(part[1 : _descend(*arrays, part)])
        return np.concatenate(parts)[::-1]


def by_buckets(
    heuristic: "HeuristicLike", family: "JourneyFamily", context: Context
) -> Steps[None]:
    """Solve a journey by A*, or by Dijkstra's algorithm if the heuristic is `none`."""
    grid = family.states.grid
    start, goal = map(grid.number, (family.problem.start, goal_of(family.problem)))
    compiled = family.heuristic(heuristic, context.budget).compiled
    assert compiled
    search = BucketSearch(grid, [start], context, heuristic=compiled())
    context.counters.peak_stored = grid.width * grid.height
    yield from search.run(goal, context.bounds.max_cost)
    total = search.field[goal].item()
    if not 0 <= total <= search.bound:
        yield search.bound
        return
    path = search.path_to(goal)
    yield family.found(total, len(path) - 1, lambda: list(map(grid.square, path.tolist())))
