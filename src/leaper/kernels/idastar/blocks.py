"""A depth-first search within a bound, a block of nodes at a time: the inner loop of IDA*.

The nodes of a block do not depend on each other, so the processor overlaps their work and their
waits for memory. Their children form the next level, which is finished before the next block.
"""

from typing import Any

from leaper.jit.bits import Array, u
from leaper.jit.decorators import kernel
from leaper.jit.interface import EXHAUSTED, EXPANDED, FOUND, FULL, PAUSED, Scratch
from leaper.kernels.idastar.expander import MOST_LANES, Expander, NodeBlock, Tree

# A worker's `progress`: the current depth, where its block stops, the end of the nodes, how many
# of them wait, the most that have waited together with the path, and the nodes expanded so far.
DEPTH, STOP, TOP, WAITING, PEAK, EFFORT = range(6)

_SINGLY, _GROWTH = 2**12, 8
"""A block may hold nodes that come after a solution. So the first `_SINGLY` nodes are expanded
one at a time, and then all levels' blocks together stay within 1 / `_GROWTH` of the work done."""


@kernel
def search_within(
    expander: Expander,
    tree: Tree,
    scratch: Scratch,
    progress: Array,
    bound: Any,
    quota: int,
    shape: tuple[int, int],
) -> int:
    """Expand up to `quota` nodes. A pause changes neither the blocks nor their order."""
    cursors, ends = tree.cursors, tree.ends
    most, fanout = shape
    depth, stop, top = progress[DEPTH], progress[STOP], progress[TOP]
    expanded = 0
    outcome = PAUSED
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
            top = ends[u(depth)]
            effort = progress[EFFORT] + expanded - _SINGLY
            size = most
            if effort < most * _GROWTH * (depth + 1):
                size = 1 + max(effort, 0) // (_GROWTH * (depth + 1))
            stop = min(top, cursors[u(depth)] + size)
            goal = expander.first_goal(tree, scratch, cursors[u(depth)], stop)
            if goal < stop:
                cursors[u(depth)] = goal
                outcome = FOUND
        low = cursors[u(depth)]
        count = min(stop - low, quota - expanded)
        if outcome == FOUND or count == 0:
            break
        if top + count * fanout + MOST_LANES > len(tree.parents):
            outcome = FULL
            break
        block = NodeBlock(low, low + count, depth, top)
        top = expander.expand(tree, scratch, block, bound)
        cursors[u(depth)] = block.high
        expanded += count
        progress[PEAK] = max(progress[PEAK], depth + progress[WAITING])
        progress[WAITING] += top - block.top - count
    progress[DEPTH], progress[STOP], progress[TOP] = depth, stop, top
    progress[EFFORT] += expanded
    scratch.tally[EXPANDED] += expanded
    return outcome
