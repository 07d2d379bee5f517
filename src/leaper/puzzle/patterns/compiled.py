"""The sum of pattern databases, at its largest over the goal's symmetries."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, lowest_bit, popcount, u
from leaper.jit.decorators import inlined, methods
from leaper.puzzle.compiled.board import label_at, parts
from leaper.puzzle.compiled.costs import by_label_and_square
from leaper.puzzle.patterns.pattern import Lookup, Pattern
from leaper.puzzle.patterns.permutations import shifts
from leaper.puzzle.ranking import binomials

# A look-up's row of `shapes`: its pattern's sizes, and where its parts begin.
PIECES, PERMUTATIONS, SHIFTS, ROWS, REGIONS, ENTRIES, LINKS = range(7)

NONE = -1
_HALF = 2**32 - 1


@inlined
def _row(heuristic: Any, lookup: int, rank: int, empty: int) -> int:
    shape = heuristic.shapes[u(lookup)]
    if shape[ROWS] == NONE:
        return rank
    region = i64(heuristic.table[u(shape[REGIONS] + rank * heuristic.squares + empty)])
    return int(heuristic.rows[u(shape[ROWS] + rank)] + region)


@inlined
def _entry_at(heuristic: Any, lookup: int, row: int, permutation: int) -> int:
    """The entry that a look-up finds."""
    shape = heuristic.shapes[u(lookup)]
    return int(i64(heuristic.table[u(shape[ENTRIES] + row * shape[PERMUTATIONS] + permutation)]))


@inlined
def _shifted(heuristic: Any, lookup: int, permutation: int, i: int, j: int) -> int:
    shape = heuristic.shapes[u(lookup)]
    shift = (i * shape[PIECES] + j) * shape[PERMUTATIONS]
    return int(i64(heuristic.shifts[u(shape[SHIFTS] + shift + permutation)]))


@inlined
def _locate(
    heuristic: Any, domain: Any, state: Array, lookup: int, memo: Array, at: int
) -> tuple[int, int]:
    """Work out a look-up's row and permutation, and put its pieces' squares in the memo.

    The labels start sorted, which is permutation 0, and each in turn is shifted to its place.
    """
    partition = lookup // heuristic.groups
    waiting = i64(-1)
    rank = permutation = placed = empty = 0
    for w in range(heuristic.halves):
        memo[u(at + 1 + w)] = 0
    for square in range(heuristic.squares):
        label = label_at(domain, state, heuristic.sources[u(lookup << 8 | square)])
        empty = square if label == 0 else empty
        if heuristic.owners[u(partition << 8 | label)] == lookup:
            later = waiting & i64(-1) << heuristic.places[u(partition << 8 | label)]
            place = placed + popcount(waiting ^ later)
            permutation = _shifted(heuristic, lookup, permutation, place, placed)
            placed += 1
            waiting ^= later & -later
            rank += heuristic.choose[u(placed << 8 | square)]
            memo[u(at + 1 + (square >> 5))] ^= np.int32(i64(1) << (square & 31))
    return _row(heuristic, lookup, rank, empty), permutation


@inlined
def _update(heuristic: Any, lookup: int, source: int, target: int, memo: Array, at: int) -> int:
    """Move a piece in a look-up's part of the memo, and return how much its entry rises."""
    source = heuristic.images[u(lookup << 8 | source)]
    target = heuristic.images[u(lookup << 8 | target)]
    memo[u(at + 1 + (source >> 5))] ^= np.int32(i64(1) << (source & 31))
    memo[u(at + 1 + (target >> 5))] ^= np.int32(i64(1) << (target & 31))
    rank = placed = 0
    i, j = -i64(target < source), 0  # The piece's place along the board, before and after.
    for w in range(heuristic.halves):
        bits = i64(memo[u(at + 1 + w)]) & _HALF
        while bits:
            square = 32 * w + lowest_bit(bits)
            bits &= bits - 1
            placed += 1
            rank += heuristic.choose[u(placed << 8 | square)]
            i, j = i + (square < source), j + (square < target)
    before = i64(memo[u(at)])
    permutation = _shifted(heuristic, lookup, before >> 8, i, j)
    entry = _entry_at(heuristic, lookup, _row(heuristic, lookup, rank, source), permutation)
    memo[u(at)] = permutation << 8 | entry
    return int(entry - (before & 255))


