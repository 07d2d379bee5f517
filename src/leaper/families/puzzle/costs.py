"""Heuristics that add up a cost for each piece on its square."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from leaper.families.heuristic import Heuristic
from leaper.spaces.puzzle.layout import Layout
from leaper.spaces.puzzle.packing import packing_of
from leaper.spaces.space import PlainHeuristic


def additive_heuristic(name: str, layout: Layout, cost: Callable[[int, int], int]) -> Heuristic:
    """The heuristic in which a piece on a square adds `cost(label, square)`."""
    squares = range(len(layout.squares))
    rows = [
        [label and cost(label, s) for s in squares] for label in range(len(layout.pieces.labels))
    ]

    def compiled() -> Any:
        from leaper.kernels.heuristics.costs import cost_heuristic

        return cost_heuristic(rows)

    return Heuristic(name, cache(lambda: _plain(layout, rows)), cache(compiled))


def nearest_target(layout: Layout, label: int, square: int) -> int:
    """A lone piece's least cost from a square to one on which it may end."""
    apart = layout.graphs[label].apart[square]
    return min(apart[end] for end in layout.goal.ends(label))


def _plain(layout: Layout, rows: Sequence[Sequence[int]]) -> PlainHeuristic:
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
