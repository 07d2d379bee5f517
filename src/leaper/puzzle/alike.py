"""Patterns for any puzzle that keeps its pieces: the same puzzle with some labels made alike.

Every move of the puzzle is a move of the simpler one too, so the simpler one's exact distance is a
consistent lower bound. Labels are made alike only where no rule tells them apart. Blocks of one
shape are alike already, so a pattern leaves some blocks off the board instead.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

from leaper.distance.policy import Table
from leaper.distance.ranked import StoredDistances
from leaper.distance.storage import Stored
from leaper.model.puzzle import altered
from leaper.notation.cells import EMPTY, Position, shaped
from leaper.puzzle.distances import complete_table, distance_table, stored_table
from leaper.puzzle.layout import Cells, Layout, layout_of
from leaper.puzzle.packing import packing_of
from leaper.puzzle.pieces import count_permutations
from leaper.puzzle.projection import Projection
from leaper.puzzle.ranking import Ranking
from leaper.runtime.context import Context, Steps

_MOST_ENTRIES = [2**bits for bits in range(12, 33, 4)]
"""The sizes of table that are offered."""

_MOST_SETS_OF_GOALS = 8
"""Goals that name other labels have other patterns, up to this many sets of them."""
_MOST_PATTERNS = 8
"""Each further pattern costs a look-up for each node, and seldom raises the maximum."""
_SECONDS_AN_ENTRY = 3e-6
"""What a table for blocks takes. Few of its entries are positions, but Python enters those."""

Group = tuple[int, ...]


class Simpler:
    """The puzzle in which only the labels of a group are kept apart, with some of its goals.

    `labels` translates the puzzle's cells into those that `ranking` numbers. Of a block, that reads
    only the first square.
    """

    def __init__(self, layout: Layout, group: Group, goals: Sequence[Position]) -> None:
        puzzle, pieces = layout.puzzle, layout.pieces
        stands_for = _stand_ins(layout, group)
        names = {
            name: pieces.labels[stands_for[code]]
            for code in pieces.movable
            if stands_for[code] != code
            for name in pieces.names[code]
        }

        def renamed(position: Position) -> Position:
            return shaped([names.get(cell, cell) for cell in position], layout.shape.width)

        goals = tuple(dict.fromkeys(map(renamed, goals)))
        self.puzzle = altered(
            puzzle, start=renamed(puzzle.start), goal=goals[0], goals=goals, turns=None
        )
        self.layout = layout_of(self.puzzle)
        codes = [self.layout.pieces.codes.get(names.get(k, k), 0) for k in pieces.labels]
        self.labels = bytes(codes).ljust(256, b"\0")
        counts = list(self.layout.counts)
        if body := self.layout.pieces.body:
            counts[0] += counts.pop(body)
        self.ranking = Ranking(self.layout, counts)

    def table(self) -> Table[Stored]:
        """Its distances as something to build, in the form of a complete table."""
        if self.layout.is_rankable:
            return complete_table(self.layout).then(lambda table: table.stored)
        size = self.ranking.size
        return Table("patterns", None, size * _SECONDS_AN_ENTRY, size, self._reachable)

    def _reachable(self, context: Context) -> Steps[Stored]:
        """The distances of the positions that the start leads to, which no search can leave."""
        layout = self.layout
        table = yield from distance_table(layout, layout.encode(self.puzzle.start), context)
        cells_of = packing_of(layout).cells
        firsts = bytes(0 if code == layout.pieces.body else code for code in range(256))
        entries = bytearray(self.ranking.size)
        for distance, count in enumerate(table.counts):
            for state in table.states_at(distance, range(count)):
                rank = self.ranking.rank(cells_of(state).translate(firsts))
                entries[rank] = min(distance + StoredDistances.offset, 255)
            yield None
        return Stored({"width": 1, "counts": table.counts}, memoryview(entries), {})


class Patterns:
    """The simpler puzzles for each set of goals. A set's estimate is the greatest of its own."""

    def __init__(self, layout: Layout, chosen: tuple[tuple[Group, ...], ...]) -> None:
        sets = zip(_sets_of_goals(layout).values(), chosen, strict=True)
        self.simpler = [[Simpler(layout, each, goals) for each in groups] for goals, groups in sets]

    @cached_property
    def distinct(self) -> dict[Simpler, Simpler]:
        """For each simpler puzzle, the first that has the same table."""
        every = [each for own in self.simpler for each in own]
        keys = [each.layout.key if each.layout.is_rankable else each for each in every]
        return {each: every[keys.index(key)] for each, key in zip(every, keys, strict=True)}

    @property
    def size(self) -> int:
        """About how many bytes their tables take."""
        return sum(each.ranking.size for each in {*self.distinct.values()})

    def table(self) -> Table[list[list[Projection]]]:
        """Their tables as one thing to build."""
        tables = {each: each.table() for each in dict.fromkeys(self.distinct.values())}

        def build(context: Context) -> Steps[list[list[Projection]]]:
            stored = {}
            for each, table in tables.items():
                stored[each] = yield from table.build(context)
            return self._projections(stored)

        builder = next((table.builder for table in tables.values() if table.builder), None)
        work = sum(table.work for table in tables.values())
        memory = self.size + max((table.memory for table in tables.values()), default=0)
        return Table("patterns", builder, work, memory, build)

    def stored(self) -> list[list[Projection]] | None:
        """The patterns, if the cache has all their tables. Those have not been verified."""
        found = {each: stored_table(each.layout) for each in {*self.distinct.values()}}
        stored = {each: table.stored for each, table in found.items() if table}
        return self._projections(stored) if len(stored) == len(found) else None

    def _projections(self, stored: dict[Simpler, Stored]) -> list[list[Projection]]:
        return [
            [Projection(each.labels, each.ranking, stored[self.distinct[each]]) for each in own]
            for own in self.simpler
        ]


