"""Bidirectional search: by layers where moves cost 1, and by cost where they are weighted."""

from typing import Any

import numpy as np

from leaper.jit.bits import Array, u
from leaper.jit.decorators import kernel
from leaper.jit.interface import (
    BOUND,
    EXHAUSTED,
    EXPANDED,
    FULL,
    GENERATED,
    NO_MOVE,
    NODE,
    OTHER,
    PAUSED,
    UNSEEN,
    Domain,
    KernelSpace,
    Scratch,
    scratch_for,
)
from leaper.jit.pacing import Driver, Storage
from leaper.kernels.bfs import TO_MEETING, Breadth
from leaper.kernels.structures.frontier import LENGTH, Heap, frontier_for
from leaper.kernels.structures.reached import Nodes, reached_for
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD, FORWARD


@kernel
def _meet_by_cost(
    domain: Domain,
    reached: tuple[Nodes, Nodes],
    frontiers: tuple[Heap, Heap],
    scratch: Scratch,
    best: Array,
    limit: Any,
    quota: int,
) -> int:
    """Expand up to `quota` nodes. EXHAUSTED means that no meeting can beat `best[0]`."""
    state, out, costs, tally = scratch
    while frontiers[FORWARD].counts[LENGTH] and frontiers[BACKWARD].counts[LENGTH]:
        bound = frontiers[FORWARD].fs[0] + frontiers[BACKWARD].fs[0]
        if best[0] != UNSEEN and bound >= best[0]:
            break
        if bound > limit:
            return BOUND
        side = int(frontiers[BACKWARD].counts[LENGTH] < frontiers[FORWARD].counts[LENGTH])
        frontier, ours, theirs = frontiers[side], reached[side], reached[1 - side]
        if tally[EXPANDED] >= quota:
            return PAUSED
        if not (ours.has_room(len(out)) & frontier.has_room(len(out))):
            return FULL
        _, g, node = frontier.peek()
        frontier.drop()
        if g > ours.costs[u(node)]:
            continue
        ours.load(domain, node, state)
        low, high = domain.moves(state, NO_MOVE, side, out, costs)
        tally[EXPANDED] += 1
        tally[GENERATED] += high - low
        for i in range(low, high):
            move = domain.pick(state, out, i)
            domain.play(state, move)
            key = ours.key_of(domain, state, 0)
            child = ours.locate(domain, state, 0, key, True)
            child_g = g + domain.cost(costs, i)
            if ours.costs[u(child)] == UNSEEN or child_g < ours.costs[u(child)]:
                ours.record(child, child_g, node)
                frontier.push(child_g, child_g, child)
                twin = theirs.locate(domain, state, 0, theirs.key_of(domain, state, 0), False)
                if twin >= 0 and (best[0] == UNSEEN or child_g + theirs.costs[twin] < best[0]):
                    best[0] = child_g + theirs.costs[twin]
                    tally[NODE + side], tally[OTHER - side] = child, twin
            domain.play(state, move)
    return EXHAUSTED


def bidirectional(space: KernelSpace, context: Context) -> Steps[list[Any] | None]:
    """A cheapest path from a start that is not a goal."""
    if not space.weighted:
        return (yield from Breadth(space, context, TO_MEETING).shortest_path())
    storage = Storage(context.budget)
    scratch = scratch_for(space)
    sides = [reached_for(space, storage) for _ in (FORWARD, BACKWARD)]
    frontiers = [
        frontier_for(space, storage, 0, side.add_roots(roots, 0))
        for side, roots in zip(sides, (space.starts, space.goals), strict=True)
    ]
    best: Array = np.full(1, UNSEEN, space.cost_type)
    context.counters.storing(lambda: sum(map(len, sides)))

    def arguments() -> tuple[Any, ...]:
        stores = tuple(side.view for side in sides), tuple(side.queue for side in frontiers)
        return space.domain, *stores, scratch, best, space.limit(context.report_above)

    def make_room() -> None:
        for side, frontier in zip(sides, frontiers, strict=True):
            side.make_room()
            frontier.make_room()

    driver = Driver(_meet_by_cost, arguments, scratch.tally, context, space.check)
    while (yield from driver.run(make_room)) == BOUND:
        bound = sum(each.queue.peek()[0].item() for each in frontiers)
        space.require_small(bound)
        yield bound
    if best[0] == UNSEEN:
        return None
    ours, theirs = map(int, scratch.tally[NODE:])
    return sides[FORWARD].path_to(ours) + sides[BACKWARD].path_to(theirs)[-2::-1]
