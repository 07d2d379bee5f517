"""One worker's share of an IDA* iteration: its nodes, and how they are split, read and entered."""

from collections.abc import Iterator
from copy import copy
from math import inf
from typing import Any

import numpy as np

from leaper.kernels.algorithms.idastar.blocks import (
    DEPTH,
    EFFORT,
    STOP,
    TOP,
    WAITING,
    search_within,
)
from leaper.kernels.algorithms.idastar.expanders import Expansion, Tree
from leaper.kernels.interface import EXHAUSTED, NEVER, PAUSED, KernelSpace, private, scratch_for
from leaper.kernels.plumbing.bits import Array
from leaper.kernels.plumbing.pacing import first_call
from leaper.runtime.budget import Budget
from leaper.spaces.subtrees import stray

_FIRST_BLOCKS = 32
"""Most searches never need room for more, and room that is not used is not even touched."""


class Worker:
    """A share of one iteration, which one thread works on at a time.

    Its share is a stretch of the depth-first order. That ends with the last node of level
    `_floor`: whatever the levels above have beyond that belongs to other walks.
    """

    def __init__(self, space: KernelSpace, expansion: Expansion, bound: float) -> None:
        self._space, self._expansion, self._bound = space, expansion, bound
        self.scratch, self.place = scratch_for(space), private(EFFORT + 1, np.int64)
        self.tree = self._new_tree(_FIRST_BLOCKS * expansion.block + 2 * space.fanout + 256)
        self._floor = 0
        self._wait(0, 0, 1)
        self.outcome = PAUSED

    @property
    def least_cut(self) -> float:
        """The least f that has passed the bound."""
        cut: float = self.tree.cut[0].item()
        return inf if self._space.infinite(cut) else cut

    @property
    def size(self) -> int:
        """Its bytes."""
        return sum(array.nbytes for array in self.tree) - self.tree.octets.nbytes

    def rehearse(self, budget: Budget) -> None:
        """Have the kernel ready, by running it on no nodes."""
        self._wait(0, 0, 0)
        first_call(budget, search_within, *self._arguments(0))

    def advance(self, quota: int) -> None:
        """Expand up to `quota` nodes."""
        self.outcome = search_within(*self._arguments(quota))

    def grow(self) -> None:
        """Make more room for nodes."""
        self.tree = self._copy(2 * len(self.tree.parents), self.place[TOP])

    def enter(self, path: list[Any], effort: int) -> None:
        """Go down to the subtree that `path` leads to. It may turn out to be cut or skipped."""
        self._words(0)[:] = self._expansion.root(path[0])
        for state in path[1:]:
            if (child := self._child(state)) is None:
                self._require_child(state)
                self.outcome = EXHAUSTED
                break
            self._wait(self._floor + 1, child, child + 1)
        self.scratch.tally[:], self.place[EFFORT] = 0, effort

    def split(self) -> "Worker | None":
        """Hand over the nodes that it would reach last: those waiting on the highest level."""
        cursors, ends, depth = self.tree.cursors, self.tree.ends, self.place[DEPTH]
        level = next((d for d in range(self._floor, depth) if cursors[d] < ends[d]), None)
        if level is None:
            return None
        other = copy(self)
        other.scratch, other.place = scratch_for(self._space), private(EFFORT + 1, np.int64)
        other.tree = self._copy(len(self.tree.parents), ends[level])
        other._wait(level, cursors[level], ends[level])
        other.place[EFFORT] = self.place[EFFORT]
        self.place[WAITING] -= other.place[WAITING]
        self._floor, ends[level] = level, cursors[level]
        return other

    def path(self) -> list[Any]:
        """The path to the goal that it found."""
        return list(map(self._show, self._line(self._front()[0], self.place[DEPTH])))

    def subtrees(self) -> Iterator[list[Any]]:
        """The paths to subtrees that cover what is left of its share, in order.

        What a block has done ahead of the first unfinished node is forgotten, to keep them few.
        """
        tree, (first, depth) = self.tree, self._front()
        lows = self._line(first, depth)
        highs = self._line(tree.ends[self._floor] - 1, self._floor)[:-1]
        highs += tree.ends[self._floor : depth].tolist()
        highs.append(tree.ends[depth] if depth <= self.place[DEPTH] else self.place[TOP])
        lines = [lows]
        for d in range(1, depth + 1):
            # A node between the two edges is covered by its parent, unless that is on an edge.
            nodes = np.arange(lows[d] + 1, highs[d])
            on_edge = np.isin(tree.parents[nodes], (lows[d - 1], highs[d - 1]))
            lines += [self._line(node, d) for node in nodes[on_edge]]
        shown = {node: self._show(node) for node in set().union(*lines)}
        return ([shown[node] for node in line] for line in sorted(lines))

    def _arguments(self, quota: int) -> tuple[Any, ...]:
        expansion, bound = self._expansion, self._space.limit(self._bound)
        shape = expansion.block, self._space.fanout
        return expansion.expander, self.tree, self.scratch, self.place, bound, quota, shape

    def _wait(self, depth: int, low: int, high: int) -> None:
        """Make the nodes from `low` to `high` the floor, and all that is left to do."""
        self._floor, self.tree.cursors[depth], self.tree.ends[depth] = depth, low, high
        self.place[DEPTH], self.place[STOP], self.place[TOP] = depth, low, high
        self.place[WAITING] = high - low

    def _front(self) -> tuple[int, int]:
        """The first node that is not yet expanded, and its depth."""
        depth = int(self.place[DEPTH])
        if self.place[TOP] > self.tree.ends[depth]:
            return int(self.tree.ends[depth]), depth + 1
        return int(self.tree.cursors[depth]), depth

    def _line(self, node: int, depth: int) -> list[int]:
        """The nodes from the root to this one."""
        line = [int(node)]
        for _ in range(depth):
            line.append(int(self.tree.parents[line[-1]]))
        return line[::-1]

    def _child(self, state: Any) -> int | None:
        """Expand the floor's one node, and find its cheapest child with that state."""
        node = self.tree.ends[self._floor] - 1
        self._wait(self._floor, node, node + 1)
        self.place[STOP] = node + 1
        while node + self._space.fanout + 3 > len(self.tree.parents):
            self.grow()
        search_within(*self._arguments(1))
        self._space.check()
        matches = (i for i in range(node + 1, self.place[TOP]) if self._show(i) == state)
        row = self._expansion.rows[1]
        return min(matches, key=lambda i: list(self.tree.costs[i * row :][:row]), default=None)

    def _require_child(self, state: Any) -> None:
        """Make sure that a child is missing only because it was cut or skipped."""
        cut, self._bound = self.tree.cut.copy(), inf
        self._expansion.forget(self._words(self.tree.ends[self._floor] - 1))
        if self._child(state) is None:
            raise stray(state)
        self.tree.cut[:] = cut

    def _words(self, node: int) -> Array:
        stride = self._expansion.rows[0]
        return self.tree.words[node * stride : (node + 1) * stride]

    def _show(self, node: int) -> Any:
        return self._expansion.show(self._words(node))

    def _new_tree(self, length: int) -> Tree:
        real, (words, costs, memo) = self._space.real, self._expansion.rows
        rows = np.empty(length * words, np.int64)
        cut = private(1, np.float64 if real else np.int64)
        cut[0] = inf if real else 2 * NEVER
        return Tree(
            cursors=np.empty(length, np.int64),
            ends=np.empty(length, np.int64),
            parents=np.empty(length, np.int32),
            words=rows,
            costs=np.zeros(length * costs, cut.dtype),
            memo=np.zeros(length * memo, np.int32),
            work=private(self._expansion.work, np.int64),
            cut=cut,
            octets=rows.view(np.uint8),
        )

    def _copy(self, length: int, nodes: int) -> Tree:
        tree = self._new_tree(length)
        for new, old, row in zip(tree, self.tree, (1, 1, 1, *self._expansion.rows), strict=False):
            new[: nodes * row] = old[: nodes * row]
        tree.cut[:] = self.tree.cut
        return tree
