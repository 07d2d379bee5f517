"""The compiled domain of drawn moves and sliders, with the free moves folded into the counted.

Such a move may change any squares, so no word could describe it. The `state` array therefore has
*slots* of one state's width, as many as `out` has moves. Slot 0 is the state, and its children are
made in the others. A move names its slot, and is good until the next state's moves are found.
"""

from typing import Any, NamedTuple

import numpy as np

from leaper.jit.bits import Array, lowest_bit, no_unrolling, signed, u
from leaper.jit.decorators import inlined, methods
from leaper.jit.interface import NO_MOVE, Span, TooManySuccessors
from leaper.puzzle.compiled import board
from leaper.puzzle.compiled.board import INDEX, LABEL, TURN, PackedBoard
from leaper.puzzle.compiled.decisions import (
    ONE_PIECE,
    Decisions,
    Forest,
    add_rewrites,
    as_filed,
    as_moves,
)
from leaper.puzzle.compiled.permutations import Rotations, add_permutations, rotations_of
from leaper.puzzle.compiled.rewrites import WordFields
from leaper.puzzle.layout import Layout
from leaper.puzzle.rewrites import Section
from leaper.runtime.sides import FORWARD

_FREE = 2
"""The uses of the table are a side for the counted moves, and this plus a side for the free."""

_FIRST_FANOUT = 256
"""Nothing bounds what free moves reach, so a search that outgrows this starts again with more."""

NO_SUCH_MOVE = -1
_GOLDEN = signed(0x9E3779B97F4A7C15)


def play(self: Any, state: Array, move: int) -> None:
    """`Domain.play`, for any domain with slots."""
    width = self.width()
    slot = move >> INDEX & 0xFFFFFF
    for w in range(width if slot else 0):
        no_unrolling()
        state[u(w)] ^= state[u(slot * width + w)]


@methods
class DrawnPuzzle(NamedTuple):
    """A puzzle of any size without turns, plays, `no_attack` or blocks.

    `decisions` has the tree `use << 8 | label` for each label. `squares` has the square for a
    field's top bit. `from_empty` is -1 if some rewrites are filed under empty squares, and
    otherwise 0. With free moves the fanout is a power of two, and `overflowed[its logarithm]` is
    set when that was too small.
    """

    board: PackedBoard
    decisions: Decisions
    rotations: Rotations
    squares: Array
    overflowed: Array
    from_empty: int
    has_free_moves: bool
    joins_positions: bool

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        # Children take the lower half of the slots, and what free moves reach takes the upper.
        half = len(out) // 2
        low, high = 0, 1
        spreads_first = self.has_free_moves and (side == FORWARD or self.joins_positions)
        if spreads_first:
            _copy(self, state, 0, half)
            low, high = (
                half,
                _spread(self, FORWARD, state, out, costs, half, half + 1, len(out) - 1),
            )
            _forget(self, state, costs, low, high)
        last = NO_MOVE if self.has_free_moves else last
        end = 1
        for parent in range(low, high):
            if end < half or not self.has_free_moves:
                end = _add_from_pieces(self, side, state, parent, out, end)
                end = add_permutations(self, side, last, state, parent, out, end)
        if self.has_free_moves:
            if end >= half:
                self.overflowed[lowest_bit(len(out) - 1)] = True
                return 1, 1
            if self.joins_positions:
                end = _least_of_groups(self, state, out, costs, end)
            elif not spreads_first:
                end = _spread(self, side, state, out, costs, 1, end, half)
                _forget(self, state, costs, 1, end)
            if self.overflowed[lowest_bit(len(out) - 1)]:
                return 1, 1  # A group that was cut short may have the wrong least position.
        return as_moves(self, state, out, end, _undoing(last))

    def may_stand(self, state: Array, out: Array, costs: Array) -> bool:
        """Whether it is a state of the searches: no lesser position stands for it."""
        if not self.joins_positions:
            return True
        _copy(self, state, 0, 1)
        _least_of_groups(self, state, out, costs, 2)
        return not _is_less(self, state, 1, 0)

    def tracked_step(self, move: int) -> int:
        """The move as heuristics see it: the step of the tracked piece, if it moves one."""
        return move

    def narrow(self) -> bool:
        return False

    def width(self) -> int:
        return len(self.board.tops)

    pick, play, is_goal = board.pick, play, board.is_goal  # type: ignore[misc]
    weighted, cost = board.weighted, board.cost  # type: ignore[misc]


