"""The tables that `solve` may build for a puzzle."""

from collections.abc import Iterator
from math import inf

from leaper.distance.policy import Table
from leaper.family.base import Shared
from leaper.family.plan import Request
from leaper.puzzle.distances import complete_table
from leaper.puzzle.heuristics.patterns import heuristic_table
from leaper.puzzle.layout import Layout
from leaper.puzzle.patterns.tables import Partition, partitions_by_size
from leaper.puzzle.plan import suits_patterns
from leaper.runtime.context import Context, Steps


def candidates(
    layout: Layout, shared: Shared, request: Request, context: Context
) -> Iterator[Table[None]]:
    """Pattern databases of growing size and then the complete table, as far as they may be used."""
    if suits_patterns(layout, request):
        splits = Context.within(context.budget).finish(partitions_by_size(layout, context.budget))
        yield from (_patterns(split, shared) for split in splits if split.covers_all)
    if layout.is_rankable and request.allows_any_method and context.counters.limit == inf:
        yield _complete(layout, shared)


def _patterns(split: Partition, shared: Shared) -> Table[None]:
    table = heuristic_table(split)

    def build(context: Context) -> Steps[None]:
        shared.heuristics["patterns"] = yield from table.build(context)
        shared.memory = split.size

    return Table(table.name, table.builder, table.work, table.memory, build)


def _complete(layout: Layout, shared: Shared) -> Table[None]:
    table = complete_table(layout)

    def build(context: Context) -> Steps[None]:
        shared.table = yield from table.build(context)

    return Table(table.name, table.builder, table.work, table.memory, build, table.nodes)
