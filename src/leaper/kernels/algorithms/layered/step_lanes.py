"""The kernel of `step` for boards of two labels, which expands a vector of states at a time."""

from typing import TYPE_CHECKING

from leaper.kernels.algorithms.layered.bloom import may_hold
from leaper.kernels.domains.two_labels import TwoLabelPuzzle, bitboards, moved
from leaper.kernels.heuristics.flow_lanes import LANES
from leaper.kernels.heuristics.two_labels import TwoLabelHeuristic, estimate
from leaper.kernels.plumbing.bits import Array, no_unrolling, u
from leaper.kernels.plumbing.jit import kernel
from leaper.kernels.plumbing.lanes import (
    append,
    full,
    gather,
    lane_numbers,
    load,
    minimum,
    popcount,
    some,
    total,
    where,
)

if TYPE_CHECKING:
    from leaper.kernels.algorithms.layered.step import ChildBounds


@kernel
def expand_lanes(
    puzzle: TwoLabelPuzzle,
    heuristics: tuple[TwoLabelHeuristic, TwoLabelHeuristic],
    bounds: "ChildBounds",
    needs_behind: bool,
    bloom: Array,
    parents: Array,
    room: tuple[Array, Array, Array],
) -> tuple[int, int, int]:
    """Fill the arrays of `Children`. Return how many were generated, kept and candidates.

    Each lane takes its own stretch of the parents, so that sorted ones change little from one to
    the next. Each array in `room` must have a vector to spare.
    """
    (kept, estimates, candidates), generated, within, near = room, 0, 0, 0
    zero, stretch = full(load(kept, 0, LANES), 0), (len(parents) + LANES - 1) // LANES
    filtering = len(bloom) > 1 or bloom[0] != 0
    for i in range(stretch):
        index = lane_numbers(zero) * stretch + i
        states = gather(parents, minimum(index, len(parents) - 1))
        ones, empty, movers = bitboards(puzzle, states)
        movers &= index < len(parents)
        generated += total(popcount(movers))
        # The estimates, and as bitboards the moves that lower them.
        ahead = behind = lowers_ahead = lowers_behind = zero
        for backward in range(1 + needs_behind):  # A loop, so that `estimate` is compiled once.
            no_unrolling()
            behind, lowers_behind = estimate(
                heuristics[bounds.side ^ backward], ones, empty, movers
            )
            if not backward:
                ahead, lowers_ahead = behind, lowers_behind
        spare = bounds.most_ahead - ahead
        movers &= (spare >= 1) | (spare >= -1) & lowers_ahead
        spare = bounds.most_lead - (ahead - behind)
        gains, losses = lowers_ahead & ~lowers_behind, lowers_behind & ~lowers_ahead
        wanted = movers & ((spare >= 2) | (spare >= 0) & ~losses | (spare >= -2) & gains)
        waiting = movers if filtering else wanted
        while some(waiting):
            piece = waiting & -waiting
            children, waiting = moved(puzzle, states, piece), waiting ^ piece
            append(estimates, within, ahead + where(piece & lowers_ahead, -1, 1), piece & wanted)
            within = append(kept, within, children, piece & wanted)
            if filtering:
                near = append(candidates, near, children, piece)
    passed = 0
    for i in range(near):
        candidates[u(passed)] = candidates[u(i)]
        passed += may_hold(bloom, candidates, i, 1)
    return generated, within, passed
