"""A full board but for one square, with two labels: one word a state, and one flow a heuristic.

A state has the empty square's number in its low six bits, and above them a bitboard of label 1.
A move is the exclusive or of two states.
"""

from typing import Any, NamedTuple

import numpy as np

from leaper.kernels.algorithms.layered.sums import Field
from leaper.kernels.heuristics.min_cost_flow import (
    COST,
    PIECES,
    Network,
    above,
    climb,
    flood,
    lift,
    network_of,
    reroute,
    restart,
)
from leaper.kernels.interface import KernelSpace, Span
from leaper.kernels.plumbing.bits import Array, i64, u
from leaper.kernels.plumbing.jit import methods
from leaper.spaces.puzzle.layout import Cells, Layout
from leaper.spaces.space import BACKWARD, FORWARD

_BOARD, _SQUARE = 6, 63
_IMPROVING, _RINGS, _FLOW = 0, 1, 64


@methods
class TwoLabelPuzzle(NamedTuple):
    """`sources[first[s]:first[s + 1]]` are the squares that are a move from `s`."""

    first: Array
    sources: Array
    goal: int

    def width(self) -> int:
        return 1

    def weighted(self) -> bool:
        return False

    def moves(self, state: Array, last: int, side: int, out: Array, costs: Array) -> Span:
        return self.first[state[0] & _SQUARE], self.first[(state[0] & _SQUARE) + 1]

    def pick(self, state: Array, out: Array, i: int) -> int:
        source, empty = self.sources[u(i)], state[0] & _SQUARE
        one = state[0] >> _BOARD + source & 1
        return int((one << source | one << empty) << _BOARD | source ^ empty)

    def cost(self, costs: Array, i: int) -> int:
        return 1

    def play(self, state: Array, move: int) -> None:
        state[0] ^= move

    def is_goal(self, state: Array) -> bool:
        return bool(state[0] == self.goal)


@methods
class TwoLabelHeuristic(NamedTuple):
    """`matching` towards `target`, for a search that looks one move past each state it begins.

    Label 2 has a piece too many just where label 1 and the empty square together have one too
    few. Its flow is thus label 1's in reverse, with one more piece: the empty square, on its way
    to where the target has it. So only label 1's flow is kept, and two floods price every move.
    """

    network: Network
    target: int

    def memo_size(self) -> int:
        return 2 * (_FLOW + self.network.words)

    def begin(self, domain: Any, state: Array, memo: Array) -> int:
        network, words = self.network, memo.view(np.int64)
        ones, empty, flow = state[0] >> _BOARD, state[0] & _SQUARE, words[_FLOW:]
        if not flow[PIECES]:
            restart(network, flow, self.target >> _BOARD)
        reroute(network, flow, ones, words[_RINGS:])
        # Label 2 gains by a move that takes the empty square up an open way to its home.
        here, home = i64(1) << empty, self.target & _SQUARE
        leading_home = i64(1) << home
        while True:
            higher = above(network, flow, empty)
            leading_home = flood(network, flow, leading_home, here | higher & ~ones, BACKWARD)
            if leading_home & here:
                break
            lift(network, flow, leading_home)
        # Label 1 gains by a move uphill that an open way leads back from.
        lower = network.neighbors[u(empty)] & ~higher & ones
        leading_back = flood(network, flow, here, lower, FORWARD)
        words[_IMPROVING] = leading_home & higher & ~ones | leading_back & lower
        return int(2 * flow[COST] + climb(network, flow, empty, home))

    def after(
        self, domain: Any, state: Array, move: int, h: int, memo: Array, row: int, new: int
    ) -> int:
        source = (state[0] ^ move) & _SQUARE
        return int(h + 1 - 2 * (memo.view(np.int64)[_IMPROVING] >> source & 1))


def pack(cells: Cells) -> int:
    """The state with these cells."""
    ones = sum(1 << square for square, label in enumerate(cells) if label == 1)
    return ones << _BOARD | cells.index(0)


def fields(terms: Array) -> list[Field]:
    """The fields of a state that add up to `terms[square, label]` over its squares."""
    empty = np.resize(terms[:, 0] - terms[:, 2], (_SQUARE + 1, terms.shape[2]))
    return [Field(0, empty), *(Field(_BOARD + s, row[[2, 1]]) for s, row in enumerate(terms))]


def bits(layout: Layout) -> Array:
    """What a label on a square adds to a state."""
    return np.array([[[s], [1 << _BOARD + s], [0]] for s in range(len(layout.squares))])


def two_label_heuristic(layout: Layout, target: Cells) -> TwoLabelHeuristic:
    """The heuristic towards any position."""
    network = network_of(layout.graph)
    # A tuple's length is known to the compiler, which then unrolls the loops over it.
    return TwoLabelHeuristic(network._replace(spans=tuple(network.spans.tolist())), pack(target))


def two_label_space(layout: Layout, start: Cells) -> KernelSpace:
    """The search from `start` to the goal."""
    links, goal = layout.graph.links, pack(layout.goal.cells)

    def show(state: Array) -> Any:
        ones, empty = divmod(int(state[0]), 1 << _BOARD)
        return layout.decode([0 if s == empty else 2 - (ones >> s & 1) for s in range(len(links))])

    return KernelSpace(
        domain=TwoLabelPuzzle(np.cumsum([0, *map(len, links)]), np.concatenate(links), goal),
        start=np.array([pack(start)]),
        goals=[np.array([goal])],
        fanout=max(map(len, links)),
        show=show,
        parity=layout.parity(start),
    )
