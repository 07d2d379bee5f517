"""Complete tables: the distance to the goal from every position of a puzzle."""

from array import array
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Literal

from leaper.distance import cache
from leaper.distance.policy import Table
from leaper.distance.storage import Stored
from leaper.notation.boards import batch_form
from leaper.notation.cells import Position
from leaper.puzzle.layout import Cells, Layout
from leaper.puzzle.packing import packing_of
from leaper.puzzle.ranking import Ranking, binomials
from leaper.puzzle.reachable import shortest_path
from leaper.runtime.context import Context, Steps
from leaper.runtime.sides import BACKWARD
from leaper.search.traversal import layers

_PLAIN_STATES = 50_000
_GENERAL_EFFORT = 8
_FORMATS: dict[int, Literal["B", "H", "I"]] = {1: "B", 2: "H", 4: "I"}


class CompleteTable:
    """Entry `turn * size + rank` is the distance plus 1, or 0 where there is no solution.

    Storing the distance itself makes a cost one look-up, and is right on the directed graphs that
    turns and horses give.
    """

    def __init__(self, layout: Layout, stored: Stored) -> None:
        self._layout, self._ranking, self.stored = layout, Ranking(layout), stored
        self._entries = stored.data.cast(_FORMATS[stored.header["width"]])
        self.counts: list[int] = list(stored.header["counts"])

    def distance(self, cells: Cells, turn: int = 0) -> int | None:
        """The fewest moves to the goal. Raises `Damaged` if it reads a damaged block."""
        index = turn * self._ranking.size + self._ranking.rank(cells)
        self.stored.check(index * self._entries.itemsize)
        return self._entries[index] - 1 if self._entries[index] else None

    def distances(self, rows: Any) -> Any:
        """The distance, or -1, for each row of cells. The table must be verified."""
        import numpy as np

        return np.asarray(self._entries)[self._ranking.ranks(rows)].astype(np.int64) - 1

    def path(self, cells: Cells) -> list[Position]:
        """A shortest path from a solvable position."""
        return shortest_path(self, self._layout, cells) or []

    def boards_at(self, distance: int, picks: Sequence[int]) -> list[Cells]:
        """Of the boards at that distance, in order of rank, those at the sorted `picks`."""
        import numpy as np

        entries, passed = np.asarray(self._entries)[: self._ranking.size], 0
        ranks: list[int] = []
        for low in range(0, len(entries), 2**22):
            if len(ranks) == len(picks):
                break
            here = np.flatnonzero(entries[low : low + 2**22] == distance + 1)
            while len(ranks) < len(picks) and picks[len(ranks)] - passed < len(here):
                ranks.append(low + int(here[picks[len(ranks)] - passed]))
            passed += len(here)
        return list(map(self._ranking.unrank, ranks))


def stored_table(layout: Layout, *, verified: bool = True) -> CompleteTable | None:
    """The table in the cache, if there is one."""
    if not layout.ranked:
        return None
    stored = (cache.load if verified else cache.find)(_key(layout))
    return stored and CompleteTable(layout, stored)


def complete_table(layout: Layout, compiled: bool | None = None) -> Table[CompleteTable]:
    """The complete table as something to build. Building takes it from the cache if it is there.

    Unless `compiled` says which tier builds it, its size does.
    """
    by_kernel = builds_compiled(layout) if compiled is None else compiled

    def obtain(context: Context) -> Steps[CompleteTable]:
        budget = context.budget
        stored = cache.load(_key(layout), budget.check)
        if not stored:
            budget.memory.require(table_bytes(layout))
            stored = yield from cache.obtain(
                _key(layout), partial(_build, layout, context, by_kernel), budget
            )
        return CompleteTable(layout, stored)

    if cache.find(_key(layout)):
        return Table("table", None, 0, 0, obtain)
    builder = "bitwise" if _suits_bitmaps(layout) else "ranked" if layout.simple else "general"
    kernel = builder if by_kernel else None
    return Table("table", kernel, build_work(layout), table_bytes(layout), obtain, layout.size)


