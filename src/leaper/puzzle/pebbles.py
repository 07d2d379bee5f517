"""The accelerator for pebble motion, where all pieces step along one graph, as knights do.

A move needs no look-up by label, and on a crowded board the few empty squares lead to every move.
The states are the same as in the general code. This file has the plain tier's moves, and
`accelerators/pebbles.py` has the compiled domain.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from leaper.puzzle.layout import Layout
from leaper.runtime.accelerators import is_on
from leaper.runtime.sides import BACKWARD, FORWARD

if TYPE_CHECKING:
    from leaper.puzzle.packing import Packing


def is_chosen(layout: Layout) -> bool:
    """Whether this accelerator finds the layout's moves."""
    return layout.is_pebble_motion and is_on("pebbles")


def starts_from_pieces(layout: Layout) -> bool:
    """Whether moves are found from the pieces, because they are fewer than the empty squares."""
    return 2 * (layout.gaps or 0) > len(layout.squares)


def steps_by_pivot(layout: Layout) -> list[list[tuple[int, int]]]:
    """For each square, the source and the target of the moves that are found from it."""
    from_pieces = starts_from_pieces(layout)
    return [
        [(pivot, other) if from_pieces else (other, pivot) for other in links]
        for pivot, links in enumerate(layout.graph.links)
    ]


class PlainPebbles:
    """The moves between a packing's states.

    A step flips two squares' empty bits and, since an empty square's label is 0, flips the moving
    label into one field and out of the other.
    """

    def __init__(self, packing: "Packing") -> None:
        layout = packing.layout
        shifts = packing.shifts
        self._label_bits = packing.label_bits
        self._empty_bits = packing.empty_bits
        self._hand_on = packing.hand_on if layout.turns else None
        self._from_pieces = starts_from_pieces(layout)
        # By the pivot's bit: both empty bits, the target's, the source's shift, and both fields.
        self._arcs = {
            1 << pivot: [
                (1 << a | 1 << b, 1 << b, shifts[a], 1 << shifts[a] | 1 << shifts[b])
                for a, b in steps
            ]
            for pivot, steps in enumerate(steps_by_pivot(layout))
        }
        one_pivot = layout.gaps == 1 and not layout.turns and not self._from_pieces
        self.moves: list[Callable[[int], Iterable[int]]] = [
            self._slides if one_pivot else partial(self._steps, side)
            for side in (FORWARD, BACKWARD)
        ]

    def _slides(self, state: int) -> list[int]:
        """With one empty square and no turns, every arc into it is a move."""
        mask = self._label_bits
        return [
            state ^ ends ^ (state >> shift & mask) * fields
            for ends, _, shift, fields in self._arcs[state & self._empty_bits]
        ]

    def _steps(self, side: int, state: int) -> Iterator[int]:
        empty = state & self._empty_bits
        mask = self._label_bits
        state, mover = self._hand_on(side, state) if self._hand_on else (state, 0)
        pivots = empty ^ self._empty_bits if self._from_pieces else empty
        while pivots:
            pivot = pivots & -pivots
            pivots ^= pivot
            for ends, target, shift, fields in self._arcs[pivot]:
                if empty & ends == target:
                    label = state >> shift & mask
                    if label == mover or not mover:
                        yield state ^ ends ^ label * fields
