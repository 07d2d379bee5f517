"""IDA*'s expander for distinct pieces and one empty square, which makes many look-ups together.

A look-up waits for memory twice: for the link to the row that a move leads to, and then for the
entry. So the block's children are listed first, and each step is taken for all of them before the
next, prefetching what that will need. The symmetric partitions take turns, so that a child which
one cuts costs nothing in the next. Only the children that pass them all are written out.

The loads are plain ones, in short loops. Vector gathers were measured, and are slower.
"""

from typing import Any, NamedTuple

from leaper.jit.bits import Array, i64, no_unrolling, prefetch, u
from leaper.jit.decorators import inlined, methods
from leaper.jit.interface import GENERATED, NEVER, Scratch
from leaper.jit.lanes import append, full, lane_numbers, least, load, minimum, where
from leaper.kernels.idastar.expander import NodeBlock, Tree
from leaper.puzzle.accelerators.byte_nodes import (
    MAX_CHILDREN,
    PARENT,
    TRANSITION,
    TRANSITION_MASK,
    NodeFormat,
    list_children,
    read_move,
    write_child,
)

# A node's own words are each partition's latest look-up, and then all of its look-ups:
#
#   row : 26 | permutation : 16 | entry : 8 | the partition's total : 14
LATEST = 1
ENTRY, PERMUTATION, ROW = 14, 22, 38
_TOTAL = 2**ENTRY - 1

# For a partition and a label, `shapes` has which of a node's words is its look-up; where its parts
# begin in `ways`, `places`, `links`, `shifts` and `table`; and a row's links and permutations.
SLOT, WAYS, PLACES, LINKS, SHIFTS, ENTRIES, ROW_LINKS, ROW_LENGTH = range(8)
SHAPE = 8

# The columns of `work`, with a row for each child. One step of a look-up hands the next an index
# and what was found there. The other columns stay with the child: its transition, and its look-up
# in each partition. The listed child itself then has, from bit 16, where its label's shape begins.
_LANES = 8
COLUMN = MAX_CHILDREN + 3 * _LANES
_CHILD, _INDEX, _FOUND, _MOVED, _TRANSITION, LOOKUPS = range(0, 6 * COLUMN, COLUMN)

_EXACT_ENTRIES = 254
"""An entry stops at 255, where a move may leave it as it is. A smaller bound never gets there."""


@inlined
def _look_up(self: Any, tree: Tree, partition: int, count: int, packed: bool) -> None:
    """For each child, find its pattern's new row and permutation, and the byte with its entry."""
    words, work, links = tree.words, tree.work, self.links
    shapes = self.shapes[u(partition)]
    lookups = LOOKUPS + partition * COLUMN
    for n in range(count):
        no_unrolling()
        child = work[u(_CHILD + n)]
        parent = child >> PARENT
        shape = child >> 16 & 65535
        lookup = words[u(parent + shapes[u(shape + SLOT)])]
        link = shapes[u(shape + LINKS)] + (lookup >> ROW) * shapes[u(shape + ROW_LINKS)]
        link += self.places[u(shapes[u(shape + PLACES)] + (lookup >> PERMUTATION & 65535))]
        link += self.ways[u(shapes[u(shape + WAYS)] + (work[u(_TRANSITION + n)] >> 16 & 65535))]
        prefetch(links, link)
        work[u(_INDEX + n)] = link
        work[u(lookups + n)] = lookup & ~_TOTAL | words[u(parent + LATEST + partition)] & _TOTAL
    table, unit = (self.bits, 3) if packed else (self.table, 0)
    for n in range(count):
        no_unrolling()
        work[u(_FOUND + n)] = links[u(work[u(_INDEX + n)])]
    for n in range(count):
        no_unrolling()
        link = work[u(_FOUND + n)]
        shape = work[u(_CHILD + n)] >> 16 & 65535
        row = link >> 6
        length = shapes[u(shape + ROW_LENGTH)]
        before = work[u(lookups + n)] >> PERMUTATION & 65535
        permutation = i64(self.shifts[u(shapes[u(shape + SHIFTS)] + (link & 63) * length + before)])
        index = shapes[u(shape + ENTRIES)] + row * length + permutation
        prefetch(table, index >> unit)
        work[u(_INDEX + n)] = index
        work[u(_MOVED + n)] = row << 16 | permutation
    for n in range(count):
        no_unrolling()
        work[u(_FOUND + n)] = table[u(work[u(_INDEX + n)] >> unit)]


