"""One empty square: nodes that keep a byte for each square, and list their children from a table.

A node's first word names its steps, which are the moves that the duplicate automaton allows. Its
squares come last. An expander lists a block's children, weeds them out, and writes the rest.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.algorithms.idastar.duplicates import MoveLists, moves_of
from leaper.kernels.algorithms.idastar.expanders import Block, Expander, Expansion, Sizes, Tree
from leaper.kernels.plumbing.bits import Array, u
from leaper.kernels.plumbing.jit import inlined
from leaper.spaces.puzzle.layout import Layout

#   a node's steps    the first : 32 | how many : 8
#   a step            the child's steps : 32 | move number : 16 | target : 8 | source : 8
#   a listed child    its parent's first word : 32 | step : 22 | its place in the block : 10
_STEP, _PARENT, _STEPS = 10, 32, 2**22 - 1

PLACES = 1 << _STEP
"""How many places for children a block has. They are listed at the start of `work`."""


class Stepper(NamedTuple):
    """A node has `stride` words, its squares from word `board`, and `1 << place_bits` places."""

    steps: Array
    stride: int
    board: int
    place_bits: int


@inlined
def list_children(stepper: Stepper, tree: Tree, block: Block) -> int:
    """List the block's children, and count them."""
    work, count, sibling = tree.work, 0, 1 << _STEP | 1
    for node in range(block.low, block.high):
        steps = tree.words[u(node * stepper.stride)]
        place = (node - block.low) << stepper.place_bits
        child = node * stepper.stride << _PARENT | steps >> 8 << _STEP | place
        # Writing too many is quicker than a loop whose end the processor cannot predict.
        for n in range(count, count + (1 << stepper.place_bits), 4):
            work[u(n)], work[u(n + 1)] = child, child + sibling
            work[u(n + 2)], work[u(n + 3)] = child + 2 * sibling, child + 3 * sibling
            child += 4 * sibling
        count += steps & 255
    return count


@inlined
def place_of(child: int) -> int:
    """A listed child's place in the block."""
    return child & (1 << _STEP) - 1


@inlined
def move_to(stepper: Stepper, tree: Tree, child: int) -> tuple[int, int, int]:
    """A listed child's parent's first word, the label that moves, and the move's number."""
    parent, step = child >> _PARENT, stepper.steps[u(child >> _STEP & _STEPS)]
    return parent, tree.octets[u(8 * (parent + stepper.board) + (step & 255))], step >> 16 & 65535


@inlined
def write(stepper: Stepper, tree: Tree, block: Block, n: int) -> int:
    """Make the `n`th listed child a node that is its parent but for the move. Gives its word."""
    words, child, new = tree.words, tree.work[u(n)], (block.top + n) * stepper.stride
    old, step = child >> _PARENT, stepper.steps[u(child >> _STEP & _STEPS)]
    for w in range(0, stepper.stride, 4):  # A plain loop would be vectorised for long rows.
        first, second = words[u(old + w)], words[u(old + w + 1)]
        third, fourth = words[u(old + w + 2)], words[u(old + w + 3)]
        words[u(new + w)], words[u(new + w + 1)] = first, second
        words[u(new + w + 2)], words[u(new + w + 3)] = third, fourth
    label, squares = move_to(stepper, tree, child)[1], 8 * (new + stepper.board)
    tree.octets[u(squares + (step & 255))], tree.octets[u(squares + (step >> 8 & 255))] = 0, label
    words[u(new)] = step >> 32
    tree.parents[u(block.top + n)] = block.low + (place_of(child) >> stepper.place_bits)
    return new


class Stepping:
    """Sets up an expander whose nodes have `own` words between their steps and their squares."""

    def __init__(self, layout: Layout, lists: MoveLists, own: int) -> None:
        (firsts, moves, after), links = lists, layout.graph.links
        sources, targets = moves_of(links)
        self._layout, self._heads = layout, firsts[:-1] << 8 | np.diff(firsts)
        self.stepper = Stepper(
            steps=self._heads[after] << 32 | moves << 16 | targets[moves] << 8 | sources[moves],
            stride=-(-(8 + 8 * own + len(links)) // 32) * 4,
            board=1 + own,
            place_bits=max(2, (max(map(len, links)) - 1).bit_length()),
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

        sizes, block = Sizes(words=stepper.stride, work=work), PLACES >> stepper.place_bits
        return Expansion(expander, sizes, block, root, show, self._forget)

    def _cells(self, words: Array) -> Array:
        return words[self.stepper.board :].view(np.uint8)[: len(self._layout.squares)]

    def _forget(self, words: Array) -> None:
        words[0] = self._heads[self._cells(words).argmin()]
