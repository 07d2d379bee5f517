"""The compiled domain of any puzzle whose rewrites each carry one piece."""

from typing import Any, NamedTuple

from leaper.jit.bits import Array, i64, lowest_bit, no_unrolling, u
from leaper.jit.decorators import inlined, methods
from leaper.jit.interface import Span
from leaper.puzzle.compiled import board
from leaper.puzzle.compiled.board import (
    INDEX,
    LABEL,
    RELABEL,
    TURN,
    PackedBoard,
    label_after,
    label_at,
    occupied,
    parts,
    whose_turn,
)

ATTACKING = 2
"""The use of the table that follows moving forwards (0) and backwards (1)."""

MASK, VALUE, HELD = range(3)

_RELABEL_BITS = -1 << RELABEL
_SQUARES_AND_RELABEL = 65535 | _RELABEL_BITS


class RewriteArrays(NamedTuple):
    """The table of rewrites, packed. Rewrite 0 changes nothing.

    With `row = rows[use << 8 | label] + square`, a piece has the rewrites `r` from `first[row]` to
    `first[row + 1]`. One applies if the state has no bit of `empty[r]`, and meets `needs[r]`,
    which has three entries for each word: a mask and a value for the labels that the rewrite names,
    and the top bits of the fields that any piece must hold. `arcs[r]` is its move, less the piece's
    label and square.

    A move carries that piece to its target, with the `bodies[row]` of a block's other squares, so
    that labels can share their rewrites and a play is one move.

    A piece cannot move while every field whose top bit is in `exits[row]` is occupied. That has
    rows only if a state is one word and each rewrite needs an empty square.
    `needs` and `bodies` have no rows if nothing needs them.
    """

    rows: Array
    first: Array
    arcs: Array
    empty: Array
    needs: Array
    bodies: Array
    exits: Array


class Labels(NamedTuple):
    """Each label's side, and its number from 0 to `variants - 1` among those it can change with."""

    sides: Array
    variant: Array
    variants: int


@methods
class GeneralPuzzle(NamedTuple):
    """A puzzle of any size, whose moves are found piece by piece. A state has at most `most`.

    `squares` has the square for a field's top bit.
    """

    board: PackedBoard
    rewrites: RewriteArrays
    labels: Labels
    squares: Array
    plays: bool
    no_attack: bool
    most: int

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        board, rewrites = self.board, self.rewrites
        count = 0
        mover, turn_change, undo = whose_turn(self, state, last, side)
        if last & _RELABEL_BITS:
            undo = 0  # Moving the piece back would not undo all that the last move did.
        # Backwards, the label whose turn it was may be one that the move replaced.
        check_after = mover != 0 and side != 0 and self.labels.variants > 1
        narrow = len(board.tops) == 1 and self.labels.variants == 1 and not len(rewrites.needs)
        in_registers = self.plays and narrow and not self.no_attack
        for w in range(len(board.tops)):
            taken = occupied(board, state, w)
            pieces = taken & board.tops[w]
            while pieces:
                source = self.squares[u(64 * w + lowest_bit(pieces))]
                pieces &= pieces - 1
                label = label_at(self, state, source)
                row = rewrites.rows[u(side << 8 | label)] + source
                if len(rewrites.exits) and not rewrites.exits[u(row)] & ~taken:
                    continue
                # Two plays running by one piece are never better than one.
                again = self.plays and undo != 0 and source == undo & 255
                if (label == mover or not mover or check_after) and not again:
                    piece = source | label << LABEL | turn_change
                    if in_registers:
                        count = _add_plays_in_one_word(self, state[0], piece, side, out, count)
                        continue
                    before = count
                    for r in range(rewrites.first[u(row)], rewrites.first[u(row + 1)]):
                        no_unrolling()
                        # Every move is written, and kept by counting it: that needs no branch.
                        out[u(count)] = move = piece | rewrites.arcs[u(r)]
                        count += _has_room(self, state, r) & (move & _SQUARES_AND_RELABEL != undo)
                    # Most pieces on a crowded board cannot move, and so need not be lifted.
                    if (self.plays or self.no_attack) and count > before:
                        _toggle(self, state, label, source)
                        count = _add_runs(self, state, piece, undo, side, out, before)
                        _toggle(self, state, label, source)
        if len(rewrites.needs) and not (self.plays or self.no_attack):
            count = _keep_supported(self, state, out, count)
        if check_after:
            found = count
            count = 0
            for i in range(found):
                out[u(count)] = move = out[i]
                count += label_after(move) == mover
        return 0, count

    def play(self, state: Array, move: int) -> None:
        board, rewrites = self.board, self.rewrites
        label, source, target = parts(move)
        turn_change = (move >> TURN & 255) << (board.turn_place & 63)
        if len(board.tops) == 1 and not len(rewrites.bodies):
            # One write, since each of several to the same word would wait for the last.
            lifted = label << board.places[u(source)]
            state[0] ^= lifted ^ label_after(move) << board.places[u(target)] ^ turn_change
        else:
            _toggle(self, state, label, source)
            _toggle(self, state, label_after(move), target)
            state[u(board.turn_place >> 6)] ^= turn_change

    def may_stand(self, state: Array, out: Array, costs: Array) -> bool:
        """Whether it is a state of the searches: it keeps `no_attack`."""
        return not self.no_attack or is_peaceful(self, state)

    def tracked_step(self, move: int) -> int:
        return move

    def narrow(self) -> bool:
        return False

    def width(self) -> int:
        return len(self.board.tops)

    pick, is_goal = board.pick, board.is_goal  # type: ignore[misc]
    weighted, cost = board.weighted, board.cost  # type: ignore[misc]


