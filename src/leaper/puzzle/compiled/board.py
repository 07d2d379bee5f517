"""A puzzle's compiled state, in which each square's label is a field of a few bits, and its moves.

Every domain of puzzles shares these, so heuristics and table builders serve them all.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from leaper.jit.bits import Array, signed, u
from leaper.jit.decorators import inlined
from leaper.puzzle.rewrites import Step

# A move, from the low end:
#
#   source square : 8 | target square : 8 | label : 8
#   the domain's own, such as the index of a rewrite : 24
#   xor of the turn before and after : 8
#   xor of the label before and after, which is 0 unless the piece changes or vanishes : 8
LABEL, INDEX, TURN, RELABEL = 16, 24, 48, 56


@inlined
def parts(move: int) -> tuple[int, int, int]:
    """The move's label, source square and target square."""
    return move >> LABEL & 255, move & 255, move >> 8 & 255


@inlined
def label_after(move: int) -> int:
    """The label that the move leaves on its target square."""
    return (move >> LABEL ^ move >> RELABEL) & 255


def move_of(step: Step) -> int:
    """The move that has a step's squares and labels, and nothing else."""
    relabel = step.label ^ step.becomes
    return step.source | step.target << 8 | step.label << LABEL | relabel << RELABEL


def bitboard(squares: Iterable[int]) -> int:
    """The word with a bit for each of the squares."""
    return signed(sum(1 << square for square in squares))


class PackedBoard(NamedTuple):
    """A layout as arrays of words. `places` has the lowest bit of each square's field.

    `tops` masks the top bit of each field, and `rests` its other bits. `goal` has the words of each
    goal in turn, and `named` masks the fields that must equal them.
    """

    tops: Array
    rests: Array
    goal: Array
    named: Array
    places: Array
    turns: Array
    turn_place: int
    mask: int


@inlined
def word_of(domain: Any, place: int) -> int:
    """The number of the word that holds a place."""
    return 0 if domain.narrow() else place >> 6


@inlined
def label_in(domain: Any, state: Array, place: int) -> int:
    """The label in the field at a place."""
    label: int = state[u(word_of(domain, place))] >> (place & 63) & domain.board.mask
    return label


@inlined
def label_at(domain: Any, state: Array, square: int) -> int:
    """The label on a square."""
    return label_in(domain, state, domain.board.places[u(square)])


@inlined
def occupied(board: PackedBoard, state: Array, w: int) -> int:
    """A word in which a field's top bit says whether its square is occupied."""
    # Adding all ones to a field's lower bits carries into its top bit unless they are 0.
    return int(((state[w] & board.rests[w]) + board.rests[w]) | state[w])


@inlined
def whose_turn(domain: Any, state: Array, last: int, side: int) -> tuple[int, int, int]:
    """The label that must move or 0, a move's bits for the turn, and the two squares of the move
    that would undo `last`, or 0.
    """
    board = domain.board
    undo = (last >> 8 & 255) | (last & 255) << 8
    if not len(board.turns):
        return 0, 0, undo
    turn = state[u(word_of(domain, board.turn_place))] >> (board.turn_place & 63) & 255
    other = (turn + (len(board.turns) - 1 if side else 1)) % len(board.turns)
    if len(board.turns) > 1:
        undo = 0  # Moving back hands on the turn, so it reaches a new state.
    return board.turns[other if side else turn], (turn ^ other) << TURN, undo


# The methods of `Domain` that are the same for all puzzles.


def pick(self: Any, state: Array, out: Array, i: int) -> int:
    return int(out[u(i)])


def is_goal(self: Any, state: Array) -> bool:
    board = self.board
    first = 0
    while True:
        different = 0
        for w in range(self.width()):
            different |= (state[w] ^ board.goal[u(first + w)]) & board.named[u(first + w)]
        first += self.width()
        if different == 0 or first == len(board.goal):
            return different == 0


def cost(self: Any, costs: Array, i: int) -> int:
    return 1


def weighted(self: Any) -> bool:
    return False
