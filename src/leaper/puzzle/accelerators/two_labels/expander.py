"""IDA*'s expander for two labels and one empty square, which takes a vector of nodes at a time.

A set of squares is a word with a bit for each. With one empty square, the square of a piece also
names its move, so a few tables give all of a node's moves within the bound as one such word.
"""

from typing import Any, NamedTuple, TypeGuard

import numpy as np

from leaper.jit.bits import Array, i64, lowest_bit, no_unrolling, u
from leaper.jit.bits import popcount as count_bits
from leaper.jit.decorators import inlined, methods
from leaper.jit.interface import GENERATED, KernelHeuristic, Scratch
from leaper.jit.lanes import (
    append,
    best_count,
    bitmask,
    full,
    gather,
    lane_numbers,
    load,
    look_up,
    popcount,
    resize,
    some,
    store,
    total,
    where,
    width,
)
from leaper.kernels.idastar.expander import (
    MOST_LANES,
    Expansion,
    NodeBlock,
    Recipe,
    Sizes,
    Tree,
    aligned,
)
from leaper.puzzle.accelerators import byte_nodes
from leaper.puzzle.accelerators.duplicates import Links, MoveLists, learn, moves_of
from leaper.puzzle.accelerators.two_labels import fills_board
from leaper.puzzle.compiled.costs import CostHeuristic
from leaper.puzzle.layout import Cells, Layout
from leaper.runtime.context import Steps

NODE_COST = 1 / 20
"""The cost of a node, relative to an ordinary one."""

_PATH_MOVES, _LEAST_SAVING = 30, 4
"""An automaton slows this expander, so it must leave under 1/4 of the paths of 30 moves."""

# A node has three words: the squares of the second label, its header, and its history, which is
# the automaton's last transition. The header is
#
#   h : 15 | the previous empty square : 11 | the empty square : 6
_PREVIOUS, _H = 6, 17
_H_BITS, _LARGEST_H = 2**15 - 1 << _H, 2**13

# The tables, each with an entry for every square. Were that the empty square, `_FREE + label` has
# the squares from which a move leaves f as it is, `_CHEAP + label` those from which it adds at
# most 1, and `_LINKS` all of them. `_COSTS` has a piece's cost there, as
# `the first label's << 15 | the second's`.
_FREE, _CHEAP, _LINKS, _COSTS = 0, 2, 4, 5

_BLOCK = 2048

# The columns of `work`, which has the nodes of a block that have children. There, a header has
# the node's place in the block instead of the previous square.
_COLUMN = _BLOCK + MOST_LANES + 48  # Columns that lay 4 KB apart would collide in the cache.
_PIECES, _HEADERS, _MOVES, _HISTORIES, _ALLOWED, _END = range(0, 6 * _COLUMN, _COLUMN)
_PLACE = _BLOCK - 1 << _PREVIOUS


@inlined
def _find_moves(self: Any, tree: Tree, scratch: Scratch, block: NodeBlock, bound: int) -> int:
    """Copy to `work` the nodes that have moves within the bound, with those moves. Count them."""
    words, work, tables = tree.words, tree.work, self.tables
    column = len(tree.parents)
    lanes = best_count(words)
    places = lane_numbers(load(work, 0, lanes)) << _PREVIOUS
    generated = cut = barely_cut = full(places, 0)
    size = width(places)
    count = 0
    least_cut = tree.min_exceeded_f[0]
    tight = min(bound - block.depth, _LARGEST_H + 2) << _H  # From this header up, f is the bound.
    for node in range(block.low, block.high, lanes):
        no_unrolling()
        pieces, header = load(words, node, lanes), load(words, column + node, lanes)
        live = places < block.high - block.low << _PREVIOUS
        if len(self.allowed):
            history = load(words, 2 * column + node, lanes) & live
            allowed = gather(self.allowed, history) & live
        else:
            history = places
            back = 1 << (header >> _PREVIOUS & size - 1)
            allowed = look_up(tables, _LINKS * size, size, header) & ~back & live
        free = look_up(tables, _FREE * size, size, header) & ~pieces
        free |= look_up(tables, (_FREE + 1) * size, size, header) & pieces
        cheap = look_up(tables, _CHEAP * size, size, header) & ~pieces
        cheap |= look_up(tables, (_CHEAP + 1) * size, size, header) & pieces
        moves = allowed & where(header >= tight, free, cheap | (header < tight - (1 << _H)))
        generated += popcount(allowed)
        if least_cut > bound + 1:
            no_unrolling()
            cut |= allowed ^ moves
            barely_cut |= (allowed ^ moves) & (cheap | (header < tight))
        if len(self.allowed):
            append(work, _HISTORIES + count, history, moves)
            append(work, _ALLOWED + count, allowed, moves)
        append(work, _PIECES + count, pieces, moves)
        append(work, _HEADERS + count, header & ~_PLACE | places, moves)
        count = append(work, _MOVES + count, moves, moves) - _MOVES
        places += lanes << _PREVIOUS
    store(work, _MOVES + count, full(places, 0))
    scratch.tally[GENERATED] += total(generated)
    if some(cut):
        tree.min_exceeded_f[0] = min(least_cut, bound + (1 if some(barely_cut) else 2))
    return count


