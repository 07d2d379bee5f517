"""Breadth-first search of many small boards of cars in one call, for a batch.

Each board has its own cars and walls, and only a few thousand positions, so setting up an ordinary
search would take longer than running it. A car never leaves its lane, so a position is one word
with a few bits for each car's place in its lane. A second word has a bit for each occupied square.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from leaper.jit.bits import Array, signed, u
from leaper.jit.decorators import inlined, kernel
from leaper.puzzle.compiled.board import bitboard
from leaper.puzzle.rewrites import Section

UNSOLVABLE, OUT_OF_ROOM = -1, -2

_GOLDEN = signed(0x9E3779B97F4A7C15)
_TAKEN = -(2**63)
"""Set in every position, so that 0 can mark a free slot."""


class CarRewrites(NamedTuple):
    """The rewrites of each sort of car on a board with no walls, with squares as bits.

    A car whose first square is `s` has those from `first[row]` to `first[row + 1]`, where `row` is
    `64 * sort + s`. One applies if no square of `empty[r]` is occupied. It then flips the squares
    in `change[r]`, and leaves the car at `place[r]` in its lane.
    """

    first: Array
    empty: Array
    change: Array
    place: Array


class CarBoards(NamedTuple):
    """`boards[b]` is a board's first and last car, its position, its occupied squares and its goal:
    the bits of a position that matter, their value, and the squares that must be empty.

    `cars[c]` is a car's row at place 0 of its lane, and the rows from one place to the next.
    A place takes `bits` bits.
    """

    boards: Array
    cars: Array
    bits: int


def car_rewrites(sections: Sequence[Section], width: int) -> CarRewrites:
    """The arrays for each sort of car's rewrites on a board of this width."""
    lengths, empty, change, places = [0], [], [], []
    for section in sections:
        lengths += [*map(len, section.rows), *[0] * (64 - len(section.rows))]
        for rewrite, (_, source, _, target) in section.with_steps():
            cells = zip(rewrite.squares, rewrite.before, rewrite.after, strict=True)
            empty.append(bitboard(rewrite.empty))
            change.append(bitboard([s for s, was, now in cells if bool(was) != bool(now)]))
            along_a_row = source // width == target // width
            places.append(target % width if along_a_row else target // width)
    return CarRewrites(
        first=np.cumsum(lengths),
        empty=np.array(empty, np.int64),
        change=np.array(change, np.int64),
        place=np.array(places, np.int64),
    )


@kernel
def fewest_moves(
    rewrites: CarRewrites, batch: CarBoards, slots: Array, queue: Array, costs: Array
) -> None:
    """Fill `costs` for the boards. `slots` is a hash table of zeros, and is left so.

    `queue` has a row for each position reached: the position, its occupied squares and its slot.
    """
    for b in range(len(batch.boards)):
        costs[b], reached = _search(rewrites, batch, batch.boards[b], slots, queue)
        for node in range(reached):
            slots[u(queue[node, 2])] = 0


@inlined
def _search(
    rewrites: CarRewrites, batch: CarBoards, board: Array, slots: Array, queue: Array
) -> tuple[int, int]:
    """One board's cost, and the number of positions reached."""
    low, high, named, goal, vacant = board[0], board[1], board[4], board[5], board[6]
    mask, room = (1 << batch.bits) - 1, len(queue) - ((high - low) << batch.bits)
    queue[0, 0] = board[2] | _TAKEN
    queue[0, 1] = board[3]
    head, layer_end, cost = 0, 1, 0
    tail = _keep_new(slots, queue, 0, 1)
    while head < tail < room:
        if head == layer_end:
            layer_end = tail
            cost = cost + 1
        position, occupied = queue[u(head), 0], queue[u(head), 1]
        if (position ^ goal) & named | occupied & vacant == 0:
            return cost, tail
        end = tail
        shift = 0
        for car in range(low, high):
            row = batch.cars[u(car), 0] + (position >> shift & mask) * batch.cars[u(car), 1]
            others = position & ~(mask << shift)
            for r in range(rewrites.first[u(row)], rewrites.first[u(row + 1)]):
                # Every child is written, and kept by counting it: that needs no branch.
                queue[u(end), 0] = others | rewrites.place[u(r)] << shift
                queue[u(end), 1] = occupied ^ rewrites.change[u(r)]
                end += occupied & rewrites.empty[u(r)] == 0
            shift += batch.bits
        head = head + 1
        tail = _keep_new(slots, queue, tail, end)
    return UNSOLVABLE if head == tail else OUT_OF_ROOM, tail


@inlined
def _keep_new(slots: Array, queue: Array, tail: int, end: int) -> int:
    """Enter the positions from `tail` to `end` in the table, drop known ones, and give the end."""
    for child in range(tail, end):
        position = queue[u(child), 0]
        slot = position * _GOLDEN >> 40 & len(slots) - 1
        while slots[u(slot)] != 0 and slots[u(slot)] != position:
            slot = slot + 1 & len(slots) - 1
        queue[u(tail), 0], queue[u(tail), 1], queue[u(tail), 2] = position, queue[u(child), 1], slot
        tail += slots[u(slot)] == 0
        slots[u(slot)] = position
    return tail
