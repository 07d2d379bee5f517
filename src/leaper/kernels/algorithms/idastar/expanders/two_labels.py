"""One empty square, two labels and a cost table: the children within the bound as one mask.

A state has two bits for each square, one for each label, so a set bit is a piece. With one empty
square it is also a move, and a table can say which bits a node can afford to move.
"""

from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.algorithms.idastar.duplicates import Transitions, moves_of
from leaper.kernels.algorithms.idastar.expanders import Block, Expansion, Tree
from leaper.kernels.interface import GENERATED, Scratch
from leaper.kernels.plumbing.bits import Array, popcount, signed, u
from leaper.kernels.plumbing.jit import inlined, methods
from leaper.spaces.puzzle.layout import Cells, Layout

# A node is two words:   -f : 32 | situation : 32   and the state. A situation stands for the empty
# square and the history, and is where their row of `situations` begins. That has the bits whose
# move raises f by at most 0, 1 and 2, which is all that may move; and then
#   how many moves there are : 16 | where their effects begin : 48
_LOW = 2**32 - 1
_ANY, _EFFECTS, _ROW, _MOVES = 2, 3, 4, 48

_BLOCK = 512


@inlined
def _affordable(self: Any, tree: Tree, node: int, bound: int) -> int:
    """The bits whose move keeps f within the bound."""
    head = tree.words[u(2 * node)]
    slack = min(bound + (head >> 32), _ANY)
    return int(tree.words[u(2 * node + 1)] & self.situations[u((head & _LOW) + slack)])


@inlined
def _note_cuts(self: Any, tree: Tree, block: Block, bound: int) -> None:
    for node in range(block.low, block.high):
        kept = _affordable(self, tree, node, bound)
        if kept != _affordable(self, tree, node, bound + 2):
            near = self.two_colours or kept != _affordable(self, tree, node, bound + 1)
            tree.cut[0] = min(tree.cut[0], bound + (1 if near else 2))


@inlined
def _write_children(self: Any, tree: Tree, end: int) -> None:
    words, queue, situations, i = tree.words, tree.work, self.situations, 0
    while i < end:
        bits, places = queue[u(i)], queue[u(i + 1)]
        node, child, rest = places >> 32, places & _LOW, bits & (bits - 1)
        queue[u(end)], queue[u(end + 1)] = rest, places + 1
        i, end = i + 2, end + 2 * (rest != 0)
        tree.parents[u(child)] = node
        head, state = words[u(2 * node)], words[u(2 * node + 1)]
        earlier = situations[u((head & _LOW) + _ANY)] & (bits - 1) & ~bits
        effect = (situations[u((head & _LOW) + _EFFECTS)] & _LOW) + 2 * popcount(earlier)
        added, flipped = self.effects[u(effect)], self.effects[u(effect + 1)]
        words[u(2 * child)], words[u(2 * child + 1)] = head + added, state ^ flipped


@methods
class TwoLabelExpander(NamedTuple):
    """For each bit that may move, `effects` has what it adds to a node and what it flips.

    With `two_colours` the next bound is 2 more, whatever was cut.
    """

    situations: Array
    effects: Array
    goal: int
    two_colours: bool

    def solves(self, tree: Tree, scratch: Scratch, node: int) -> bool:
        return bool(tree.words[u(2 * node + 1)] == self.goal)

    def expand(self, tree: Tree, scratch: Scratch, block: Block, bound: int) -> int:
        if tree.cut[0] > bound + 1:
            _note_cuts(self, tree, block, bound)
        # A loop over one mask's bits would end unpredictably, so the masks wait in a queue, each
        # beside its node and the place of its next child.
        words, queue, situations = tree.words, tree.work, self.situations
        places, end, total = block.low << 32 | block.top, 0, 0
        for node in range(block.low, block.high):
            bits = _affordable(self, tree, node, bound)
            total += situations[u((words[u(2 * node)] & _LOW) + _EFFECTS)]
            queue[u(end)], queue[u(end + 1)] = bits, places
            places, end = places + (1 << 32) + popcount(bits), end + 2 * (bits != 0)
        scratch.tally[GENERATED] += total >> _MOVES
        _write_children(self, tree, end)
        return int(places & _LOW)


def suits(layout: Layout, costs: Array) -> bool:
    """Whether a one-empty layout and its `costs[label, square]` have this expander's shape."""
    if len(layout.pieces.labels) != 3 or len(layout.squares) > 32:
        return False
    sources, targets = moves_of(layout.graph.links)
    return bool((abs(costs[1:, sources] - costs[1:, targets]) <= 1).all())


def two_labels(layout: Layout, costs: Array, transitions: Transitions) -> Expansion:
    """The expansion for a layout that it `suits`."""
    squares = range(len(layout.squares))

    def root(start: Any) -> list[int]:
        cells = layout.encode(start)
        return [-costs[list(cells), squares].sum() << 32 | _ROW * cells.index(0), _pack(cells)]

    def show(words: Array) -> Any:
        state = int(words[1])
        return layout.decode([state >> 2 * square & 3 for square in squares])

    def forget(words: Array) -> None:
        words[0] = words[0] & ~_LOW | root(show(words))[0] & _LOW

    two_colours = None not in layout.graph.colours
    tables = _tables(layout, costs, transitions)
    expander = TwoLabelExpander(*tables, _pack(layout.goal.cells), two_colours)
    queue = 2 * _BLOCK * max(map(len, layout.graph.links)) + 2
    return Expansion(expander, (2, 0, 0), _BLOCK, queue, root, show, forget)


def _pack(cells: Cells) -> int:
    return signed(sum(label << 2 * square for square, label in enumerate(cells)))


def _tables(layout: Layout, costs: Array, transitions: Transitions) -> tuple[Array, Array]:
    """The situations, beginning with each square's without a history, and their effects."""
    firsts, moves, after = transitions
    before = np.arange(len(firsts) - 1).repeat(np.diff(firsts))[:, None]
    sources, targets = (squares[moves, None] for squares in moves_of(layout.graph.links))
    labels = np.array([1, 2])
    bits, rises = labels << 2 * sources, costs[labels, targets] - costs[labels, sources]
    situations = np.zeros((len(firsts) - 1, _ROW), np.int64)
    for slack in range(_ANY + 1):
        np.add.at(situations[:, slack], before, (bits * (1 + rises <= slack)).sum(1)[:, None])
    situations[:, _EFFECTS] = np.diff(firsts) << _MOVES | 4 * firsts[:-1]
    effects = (-1 - rises << 32) + _ROW * (after[:, None] - before), bits | labels << 2 * targets
    return situations.ravel(), np.stack(effects, axis=-1).ravel()
