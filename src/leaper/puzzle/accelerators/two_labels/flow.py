"""Minimum-cost flows in vectors, one in each lane. `../flow.py` explains the method.

The move graph is bipartite, so a search through it meets squares of one colour at each depth.
A bitboard here has one colour in its low half and the other in its high half, and searches work
on halves, of which a register holds twice as many. Edges are grouped by the rotation that takes
one end's bit to the other's: a knight has eight groups.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from leaper.jit.bits import Array, i64, no_unrolling, u
from leaper.jit.decorators import inlined
from leaper.jit.lanes import (
    Lanes,
    append,
    full,
    lane_numbers,
    load,
    lowest_bit,
    resize,
    rotate,
    some,
    store,
    where,
)
from leaper.puzzle.accelerators.two_labels.domain import bitboard, edge_groups, places
from leaper.puzzle.layout import Layout
from leaper.runtime.sides import BACKWARD, FORWARD

LANES = 16

_HALF, _LOW_HALF, _HIGH_HALF = 32, 2**32 - 1, -(2**32)
_LOW, _HIGH = 0, LANES

# Where each vector lies in `Flows.boards`. A number for each square is kept as one bitboard for
# each of its bits, so that one operation adds to all of them.
PIECES = 0  # The squares that the flow starts from.
COST = LANES  # Its length in moves.
_HEIGHTS = 2 * LANES  # Half of each square's height. The heights in the high half are odd.

# Where things lie in `Flows.halves`. First comes a search's frontier at each depth.
_PATHS = 68 * LANES  # The steps of the paths that it found, in any order.
_GROUPS = 136 * LANES
# Each group has these. A pair is for the steps from `_LOW` and from `_HIGH`.
_OPEN = 0  # A pair: the sources of the steps that are open.
_ROTATION = 2 * LANES  # A pair.
_EDGES = 4 * LANES  # The low ends of its edges.
_GROUP = 5 * LANES

# A step is coded as `lane << 11 | source << 5 | target % 32`, with the bits' places in a bitboard.
_SOURCE, _LANE = 5, 11


class Flows(NamedTuple):
    """A flow in each lane, all to the same targets, with the move graph and room to work in.

    `counts` has, for each edge and lane, the pieces that cross to its high end less those that
    cross back. `steps[code]` says where a step's count is, and below that where its open bit is.
    `groups` has an item for each group, because the compiler knows a tuple's length.
    """

    boards: Array
    halves: Array
    counts: Array
    steps: Array
    groups: tuple[int, ...]

    def copy(self) -> "Flows":
        """The same flows, for another thread to change."""
        boards, halves, counts = map(_aligned, (self.boards, self.halves, self.counts))
        return self._replace(boards=boards, halves=halves, counts=counts)


def flows_to(layout: Layout, targets: Iterable[int]) -> Flows:
    """The flows of pieces that are all on their targets, in a connected move graph."""
    steps = np.zeros(1 << _LANE, np.int32)
    rows = []
    edges = 0
    for group, (rotation, low_ends) in enumerate(edge_groups(layout, places(layout)).items()):
        for low in low_ends:
            high = (low + rotation) % _HALF
            step = edges * LANES << 16 | _GROUPS + group * _GROUP
            steps[low << _SOURCE | high] = step + _OPEN + _LOW
            steps[_HALF + high << _SOURCE | low] = step + _OPEN + _HIGH
            edges += 1
        uphill = sum(1 << low for low in low_ends)
        rows.append([uphill, 0, rotation, -rotation % _HALF, uphill])
    rows += [[0] * 5] * (-len(rows) % 4)  # Each number of groups needs a kernel of its own.
    halves = np.append(np.zeros(_GROUPS, np.int32), np.repeat(rows, LANES).astype(np.int32))
    # Only differences of heights matter, and none is more than the graph's diameter.
    height_bits = max(map(max, layout.graph.apart)).bit_length()
    boards = np.zeros(_HEIGHTS + height_bits * LANES, np.int64)
    boards[PIECES:COST] = bitboard(layout, targets)
    return Flows(boards, halves, np.zeros(edges * LANES, np.int8), steps, (0,) * len(rows))


def _aligned(array: Array) -> Array:
    """A copy in which no vector straddles two cache lines."""
    room = np.zeros(array.nbytes + 128, np.uint8)
    copy = room[-room.ctypes.data % 64 :][: array.nbytes].view(array.dtype)
    copy[:] = array
    return copy


@inlined
def augment(flows: Flows, pieces: Lanes) -> Lanes:
    """Bring each flow one piece nearer to starting from `pieces`, if it can.

    A breadth-first search goes from the new pieces to a sink, which is a square that an old one
    has left, and a piece is sent along that path. A lane with no such path returns the squares
    that it did not reach, which must be lifted.
    """
    halves = flows.halves
    old = load(flows.boards, PIECES, LANES)
    low, high_sources = _split(pieces & ~old)
    low_sinks, high_sinks = _split(old & ~pieces)
    low_seen = low
    high_seen = full(low, 0)
    found = full(low, 0)
    depth = 0
    store(halves, depth, low)
    while True:
        high = (_step(flows, low, _LOW, FORWARD) | high_sources) & ~high_seen
        store(halves, depth + LANES, where(found, 0, high))
        high_seen |= high
        found |= high & high_sinks
        low = _step(flows, high, _HIGH, FORWARD) & ~low_seen
        depth += 2 * LANES
        store(halves, depth, where(found, 0, low))
        low_seen |= low
        found |= low & low_sinks
        if not some(where(found, 0, low)):
            break
    # Back through the frontiers. A lane joins in at its last one, the only one to have a sink.
    low = load(halves, depth, LANES) & low_sinks
    low_path = low = low & -low
    high_path = full(low, 0)
    end = _PATHS
    lane = lane_numbers(low) << _LANE
    while depth:
        depth -= 2 * LANES
        high = load(halves, depth + LANES, LANES) & (high_sinks | _step(flows, low, _LOW, BACKWARD))
        high &= -high
        end = append(halves, end, lane | _HALF + lowest_bit(high) << _SOURCE | lowest_bit(low), low)
        high_path |= high
        onward = high & ~high_sources
        low = load(halves, depth, LANES) & (low_sinks | _step(flows, onward, _HIGH, BACKWARD))
        low &= -low
        end = append(halves, end, lane | lowest_bit(low) << _SOURCE | lowest_bit(high), onward)
        low_path |= low
    for i in range(_PATHS, end):  # There are too few steps to fill vectors.
        no_unrolling()
        _send(flows, i64(halves[u(i)]))
    ends = _join(low_path, high_path) & (pieces ^ old)
    store(flows.boards, PIECES, old ^ ends)
    change = rise(flows, ends & pieces, ends & old)  # Each step uphill adds one to the cost.
    store(flows.boards, COST, load(flows.boards, COST, LANES) + change)
    return ~_join(low_seen, high_seen) & (ends == 0) & (pieces != old)


@inlined
def closure(flows: Flows, squares: Lanes, wanted: Lanes, way: int) -> Lanes:
    """The squares that open steps join to these, or enough of them to hold all that are wanted."""
    low, high = _split(squares)
    low_wanted, high_wanted = _split(wanted)
    while True:
        high |= _step(flows, low, _LOW, way)
        new = _step(flows, high, _HIGH, way) & ~low
        low |= new
        if not some(where(low_wanted & ~low | high_wanted & ~high, new, 0)):
            return _join(low, high)


@inlined
def lift(flows: Flows, squares: Lanes) -> None:
    """Raise the squares by two. No open step may lead into them."""
    halves = flows.halves
    low, high = _split(squares)
    for group in range(_GROUPS, _GROUPS + _GROUP * len(flows.groups), _GROUP):
        across = rotate(high, load(halves, group + _ROTATION + _HIGH, LANES))
        border = load(halves, group + _EDGES, LANES) & (low ^ across)
        store(halves, group + _OPEN + _LOW, load(halves, group + _OPEN + _LOW, LANES) ^ border)
        border = rotate(border, load(halves, group + _ROTATION + _LOW, LANES))
        store(halves, group + _OPEN + _HIGH, load(halves, group + _OPEN + _HIGH, LANES) ^ border)
    for bit in range(_HEIGHTS, len(flows.boards), LANES):  # Adds one, with `squares` as the carry.
        no_unrolling()
        before = load(flows.boards, bit, LANES)
        store(flows.boards, bit, before ^ squares)
        squares &= before


@inlined
def higher_than(flows: Flows, square: Lanes, neighbors: Lanes) -> Lanes:
    """Those of a square's neighbours that are higher than it. The square is a bitboard too."""
    # Going up from an odd height changes the half height's lowest bit; from an even one, not.
    lowest = load(flows.boards, _HEIGHTS, LANES)
    return neighbors & (lowest ^ ((lowest ^ _HIGH_HALF) & square == 0))


