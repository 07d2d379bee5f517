"""Distinct pieces, one empty square and patterns: a block's entries are fetched all together.

A look-up waits for memory twice: for the row that a move leads to, and then for the entry. So the
block's children are listed first, and each step is taken for all of them before the next, asking
for what that will need. A child that one view cuts costs nothing in the next, and only those that
pass every view are written out.
"""

from typing import Any, NamedTuple

from leaper.kernels.algorithms.idastar.expanders import Block, Tree, steps
from leaper.kernels.interface import GENERATED, Scratch
from leaper.kernels.plumbing.bits import Array, i64, prefetch, u
from leaper.kernels.plumbing.jit import inlined, methods

# A node's own words are each view's latest look-up, and then all of its look-ups:
#
#   row : 26 | order : 16 | entry : 8 | the view's total : 14
LATEST = 1
ENTRY, ORDER, ROW = 14, 22, 38
_TOTAL, _ORDERS = 2**ENTRY - 1, 2**16 - 1

# For a view and a label, `shapes` has which of a node's words is its look-up; where its parts
# begin in `ways`, `places`, `links`, `shifts` and `table`; and a row's links and orders.
SLOT, WAYS, PLACES, LINKS, SHIFTS, ENTRIES, ROW_LINKS, ROW_ORDERS = range(8)

# After the list of children, `work` has three words for each, and then each view's look-ups.
_PENDING, LOOKUPS = steps.PLACES, 4 * steps.PLACES


@inlined
def _ask_for_link(self: Any, tree: Tree, view: int, n: int) -> None:
    words, work, at = tree.words, tree.work, _PENDING + 3 * n
    parent, label, move = steps.move_to(self.stepper, tree, work[u(n)])
    shape = self.shapes[u(view), label]
    lookup = words[u(parent + shape[SLOT])]
    order = lookup >> ORDER & _ORDERS
    link = shape[LINKS] + (lookup >> ROW) * shape[ROW_LINKS]
    link += self.places[u(shape[PLACES] + order)] + self.ways[u(shape[WAYS] + move)]
    prefetch(self.links, link)
    others = (words[u(parent + LATEST + view)] & _TOTAL) - (lookup >> ENTRY & 255)
    work[u(at)], work[u(at + 1)], work[u(at + 2)] = link, order << ORDER | others, label


@inlined
def _ask_for_entry(self: Any, work: Array, view: int, n: int) -> None:
    at = _PENDING + 3 * n
    link, lookup = i64(self.links[u(work[u(at)])]), work[u(at + 1)]
    row, shape = link >> 6, self.shapes[u(view), u(work[u(at + 2)])]
    order = i64(self.shifts[u(shape[SHIFTS] + (link & 63) * shape[ROW_ORDERS] + (lookup >> ORDER))])
    index = shape[ENTRIES] + row * shape[ROW_ORDERS] + order
    prefetch(self.table, index)
    work[u(at)], work[u(at + 1)] = index, row << ROW | order << ORDER | lookup & _TOTAL


@inlined
def _sift(self: Any, tree: Tree, view: int, count: int, room: int, bound: int) -> int:
    """Read the children's entries, keep those whose total is within `room`, and count them."""
    work, kept, least = tree.work, 0, u(tree.cut[0] - bound - 1)
    for n in range(count):
        at, child = _PENDING + 3 * n, work[u(n)]
        lookup = work[u(at + 1)] + i64(self.table[u(work[u(at)])]) * (1 << ENTRY | 1)
        work[u(LOOKUPS + view * steps.PLACES + steps.place_of(child))], work[u(kept)] = (
            lookup,
            child,
        )
        over = (lookup & _TOTAL) - room - 1
        kept, least = kept + (over < 0), min(least, u(over))  # Unsigned, a kept one is large.
    tree.cut[0] = bound + 1 + i64(least)
    return kept


@inlined
def _write(self: Any, tree: Tree, block: Block, n: int) -> None:
    words, child = tree.words, tree.work[u(n)]
    label = steps.move_to(self.stepper, tree, child)[1]
    new = steps.write(self.stepper, tree, block, n)
    for view in range(len(self.shapes)):
        lookup = tree.work[u(LOOKUPS + view * steps.PLACES + steps.place_of(child))]
        words[u(new + LATEST + view)] = words[u(new + self.shapes[view, label, SLOT])] = lookup


@methods
class TileExpander(NamedTuple):
    """A piece's link is at its pattern's row, plus `places[order]`, plus `ways[move number]`."""

    stepper: steps.Stepper
    table: Array
    links: Array
    shifts: Array
    shapes: Array
    places: Array
    ways: Array

    def first_goal(self, tree: Tree, scratch: Scratch, low: int, high: int) -> int:
        for node in range(low, high):
            if tree.words[u(node * self.stepper.stride + LATEST)] & _TOTAL == 0:
                return node
        return high

    def expand(self, tree: Tree, scratch: Scratch, block: Block, bound: int) -> int:
        count = steps.list_children(self.stepper, tree, block)
        scratch.tally[GENERATED] += count
        for view in range(len(self.shapes)):
            for n in range(count):
                _ask_for_link(self, tree, view, n)
            for n in range(count):
                _ask_for_entry(self, tree.work, view, n)
            count = _sift(self, tree, view, count, bound - block.depth - 1, bound)
        for n in range(count):
            _write(self, tree, block, n)
        return block.top + count
