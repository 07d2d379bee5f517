"""`matching` on a board that two labels fill but for one square, for a vector of states.

Each label's share of `matching` is a minimum-cost flow from its pieces to its targets. As
`../flow.py` explains, a square's height is its dual potential, and an open step is a residual
edge whose reduced cost is zero.

Label 2 has a piece too many just where label 1 and the empty square together have one too few. Its
flow is thus label 1's in reverse, with one more piece: the empty square, on its way to its `home`,
where the target position has it. An open path is a cheapest way to add a piece, and it costs the
height that it climbs. So only label 1's flow is kept, and once an open path leads home:

    h = 2 * (the cost of label 1's flow) + height(home) - height(empty square)

A move shifts one piece of one of the two flows along one edge. That lowers the flow's cost by 1 if
some cheapest flow sends a piece along that edge, and otherwise raises it by 1. The edge is in a
cheapest flow just if it goes uphill and lies on a cycle of open steps.
"""

from typing import NamedTuple

from leaper.jit.decorators import inlined
from leaper.jit.lanes import Lanes, full, load, some
from leaper.puzzle.accelerators.two_labels.domain import bitboard
from leaper.puzzle.accelerators.two_labels.flow import (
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
from leaper.puzzle.layout import Cells, Layout
from leaper.runtime.sides import BACKWARD, FORWARD


class TwoLabelHeuristic(NamedTuple):
    """Label 1's flows to a target position, and the bitboard of that position's empty square."""

    flows: Flows
    home: int


@inlined
def estimate(
    heuristic: TwoLabelHeuristic, ones: Lanes, empty: Lanes, movers: Lanes
) -> tuple[Lanes, Lanes]:
    """The estimates, and the `movers` whose move lowers them by 1. Any other's raises them by 1.

    It costs the less, the more each lane's state is like the one that it had before.
    """
    flows = heuristic.flows
    home = full(ones, heuristic.home)
    while some(load(flows.boards, PIECES, LANES) ^ ones):
        unreached = augment(flows, ones)
        if some(unreached):
            lift(flows, unreached)
    # Lift until an open path leads from the empty square to its home. A move of label 2 lowers the
    # estimate if it takes the empty square uphill to the beginning of another such path.
    leading_home = home
    while True:
        higher = higher_than(flows, empty, movers)
        leading_home = closure(flows, leading_home, empty | higher & ~ones, BACKWARD)
        cut_off = leading_home & (leading_home & empty == 0)
        if not some(cut_off):
            break
        lift(flows, cut_off)
    # A move of label 1 lowers it if the piece goes uphill, and an open path leads back from there.
    lower = movers & ~higher & ones
    improving = leading_home & higher & ~ones | closure(flows, empty, lower, FORWARD) & lower
    return (load(flows.boards, COST, LANES) << 1) + rise(flows, empty, home), improving


def two_label_heuristic(layout: Layout, target: Cells) -> TwoLabelHeuristic:
    """The heuristic towards any position."""
    flows = flows_to(layout, (square for square, label in enumerate(target) if label == 1))
    return TwoLabelHeuristic(flows, bitboard(layout, [target.index(0)]))