@inlined
def _index(move: int) -> int:
    return move >> INDEX & 0xFFFFFF


@inlined
def _has_room(domain: Any, state: Array, r: int) -> bool:
    """Whether the squares that a rewrite needs to be empty are so."""
    empty = domain.rewrites.empty
    taken = state[0] & empty[u(r), 0]
    w = 1
    while w < empty.shape[1]:
        no_unrolling()
        taken |= state[u(w)] & empty[u(r), u(w)]
        w += 1
    return bool(taken == 0)


@inlined
def _has_support(domain: Any, state: Array, r: int) -> bool:
    """Whether the other pieces that a rewrite needs are in place."""
    needs = domain.rewrites.needs
    wrong = 0
    for w in range(len(domain.board.tops) if len(needs) else 0):
        no_unrolling()
        wrong |= state[u(w)] & needs[u(r), u(w), MASK] ^ needs[u(r), u(w), VALUE]
        wrong |= needs[u(r), u(w), HELD] & ~occupied(domain.board, state, w)
    return wrong == 0


@inlined
def _keep_supported(domain: Any, state: Array, out: Array, end: int) -> int:
    """Drop the moves in `out[:end]` that lack a piece, and return where the rest end."""
    count = 0
    for i in range(end):
        no_unrolling()
        out[u(count)] = move = out[u(i)]
        count += _has_support(domain, state, _index(move))
    return count


@inlined
def _add_runs(
    domain: Any, state: Array, piece: int, undo: int, side: int, out: Array, count: int
) -> int:
    """Add the plays, or the moves that keep `no_attack`, of a piece that is lifted off the board.

    Plays are found breadth first. Their queue is `out` itself, and the places that the piece has
    reached are marked in the words after the room for moves.
    """
    rewrites = domain.rewrites
    head = count
    move = piece | (piece & 255) << 8
    if domain.plays:
        for w in range((len(domain.board.places) * domain.labels.variants + 63) >> 6):
            out[u(domain.most + 1 + w)] = 0
        _visit(domain, out, move)
    while True:
        row = rewrites.rows[u(side << 8 | label_after(move))] + (move >> 8 & 255)
        so_far = piece | move & _RELABEL_BITS
        for r in range(rewrites.first[u(row)], rewrites.first[u(row + 1)]):
            move = so_far ^ rewrites.arcs[u(r)]
            if not (_has_room(domain, state, r) and _has_support(domain, state, r)):
                continue
            if domain.plays and _visit(domain, out, move):
                continue
            if move & _SQUARES_AND_RELABEL == undo:
                continue
            if domain.no_attack:
                label = label_after(move)
                place = domain.board.places[u(move >> 8 & 255)]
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
    rewrites = domain.rewrites
    label, square, _ = parts(piece)
    lifted = word ^ label << domain.board.places[u(square)]
    if len(rewrites.bodies):
        lifted ^= rewrites.bodies[u(rewrites.rows[u(label)] + square), 0]
    rows = rewrites.rows[u(side << 8 | label)]
    head = count
    reached = i64(1) << square
    while True:
        r, end = rewrites.first[u(rows + square)], rewrites.first[u(rows + square + 1)]
        while r < end:
            arc = rewrites.arcs[u(r)]
            target = arc >> 8 & 63
            new = i64(lifted & rewrites.empty[u(r), 0] == 0) & ~(reached >> target)
            out[u(count)] = piece | arc
            count += new
            reached |= new << target
            r += 1
        if head == count:
            return count
        square = out[u(head)] >> 8 & 255
        head += 1


@inlined
def is_peaceful(domain: Any, state: Array) -> bool:
    """Whether no piece attacks one of another side."""
    board, rewrites = domain.board, domain.rewrites
    for w in range(len(board.tops)):
        pieces = occupied(board, state, w) & board.tops[w]
        while pieces:
            square = domain.squares[u(64 * w + lowest_bit(pieces))]
            pieces &= pieces - 1
            label = label_at(domain, state, square)
            row = rewrites.rows[u(ATTACKING << 8 | label)] + square
            own = domain.labels.sides[u(label)]
            for r in range(rewrites.first[u(row)], rewrites.first[u(row + 1)]):
                other = label_at(domain, state, rewrites.arcs[u(r)] >> 8 & 255)
                hostile = (other != 0) & (domain.labels.sides[u(other)] != own)
                if hostile and _has_room(domain, state, r):
                    return False
    return True


@inlined
def _toggle(domain: Any, state: Array, label: int, square: int) -> None:
    """Put a piece on the board with its first square here, or lift it off."""
    rewrites = domain.rewrites
    place = domain.board.places[u(square)]
    state[u(place >> 6)] ^= label << (place & 63)
    if len(rewrites.bodies):
        row = rewrites.rows[u(label)] + square
        for w in range(rewrites.bodies.shape[1]):
            state[u(w)] ^= rewrites.bodies[u(row), u(w)]


@inlined
def _visit(domain: Any, out: Array, move: int) -> bool:
    """Mark where a move ends, and as which label. Say whether that was marked before."""
    mark = (move >> 8 & 255) * domain.labels.variants + domain.labels.variant[u(label_after(move))]
    word = out[u(domain.most + 1 + (mark >> 6))]
    out[u(domain.most + 1 + (mark >> 6))] = word | i64(1) << (mark & 63)
    return bool(word >> (mark & 63) & 1)
