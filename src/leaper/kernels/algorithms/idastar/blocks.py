"""A depth-first search within a bound, a block of nodes at a time: the inner loop of IDA*.

The nodes of a block do not depend on each other, so the processor overlaps their work and their
waits for memory. Their children form the next level, which is finished before the next block.
"""

from typing import Any

from leaper.kernels.algorithms.idastar.expanders import Block, Expander, Tree
from leaper.kernels.interface import EXHAUSTED, EXPANDED, FOUND, FULL, PAUSED, Scratch
from leaper.kernels.plumbing.bits import Array, u
from leaper.kernels.plumbing.jit import inlined, kernel

# A walk's `place`: the current depth, where its block stops, the end of the nodes, how many of
# them wait, the most that the path and those have come to, and the effort so far.
DEPTH, STOP, TOP, WAITING, PEAK, EFFORT = range(6)

_SINGLY, _CAUTION = 2**12, 8
"""A block may run ahead of a solution, so the first nodes go singly, and blocks grow slowly."""


@inlined
def _first_goal(expander: Expander, tree: Tree, scratch: Scratch, low: int, high: int) -> int:
    """The first of these nodes that is a goal, or `high`. With no exit, the loop is vectorised."""
    goal = high
    for node in range(low, high):
        goal = min(goal, node if expander.solves(tree, scratch, node) else high)
    return goal


@kernel
def search_within(
    expander: Expander,
    tree: Tree,
    scratch: Scratch,
    place: Array,
    bound: Any,
    quota: int,
    shape: tuple[int, int],
) -> int:
    """Expand up to `quota` nodes. A pause changes neither the blocks nor their order."""
    cursors, ends, (most, fanout) = tree.cursors, tree.ends, shape
    depth, stop, top = place[DEPTH], place[STOP], place[TOP]
    expanded, outcome = 0, PAUSED
    while outcome == PAUSED:
        if cursors[u(depth)] == stop:
            if top > ends[u(depth)]:
                depth += 1
                cursors[u(depth)], ends[u(depth)] = ends[u(depth - 1)], top
            while depth >= 0 and cursors[u(depth)] == ends[u(depth)]:
                depth -= 1
            if depth < 0:
                outcome = EXHAUSTED
                break
            size, effort, top = most, place[EFFORT] + expanded - _SINGLY, ends[u(depth)]
            if effort < most * _CAUTION * (depth + 1):
                size = 1 + max(effort, 0) // (_CAUTION * (depth + 1))
            stop = min(top, cursors[u(depth)] + size)
            goal = _first_goal(expander, tree, scratch, cursors[u(depth)], stop)
            if goal < stop:
                cursors[u(depth)], outcome = goal, FOUND
        low = cursors[u(depth)]
        count = min(stop - low, quota - expanded)
        if outcome == FOUND or count == 0:
            break
        if top + count * fanout + 2 > len(tree.parents):
            outcome = FULL
            break
        block = Block(low, low + count, depth, top)
        top = expander.expand(tree, scratch, block, bound)
        cursors[u(depth)], expanded = block.high, expanded + count
        place[PEAK] = max(place[PEAK], depth + place[WAITING])
        place[WAITING] += top - block.top - count
    place[DEPTH], place[STOP], place[TOP] = depth, stop, top
    place[EFFORT] += expanded
    scratch.tally[EXPANDED] += expanded
    return outcome
