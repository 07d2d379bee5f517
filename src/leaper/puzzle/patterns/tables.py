"""Additive pattern databases: which to have, what they cost, and loading or building them.

A pattern's table holds the fewest moves of its pieces alone that bring them home, with the other
pieces moving for free. No move counts in two patterns of one partition, so their entries add up.
"""

from functools import cached_property, lru_cache, partial
from itertools import chain
from random import Random
from typing import NamedTuple

from leaper.distance import cache
from leaper.distance.policy import Table
from leaper.distance.storage import Stored
from leaper.notation.boards import batch_form
from leaper.puzzle.graph import MoveGraph
from leaper.puzzle.layout import Layout
from leaper.puzzle.patterns.partition import partition, symmetric_partitions
from leaper.puzzle.patterns.pattern import Group, Pattern, lookups, region_of
from leaper.runtime.budget import Budget
from leaper.runtime.context import Context, Steps

_MOST_PLACEMENTS = [2**bits for bits in range(16, 33, 4)]
"""The most placements in one table. A step adds about one tile to a sliding puzzle's groups."""

_ALWAYS_WORTH = 2**12
"""A table of so many placements is worth having, however small the puzzle is."""

_SECONDS_A_STEP, _SECONDS_A_TABLE = 1.4e-9, 0.005
"""What building takes on one core."""

_SECONDS_A_BYTE = 1e-9
"""What checking and loading a stored table take."""

_CHUNK = 2**24


class Partition:
    """A partition of a layout's labels into `groups`.

    `symmetric` has the groups' look-ups for it, and for each image of it under the goal's symmetry.
    """

    def __init__(self, layout: Layout, groups: tuple[Group, ...]) -> None:
        self.layout, self.groups = layout, groups
        self.symmetric = [lookups(layout, image) for image in symmetric_partitions(layout, groups)]
        self.patterns = list(dict.fromkeys(each.pattern for each in chain(*self.symmetric)))

    @property
    def name(self) -> str:
        """Its groups' numbers of pieces, as in 6-6-3."""
        sizes = sorted((lookup.pattern.pieces for lookup in self.symmetric[0]), reverse=True)
        return "-".join(map(str, sizes))

    @property
    def covers_all(self) -> bool:
        """Whether every label is in a group."""
        return sum(map(len, self.groups)) == len(self.layout.pieces.labels) - 1

    @cached_property
    def size(self) -> int:
        """About how many bytes its tables take."""
        return sum(map(_size, self.patterns))

    @property
    def peak(self) -> int:
        """About how many bytes obtaining them takes."""
        return self.size + max(map(_size, self.patterns), default=0)

    def table(self) -> "Table[PatternTables]":
        """Its tables as something to build. Those that are stored need only be loaded."""
        missing = [pattern for pattern in self.patterns if not cache.find(_key(pattern))]
        steps = sum(_rows(pattern) * pattern.steps_a_row for pattern in missing)
        work = steps * _SECONDS_A_STEP + len(missing) * _SECONDS_A_TABLE
        builder = "patterns" if missing else None
        loading = self.size * _SECONDS_A_BYTE
        return Table(self.name, builder, work + loading, self.peak, partial(_obtain, self))


class PatternTables(NamedTuple):
    """A partition's tables end to end, and where each starts."""

    data: memoryview
    starts: dict[Pattern, int]


def partitions_by_size(layout: Layout, budget: Budget) -> Steps[list[Partition]]:
    """The partitions that fit in memory, from small and quick to large and strong."""
    found: list[Partition] = []
    # A table near the size of the whole puzzle would be better spent on the puzzle itself.
    largest = max(_ALWAYS_WORTH, layout.pieces.arrangements // 4)
    sizes = {min(most, largest) for most in _MOST_PLACEMENTS}
    for most in sorted(sizes) if layout.is_exact_pebble_motion else ():
        split = _partition(layout, partition(layout, most))
        if not budget.memory.affords(split.peak):
            break
        if split.groups and split not in found:
            found.append(split)
        yield None
    return found


def _obtain(split: Partition, context: Context) -> Steps[PatternTables]:
    """The tables, from the cache or newly built. Each is stored as soon as it is finished."""
    budget = context.budget
    parts: dict[Pattern, memoryview] = {}
    for pattern in split.patterns:
        build = partial(_build, split, pattern, budget, sum(map(len, parts.values())))
        parts[pattern] = (yield from cache.obtain(_key(pattern), build, budget)).data
        yield None
    starts = {}
    end = 0
    for pattern in split.patterns:
        starts[pattern] = end
        end += -(-len(parts[pattern]) // 8) * 8  # Each table begins at a whole word.
    budget.memory.require(end + max(map(len, parts.values()), default=0))
    data = _room(end, budget)
    for pattern, start in starts.items():
        part = parts.pop(pattern)
        for low in range(0, len(part), _CHUNK):
            data[start + low : start + min(low + _CHUNK, len(part))] = part[low : low + _CHUNK]
            yield None
    return PatternTables(data, starts)


_partition = lru_cache(maxsize=64)(Partition)


def _key(pattern: Pattern) -> cache.Key:
    return cache.Key("patterns", ("rows of orders", pattern.graph.links, *pattern[1:]))


def _size(pattern: Pattern) -> int:
    return pattern.entries_at + int(_rows(pattern) * (pattern.permutations + 4 * pattern.row_links))


def _rows(pattern: Pattern) -> float:
    regions = 1 if pattern.home is None else _mean_regions(pattern.graph, pattern.pieces)
    return pattern.sets * regions


@lru_cache(maxsize=64)
def _mean_regions(graph: MoveGraph, pieces: int) -> float:
    """About how many regions so many pieces cut the board into."""
    random = Random(0)
    squares = range(len(graph.links))
    samples = 50
    regions = 0
    for _ in range(samples):
        taken = set(random.sample(squares, pieces))
        for square in squares:
            if square not in taken:
                taken.update(region_of(graph, square, taken))
                regions += 1
    return regions / samples


def _room(size: int, budget: Budget) -> memoryview:
    """Memory for the tables. Look-ups in large ones need huge pages, which NumPy asks for."""
    if size <= _CHUNK // 4:
        return memoryview(bytearray(size))
    with budget.paused():
        import numpy as np
    return np.empty(size, np.uint8).data


def _build(split: Partition, pattern: Pattern, budget: Budget, held: int) -> Steps[Stored]:
    with budget.paused():
        from leaper.puzzle.patterns.builder import fill
    layout = split.layout
    place = f"{split.patterns.index(pattern) + 1} of {len(split.patterns)}"
    title = f"building pattern table {place}"
    table = yield from fill(pattern, budget, held, title)
    goal = batch_form(layout.goal.position, layout.shape.width)
    about = f"a pattern of {pattern.pieces} pieces for {goal} ({layout.piece})"
    return Stored({"about": about}, table.data.toreadonly(), {})
