"""The accelerator for a *walker*: one piece that steps for free, and that every counted move needs.

Sokoban's keeper is one. What free moves reach is then a set of squares, which a flood fill finds on
a bitboard, and the least position of a group has the walker on the first of them. The states are
the same as in the general code.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple, cast

import numpy as np

from leaper.jit.bits import Array, i64, lowest_bit, no_unrolling, signed, u
from leaper.jit.decorators import inlined, methods
from leaper.jit.interface import Domain, Span
from leaper.puzzle.compiled import board, drawn
from leaper.puzzle.compiled.board import PackedBoard
from leaper.puzzle.compiled.decisions import Decisions, Forest, add_rewrites, as_moves, toggle
from leaper.puzzle.compiled.words import words_of
from leaper.puzzle.layout import Layout
from leaper.puzzle.rewrites import Rewrite

# Bitboards have a bit for each square. These four lie at the end of `out`, of four words each.
_UNREACHED, _FRONTIER, _USEFUL, _EMPTY = range(0, 16, 4)
_BITBOARD_WORDS = 16


class Floor(NamedTuple):
    """Bitboards of the squares: `whole` has them all, and `steps[square]` those one step away.
    `borders` has the squares from which a step leads into another word.

    A counted move from a side can be made only if the walker is on `near[side, square]` for the
    square of some other piece, or on `anywhere[side]`.
    """

    whole: Array
    steps: Array
    borders: Array
    near: Array
    anywhere: Array


@methods
class WalkerPuzzle(NamedTuple):
    """A domain with slots, as `DrawnPuzzle` is. Each side's tree is filed under the walker."""

    board: PackedBoard
    decisions: Decisions
    floor: Floor
    squares: Array
    walker: int

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        at = len(out) - _BITBOARD_WORDS
        here = _survey(self, side, state, 0, out, at)
        _flood(self, here, out, at, False)
        stands = here
        end = 1
        for w in range(len(self.floor.whole)):
            reached = out[u(at + _EMPTY + w)] & ~out[u(at + _UNREACHED + w)]
            useful = reached & out[u(at + _USEFUL + w)]
            while useful:
                square = 64 * w + lowest_bit(useful)
                useful &= useful - 1
                _walk(self, state, 0, stands, square)
                stands = square
                end = add_rewrites(self, side, 0, square, state, 0, out, end)
        _walk(self, state, 0, stands, here)
        for slot in range(1, end):
            square = _survey(self, side, state, slot, out, at)
            _walk(self, state, slot, square, _flood(self, square, out, at, True))
        return as_moves(self, state, out, end, drawn.NO_SUCH_MOVE)

    def tracked_step(self, move: int) -> int:
        return move

    def narrow(self) -> bool:
        return False

    def width(self) -> int:
        return len(self.board.tops)

    pick, play, is_goal = board.pick, drawn.play, board.is_goal  # type: ignore[misc]
    weighted, cost = board.weighted, board.cost  # type: ignore[misc]


@inlined
def _walk(domain: Any, state: Array, slot: int, source: int, target: int) -> None:
    toggle(domain, state, slot, domain.walker, source)
    toggle(domain, state, slot, domain.walker, target)


@inlined
def _survey(domain: Any, side: int, state: Array, slot: int, out: Array, at: int) -> int:
    """Return the walker's square in a slot, and fill the bitboard of those that no other piece is
    on. For slot 0, also fill that of the squares from which a counted move may be possible.
    """
    board, floor = domain.board, domain.floor
    for w in range(len(floor.whole)):
        no_unrolling()
        out[u(at + _EMPTY + w)] = floor.whole[u(w)]
        out[u(at + _USEFUL + w)] = floor.anywhere[u(side), u(w)]
    walker = 0
    for w in range(domain.width()):
        word = state[u(slot * domain.width() + w)]
        pieces = ((word & board.rests[u(w)]) + board.rests[u(w)] | word) & board.tops[u(w)]
        while pieces:
            square = domain.squares[u(64 * w + lowest_bit(pieces))]
            pieces &= pieces - 1
            is_walker = word >> (board.places[u(square)] & 63) & board.mask == domain.walker
            walker = square if is_walker else walker
            out[u(at + _EMPTY + (square >> 6))] ^= i64(not is_walker) << (square & 63)
            for v in range(0 if slot else len(floor.whole)):
                no_unrolling()
                near = floor.near[u(side), u(square), u(v)]
                out[u(at + _USEFUL + v)] |= 0 if is_walker else near
    return walker


