"""Turning a layout into the kernels' rules, and its cells into words and back."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import KernelSpace
from leaper.puzzle import pebbles
from leaper.puzzle.compiled.board import PackedBoard
from leaper.puzzle.compiled.domain import GeneralPuzzle
from leaper.puzzle.compiled.pebbles import pebble_domain
from leaper.puzzle.compiled.rewrites import WordFields, general_domain
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.packing import packing_of


class WordPacking:
    """Converts between a layout's cells and the kernels' words."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        bits = max(1, (len(layout.pieces.labels) - 1).bit_length())
        self._fields = _fields(len(layout.squares), bits, bool(layout.turns))

    @property
    def domain(self) -> Any:
        """The fastest domain that has the puzzle's moves."""
        return self._fastest[0]

    @property
    def fanout(self) -> int:
        """The room that the moves of one state need in that domain."""
        return self._fastest[1]

    def pack(self, cells: Cells, turn: int = 0) -> Array:
        """The state with these cells."""
        return self._fields.pack(cells, turn)

    def cells(self, state: Array) -> Cells:
        """The state's cells."""
        words, mask = state.tolist(), self._fields.mask
        return bytes([words[place >> 6] >> (place & 63) & mask for place in self._fields.places])

    def turns(self, states: Array) -> Array:
        """For each row of `states`, the place in the rotation of the label that moves next."""
        place = self._fields.turn_place
        turns: Array = states[:, place >> 6] >> (place & 63) & (255 if self._layout.turns else 0)
        return turns

    def first_to_move(self, states: Array) -> Array:
        """Those rows of `states` in which the first of the turns moves next."""
        chosen: Array = states[self.turns(states) == 0] if self._layout.turns else states
        return chosen

    def kernel_space(self, start: Cells) -> KernelSpace:
        """The search from `start` to the goal."""
        layout = self._layout
        return KernelSpace(
            domain=self.domain,
            start=self.pack(start),
            goals=self._goals,
            fanout=self.fanout,
            show=lambda state: layout.decode(self.cells(state)),
            parity=layout.parity(start),
            reversible=layout.is_reversible,
        )

    def general_domain(self) -> tuple[GeneralPuzzle, int]:
        """The domain that serves any rules, and its fanout."""
        return self._general

    @property
    def _fastest(self) -> tuple[Any, int]:
        return self._pebbles if pebbles.is_chosen(self._layout) else self._general

    @cached_property
    def _pebbles(self) -> tuple[Any, int]:
        return pebble_domain(self._layout, self._board)

    @cached_property
    def _general(self) -> tuple[GeneralPuzzle, int]:
        return general_domain(self._layout, self._fields, self._board)

    @cached_property
    def _board(self) -> PackedBoard:
        """What every domain knows of the squares, the goals and the turns."""
        fields, goals = self._fields, self._layout.goal.options
        return PackedBoard(
            tops=fields.tops,
            rests=fields.rests,
            goal=np.concatenate([fields.pack(goal.cells) for goal in goals]),
            named=fields.rows([fields.filled(goal.named, fields.mask) for goal in goals]).ravel(),
            places=fields.place_array,
            turns=np.array(self._layout.turns, np.int64),
            turn_place=fields.turn_place,
            mask=fields.mask,
        )

    @cached_property
    def _goals(self) -> list[Array]:
        if not self._layout.goal.is_listed:
            return []
        packing = packing_of(self._layout)
        return [self.pack(packing.cells(state), packing.turn(state)) for state in packing.goals]


_fields = lru_cache(maxsize=64)(WordFields)
words_of = lru_cache(maxsize=64)(WordPacking)
