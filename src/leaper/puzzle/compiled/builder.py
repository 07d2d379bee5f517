"""Filling a complete table under any rules, with the moves of the searches' own domain."""

from collections.abc import Callable
from typing import Any

import numpy as np

from leaper.jit.bits import Array, u
from leaper.jit.decorators import inlined, kernel
from leaper.jit.interface import NO_MOVE
from leaper.jit.pacing import prepare
from leaper.puzzle.compiled.domain import parts
from leaper.puzzle.compiled.general import is_peaceful
from leaper.puzzle.compiled.ranked import BLOCK, RankedBuilder, RankingArrays, rank_of, unrank
from leaper.puzzle.compiled.words import words_of
from leaper.puzzle.layout import Layout
from leaper.runtime.context import Context
from leaper.runtime.sides import BACKWARD


@inlined
def _load(arrays: RankingArrays, domain: Any, index: int, work: Array, state: Array) -> None:
    """Put an entry's cells at the front of `work`, and its words in `state`."""
    rules, cells = domain.rules, work[:256]
    unrank(arrays, index % arrays.size, cells, work[256:512])
    for w in range(len(state)):
        state[w] = 0
    state[u(rules.turn_place >> 6)] = index // arrays.size << (rules.turn_place & 63)
    for square in range(len(rules.places)):
        place = rules.places[square]
        state[u(place >> 6)] |= cells[square] << (place & 63)


@kernel
def _enter_goals(
    arrays: RankingArrays, table: Array, blocks: Array, written: Array, work: Array, domain: Any
) -> int:
    """Write 1 in those entries of `blocks` that are legal goals."""
    state = work[512 : 512 + domain.width()]
    for block in blocks:
        for index in range(block << BLOCK, min((block + 1) << BLOCK, len(table))):
            _load(arrays, domain, index, work, state)
            if domain.is_goal(state) and (not domain.no_attack or is_peaceful(domain, state)):
                table[u(index)], written[u(block)] = 1, True
    return 0


@kernel
def _expand(
    arrays: RankingArrays,
    table: Array,
    blocks: Array,
    written: Array,
    work: Array,
    value: int,
    domain: Any,
) -> int:
    """Enter the predecessors of the entries in `blocks` that hold `value`, and count them."""
    cells, state, out = work[:256], work[512 : 512 + domain.width()], work[512 + domain.width() :]
    generated, phases = 0, max(1, len(arrays.turns))
    for block in blocks:
        for index in range(block << BLOCK, min((block + 1) << BLOCK, len(table))):
            if table[u(index)] != value:
                continue
            _load(arrays, domain, index, work, state)
            base = (index // arrays.size + phases - 1) % phases * arrays.size
            _, count = domain.moves(state, NO_MOVE, BACKWARD, out, out)
            for i in range(count):
                label, source, target = parts(out[i])
                cells[u(source)], cells[u(target)] = 0, label
                parent = base + rank_of(arrays, cells)
                cells[u(source)], cells[u(target)] = label, 0
                if not table[u(parent)]:
                    table[u(parent)], written[u(parent >> BLOCK)] = value + 1, True
            generated += count
    return generated


class GeneralBuilder(RankedBuilder):
    """The builder for any rules. It tests each arrangement for being a goal, so that the goals need
    never be listed.
    """

    def __init__(self, layout: Layout, ranking: Any, choose: Array, context: Context) -> None:
        super().__init__(layout, ranking, choose, context)
        self._domain, fanout = words_of(layout).general_domain()
        self._kernel, self._extra = _expand, (self._domain,)
        self._room = len(self._domain.rules.tops) + fanout

    def _begin(self, written: Array, run: Callable[..., list[Any]]) -> None:
        if not (self._layout.goal.open or self._layout.no_attack):
            return super()._begin(written, run)

        def arguments(first: int) -> tuple[Any, ...]:
            blocks = np.arange(first, min(first + 1024, len(written)))
            return self._arrays, self.table, blocks, written, self._work(), self._domain

        prepare(self._context.budget, _enter_goals, *arguments(0))
        run(lambda first: _enter_goals(*arguments(first)), range(0, len(written), 1024))
        return None
