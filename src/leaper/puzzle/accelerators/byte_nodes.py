"""IDA*'s nodes for one empty square, with a byte for each square and their children in a table.

The table has a *transition* for each move that the duplicate automaton allows in each state.
A node's first word is its range of that table, and its squares come last. An expander lists a
block's children, drops those past the bound, and writes the rest.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, no_unrolling, prefetch, u
from leaper.jit.decorators import inlined
from leaper.jit.lanes import lane_numbers, load, store
from leaper.kernels.idastar.expander import Expander, Expansion, NodeBlock, Sizes, Tree
from leaper.puzzle.accelerators import duplicates
from leaper.puzzle.accelerators.duplicates import MoveLists, moves_of
from leaper.puzzle.layout import Cells, Layout

#   a move range     its first transition : 24 | how many : 8
#   a transition     the child's move range : 32 | move number : 16 | target : 8 | source : 8
#   a listed child   its parent's first word : 32 | which transition : 22 | its parent's place : 10
TRANSITION, PARENT, TRANSITION_MASK = 10, 32, 2**22 - 1

MAX_CHILDREN = 1 << TRANSITION
"""The most children that a block has. They are listed at the start of `work`."""


def fit(layout: Layout) -> bool:
    """Whether the puzzle has one empty square, and its moves can be listed in such a table."""
    return layout.gaps == 1 and duplicates.applies(layout)


class NodeFormat(NamedTuple):
    """The `transitions`, and a node's `stride` words, in which the squares begin at `board`."""

    transitions: Array
    stride: int
    board: int


@inlined
def list_children(form: NodeFormat, tree: Tree, block: NodeBlock) -> int:
    """List the block's children, and count them."""
    work = tree.work
    count = 0
    siblings = lane_numbers(load(work, 0, 4)) << TRANSITION
    for node in range(block.low, block.high):
        move_range = tree.words[u(node * form.stride)]
        prefetch(form.transitions, move_range >> 8)
        child = node * form.stride << PARENT | move_range >> 8 << TRANSITION | node - block.low
        # Writing too many is quicker than a loop whose end the processor cannot predict.
        store(work, count, siblings + child)
        if move_range & 255 > 4:
            for k in range(4, move_range & 255, 4):
                no_unrolling()
                store(work, count + k, siblings + (child + (k << TRANSITION)))
        count += move_range & 255
    return count


@inlined
def read_move(form: NodeFormat, tree: Tree, child: int) -> tuple[int, int]:
    """A listed child's transition, and the label that moves."""
    transition = form.transitions[u(child >> TRANSITION & TRANSITION_MASK)]
    squares = 8 * ((child >> PARENT) + form.board)
    return transition, i64(tree.octets[u(squares + (transition & 255))])


@inlined
def write_child(
    form: NodeFormat, tree: Tree, block: NodeBlock, n: int, child: int, transition: int, label: int
) -> int:
    """Write a listed child as the block's `n`th, and return its first word's index."""
    words = tree.words
    new = (block.top + n) * form.stride
    for w in range(0, form.stride, 8):
        no_unrolling()
        store(words, new + w, load(words, (child >> PARENT) + w, 8))
    squares = 8 * (new + form.board)
    tree.octets[u(squares + (transition & 255))] = 0
    tree.octets[u(squares + (transition >> 8 & 255))] = label
    words[u(new)] = transition >> 32
    tree.parents[u(block.top + n)] = block.low + (child & MAX_CHILDREN - 1)
    return new


class ByteNodes:
    """Sets up an expander whose nodes have `own` words between the move range and the squares."""

    def __init__(self, layout: Layout, lists: MoveLists, own: int) -> None:
        firsts, moves, after = lists
        links = layout.graph.links
        sources, targets = moves_of(links)
        self._layout = layout
        self._ranges = firsts[:-1] << 8 | np.diff(firsts)
        packed = self._ranges[after] << 32 | moves << 16 | targets[moves] << 8 | sources[moves]
        cache_lines = -(-(8 + 8 * own + len(links)) // 64)
        self.form = NodeFormat(packed, stride=8 * cache_lines, board=1 + own)

    def expansion(
        self, expander: Expander, work: int, own: Callable[[Cells], Sequence[int]]
    ) -> Expansion:
        """The expansion, in which `own` gives a start's own words."""
        form, layout = self.form, self._layout

        @cache
        def root(start: Any) -> Array:
            words = np.zeros(form.stride, np.int64)
            cells = layout.encode(start)
            words[1 : form.board] = own(cells)
            self._cells(words)[:] = list(cells)
            self._forget(words)
            return words

        def show(words: Array) -> Any:
            return layout.decode(self._cells(words).tobytes())

        sizes = Sizes(words=form.stride, work=work)
        block = MAX_CHILDREN // max(4, *map(len, layout.graph.links))
        return Expansion(expander, sizes, block, root, show, self._forget)

    def _cells(self, words: Array) -> Array:
        return words[self.form.board :].view(np.uint8)[: len(self._layout.squares)]

    def _forget(self, words: Array) -> None:
        words[0] = self._ranges[self._cells(words).argmin()]