@inlined
def _undoing(last: int) -> int:
    """The move that takes back the last, if that only carried one piece."""
    if last >> TURN != ONE_PIECE:
        return NO_SUCH_MOVE
    return last >> 8 & 255 | (last & 255) << 8 | last & 255 << LABEL | ONE_PIECE << TURN


@inlined
def _add_from_pieces(domain: Any, use: int, state: Array, parent: int, out: Array, end: int) -> int:
    """As `add_rewrites`, for all the pieces."""
    board = domain.board
    width = domain.width()
    for w in range(width if len(domain.decisions.nodes) else 0):
        word = state[u(parent * width + w)]
        taken = (word & board.rests[u(w)]) + board.rests[u(w)] | word
        pieces = (taken | domain.from_empty) & board.tops[u(w)]
        while pieces:
            square = domain.squares[u(64 * w + lowest_bit(pieces))]
            pieces &= pieces - 1
            label = word >> (board.places[u(square)] & 63) & board.mask
            end = add_rewrites(domain, use << 8 | label, label, square, state, parent, out, end)
    return end


@inlined
def _spread(
    domain: Any, side: int, state: Array, out: Array, table: Array, low: int, end: int, limit: int
) -> int:
    """Add all that free moves reach from the slots from `low` to `end`, and return the new end.

    Each new slot has the move of the one that it came from. `table` is a hash table of the slots,
    for which a kernel's `costs` have room. It is empty before, and `_forget` empties it again.
    """
    for slot in range(low, end):
        table[u(_place_in(domain, state, table, slot))] = slot
    parent = low
    while parent < end:
        found = _add_from_pieces(domain, _FREE + side, state, parent, out, end)
        if found >= limit:
            domain.overflowed[lowest_bit(len(out) - 1)] = True
            break
        for slot in range(end, found):
            place = _place_in(domain, state, table, slot)
            if not table[u(place)]:
                _copy(domain, state, slot, end)
                table[u(place)] = end
                out[u(end)] = out[u(parent)]
                end += 1
        parent += 1
    return end


@inlined
def _least_of_groups(domain: Any, state: Array, out: Array, table: Array, end: int) -> int:
    """Keep one child for each group that free moves join, as its least, and return the new end."""
    half = len(out) // 2
    child = 1
    while child < end:
        _copy(domain, state, child, half)
        high = _spread(domain, FORWARD, state, out, table, half, half + 1, len(out) - 1)
        for slot in range(half, high):
            if _is_less(domain, state, slot, child):
                _copy(domain, state, slot, child)
        child += 1
        kept = child
        for later in range(child, end):
            if not table[u(_place_in(domain, state, table, later))]:
                _copy(domain, state, later, kept)
                out[u(kept)] = out[u(later)]
                kept += 1
        end = kept
        _forget(domain, state, table, half, high)
    return end


@inlined
def _home(domain: Any, state: Array, table: Array, slot: int) -> int:
    """Where the search for a slot's state in the hash table begins."""
    mixed = 0
    for w in range(domain.width()):
        no_unrolling()
        mixed = (mixed ^ mixed >> 32 ^ state[u(slot * domain.width() + w)]) * _GOLDEN
    return (mixed >> 32 & 0xFFFFFFFF) * len(table) >> 32


