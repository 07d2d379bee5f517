"""The ranking of `puzzle/ranking.py`, for kernels."""

from typing import NamedTuple

import numpy as np

from leaper.jit.bits import Array, popcount, u
from leaper.jit.decorators import inlined
from leaper.puzzle.ranking import Ranking, binomials


class RankingArrays(NamedTuple):
    """The fields of a `Ranking`, which explains them. `choose` has the binomial coefficients."""

    order: Array
    copies: Array
    weights: Array
    slots: Array
    choose: Array
    background: int
    gap_weight: int
    size: int
    squares: int


def ranking_arrays(ranking: Ranking) -> RankingArrays:
    """The arrays for a ranking."""
    return RankingArrays(
        order=np.array(ranking.order, np.int64),
        copies=np.array(ranking.copies, np.int64),
        weights=np.array(ranking.weights, np.int64),
        slots=np.array(ranking.slots, np.int64),
        choose=binomials(max((ranking.copies[label] for label in ranking.order), default=0)),
        background=ranking.background,
        gap_weight=ranking.gap_weight,
        size=ranking.size,
        squares=sum(ranking.copies),
    )


@inlined
def rank_of(arrays: RankingArrays, cells: Array) -> int:
    """The number of an arrangement."""
    rank = used = 0
    squares = arrays.squares - (arrays.gap_weight > 0)
    if arrays.gap_weight:
        rank = squares * arrays.gap_weight
    for square in range(squares):
        label = cells[square]
        if arrays.gap_weight and not label:
            rank += (square - squares) * arrays.gap_weight
            label = cells[u(squares)]
        if label != arrays.background:
            # `used` has a bit for each piece met so far, in the order of the labels.
            slot = arrays.slots[u(label)]
            earlier = popcount(used & ((1 << slot) - 1))
            same = popcount(used >> slot & ((1 << arrays.copies[u(label)]) - 1))
            rank += (
                arrays.weights[u(label)] * arrays.choose[u((same + 1) << 8 | (square - earlier))]
            )
            used |= 1 << (slot + same)
    return rank


@inlined
def unrank(arrays: RankingArrays, rank: int, cells: Array, unused: Array) -> None:
    """Fill `cells` with the arrangement that has this number. `unused` is room to work in."""
    left = last = arrays.squares - (arrays.gap_weight > 0)
    gap = rank // arrays.gap_weight if arrays.gap_weight else 0
    rank -= gap * arrays.gap_weight
    for square in range(left):
        cells[square] = arrays.background
        unused[square] = square
    for label in arrays.order:
        digit, rank = divmod(rank, arrays.weights[u(label)])
        place = left
        for j in range(arrays.copies[u(label)], 0, -1):
            place = digit if j == 1 else place - 1
            while arrays.choose[u(j << 8 | place)] > digit:
                place -= 1
            digit -= arrays.choose[u(j << 8 | place)]
            cells[u(unused[u(place)])] = label
            left -= 1
            later = place
            while later < left:
                unused[u(later)] = unused[u(later + 1)]
                later += 1
    if arrays.gap_weight:
        cells[u(last)] = cells[u(gap)]
        cells[u(gap)] = 0