@inlined
def _number_children(self: Any, tree: Tree, parents: int) -> int:
    """List how many elder siblings each child has, as in 0 1 2 0 0 1, and count the children."""
    work = tree.work
    listed = tree.listed
    count = 0
    numbers = lane_numbers(load(listed, 0, 8))
    unused = 64 - width(load(work, 0, 1))
    if self.degree <= 8:
        # Writing too many is quicker than a loop whose end the processor cannot predict.
        for eighth in range(0, parents, 8):
            no_unrolling()
            for k in range(8):
                store(listed, count, numbers)
                count += count_bits(i64(work[u(_MOVES + eighth + k)]) << unused)
        return count
    for parent in range(parents):
        children = count_bits(i64(work[u(_MOVES + parent)]) << unused)
        for k in range(0, children, 8):
            no_unrolling()
            store(listed, count + k, numbers + k)
        count += children
    return count


@inlined
def _write_children(self: Any, tree: Tree, block: NodeBlock, count: int) -> None:
    """Every node in `work` has a child, so a vector of children has its parents in one vector."""
    words, work, tables = tree.words, tree.work, self.tables
    column = len(tree.parents)
    lanes = best_count(words)
    numbers = lane_numbers(load(work, 0, lanes))
    last = -1
    size = width(numbers)
    for n in range(0, count, lanes):
        no_unrolling()
        elders = resize(load(tree.listed, n, lanes), size)
        eldest = bitmask(elders == 0)
        first = last + (eldest & 1)
        last += count_bits(eldest)
        parent = popcount((2 << numbers) - 2 & eldest)
        pieces = look_up(work, _PIECES + first, lanes, parent)
        header = look_up(work, _HEADERS + first, lanes, parent)
        moves = look_up(work, _MOVES + first, lanes, parent)
        # Drop the elder siblings' moves, which are the lowest bits: 1, 2 and 4 of them as the
        # bits of `elders` say, and then any others.
        for k in range(3):
            fewer = moves
            for _ in range(1 << k):
                fewer &= fewer - 1
            moves = where(elders & 1 << k, fewer, moves)
        for k in range(self.degree - 1 & -8):
            no_unrolling()
            moves = where(elders & -8 > k, moves & moves - 1, moves)
        moved = moves & -moves
        source = popcount(moved - 1)
        empty = header & size - 1
        second = pieces & moved != 0
        # Each label's cost changes by -1, 0 or 1. Adding 1 keeps the lower from borrowing.
        rises = look_up(tables, _COSTS * size, size, empty) + 1
        rises -= look_up(tables, _COSTS * size, size, source)
        h = (header & _H_BITS) + where(second, rises - 1 << _H, rises << 2) & _H_BITS
        node = block.top + n
        store(words, node, where(second, pieces ^ (moved | 1 << empty), pieces))
        store(words, column + node, h | empty << _PREVIOUS | source)
        store(tree.parents, node, ((header & _PLACE) >> _PREVIOUS) + block.low)
        if len(self.allowed):
            history = look_up(work, _HISTORIES + first, lanes, parent) & (numbers < count - n)
            earlier = popcount(look_up(work, _ALLOWED + first, lanes, parent) & moved - 1)
            store(words, 2 * column + node, gather(self.firsts, history) + earlier)


@methods
class TwoLabelExpander(NamedTuple):
    """After a transition of the automaton, the moves in `allowed` are the next from `firsts` on.

    Both are empty if the only move to skip is the one back. No square has over `degree` links.
    """

    tables: Array
    allowed: Array
    firsts: Array
    degree: int
    goal_pieces: int
    goal_empty: int

    def first_goal(self, tree: Tree, scratch: Scratch, low: int, high: int) -> int:
        lanes = best_count(tree.words)
        for node in range(low, high, lanes):
            no_unrolling()
            found = load(tree.words, node, lanes) == self.goal_pieces
            if some(found):
                found &= load(tree.words, len(tree.parents) + node, lanes) & 63 == self.goal_empty
                if some(found):
                    return min(node + lowest_bit(bitmask(found)), high)
        return high

    def expand(self, tree: Tree, scratch: Scratch, block: NodeBlock, bound: int) -> int:
        count = _number_children(self, tree, _find_moves(self, tree, scratch, block, bound))
        _write_children(self, tree, block, count)
        return block.top + count


