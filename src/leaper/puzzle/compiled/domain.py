"""Puzzles: each square's label is a field of a few bits, in one word or in several."""

from typing import Any, NamedTuple

from leaper.jit.bits import Array, lowest_bit, u
from leaper.jit.decorators import inlined, methods
from leaper.jit.interface import Span

# A move, from the low end. A place is the number of a field's lowest bit within the state.
#
#   source square : 8 | target square : 8 | label : 8
#   source place : 12 | target place : 12 | xor of the turn before and after : 8
#   xor of the label before and after, which is 0 except in a promotion : 8
LABEL, SOURCE, TARGET, TURN, PROMOTION = 16, 24, 36, 48, 56


@inlined
def parts(move: int) -> tuple[int, int, int]:
    """The move's label, source square and target square."""
    return move >> LABEL & 255, move & 255, move >> 8 & 255


class PackedBoard(NamedTuple):
    """A layout as arrays of words. `places` says where each square's field begins.

    `tops` masks the top bit of each field, and `rests` its other bits. `goal` has the words of each
    goal in turn, and `named` masks the fields that must equal them.

    Leaps are found from the pivots: the empty squares, or the pieces if `flip` is -1.
    `arcs[first[b]:first[b + 1]]` are the moves, without their labels, of the pivot whose field has
    the top bit `b`.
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
def occupied(rules: PackedBoard, state: Array, w: int) -> int:
    """A word in which a field's top bit says whether its square is occupied."""
    # Adding all ones to a field's lower bits carries into its top bit unless they are 0.
    return int(((state[w] & rules.rests[w]) + rules.rests[w]) | state[w])


@inlined
def whose_turn(domain: Any, state: Array, last: int, side: int) -> tuple[int, int, int]:
    """The label that must move or 0, a move's bits for the turn, and the two squares of the move
    that would undo `last`, or 0.
    """
    rules, undo = domain.rules, (last >> 8 & 255) | (last & 255) << 8
    if not len(rules.turns):
        return 0, 0, undo
    turn = state[u(_word(domain, rules.turn_place))] >> (rules.turn_place & 63) & 255
    other = (turn + (len(rules.turns) - 1 if side else 1)) % len(rules.turns)
    if len(rules.turns) > 1:
        undo = 0  # Moving back hands on the turn, so it reaches a new state.
    return rules.turns[other if side else turn], (turn ^ other) << TURN, undo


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
    state[u(_word(self, turn))] ^= (move >> TURN) << (turn & 63)


def _is_goal(self: Any, state: Array) -> bool:
    rules, first = self.rules, 0
    while True:
        different = 0
        for w in range(self.width()):
            different |= (state[w] ^ rules.goal[u(first + w)]) & rules.named[u(first + w)]
        first += self.width()
        if different == 0 or first == len(rules.goal):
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

    rules: PackedBoard

    moves, pick, play, is_goal = _moves, _pick, _play, _is_goal  # type: ignore[misc]
    narrow, width, weighted, cost = _yes, _one, _no, _cost  # type: ignore[misc]


@methods
class WidePuzzle(NamedTuple):
    """A puzzle of any size. No field straddles two words."""

    rules: PackedBoard

    def width(self) -> int:
        return len(self.rules.tops)

    moves, pick, play, is_goal = _moves, _pick, _play, _is_goal  # type: ignore[misc]
    narrow, weighted, cost = _no, _no, _cost  # type: ignore[misc]