@inlined
def _place_in(domain: Any, state: Array, table: Array, slot: int) -> int:
    """The place in the hash table that has a slot's state, or else the free place for it."""
    width = domain.width()
    place = _home(domain, state, table, slot)
    while table[u(place)]:
        different = 0
        for w in range(width):
            no_unrolling()
            different |= state[u(slot * width + w)] ^ state[u(table[u(place)] * width + w)]
        if not different:
            break
        place = place + 1 if place + 1 < len(table) else 0
    return place


@inlined
def _forget(domain: Any, state: Array, table: Array, low: int, high: int) -> None:
    """Empty the hash table, which has just these slots."""
    for slot in range(low, high):
        place = _home(domain, state, table, slot)
        while table[u(place)]:
            table[u(place)] = 0
            place = place + 1 if place + 1 < len(table) else 0


@inlined
def _copy(domain: Any, state: Array, source: int, target: int) -> None:
    width = domain.width()
    for w in range(width):
        no_unrolling()
        state[u(target * width + w)] = state[u(source * width + w)]


@inlined
def _is_less(domain: Any, state: Array, slot: int, other: int) -> bool:
    """The order of the plain tier's states, in which the last square counts most."""
    width = domain.width()
    w = width - 1
    while w and state[u(slot * width + w)] == state[u(other * width + w)]:
        w -= 1
    ours, theirs = state[u(slot * width + w)], state[u(other * width + w)]
    return bool(ours < theirs) != bool(ours ^ theirs < 0)


def applies(layout: Layout) -> bool:
    """Whether this domain serves the layout, which it does better than `GeneralPuzzle` would."""
    if layout.turns or layout.plays or layout.forbids_positions or layout.blocks:
        return False
    return not layout.facts.moves_one_piece or layout.facts.needs_other_pieces


def drawn_domain(
    layout: Layout, fields: WordFields, packed: PackedBoard
) -> tuple[DrawnPuzzle, int]:
    """The domain, and the slots that one state's moves need."""
    table = layout.rewrites
    domain = DrawnPuzzle(
        board=packed,
        decisions=_decisions(layout, fields),
        rotations=rotations_of(table.permutations, fields),
        squares=fields.square_of_top,
        overflowed=np.zeros(64, np.bool_),
        from_empty=-any(any(each.sections[0].rows) for each in (table, table.backward)),
        has_free_moves=table.has_free_moves,
        joins_positions=layout.facts.joins_positions,
    )
    return domain, _FIRST_FANOUT if table.has_free_moves else _most_moves(layout)


def require_room(overflowed: Array, fanout: int) -> None:
    """Raise if some search has found this fanout too small.

    The mark is never taken back, so every thread that may have lost a move sees it.
    """
    if overflowed[fanout.bit_length() - 1]:
        raise TooManySuccessors


def _most_moves(layout: Layout) -> int:
    """A bound on the moves of a state, forwards or backwards, if none is free."""
    most = 0
    for table in (layout.rewrites, layout.rewrites.backward):
        lengths = [list(map(len, section.rows)) for section in table.sections]
        by_square = sum(map(max, zip(*lengths, strict=True)))
        by_piece = sum(n * max(row) for n, row in zip(layout.counts, lengths, strict=True))
        most = max(most, min(by_square, by_piece) if layout.conserves_pieces else by_square)
    return most + len(layout.rewrites.permutations)


def _decisions(layout: Layout, fields: WordFields) -> Decisions:
    counted, free = layout.rewrites.counted_moves, layout.rewrites.free_moves
    forest = Forest(layout.squares, fields)
    rows = np.zeros((2 * _FREE, 256), np.int64)
    added: dict[Section, int] = {}
    for use, table in enumerate((counted, counted.backward, free, free.backward)):
        for label, section in enumerate(table.sections):
            if section.strays or section not in added:
                added[section] = forest.add(as_filed(section, label), layout.facts)
            rows[use, label] = added[section]
    return forest.packed(rows.ravel())
