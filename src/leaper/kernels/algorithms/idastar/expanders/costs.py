"""One empty square and a cost table: only the children within the bound are written out."""

from typing import NamedTuple

import numpy as np

from leaper.kernels.algorithms.idastar.duplicates import MoveLists, moves_of
from leaper.kernels.algorithms.idastar.expanders import Expansion, NodeBlock, Tree, steps
from leaper.kernels.interface import GENERATED, Scratch
from leaper.kernels.plumbing.bits import Array, i64, u
from leaper.kernels.plumbing.jit import methods
from leaper.spaces.puzzle.layout import Cells, Layout

_H = 1

# After the listed children, `work` has their steps, and then `h << 8 | the label that moves`.
_STEP, _FOUND, _END = (n * (steps.PLACES + 8) for n in (1, 2, 3))


@methods
class CostExpander(NamedTuple):
    """`rises[move number << 8 | label]` is what a move adds to h, which is a node's own word."""

    stepper: steps.Stepper
    rises: Array
    goal: Array

    def first_goal(self, tree: Tree, scratch: Scratch, low: int, high: int) -> int:
        for node in range(low, high):
            row = node * self.stepper.stride
            found = tree.words[u(row + _H)] == 0
            for w in range(len(self.goal) if found else 0):
                found &= tree.words[u(row + self.stepper.board + w)] == self.goal[u(w)]
            if found:
                return node
        return high

    def expand(self, tree: Tree, scratch: Scratch, block: NodeBlock, bound: int) -> int:
        stepper, words, work = self.stepper, tree.words, tree.work
        count = steps.list_children(stepper, tree, block)
        scratch.tally[GENERATED] += count
        kept, least = 0, u(tree.cut[0] - bound - 1)
        for n in range(count):
            child = work[u(n)]
            parent, step = (
                child >> steps.PARENT,
                stepper.steps[u(child >> steps.STEP & steps.STEPS)],
            )
            label = i64(tree.octets[u(8 * (parent + stepper.board) + (step & 255))])
            h = words[u(parent + _H)] + self.rises[u(step >> 8 & 0xFFFF00 | label)]
            work[u(kept)], work[u(_STEP + kept)], work[u(_FOUND + kept)] = (
                child,
                step,
                h << 8 | label,
            )
            over = block.depth + h - bound
            kept, least = kept + (over < 0), min(least, u(over))  # Unsigned, a kept one is large.
        tree.cut[0] = bound + 1 + i64(least)
        for n in range(kept):
            step, found = work[u(_STEP + n)], work[u(_FOUND + n)]
            words[u(steps.write(stepper, tree, block, n, work[u(n)], step, found & 255) + _H)] = (
                found >> 8
            )
        return block.top + kept


def by_costs(layout: Layout, start: Cells, costs: Array, lists: MoveLists) -> Expansion:
    """The expansion under `costs[label, square]`, which are 0 in the goal."""
    stepping = steps.Stepping(layout, lists, own=1)
    sources, targets = moves_of(layout.graph.links)
    rises = np.zeros((len(sources), 256), np.int16)
    rises[:, : len(costs)] = (costs[:, targets] - costs[:, sources]).T
    goal = np.frombuffer(layout.goal.cells + bytes(-len(start) % 8), np.int64).copy()
    expander = CostExpander(stepping.stepper, rises.ravel(), goal)
    return stepping.expansion(expander, _END, [costs[list(start), range(len(start))].sum()])
