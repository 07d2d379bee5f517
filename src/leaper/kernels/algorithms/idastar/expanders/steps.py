"""One empty square: nodes that keep a byte for each square, and list their children from a table.

A node's first word names its steps, which are the moves that the duplicate automaton allows. Its
squares come last. An expander lists a block's children, drops those past the bound, and writes the
rest.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.algorithms.idastar.duplicates import MoveLists, moves_of
from leaper.kernels.algorithms.idastar.expanders import Expander, Expansion, NodeBlock, Sizes, Tree
from leaper.kernels.plumbing.bits import Array, no_unrolling, prefetch, u
from leaper.kernels.plumbing.jit import inlined
from leaper.kernels.plumbing.lanes import lane_numbers, load, store
from leaper.spaces.puzzle.layout import Layout

#   a node's steps    the first : 32 | how many : 8
#   a step            the child's steps : 32 | move number : 16 | target : 8 | source : 8
#   a listed child    its parent's first word : 32 | step : 22 | its parent's place : 10
STEP, PARENT, STEPS = 10, 32, 2**22 - 1

PLACES = 1 << STEP
"""The most children that a block has. They are listed at the start of `work`."""


class Stepper(NamedTuple):
    """The table of `steps`. A node has `stride` words, and its squares begin at word `board`."""

    steps: Array
    stride: int
    board: int


@inlined
def list_children(stepper: Stepper, tree: Tree, block: NodeBlock) -> int:
    """List the block's children, and count them."""
    work, count = tree.work, 0
    siblings = lane_numbers(load(work, 0, 4)) << STEP
    for node in range(block.low, block.high):
        steps = tree.words[u(node * stepper.stride)]
        prefetch(stepper.steps, steps >> 8)
        child = node * stepper.stride << PARENT | steps >> 8 << STEP | node - block.low
        # Writing too many is quicker than a loop whose end the processor cannot predict.
        store(work, count, siblings + child)
        if steps & 255 > 4:
            for k in range(4, steps & 255, 4):
                no_unrolling()
                store(work, count + k, siblings + (child + (k << STEP)))
        count += steps & 255
    return count


@inlined
def write(
    stepper: Stepper, tree: Tree, block: NodeBlock, n: int, child: int, step: int, label: int
) -> int:
    """Write a listed child as the block's `n`th, and return its first word's index."""
    words, new = tree.words, (block.top + n) * stepper.stride
    for w in range(0, stepper.stride, 8):
        no_unrolling()
        store(words, new + w, load(words, (child >> PARENT) + w, 8))
    squares = 8 * (new + stepper.board)
    tree.octets[u(squares + (step & 255))], tree.octets[u(squares + (step >> 8 & 255))] = 0, label
    words[u(new)] = step >> 32
    tree.parents[u(block.top + n)] = block.low + (child & PLACES - 1)
    return new


class Stepping:
    """Sets up an expander whose nodes have `own` words between their steps and their squares."""

    def __init__(self, layout: Layout, lists: MoveLists, own: int) -> None:
        (firsts, moves, after), links = lists, layout.graph.links
        sources, targets = moves_of(links)
        self._layout, self._heads = layout, firsts[:-1] << 8 | np.diff(firsts)
        self.stepper = Stepper(
            steps=self._heads[after] << 32 | moves << 16 | targets[moves] << 8 | sources[moves],
            stride=-(-(8 + 8 * own + len(links)) // 64) * 8,
            board=1 + own,
        )

    def expansion(self, expander: Expander, work: int, own: Sequence[int] | Array) -> Expansion:
        """The expansion, in which the start's own words are these."""
        stepper, layout = self.stepper, self._layout

        def root(start: Any) -> Array:
            words = np.zeros(stepper.stride, np.int64)
            words[1 : stepper.board], self._cells(words)[:] = own, list(layout.encode(start))
            self._forget(words)
            return words

        def show(words: Array) -> Any:
            return layout.decode(self._cells(words).tobytes())

        sizes = Sizes(words=stepper.stride, work=work)
        block = PLACES // max(4, *map(len, layout.graph.links))
        return Expansion(expander, sizes, block, root, show, self._forget)

    def _cells(self, words: Array) -> Array:
        return words[self.stepper.board :].view(np.uint8)[: len(self._layout.squares)]

    def _forget(self, words: Array) -> None:
        words[0] = self._heads[self._cells(words).argmin()]
