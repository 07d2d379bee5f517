"""Turning a layout into the kernels' rules, and its cells into words and back."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import cast

import numpy as np

from leaper.jit.bits import Array
from leaper.jit.interface import Domain, KernelSpace
from leaper.puzzle.compiled import drawn
from leaper.puzzle.compiled.board import PackedBoard
from leaper.puzzle.compiled.costs import tie_breaker
from leaper.puzzle.compiled.rewrites import WordFields, general_domain
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.packing import packing_of


class WordPacking:
    """A layout's states as the kernels' words, into which it converts those of its `Packing`."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._plain = packing_of(layout)
        bits = self._plain.label_bits.bit_length()
        self.fields = _fields(len(layout.squares), bits, bool(layout.turns))

    def words(self, state: int) -> Array:
        """The words of a plain state."""
        return self.fields.pack(self._plain.cells(state), self._plain.turn(state))

    def state(self, words: Array) -> int:
        """The plain state that has these words."""
        return self._plain.pack(self.fields.cells(words), int(self._turns(words[None])[0]))

    def counted(self, rows: Array) -> Array:
        """For each row of words, whether the first of the turns moves next."""
        is_first: Array = self._turns(rows) == 0
        return is_first

    def kernel_space(self, start: Cells, domain: Domain, fanout: int) -> KernelSpace:
        """The search from `start` to the goal, in a domain that has the puzzle's moves."""
        layout = self.layout
        return KernelSpace(
            domain=domain,
            start=self.words(self._plain.state_of(start)),
            goals=self._goals,
            fanout=fanout,
            show=lambda state: layout.decode(self.fields.cells(state)),
            parity=layout.parity(start),
            reversible=layout.is_reversible,
            tie_breaker=partial(tie_breaker, layout),
            stores_moves=drawn.applies(layout),
            check_room=self._check_room(domain),
        ).with_fanout(fanout)

    @cached_property
    def general_domain(self) -> tuple[Domain, int]:
        """The domain that serves any rules, and the room that one state's moves need."""
        if drawn.applies(self.layout):
            domain, fanout = drawn.drawn_domain(self.layout, self.fields, self.board)
            return cast(Domain, domain), fanout
        return general_domain(self.layout, self.fields, self.board)

    @cached_property
    def board(self) -> PackedBoard:
        """What every domain knows of the squares, the goals and the turns."""
        fields = self.fields
        goals = self.layout.goal.options
        return PackedBoard(
            tops=fields.tops,
            rests=fields.rests,
            goal=np.concatenate([fields.pack(goal.cells) for goal in goals]),
            named=fields.rows([fields.filled(goal.named, fields.mask) for goal in goals]).ravel(),
            places=fields.place_array,
            turns=np.array(self.layout.turns, np.int64),
            turn_place=fields.turn_place,
            mask=fields.mask,
        )

    @cached_property
    def _goals(self) -> list[Array]:
        return list(map(self.words, self._plain.goals))

    @staticmethod
    def _check_room(domain: object) -> Callable[[int], None] | None:
        if isinstance(domain, drawn.DrawnPuzzle) and domain.has_free_moves:
            return partial(drawn.require_room, domain.overflowed)
        return None

    def _turns(self, rows: Array) -> Array:
        place = self.fields.turn_place
        turns: Array = rows[:, place >> 6] >> (place & 63) & (255 if self.layout.turns else 0)
        return turns


_fields = lru_cache(maxsize=64)(WordFields)
words_of = lru_cache(maxsize=64)(WordPacking)
