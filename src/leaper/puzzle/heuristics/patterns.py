"""`patterns`: exact costs for groups of pieces, looked up in tables built beforehand.

In pebble motion to one position, no move counts for two groups, so their costs add up. Any other
puzzle gets the greatest distance among some simpler puzzles: see `puzzle/alike.py`.
"""

from collections.abc import Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from leaper.distance import policy
from leaper.distance.policy import Table
from leaper.family.heuristic import Heuristic
from leaper.puzzle.alike import Patterns, patterns_by_size
from leaper.puzzle.costs import general_heuristic
from leaper.puzzle.layout import Layout
from leaper.puzzle.packing import packing_of
from leaper.puzzle.patterns.pattern import Lookup
from leaper.puzzle.patterns.tables import Partition, PatternTables, partitions_by_size
from leaper.puzzle.projection import Projection
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context
from leaper.search.space import PlainHeuristic, afresh

if TYPE_CHECKING:
    from leaper.jit.interface import KernelHeuristic

_SECONDS, _SECONDS_IF_VAST, _VAST = 4, 40, 2**64
"""How long a search is expected to take without patterns. With `_VAST` arrangements, far longer."""


def prepare(layout: Layout, budget: Budget) -> Heuristic:
    """The strongest patterns that are stored, or worth building for a puzzle of this size."""
    context = Context.within(budget)
    is_vast = layout.is_rankable and layout.pieces.arrangements >= _VAST
    expected = _SECONDS_IF_VAST if is_vast else _SECONDS
    if layout.is_exact_pebble_motion:
        splits = context.finish(partitions_by_size(layout, budget)) or [Partition(layout, ())]
        tables = list(map(heuristic_table, splits))
        table, _ = policy.next_table(tables, expected, context)
        return context.finish(policy.build(table or tables[0], context))
    # Here even the smallest pattern may be huge, since it has all the pieces of some label.
    tables = [alike_table(layout, patterns) for patterns in patterns_by_size(layout)]
    table, seconds = policy.next_table(tables, expected, context)
    if table and seconds <= expected:
        return context.finish(policy.build(table, context))
    return _greatest(layout, ())


def alike_table(layout: Layout, patterns: Patterns) -> Table[Heuristic]:
    """The heuristic of some patterns with labels made alike, to be built."""
    return patterns.table().then(partial(_greatest, layout))


def _greatest(layout: Layout, patterns: Sequence[Sequence[Projection]]) -> Heuristic:
    """The greatest of the patterns' distances, and never less than `distance`."""
    goals = list(map(layout.distances_to, layout.goal.options))
    return general_heuristic("patterns", layout, goals, patterns)


def heuristic_table(split: Partition) -> Table[Heuristic]:
    """A partition's heuristic, to be built. A label that is in no group counts as in `distance`."""
    return split.table().then(partial(heuristic_from, split))


def heuristic_from(split: Partition, tables: PatternTables) -> Heuristic:
    """The heuristic that reads a partition's tables."""

    def compiled() -> "KernelHeuristic":
        from leaper.puzzle.patterns.compiled import pattern_heuristic

        return pattern_heuristic(split.symmetric, *tables, _leftover_costs(split))

    return Heuristic("patterns", cache(partial(_plain, split, tables)), cache(compiled))


def _leftover_costs(split: Partition) -> list[list[int]]:
    covered = {label for group in split.groups for label in group}
    rows = split.layout.distances_to(split.layout.goal)
    return [[0] * len(row) if label in covered else row for label, row in enumerate(rows)]


def _plain(split: Partition, tables: PatternTables) -> PlainHeuristic:
    packing = packing_of(split.layout)
    leftover = _leftover_costs(split)
    data = {pattern: tables.data[start:] for pattern, start in tables.starts.items()}
    indexers = {pattern: pattern.indexer(table) for pattern, table in data.items()}

    def entry(lookup: Lookup, places: list[list[int]]) -> int:
        pattern, labels, moved = lookup
        squares = [[moved[square] for square in places[label]] for label in labels]
        return data[pattern][indexers[pattern](squares, moved[min(places[0], default=0)])]

    def of(state: int) -> int:
        places: list[list[int]] = [[] for _ in leftover]
        h = 0
        for square, label in enumerate(packing.cells(state)):
            places[label].append(square)
            h += leftover[label][square]
        return h + max(sum([entry(each, places) for each in image]) for image in split.symmetric)

    return afresh(of)
