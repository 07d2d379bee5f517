"""A perfect ranking: every arrangement of a puzzle's pieces has one number, with none unused."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import comb
from typing import TYPE_CHECKING

from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.packing import packing_of
from leaper.puzzle.pieces import count_permutations

if TYPE_CHECKING:
    from leaper.jit.bits import Array


class Ranking:
    """A rank has a digit for each label in `order`; the commonest label fills the rest.

    A label's digit ranks its squares among those that earlier labels leave: the sum of
    C(place, j) for its j-th piece. A single empty square is the leading digit instead, and the
    last square's piece then stands in its place, so that a move changes only two places.

    With `counts`, it ranks the arrangements of those in place of the layout's own pieces.
    """

    def __init__(self, layout: Layout, counts: Sequence[int] = ()) -> None:
        self.copies = copies = counts or layout.counts
        self._gap = layout.gaps == copies[0] == 1 and len(layout.goal.cells) > 1
        self._places = left = len(layout.goal.cells) - self._gap
        labels = [label for label in range(self._gap, len(copies)) if copies[label]]
        self.background = max(reversed(labels), key=copies.__getitem__, default=0)
        self.order = [label for label in labels if label != self.background]
        self.size = count_permutations(copies)
        weight = self.size // (len(layout.goal.cells) if self._gap else 1)
        self.gap_weight = weight if self._gap else 0
        self.weights, self.slots = [0] * len(copies), [0] * len(copies)
        slots = accumulate((copies[label] for label in self.order), initial=0)
        for label, slot in zip(self.order, slots, strict=False):
            weight //= comb(left, copies[label])
            left -= copies[label]
            self.weights[label], self.slots[label] = weight, slot

    def rank(self, cells: Cells) -> int:
        """The number of an arrangement."""
        rank = 0
        if self._gap:
            rank = cells.index(0) * self.gap_weight
            cells = cells.replace(b"\0", cells[-1:])[:-1]
        for label in self.order:
            place = -1
            digit = 0
            for j in range(1, self.copies[label] + 1):
                place = cells.index(label, place + 1)
                digit += comb(place, j)
            rank += digit * self.weights[label]
            cells = cells.replace(bytes([label]), b"")
        return rank

    def unrank(self, rank: int) -> Cells:
        """The arrangement with that number."""
        gap, rank = divmod(rank, self.gap_weight) if self._gap else (0, rank)
        cells = [self.background] * self._places + [0] * self._gap
        unused = list(range(self._places))
        for label in self.order:
            digit, rank = divmod(rank, self.weights[label])
            for j in range(self.copies[label], 0, -1):
                place = next(p for p in reversed(range(len(unused))) if comb(p, j) <= digit)
                digit -= comb(place, j)
                cells[unused.pop(place)] = label
        if self._gap:
            cells[gap], cells[-1] = cells[-1], cells[gap]
        return bytes(cells)


class StateRanking:
    """Ranks a `Packing`'s states: the arrangements on the first turn, then on the next."""

    def __init__(self, layout: Layout) -> None:
        self._packing = packing_of(layout)
        self._arrangements = Ranking(layout)
        self.counted = self._arrangements.size

    def rank(self, state: int) -> int:
        """The state's number."""
        packing = self._packing
        return packing.turn(state) * self.counted + self._arrangements.rank(packing.cells(state))

    def unrank(self, rank: int) -> int:
        """The state with that number."""
        turn, rank = divmod(rank, self.counted)
        return self._packing.pack(self._arrangements.unrank(rank), turn)


@lru_cache
def binomials(most: int) -> "Array":
    """An array with C(n, j) at `j << 8 | n`, for j up to `most`, capped where no table reaches."""
    import numpy as np

    return np.array([min(comb(n, j), 2**62) for j in range(most + 1) for n in range(256)])
