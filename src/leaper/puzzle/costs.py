"""Heuristics that add up a cost for each piece on its square."""

from collections.abc import Sequence
from functools import cache
from math import inf
from typing import TYPE_CHECKING

from leaper.family.heuristic import Heuristic
from leaper.puzzle.layout import Layout
from leaper.puzzle.packing import packing_of
from leaper.puzzle.sums import (
    DEAD,
    PieceCosts,
    follows_tracked_pieces,
    of_labels,
    sums_for,
    with_dead_squares,
)
from leaper.search.space import PlainHeuristic, afresh

if TYPE_CHECKING:
    from leaper.jit.interface import KernelHeuristic
    from leaper.puzzle.projection import Projection


def heuristic_from_costs(name: str, layout: Layout, goals: Sequence[PieceCosts]) -> Heuristic:
    """The best heuristic that follows from each piece's costs towards each goal."""
    if follows_tracked_pieces(layout):
        return additive_heuristic(name, layout, goals)
    return general_heuristic(name, layout, goals)


def additive_heuristic(name: str, layout: Layout, goals: Sequence[PieceCosts]) -> Heuristic:
    """The heuristic that adds up the pieces' costs towards each goal, and takes the least sum.

    Only the tracked labels count, since a move could lower the costs of several others at once.
    """
    goals = [of_labels(rows, layout.facts.tracked) for rows in goals]

    def plain() -> PlainHeuristic:
        sums = [_plain(layout, with_dead_squares(costs)) for costs in goals]
        if len(sums) > 1:
            return afresh(lambda state: min([each.of(state) for each in sums]))
        is_incremental = layout.is_rankable and layout.facts.moves_one_piece
        return sums[0] if is_incremental else afresh(sums[0].of)

    def compiled() -> "KernelHeuristic":
        from leaper.puzzle.compiled.costs import cost_heuristic, least_cost_heuristic

        if layout.is_pebble_motion and len(goals) == 1:
            return cost_heuristic(goals[0])
        return least_cost_heuristic(list(map(with_dead_squares, goals)))

    return Heuristic(name, cache(plain), cache(compiled))


def general_heuristic(
    name: str,
    layout: Layout,
    goals: Sequence[PieceCosts],
    patterns: "Sequence[Sequence[Projection]]" = (),
) -> Heuristic:
    """The heuristic for any moves. It takes each goal's greatest sum, and the least of those.

    It does the same with the `patterns` for each set of goals, and keeps the greater result.
    """
    pairs = zip(layout.goal.options, goals, strict=True)
    sums = list(dict.fromkeys(sums_for(layout, goal, with_dead_squares(c)) for goal, c in pairs))
    cells_of = packing_of(layout).cells

    def of(state: int) -> float:
        cells = cells_of(state)
        summed = min([max([each.bound(cells) for each in own], default=0) for own in sums])
        looked_up = [max([each.bound(cells) for each in own], default=0) for own in patterns]
        return max(summed, min(looked_up, default=0))

    def compiled() -> "KernelHeuristic":
        from leaper.puzzle.compiled.general import compiled_heuristic

        return compiled_heuristic(layout, sums, patterns)

    return Heuristic(name, lambda: afresh(of), cache(compiled))


def _plain(layout: Layout, rows: PieceCosts) -> PlainHeuristic:
    """The sum for one goal. Its `after` holds where a move takes one label between two squares."""
    packing = packing_of(layout)
    empty_bits, label_bits, shifts = packing.empty_bits, packing.label_bits, packing.shifts
    fields = list(enumerate(shifts))

    def of(state: int) -> float:
        h = sum([rows[state >> shift & label_bits][square] for square, shift in fields])
        return h if h < DEAD else inf

    def after(h: float, state: int, child: int) -> float:
        ends = (state ^ child) & empty_bits
        source, target = (child & ends).bit_length() - 1, (state & ends).bit_length() - 1
        costs = rows[state >> shifts[source] & label_bits]
        h += costs[target] - costs[source]
        return h if h < DEAD else inf

    return PlainHeuristic(of, after)
