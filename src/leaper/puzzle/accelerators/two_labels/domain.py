"""A board that two labels fill but for one square: a state is one word, and a vector holds many.

A state has the empty square's number in its low six bits, and above them a bit for each square
that holds label 1. The heuristic works on bitboards, whose bits are in another order: see `places`.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple, cast

import numpy as np

from leaper.jit.bits import Array, no_unrolling, signed
from leaper.jit.decorators import inlined
from leaper.jit.interface import Domain, KernelSpace
from leaper.jit.lanes import Lanes, full, look_up, lowest_bit
from leaper.puzzle.layout import Cells, Layout

BOARD = 6
"""The place of the first square's bit in a state."""

_SQUARE, _HALF, _WORD = 63, 32, 64

# Where each table lies in `TwoLabelPuzzle.tables`.
_ALONE = 0  # Each square's bitboard.
_NEIGHBORS = _WORD  # The bitboard of each square's neighbours.
_SQUARE_AT = 2 * _WORD  # The square at each place in a bitboard.
_NIBBLES = 3 * _WORD  # For every four squares, the bitboards of their sixteen subsets.


class TwoLabelPuzzle(NamedTuple):
    """The moves, as tables that are small enough for registers."""

    tables: Array


@lru_cache(maxsize=16)
def places(layout: Layout) -> list[int]:
    """The place of each square's bit in a bitboard.

    The low half is for one colour and the high half for the other, so neither may have more than
    32 squares. Of two ways to number them, this is the one with fewer `edge_groups`.
    """
    colours = [colour or 0 for colour in layout.graph.colours]
    # On a board of odd width, a leap adds the same to a square's number wherever it is made.
    by_position = [(x + (layout.shape.width | 1) * y) // 2 % _HALF for x, y in layout.squares]
    in_order = [colours[:square].count(colour) for square, colour in enumerate(colours)]
    choices = (
        [_HALF * colour + bit for colour, bit in zip(colours, bits, strict=True)]
        for bits in (by_position, in_order)
    )
    distinct = (bits for bits in choices if len(set(bits)) == len(bits))
    return min(distinct, key=lambda bits: len(edge_groups(layout, bits)))


def bitboard(layout: Layout, squares: Iterable[int]) -> int:
    """The word with a bit for each of the squares."""
    bits = places(layout)
    return signed(sum(1 << bits[square] for square in squares))


def edge_groups(layout: Layout, bits: list[int]) -> dict[int, list[int]]:
    """Group the graph's edges by the bit rotation that takes one end to the other.

    Each edge is given by the place of its end in the low half.
    """
    groups = defaultdict(list)
    for low, links in zip(bits, layout.graph.links, strict=True):
        for square in links if low < _HALF else ():
            groups[(bits[square] - low) % _HALF].append(low)
    return groups


@inlined
def bitboards(puzzle: TwoLabelPuzzle, states: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """The squares of label 1, the empty square, and the squares that are a move from it."""
    tables = puzzle.tables
    ones = full(states, 0)
    rest = states >> BOARD
    for table in range(_NIBBLES, len(tables), 16):
        no_unrolling()
        ones |= look_up(tables, table, 16, rest)
        rest >>= 4
    return ones, look_up(tables, _ALONE, _WORD, states), look_up(tables, _NEIGHBORS, _WORD, states)


@inlined
def moved(puzzle: TwoLabelPuzzle, states: Lanes, piece: Lanes) -> Lanes:
    """The states after the piece on one square, given as a bitboard, has moved."""
    source = look_up(puzzle.tables, _SQUARE_AT, _WORD, lowest_bit(piece))
    empty = states & _SQUARE
    one = states >> source & 1 << BOARD
    return states ^ (one << source | one << empty | source ^ empty)


def pack(cells: Cells) -> int:
    """The state with these cells."""
    ones = sum(1 << square for square, label in enumerate(cells) if label == 1)
    return ones << BOARD | cells.index(0)


def two_label_space(layout: Layout, start: Cells) -> KernelSpace:
    """The search from `start` to the goal. Only the step of a layered search knows its domain."""
    links = layout.graph.links
    size = len(layout.squares)
    alone, neighbors, square_at = tables = np.zeros((3, _WORD), np.int64)
    alone[:size] = np.left_shift(1, places(layout))
    square_at[places(layout)] = range(size)
    neighbors[:size] = [bitboard(layout, squares) for squares in links]
    nibbles = alone.reshape(-1, 4)[: -(-size // 4)] @ (np.arange(16) >> np.arange(4)[:, None] & 1)

    def show(state: Array) -> Any:
        ones, empty = divmod(int(state[0]), 1 << BOARD)
        return layout.decode([0 if s == empty else 2 - (ones >> s & 1) for s in range(size)])

    return KernelSpace(
        domain=cast(Domain, TwoLabelPuzzle(np.append(tables, nibbles))),
        start=np.array([pack(start)]),
        goals=[np.array([pack(layout.goal.cells)])],
        fanout=max(map(len, links)),
        show=show,
        parity=layout.parity(start),
        reversible=True,
    )