@inlined
def rise(flows: Flows, start: Lanes, end: Lanes) -> Lanes:
    """How far one square is above another. Each is a bitboard."""
    total = (start & _HIGH_HALF != 0) - (end & _HIGH_HALF != 0)
    weight = 1
    for bit in range(_HEIGHTS, len(flows.boards), LANES):
        no_unrolling()
        heights = load(flows.boards, bit, LANES)
        weight *= 2
        total += where(heights & end, weight, 0) - where(heights & start, weight, 0)
    return (total + weight & 2 * weight - 1) - weight  # Heights wrap around, so extend the sign.


@inlined
def _step(flows: Flows, squares: Lanes, half: int, way: int) -> Lanes:
    """The squares that are one open step after these of one half, or one before them."""
    reached = full(squares, 0)
    sources = half if way == FORWARD else _HIGH - half
    for group in range(_GROUPS, _GROUPS + _GROUP * len(flows.groups), _GROUP):
        by = load(flows.halves, group + _ROTATION + half, LANES)
        is_open = load(flows.halves, group + _OPEN + sources, LANES)
        if way == FORWARD:
            reached |= rotate(squares & is_open, by)
        else:
            reached |= rotate(squares, by) & is_open
    return reached


@inlined
def _send(flows: Flows, code: int) -> None:
    """Send a piece along one open step. An edge with pieces on it is open both ways."""
    lane = code >> _LANE
    step = i64(flows.steps[u(code & (1 << _LANE) - 1)])
    sign = -1 if code & _HALF << _SOURCE else 1
    edge = (step >> 16) + lane
    this_way = (step & 0xFFFF) + lane
    count = flows.counts[u(edge)] + sign
    flows.counts[u(edge)] = count
    flows.halves[u(this_way)] ^= np.int32(i64(count == 0) << (code >> _SOURCE & _HALF - 1))
    flows.halves[u(this_way + sign * LANES)] |= np.int32(1 << (code & _HALF - 1))


@inlined
def _split(board: Lanes) -> tuple[Lanes, Lanes]:
    return resize(board, _HALF), resize(board >> _HALF, _HALF)


@inlined
def _join(low: Lanes, high: Lanes) -> Lanes:
    return resize(low, 64) & _LOW_HALF | resize(high, 64) << _HALF