@inlined
def _keep(tree: Tree, partition: int, count: int, most: int, bound: int, packed: bool) -> int:
    """Keep the children whose total in a partition is at most `most`, and count them."""
    work = tree.work
    lookups = LOOKUPS + partition * COLUMN
    lanes = lane_numbers(load(work, 0, _LANES))
    kept = 0
    least_cut = full(lanes, NEVER)
    for n in range(0, count, _LANES):
        no_unrolling()
        lookup, entry = load(work, lookups + n, _LANES), load(work, _FOUND + n, _LANES)
        before = lookup >> ENTRY & 255
        if packed:  # The entry is 1 more or 1 less than before, and those two differ in bit 1.
            bit = entry >> (load(work, _INDEX + n, _LANES) & 7)
            entry = before + 1 - ((bit << 1 ^ before + 1) & 2)
        total = (lookup & _TOTAL) - before + entry
        live = lanes < count - n
        within = live & (total <= most)
        least_cut = minimum(least_cut, where(live & ~within, total, NEVER))
        append(work, _CHILD + kept, load(work, _CHILD + n, _LANES), within)
        for column in range(_TRANSITION, lookups, COLUMN):
            no_unrolling()
            append(work, column + kept, load(work, column + n, _LANES), within)
        lookup = load(work, _MOVED + n, _LANES) << PERMUTATION | entry << ENTRY | total
        kept = append(work, lookups + kept, lookup, within) - lookups
    f = least(least_cut) + bound - most
    if kept < count and f < tree.min_exceeded_f[0]:
        tree.min_exceeded_f[0] = f
    return kept


@methods
class TileExpander(NamedTuple):
    """The expander for patterns. `puzzle/patterns/pattern.py` shows how `table` holds its `links`.

    Say that tile 7 moves down. The node has the row and permutation of the pattern with that tile.

    1. `places` says that in this permutation tile 7 is, say, the third piece along the board, and
       `ways` that down is the second of the moves from its square.
    2. The row's link for that piece and move has the new row, and says that the third piece has
       become, say, the fifth.
    3. `shifts` turns the old permutation into the one in which the third piece is the fifth.
    4. The new row and permutation are the index of the entry in `table`.

    `bits` is empty, or has bit 1 of each byte of `table` and is read in its place.
    """

    form: NodeFormat
    table: Array
    bits: Array
    links: Array
    shifts: Array
    shapes: Array
    places: Array
    ways: Array

    def first_goal(self, tree: Tree, scratch: Scratch, low: int, high: int) -> int:
        for node in range(low, high):
            if tree.words[u(node * self.form.stride + LATEST)] & _TOTAL == 0:
                return node
        return high

    def expand(self, tree: Tree, scratch: Scratch, block: NodeBlock, bound: int) -> int:
        words, work, form = tree.words, tree.work, self.form
        count = list_children(form, tree, block)
        scratch.tally[GENERATED] += count
        for n in range(count):
            no_unrolling()
            child = work[u(_CHILD + n)]
            work[u(_TRANSITION + n)], label = read_move(form, tree, child)
            work[u(_CHILD + n)] = child & ~(TRANSITION_MASK << TRANSITION) | label * SHAPE << 16
        packed = len(self.bits) > 0 and bound < _EXACT_ENTRIES
        for partition in range(len(self.shapes)):
            _look_up(self, tree, partition, count, packed)
            count = _keep(tree, partition, count, bound - block.depth - 1, bound, packed)
        for n in range(count):
            child = work[u(_CHILD + n)]
            shape = child >> 16 & 65535
            new = write_child(form, tree, block, n, child, work[u(_TRANSITION + n)], shape // SHAPE)
            for partition in range(len(self.shapes)):
                no_unrolling()
                slot = self.shapes[u(partition), u(shape + SLOT)]
                lookup = work[u(LOOKUPS + partition * COLUMN + n)]
                words[u(new + LATEST + partition)] = words[u(new + slot)] = lookup
        return block.top + count
