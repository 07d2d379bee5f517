"""Puzzles: each square's label is a field of a few bits, in one word or in several."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.bits import Array, lowest_bit, signed, u
from leaper.kernels.interface import Setting
from leaper.kernels.jit import inlined, methods
from leaper.model.layout import Cells, Layout

# A move, from the low end. A place is the number of a field's lowest bit within the state.
#
#   source square : 8 | target square : 8 | source place : 12 | target place : 12
#   label : 8 | xor of the turn before and after : 8
_LABEL, _TURN = 40, 48


@inlined
def parts(move: int) -> tuple[int, int, int]:
    """The move's label, source square and target square."""
    return move >> _LABEL & 255, move & 255, move >> 8 & 255


class Rules(NamedTuple):
    """A layout in bits.

    `tops` and `rests` mask each word's fields' top bits and other bits. Moves are found from the
    pivots: the empty squares, or the pieces if `flip` is -1. `arcs[first[b]:first[b + 1]]` are the
    moves, less their labels, of the pivot whose top bit is `b`.
    """

    tops: Array
    rests: Array
    goal: Array
    first: Array
    arcs: Array
    places: Array
    turns: Array
    turn_place: int
    mask: int
    flip: int
    one_empty: bool


@inlined
def _word(domain: Any, place: int) -> int:
    return 0 if domain.narrow() else place >> 6


@inlined
def _field(domain: Any, state: Array, place: int) -> int:
    label: int = state[u(_word(domain, place))] >> (place & 63) & domain.rules.mask
    return label


@inlined
def label_at(domain: Any, state: Array, square: int) -> int:
    """The label on a square."""
    return _field(domain, state, domain.rules.places[u(square)])


def _moves(self: Any, state: Array, last: int, side: int, out: Array, costs: Array) -> int:
    rules, count, mover, turn_change = self.rules, 0, 0, 0
    undo = (last >> 8 & 255) | (last & 255) << 8
    if len(rules.turns):
        turn = state[u(_word(self, rules.turn_place))] >> (rules.turn_place & 63) & 255
        other = (turn + (len(rules.turns) - 1 if side else 1)) % len(rules.turns)
        mover, turn_change = rules.turns[other if side else turn], (turn ^ other) << _TURN
        if len(rules.turns) > 1:
            undo = 0  # Moving back hands on the turn, so it reaches a new state.
    for w in range(self.width()):
        # Adding all ones to a field's lower bits carries into its top bit unless they are 0.
        occupied = ((state[w] & rules.rests[w]) + rules.rests[w]) | state[w]
        pivots = (~occupied ^ rules.flip) & rules.tops[w]
        while pivots:
            bit = 64 * w + lowest_bit(pivots)
            pivots &= pivots - 1
            a, end = rules.first[u(bit)], rules.first[u(bit + 1)]
            while a < end:
                arc = rules.arcs[u(a)]
                label = _field(self, state, arc >> 16 & 4095)
                legal = arc & 65535 != undo
                if not rules.one_empty:
                    vacant = _field(self, state, arc >> 28 & 4095) == 0
                    legal &= vacant & (label != 0) & ((mover == 0) | (label == mover))
                out[u(count)] = arc | label << _LABEL | turn_change
                count += legal
                a += 1
    return count


def _play(self: Any, state: Array, move: int) -> None:
    label, source, target = move >> _LABEL & 255, move >> 16 & 4095, move >> 28 & 4095
    turn = self.rules.turn_place
    state[u(_word(self, source))] ^= label << (source & 63)
    state[u(_word(self, target))] ^= label << (target & 63)
    state[u(_word(self, turn))] ^= (move >> _TURN) << (turn & 63)


def _is_goal(self: Any, state: Array) -> bool:
    rules, different = self.rules, 0
    for w in range(self.width()):
        different |= (state[w] ^ rules.goal[w]) & (rules.tops[w] | rules.rests[w])
    return different == 0


