"""Heuristics that add up a cost for each piece on its square."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from leaper.family.heuristic import Heuristic
from leaper.puzzle.layout import Layout
from leaper.puzzle.packing import packing_of
from leaper.search.space import PlainHeuristic, afresh

if TYPE_CHECKING:
    from leaper.jit.interface import KernelHeuristic

PieceCosts = Sequence[Sequence[int]]
"""What a piece adds to an estimate, by label and square."""


def additive_heuristic(name: str, layout: Layout, goals: Sequence[PieceCosts]) -> Heuristic:
    """The heuristic that adds up the pieces' costs towards each goal, and takes the least sum.

    Only the tracked labels count, since a move could lower the costs of several others at once.
    """
    nothing = [0] * len(layout.squares)
    tracked = layout.facts.tracked
    goals = [[row if k in tracked else nothing for k, row in enumerate(rows)] for rows in goals]

    def plain() -> PlainHeuristic:
        sums = [_plain(layout, costs) for costs in goals]
        if len(sums) > 1:
            return afresh(lambda state: min([each.of(state) for each in sums]))
        is_incremental = layout.is_rankable and layout.facts.moves_one_piece
        return sums[0] if is_incremental else afresh(sums[0].of)

    def compiled() -> "KernelHeuristic":
        from leaper.puzzle.compiled.costs import cost_heuristic, least_cost_heuristic

        one_sum = layout.is_pebble_motion and len(goals) == 1
        return cost_heuristic(goals[0]) if one_sum else least_cost_heuristic(goals)

    return Heuristic(name, cache(plain), cache(compiled))


def _plain(layout: Layout, rows: PieceCosts) -> PlainHeuristic:
    """The sum for one goal. Its `after` holds where a move takes one label between two squares."""
    packing = packing_of(layout)
    empty_bits, label_bits, shifts = packing.empty_bits, packing.label_bits, packing.shifts
    fields = list(enumerate(shifts))

    def of(state: int) -> int:
        return sum([rows[state >> shift & label_bits][square] for square, shift in fields])

    def after(h: float, state: int, child: int) -> float:
        ends = (state ^ child) & empty_bits
        source, target = (child & ends).bit_length() - 1, (state & ends).bit_length() - 1
        costs = rows[state >> shifts[source] & label_bits]
        return h + costs[target] - costs[source]

    return PlainHeuristic(of, after)
