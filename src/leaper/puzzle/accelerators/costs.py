"""IDA*'s expander for one empty square, under a heuristic that adds up a cost for each piece.

It finds a child's estimate before making the child, and writes out only those within the bound.
"""

from functools import partial
from typing import NamedTuple, TypeGuard

import numpy as np

from leaper.jit.bits import Array, i64, u
from leaper.jit.decorators import methods
from leaper.jit.interface import GENERATED, KernelHeuristic, Scratch
from leaper.kernels.idastar.expander import Expansion, NodeBlock, Recipe, Tree
from leaper.puzzle.accelerators import byte_nodes
from leaper.puzzle.accelerators.byte_nodes import (
    MAX_CHILDREN,
    PARENT,
    ByteNodes,
    NodeFormat,
    list_children,
    read_move,
    write_child,
)
from leaper.puzzle.accelerators.duplicates import learn, moves_of
from leaper.puzzle.compiled.costs import CostHeuristic
from leaper.puzzle.layout import Cells, Layout
from leaper.runtime.context import Steps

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
        kept = 0
        least = u(tree.min_exceeded_f[0] - bound - 1)
        for n in range(count):
            child = work[u(n)]
            transition, label = read_move(form, tree, child)
            h = words[u((child >> PARENT) + _H)] + self.rises[u(transition >> 8 & 0xFFFF00 | label)]
            work[u(kept)], work[u(_TRANSITION + kept)] = child, transition
            work[u(_FOUND + kept)] = h << 8 | label
            over = block.depth + h - bound
            kept += over < 0
            least = min(least, u(over))  # Unsigned, a kept one is large.
        tree.min_exceeded_f[0] = bound + 1 + i64(least)
        for n in range(kept):
            transition, found = work[u(_TRANSITION + n)], work[u(_FOUND + n)]
            new = write_child(form, tree, block, n, work[u(n)], transition, found & 255)
            words[u(new + _H)] = found >> 8
        return block.top + kept


def applies(heuristic: KernelHeuristic, layout: Layout) -> TypeGuard[CostHeuristic]:
    """Whether there is one empty square, and the heuristic adds up a cost for each piece."""
    return isinstance(heuristic, CostHeuristic) and byte_nodes.fit(layout)


def recipe(layout: Layout, heuristic: CostHeuristic, sequences: int) -> Recipe:
    """The expansion that skips the duplicates among so many move sequences."""
    return Recipe(partial(_expansion, layout, heuristic), (sequences,))


def _expansion(layout: Layout, heuristic: CostHeuristic, sequences: int) -> Steps[Expansion]:
    _, lists = yield from learn(layout.graph.links, sequences)
    nodes = ByteNodes(layout, lists, own=1)
    costs = heuristic.costs.reshape(-1, 256)
    sources, targets = moves_of(layout.graph.links)
    rises = np.zeros((len(sources), 256), np.int16)
    rises[:, : len(costs)] = (costs[:, targets] - costs[:, sources]).T
    goal = np.frombuffer(layout.goal.cells + bytes(-len(layout.squares) % 8), np.int64).copy()

    def own_words(cells: Cells) -> list[int]:
        return [costs[list(cells), range(len(cells))].sum()]

    return nodes.expansion(CostExpander(nodes.form, rises.ravel(), goal), _END, own_words)