def _cost(self: Any, costs: Array, i: int) -> int:
    return 1


def _no(self: Any) -> bool:
    return False


@methods
class OneWordPuzzle(NamedTuple):
    """A puzzle whose state fits 64 bits."""

    rules: Rules

    def narrow(self) -> bool:
        return True

    def width(self) -> int:
        return 1

    moves, play, is_goal, cost, weighted = _moves, _play, _is_goal, _cost, _no  # type: ignore[misc]


@methods
class WidePuzzle(NamedTuple):
    """A puzzle of any size. No field straddles two words."""

    rules: Rules

    def width(self) -> int:
        return len(self.rules.goal)

    moves, play, is_goal, cost = _moves, _play, _is_goal, _cost  # type: ignore[misc]
    narrow, weighted = _no, _no  # type: ignore[misc]


class Words:
    """Converts between a layout's cells and the kernels' words."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        bits = max(1, (len(layout.labels) - 1).bit_length())
        self._mask = (1 << bits) - 1
        size, per_word = len(layout.squares), 64 // bits
        self._places = [i // per_word * 64 + i % per_word * bits for i in range(size)]
        end = self._places[-1] + bits
        self._turn_place = 0 if not layout.turns else end if end % 64 <= 56 else end + -end % 64
        self._width = max(self._places[-1], self._turn_place) // 64 + 1
        from_pieces = 2 * layout.empties > size
        arcs: list[list[int]] = [[] for _ in range(64 * self._width)]
        for pivot, links in enumerate(layout.links):
            pairs = ((pivot, other) if from_pieces else (other, pivot) for other in links)
            arcs[self._places[pivot] + bits - 1] = [
                a | b << 8 | self._places[a] << 16 | self._places[b] << 28 for a, b in pairs
            ]
        pivots = min(layout.empties, size - layout.empties)
        self._fanout = sum(sorted(map(len, layout.links), reverse=True)[:pivots])
        rules = Rules(
            tops=self.pack(bytes([1 << bits - 1]) * size),
            rests=self.pack(bytes([self._mask >> 1]) * size),
            goal=self.pack(layout.goal),
            first=np.cumsum([0, *map(len, arcs)]),
            arcs=np.array([arc for group in arcs for arc in group], np.int64),
            places=np.array(self._places),
            turns=np.array(layout.turns, np.int64),
            turn_place=self._turn_place,
            mask=self._mask,
            flip=-from_pieces,
            one_empty=layout.empties == 1 and not from_pieces and not layout.turns,
        )
        self._domain: Any = OneWordPuzzle(rules) if self._width == 1 else WidePuzzle(rules)

    def pack(self, cells: Cells, turn: int = 0) -> Array:
        """The state with these cells."""
        state = turn << self._turn_place
        state |= sum(label << place for label, place in zip(cells, self._places, strict=True))
        return np.array([signed(state >> 64 * w & 2**64 - 1) for w in range(self._width)])

    def cells(self, state: Array) -> Cells:
        """The state's cells."""
        words = state.tolist()
        return bytes([words[place >> 6] >> (place & 63) & self._mask for place in self._places])

    def first_to_move(self, states: Array) -> Array:
        """Those rows of `states` in which the first of the turns moves next."""
        if not self._layout.turns:
            return states
        chosen: Array = states[
            states[:, self._turn_place >> 6] >> (self._turn_place & 63) & 255 == 0
        ]
        return chosen

    def setting(self, start: Cells) -> Setting:
        """The search from `start` to the goal."""
        layout = self._layout
        return Setting(
            domain=self._domain,
            start=self.pack(start),
            goals=[self.pack(layout.goal, turn) for turn in range(layout.phases)],
            fanout=self._fanout,
            show=lambda state: layout.decode(self.cells(state)),
            parity=layout.parity(start),
        )


words_of = lru_cache(maxsize=64)(Words)
