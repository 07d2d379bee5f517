"""One worker's part of an IDA* iteration: a depth-first search, a block of nodes at a time.

The nodes of a block do not depend on each other, so the processor overlaps their work and their
waits for memory. Their children form the next level, which is finished before the next block.
"""

from collections.abc import Iterator
from copy import copy
from math import inf
from typing import Any

import numpy as np

from leaper.jit.bits import Array, u
from leaper.jit.decorators import kernel
from leaper.jit.interface import (
    EXHAUSTED,
    EXPANDED,
    FOUND,
    FULL,
    NEVER,
    PAUSED,
    KernelSpace,
    Scratch,
    private,
    scratch_for,
)
from leaper.jit.pacing import prepare
from leaper.kernels.idastar.expander import (
    MOST_LANES,
    Expander,
    Expansion,
    NodeBlock,
    Tree,
    aligned,
)
from leaper.runtime.budget import Budget
from leaper.runtime.subtrees import stray

# A worker's `progress`: the current depth, where its block stops, the end of the nodes, how many
# of them wait, the most that have waited together with the path, and the nodes expanded so far.
DEPTH, STOP, TOP, WAITING, PEAK, EFFORT = range(6)

_SINGLY, _GROWTH = 2**12, 8
"""A block may hold nodes that come after a solution. So the first `_SINGLY` nodes are expanded
one at a time, and then all levels' blocks together stay within 1 / `_GROWTH` of the work done."""

_FIRST_BLOCKS = 32
"""Most searches never need room for more, and room that is not used is not even touched."""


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