class LeastDistances(NamedTuple):
    """The puzzle's own distances: the least of those in its `exact_patterns`."""

    patterns: list[list[Projection]]
    cells_of: Callable[[int], Cells]

    def distance(self, state: int) -> float | None:
        """The state's distance, or `None` if it has no solution."""
        cells = self.cells_of(state)
        least = min([only.bound(cells) for (only,) in self.patterns])
        return None if least == inf else least

    def verify(self) -> None:
        """Check all of the tables' bytes, and not just those that are read."""
        for (only,) in self.patterns:
            only.table.verify()


def patterns_by_size(layout: Layout) -> list[Patterns]:
    """The choices of patterns, from small and quick to large and strong."""
    found: list[Patterns] = []
    if not _has_simpler_puzzles(layout):
        return found
    # A table near the size of the whole puzzle would be better spent on the puzzle itself.
    largest = max(_MOST_ENTRIES[0], layout.pieces.arrangements // 4)
    for most in sorted({min(most, largest) for most in _MOST_ENTRIES}):
        chosen = tuple(_groups(layout, named, most) for named in _sets_of_goals(layout))
        if all(chosen) and (patterns := _patterns(layout, chosen)) not in found:
            found.append(patterns)
    return found


@lru_cache(maxsize=64)
def exact_patterns(layout: Layout) -> Patterns | None:
    """Patterns that give the true distances, in far smaller tables, if goals name other labels.

    Each keeps all the labels that its goals name, and so loses nothing of the way to them.
    """
    sets = _sets_of_goals(layout)
    if len(sets) == 1 or layout.turns or not (layout.is_rankable and _has_simpler_puzzles(layout)):
        return None
    if 4 * sum(_entries(layout, named) for named in sets) > layout.size:
        return None
    return _patterns(layout, tuple((named,) for named in sets))


def stored_distances(layout: Layout) -> LeastDistances | None:
    """The distances from the `exact_patterns`, if there are any and the cache has their tables."""
    exact = exact_patterns(layout)
    patterns = exact.stored() if exact else None
    return LeastDistances(patterns, packing_of(layout).cells) if patterns else None


_patterns = lru_cache(maxsize=64)(Patterns)


def _has_simpler_puzzles(layout: Layout) -> bool:
    """Whether each position has an image in a simpler puzzle's table that is no further from home.

    A block that is left off the board may be one that stops a slider. Where free moves join
    positions, a table has one of each set, which need not be the image of the puzzle's own choice.
    """
    needs_blocks = layout.blocks and any(rewrite.occupied for rewrite in layout.rewrites)
    return not (needs_blocks or layout.facts.joins_positions)


def _sets_of_goals(layout: Layout) -> dict[Group, list[Position]]:
    """The goals, sorted by the labels that they name. Those are in the order of their targets."""
    sets: dict[frozenset[int], list[Position]] = {}
    movable = layout.pieces.movable
    for goal, position in zip(layout.goal.options, layout.puzzle.goals, strict=True):
        sets.setdefault(frozenset(k for k in movable if goal.targets[k]), []).append(position)
    if len(sets) > _MOST_SETS_OF_GOALS:
        sets = {frozenset().union(*sets): list(layout.puzzle.goals)}
    home = layout.goal.cells.find
    return {tuple(sorted(named, key=home)): goals for named, goals in sets.items()}


def _groups(layout: Layout, named: Group, most: int) -> tuple[Group, ...]:
    """The labels that each pattern keeps, so that its table has at most `most` entries.

    If there is room for all the blocks that the goal names, each pattern has those and some others.
    """
    always: Group = ()
    labels: Iterable[int] = named
    if layout.blocks and _entries(layout, named) <= most:
        always, labels = named, (k for k in layout.pieces.movable if k not in named)
    groups = [always] if always else []
    for label in labels:
        if groups and _entries(layout, (*groups[-1], label)) <= most:
            groups[-1] = (*groups[-1], label)
        elif _entries(layout, (*always, label)) <= most:
            groups.append((*always, label))
        if len(groups) > _MOST_PATTERNS:
            break
    return tuple(groups[:_MOST_PATTERNS])


def _entries(layout: Layout, group: Group) -> int:
    """The size of the table of the pattern that keeps these labels."""
    counts = [0] * len(layout.counts)
    for label, stand_in in enumerate(_stand_ins(layout, group)):
        counts[stand_in] += layout.counts[label]
    return count_permutations(counts)


def _stand_ins(layout: Layout, group: Group) -> list[int]:
    """The label that each label has in the pattern that keeps a group."""
    if layout.blocks:
        return [label if label in group else 0 for label in range(len(layout.counts))]
    first: dict[Hashable, int] = {}
    return [
        label if label in group or name == EMPTY else first.setdefault(layout.role_of(name), label)
        for label, name in enumerate(layout.pieces.labels)
    ]
