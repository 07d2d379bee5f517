"""A puzzle's table of distances to the goal, whose states are those of its `Packing`.

A *complete* table has every arrangement of the pieces at its rank, and is kept in the cache. With
blocks hardly any arrangement is a position, and with pawns the labels change. Such a puzzle's table
has only the positions that one start can reach, and is not kept.
"""

from functools import partial
from math import inf

from leaper.distance import cache, hashed, policy, ranked
from leaper.distance.policy import Table
from leaper.distance.ranked import Builder, PlainBuilder, StoredDistances
from leaper.distance.storage import Stored
from leaper.distance.table import Distances
from leaper.notation.boards import batch_form
from leaper.puzzle import accelerators
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.packing import packing_of
from leaper.puzzle.ranking import StateRanking
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD

_PLAIN_EFFORT = 50_000
_PLAIN_REACHABLE = 30_000
"""Plain Python builds a table of these sizes in about half a second."""
_GENERAL_EFFORT = 8
_SECONDS_TO_VERIFY_A_BYTE = 5e-10


def distance_table(
    layout: Layout, start: Cells, context: Context, compiled: bool | None = None
) -> Steps[Distances]:
    """The complete table or, where there is no ranking, that of what `start` can reach.

    Unless `compiled` says which tier builds it, its size does.
    """
    if layout.is_rankable:
        return (yield from policy.build(complete_table(layout, compiled), context))
    packing = packing_of(layout)
    most = {None: _PLAIN_REACHABLE, False: inf, True: 0}[compiled]
    known = yield from hashed.reachable_distances(packing.space(start), context, most)
    if known is not None:
        # Sorting each layer fixes the levels that a seed draws from it.
        in_order = sorted(known.items(), key=lambda item: item[::-1])
        return hashed.HashedDistances(dict(in_order), lambda state: not packing.turn(state))
    context.counters.let_go()
    with context.budget.paused():
        from leaper.distance.sorted import reachable_distances
        from leaper.jit.interface import TooManySuccessors
        from leaper.puzzle.compiled.words import words_of
    space = accelerators.kernel_space(layout, start, context.budget)
    while True:
        try:
            return (yield from reachable_distances(space, words_of(layout), context))
        except TooManySuccessors:
            context.counters.let_go()
            space = space.roomier(context.budget.memory)


def stored_table(layout: Layout) -> StoredDistances | None:
    """The complete table in the cache, if there is one. It has not been verified."""
    stored = cache.find(_key(layout)) if layout.is_rankable else None
    return stored and StoredDistances(stored, StateRanking(layout))


def complete_table(layout: Layout, compiled: bool | None = None) -> Table[StoredDistances]:
    """The complete table as something to build, which is quick if the cache has it."""
    table = new_table(layout, compiled)
    if stored := cache.find(_key(layout)):
        verifying = len(stored.data) * _SECONDS_TO_VERIFY_A_BYTE
        return table._replace(builder=None, work=verifying, memory=0, nodes=0)
    return table


def new_table(layout: Layout, compiled: bool | None = None) -> Table[StoredDistances]:
    """The complete table, with the work and memory that it takes if the cache does not have it."""
    by_kernel = builds_compiled(layout) if compiled is None else compiled
    method = accelerators.faster_table_method(layout) or _general_method(layout)
    work = method.work if builds_compiled(layout) else plain_effort(layout) * 1e-5
    memory = layout.size + layout.size // 12 + method.memory

    def build(context: Context) -> Steps[Stored]:
        builder = (method.builder if by_kernel else _plain_builder)(layout, context)
        goal = batch_form(layout.goal.position, layout.shape.width)
        return ranked.build(builder, f"distances to {goal} ({layout.piece})", context)

    def obtain(context: Context) -> Steps[StoredDistances]:
        budget = context.budget
        stored = cache.load(_key(layout), budget.check)
        if not stored:
            budget.memory.require(memory)
            stored = yield from cache.obtain(_key(layout), partial(build, context), budget)
        return StoredDistances(stored, StateRanking(layout))

    return Table("table", method.name if by_kernel else None, work, memory, obtain, layout.size)


def plain_effort(layout: Layout) -> int:
    """The work of searching every state in plain Python, in states whose pieces only leap."""
    return layout.size * (1 if layout.is_pebble_motion else _GENERAL_EFFORT)


def builds_compiled(layout: Layout) -> bool:
    """Whether a kernel builds the complete table, and not plain Python."""
    return plain_effort(layout) > _PLAIN_EFFORT


def _key(layout: Layout) -> cache.Key:
    return cache.Key("table", layout.key)


def _general_method(layout: Layout) -> ranked.Method[Layout]:
    """The compiled builder for any rules. Its work goes by the mean number of moves."""
    states = min(layout.size, 10**30)
    squares = len(layout.squares)
    gaps = layout.counts[0]
    arcs = sum(map(len, layout.graph.links))
    moves = arcs * gaps * (squares - gaps) / squares**2 / layout.phases
    if layout.plays:
        moves = min(2 * moves, gaps * (squares - gaps))
    moves = max(moves, len(layout.rewrites.permutations))
    halved = gaps == max(layout.counts) == 1 and layout.parity(layout.goal.cells) == 0
    work = states / (1 + halved) * (moves + 3) * (20 + 4 * squares) * 1e-9
    return ranked.Method("ranked", work, 0, _compiled_builder)


def _compiled_builder(layout: Layout, context: Context) -> Builder:
    with context.budget.paused():
        from leaper.puzzle.compiled.builder import CompiledBuilder
    return CompiledBuilder(layout, *accelerators.fastest_domain(layout), context)


def _plain_builder(layout: Layout, context: Context) -> Builder:
    packing = packing_of(layout)
    ranking = StateRanking(layout)
    return PlainBuilder(packing.each_goal(), packing.moves[BACKWARD], ranking, layout.size, context)
