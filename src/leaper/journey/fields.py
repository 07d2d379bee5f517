"""The searches that fill a distance field: a journey's table, with an entry for each square."""

from array import array
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from math import inf, nextafter
from typing import Any, Protocol

from leaper.journey import accelerators
from leaper.journey.grid import NumberedGrid
from leaper.notation.squares import Square
from leaper.runtime.context import Context, Steps
from leaper.runtime.loading import loading_seconds
from leaper.runtime.sides import FORWARD
from leaper.search.traversal import layers


class FieldSearch(Protocol):
    """A search that fills `field` with the costs from the nearest source, in the grid's units.

    An entry is -1 where no way is known. Every cost below `bound` is there, and is final.
    """

    field: Any

    @property
    def bound(self) -> float:
        """No square that is still to be settled costs less."""

    def run(self, target: int | None, limit: float) -> Steps[None]:
        """Search until the target's cost is final, or until the bound passes `limit`."""


class PlainBreadthFirstField:
    """The `FieldSearch` for moves that all cost 1, in plain Python."""

    def __init__(
        self, grid: NumberedGrid, sources: Sequence[int], context: Context, side: int
    ) -> None:
        context.budget.memory.require(5 * grid.size)
        # A ride ends before a square that was reached, whose own ride covers the rest of the line.
        self._unreached = bytearray(grid.free)
        self._layers = layers(list(sources), grid.moves(side, self._unreached), context)
        self.field: Any = array("i", [-1]) * grid.size
        self.bound: float = 0

    def run(self, target: int | None, limit: float) -> Steps[None]:
        for layer in self._layers:
            for square in layer:
                self.field[square] = self.bound
                self._unreached[square] = 0
            self.bound += 1
            if self.bound > limit or (target is not None and self.field[target] >= 0):
                return
            yield self.bound
        self.bound = inf


class PlainDijkstraField:
    """The `FieldSearch` for a weighted grid, in plain Python."""

    def __init__(
        self, grid: NumberedGrid, sources: Sequence[int], context: Context, side: int
    ) -> None:
        context.budget.memory.require(16 * grid.size)
        self._edges = grid.edges(side)
        self._counters = context.counters
        self.field: Any = array(grid.sum_typecode, [-1]) * grid.size
        for source in sources:
            self.field[source] = 0
        self._frontier = [(0 * grid.units.straight, source) for source in sorted(sources)]

    @property
    def bound(self) -> float:
        return self._frontier[0][0] if self._frontier else inf

    def run(self, target: int | None, limit: float) -> Steps[None]:
        field, frontier, counters = self.field, self._frontier, self._counters
        while frontier and (g := frontier[0][0]) <= limit:
            if target is not None and 0 <= field[target] <= g:
                return
            if g > field[square := frontier[0][1]]:
                heappop(frontier)
                continue
            while not counters.may_expand(square):
                yield from (g, None)
            heappop(frontier)
            for child, cost in self._edges(square):
                counters.generated += 1
                # A float always rises, however small the cost, so that paths can be read back.
                child_g = g + cost if g + cost > g else nextafter(g, inf)
                if child_g < field[child] or field[child] < 0:
                    field[child] = child_g
                    heappush(frontier, (child_g, child))


def field_is_compiled(grid: NumberedGrid) -> bool:
    """Whether filling the grid's field is enough work for a kernel."""
    work = grid.size * (max(4, grid.fanout) if grid.weighted else 1)
    return work > (250_000 if loading_seconds() else 2000)


def field_search(
    grid: NumberedGrid,
    sources: Iterable[Square],
    context: Context,
    compiled: bool,
    side: int = FORWARD,
) -> FieldSearch:
    """The search for the costs from the nearest of `sources` or, if `side` is backward, to it."""
    arguments = grid, sorted(set(map(grid.number, sources))), context, side
    if not compiled:
        return (PlainDijkstraField if grid.weighted else PlainBreadthFirstField)(*arguments)
    with context.budget.paused():
        from leaper.journey.compiled.field import BreadthFirstField

        search = accelerators.weighted_field_search() if grid.weighted else BreadthFirstField
    return (search or PlainDijkstraField)(*arguments)
