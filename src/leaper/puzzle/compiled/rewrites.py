"""Packing a layout's rewrites into the arrays that `GeneralPuzzle` reads."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from leaper.jit.bits import Array
from leaper.puzzle.compiled.domain import PROMOTION, TARGET
from leaper.puzzle.compiled.general import RewriteArrays
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.rewrites import RewriteTable


class WordFields:
    """Where each square's label lies in a state of `width` words, and whose turn it is.

    A place is the number of a field's lowest bit within the state. No field straddles two words.
    """

    def __init__(self, squares: int, bits: int, has_turns: bool) -> None:
        self.bits, self.mask, per_word = bits, (1 << bits) - 1, 64 // bits
        self.places = [i // per_word * 64 + i % per_word * bits for i in range(squares)]
        end = self.places[-1] + bits
        self.turn_place = 0 if not has_turns else end if end % 64 <= 56 else end + -end % 64
        self.width = max(self.places[-1], self.turn_place) // 64 + 1
        self.place_array = np.array(self.places)
        self.tops = self.pack(bytes([1 << bits - 1]) * squares)
        self.rests = self.pack(bytes([self.mask >> 1]) * squares)

    def pack(self, cells: Cells, turn: int = 0) -> Array:
        """The state with these cells."""
        state = sum(map(int.__lshift__, cells, self.places), turn << self.turn_place)
        return np.frombuffer(state.to_bytes(8 * self.width, "little"), "<i8").astype(np.int64)

    def masks(self, sets: Sequence[Sequence[int]], value: int | None = None) -> Array:
        """For each set of squares, a row of words with `value`, or all ones, in their fields."""
        rows = np.repeat(np.arange(len(sets)), np.array(list(map(len, sets)), np.int64))
        places = self.place_array[[square for squares in sets for square in squares]]
        masks, field = np.zeros((len(sets), self.width), np.int64), value or self.mask
        np.bitwise_or.at(masks, (rows, places >> 6), field << (places & 63))
        return masks


def packed_rewrites(layout: Layout, fields: WordFields) -> tuple[RewriteArrays, int]:
    """The arrays, and the most rewrites that a piece has on one square."""
    attacks = layout.attacks if layout.no_attack else []
    tables = tuple(map(tuple, (layout.move_tables, layout.backward_move_tables, attacks)))
    promotions = tuple(movement.promotions for movement in layout.movements)
    return _packed(tables, fields, layout.pieces.body, tuple(layout.sides), promotions)


@lru_cache(maxsize=64)
def _packed(
    uses: tuple[tuple[RewriteTable, ...], ...],
    fields: WordFields,
    body: int,
    sides: tuple[int, ...],
    promotions: tuple[tuple[int, ...], ...],
) -> tuple[RewriteArrays, int]:
    """`uses` has each label's table for moving forwards, for moving backwards and for attacking."""
    size, places = len(fields.places), fields.places
    starts: dict[tuple[RewriteTable, bool], int] = {}
    rows, first = np.zeros((3, 256), np.int64), [0]
    arcs: list[int] = []
    empty: list[Sequence[int]] = []
    bodies: list[Sequence[int]] = []
    for use, tables in enumerate(uses):
        for label, table in enumerate(tables[1:], 1):
            if (table, attacking := use == 2) not in starts:
                starts[table, attacking] = len(first) - 1
                for row, back in zip(table, table.backward, strict=True):
                    for r in row:
                        change = r.becomes and r.becomes ^ label
                        arcs.append(
                            r.target << 8 | places[r.target] << TARGET | change << PROMOTION
                        )
                        empty.append(r.between if attacking else r.empty)
                    first.append(len(arcs))
                    bodies.append((row or back)[0].leaves[1:] if row or back else ())
            rows[use, label] = starts[table, attacking]
    squares, variant = np.zeros(64 * fields.width, np.int64), np.zeros(256, np.int64)
    squares[fields.place_array + fields.bits - 1] = range(size)
    for labels in promotions:
        variant[list(labels)] = range(1, len(labels) + 1)
    arrays = RewriteArrays(
        rows=rows.ravel(),
        first=np.array(first, np.int64),
        arcs=np.array(arcs, np.uint64).view(np.int64),
        empty=fields.masks(empty),
        bodies=fields.masks(bodies if body else [], body),
        squares=squares,
        sides=np.array(sides, np.int64),
        variant=variant,
        variants=int(variant.max()) + 1,
    )
    return arrays, int(np.diff(first).max(initial=0))
