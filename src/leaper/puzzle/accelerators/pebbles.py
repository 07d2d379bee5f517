"""The compiled domain of pebble motion."""

from functools import lru_cache
from typing import Any, NamedTuple, cast

import numpy as np

from leaper.jit.bits import Array, lowest_bit, u
from leaper.jit.decorators import methods
from leaper.jit.interface import Domain, Span
from leaper.puzzle.compiled import board
from leaper.puzzle.compiled.board import (
    INDEX,
    LABEL,
    TURN,
    PackedBoard,
    label_in,
    occupied,
    whose_turn,
    word_of,
)
from leaper.puzzle.compiled.words import words_of
from leaper.puzzle.layout import Layout
from leaper.puzzle.pebbles import starts_from_pieces, steps_by_pivot

# In place of a rewrite's index, a move holds the places of its two squares' fields.
SOURCE, TARGET = INDEX, INDEX + 12


class Pivots(NamedTuple):
    """Moves are found from the pivots: the empty squares, or the pieces if `flip` is -1.

    `arcs[first[b]:first[b + 1]]` are the moves, without their labels, of the pivot whose field has
    the top bit `b`.
    """

    first: Array
    arcs: Array
    flip: int


def _moves(self: Any, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
    board = self.board
    first, arcs, flip = self.pivots
    count = 0
    mover, turn_change, undo = whose_turn(self, state, last, side)
    for w in range(self.width()):
        pivots = (~occupied(board, state, w) ^ flip) & board.tops[w]
        while pivots:
            bit = 64 * w + lowest_bit(pivots)
            pivots &= pivots - 1
            a, end = first[u(bit)], first[u(bit + 1)]
            while a < end:
                arc = arcs[u(a)]
                label = label_in(self, state, arc >> SOURCE & 4095)
                vacant = label_in(self, state, arc >> TARGET & 4095) == 0
                legal = vacant & (label != 0) & ((mover == 0) | (label == mover))
                out[u(count)] = arc | label << LABEL | turn_change
                count += legal & (arc & 65535 != undo)
                a += 1
    return 0, count


def _play(self: Any, state: Array, move: int) -> None:
    label, source, target = move >> LABEL & 255, move >> SOURCE & 4095, move >> TARGET & 4095
    turn = self.board.turn_place
    state[u(word_of(self, source))] ^= label << (source & 63)
    state[u(word_of(self, target))] ^= label << (target & 63)
    state[u(word_of(self, turn))] ^= (move >> TURN) << (turn & 63)


def _tracked_step(self: Any, move: int) -> int:
    return move


@methods
class OneWordPebbles(NamedTuple):
    """Pebbles whose state fits 64 bits."""

    board: PackedBoard
    pivots: Pivots

    def narrow(self) -> bool:
        return True

    def width(self) -> int:
        return 1

    moves, play, tracked_step = _moves, _play, _tracked_step  # type: ignore[misc]
    pick, is_goal = board.pick, board.is_goal  # type: ignore[misc]
    weighted, cost = board.weighted, board.cost  # type: ignore[misc]


@methods
class WidePebbles(NamedTuple):
    """Pebbles on a board of any size."""

    board: PackedBoard
    pivots: Pivots

    def narrow(self) -> bool:
        return False

    def width(self) -> int:
        return len(self.board.tops)

    moves, play, tracked_step = _moves, _play, _tracked_step  # type: ignore[misc]
    pick, is_goal = board.pick, board.is_goal  # type: ignore[misc]
    weighted, cost = board.weighted, board.cost  # type: ignore[misc]


@lru_cache(maxsize=64)
def pebble_domain(layout: Layout) -> tuple[Domain, int]:
    """The domain, and the most moves that a state has."""
    board = words_of(layout).board
    top = board.mask.bit_length() - 1
    places = board.places.tolist()
    width = len(board.tops)
    groups: list[list[int]] = [[] for _ in range(64 * width)]
    for pivot, steps in enumerate(steps_by_pivot(layout)):
        groups[places[pivot] + top] = [
            a | b << 8 | places[a] << SOURCE | places[b] << TARGET for a, b in steps
        ]
    pivots = Pivots(
        first=np.cumsum([0, *map(len, groups)]),
        arcs=np.array([arc for group in groups for arc in group], np.int64),
        flip=-starts_from_pieces(layout),
    )
    gaps = layout.gaps or 0
    busiest = sorted(map(len, groups), reverse=True)[: min(gaps, len(places) - gaps)]
    domain = OneWordPebbles if width == 1 else WidePebbles
    return cast(Domain, domain(board, pivots)), sum(busiest)
