"""Puzzles: each square's label is a field of a few bits, in one word or in several."""

from typing import Any, NamedTuple

from leaper.kernels.interface import NO_MOVE, Span
from leaper.kernels.plumbing.bits import Array, lowest_bit, u
from leaper.kernels.plumbing.jit import inlined, methods

# A move, from the low end. A place is the number of a field's lowest bit within the state.
#
#   source square : 8 | target square : 8 | label : 8
#   source place : 12 | target place : 12 | xor of the turn before and after : 8
LABEL, SOURCE, TARGET, _TURN = 16, 24, 36, 48


@inlined
def parts(move: int) -> tuple[int, int, int]:
    """The move's label, source square and target square."""
    return move >> LABEL & 255, move & 255, move >> 8 & 255


class Rules(NamedTuple):
    """A layout in bits.

    `tops` and `rests` mask each word's fields' top bits and other bits, and `named` the fields
    that must be as in `goal`. Moves are found from the pivots: the empty squares, or the pieces if
    `flip` is -1. `arcs[first[b]:first[b + 1]]` are the moves, less their labels, of the pivot whose
    top bit is `b`.
    """

    tops: Array
    rests: Array
    goal: Array
    named: Array
    first: Array
    arcs: Array
    places: Array
    turns: Array
    turn_place: int
    mask: int
    flip: int


@inlined
def _word(domain: Any, place: int) -> int:
    return 0 if domain.narrow() else place >> 6


@inlined
def label_in(domain: Any, state: Array, place: int) -> int:
    """The label in the field at a place."""
    label: int = state[u(_word(domain, place))] >> (place & 63) & domain.rules.mask
    return label


@inlined
def label_at(domain: Any, state: Array, square: int) -> int:
    """The label on a square."""
    return label_in(domain, state, domain.rules.places[u(square)])


@inlined
def occupied(rules: Rules, state: Array, w: int) -> int:
    """A word in which a field's top bit says whether its square is occupied."""
    # Adding all ones to a field's lower bits carries into its top bit unless they are 0.
    return int(((state[w] & rules.rests[w]) + rules.rests[w]) | state[w])


@inlined
def whose_turn(domain: Any, state: Array, last: int, side: int) -> tuple[int, int, int]:
    """The label that must move or 0, the turn's bits of a move, and the squares undoing `last`."""
    rules, undo = domain.rules, (last >> 8 & 255) | (last & 255) << 8
    if not len(rules.turns):
        return 0, 0, undo
    turn = state[u(_word(domain, rules.turn_place))] >> (rules.turn_place & 63) & 255
    other = (turn + (len(rules.turns) - 1 if side else 1)) % len(rules.turns)
    if len(rules.turns) > 1:
        undo = 0  # Moving back hands on the turn, so it reaches a new state.
    return rules.turns[other if side else turn], (turn ^ other) << _TURN, undo


def _moves(self: Any, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
    rules, count = self.rules, 0
    mover, turn_change, undo = whose_turn(self, state, last, side)
    for w in range(self.width()):
        pivots = (~occupied(rules, state, w) ^ rules.flip) & rules.tops[w]
        while pivots:
            bit = 64 * w + lowest_bit(pivots)
            pivots &= pivots - 1
            a, end = rules.first[u(bit)], rules.first[u(bit + 1)]
            while a < end:
                arc = rules.arcs[u(a)]
                label = label_in(self, state, arc >> SOURCE & 4095)
                vacant = label_in(self, state, arc >> TARGET & 4095) == 0
                legal = vacant & (label != 0) & ((mover == 0) | (label == mover))
                out[u(count)] = arc | label << LABEL | turn_change
                count += legal & (arc & 65535 != undo)
                a += 1
    return 0, count


def _pick(self: Any, state: Array, out: Array, i: int) -> int:
    return int(out[u(i)])


def _play(self: Any, state: Array, move: int) -> None:
    label, source, target = move >> LABEL & 255, move >> SOURCE & 4095, move >> TARGET & 4095
    turn = self.rules.turn_place
    state[u(_word(self, source))] ^= label << (source & 63)
    state[u(_word(self, target))] ^= label << (target & 63)
    state[u(_word(self, turn))] ^= (move >> _TURN) << (turn & 63)


def _is_goal(self: Any, state: Array) -> bool:
    rules, different = self.rules, 0
    for w in range(self.width()):
        different |= (state[w] ^ rules.goal[w]) & rules.named[w]
    return different == 0


def _cost(self: Any, costs: Array, i: int) -> int:
    return 1


def _no(self: Any) -> bool:
    return False


def _yes(self: Any) -> bool:
    return True


def _one(self: Any) -> int:
    return 1


@methods
class OneWordPuzzle(NamedTuple):
    """A puzzle whose state fits 64 bits."""

    rules: Rules

    moves, pick, play, is_goal = _moves, _pick, _play, _is_goal  # type: ignore[misc]
    narrow, width, weighted, cost = _yes, _one, _no, _cost  # type: ignore[misc]


@methods
class WidePuzzle(NamedTuple):
    """A puzzle of any size. No field straddles two words."""

    rules: Rules

    def width(self) -> int:
        return len(self.rules.goal)

    moves, pick, play, is_goal = _moves, _pick, _play, _is_goal  # type: ignore[misc]
    narrow, weighted, cost = _no, _no, _cost  # type: ignore[misc]


@methods
class OneEmptyPuzzle(NamedTuple):
    """One word, one empty square and no turns, so the last move alone decides the next ones.

    `sequels` has a pair for a move's two squares: where the next moves begin and end in
    `rules.arcs`. Nothing is tested or written for a move until it is picked.
    """

    rules: Rules
    sequels: Array
    goal: int

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        rules = self.rules
        if last != NO_MOVE:
            return self.sequels[2 * (last & 65535)], self.sequels[2 * (last & 65535) + 1]
        bit = lowest_bit(~occupied(rules, state, 0) & rules.tops[0])
        return rules.first[u(bit)], rules.first[u(bit + 1)]

    def pick(self, state: Array, out: Array, i: int) -> int:
        arc = self.rules.arcs[u(i)]
        return int(arc | (state[0] >> (arc >> SOURCE & 63) & self.rules.mask) << LABEL)

    def play(self, state: Array, move: int) -> None:
        label = move >> LABEL & 255
        state[0] ^= label << (move >> SOURCE & 63) | label << (move >> TARGET & 63)

    def is_goal(self, state: Array) -> bool:
        return bool(state[0] == self.goal)

    narrow, width, weighted, cost = _yes, _one, _no, _cost  # type: ignore[misc]
