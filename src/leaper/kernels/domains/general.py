"""Puzzles under any rules: mixed pieces, blocking, plays and `no_attack`."""

from typing import Any, NamedTuple

from leaper.kernels.domains.puzzle import (
    LABEL,
    SOURCE,
    TARGET,
    Rules,
    WidePuzzle,
    label_in,
    occupied,
    whose_turn,
)
from leaper.kernels.interface import Span
from leaper.kernels.plumbing.bits import Array, i64, lowest_bit, u
from leaper.kernels.plumbing.jit import inlined, methods

SEEN_WORDS = 4
"""A play marks the squares that it has reached in this many words of `out`, past its moves."""


class Tables(NamedTuple):
    """A layout's move tables in bits.

    With `row = rows[side << 8 | label] + square`, a piece's arcs are `rules.arcs[a]` for `a` from
    `rules.first[row]` to `rules.first[row + 1]`. Row `a` of `between` masks the fields that the
    arc passes over. `squares` has the square for a field's top bit. A state has at most `most`
    moves.
    """

    rows: Array
    between: Array
    squares: Array
    sides: Array
    plays: bool
    no_attack: bool
    most: int


@methods
class GeneralPuzzle(NamedTuple):
    """A puzzle of any size, whose moves are found piece by piece."""

    rules: Rules
    tables: Tables

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        rules, tables, count = self.rules, self.tables, 0
        mover, turn_change, undo = whose_turn(self, state, last, side)
        for w in range(len(rules.goal)):
            pieces = occupied(rules, state, w) & rules.tops[w]
            while pieces:
                source = tables.squares[u(64 * w + lowest_bit(pieces))]
                pieces &= pieces - 1
                place = rules.places[u(source)]
                label = label_in(self, state, place)
                # Two plays running by one piece are never better than one.
                again = tables.plays and undo != 0 and source == undo & 255
                if (label == mover or not mover) and not again:
                    lifted = source | place << SOURCE | label << LABEL | turn_change
                    _toggle(state, label, place)
                    count = _add_moves(self, state, lifted, undo, side, out, count)
                    _toggle(state, label, place)
        return 0, count

    pick, play, is_goal = WidePuzzle.pick, WidePuzzle.play, WidePuzzle.is_goal  # type: ignore[misc]
    narrow, width = WidePuzzle.narrow, WidePuzzle.width  # type: ignore[misc]
    weighted, cost = WidePuzzle.weighted, WidePuzzle.cost  # type: ignore[misc]


@inlined
def _add_moves(
    domain: Any, state: Array, lifted: int, undo: int, side: int, out: Array, count: int
) -> int:
    """Add the moves of a piece that is lifted off the board. For a play, they are its queue too."""
    rules, tables = domain.rules, domain.tables
    label, square, head = lifted >> LABEL & 255, lifted & 255, count
    if tables.plays:
        for w in range(SEEN_WORDS):
            out[u(tables.most + w)] = 0
        _visit(out, tables.most, square)
    while True:
        row = tables.rows[u(side << 8 | label)] + square
        for a in range(rules.first[u(row)], rules.first[u(row + 1)]):
            arc = rules.arcs[u(a)]
            move, place = lifted | arc, arc >> TARGET
            if label_in(domain, state, place) or _is_blocked(domain, state, a):
                continue
            if move & 65535 == undo or (tables.plays and _visit(out, tables.most, arc >> 8 & 255)):
                continue
            if tables.no_attack:
                _toggle(state, label, place)
                peaceful = is_peaceful(domain, state)
                _toggle(state, label, place)
                if not peaceful:
                    continue
            out[u(count)] = move
            count += 1
        if head == count or not tables.plays:
            return count
        square = out[u(head)] >> 8 & 255
        head += 1


@inlined
def is_peaceful(domain: Any, state: Array) -> bool:
    """Whether no piece attacks one of another side."""
    rules, tables = domain.rules, domain.tables
    for w in range(len(rules.goal)):
        pieces = occupied(rules, state, w) & rules.tops[w]
        while pieces:
            square = tables.squares[u(64 * w + lowest_bit(pieces))]
            pieces &= pieces - 1
            label = label_in(domain, state, rules.places[u(square)])
            row, own = tables.rows[u(label)] + square, tables.sides[u(label)]
            for a in range(rules.first[u(row)], rules.first[u(row + 1)]):
                other = label_in(domain, state, rules.arcs[u(a)] >> TARGET)
                hostile = (other != 0) & (tables.sides[u(other)] != own)
                if hostile and not _is_blocked(domain, state, a):
                    return False
    return True


@inlined
def _is_blocked(domain: Any, state: Array, a: int) -> bool:
    between, blockers = domain.tables.between, 0
    for w in range(between.shape[1]):
        blockers |= state[w] & between[u(a), w]
    return blockers != 0


@inlined
def _toggle(state: Array, label: int, place: int) -> None:
    state[u(place >> 6)] ^= label << (place & 63)


@inlined
def _visit(out: Array, seen: int, square: int) -> bool:
    """Mark the square, and say whether it was marked before."""
    word = out[u(seen + (square >> 6))]
    out[u(seen + (square >> 6))] = word | i64(1) << (square & 63)
    return bool(word >> (square & 63) & 1)
