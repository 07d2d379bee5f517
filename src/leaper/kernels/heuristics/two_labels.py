"""`matching` on a board that two labels fill but for one square, for a vector of states."""

from typing import NamedTuple

from leaper.kernels.domains.two_labels import bitboard
from leaper.kernels.heuristics.flow_lanes import (
    COST,
    LANES,
    PIECES,
    Flows,
    augment,
    closure,
    flows_to,
    higher_than,
    lift,
    rise,
)
from leaper.kernels.plumbing.jit import inlined
from leaper.kernels.plumbing.lanes import Lanes, full, load, some
from leaper.spaces.puzzle.layout import Cells, Layout
from leaper.spaces.space import BACKWARD, FORWARD


class TwoLabelHeuristic(NamedTuple):
    """`matching` towards a position whose empty square has the bitboard `home`.

    Label 2 has a piece too many just where label 1 and the empty square together have one too
    few. Its flow is thus label 1's in reverse, with one more piece: the empty square, on its way
    home. So only label 1's flow is kept.
    """

    flows: Flows
    home: int


@inlined
def estimate(
    heuristic: TwoLabelHeuristic, ones: Lanes, empty: Lanes, movers: Lanes
) -> tuple[Lanes, Lanes]:
    """The estimates, and the `movers` whose move lowers them by 1. Any other's raises them by 1.

    It costs the less, the more each lane's state is like the one that it had before.
    """
    flows, home = heuristic.flows, full(ones, heuristic.home)
    while some(load(flows.boards, PIECES, LANES) ^ ones):
        unreached = augment(flows, ones)
        if some(unreached):
            lift(flows, unreached)
    # Label 2 gains by a move that takes the empty square up an open path to its home.
    leading_home = home
    while True:
        higher = higher_than(flows, empty, movers)
        leading_home = closure(flows, leading_home, empty | higher & ~ones, BACKWARD)
        cut_off = leading_home & (leading_home & empty == 0)
        if not some(cut_off):
            break
        lift(flows, cut_off)
    # Label 1 gains by a move uphill from which an open path leads back.
    lower = movers & ~higher & ones
    improving = leading_home & higher & ~ones | closure(flows, empty, lower, FORWARD) & lower
    return (load(flows.boards, COST, LANES) << 1) + rise(flows, empty, home), improving


def two_label_heuristic(layout: Layout, target: Cells) -> TwoLabelHeuristic:
    """The heuristic towards any position."""
    flows = flows_to(layout, (square for square, label in enumerate(target) if label == 1))
    return TwoLabelHeuristic(flows, bitboard(layout, [target.index(0)]))
