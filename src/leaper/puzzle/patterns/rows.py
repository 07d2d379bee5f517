"""The kernels that fill a pattern's table. Each works through a stretch of its sets of squares.

A move takes every entry of a row to one other row, so it is worked out once for all of them.
"""

from typing import NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, lowest_bit, no_unrolling, u
from leaper.jit.decorators import inlined, kernel
from leaper.jit.lanes import append, lane_numbers, load, resize

_TAKEN = 255
"""The region of a square that a piece stands on."""

_LANES = 16

SQUARES = 257
"""A job's `work` has a set's squares, and from here a row's permutations in one layer."""


class PatternBoard(NamedTuple):
    """The move graph, the binomial coefficients and the number of pieces, for the kernels.

    A square's links are `links[first[square]:first[square + 1]]`, and the bits of `around`.
    """

    first: Array
    links: Array
    around: Array
    choose: Array
    pieces: int


class TableParts(NamedTuple):
    """A table's parts. `visits[row]` is the last layer that may have reached the row."""

    rows: Array
    regions: Array
    entries: Array
    visits: Array
    shifts: Array
    permutations: int


@inlined
def _unrank(board: PatternBoard, rank: int, squares: Array) -> None:
    """Write the set with that rank, rising, and then a square beyond the board."""
    square = squares[board.pieces] = len(board.first) - 1
    for j in range(board.pieces, 0, -1):
        square -= 1
        while board.choose[u(j << 8 | square)] > rank:
            square -= 1
        squares[j - 1] = square
        rank -= board.choose[u(j << 8 | square)]


@inlined
def _next_set(board: PatternBoard, squares: Array) -> None:
    """Turn the squares into the set with the next rank."""
    i = 0
    while i + 1 < board.pieces and squares[u(i)] + 1 == squares[u(i + 1)]:
        squares[u(i)] = i
        i += 1
    squares[u(i)] += 1


@inlined
def _move(board: PatternBoard, squares: Array, i: int, target: int) -> tuple[int, int]:
    """The set's change of rank if its `i`th piece goes to `target`, and that piece's new place.

    The place is -1 if the target is taken.
    """
    choose = board.choose
    change = -choose[u((i + 1) << 8 | squares[u(i)])]
    while squares[u(i + 1)] < target:
        i += 1
        change += choose[u(i << 8 | squares[u(i)])] - choose[u((i + 1) << 8 | squares[u(i)])]
    taken = squares[u(i + 1)] == target
    while i > 0 and squares[u(i - 1)] >= target and not taken:
        passed = squares[u(i - 1)]
        change += choose[u((i + 1) << 8 | passed)] - choose[u(i << 8 | passed)]
        i = i - 1
        taken = passed == target
    return change + choose[u((i + 1) << 8 | target)], -1 if taken else i


@kernel
def find_regions(
    board: PatternBoard, counts: Array, regions: Array, squares: Array, low: int, high: int
) -> int:
    """Number and count the regions of free squares that the sets from `low` to `high` leave."""
    size = len(board.around)
    total = 0
    _unrank(board, low, squares)
    for rank in range(low, high):
        free = ~(i64(-2) << (size - 1))
        count = 0
        for i in range(board.pieces):
            no_unrolling()
            free ^= i64(1) << squares[i]
            regions[u(rank * size + squares[i])] = _TAKEN
        while free:
            edge = free & -free
            while edge:
                square = lowest_bit(edge)
                free &= ~edge
                regions[u(rank * size + square)] = count
                edge = edge & (edge - 1) | board.around[u(square)] & free
            count += 1
        counts[u(rank)] = count
        total += count
        _next_set(board, squares)
    return total


@inlined
def _row(table: TableParts, rank: int, size: int, empty: int) -> int:
    row: int = table.rows[u(rank)] + i64(table.regions[u(rank * size + empty)])
    return row


@inlined
def _push(table: TableParts, found: Array, count: int, row: int, shift: int, depth: int) -> None:
    """Reach `row` from the `found` permutations. Threads that meet here write the same values."""
    entries = table.entries[row * table.permutations :]
    shifts = table.shifts[shift * table.permutations :]
    for n in range(count):
        permutation = shifts[u(found[u(n)])]
        entries[permutation] = min(entries[permutation], np.uint8(depth))
    table.visits[u(row)] = depth


@inlined
def _find(table: TableParts, row: int, depth: int, found: Array) -> int:
    """List the permutations whose entry in a row is `depth`, and count them."""
    at = row * table.permutations
    count = 0
    whole = table.permutations & -_LANES
    for low in range(0, whole, _LANES):
        no_unrolling()
        entries = load(table.entries, at + low, _LANES)
        count = append(found, count, resize(lane_numbers(entries), 64) + low, entries == depth)
    for permutation in range(whole, table.permutations):
        no_unrolling()
        found[u(count)] = permutation
        count += table.entries[u(at + permutation)] == depth
    return count


@kernel
def expand(
    board: PatternBoard, table: TableParts, depth: int, work: Array, low: int, high: int
) -> int:
    """Expand the entries at `depth` of the sets from `low` to `high`, and count them."""
    squares = work[:SQUARES]
    found = work[SQUARES:]
    size = len(board.first) - 1
    rows, regions = table.rows, table.regions
    has_regions = len(rows) > 0
    total = 0
    _unrank(board, low, squares)
    for rank in range(low, high):
        first = i64(rows[u(rank)]) if has_regions else rank
        for row in range(first, i64(rows[u(rank + 1)]) if has_regions else rank + 1):
            count = _find(table, row, depth, found) if table.visits[u(row)] >= depth else 0
            total += count
            for i in range(board.pieces if count else 0):
                source = squares[u(i)]
                for link in range(board.first[u(source)], board.first[u(source + 1)]):
                    target = board.links[u(link)]
                    if has_regions and regions[u(rank * size + target)] != row - first:
                        continue
                    change, place = _move(board, squares, i, target)
                    other = rank + change
                    if has_regions:
                        other = _row(table, other, size, source)
                    if place >= 0:
                        _push(table, found, count, other, i * board.pieces + place, depth + 1)
        _next_set(board, squares)
    return total


@kernel
def link_rows(
    board: PatternBoard, table: TableParts, links: Array, squares: Array, low: int, high: int
) -> int:
    """Write `links[row, piece, way]` for the sets from `low` to `high`."""
    size = len(board.around)
    _unrank(board, low, squares)
    for rank in range(low, high):
        for i in range(board.pieces):
            source = squares[i]
            for way in range(board.first[source + 1] - board.first[source]):
                target = board.links[board.first[source] + way]
                change, place = _move(board, squares, i, target)
                if place >= 0:
                    other = _row(table, rank + change, size, source)
                    links[_row(table, rank, size, target), i, way] = (
                        other << 6 | i * board.pieces + place
                    )
        _next_set(board, squares)
    return 0