def plain_effort(layout: Layout) -> int:
    """The work of searching every state in plain Python, in states whose pieces only leap."""
    return layout.size * (1 if layout.leaping else _GENERAL_EFFORT)


def builds_compiled(layout: Layout) -> bool:
    """Whether a kernel builds the table, and not plain Python."""
    return plain_effort(layout) > _PLAIN_STATES


def table_bytes(layout: Layout) -> int:
    """The memory that building takes."""
    squares = len(layout.squares)
    bitmaps = 3 * squares * 2 ** (squares - 5) if _suits_bitmaps(layout) else 0
    return layout.size + layout.size // 12 + bitmaps


def build_work(layout: Layout) -> float:
    """About how long building takes on one core."""
    states = min(layout.size, 10**30)
    if not builds_compiled(layout):
        return plain_effort(layout) * 1e-5
    if _suits_bitmaps(layout):
        return states * 2e-8
    squares, empties = len(layout.squares), layout.pieces.empties
    arcs = sum(map(len, layout.graph.links))
    moves = arcs * empties * (squares - empties) / squares**2 / layout.phases
    if layout.plays:
        moves = min(2 * moves, empties * (squares - empties))
    halved = empties == max(layout.pieces.copies) == 1 and layout.parity(layout.goal.cells) == 0
    return states / (1 + halved) * (moves + 3) * (20 + 4 * squares) * 1e-9


def _key(layout: Layout) -> cache.Key:
    return cache.Key("table", layout.key)


def _suits_bitmaps(layout: Layout) -> bool:
    squares = len(layout.squares)
    shaped = (
        layout.simple
        and layout.pieces.empties == 1
        and len(layout.pieces.labels) == 3
        and not layout.turns
        and squares >= 8
    )
    return shaped and squares * 2 ** (squares - 2) <= 16 * layout.pieces.arrangements


class _PlainBuilder:
    def __init__(self, layout: Layout, ranking: Ranking, context: Context) -> None:
        self._layout, self._ranking, self._context = layout, ranking, context
        self.table = array("H", [0]) * layout.size

    def layers(self) -> Iterator[tuple[int, int]]:
        packing, ranking = packing_of(self._layout), self._ranking
        aside = Context.within(self._context.budget)
        search = layers(packing.each_goal(), packing.moves[BACKWARD], aside)
        for value, layer in enumerate(search, 1):
            for state in layer:
                index = packing.turn(state) * ranking.size + ranking.rank(packing.cells(state))
                self.table[index] = value
            yield len(layer), sum(packing.turn(state) == 0 for state in layer)
        self._context.counters.generated += aside.counters.generated


def _build(layout: Layout, context: Context, by_kernel: bool) -> Steps[Stored]:
    builder, counts = _builder(layout, context, by_kernel), []
    context.counters.peak_stored = layout.size
    for states, boards in builder.layers():
        counts.append(boards)
        context.check(states)
        yield None
        context.counters.expanded += states
    while counts and not counts[-1]:
        counts.pop()
    about = f"distances to {batch_form(layout.goal.position, layout.shape.width)} ({layout.piece})"
    header = {"about": about, "counts": counts, "width": builder.table.itemsize}
    return Stored(header, memoryview(builder.table).cast("B").toreadonly(), {})


def _builder(layout: Layout, context: Context, by_kernel: bool) -> Any:
    ranking = Ranking(layout)
    if not by_kernel:
        return _PlainBuilder(layout, ranking, context)
    with context.budget.paused():
        from leaper.puzzle.accelerators.two_labels.builder import BitwiseBuilder
        from leaper.puzzle.compiled.builder import GeneralBuilder
        from leaper.puzzle.compiled.ranked import RankedBuilder
    if _suits_bitmaps(layout):
        return BitwiseBuilder(layout, ranking, context)
    most = max((layout.pieces.copies[label] for label in ranking.order), default=0)
    builder = RankedBuilder if layout.simple else GeneralBuilder
    return builder(layout, ranking, binomials(most), context)