@methods
class PatternHeuristic(NamedTuple):
    """Each of `partitions` splits the labels into `groups`, and each group makes one look-up.

    At `partition << 8 | label`, `owners` has the label's look-up, and `places` how many of the
    group's pieces sort before it. At `lookup << 8 | square`, `images` takes a square to the
    pattern's board, and `sources` back. A piece in no group costs `leftover[label << 8 | square]`.

    The memo has each partition's total. Then each look-up has its `permutation << 8 | entry`, and
    its pieces' squares as bits in `halves` words.
    """

    table: Array
    rows: Array
    shifts: Array
    shapes: Array
    owners: Array
    places: Array
    images: Array
    sources: Array
    leftover: Array
    choose: Array
    squares: int
    halves: int
    partitions: int
    groups: int

    def memo_size(self) -> int:
        return self.partitions * (1 + self.groups * (1 + self.halves))

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        h = 0
        leftover = 0
        for square in range(self.squares):
            leftover += self.leftover[u(label_at(domain, state, square) << 8 | square)]
        for partition in range(self.partitions):
            total = leftover
            for lookup in range(partition * self.groups, (partition + 1) * self.groups):
                at = self.partitions + lookup * (1 + self.halves)
                row, permutation = _locate(self, domain, state, lookup, memo, at)
                entry = _entry_at(self, lookup, row, permutation)
                total += entry
                memo[u(at)] = permutation << 8 | entry
            h = max(h, total)
            memo[partition] = total
        return h

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        label, source, target = parts(move)
        for i in range(self.memo_size()):
            memo[u(new + i)] = memo[u(row + i)]
        h = 0
        for partition in range(self.partitions):
            lookup = self.owners[u(partition << 8 | label)]
            if lookup == NONE:
                rise = self.leftover[u(label << 8 | target)] - self.leftover[u(label << 8 | source)]
            else:
                at = new + self.partitions + lookup * (1 + self.halves)
                rise = _update(self, lookup, source, target, memo, at)
            total = memo[u(new + partition)] + rise
            h = max(h, total)
            memo[u(new + partition)] = total
        return h


def pattern_heuristic(
    partitions: Sequence[Sequence[Lookup]],
    tables: memoryview,
    starts: Mapping[Pattern, int],
    leftover: Sequence[Sequence[int]],
) -> PatternHeuristic:
    """The heuristic for `tables` that lie end to end, each from a multiple of 4 in `starts`."""
    lookups = [each for image in partitions for each in image]
    squares = len(leftover[0])
    moves = {pattern.copies: shifts(pattern.copies).ravel() for pattern in starts}
    shifts_at = dict(zip(moves, accumulate(map(len, moves.values()), initial=0), strict=False))
    owners = np.full((len(partitions), 256), NONE)
    places = np.zeros_like(owners)
    images, sources = np.zeros((2, len(lookups), 256), np.int64)
    shapes = np.zeros((len(lookups), 8), np.int64)
    for n, (pattern, labels, motion) in enumerate(lookups):
        partition = n // len(partitions[0])
        at = starts[pattern]
        owners[partition, labels] = n
        places[partition, labels] = np.cumsum([0, *pattern.copies[:-1]])
        images[n, :squares] = motion
        sources[n, :squares] = np.argsort(motion)
        shapes[n, :ROWS] = pattern.pieces, pattern.permutations, shifts_at[pattern.copies]
        shapes[n, ROWS] = NONE if pattern.home is None else at // 4
        shapes[n, [REGIONS, ENTRIES]] = at + pattern.regions_at, at + pattern.entries_at
        links_at = pattern.links_at(tables[at:])
        shapes[n, LINKS] = (at + links_at) // 4 if pattern.row_links else NONE
    return PatternHeuristic(
        np.frombuffer(tables, np.uint8),
        np.frombuffer(tables, np.int32),
        np.concatenate([np.zeros(0, np.uint16), *moves.values()]),
        shapes,
        owners.ravel(),
        places.ravel(),
        images.ravel(),
        sources.ravel(),
        leftover=by_label_and_square(leftover),
        choose=binomials(max((pattern.pieces for pattern in starts), default=0)),
        squares=squares,
        halves=-(-squares // 32),
        partitions=len(partitions),
        groups=len(partitions[0]),
    )
