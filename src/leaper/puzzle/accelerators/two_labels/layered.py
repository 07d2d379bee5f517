"""A board of two labels in sorted layers, with a step that expands a vector of states at a time."""

from functools import lru_cache

import numpy as np

from leaper.jit.bits import Array, no_unrolling
from leaper.jit.decorators import kernel
from leaper.jit.lanes import (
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
from leaper.layers.problem import BidirectionalProblem, Step
from leaper.layers.step import ANY, ChildBounds
from leaper.layers.sums import Field
from leaper.puzzle.accelerators.two_labels.domain import (
    BOARD,
    TwoLabelPuzzle,
    bitboards,
    moved,
    two_label_space,
)
from leaper.puzzle.accelerators.two_labels.flow import LANES
from leaper.puzzle.accelerators.two_labels.matching import (
    TwoLabelHeuristic,
    estimate,
    two_label_heuristic,
)
from leaper.puzzle.compiled.layered import with_symmetries
from leaper.puzzle.layout import Cells, Layout


@lru_cache(maxsize=1)  # The beam and the proof share it.
def two_label_problem(layout: Layout, start: Cells) -> BidirectionalProblem:
    """The problem under the heuristic `matching`, for a puzzle to which the `step_applies`."""
    to_goal, to_start = (two_label_heuristic(layout, end) for end in (layout.goal.cells, start))
    space = two_label_space(layout, start)
    problem = BidirectionalProblem(space, (to_goal, to_start), make_step=_step)
    bits = np.array([[[s], [1 << BOARD + s], [0]] for s in range(len(layout.squares))])
    return with_symmetries(problem, layout, start, bits, fields)


def fields(terms: Array) -> list[Field]:
    """The fields of a state that add up to `terms[square, label]` over its squares.

    Label 2 is on every square that no field names, so its terms count where a bit is clear.
    """
    empty = np.resize(terms[:, 0] - terms[:, 2], (1 << BOARD, terms.shape[2]))
    return [Field(0, empty), *(Field(BOARD + s, row[[2, 1]]) for s, row in enumerate(terms))]


def _step(problem: BidirectionalProblem) -> Step:
    own = tuple(each._replace(flows=each.flows.copy()) for each in problem.heuristics)
    return Step(expand_lanes, (problem.space.domain, own))


@kernel
def expand_lanes(
    puzzle: TwoLabelPuzzle,
    heuristics: tuple[TwoLabelHeuristic, TwoLabelHeuristic],
    bounds: ChildBounds,
    parents: Array,
    room: tuple[Array, Array, Array],
) -> tuple[int, int, int, int]:
    """Fill the arrays of `Children`. Return how many were generated, kept and listed as beyond.

    Each lane takes its own stretch of the parents, so that sorted ones change little from one to
    the next. Each array in `room` must have a vector to spare.
    """
    kept, estimates, beyond = room
    generated = kept_count = beyond_count = 0
    zero = full(load(kept, 0, LANES), 0)
    stretch = (len(parents) + LANES - 1) // LANES
    ends = 2 if bounds.most_lead < ANY else 1
    for i in range(stretch):
        index = lane_numbers(zero) * stretch + i
        states = gather(parents, minimum(index, len(parents) - 1))
        ones, empty, movers = bitboards(puzzle, states)
        movers &= index < len(parents)
        generated += total(popcount(movers))
        # The estimate to each end, and the bitboard of the pieces whose move lowers it.
        ahead = behind = lowers_ahead = lowers_behind = zero
        for end in range(ends):  # A loop, so `estimate` is compiled once.
            no_unrolling()
            h, lowering = estimate(heuristics[bounds.side ^ end], ones, empty, movers)
            if end == 0:
                ahead, lowers_ahead = h, lowering
            else:
                behind, lowers_behind = h, lowering
        # A move changes each estimate by 1 or -1, and so their difference, the lead, by 2, 0 or -2.
        # It is allowed if the slack covers that. A comparison is all ones where it holds, so it
        # selects every move of its lane.
        ahead_slack, lead_slack = bounds.most_ahead - ahead, bounds.most_lead - (ahead - behind)
        lowers_lead, raises_lead = lowers_ahead & ~lowers_behind, lowers_behind & ~lowers_ahead
        movers &= (ahead_slack >= 1) | (ahead_slack >= -1) & lowers_ahead
        wanted = movers & (
            (lead_slack >= 2) | (lead_slack >= 0) & ~raises_lead | (lead_slack >= -2) & lowers_lead
        )
        waiting = movers if bounds.lists_beyond else wanted
        while some(waiting):
            piece = waiting & -waiting
            children = moved(puzzle, states, piece)
            waiting ^= piece
            estimate_after = ahead + where(piece & lowers_ahead, -1, 1)
            append(estimates, kept_count, estimate_after, piece & wanted)
            kept_count = append(kept, kept_count, children, piece & wanted)
            if bounds.lists_beyond:
                beyond_count = append(beyond, beyond_count, children, piece & ~wanted)
    return generated, kept_count, beyond_count, 0  # Every move can be undone.
