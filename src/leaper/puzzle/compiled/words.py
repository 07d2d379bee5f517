"""Turning a layout into the kernels' rules, and its cells into words and back."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import KernelSpace
from leaper.puzzle.compiled.domain import (
    SOURCE,
    TARGET,
    OneWordPuzzle,
    PackedBoard,
    WidePuzzle,
)
from leaper.puzzle.compiled.general import GeneralPuzzle
from leaper.puzzle.compiled.rewrites import WordFields, packed_rewrites
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.packing import packing_of
from leaper.puzzle.symmetry import is_reversible


class WordPacking:
    """Converts between a layout's cells and the kernels' words.

    `domain` has the puzzle's moves, and `fanout` is the room that those of one state need.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        bits = max(1, (len(layout.pieces.labels) - 1).bit_length())
        self._fields = _fields(len(layout.squares), bits, bool(layout.turns))
        self.domain: Any
        self.domain, self.fanout = (
            self._leaping_domain() if layout.leaping else self.general_domain()
        )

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
            reversible=is_reversible(layout),
        )

    def general_domain(self) -> tuple[GeneralPuzzle, int]:
        """The domain that serves any rules, and its fanout."""
        layout, pieces, size = self._layout, self._layout.pieces, len(self._layout.squares)
        rewrites, longest_row = packed_rewrites(layout, self._fields)
        movers = size - pieces.empties - (pieces.body and pieces.copies[pieces.body])
        marks = -(-size * rewrites.variants // 64)
        ends = size if pieces.body else pieces.empties
        ends = (ends + 1) * rewrites.variants if layout.promotes else ends
        most = movers * (ends if layout.plays else min(ends, longest_row))
        board = self._board(rewrites.first, rewrites.arcs, from_pieces=True)
        return GeneralPuzzle(
            board, rewrites, layout.plays, layout.no_attack, most
        ), most + marks + 1

    def _leaping_domain(self) -> tuple[Any, int]:
        layout, fields, empties = self._layout, self._fields, self._layout.pieces.empties
        places, from_pieces = fields.places, 2 * empties > len(layout.squares)
        groups: list[list[int]] = [[] for _ in range(64 * fields.width)]
        for pivot, links in enumerate(layout.graph.links):
            pairs = ((pivot, other) if from_pieces else (other, pivot) for other in links)
            groups[places[pivot] + fields.bits - 1] = [
                a | b << 8 | places[a] << SOURCE | places[b] << TARGET for a, b in pairs
            ]
        pivots = min(empties, len(places) - empties)
        fanout = sum(sorted(map(len, layout.graph.links), reverse=True)[:pivots])
        arcs = np.array([arc for group in groups for arc in group], np.int64)
        rules = self._board(np.cumsum([0, *map(len, groups)]), arcs, from_pieces)
        return OneWordPuzzle(rules) if fields.width == 1 else WidePuzzle(rules), fanout

    def _board(self, first: Array, arcs: Array, from_pieces: bool) -> PackedBoard:
        fields, goals = self._fields, self._layout.goal.options
        return PackedBoard(
            tops=fields.tops,
            rests=fields.rests,
            goal=np.concatenate([fields.pack(goal.cells) for goal in goals]),
            named=fields.masks([goal.named for goal in goals]).ravel(),
            first=first,
            arcs=arcs,
            places=fields.place_array,
            turns=np.array(self._layout.turns, np.int64),
            turn_place=fields.turn_place,
            mask=fields.mask,
            flip=-from_pieces,
        )

    @cached_property
    def _goals(self) -> list[Array]:
        if not self._layout.goal.is_listed:
            return []
        packing = packing_of(self._layout)
        return [self.pack(packing.cells(state), packing.turn(state)) for state in packing.goals]


_fields = lru_cache(maxsize=64)(WordFields)
words_of = lru_cache(maxsize=64)(WordPacking)
