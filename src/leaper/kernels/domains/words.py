"""Turning a layout into the kernels' rules, and its cells into words and back."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from leaper.kernels.domains.general import SEEN_WORDS, GeneralPuzzle, Tables
from leaper.kernels.domains.puzzle import (
    SOURCE,
    TARGET,
    OneEmptyPuzzle,
    OneWordPuzzle,
    Rules,
    WidePuzzle,
    parts,
)
from leaper.kernels.interface import KernelSpace
from leaper.kernels.plumbing.bits import Array, signed
from leaper.spaces.puzzle.layout import Cells, Layout
from leaper.spaces.puzzle.packing import packing_of


class Words:
    """Converts between a layout's cells and the kernels' words.

    `domain` has the puzzle's moves, and `fanout` is the room that those of one state need.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._bits = bits = max(1, (len(layout.pieces.labels) - 1).bit_length())
        self._mask = (1 << bits) - 1
        size, per_word = len(layout.squares), 64 // bits
        self._places = [i // per_word * 64 + i % per_word * bits for i in range(size)]
        end = self._places[-1] + bits
        self._turn_place = 0 if not layout.turns else end if end % 64 <= 56 else end + -end % 64
        self._width = max(self._places[-1], self._turn_place) // 64 + 1
        leaps = layout.leaping or not layout.pieces.empties
        self.domain: Any
        self.domain, self.fanout = self._leaping_domain() if leaps else self.general_domain()

    def pack(self, cells: Cells, turn: int = 0) -> Array:
        """The state with these cells."""
        state = turn << self._turn_place
        state |= sum(label << place for label, place in zip(cells, self._places, strict=True))
        return np.array([signed(state >> 64 * w & 2**64 - 1) for w in range(self._width)])

    def cells(self, state: Array) -> Cells:
        """The state's cells."""
        words = state.tolist()
        return bytes([words[place >> 6] >> (place & 63) & self._mask for place in self._places])

    def first_to_move(self, states: Array) -> Array:
        """Those rows of `states` in which the first of the turns moves next."""
        if not self._layout.turns:
            return states
        chosen: Array = states[
            states[:, self._turn_place >> 6] >> (self._turn_place & 63) & 255 == 0
        ]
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
            layout=layout,
        )

    def general_domain(self) -> tuple[GeneralPuzzle, int]:
        """The domain that serves any rules, and its fanout."""
        layout, size = self._layout, len(self._places)
        kinds = list(dict.fromkeys(layout.kinds))
        rows = np.zeros((2, 256), np.int64)
        rows[:, : len(layout.kinds)] = [size * kinds.index(kind) for kind in layout.kinds]
        rows[1] += size * len(kinds)
        groups = [
            arcs
            for tables in (layout.tables, layout.backward_tables)
            for kind in kinds
            for arcs in tables[layout.kinds.index(kind)]
        ]
        words = [[t << 8 | self._places[t] << TARGET for t, _ in arcs] for arcs in groups]
        squares = np.zeros(64 * self._width, np.int64)
        squares[np.array(self._places) + self._bits - 1] = range(size)
        empties = layout.pieces.empties
        each = empties if layout.plays else min(empties, max(map(len, groups)))
        tables = Tables(
            rows=rows.ravel(),
            between=self._masks([arc.between for arcs in groups for arc in arcs]),
            squares=squares,
            sides=np.array(layout.sides, np.int64),
            plays=layout.plays,
            no_attack=layout.no_attack,
            most=each * (size - empties),
        )
        return GeneralPuzzle(self._rules(words, from_pieces=True), tables), tables.most + SEEN_WORDS

    def _leaping_domain(self) -> tuple[Any, int]:
        layout, places, empties = self._layout, self._places, self._layout.pieces.empties
        from_pieces = 2 * empties > len(places)
        arcs: list[list[int]] = [[] for _ in range(64 * self._width)]
        for pivot, links in enumerate(layout.graph.links if empties else ()):
            pairs = ((pivot, other) if from_pieces else (other, pivot) for other in links)
            arcs[places[pivot] + self._bits - 1] = [
                a | b << 8 | places[a] << SOURCE | places[b] << TARGET for a, b in pairs
            ]
        pivots = min(empties, len(places) - empties)
        fanout = sum(sorted(map(len, layout.graph.links), reverse=True)[:pivots])
        rules = self._rules(arcs, from_pieces)
        if self._width == empties == 1 and layout.simple and not (from_pieces or layout.turns):
            return _one_empty(rules), fanout
        return OneWordPuzzle(rules) if self._width == 1 else WidePuzzle(rules), fanout

    def _rules(self, arcs: Sequence[Sequence[int]], from_pieces: bool) -> Rules:
        layout, size = self._layout, len(self._places)
        return Rules(
            tops=self.pack(bytes([1 << self._bits - 1]) * size),
            rests=self.pack(bytes([self._mask >> 1]) * size),
            goal=self.pack(layout.goal.cells),
            named=self._masks([layout.goal.named])[0],
            first=np.cumsum([0, *map(len, arcs)]),
            arcs=np.array([arc for group in arcs for arc in group], np.int64),
            places=np.array(self._places),
            turns=np.array(layout.turns, np.int64),
            turn_place=self._turn_place,
            mask=self._mask,
            flip=-from_pieces,
        )

    @cached_property
    def _goals(self) -> list[Array]:
        packing = packing_of(self._layout)
        return [self.pack(packing.cells(state), packing.turn(state)) for state in packing.goals]

    def _masks(self, sets: Sequence[Sequence[int]]) -> Array:
        """For each set of squares, a row of words that masks their fields."""
        rows = np.repeat(np.arange(len(sets)), np.array(list(map(len, sets)), np.int64))
        places = np.array([self._places[s] for squares in sets for s in squares], np.int64)
        masks = np.zeros((len(sets), self._width), np.int64)
        np.bitwise_or.at(masks, (rows, places >> 6), self._mask << (places & 63))
        return masks


def _one_empty(rules: Rules) -> OneEmptyPuzzle:
    arcs, sequels = rules.arcs.tolist(), np.zeros((64 * 256, 2), np.int64)
    into = [[arc for arc in arcs if parts(arc)[2] == square] for square in range(len(rules.places))]
    for last in rules.arcs.tolist():
        _, source, target = parts(last)
        following = [arc for arc in into[source] if parts(arc)[1] != target]
        sequels[last & 65535] = len(arcs), len(arcs) + len(following)
        arcs += following
    return OneEmptyPuzzle(
        rules._replace(arcs=np.array(arcs, np.int64)), sequels.ravel(), int(rules.goal[0])
    )


words_of = lru_cache(maxsize=64)(Words)
