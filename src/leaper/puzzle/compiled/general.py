"""Puzzles under any rules, whose moves come from the rewrites in `puzzle/rewrites.py`."""

from typing import Any, NamedTuple

from leaper.jit.bits import Array, i64, lowest_bit, u
from leaper.jit.decorators import inlined, methods
from leaper.jit.interface import Span
from leaper.puzzle.compiled.domain import (
    LABEL,
    PROMOTION,
    SOURCE,
    TARGET,
    TURN,
    PackedBoard,
    WidePuzzle,
    label_in,
    occupied,
    whose_turn,
)

_ATTACKING = 2

_PROMOTION_BITS = -1 << PROMOTION
_SQUARES_AND_PROMOTION = 65535 | _PROMOTION_BITS


class RewriteArrays(NamedTuple):
    """Every label's rewrites: for moving forwards (use 0), backwards (1) and attacking (2).

    With `row = rows[use << 8 | label] + square`, a piece has the rewrites `r` from `first[row]` to
    `first[row + 1]`. One applies if the state has no bit of `empty[r]`, and `arcs[r]` is then the
    move's target and promotion. `bodies[row]` is what a block's other squares add to a state; it
    has no rows if there are no blocks.

    `squares` has the square for a field's top bit. `variant` numbers a pawn and what it may become
    from 0 to `variants - 1`, and is 0 for other labels.
    """

    rows: Array
    first: Array
    arcs: Array
    empty: Array
    bodies: Array
    squares: Array
    sides: Array
    variant: Array
    variants: int


@methods
class GeneralPuzzle(NamedTuple):
    """A puzzle of any size, whose moves are found piece by piece. A state has at most `most`."""

    rules: PackedBoard
    rewrites: RewriteArrays
    plays: bool
    no_attack: bool
    most: int

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        rules, rewrites, count = self.rules, self.rewrites, 0
        mover, turn_change, undo = whose_turn(self, state, last, side)
        if last & _PROMOTION_BITS:
            undo = 0  # Moving back would not make it a pawn again.
        # Backwards, the label whose turn it was may be the one that a promotion replaced.
        check_after = mover != 0 and side != 0 and rewrites.variants > 1
        narrow = len(rules.tops) == 1 and rewrites.variants == 1
        in_registers = self.plays and narrow and not self.no_attack
        for w in range(len(rules.tops)):
            pieces = occupied(rules, state, w) & rules.tops[w]
            while pieces:
                source = rewrites.squares[u(64 * w + lowest_bit(pieces))]
                pieces &= pieces - 1
                place = rules.places[u(source)]
                label = label_in(self, state, place)
                # Two plays running by one piece are never better than one.
                again = self.plays and undo != 0 and source == undo & 255
                if (label == mover or not mover or check_after) and not again:
                    piece = source | place << SOURCE | label << LABEL | turn_change
                    if in_registers:
                        count = _add_plays_in_one_word(self, state[0], piece, side, out, count)
                        continue
                    row, before = rewrites.rows[u(side << 8 | label)] + source, count
                    for r in range(rewrites.first[u(row)], rewrites.first[u(row + 1)]):
                        # Every move is written, and kept by counting it: that needs no branch.
                        out[u(count)] = move = piece | rewrites.arcs[u(r)]
                        count += _applies(self, state, r) & (move & _SQUARES_AND_PROMOTION != undo)
                    # Most pieces on a crowded board cannot move, and so need not be lifted.
                    if (self.plays or self.no_attack) and count > before:
                        _toggle(self, state, label, source, place)
                        count = _add_runs(self, state, piece, undo, side, out, before)
                        _toggle(self, state, label, source, place)
        if check_after:
            found, count = count, 0
            for i in range(found):
                out[u(count)] = move = out[i]
                count += _label_after(move) == mover
        return 0, count

    def play(self, state: Array, move: int) -> None:
        label, source, target = move >> LABEL & 255, move >> SOURCE & 4095, move >> TARGET & 4095
        turn = self.rules.turn_place
        turn_change = (move >> TURN & 255) << (turn & 63)
        if len(self.rules.tops) == 1 and not len(self.rewrites.bodies):
            # One write, since each of several to the same word would wait for the last.
            state[0] ^= label << source ^ _label_after(move) << target ^ turn_change
        else:
            _toggle(self, state, label, move & 255, source)
            _toggle(self, state, _label_after(move), move >> 8 & 255, target)
            state[u(turn >> 6)] ^= turn_change

    pick, is_goal = WidePuzzle.pick, WidePuzzle.is_goal  # type: ignore[misc]
    narrow, width = WidePuzzle.narrow, WidePuzzle.width  # type: ignore[misc]
    weighted, cost = WidePuzzle.weighted, WidePuzzle.cost  # type: ignore[misc]


