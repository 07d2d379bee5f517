"""One empty square and a cost table: only the children within the bound are written out."""

from typing import NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import methods
from leaper.jit.interface import GENERATED, Scratch
from leaper.kernels.idastar.expander import Expansion, NodeBlock, Tree
from leaper.puzzle.accelerators.byte_nodes import (
    MAX_CHILDREN,
    PARENT,
    ByteNodes,
    NodeFormat,
    list_children,
    read_move,
    write_child,
)
from leaper.puzzle.accelerators.duplicates import MoveLists, moves_of
from leaper.puzzle.layout import Cells, Layout

_H = 1

# After the listed children, `work` has their transitions, and then `h << 8 | the label that moves`.
_TRANSITION, _FOUND, _END = (n * (MAX_CHILDREN + 8) for n in (1, 2, 3))


@methods
class CostExpander(NamedTuple):
    """`rises[move number << 8 | label]` is what a move adds to h, which is a node's own word."""

    form: NodeFormat
    rises: Array
    goal: Array

    def first_goal(self, tree: Tree, scratch: Scratch, low: int, high: int) -> int:
        for node in range(low, high):
            row = node * self.form.stride
            found = tree.words[u(row + _H)] == 0
            for w in range(len(self.goal) if found else 0):
                found &= tree.words[u(row + self.form.board + w)] == self.goal[u(w)]
            if found:
                return node
        return high

    def expand(self, tree: Tree, scratch: Scratch, block: NodeBlock, bound: int) -> int:
        form, words, work = self.form, tree.words, tree.work
        count = list_children(form, tree, block)
        scratch.tally[GENERATED] += count
        kept, least = 0, u(tree.min_exceeded_f[0] - bound - 1)
        for n in range(count):
            child = work[u(n)]
            transition, label = read_move(form, tree, child)
            h = words[u((child >> PARENT) + _H)] + self.rises[u(transition >> 8 & 0xFFFF00 | label)]
            work[u(kept)], work[u(_TRANSITION + kept)] = child, transition
            work[u(_FOUND + kept)] = h << 8 | label
            over = block.depth + h - bound
            kept, least = kept + (over < 0), min(least, u(over))  # Unsigned, a kept one is large.
        tree.min_exceeded_f[0] = bound + 1 + i64(least)
        for n in range(kept):
            transition, found = work[u(_TRANSITION + n)], work[u(_FOUND + n)]
            new = write_child(form, tree, block, n, work[u(n)], transition, found & 255)
            words[u(new + _H)] = found >> 8
        return block.top + kept


def by_costs(layout: Layout, start: Cells, costs: Array, lists: MoveLists) -> Expansion:
    """The expansion under `costs[label, square]`, which are 0 in the goal."""
    nodes = ByteNodes(layout, lists, own=1)
    sources, targets = moves_of(layout.graph.links)
    rises = np.zeros((len(sources), 256), np.int16)
    rises[:, : len(costs)] = (costs[:, targets] - costs[:, sources]).T
    goal = np.frombuffer(layout.goal.cells + bytes(-len(start) % 8), np.int64).copy()
    expander = CostExpander(nodes.form, rises.ravel(), goal)
    return nodes.expansion(expander, _END, [costs[list(start), range(len(start))].sum()])
