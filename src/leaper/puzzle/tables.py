"""The tables that `solve` may build for a puzzle."""

from collections.abc import Iterator
from functools import partial
from math import inf

from leaper.distance.policy import Table
from leaper.distance.table import Distances
from leaper.family.base import Shared
from leaper.family.heuristic import Heuristic
from leaper.family.plan import Request
from leaper.puzzle.alike import (
    LeastDistances,
    Patterns,
    exact_patterns,
    patterns_by_size,
)
from leaper.puzzle.distances import complete_table
from leaper.puzzle.heuristics.patterns import alike_table, heuristic_table
from leaper.puzzle.layout import Layout
from leaper.puzzle.packing import packing_of
from leaper.puzzle.patterns.tables import Partition, partitions_by_size
from leaper.puzzle.plan import suits_alike_patterns, suits_patterns
from leaper.puzzle.projection import Projection
from leaper.runtime.context import Context


def candidates(
    layout: Layout, shared: Shared, request: Request, context: Context
) -> Iterator[Table[None]]:
    """Pattern databases of growing size and then the complete table, as far as they may be used."""

    def keep_patterns(split: Partition, heuristic: Heuristic) -> None:
        shared.heuristics["patterns"] = heuristic
        shared.memory = split.size

    def keep_complete(table: Distances) -> None:
        shared.table = table

    def keep_alike(patterns: Patterns, heuristic: Heuristic) -> None:
        shared.heuristics["patterns"] = heuristic
        shared.memory = patterns.size

    def keep_exact(patterns: list[list[Projection]]) -> None:
        shared.table = LeastDistances(patterns, packing_of(layout).cells)

    may_answer = layout.is_rankable and request.allows_any_method and context.counters.limit == inf
    exact = exact_patterns(layout) if may_answer else None
    if suits_patterns(layout, request):
        splits = Context.within(context.budget).finish(partitions_by_size(layout, context.budget))
        for split in splits:
            if split.covers_all:
                yield heuristic_table(split).then(partial(keep_patterns, split))
    if suits_alike_patterns(layout, request):
        for patterns in patterns_by_size(layout):
            if patterns is not exact:
                yield alike_table(layout, patterns).then(partial(keep_alike, patterns))
    if exact:
        yield exact.table().then(keep_exact)
    elif may_answer:
        yield complete_table(layout).then(keep_complete)