def applies(heuristic: KernelHeuristic, layout: Layout) -> TypeGuard[CostHeuristic]:
    """Whether two labels fill up to 64 squares but for one, each piece with a cost of its own."""
    shaped = fills_board(layout) and len(layout.squares) <= 64
    if not (shaped and isinstance(heuristic, CostHeuristic) and byte_nodes.fit(layout)):
        return False
    costs = heuristic.costs.reshape(-1, 256)
    sources, targets = moves_of(layout.graph.links)
    consistent = (abs(costs[1:, sources] - costs[1:, targets]) <= 1).all()
    return bool(consistent and costs.max(axis=0).sum() < _LARGEST_H)


def recipe(layout: Layout, heuristic: CostHeuristic, sequences: int) -> Recipe:
    """The expansion that skips the duplicates among so many move sequences, if that pays."""

    def make(sequences: int) -> Steps[Expansion]:
        _, basic = yield from learn(layout.graph.links, 0)
        _, lists = yield from learn(layout.graph.links, sequences)
        pays = sequences and basic.paths(_PATH_MOVES) > _LEAST_SAVING * lists.paths(_PATH_MOVES)
        return expansion(layout, heuristic.costs.reshape(-1, 256), lists if pays else None)

    return Recipe(make, (sequences,))


def expansion(layout: Layout, costs: Array, lists: MoveLists | None) -> Expansion:
    """The expansion under `costs[label, square]`. Without `lists` it skips only the move back."""
    squares = range(len(layout.squares))
    links = layout.graph.links
    dtype = np.dtype(np.int32 if len(squares) <= 32 else np.int64)

    def pieces(cells: Cells) -> int:
        return int(np.uint64(sum(1 << s for s in squares if cells[s] == 2)).astype(dtype))

    def root(start: Any) -> list[int]:
        cells = layout.encode(start)
        h = costs[list(cells), squares].sum()
        empty = cells.index(0)
        return [pieces(cells), h << _H | empty << _PREVIOUS | empty, empty]

    def show(words: Array) -> Any:
        second = int(words[0])
        empty = int(words[1]) & 63
        return layout.decode([0 if s == empty else 1 + (second >> s & 1) for s in squares])

    def forget(words: Array) -> None:
        words[:] = root(show(words))

    allowed, firsts = _transitions(links, lists) if lists else np.zeros((2, 0))
    degree = max(map(len, links))
    goal = layout.goal.cells
    tables = _tables(links, costs, dtype), allowed.astype(dtype), firsts.astype(dtype)
    expander = TwoLabelExpander(*tables, degree, pieces(goal), goal.index(0))
    sizes = Sizes(words=3, work=_END, listed=_BLOCK * degree + 2 * MOST_LANES)
    return Expansion(expander, sizes, _BLOCK, root, show, forget, columns=dtype)


def _tables(links: Links, costs: Array, dtype: np.dtype) -> Array:
    sources, targets = moves_of(links)
    size = 8 * dtype.itemsize
    tables = aligned((_COSTS + 1) * size, dtype).reshape(-1, size)
    tables[:] = 0
    bits = (1 << sources).astype(dtype)
    for label in range(2):
        rises = 1 + costs[1 + label, targets] - costs[1 + label, sources]
        np.add.at(tables[_FREE + label], targets, bits * (rises == 0))
        np.add.at(tables[_CHEAP + label], targets, bits * (rises <= 1))
    np.add.at(tables[_LINKS], targets, bits)
    tables[_COSTS] = costs[1, :size] << 15 | costs[2, :size]
    tables.flags.writeable = False  # So that they stay in registers.
    return tables.ravel()


def _transitions(links: Links, lists: MoveLists) -> tuple[Array, Array]:
    """`allowed` and `firsts`. Each square comes first, for a node with no history."""
    states = np.arange(len(lists.firsts) - 1)
    allowed = np.zeros(len(states), np.int64)
    np.add.at(allowed, states.repeat(np.diff(lists.firsts)), 1 << moves_of(links)[0][lists.moves])
    after = np.concatenate([states[: len(links)], lists.after])
    return allowed[after], len(links) + lists.firsts[after]