class Worker:
    """A depth-first search of part of one iteration, which one thread runs at a time.

    Its part is a stretch of the depth-first order, which ends with the subtree of the last node at
    `_root_depth`. Any later nodes at shallower depths belong to other workers.
    """

    def __init__(self, space: KernelSpace, expansion: Expansion, bound: float) -> None:
        self._space = space
        self._expansion = expansion
        self._bound = space.limit(bound)
        self.scratch = scratch_for(space)
        self.progress = private(EFFORT + 1, np.int64)
        self.tree = self._new_tree(_FIRST_BLOCKS * expansion.block + 2 * space.fanout + 256)
        self._root_depth = 0
        self._set_roots(0, 0, 1)
        self.outcome = PAUSED

    @property
    def least_cut(self) -> float:
        """The least f that has passed the bound."""
        cut: float = self.tree.min_exceeded_f[0].item()
        return inf if self._space.infinite(cut) else cut

    @property
    def size(self) -> int:
        """The bytes that its arrays take."""
        return sum(array.nbytes for array in self.tree) - self.tree.octets.nbytes

    def load_kernel(self, budget: Budget) -> None:
        """Compile or load the kernel, with the clock stopped."""
        prepare(budget, search_within, *self._arguments(0))

    def advance(self, quota: int) -> None:
        """Expand up to `quota` nodes."""
        self.outcome = search_within(*self._arguments(quota))

    def grow(self) -> None:
        """Make more room for nodes."""
        self.tree = self._copy(2 * len(self.tree.parents), self.progress[TOP])

    def enter(self, path: list[Any], effort: int) -> None:
        """Go down to the subtree that `path` leads to. It may turn out to be cut or skipped."""
        self._words(0)[:] = self._expansion.root(path[0])
        for state in path[1:]:
            if (child := self._child(state)) is None:
                self._require_child(state)
                self.outcome = EXHAUSTED
                break
            self._set_roots(self._root_depth + 1, child, child + 1)
        self.scratch.tally[:] = 0
        self.progress[EFFORT] = effort

    def split(self) -> "Worker | None":
        """Hand over the nodes that it would reach last: those waiting at the shallowest depth."""
        cursors = self.tree.cursors
        ends = self.tree.ends
        depth = self.progress[DEPTH]
        level = next((d for d in range(self._root_depth, depth) if cursors[d] < ends[d]), None)
        if level is None:
            return None
        other = copy(self)
        other.scratch = scratch_for(self._space)
        other.progress = private(EFFORT + 1, np.int64)
        other.tree = self._copy(len(self.tree.parents), ends[level])
        other._set_roots(level, cursors[level], ends[level])
        other.progress[EFFORT] = self.progress[EFFORT]
        self.progress[WAITING] -= other.progress[WAITING]
        self._root_depth = level
        ends[level] = cursors[level]
        return other

    def path(self) -> list[Any]:
        """The path to the goal that it found."""
        return list(
            map(self._show, self._ancestry(self._first_unexpanded()[0], self.progress[DEPTH]))
        )

    def subtrees(self) -> Iterator[list[Any]]:
        """The paths to subtrees that cover what is left of its part, in order.

        What a block has done ahead of the first unfinished node is forgotten, to keep them few.
        """
        tree = self.tree
        first, depth = self._first_unexpanded()
        lows = self._ancestry(first, depth)
        highs = self._ancestry(tree.ends[self._root_depth] - 1, self._root_depth)[:-1]
        highs += tree.ends[self._root_depth : depth].tolist()
        highs.append(tree.ends[depth] if depth <= self.progress[DEPTH] else self.progress[TOP])
        lines = [lows]
        for d in range(1, depth + 1):
            # A node between `lows` and `highs` is covered by its parent, unless that is in either.
            nodes = np.arange(lows[d] + 1, highs[d])
            on_edge = np.isin(tree.parents[nodes], (lows[d - 1], highs[d - 1]))
            lines += [self._ancestry(node, d) for node in nodes[on_edge]]
        shown = {node: self._show(node) for node in set().union(*lines)}
        return ([shown[node] for node in line] for line in sorted(lines))

    def _arguments(self, quota: int) -> tuple[Any, ...]:
        expansion, bound = self._expansion, self._bound
        shape = expansion.block, self._space.fanout
        return expansion.expander, self.tree, self.scratch, self.progress, bound, quota, shape

    def _set_roots(self, depth: int, low: int, high: int) -> None:
        """Make the subtrees of the nodes from `low` to `high` all that is left to do."""
        self._root_depth = self.progress[DEPTH] = depth
        self.tree.cursors[depth] = self.progress[STOP] = low
        self.tree.ends[depth] = self.progress[TOP] = high
        self.progress[WAITING] = high - low

    def _first_unexpanded(self) -> tuple[int, int]:
        """The first node that is not yet expanded, and its depth."""
        depth = int(self.progress[DEPTH])
        if self.progress[TOP] > self.tree.ends[depth]:
            return int(self.tree.ends[depth]), depth + 1
        return int(self.tree.cursors[depth]), depth

    def _ancestry(self, node: int, depth: int) -> list[int]:
        """The nodes from the root to this one."""
        line = [int(node)]
        for _ in range(depth):
            line.append(int(self.tree.parents[line[-1]]))
        return line[::-1]

    def _child(self, state: Any) -> int | None:
        """Expand the one node at the root depth, and find its cheapest child with that state."""
        node = self.tree.ends[self._root_depth] - 1
        self._set_roots(self._root_depth, node, node + 1)
        self.progress[STOP] = node + 1
        while node + self._space.fanout + 1 + MOST_LANES > len(self.tree.parents):
            self.grow()
        search_within(*self._arguments(1))
        self._space.check()
        matches = (i for i in range(node + 1, self.progress[TOP]) if self._show(i) == state)
        row = self._expansion.sizes.costs
        return min(matches, key=lambda i: list(self.tree.costs[i * row :][:row]), default=None)

    def _require_child(self, state: Any) -> None:
        """Make sure that a child is missing only because it was cut or skipped.

        The path may come from a search that skips other moves, or has another heuristic. So the
        node is expanded again with no history, and a bound that even an infinite f is within.
        """
        cut = self.tree.min_exceeded_f.copy()
        self._bound = inf if self._space.real else 3 * NEVER
        self._expansion.forget(self._words(self.tree.ends[self._root_depth] - 1))
        if self._child(state) is None:
            raise stray(state)
        self.tree.min_exceeded_f[:] = cut

    def _words(self, node: int) -> Array:
        words: Array = self._by_node(self.tree)[node]
        return words

    def _by_node(self, tree: Tree) -> Array:
        """A view of the tree's words with a row for each node."""
        order: Any = "C" if self._expansion.columns is None else "F"
        return tree.words.reshape(len(tree.parents), -1, order=order)

    def _show(self, node: int) -> Any:
        return self._expansion.show(self._words(node))

    def _new_tree(self, length: int) -> Tree:
        real, sizes, columns = self._space.real, self._expansion.sizes, self._expansion.columns
        words = aligned(length * sizes.words, np.int64 if columns is None else columns)
        cut = private(1, np.float64 if real else np.int64)
        cut[0] = inf if real else 2 * NEVER
        return Tree(
            cursors=np.empty(length, np.int64),
            ends=np.empty(length, np.int64),
            parents=np.empty(length, np.int32),
            words=words,
            costs=np.zeros(length * sizes.costs, cut.dtype),
            memo=np.zeros(length * sizes.memo, np.int32),
            work=aligned(sizes.work, words.dtype),
            listed=aligned(sizes.listed, np.uint8),
            min_exceeded_f=cut,
            octets=words.view(np.uint8),
        )

    def _copy(self, length: int, nodes: int) -> Tree:
        tree = self._new_tree(length)
        sizes = self._expansion.sizes
        rows = {"cursors": 1, "ends": 1, "parents": 1, "costs": sizes.costs, "memo": sizes.memo}
        for name, row in rows.items():
            getattr(tree, name)[: nodes * row] = getattr(self.tree, name)[: nodes * row]
        self._by_node(tree)[:nodes] = self._by_node(self.tree)[:nodes]
        tree.min_exceeded_f[:] = self.tree.min_exceeded_f
        return tree