@inlined
def _flood(domain: Any, start: int, out: Array, at: int, is_for_first: bool) -> int:
    """Fill the bitboard of the empty squares that the walker cannot reach, and return the first
    that it can. If it `is_for_first` alone, it stops on reaching the first empty square.
    """
    floor = domain.floor
    words = len(floor.whole)
    first_empty = -1
    for w in range(words - 1, -1, -1):
        no_unrolling()
        out[u(at + _UNREACHED + w)] = empty = out[u(at + _EMPTY + w)]
        out[u(at + _FRONTIER + w)] = 0
        first_empty = 64 * w + lowest_bit(empty) if empty and is_for_first else first_empty
    first = start
    w = start >> 6
    out[u(at + _FRONTIER + w)] = i64(1) << (start & 63)
    while w < words:
        frontier = out[u(at + _FRONTIER + w)]
        before = out[u(at + _UNREACHED + w)]
        unreached = before & ~frontier
        while frontier:  # Taking the lowest bit first heads straight for the first square.
            square = 64 * w + lowest_bit(frontier)
            if square == first_empty:
                return square
            first = min(first, square)
            new = floor.steps[u(square), u(w)] & unreached
            unreached ^= new
            frontier = frontier & frontier - 1 | new
        out[u(at + _FRONTIER + w)] = 0
        out[u(at + _UNREACHED + w)] = unreached
        borders = (before ^ unreached) & floor.borders[u(w)]
        while borders:
            square = 64 * w + lowest_bit(borders)
            borders &= borders - 1
            for v in range(words):
                no_unrolling()
                new = floor.steps[u(square), u(v)] & out[u(at + _UNREACHED + v)]
                out[u(at + _FRONTIER + v)] |= new
        w = 0
        while w < words and not out[u(at + _FRONTIER + w)]:
            w += 1
    return first


@lru_cache(maxsize=64)
def walker_of(layout: Layout) -> int | None:
    """The label of the layout's walker, if it has one."""
    table, facts = layout.rewrites, layout.facts
    if not facts.joins_positions or table.permutations:
        return None
    walker = next(iter(table.free_moves)).step.label
    is_alone = layout.counts[walker] == 1 and [walker] in facts.kin
    if not (walker and is_alone) or walker in facts.transient:
        return None
    only_steps = all(
        sorted(r.before) == [0, walker] and r.after == r.before[::-1] and not r.occupied
        for r in table.free_moves
    )
    # A move that waits for a square to be occupied might be waiting for the walker.
    is_needed = all(walker in r.before and not r.occupied for r in table.counted_moves)
    return walker if only_steps and is_needed else None


@lru_cache(maxsize=64)
def walker_domain(layout: Layout, walker: int) -> tuple[Domain, int]:
    """The domain, and the room that one state's moves need."""
    words = words_of(layout)
    size = len(layout.squares)
    forest = Forest(layout.squares, words.fields)
    rows, near, anywhere = [], [], []
    most = 0
    for table in (layout.rewrites.counted_moves, layout.rewrites.counted_moves.backward):
        filed = [(r.squares[r.before.index(walker)], r) for r in table]
        rows.append(forest.add(filed, layout.facts))
        beside: dict[int | None, list[int]] = {square: [] for square in (None, *range(size))}
        for square, rewrite in filed:
            beside[_other_piece(rewrite, walker)].append(square)
        anywhere.append(beside.pop(None))
        near.append([_bitboard(squares, size) for squares in beside.values()])
        pieces = sum(layout.counts[1:]) - 1 if layout.conserves_pieces else size
        busiest = sorted(map(len, beside.values()), reverse=True)[:pieces]
        most = max(most, len(anywhere[-1]) + sum(busiest))
    steps: list[list[int]] = [[] for _ in range(size)]
    for rewrite in layout.rewrites.free_moves:
        steps[rewrite.step.source].append(rewrite.step.target)
    floor = Floor(
        whole=_bitboard(range(size), size),
        steps=np.array([_bitboard(targets, size) for targets in steps]),
        borders=_bitboard((a for a in range(size) for b in steps[a] if a >> 6 != b >> 6), size),
        near=np.array(near),
        anywhere=np.array([_bitboard(squares, size) for squares in anywhere]),
    )
    decisions = forest.packed(np.array(rows, np.int64))
    domain = WalkerPuzzle(words.board, decisions, floor, words.fields.square_of_top, walker)
    return cast(Domain, domain), most + _BITBOARD_WORDS


def _other_piece(rewrite: Rewrite, walker: int) -> int | None:
    """The square of some piece that the rewrite needs besides the walker."""
    cells = zip(rewrite.squares, rewrite.before, strict=True)
    return next((square for square, label in cells if label not in (0, walker)), None)


def _bitboard(squares: Iterable[int], size: int) -> Array:
    bits = sum(1 << square for square in {*squares})
    return np.array([signed(bits >> low & 2**64 - 1) for low in range(0, size, 64)], np.int64)