@inlined
def _add_runs(
    domain: Any, state: Array, piece: int, undo: int, side: int, out: Array, count: int
) -> int:
    """Add the plays, or the moves that keep `no_attack`, of a piece that is lifted off the board.

    Plays are found breadth first. Their queue is `out` itself, and the places that the piece has
    reached are marked in the words after the room for moves.
    """
    rewrites, head, move = domain.rewrites, count, piece | (piece & 255) << 8
    if domain.plays:
        for w in range((len(domain.rules.places) * rewrites.variants + 63) >> 6):
            out[u(domain.most + 1 + w)] = 0
        _visit(domain, out, move)
    while True:
        row = rewrites.rows[u(side << 8 | _label_after(move))] + (move >> 8 & 255)
        so_far = piece | move & _PROMOTION_BITS
        for r in range(rewrites.first[u(row)], rewrites.first[u(row + 1)]):
            move = so_far ^ rewrites.arcs[u(r)]
            if not _applies(domain, state, r) or (domain.plays and _visit(domain, out, move)):
                continue
            if move & _SQUARES_AND_PROMOTION == undo:
                continue
            if domain.no_attack:
                label, place = move >> LABEL & 255, move >> TARGET & 4095
                state[u(place >> 6)] ^= label << (place & 63)
                peaceful = is_peaceful(domain, state)
                state[u(place >> 6)] ^= label << (place & 63)
                if not peaceful:
                    continue
            out[u(count)] = move
            count += 1
        if head == count or not domain.plays:
            return count
        move = out[u(head)]
        head += 1


@inlined
def _add_plays_in_one_word(
    domain: Any, word: int, piece: int, side: int, out: Array, count: int
) -> int:
    """The same for plays alone, where the state and the marks each fit a register."""
    rewrites, label, square = domain.rewrites, piece >> LABEL & 255, piece & 255
    lifted = word ^ label << (piece >> SOURCE & 63)
    if len(rewrites.bodies):
        lifted ^= rewrites.bodies[u(rewrites.rows[u(label)] + square), 0]
    rows, head, reached = rewrites.rows[u(side << 8 | label)], count, i64(1) << square
    while True:
        r, end = rewrites.first[u(rows + square)], rewrites.first[u(rows + square + 1)]
        while r < end:
            arc = rewrites.arcs[u(r)]
            target = arc >> 8 & 63
            new = i64(lifted & rewrites.empty[u(r), 0] == 0) & ~(reached >> target)
            out[u(count)], count, reached = piece | arc, count + new, reached | new << target
            r += 1
        if head == count:
            return count
        square, head = out[u(head)] >> 8 & 255, head + 1


@inlined
def is_peaceful(domain: Any, state: Array) -> bool:
    """Whether no piece attacks one of another side."""
    rules, rewrites = domain.rules, domain.rewrites
    for w in range(len(rules.tops)):
        pieces = occupied(rules, state, w) & rules.tops[w]
        while pieces:
            square = rewrites.squares[u(64 * w + lowest_bit(pieces))]
            pieces &= pieces - 1
            label = label_in(domain, state, rules.places[u(square)])
            row, own = rewrites.rows[u(_ATTACKING << 8 | label)] + square, rewrites.sides[u(label)]
            for r in range(rewrites.first[u(row)], rewrites.first[u(row + 1)]):
                other = label_in(domain, state, rewrites.arcs[u(r)] >> TARGET & 4095)
                hostile = (other != 0) & (rewrites.sides[u(other)] != own)
                if hostile and _applies(domain, state, r):
                    return False
    return True


@inlined
def _applies(domain: Any, state: Array, r: int) -> bool:
    """Whether all the squares that a rewrite needs are empty."""
    empty = domain.rewrites.empty
    taken = state[0] & empty[u(r), 0]
    w = 1
    while w < empty.shape[1]:
        taken |= state[u(w)] & empty[u(r), u(w)]
        w += 1
    return bool(taken == 0)


@inlined
def _label_after(move: int) -> int:
    return (move >> LABEL ^ move >> PROMOTION) & 255


@inlined
def _toggle(domain: Any, state: Array, label: int, square: int, place: int) -> None:
    """Put a piece on the board with its first square here, or lift it off."""
    rewrites = domain.rewrites
    state[u(place >> 6)] ^= label << (place & 63)
    if len(rewrites.bodies):
        row = rewrites.rows[u(label)] + square
        for w in range(rewrites.bodies.shape[1]):
            state[u(w)] ^= rewrites.bodies[u(row), u(w)]


@inlined
def _visit(domain: Any, out: Array, move: int) -> bool:
    """Mark where a move ends, and as which label. Say whether that was marked before."""
    rewrites = domain.rewrites
    mark = (move >> 8 & 255) * rewrites.variants + rewrites.variant[u(_label_after(move))]
    word = out[u(domain.most + 1 + (mark >> 6))]
    out[u(domain.most + 1 + (mark >> 6))] = word | i64(1) << (mark & 63)
    return bool(word >> (mark & 63) & 1)
